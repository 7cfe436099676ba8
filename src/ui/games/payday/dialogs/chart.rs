//! Each player's net worth, turn by turn.

use relm4::gtk::prelude::*;
use relm4::gtk::{self, cairo, gdk};
use tr::tr;

use crate::games::payday::{Money, Review, Table};
use crate::ui::compat::named_color;
use crate::ui::games::payday::scene::faces;
use crate::ui::widgets::{Face, Named};
use crate::wording::games::payday::players;

/// Lines differ in their dashes too, so that colour is not the only way to tell them apart.
const DASHES: [&[f64]; 6] =
    [&[], &[6.0, 5.0], &[0.1, 5.0], &[13.0, 5.0], &[7.0, 5.0, 0.1, 5.0], &[0.1, 4.0, 0.1, 9.0]];

/// The room for one name in the key, and the height of a row of it.
const KEY: (f64, f64) = (140.0, 18.0);

/// With `reviews`, each player's costliest choices are ringed on their line, by rank.
pub fn chart(table: &Table, reviews: &[Review]) -> gtk::DrawingArea {
    let turns =
        |review: &Review| review.mistakes.iter().map(|one| one.state.turns as usize).collect();
    let marks: Vec<Vec<usize>> = reviews.iter().map(turns).collect();
    let named = players::names(table).into_iter().enumerate();
    let lines: Vec<_> = named.map(|(seat, name)| (name, table.net_worth_by_turn(seat))).collect();
    let faces = faces(table);
    let area = gtk::DrawingArea::builder()
        .content_height(230)
        .css_classes(["caption"])
        .accessible_role(gtk::AccessibleRole::Img)
        .build();
    let spoken = |(name, worth): &(String, Vec<Money>)| {
        format!(" {name}: {}.", worth.iter().map(Money::to_string).collect::<Vec<_>>().join(", "))
    };
    area.set_spoken(
        &(tr!("Net worth, turn by turn.") + &lines.iter().map(spoken).collect::<String>()),
    );
    area.set_draw_func(move |area, cr, width, height| {
        draw(area, cr, &lines, &marks, &faces, width.into(), height.into()).unwrap_or(())
    });
    area
}

/// A round gap between grid lines that cuts `span` into at most five.
fn round_step(span: f64) -> f64 {
    let power = 10_f64.powf((span / 5.0).max(1.0).log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|step| span / step <= 5.0)
        .unwrap_or(10.0 * power)
}

/// A token's own colour is too dim for a thin line on a dark card, where the ink is white.
fn brightened(colour: gdk::RGBA, by: f32) -> gdk::RGBA {
    let lift = |part: f32| (part * by).min(1.0);
    gdk::RGBA::new(lift(colour.red()), lift(colour.green()), lift(colour.blue()), 1.0)
}

fn draw(
    area: &gtk::DrawingArea,
    cr: &cairo::Context,
    lines: &[(String, Vec<Money>)],
    marks: &[Vec<usize>],
    faces: &[Face],
    width: f64,
    height: f64,
) -> Result<(), cairo::Error> {
    let ink = named_color(area, "card_fg_color");
    let write = |words: &str, x: f64, y: f64, align: f64| {
        let layout = area.create_pango_layout(Some(words));
        let (wide, high) = layout.pixel_size();
        cr.set_source_color(&ink.with_alpha(0.75));
        cr.move_to(x - f64::from(wide) * align, y - f64::from(high) / 2.0);
        pangocairo::functions::show_layout(cr, &layout);
        cr.new_path();
    };
    let values = || lines.iter().flat_map(|(_, worth)| worth).map(|money| money.0 as f64);
    let (least, most) = (values().fold(0.0, f64::min), values().fold(1.0, f64::max));
    let step = round_step(most - least);
    let (lowest, highest) = ((least / step).floor(), (most / step).ceil());
    let turns = lines.first().map_or(0, |(_, worth)| worth.len().saturating_sub(1)).max(1);
    let across = (((width - 20.0) / KEY.0) as usize).max(2);
    let key_rows = lines.len().div_ceil(across) as f64;
    let (left, right, top, bottom) = (58.0, width - 12.0, 16.0 + KEY.1 * key_rows, height - 24.0);
    let colour =
        |seat: usize| brightened(named_color(area, faces[seat].hue_class()), 1.0 + 0.5 * ink.red());
    let x = |turn: usize| left + (right - left) * turn as f64 / turns as f64;
    let y = |value: f64| bottom - (bottom - top) * (value / step - lowest) / (highest - lowest);

    cr.set_line_width(1.0);
    for value in (lowest as i64..=highest as i64).map(|line| line as f64 * step) {
        write(&Money(value as i64).to_string(), left - 8.0, y(value), 1.0);
        cr.set_source_color(&ink.with_alpha(if value == 0.0 { 0.5 } else { 0.12 }));
        cr.move_to(left, y(value).round() + 0.5);
        cr.rel_line_to(right - left, 0.0);
        cr.stroke()?;
    }
    write(&tr!("Turn"), left - 16.0, bottom + 15.0, 1.0);
    for turn in (0..=turns).step_by(round_step(turns as f64) as usize) {
        write(&turn.to_string(), x(turn), bottom + 15.0, 0.5);
    }

    cr.set_line_width(2.5);
    cr.set_line_join(cairo::LineJoin::Round);
    cr.set_line_cap(cairo::LineCap::Round);
    for (seat, (name, worth)) in lines.iter().enumerate() {
        let key = (10.0 + KEY.0 * (seat % across) as f64, 10.0 + KEY.1 * (seat / across) as f64);
        write(&crate::text::clip(name, 15), key.0 + 30.0, key.1, 0.0);
        cr.move_to(key.0, key.1);
        cr.rel_line_to(22.0, 0.0);
        cr.new_sub_path();
        for (turn, money) in worth.iter().enumerate() {
            cr.line_to(x(turn), y(money.0 as f64));
        }
        cr.set_source_color(&colour(seat));
        cr.set_dash(DASHES[seat % DASHES.len()], 0.0);
        cr.stroke()?;
    }
    cr.set_dash(&[], 0.0);
    cr.set_line_width(1.5);
    for (seat, (turns, (_, worth))) in marks.iter().zip(lines).enumerate() {
        for (rank, turn) in turns.iter().enumerate().rev() {
            let Some(money) = worth.get(*turn) else { continue };
            let (x, y) = (x(*turn), y(money.0 as f64));
            cr.arc(x, y, 8.0, 0.0, std::f64::consts::TAU);
            cr.set_source_color(&named_color(area, "view_bg_color"));
            cr.fill_preserve()?;
            cr.set_source_color(&colour(seat));
            cr.stroke()?;
            write(&(rank + 1).to_string(), x, y, 0.5);
        }
    }
    Ok(())
}
