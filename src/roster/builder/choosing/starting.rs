//! Where a new character starts from: a ready-made one, fitting scores, a name.

use std::collections::HashSet;

use super::Builder;
use crate::dice::{Chance, Generator, Seed};
use crate::roster::Character;
use crate::roster::builder::names::fresh_name;
use crate::roster::builder::scores::{generation_tables, give_scores};
use crate::rules::{Keyed, ReadyMade, Score};

impl Builder {
    /// This character, made over at level 1. The same one always has the same picks.
    pub fn ready_made(&self, model: &ReadyMade) -> Self {
        let Character { id, name, description, tags, portrait, .. } = self.character.clone();
        let (choices, blank) = (model.choices.clone(), Character::blank(id, self.rules()));
        let character = Character { name, description, tags, portrait, choices, ..blank };
        let mut made = Self { character, compendium: self.compendium.clone() };
        made.character.attributes = made.fitting_scores();
        made.choose_sensibly(None, &model.picks, &mut Generator::new(&Seed::new(&model.name)));
        made
    }

    /// By the ruleset's usual method, with the best where they matter most.
    pub fn fitting_scores(&self) -> Keyed<Score> {
        let mut character = self.character.clone();
        give_scores(&mut character, self.rules(), &mut Generator::new(&Seed::new("")));
        character.attributes
    }

    pub fn fitting_name(&self, chance: &mut impl Chance) -> String {
        let tables = generation_tables(&self.character, self.rules());
        fresh_name(self.rules(), &tables, &mut HashSet::from([self.character.name.clone()]), chance)
    }
}
