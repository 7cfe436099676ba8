//! Putting the points that a background or a level gives into scores.

use relm4::gtk::{self, prelude::*};

use super::{Answer, Seat};
use crate::roster::{ELSEWHERE, PlayAction};
use crate::rules::{Keyed, Score};
use crate::text;
use crate::ui::dialogs::Decision;
use crate::ui::widgets::{Labelled, clipped, column, drop_down, label, row};

pub fn form(seat: &Seat) -> Decision<Answer> {
    let (sheet, body) = (seat.sheet(), column(10, &[]));
    let mut rows = Labelled::new("cs");
    let mut offers = Vec::new();
    for placing in sheet.placings() {
        let (title, left) = (clipped(&placing.offer.name, &["heading"]), label("", &["chip"]));
        title.set_hexpand(true);
        rows.add_across(&row(8, &[title.upcast_ref(), left.upcast_ref()]));
        let most = placing.offer.each.unwrap_or(placing.points).min(placing.points);
        let control = |(at, points): &(usize, i32)| {
            let attribute = &seat.ruleset.attributes[*at];
            let name = format!("{}, {}", attribute.name, placing.offer.name);
            let control =
                drop_down(&name, (0..=most).map(|points| format!("+{points}")), *points as usize);
            control.set_hexpand(true);
            let now = label(&format!("now {}", sheet.shown(*at)), &["dim-label", "numeric"]);
            now.set_width_chars(7);
            rows.add_in(
                &attribute.name,
                &control,
                &row(12, &[control.upcast_ref(), now.upcast_ref()]),
            );
            (attribute.key.clone(), control)
        };
        let mut controls: Vec<_> = placing.placed.iter().map(control).collect();
        let elsewhere = drop_down(
            "Elsewhere",
            (0..=placing.points).map(|points| points.to_string()),
            placing.elsewhere as usize,
        );
        elsewhere.set_tooltip_text(Some(
            "Points that went on a feat, or that are already in the base scores",
        ));
        controls.push((ELSEWHERE.into(), rows.add("Elsewhere", elsewhere)));
        let (points, all): (i32, Vec<_>) =
            (placing.points, controls.iter().map(|(_, control)| control.downgrade()).collect());
        let count = move |_: &gtk::DropDown| {
            let placed: u32 =
                all.iter().filter_map(|control| Some(control.upgrade()?.selected())).sum();
            left.set_label(&match points - placed as i32 {
                over @ ..0 => format!("{} too many", -over),
                left => format!("{} left", text::count(left as usize, "point")),
            });
        };
        for (_, control) in &controls {
            count(control);
            control.connect_selected_notify(count.clone());
        }
        offers.push((placing.offer.key.clone(), controls));
    }
    body.append(&rows.grid);
    let first = offers.iter().flat_map(|(_, controls)| controls).next();
    let focus: gtk::Widget =
        first.map_or(body.clone().upcast(), |(_, control)| control.clone().upcast());
    seat.decision(("Place Points".into(), "_Save"), &body, &focus, move || {
        let mut placed = Keyed::default();
        for (offer, controls) in &offers {
            let mut own = Keyed::default();
            controls
                .iter()
                .for_each(|(key, control)| own.set(key, Score(control.selected() as i32)));
            placed.set(offer, own);
        }
        Ok(PlayAction::Place(placed))
    })
}
