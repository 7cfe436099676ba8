//! An actor with its active effects applied, as Foundry works it out on loading.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashSet};

use serde_json::Value;

use crate::exchange::LeftOut;
use crate::exchange::fifth::{modifier, proficiency_bonus};
use crate::exchange::lenient::Lenient;
use crate::rules::arithmetic;
use crate::text;

const MOST_ITEMS: usize = 5_000;
const MOST_CHANGES: usize = 2_000;

/// Formulas refer to values that have formulas. This many look-ups end any circle.
const MOST_LOOK_UPS: usize = 5_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    Multiply = 1,
    Add,
    AtMost,
    AtLeast,
    Override,
}

pub struct Change<'a> {
    /// Under `system`.
    pub path: &'a str,
    pub mode: Mode,
    pub value: &'a Value,
    pub name: &'a str,
    pub item: Option<&'a Value>,
    /// False while its item is not in use.
    pub counts: bool,
    priority: i64,
}

pub struct Actor<'a> {
    pub root: &'a Value,
    pub system: &'a Value,
    pub all_items: Vec<&'a Value>,
    pub changes: Vec<Change<'a>>,
    pub statuses: Vec<String>,
    unread: RefCell<BTreeSet<LeftOut>>,
    look_ups: Cell<usize>,
    depth: Cell<usize>,
}

/// What is under `system`, or in old files `data`.
pub fn system(document: &Value) -> &Value {
    if document["system"].is_object() { &document["system"] } else { &document["data"] }
}

pub fn is_gear(item: &Value) -> bool {
    ["weapon", "equipment", "consumable", "tool", "loot", "backpack", "container"]
        .contains(&item["type"].text())
}

/// Whether gear is equipped, and attuned if it must be.
pub fn is_in_use(item: &Value) -> bool {
    let own = system(item);
    let lacks_attunement = own["attunement"].integer() == Some(1)
        || (own["attunement"] == "required" && !own["attuned"].is_truthy());
    !is_gear(item) || (own["equipped"].is_truthy() && !lacks_attunement)
}

fn label(effect: &Value) -> &str {
    effect["name"].as_str().or(effect["label"].as_str()).unwrap_or_default()
}

fn listed(effect: &Value) -> Vec<&Value> {
    if effect["changes"].is_array() { &effect["changes"] } else { effect.at("system.changes") }
        .children()
}

/// An effect's changes, each with its path, mode and value.
pub fn changes(effect: &Value) -> impl Iterator<Item = (&str, Mode, &Value)> {
    listed(effect).into_iter().filter_map(|change| {
        let mode = match (change["mode"].integer(), change["type"].text()) {
            (Some(1), _) | (_, "multiply") => Mode::Multiply,
            (Some(2), _) | (_, "add") => Mode::Add,
            (Some(3), _) | (_, "downgrade") => Mode::AtMost,
            (Some(4), _) | (_, "upgrade") => Mode::AtLeast,
            (Some(5), _) | (_, "override") => Mode::Override,
            _ => return None,
        };
        let key = change["key"].text();
        Some((
            key.strip_prefix("system.").or(key.strip_prefix("data.")).unwrap_or(key),
            mode,
            change,
        ))
    })
}

