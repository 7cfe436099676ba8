mod actions;
mod entries;
mod evenings;
mod falling;
mod follow_ups;
mod numbers;
mod properties;
mod second_chances;

use crate::dice::{Chance, Die};
use crate::roster::{Character, CharacterId, Draft, Field, PlayAction, PlayError, PlayEvent};
use crate::rules::{Adjustment, Entry, Keyed, Rulesets, Score, Sheet, ValueRef};

struct Hero(Character, std::sync::Arc<crate::rules::Ruleset>);

/// `fields` are as in `profession=Cleric 5, wisdom=16`.
fn draft(ruleset: &str, fields: &str) -> Draft {
    let ruleset = Rulesets::default().get(ruleset).unwrap().clone();
    let mut draft =
        Draft::of(Character::blank(CharacterId::from_bits(1), &ruleset), ruleset.clone());
    draft.set(&Field::Name, "Hero");
    draft.allow_custom();
    for (key, typed) in fields.split(", ").filter_map(|pair| pair.split_once('=')) {
        let is_score = ruleset.attribute(key).is_some();
        draft.set(
            &if is_score { Field::Attribute(key.into()) } else { Field::Choice(key.into()) },
            typed,
        );
    }
    draft
}

fn hero(ruleset: &str, fields: &str) -> Hero {
    let draft = draft(ruleset, fields);
    Hero(draft.finish().unwrap(), draft.ruleset().clone())
}

impl Hero {
    fn sheet(&self) -> Sheet<'_> {
        self.0.sheet(&self.1)
    }
    fn get(&self, key: &str) -> i64 {
        self.sheet().get(key).unwrap()
    }
    fn has(&self, resource: &str) -> i64 {
        self.sheet().resource_amount(self.1.resource_at(resource).unwrap()).0
    }
    fn why(&self, key: &str) -> String {
        self.sheet().explain(&ValueRef::of(key)).unwrap().to_string()
    }
    fn does(&mut self, action: PlayAction) -> Vec<PlayEvent> {
        let events;
        (self.0, events) = self.0.apply(&self.1, &action).unwrap();
        events.0
    }
    fn cannot(&self, action: PlayAction) -> PlayError {
        self.0.apply(&self.1, &action).unwrap_err()
    }
    fn entry(&self, at: usize) -> Entry {
        self.0.details().entries[at].clone()
    }
    fn wears(mut self, gear: &[&str]) -> Self {
        gear.iter().for_each(|name| drop(self.does(wear(name))));
        self
    }
    fn knows(mut self, spells: &[&str]) -> Self {
        spells
            .iter()
            .for_each(|name| drop(self.does(PlayAction::Add(Entry::new("spell", name).into()))));
        self
    }
    fn attack(&self, name: &str) -> [String; 2] {
        let sheet = self.sheet();
        let weapon = sheet.weapon(name).unwrap();
        [sheet.to_hit(&weapon), sheet.damage(&weapon)].map(|found| found.unwrap().1.shown)
    }
    fn slots(&self) -> Vec<i64> {
        (1..=9)
            .map(|level| self.has(&format!("spell_slots_{level}")))
            .take_while(|slots| *slots > 0)
            .collect()
    }
}

fn wear(name: &str) -> PlayAction {
    PlayAction::Add(Entry { active: true, ..Entry::new("gear", name) }.into())
}

fn adjustment(to: &str, amount: i32, overrides: bool) -> Adjustment {
    Adjustment { to: to.into(), name: "Gift".into(), amount, overrides, ..Adjustment::default() }
}

fn place(offer: &str, points: &[(&str, i32)]) -> PlayAction {
    let (mut own, mut all) = (Keyed::default(), Keyed::default());
    points.iter().for_each(|(key, points)| own.set(key, Score(*points)));
    all.set(offer, own);
    PlayAction::Place(all)
}

/// Every die shows this face, or its highest.
struct Loaded(usize);

impl Chance for Loaded {
    fn roll(&mut self) -> Die {
        Die::FACES[0]
    }
    fn pick(&mut self, count: usize) -> usize {
        self.0.min(count) - 1
    }
}
