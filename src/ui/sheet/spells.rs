//! The list of spells, by level, with which of them are prepared.

use tr::tr;

use super::cards::Cards;
use super::messages::{Input, SheetDialog};
use super::numbers::titled;
use super::pieces::{Piece, button, check_box, clipped, column, paragraph, plain_button, row};
use crate::roster::PlayAction;
use crate::rules::compendium::kind;
use crate::rules::{Part, Power, Readiness, SpellSummary, Way};
use crate::text;
use crate::ui::compendium::Subject;
use crate::wording::sheet::spell_level;

impl Cards<'_> {
    /// Whether the kind of entry at that place is one that can be cast.
    pub fn lists_spells(&self, at: usize) -> bool {
        let rules = self.sheet.rules;
        rules.entries[at].key == kind::SPELL && !rules.actions.abilities.is_empty()
    }

    pub fn spells(&self, at: usize) -> Piece {
        let all = self.sheet.spells();
        let counts =
            text::joined(self.sheet.class_spells(&all).iter().map(ToString::to_string), " · ");
        let level = |power: &Power| power.spell().map_or(0, |spell| spell.level);
        let of_level = |spells: &[Power]| {
            let heading = clipped(&spell_level(level(&spells[0]))).class(&["group-heading"]);
            column(0).and(heading).holding(spells.iter().map(|spell| self.spell(spell)))
        };
        column(6)
            .holding((!counts.is_empty()).then(|| paragraph(&counts).class(&["inset", "heading"])))
            .holding(all.chunk_by(|one, next| level(one) == level(next)).map(of_level))
            .and(self.add_button(&Part::Entries(at)))
    }

    fn spell(&self, power: &Power) -> Piece {
        let (name, key, usable) = (text::name(&power.name, 80), &power.key, power.usable(0));
        let entry = power.entry.map(|at| (at, &self.sheet.details.entries[at]));
        let switch = power.spell().filter(|spell| spell.level > 0).and_then(|spell| {
            let is_prepared = match spell.readiness {
                Readiness::Prepared => true,
                Readiness::Unprepared => false,
                _ => return None,
            };
            let action = PlayAction::Prepare(key.clone(), !is_prepared);
            let switch = check_box(is_prepared, &tr!("{name} prepared", name));
            Some(switch.plays(&format!("prepare {key}"), action))
        });
        let own_words = entry.map_or("", |(_, entry)| text::head(entry.text.trim(), 100));
        let about = text::joined([&SpellSummary(self.sheet, power).to_string(), own_words], " · ");
        let described = match entry {
            Some((_, entry)) => SheetDialog::for_entry(entry, self.sheet.rules),
            None => SheetDialog::Describe(Subject::Content(power.content.clone())),
        };
        let open = button(titled(&name, &about))
            .class(&["flat", "entry-row"])
            .spoken(&text::joined([&name, &about], ", "))
            .opens(&format!("spell {key}"), described);
        let ways = self.sheet.ways(&usable);
        let cast = (!ways.is_empty()).then(|| {
            let is_ready =
                ways.iter().any(Way::is_affordable) && self.sheet.obstacle_to(&usable).is_none();
            plain_button(&tr!("Cast"))
                .class(&["act", "of-spell"])
                .class_if("spent", !is_ready)
                .middle()
                .spoken(&tr!("a button" => "Cast {name}", name))
                .triggers(&format!("cast {key}"), Input::Use(usable.key()))
                .or_opens(SheetDialog::for_action(&usable))
        });
        row(2)
            .and(row(0).class(&["gutter"]).holding(switch))
            .and(open)
            .holding(entry.and_then(|(at, entry)| self.switch(at, entry)))
            .holding(entry.into_iter().flat_map(|(at, entry)| self.counter(at, entry)))
            .holding(cast)
    }
}
