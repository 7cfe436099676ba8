//! The facts that only a spell, an item or a class has.

use std::collections::BTreeMap;

use tr::tr;

use super::card::{Card, Paragraph, Section, Target};
use super::writer::{Writer, spaced};
use crate::rules::compendium::{Feature, Item, Spell, kind};
use crate::text::{capitalised, joined};

impl Writer<'_> {
    pub fn spell_facts(&self, spell: &Spell, card: &mut Card) {
        // A game without levels of spell has no casting times either.
        if let Some(casting) = self.entry.actions.first().filter(|_| spell.level.is_some()) {
            let range = casting.range.map(|range| range.to_string()).unwrap_or_default();
            let duration = match (
                casting.duration.as_ref().map(|span| self.span(span)),
                casting.concentration,
            ) {
                (Some(span), true) => tr!("{span}, concentration", span),
                (Some(span), false) => span,
                (None, true) => tr!("concentration"),
                (None, false) => tr!("instant"),
            };
            let facts = [
                (tr!("Casting Time"), self.activation(&casting.activation)),
                (tr!("Range"), range),
                (tr!("Duration"), duration),
                (tr!("Components"), spell.components.to_string()),
            ];
            card.facts.extend(facts.map(|(name, fact)| Paragraph::new(name, capitalised(&fact))));
        }
        card.details.push(Paragraph::new(tr!("Material"), capitalised(&spell.material)));
        card.details.push(Paragraph::new(tr!("Classes"), spell.classes.join(", ")));
    }

    pub fn item_facts(&self, item: &Item, card: &mut Card) {
        if let Some(gear) = self.rules.gear.with_id(&self.entry.id) {
            let damage = gear.damage.as_ref().map(|dice| dice.0.to_string());
            let damage = damage.map(|dice| joined([&dice, &gear.damage_type], " "));
            card.facts.extend(damage.map(|damage| Paragraph::new(tr!("Damage"), damage)));
            let modes = gear.modes.iter();
            card.facts
                .extend(modes.map(|mode| Paragraph::new(&mode.name, mode.dice.0.to_string())));
            let mut properties = Paragraph::new(tr!("Properties"), "");
            for tag in &gear.tags {
                if let Some(found) = self.compendium.named(kind::PROPERTY, &spaced(tag)).first() {
                    properties.add_link(&found.name, &found.id);
                }
            }
            card.details.push(properties);
        }
        let weight = item.weight.map(|weight| self.rules.weight_in_words(weight));
        card.facts.push(Paragraph::new(tr!("Cost"), &item.cost));
        card.facts.push(Paragraph::new(tr!("Weight"), weight.unwrap_or_default()));
        card.details
            .extend(item.consumable.then(|| Paragraph::new(tr!("Used Up"), tr!("by one use"))));
    }

    pub fn feature_facts(&self, feature: &Feature, card: &mut Card) {
        let lead = if self.entry.kind() == kind::CLASS {
            tr!("To Multiclass")
        } else {
            tr!("Prerequisite")
        };
        card.details.push(Paragraph::new(lead, capitalised(&feature.prerequisite)));
        let repeatable = || Paragraph::new(tr!("Can Be Taken"), tr!("more than once"));
        card.details.extend(feature.repeatable.then(repeatable));
    }

    /// What a class, a subclass, a species or a background gives, by level, and then by list.
    pub fn features(&self) -> Section {
        let mut rows = BTreeMap::<(&str, u32), Paragraph>::new();
        for entry in self.compendium.features_of(self.entry) {
            let Some(Feature { group, level, .. }) = entry.feature.as_deref() else { continue };
            let level = level.filter(|_| group.is_empty()).unwrap_or(1);
            let row = rows.entry((group, level)).or_default();
            row.lead = match group.as_str() {
                "" => tr!("Level {level}", level),
                group => group.into(),
            };
            row.add_link(&entry.name, &entry.id);
        }
        let mut subclasses = Paragraph::new(tr!("Subclasses"), "");
        let all = self.compendium.of_kind(kind::SUBCLASS).iter();
        for one in
            all.filter(|one| self.entry.kind() == kind::CLASS && one.giver() == self.entry.name)
        {
            subclasses.add_link(&one.name, &one.id);
        }
        let subclasses = Some(subclasses).filter(|row| !row.text.is_empty());
        Section {
            heading: tr!("Features"),
            paragraphs: rows.into_values().chain(subclasses).collect(),
        }
    }
}

impl Paragraph {
    /// Adds to a list of names, each of which opens its entry.
    fn add_link(&mut self, name: &str, id: &str) {
        self.text.push_str(if self.text.is_empty() { "" } else { ", " });
        self.text.push_str(name);
        self.anchors.push((name.into(), Target::Entry(id.into())));
    }
}
