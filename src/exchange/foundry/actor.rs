//! An actor with its active effects applied, as Foundry works it out on loading.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashSet};

use serde_json::Value;

use super::effects::{Mode, changes, label, listed};
use crate::exchange::LeftOut;
use crate::exchange::fifth::{modifier, proficiency_bonus};
use crate::exchange::lenient::Lenient;
use crate::rules::arithmetic;
use crate::text;

const MOST_ITEMS: usize = 5_000;
const MOST_CHANGES: usize = 2_000;

/// Formulas refer to values that have formulas. This many look-ups end any circle.
const MOST_LOOK_UPS: usize = 10_000;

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

/// Our division always rounds down, so one that rounds up is made with the signs turned.
fn rounded_down(formula: &str) -> Option<String> {
    let mut formula = formula.replace("floor(", "(");
    while let Some((before, rest)) = formula.rsplit_once("ceil(") {
        let mut depth = 0_i32;
        let end = rest.find(|letter| {
            depth += i32::from(letter == '(') - i32::from(letter == ')');
            depth < 0 || depth == 0 && matches!(letter, '+' | '-')
        })?;
        let (inside, after) = (&rest[..end], rest[end..].strip_prefix(')')?);
        formula = format!("{before}(0 - (0 - 1) * {inside}){after}");
    }
    Some(formula)
}

pub fn is_gear(item: &Value) -> bool {
    ["weapon", "equipment", "consumable", "tool", "loot", "backpack", "container"]
        .contains(&item["type"].text())
}

/// Whether gear is attuned, or `None` if it need not be.
pub fn attunement(item: &Value) -> Option<bool> {
    let own = system(item);
    match own["attunement"].integer() {
        Some(state @ 1..=2) => Some(state == 2),
        _ => (own["attunement"] == "required").then(|| own["attuned"].is_truthy()),
    }
}

/// Whether gear is equipped, and attuned if it must be.
fn is_in_use(item: &Value) -> bool {
    !is_gear(item) || system(item)["equipped"].is_truthy() && attunement(item) != Some(false)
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
            // These wait for an enchantment that the item only offers.
            let riders = item.at("flags.dnd5e.riders.effect").children();
            let passed = item["effects"].children().into_iter().take(100).filter(|effect| {
                effect["transfer"] != false
                    && effect["type"] != "enchantment"
                    && !riders.contains(&&effect["_id"])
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
        let apply = |number: f64, change: &Change| {
            self.float(change.value).map_or(number, |by| change.mode.apply(number, by))
        };
        self.changes_to(path).filter(|change| wanted(change)).fold(start, apply)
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
        arithmetic(&rounded_down(&plain?)?).map(|number| number.clamp(-1_000_000, 1_000_000))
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
        if ability.is_empty() {
            0
        } else {
            modifier(self.number(&format!("abilities.{ability}.value")))
        }
    }

    pub fn save_dc(&self, ability: &str) -> i64 {
        8 + self.proficiency() + self.modifier(ability) + self.number("bonuses.spell.dc")
    }

    pub fn is_npc(&self) -> bool {
        self.root["type"] == "npc"
    }

    fn class(&self, identifier: &str) -> Option<&'a Value> {
        let is_it = |item: &&Value| {
            system(item)["identifier"] == identifier
                || text::loose(item["name"].text()) == text::loose(identifier)
        };
        self.items("class")
            .chain(self.items("subclass"))
            .chain(self.items("race"))
            .take(40)
            .find(is_it)
    }

    /// The step that has been reached of one of the tables of a class or a species, or null below the first.
    pub fn scale(&self, giver: &str, scale: &str) -> Option<&'a Value> {
        let giver = system(self.class(giver)?);
        let level = giver["levels"].integer().unwrap_or_else(|| self.level());
        let is_it = |one: &&Value| {
            [one.at("configuration.identifier"), &one["title"]]
                .iter()
                .any(|name| text::loose(name.text()) == text::loose(scale))
        };
        let steps = giver["advancement"]
            .children()
            .into_iter()
            .find(is_it)?
            .at("configuration.scale")
            .as_object()?;
        let reached = steps.iter().filter_map(|(from, step)| {
            Some((text::parse_number::<i64>(from).filter(|from| *from <= level)?, step))
        });
        Some(reached.max_by_key(|(from, _)| *from).map_or(&Value::Null, |(_, step)| step))
    }

    fn reference(&self, path: &str) -> Option<i64> {
        match path.split('.').collect::<Vec<_>>()[..] {
            ["prof"] | ["attributes", "prof"] => Some(self.proficiency()),
            ["details", "level"] => Some(self.level()),
            ["abilities", ability, "mod"] => Some(self.modifier(ability)),
            ["classes", class, "levels"] => {
                Some(self.class(class).map_or(0, |class| system(class)["levels"].or_zero()))
            }
            ["scale", class, scale, ref part @ ..] => match self.scale(class, scale)? {
                Value::Null => Some(0),
                step => step[*part.first().unwrap_or(&"value")].integer(),
            },
            ["abilities", ability, "dc"] => Some(self.save_dc(ability)),
            ["attributes", "spell", "dc"] | ["attributes", "spelldc"] => {
                Some(self.save_dc(self.text("attributes.spellcasting")))
            }
            ["attributes", "spell", "mod"] | ["attributes", "spellmod"] => {
                Some(self.modifier(self.text("attributes.spellcasting")))
            }
            ["attributes", "spell", "attack"] => {
                Some(self.modifier(self.text("attributes.spellcasting")) + self.proficiency())
            }
            _ => self.system.at(path).integer().map(|_| self.number(path)),
        }
    }

    pub fn unread(&self) -> Vec<LeftOut> {
        self.unread.borrow().iter().cloned().collect()
    }
}
