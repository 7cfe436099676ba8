//! The card that lists who is in a file, with what was left out or adjusted for each.

use relm4::Sender;
use relm4::gtk::{self, prelude::*};
use tr::tr;

use crate::exchange::Reading;
use crate::library::{Existing, ImportPlan, Outcome};
use crate::text::{self, grouped};
use crate::ui::widgets::{Named, clipped, column, drop_down, paragraph, readable, row};

const MOST_SHOWN: usize = 50;
/// Enough for the words in a drop-down, which would otherwise give way to a long name.
const CHOOSER_WIDTH: i32 = 124;

/// The drop-down of what to do with one character who is already there, or with all of them.
pub fn existing_list<M: 'static>(
    name: &str,
    now: Existing,
    to: &Sender<M>,
    message: impl Fn(Existing) -> M + 'static,
) -> gtk::DropDown {
    const WAYS: [Existing; 3] = [Existing::Skip, Existing::Replace, Existing::KeepBoth];
    let selected = WAYS.iter().position(|way| *way == now).unwrap_or(0);
    let list = drop_down(name, [tr!("Skip"), tr!("Replace"), tr!("Keep Both")], selected);
    let to = to.clone();
    list.connect_selected_notify(move |list| {
        WAYS.get(list.selected() as usize).inspect(|way| to.emit(message(**way)));
    });
    list
}

/// Lines that the keyboard can reach, so that they are scrolled to and read out.
pub fn focusable_lines(title: Option<&str>, lines: &[String], classes: &[&str]) -> gtk::Box {
    let group = readable(2, &[]);
    group.set_hexpand(true);
    title.inspect(|title| group.append(&clipped(title, &["heading"])));
    lines.iter().for_each(|line| group.append(&paragraph(&text::line(line), classes)));
    let spoken = title.into_iter().chain(lines.iter().map(|line| line.trim_end_matches('.')));
    group.set_spoken(&text::line(&text::joined(spoken, ". ")));
    group
}

/// The file's first character is at `first` in the plan. In a long list, those with notes come first.
/// `chooser` makes the drop-down, with a name, for one at a place who is already there.
pub fn card(
    reading: &Reading,
    plan: &ImportPlan,
    first: usize,
    chooser: impl Fn(&str, usize) -> gtk::DropDown,
) -> gtk::Box {
    let hidden = reading.characters.len().saturating_sub(MOST_SHOWN);
    let all = (first..).zip(&reading.characters).map(|(at, one)| (at, plan.notes(at, one)));
    let (noted, plain): (Vec<_>, Vec<_>) =
        all.partition(|(_, notes)| hidden > 0 && !notes.is_empty());
    let card = column(12, &["card", "padded"]);
    for (at, notes) in noted.iter().chain(&plain).take(MOST_SHOWN) {
        let (character, outcome) = &plan.outcomes[*at];
        let name = text::name(&character.name, 60);
        let title = text::joined([&name, &character.calling()], " · ");
        let notes: Vec<_> = notes.iter().map(ToString::to_string).collect();
        if *outcome == Outcome::New {
            card.append(&focusable_lines(Some(&title), &notes, &["caption"]));
            continue;
        }
        let list = chooser(&tr!("{name} is already there", name), *at);
        list.set_width_request(CHOOSER_WIDTH);
        let heading = focusable_lines(Some(&title), &[], &[]);
        heading.set_valign(gtk::Align::Center);
        let both = column(4, &[]);
        both.append(&row(10, &[heading.upcast_ref(), list.upcast_ref()]));
        if !notes.is_empty() {
            both.append(&focusable_lines(None, &notes, &["caption"]));
        }
        card.append(&both);
    }
    let count = grouped(hidden as u64);
    let more = match noted.len().saturating_sub(MOST_SHOWN) as u64 {
        _ if hidden == 0 => return card,
        0 => tr!("And {count} more.", count),
        noted => tr!(
            "And {count} more, {noted} of them with notes like these.",
            count,
            noted = grouped(noted)
        ),
    };
    card.append(&paragraph(&more, &["dim-label"]));
    card
}
