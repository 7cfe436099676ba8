//! Gaining a level in a class, and taking one back.

use super::{BuildError, Builder, find_option};
use crate::rules::{Asks, BuildOption, NameKind, Obstacle, OptionKind, PROFESSION};

impl Builder {
    /// The character's own classes and then all others, each with what stands against a level in it.
    pub fn classes_on_offer(&self) -> Vec<(BuildOption, Option<Obstacle>)> {
        let sheet = self.sheet();
        let choices = sheet.noted_choices();
        let first =
            choices.iter().find(|one| matches!(&one.asks, Asks::Option(key) if key == PROFESSION));
        let mut others =
            first.map_or(Vec::new(), |first| sheet.options_of(first, &self.compendium));
        let mut all = Vec::new();
        for class in sheet.classes() {
            let known =
                others.iter().position(|one| one.name == class.name).map(|at| others.remove(at));
            all.push(known.unwrap_or_else(|| {
                BuildOption::plain(OptionKind::Giver, &class.name, &class.name)
            }));
        }
        all.into_iter()
            .chain(others)
            .map(|one| (sheet.against_level_in(&one), one))
            .map(|(why, one)| (one, why))
            .collect()
    }

    pub(super) fn add_level(&mut self, typed: &str, is_house_rule: bool) -> Result<(), BuildError> {
        let (rules, highest) = (self.compendium.rules.clone(), self.rules().max_level);
        let (options, obstacles): (Vec<_>, Vec<_>) = self.classes_on_offer().into_iter().unzip();
        let (at, mut classes) = (find_option(&options, typed)?, self.sheet().classes().to_vec());
        let option = &options[at];
        match &obstacles[at] {
            _ if self.character.level >= highest && !classes.is_empty() => {
                return Err(BuildError::AtHighestLevel(highest));
            }
            Some(why) if !is_house_rule => {
                return Err(BuildError::NotAllowed(option.name.clone(), why.clone()));
            }
            _ => self.character.get_ready_for_a_level(&rules),
        }
        match classes.iter_mut().find(|class| class.name == option.name) {
            Some(class) => class.level = class.level.saturating_add(1),
            None => {
                self.keep_copy(&PROFESSION.into(), option);
                classes.push(self.new_class(option, 1));
            }
        }
        self.character.set_classes(classes);
        if obstacles[at].is_some() {
            self.character.change_details(|details| details.allow(PROFESSION, &option.name));
        }
        Ok(())
    }

    pub(super) fn remove_level(&mut self, typed: Option<&str>) -> Result<(), BuildError> {
        let mut classes = self.sheet().classes().to_vec();
        let named =
            typed.map(|typed| NameKind::Class.position(&classes, typed, |class| [&class.name]));
        let names = || classes.iter().map(|class| class.name.clone()).collect();
        let at = named
            .transpose()?
            .or((classes.len() < 2).then_some(0))
            .ok_or_else(|| BuildError::WhichClass(names()))?;
        match classes.get_mut(at) {
            _ if self.character.level <= 1 => return Err(BuildError::AtLowestLevel),
            Some(class) => {
                class.level = class.level.saturating_sub(1);
                class.rolls.truncate(class.level as usize);
                while class.rolls.pop_if(|last| last.is_none()).is_some() {}
            }
            None => self.character.level -= 1,
        }
        classes.retain(|class| class.level > 0);
        self.character.set_classes(classes);
        Ok(())
    }

    pub(super) fn set_hit_die(
        &mut self,
        typed: &str,
        rolled: Option<u32>,
    ) -> Result<(), BuildError> {
        let mut classes = self.sheet().classes().to_vec();
        let at = NameKind::Class.position(&classes, typed, |class| [&class.name])?;
        let (sides, class) = (self.sheet().die_of(&classes[at]), &mut classes[at]);
        if rolled.is_some_and(|face| !(1..=sides).contains(&face)) {
            return Err(BuildError::NotOnDie { sides });
        }
        class
            .rolls
            .resize(class.level.min(self.rules().max_level).saturating_sub(1) as usize, None);
        class.rolls.push(rolled);
        while class.rolls.pop_if(|last| last.is_none()).is_some() {}
        self.character.set_classes(classes);
        Ok(())
    }
}
