//! Reading a file in a test, and asking about who came of it.

use std::sync::Arc;

use serde_json::Value;

use crate::exchange::{self, ExchangeError, Notice, Options, Reading};
use crate::roster::Character;
use crate::rules::compendium::CompendiumEntry;
use crate::rules::{
    Casting, Counter, DefenceKind, Entry, Power, Readiness, Ruleset, Rulesets, Sheet, ValueRef, Way,
};

pub fn read(bytes: impl AsRef<[u8]>) -> Result<Reading, ExchangeError> {
    read_with(bytes, Options::default())
}

pub fn read_with(bytes: impl AsRef<[u8]>, options: Options) -> Result<Reading, ExchangeError> {
    exchange::read(bytes.as_ref(), &Rulesets::default(), &options, &|_| true)
}

pub fn worded(notes: &[Notice]) -> String {
    crate::text::joined(notes.iter().map(ToString::to_string), "\n")
}

pub struct Imported {
    pub character: Character,
    pub notes: String,
}

pub fn one(file: &Value) -> Imported {
    from_bytes(file.to_string())
}

pub fn from_bytes(bytes: impl AsRef<[u8]>) -> Imported {
    let imported = read(bytes).unwrap().characters.remove(0);
    Imported { character: (*imported.character).clone(), notes: worded(&imported.notes) }
}

impl Imported {
    pub fn numbers<const N: usize>(&self, keys: [&str; N]) -> [i64; N] {
        let rules = Rulesets::default().or_missing(&self.character.ruleset);
        let sheet = self.character.sheet(&rules);
        keys.map(|key| {
            sheet
                .get(key)
                .unwrap_or_else(|| sheet.resource_amount(rules.resource_at(key).unwrap()).0)
        })
    }

    pub fn why(&self, key: &str) -> String {
        let rules = Rulesets::default().or_missing(&self.character.ruleset);
        self.character.sheet(&rules).explain(&ValueRef::of(key)).unwrap().to_string()
    }

    pub fn entries(&self) -> Vec<String> {
        self.character
            .details()
            .entries
            .iter()
            .map(|entry| format!("{} {}", entry.kind, entry.name))
            .collect()
    }

    fn rules(&self) -> Arc<Ruleset> {
        Rulesets::default().or_missing(&self.character.ruleset)
    }

    pub fn entry(&self, name: &str) -> &Entry {
        let found = self.character.details().entries.iter().find(|entry| entry.name == name);
        found.unwrap_or_else(|| panic!("no {name} among {:?}", self.entries()))
    }

    pub fn content(&self, name: &str) -> CompendiumEntry {
        self.entry(name).content(&self.rules()).unwrap().clone()
    }

    pub fn changed(&self, change: impl Fn(&mut Entry)) -> Self {
        let mut character = self.character.clone();
        character.change_details(|details| details.entries.iter_mut().for_each(change));
        Self { character, notes: String::new() }
    }

    pub fn without(&self, name: &str) -> Self {
        let (mut character, id) = (self.character.clone(), &self.entry(name).id);
        character.change_details(|details| details.entries.retain(|entry| entry.id != *id));
        Self { character, notes: String::new() }
    }

    /// A weapon's bonus to hit, and its damage.
    pub fn attack(&self, name: &str) -> (i64, String) {
        let rules = self.rules();
        let sheet = self.character.sheet(&rules);
        let weapon = sheet.weapon(name).unwrap();
        (sheet.to_hit(&weapon).unwrap().1.total.unwrap(), sheet.damage(&weapon).unwrap().1.shown)
    }

    fn with_power<T>(&self, name: &str, read: impl Fn(&Sheet, &Power) -> T) -> T {
        let rules = self.rules();
        let sheet = self.character.sheet(&rules);
        let power = sheet.powers().into_iter().find(|power| power.name == name);
        read(&sheet, &power.unwrap_or_else(|| panic!("no {name} among {:?}", self.entries())))
    }

    /// Each one's level, and whether it is ready to cast.
    pub fn spells<const N: usize>(&self, names: [&str; N]) -> [(u32, bool); N] {
        let state = |_: &Sheet, power: &Power| {
            power
                .spell()
                .map(|spell| (spell.level, spell.readiness != Readiness::Unprepared))
                .unwrap()
        };
        names.map(|name| self.with_power(name, state))
    }

    /// What a spell rolls at its own level.
    pub fn dice_of(&self, name: &str) -> Vec<String> {
        self.with_power(name, |sheet, power| {
            let rolls =
                sheet.planned_rolls(&Casting::plain(&power.usable(0), &Way::default()), true);
            rolls.iter().map(|roll| roll.dice.to_string()).collect()
        })
    }

    /// How many are left, and of how many, of an entry's, a feature's or a spell's that needs no slot.
    pub fn uses(&self, name: &str) -> (i64, i64) {
        let own = self.character.details().entries.iter().find(|entry| entry.name == name);
        own.and_then(|entry| self.character.sheet(&self.rules()).uses(entry)).unwrap_or_else(|| {
            self.with_power(name, |sheet, power| {
                let mut costs = sheet.ways(&power.usable(0)).into_iter().flat_map(|way| way.costs);
                costs
                    .find(|cost| matches!(cost.counter, Counter::Spent(_)))
                    .map(|cost| (cost.left, cost.most.unwrap()))
                    .unwrap()
            })
        })
    }

    pub fn resistances(&self) -> Vec<smol_str::SmolStr> {
        self.character.sheet(&self.rules()).defended(DefenceKind::Resistance)
    }

    /// As a Foundry actor.
    pub fn exported(&self) -> Value {
        serde_json::from_slice(&exchange::foundry(&self.character, &self.rules()).unwrap()).unwrap()
    }
}
