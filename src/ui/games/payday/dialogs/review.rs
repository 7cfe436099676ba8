//! The coach's words on a finished game.

use relm4::gtk::{self, prelude::*};

use crate::games::payday::Review;
use crate::text;
use crate::ui::widgets::{Named, clipped, paragraph, readable};

fn points(part: f64) -> String {
    match (part * 100.0).round() {
        0.0 => "0".into(),
        points => format!("{points:+}").replace('-', "−"),
    }
}

pub fn card(name: &str, review: &Review) -> gtk::Box {
    let sum = format!(
        "From a {:.0}% chance to {}, in points: luck {}, own decisions {}, the others’ decisions {}.",
        review.start * 100.0,
        if review.result > 0.5 { "a win" } else { "none" },
        points(review.luck),
        points(review.decisions),
        points(review.others),
    );
    let mistakes = (1..).zip(&review.mistakes).map(|(rank, one)| {
        format!(
            "{rank}. Turn {}: {} ({}). Better: {}.",
            one.turn,
            one.made,
            points(-one.cost),
            one.better
        )
    });
    let sound =
        review.mistakes.is_empty().then(|| "No choice was clearly worse than the best.".to_owned());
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
