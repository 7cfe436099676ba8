//! The parts of a sheet that are just written in.

use relm4::gtk::prelude::*;

use super::{Answer, Seat};
use crate::roster::PlayAction;
use crate::ui::dialogs::Decision;
use crate::ui::widgets::{Named, column, paragraph, text_box, written};

pub fn notes(seat: &Seat) -> Decision<Answer> {
    form(seat, "Notes", "Ctrl+Enter saves.", &seat.character.details().notes, PlayAction::Notes)
}

pub fn proficiencies(seat: &Seat) -> Decision<Answer> {
    let hint = "One on each line: a language, a tool, a weapon or a kind of weapon. \
                Those that the character’s choices grant need not be listed.";
    let lines =
        |typed: String| PlayAction::Proficiencies(typed.lines().map(str::to_owned).collect());
    form(seat, "Proficiencies", hint, &seat.character.details().proficiencies.join("\n"), lines)
}

fn form(
    seat: &Seat,
    title: &str,
    hint: &str,
    words: &str,
    act: fn(String) -> PlayAction,
) -> Decision<Answer> {
    let (view, frame) = text_box(words, 240);
    view.set_spoken(title);
    let buffer = view.buffer();
    buffer.place_cursor(&buffer.end_iter());
    let body = column(8, &[]);
    body.append(&frame);
    body.append(&paragraph(hint, &["caption", "dim-label"]));
    let writing = Some(buffer.clone());
    Decision {
        writing,
        ..seat.decision((title.into(), "_Save"), &body, &view, move || Ok(act(written(&buffer))))
    }
}
