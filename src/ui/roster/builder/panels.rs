//! The builder's lists that are drawn afresh after each change: its steps, and the levels.

use relm4::gtk;
use tr::tr;

use super::messages::Input;
use super::progress::{Progress, Step};
use crate::roster::BuildAction;
use crate::rules::Class;
use crate::text;
use crate::ui::widgets::Sketch;
use crate::ui::widgets::pieces::{
    annotated, button, clipped, column, icon, icon_button, label, quiet_button, row,
};
use crate::wording::building::short_origin;

pub type Panel = Sketch<Input>;

/// The place of the button of the step in view.
pub const CURRENT: &str = "current";

pub fn steps(progress: &Progress) -> Panel {
    let step = |step: Step| {
        let ((name, origin), outcome) = (progress.title(&step), progress.outcome(&step));
        let (left, is_current) = (progress.left_in(&step), step == progress.step);
        let state = match left {
            0 if progress.choice_of(&step).is_some() => {
                Some(icon("object-select-symbolic", 14).class(&["step-done"]))
            }
            0 => None,
            left => Some(label(&left.to_string()).centred().class(&["step-left"])),
        };
        let waiting = if left > 0 { tr!("{left} to pick", left) } else { String::new() };
        let spoken = text::joined([&name, &origin, &outcome, &waiting], ", ");
        let words = column(0)
            .wide()
            .middle()
            .and(
                annotated(
                    "",
                    &name,
                    &progress.choice_of(&step).map(short_origin).unwrap_or_default(),
                )
                .shortenable(),
            )
            .holding(
                (!outcome.is_empty()).then(|| clipped(&outcome).class(&["caption", "dim-label"])),
            );
        button(row(6).and(words).holding(state.map(Sketch::middle)))
            .class(&["flat", "step"])
            .known_as(format!("{step:?}"))
            .class_if("current", is_current)
            .spoken(&tr!("Step: {spoken}", spoken))
            .tooltip(text::joined([&name, &origin, &outcome], "\n"))
            .placed(if is_current { CURRENT } else { "" })
            .sends(Input::Go(step))
    };
    let earlier = (progress.is_level_up() && !progress.shows_earlier).then(|| {
        quiet_button("document-open-recent-symbolic", &tr!("Show Earlier Choices"))
            .sends(Input::ShowEarlier)
    });
    column(1).class(&["steps"]).holding(progress.steps().into_iter().map(step)).holding(earlier)
}

/// The character's classes, each with buttons for a level less and a level more.
pub fn levels(progress: &Progress) -> Panel {
    let line = |Class { name, level, .. }: &Class| {
        let less = Input::Ask(BuildAction::RemoveLevel(Some(name.clone())));
        let more = Input::Ask(BuildAction::AddLevel { class: name.clone(), is_house_rule: false });
        row(4)
            .known_as(name.to_string())
            .and(clipped(name).class(&["heading", "inset"]).wide())
            .and(
                icon_button("list-remove-symbolic", &tr!("Take Back a Level of {name}", name))
                    .sends(less),
            )
            .and(label(&level.to_string()).class(&["score"]).aligned(gtk::Align::Center))
            .and(icon_button("list-add-symbolic", &tr!("Add a Level of {name}", name)).sends(more))
    };
    column(0)
        .class(&["card", "sheet-card"])
        .holding(progress.builder.sheet().classes().iter().map(line))
}
