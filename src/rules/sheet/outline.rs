//! A whole sheet as plain lines, for whatever prints it.

use super::{Breakdown, Power, Sheet};
use crate::rules::compendium::kind;
use crate::rules::{ActiveEffect, Entry, Part, Ruleset};
use crate::text::{self, joined};

/// One section of the sheet that has something in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub title: String,
    /// Its numbers are few, and deserve to be large.
    pub tiles: bool,
    /// It is prose, and belongs after the lists.
    pub is_story: bool,
    pub lines: Vec<Line>,
}

/// With no `name`, `detail` is a paragraph.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    pub name: String,
    pub value: String,
    pub detail: String,
    /// For a score, the name and the value of what is shown with it.
    pub beside: Option<(String, String)>,
    /// The numbers in it.
    pub numbers: Vec<Breakdown>,
    /// For a value that can be trained, the rank.
    pub rank: Option<usize>,
    /// For a resource, how much is left of how much.
    pub stock: Option<(i64, i64)>,
    pub counts_up: bool,
}

/// What is shown under an entry's name: its level, weight and bonuses.
#[derive(Clone, Copy)]
pub struct EntrySummary<'a> {
    pub entry: &'a Entry,
    pub rules: &'a Ruleset,
    pub weight: f64,
    /// Whether to tell its dice and if it is equipped, as a page without buttons must.
    pub with_state: bool,
}

/// An effect's name, with what was picked and how long it has left.
pub struct EffectSummary<'a> {
    pub effect: &'a ActiveEffect,
    pub rounds_a_minute: u32,
}

/// A character's resistances, senses and other speeds.
pub struct Traits<'s, 'a>(pub &'s Sheet<'a>);

/// What stands above those.
pub struct TraitsHeading;