impl<'a> Actor<'a> {
    pub fn new(root: &'a Value) -> Self {
        let all_items: Vec<&Value> =
            root["items"].children().into_iter().take(MOST_ITEMS).collect();
        let own: Vec<&Value> = root["effects"].children().into_iter().take(MOST_CHANGES).collect();
        let origin = |effect: &Value| {
            let id = effect["origin"].text().rsplit('.').next().filter(|id| !id.is_empty())?;
            all_items.iter().copied().find(|item| item["_id"] == id)
        };
        let mut effects: Vec<(&Value, Option<&Value>)> =
            own.iter().map(|effect| (*effect, origin(effect))).collect();
        // Old versions copy an item's effects to the actor, and then it is the copy that counts.
        let copies: HashSet<&str> =
            own.iter().filter(|copy| copy["origin"].is_truthy()).map(|copy| label(copy)).collect();
        for item in &all_items {
            let passed =
                item["effects"].children().into_iter().take(100).filter(|effect| {
                    effect["transfer"] != false && effect["type"] != "enchantment"
                });
            effects.extend(
                passed
                    .filter(|effect| !copies.contains(label(effect)))
                    .map(|effect| (effect, Some(*item))),
            );
            effects.truncate(MOST_CHANGES);
        }
        effects.retain(|(effect, _)| !effect["disabled"].is_truthy());
        let of_effect = |(effect, item): &(&'a Value, Option<&'a Value>)| {
            let (name, item) = (label(effect), *item);
            changes(effect).map(move |(path, mode, change)| {
                let priority = change["priority"].integer().unwrap_or(10 * mode as i64);
                Change {
                    path,
                    mode,
                    value: &change["value"],
                    name,
                    item,
                    counts: item.is_none_or(is_in_use),
                    priority,
                }
            })
        };
        let mut changes: Vec<Change> =
            effects.iter().flat_map(of_effect).take(MOST_CHANGES).collect();
        changes.sort_by_key(|change| change.priority);
        let is_custom = |change: &&Value| change["mode"] == 0 || change["type"] == "custom";
        let custom = effects.iter().filter(|(effect, _)| listed(effect).iter().any(is_custom));
        let unread = custom.map(|(effect, _)| LeftOut::ScriptedEffect(label(effect).into()));
        let statuses = effects
            .iter()
            .filter(|(_, item)| item.is_none())
            .flat_map(|(effect, _)| effect["statuses"].children());
        Self {
            root,
            system: system(root),
            statuses: statuses.take(100).map(|status| status.text().to_owned()).collect(),
            all_items,
            changes,
            unread: RefCell::new(unread.collect()),
            look_ups: Cell::new(0),
            depth: Cell::new(0),
        }
    }

