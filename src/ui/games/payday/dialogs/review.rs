//! One player's part of the review of a finished game.

use relm4::gtk::{self, prelude::*};
use tr::tr;

use crate::games::payday::{PayDay, Review};
use crate::text;
use crate::ui::widgets::{Named, clipped, paragraph, readable};
use crate::wording::games::payday::choice_name;

fn points(part: f64) -> String {
    match (part * 100.0).round() {
        0.0 => "0".into(),
        points => text::integer(points as i64, true),
    }
}

pub fn card(name: &str, review: &Review, rules: &PayDay) -> gtk::Box {
    let start = format!("{:.0}", review.start * 100.0);
    let [luck, own, others] = [review.luck, review.decisions, review.others].map(points);
    let sum = match review.result > 0.5 {
        true => tr!(
            "From a {start}% chance to a win, in points: luck {luck}, own decisions {own}, the others’ decisions {others}.",
            start,
            luck,
            own,
            others
        ),
        false => tr!(
            "From a {start}% chance to none, in points: luck {luck}, own decisions {own}, the others’ decisions {others}.",
            start,
            luck,
            own,
            others
        ),
    };
    let mistakes = (1..).zip(&review.mistakes).map(|(rank, one)| {
        let [made, better] = [one.made, one.better].map(|it| choice_name(rules, &one.state, it));
        let (turn, cost) = (one.state.turns, points(-one.cost));
        tr!(
            "{rank}. Turn {turn}: {made} ({cost}). Better: {better}.",
            rank,
            turn,
            made,
            cost,
            better
        )
    });
    let sound =
        review.mistakes.is_empty().then(|| tr!("No choice was clearly worse than the best."));
    let lines: Vec<String> = [sum].into_iter().chain(mistakes).chain(sound).collect();
    let card = readable(4, &["card", "panel"]);
    card.append(&clipped(name, &["heading"]));
    for (at, line) in lines.iter().enumerate() {
        let line = paragraph(line, if at == 0 { &[] } else { &["caption"] });
        line.set_max_width_chars(52);
        card.append(&line);
    }
    card.set_spoken(&format!("{name}. {}", text::joined(lines, " ")));
    card
}
