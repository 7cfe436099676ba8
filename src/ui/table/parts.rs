//! Pieces that several of the page's panels have.

use relm4::gtk;
use tr::tr;

use super::messages::Input;
use super::panel::Piece;
use crate::fight::{Creature, Difficulty, Rating, Standing};
use crate::rules::Ruleset;
use crate::text::{self, grouped};
use crate::ui::actions::TableCommand;
use crate::ui::widgets::pieces::{
    bar, button, clipped, icon, icon_button, label, plain_button, row, wrapping,
};
use crate::ui::widgets::{Avatar, AvatarSize, Face, Portraits, Sketch};
use crate::wording::fight::states;

pub fn face(creature: &Creature, portraits: &Portraits) -> Piece {
    let mut face = Face::of(&creature.character);
    // Monsters of one kind have one colour, and their number for a second initial.
    if let Some(content) = creature.stat_block() {
        let number = creature.name().strip_prefix(content.name.as_str()).unwrap_or_default().trim();
        face.hue = crate::roster::CharacterId::from(content.id.as_str()).digest();
        face.initials =
            format!("{}{}", text::head(&text::initials(&content.name), 1), text::head(number, 2));
    }
    let portraits = portraits.clone();
    Sketch::of((), |()| Avatar::new(AvatarSize::Small))
        .with(face, move |avatar: &Avatar, face| avatar.show_face(face.clone(), &portraits))
        .class_if("down", creature.standing() != Standing::Up)
        .middle()
}

pub fn health_bar(now: i64, most: i64) -> Piece {
    let tone = if now * 2 > most { "hale" } else { "hurt" };
    bar(now as f64 / most.max(1) as f64, false).class_among(&["hale", "hurt"], tone).middle()
}

/// As in `19 / 24 +5`, with any temporary health, and then what deeper wounds have left.
pub fn health_in_words(creature: &Creature) -> String {
    let Some(((now, most), health)) = creature.health().zip(creature.rules.health.as_ref()) else {
        return String::new();
    };
    let temporary =
        health.temporary.as_ref().map_or(0, |pool| creature.sheet().resource_amount(pool.at).0);
    let lost = health.overflow.as_ref().and_then(|pool| {
        let (left, most) = creature.sheet().resource_amount(pool.at);
        (Some(left) < most).then(|| format!("· {} {left}", creature.rules.resources[pool.at].name))
    });
    let temporary = (temporary > 0).then(|| format!("+{temporary}"));
    text::joined([Some(format!("{now} / {most}")), temporary, lost].into_iter().flatten(), " ")
}

pub fn heading(words: &str) -> Piece {
    label(words).class(&["group-heading"])
}

pub fn command(words: &str, command: TableCommand) -> Piece {
    plain_button(words)
        .spoken(words.trim_end_matches('…'))
        .sends(Input::Command(command))
        .placed(&format!("{command:?}"))
}

/// Conditions and effects, each with a cross that ends it, and a button to add one.
pub fn state_chips(creature: &Creature) -> Piece {
    let (id, name) = (creature.id(), text::name(creature.name(), 40));
    let chips = states(creature).into_iter().map(|state| {
        let chip = row(0)
            .class(&["state-chip"])
            .class_if("harm", state.is_harm)
            .and(clipped(&state.words).class(&["state-words"]));
        chip.holding(state.end.map(|end| {
            let says = tr!("End {state} on {name}", state = state.words, name);
            icon_button("window-close-symbolic", &says)
                .class(&["end"])
                .sends(Input::Play(vec![id.clone()], end))
        }))
    });
    let add = button(row(4).and(icon("list-add-symbolic", 16)).and(label(&tr!("Condition…"))))
        .class(&["flat", "quiet"])
        .spoken(&tr!("Condition for {name}", name))
        .sends(Input::AskForCondition(id.clone()))
        .placed(&format!("condition {id}"));
    wrapping().holding(chips).holding((!creature.rules.conditions.is_empty()).then_some(add))
}

/// The foes' experience, and what that makes the encounter.
pub fn difficulty_chip(rating: Rating) -> Option<Piece> {
    let experience = (rating.experience > 0)
        .then(|| tr!("{amount} XP", amount = grouped(rating.experience.into())))?;
    let tones = &["low", "moderate", "high", "beyond-high", "unrated"];
    let tone = rating.difficulty().map_or(4, |difficulty| difficulty as usize);
    let words = text::joined(
        rating.difficulty().map(|one| one.to_string()).into_iter().chain([experience]),
        " · ",
    );
    let budgets = Difficulty::BUDGETED.into_iter().zip(rating.budgets.into_iter().flatten());
    let budgets = budgets.map(|(difficulty, most)| {
        tr!("{difficulty}: up to {amount} XP", difficulty, amount = grouped(most.into()))
    });
    let why = Some(text::joined(budgets, "\n")).filter(|words| !words.is_empty());
    let chip =
        label(&words).class(&["chip", "difficulty"]).class_among(tones, tones[tone]).middle();
    Some(chip.tooltip(why.unwrap_or_else(|| tr!("A difficulty needs a character in the party"))))
}

pub fn key_cap(key: &str) -> Piece {
    label(key).class(&["key-cap", "caption"]).centred().middle()
}

/// For a label that is to keep the room of so many characters.
pub fn as_wide_as(label: Piece, characters: i32) -> Piece {
    label.fixed(characters, |label: &gtk::Label, characters| label.set_width_chars(*characters))
}

/// Whether a ruleset has anything for `command` to work on.
pub fn has_rules_for(command: TableCommand, rules: &Ruleset) -> bool {
    use TableCommand::*;
    match command {
        Wound | Act | Assumptions | Suggest => rules.health.is_some(),
        Reward => rules.encounters.experience.is_some() || rules.encounters.treasure.is_some(),
        Condition => !rules.conditions.is_empty(),
        Rest => !rules.rests.is_empty(),
        _ => true,
    }
}
