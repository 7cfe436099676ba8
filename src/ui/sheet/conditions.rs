//! The conditions and effects that a character is under.

use tr::tr;

use super::cards::Cards;
use super::messages::SheetDialog;
use super::pieces::{
    Piece, button, clipped, column, icon, label, paragraph, quiet_button, row, toggle, wrapping,
};
use crate::roster::PlayAction;
use crate::rules::{ActiveEffect, Traits};
use crate::text;
use crate::ui::compendium::Subject;

impl Cards<'_> {
    pub fn conditions(&self) -> Piece {
        let effects = self.sheet.details.effects.iter().map(|effect| self.effect(effect));
        let traits = Traits(self.sheet).to_string();
        let traits = (!traits.is_empty())
            .then(|| paragraph(&traits).class(&["caption", "dim-label", "inset"]));
        let chips = wrapping().class(&["inset"]);
        if !self.dense {
            let chips = chips.holding(self.every_condition()).holding(effects);
            return column(2).and(chips).holding(traits).and(self.explanations());
        }
        let add = quiet_button("list-add-symbolic", &tr!("Condition…"))
            .spoken(&tr!("Add a Condition"))
            .opens("add condition", SheetDialog::AddCondition);
        column(0)
            .and(chips.holding(self.held_conditions()).holding(effects).and(add))
            .holding(traits)
    }

    /// One that another implies cannot be ended by itself.
    fn held_conditions(&self) -> Vec<Piece> {
        let (rules, held) = (self.sheet.rules, self.sheet.conditions());
        let named = self.sheet.concentrating_on().and(rules.actions.concentration.as_ref());
        let shown = held.iter().filter(|at| named.is_none_or(|own| own.condition.at != **at));
        let chip = |at: &usize| {
            let (key, name) = (&rules.conditions[*at].key, &rules.conditions[*at].name);
            let is_implied =
                held.iter().any(|other| rules.conditions[*other].implies.at.contains(at));
            let end = (!is_implied).then(|| PlayAction::Condition(key.clone(), false));
            chip(key, name, Some(Subject::Condition(name.as_str().into())), end).class(&["harm"])
        };
        shown.map(chip).collect()
    }

    fn effect(&self, effect: &ActiveEffect) -> Piece {
        let subject = effect.form().or(effect.content()).cloned().map(Subject::Content);
        let words = self.sheet.effect_summary(effect).to_string();
        chip(&effect.id, &words, subject, Some(PlayAction::End(effect.id.clone())))
    }

    fn every_condition(&self) -> Vec<Piece> {
        let held = self.sheet.conditions();
        let toggles = self.sheet.rules.conditions.iter().enumerate().map(|(at, condition)| {
            let (key, name, holds) =
                (&condition.key, text::name(&condition.name, 28), held.contains(&at));
            toggle(label(&format!("{}{name}", if holds { "✓ " } else { "" })), holds)
                .class(&["condition"])
                .spoken(&name)
                .plays(&format!("condition {key}"), PlayAction::Condition(key.clone(), !holds))
        });
        toggles.collect()
    }

    fn explanations(&self) -> Piece {
        let about = |words: &str| quiet_button("help-about-symbolic", words);
        let held = self.sheet.conditions().iter().map(|at| &self.sheet.rules.conditions[*at]);
        let explained = held.map(|one| {
            let subject = Subject::Condition(one.name.as_str().into());
            about(&tr!("About {condition}…", condition = one.name))
                .opens(&format!("about {}", one.key), SheetDialog::Describe(subject))
        });
        let others =
            about(&tr!("What They Do…")).opens("about conditions", SheetDialog::FindCondition);
        wrapping().holding(explained).and(others)
    }
}

/// Its name opens its description, and its cross ends it.
fn chip(key: &str, words: &str, subject: Option<Subject>, end: Option<PlayAction>) -> Piece {
    let name = match subject {
        Some(subject) => button(clipped(words))
            .class(&["flat"])
            .spoken(words)
            .opens(&format!("about {key}"), SheetDialog::Describe(subject)),
        None => clipped(words).class(&["inset"]),
    };
    let end = end.map(|action| {
        button(icon("window-close-symbolic", 12))
            .class(&["flat", "end"])
            .spoken_tooltip(&tr!("End {name}", name = words))
            .plays(&format!("end {key}"), action)
    });
    row(0).class(&["state-chip"]).and(name).holding(end)
}