/// A spell in one line, with the character's own numbers for it.
pub struct SpellSummary<'s, 'a>(pub &'s Sheet<'a>, pub &'s Power);

impl Line {
    fn new(name: &str, value: String, detail: String) -> Self {
        Self { name: name.to_owned(), value, detail, ..Self::default() }
    }

    fn paragraph(words: String) -> Option<Self> {
        (!words.trim().is_empty()).then(|| Self::new("", String::new(), words))
    }
}

impl Sheet<'_> {
    pub fn outline(&self) -> Vec<Block> {
        let blocks = self.rules.sheet.iter().flat_map(|section| {
            let own = Block {
                title: section.title.clone(),
                is_story: false,
                tiles: section.tiles || section.parts == [Part::Attributes],
                lines: section.parts.iter().flat_map(|part| self.lines(part)).collect(),
            };
            let traits = section.parts.contains(&Part::Conditions).then(|| Block {
                title: TraitsHeading.to_string(),
                is_story: false,
                tiles: false,
                lines: Line::paragraph(Traits(self).to_string()).into_iter().collect(),
            });
            [own].into_iter().chain(traits)
        });
        blocks.filter(|block| !block.lines.is_empty()).collect()
    }

    /// Those of its lines that show numbers, which is far cheaper than all of them.
    pub fn number_lines(&self) -> Vec<Line> {
        let mut lines = self.lines_with_amounts();
        lines.retain(|line| !line.numbers.is_empty());
        lines
    }

    /// The same, and what is only counted, such as coins.
    pub fn lines_with_amounts(&self) -> Vec<Line> {
        let parts = self.rules.sheet.iter().flat_map(|section| &section.parts);
        let is_list = |part: &&Part| {
            matches!(part, Part::Gear | Part::Entries(_) | Part::Features | Part::Conditions)
        };
        parts.filter(|part| !is_list(part)).flat_map(|part| self.lines(part)).collect()
    }

    fn lines(&self, part: &Part) -> Vec<Line> {
        let (rules, details) = (self.rules, self.details);
        match part {
            Part::Attributes => {
                let scores =
                    rules.attributes.iter().enumerate().filter(|(_, attribute)| !attribute.minor);
                let line = |(at, attribute): (usize, &crate::rules::Attribute)| {
                    let mut line = self.value_line(at);
                    if let Some(beside) = &attribute.beside {
                        line.beside = Some((
                            rules.values[beside.at]
                                .name
                                .replacen(&attribute.name, "", 1)
                                .trim()
                                .to_lowercase(),
                            self.shown(beside.at),
                        ));
                        line.numbers.push(self.breakdown(beside.at, None));
                    }
                    line
                };
                scores.map(line).collect()
            }
            Part::Values(values) => values
                .iter()
                .filter(|at| self.applies(**at))
                .map(|at| self.value_line(*at))
                .collect(),
            Part::Resources(resources) => resources
                .iter()
                .filter(|at| self.has_resource(**at))
                .map(|at| self.resource_line(*at))
                .collect(),
            Part::Health => {
                let Some(health) = &rules.health else { return Vec::new() };
                let temporary = health
                    .temporary
                    .iter()
                    .filter(|temporary| self.resource_amount(temporary.at).0 > 0);
                [&health.resource]
                    .into_iter()
                    .chain(temporary)
                    .map(|key| self.resource_line(key.at))
                    .collect()
            }
            Part::Rests | Part::Slots => Vec::new(),
            Part::Conditions => {
                let held = self.conditions().iter().map(|at| &rules.conditions[*at].name);
                let effects =
                    details.effects.iter().map(|effect| self.effect_summary(effect).to_string());
                Line::paragraph(joined(held.cloned().chain(effects), ", ")).into_iter().collect()
            }
            Part::Attacks | Part::Actions => {
                let line = |weapon: &super::Weapon| {
                    let (to_hit, damage) =
                        (self.to_hit(weapon).map(|hit| hit.1), self.damage(weapon)?.1);
                    let hurts =
                        joined([damage.shown.as_str(), &self.damage_type(weapon, &[])], " ");
                    let line = match &to_hit {
                        Some(to_hit) => Line::new(&weapon.name, to_hit.shown.clone(), hurts),
                        None => Line::new(&weapon.name, hurts, String::new()),
                    };
                    Some(Line { numbers: to_hit.into_iter().chain([damage]).collect(), ..line })
                };
                let count =
                    rules.actions.attacks.as_ref().filter(|_| self.attacks_per_action() > 1);
                self.weapons()
                    .iter()
                    .filter_map(line)
                    .chain(count.map(|count| self.value_line(count.at)))
                    .collect()
            }
            Part::Gear | Part::Entries(_) => {
                let mut entries = self.entries_in(part);
                // Those with levels, such as spells, are many, and are looked up by name.
                entries.sort_by_cached_key(|(_, entry)| {
                    entry.level.map(|level| (level, text::fold(&entry.name)))
                });
                let own = entries.into_iter().map(|(_, entry)| self.entry_line(entry));
                let has_spells =
                    matches!(part, Part::Entries(at) if rules.entries[*at].key == kind::SPELL);
                let given = has_spells
                    .then(|| self.spells())
                    .into_iter()
                    .flatten()
                    .filter(|one| one.entry.is_none());
                own.chain(given.map(|one| {
                    Line::new(&one.name, String::new(), SpellSummary(self, &one).to_string())
                }))
                .collect()
            }
            Part::Features => self
                .features()
                .into_iter()
                .map(|(source, names)| Line::new(&source, String::new(), names.join(", ")))
                .collect(),
            Part::Proficiencies => {
                Line::paragraph(self.proficiencies().join(", ")).into_iter().collect()
            }
            Part::Notes => Line::paragraph(details.notes.clone()).into_iter().collect(),
        }
    }

    fn value_line(&self, at: usize) -> Line {
        let (breakdown, rank) = (self.breakdown(at, None), self.rank(at));
        let detail = breakdown.mark().map(|mark| mark.to_string()).unwrap_or_default();
        Line {
            rank: self.rules.values[at].trained.then_some(rank),
            numbers: vec![breakdown.clone()],
            ..Line::new(&breakdown.name, breakdown.shown, detail)
        }
    }

    fn resource_line(&self, at: usize) -> Line {
        let (resource, (now, most)) = (&self.rules.resources[at], self.resource_amount(at));
        let value = most.map_or(now.to_string(), |most| format!("{now} / {most}"));
        let limit =
            resource.limit.filter(|_| !resource.counts_up).map(|limit| self.breakdown(limit, None));
        let mark = limit
            .as_ref()
            .and_then(Breakdown::mark)
            .map(|mark| mark.to_string())
            .unwrap_or_default();
        Line {
            numbers: limit.into_iter().collect(),
            stock: most.map(|most| (now, most)),
            counts_up: resource.counts_up,
            ..Line::new(&resource.name, value, mark)
        }
    }

    /// The entries of a part, with their places, by level and then as they were added.
    pub fn entries_in(&self, part: &Part) -> Vec<(usize, &Entry)> {
        let is_in = |entry: &Entry| match part {
            Part::Entries(kind) => entry.kind == self.rules.entries[*kind].key,
            _ => entry.is_gear(),
        };
        let mut entries: Vec<_> =
            self.details.entries.iter().enumerate().filter(|(_, entry)| is_in(entry)).collect();
        entries.sort_by_key(|(_, entry)| entry.level);
        entries
    }

    pub fn effect_summary<'s>(&self, effect: &'s ActiveEffect) -> EffectSummary<'s> {
        EffectSummary { effect, rounds_a_minute: self.rules.actions.rounds_a_minute }
    }

    pub fn summary<'s>(&'s self, entry: &'s Entry) -> EntrySummary<'s> {
        EntrySummary { entry, rules: self.rules, weight: self.weight_of(entry), with_state: false }
    }

    fn entry_line(&self, entry: &Entry) -> Line {
        let stock = self.uses(entry);
        let quantity =
            (entry.quantity != 1).then(|| format!("×{}", text::grouped(entry.quantity.into())));
        let uses = stock.map(|(now, most)| format!("{now} / {most}"));
        let about = EntrySummary { with_state: true, ..self.summary(entry) }.to_string();
        let detail = joined([about.as_str(), entry.text.trim()], "\n");
        Line {
            stock,
            ..Line::new(&entry.name, joined(quantity.into_iter().chain(uses), ", "), detail)
        }
    }
}
