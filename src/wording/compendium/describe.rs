//! Putting an entry's card together.

use tr::tr;

use super::action::Shown;
use super::card::{Card, Paragraph, Section, Target};
use super::subtitle::subtitle;
use super::writer::{Writer, sentence};
use crate::exchange::{EntryPart, EntryText};
use crate::rules::Usable;
use crate::rules::compendium::{Compendium, CompendiumEntry, Index, Outcome, kind};
use crate::text::{self, joined};
use crate::wording::display::display;

pub fn describe(entry: &CompendiumEntry, compendium: &Compendium) -> Card {
    let writer = Writer { entry, compendium, rules: &compendium.rules };
    Card { links: writer.links(), ..writer.card() }
}

/// What the table still needs to know of an action once its dice are rolled: the rest of each
/// outcome, and the notes.
pub fn consequences(usable: &Usable, compendium: &Compendium) -> String {
    let (entry, action) = (&*usable.power.content, usable.action());
    let writer = Writer { entry, compendium, rules: &compendium.rules };
    let outcomes = action.outcomes().map(|(key, outcome)| {
        let Outcome {
            conditions,
            grants,
            push,
            duration,
            repeat_save,
            escape_dc,
            max_size,
            only,
            note,
            ..
        } = outcome.clone();
        let rest = Outcome {
            conditions,
            grants,
            push,
            duration,
            repeat_save,
            escape_dc,
            max_size,
            only,
            note,
            ..Outcome::default()
        };
        match (key, writer.outcome(&rest)) {
            (_, words) if words.is_empty() => words,
            ("hit", words) => tr!("On a hit: {words}", words),
            ("failure", words) => tr!("On a failed save: {words}", words),
            ("success", words) => tr!("On a successful save: {words}", words),
            (_, words) => sentence(&words),
        }
    });
    let is_main = entry.monster.is_none()
        && (entry.actions.len() == 1 || entry.spell.is_some() && usable.at == 0);
    let notes = [&action.text, &action.note].into_iter().chain(is_main.then_some(&entry.note));
    let reach = sentence(&writer.reach(action, Shown::Nothing));
    let lasting =
        action.duration.as_ref().map(|span| writer.lasting(span)).filter(|words| !words.is_empty());
    let lasting =
        lasting.filter(|_| action.durations.is_empty()).map(|lasting| match action.concentration {
            true => tr!("Lasts {lasting}, with concentration.", lasting),
            false => tr!("Lasts {lasting}.", lasting),
        });
    let parts = sentence(&writer.multiattack(&action.multiattack));
    joined([reach, parts].into_iter().chain(lasting).chain(outcomes).chain(notes.cloned()), " ")
        .replace('\n', " ")
}

/// The index over every entry's description. Making it is slow, and happens once.
pub fn search_index(compendium: &Compendium) -> &Index {
    compendium
        .index(|entry| Writer { entry, compendium, rules: &compendium.rules }.card().to_string())
}