    pub fn items<'s>(&'s self, kind: &'s str) -> impl Iterator<Item = &'a Value> + 's {
        self.all_items.iter().copied().filter(move |item| item["type"] == kind)
    }

    pub fn changes_to<'s>(&'s self, path: &'s str) -> impl Iterator<Item = &'s Change<'a>> {
        self.changes.iter().filter(move |change| change.counts && change.path == path)
    }

    pub fn added_to(&self, path: &str) -> Vec<&'a str> {
        self.changes_to(path).map(|change| change.value.text()).collect()
    }

    pub fn text(&self, path: &str) -> &'a str {
        let set = self.changes_to(path).filter(|change| change.mode == Mode::Override).last();
        set.map_or(self.system.at(path), |change| change.value).text()
    }

    pub fn is_flagged(&self, flag: &str) -> bool {
        self.root.at("flags.dnd5e")[flag].is_truthy()
            || self
                .changes_to(&format!("flags.dnd5e.{flag}"))
                .any(|change| change.value.is_truthy())
    }

    /// The number or formula at a path, after effects.
    pub fn number(&self, path: &str) -> i64 {
        self.changed(path, self.float(self.system.at(path)).unwrap_or(0.0), |_| true).floor() as i64
    }

    /// `start` after those of the effects on a path that are `wanted`.
    pub fn changed(&self, path: &str, start: f64, wanted: impl Fn(&Change) -> bool) -> f64 {
        let apply = |number: f64, change: &Change| match (self.float(change.value), change.mode) {
            (None, _) => number,
            (Some(by), Mode::Multiply) => number * by,
            (Some(by), Mode::Add) => number + by,
            (Some(by), Mode::AtMost) => number.min(by),
            (Some(by), Mode::AtLeast) => number.max(by),
            (Some(by), Mode::Override) => by,
        };
        self.changes_to(path)
            .filter(|change| wanted(change))
            .fold(start, |number, change| apply(number, change).clamp(-1e6, 1e6))
    }

    /// A number, or what a formula such as `@classes.sorcerer.levels + 1` comes to.
    pub fn float(&self, value: &Value) -> Option<f64> {
        if value.float().is_some() || value.text().is_empty() {
            return value.float().map(|number| number.clamp(-1e6, 1e6));
        }
        self.formula_or_note(value.text(), &[]).map(|number| number as f64)
    }

    /// As [`Self::formula`], but one that cannot be worked out is reported as left out.
    pub fn formula_or_note(&self, formula: &str, known: &[(&str, i64)]) -> Option<i64> {
        let worked = self.formula(formula, known);
        if worked.is_none() {
            self.unread.borrow_mut().insert(LeftOut::Formula(formula.into()));
        }
        worked
    }

    /// `known` are references whose values the caller has worked out.
    pub fn formula(&self, formula: &str, known: &[(&str, i64)]) -> Option<i64> {
        self.look_ups.update(|count| count + 1);
        if self.look_ups.get() > MOST_LOOK_UPS || self.depth.get() > 4 || formula.len() > 500 {
            return None;
        }
        self.depth.update(|depth| depth + 1);
        let mut pieces = formula.split('@');
        let start = pieces.next().unwrap_or_default().to_owned();
        let plain = pieces.try_fold(start, |plain, piece| {
            let end = piece
                .find(|letter: char| !letter.is_alphanumeric() && !"._-".contains(letter))
                .unwrap_or(piece.len());
            let own =
                known.iter().find(|(path, _)| *path == &piece[..end]).map(|(_, number)| *number);
            Some(format!(
                "{plain}({}){}",
                own.or_else(|| self.reference(&piece[..end]))?,
                &piece[end..]
            ))
        });
        self.depth.update(|depth| depth - 1);
        arithmetic(&plain?.replace("floor(", "(")).map(|number| number.clamp(-1_000_000, 1_000_000))
    }

    pub fn level(&self) -> i64 {
        self.items("class")
            .map(|class| system(class)["levels"].or_zero().clamp(0, 1_000))
            .sum::<i64>()
            .min(1_000)
    }

    pub fn proficiency(&self) -> i64 {
        let level = self.level().max(self.system.at("details.cr").or_zero().min(100));
        self.changed("attributes.prof", proficiency_bonus(level) as f64, |_| true) as i64
    }

    pub fn modifier(&self, ability: &str) -> i64 {
        modifier(self.number(&format!("abilities.{ability}.value")))
    }

    fn class(&self, identifier: &str) -> Option<&'a Value> {
        let is_it = |item: &&Value| {
            system(item)["identifier"] == identifier
                || text::loose(item["name"].text()) == text::loose(identifier)
        };
        self.items("class").chain(self.items("subclass")).take(40).find(is_it)
    }

    fn reference(&self, path: &str) -> Option<i64> {
        match path.split('.').collect::<Vec<_>>()[..] {
            ["prof"] | ["attributes", "prof"] => Some(self.proficiency()),
            ["details", "level"] => Some(self.level()),
            ["abilities", ability, "mod"] => Some(self.modifier(ability)),
            ["classes", class, "levels"] => {
                Some(self.class(class).map_or(0, |class| system(class)["levels"].or_zero()))
            }
            ["scale", class, scale, ..] => {
                let class = system(self.class(class)?);
                let level = class["levels"].integer().unwrap_or_else(|| self.level());
                let is_it = |one: &&Value| {
                    [one.at("configuration.identifier"), &one["title"]]
                        .iter()
                        .any(|name| text::loose(name.text()) == text::loose(scale))
                };
                let steps = class["advancement"]
                    .children()
                    .into_iter()
                    .find(is_it)?
                    .at("configuration.scale")
                    .as_object()?;
                let reached = steps.iter().filter_map(|(from, step)| {
                    Some((text::parse_number::<i64>(from).filter(|from| *from <= level)?, step))
                });
                reached
                    .max_by_key(|(from, _)| *from)
                    .map_or(Some(0), |(_, step)| step["value"].integer())
            }
            _ => self.system.at(path).integer().map(|_| self.number(path)),
        }
    }

    pub fn unread(&self) -> Vec<LeftOut> {
        self.unread.borrow().iter().cloned().collect()
    }
}
