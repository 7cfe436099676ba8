//! Spending or gaining much of a resource at once.

use relm4::gtk::prelude::*;

use super::{Answer, Seat};
use crate::dice::{Expression, Roll};
use crate::library::random_generator;
use crate::roster::PlayAction;
use crate::text;
use crate::ui::dialogs::Decision;
use crate::ui::widgets::{Labelled, drop_down, entry};

/// A number, or dice, which are rolled.
pub fn read_amount(typed: &str) -> Result<(i64, Option<Roll>), String> {
    let typed = text::fold(typed.trim());
    if let Ok(number) = typed.replace(',', "").parse() {
        return Ok((number, None));
    }
    let roll = Expression::parse(&typed).and_then(|dice| dice.roll(&mut random_generator()));
    let roll = roll.map_err(|_| "The amount must be a whole number, or dice such as 2d6 + 3.")?;
    Ok((roll.total, Some(roll)))
}

pub fn form(seat: &Seat, at: usize) -> Decision<Answer> {
    let resource = &seat.ruleset.resources[at];
    let mut rows = Labelled::new("co");
    let amount =
        rows.add("Amount", entry("", &format!("Now {}", seat.sheet().resource_amount(at).0)));
    let way = rows.add(
        "What to do",
        drop_down(
            "What to do",
            ["Spend", "Gain", "Set to"],
            usize::from(seat.sheet().resource_amount(at).0 == 0),
        ),
    );
    let (key, typed) = (resource.key.clone(), amount.clone());
    seat.decision((resource.name.clone(), "_OK"), &rows.grid, &amount, move || {
        let (amount, _) = read_amount(&typed.text())?;
        Ok(match way.selected() {
            _ if amount < 0 => return Err("The amount cannot be below 0.".into()),
            0 => PlayAction::Count(key.clone(), -amount),
            1 => PlayAction::Count(key.clone(), amount),
            _ => PlayAction::Set(key.clone(), amount),
        })
    })
}