impl Writer<'_> {
    fn card(&self) -> Card {
        let entry = self.entry;
        let mut card = Card {
            title: entry.name.to_string(),
            subtitle: subtitle(entry, self.rules, true),
            facts: Vec::new(),
            scores: Vec::new(),
            details: Vec::new(),
            sections: Vec::new(),
            source: self.compendium.pack_name(entry.pack()).into(),
            automated: entry.automation(),
            links: Vec::new(),
        };
        entry.spell.iter().for_each(|spell| self.spell_facts(spell, &mut card));
        entry.item.iter().for_each(|item| self.item_facts(item, &mut card));
        entry.feature.iter().for_each(|feature| self.feature_facts(feature, &mut card));
        if let Some(uses) = &entry.uses {
            let name = if entry.item.is_some() { tr!("Charges") } else { tr!("Uses") };
            card.details.push(Paragraph::new(name, text::capitalised(&self.uses(uses))));
        }
        let note = Paragraph::of_lines(&entry.note);
        match &entry.monster {
            Some(monster) => {
                self.stat_block(monster, &mut card);
                card.sections.push(Section { heading: tr!("Notes"), paragraphs: note.collect() });
            }
            None => {
                card.sections.push(Section { heading: String::new(), paragraphs: self.body(note) })
            }
        }
        if !entry.text.is_empty() {
            let is_alone = card.sections.iter().all(|section| section.paragraphs.is_empty());
            let heading = if is_alone { String::new() } else { tr!("Full Text") };
            let paragraphs = Paragraph::of_lines(&entry.text).collect();
            card.sections.push(Section { heading, paragraphs });
        }
        if kind::GIVERS.contains(&entry.kind()) {
            card.sections.push(self.features());
        }
        card.facts.retain(|fact| !fact.text.is_empty());
        card.details.retain(|detail| !detail.text.is_empty());
        card.sections.retain(|section| !section.paragraphs.is_empty());
        card
    }

    /// A spell's note is about its casting, so it comes before whatever follows from that.
    fn body(&self, note: impl Iterator<Item = Paragraph>) -> Vec<Paragraph> {
        let entry = self.entry;
        let castings = usize::from(entry.spell.as_ref().is_some_and(|spell| spell.level.is_some()));
        let (casting, others) = entry.actions.split_at(castings.min(entry.actions.len()));
        let granted = entry.grants.iter().flat_map(|grants| self.grants(grants));
        let granted = sentence(&joined(granted, "; "));
        let higher = Some(self.higher_slots()).filter(|words| !words.is_empty());
        let others = others.iter().flat_map(|action| self.action(action, Shown::Nothing));
        let mut body: Vec<_> = Paragraph::of_lines(&granted).collect();
        body.extend(casting.iter().flat_map(|action| self.action(action, Shown::Casting)));
        match casting {
            [] => body.extend(others.chain(note)),
            _ => body.extend(note.chain(others)),
        }
        body.extend(higher.map(|words| Paragraph::new(tr!("Higher Slots"), words)));
        body
    }

    fn links(&self) -> Vec<(String, Target)> {
        let (entry, compendium) = (self.entry, self.compendium);
        let mentioned = entry.mentions.iter().filter_map(|path| {
            let (kind, id) = path.split_once('/')?;
            compendium.linked(entry, kind, id)
        });
        let cast =
            entry.spells().filter_map(|cast| compendium.linked(entry, kind::SPELL, &cast.spell));
        let mut links = Vec::new();
        for other in mentioned.chain(cast).chain(compendium.of_kind(kind::CONDITION)) {
            // A name such as Light or Attack is an everyday word in small letters.
            let is_plain =
                ![kind::SPELL, kind::ACTION].contains(&other.kind()) || other.name.contains(' ');
            let small = is_plain.then(|| other.name.to_lowercase());
            let names = [other.name.to_string()].into_iter().chain(small);
            let names = names.flat_map(|name| [format!("{name}s"), name]);
            let names = names.filter(|_| other.id != entry.id);
            links.extend(names.map(|name| (name, Target::Entry(other.id.clone()))));
        }
        links
    }
}

display!(EntryText<'_>, |&EntryText(compendium, entry, part)| {
    let led = |between| move |one: &Paragraph| joined([&one.lead, &one.text], between);
    // Whose lists a spell is on is no help to somebody who has it.
    let mut entry = entry.clone();
    entry.spell.iter_mut().for_each(|spell| spell.classes.clear());
    let card = describe(&entry, compendium);
    let paragraphs = card.sections.iter().flat_map(|section| &section.paragraphs);
    match part {
        EntryPart::Subtitle => card.subtitle.clone(),
        EntryPart::Facts => joined(card.facts.iter().map(led(": ")), "\n"),
        EntryPart::Description => {
            joined(card.details.iter().map(led(": ")).chain(paragraphs.map(led(". "))), "\n")
        }
    }
});

/// As many whole sentences as are read at a glance, and whether there are more.
pub fn opening_of(words: &str) -> (&str, bool) {
    const MOST: usize = 360;
    let head = text::head(words, MOST);
    match head.rfind(". ") {
        _ if head.len() == words.len() => (words, false),
        Some(end) => (&head[..=end], true),
        None => (head, true),
    }
}
