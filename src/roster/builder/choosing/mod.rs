//! Making a character's choices, and taking them back with all that depended on them.

mod advice;
mod build_action;
mod givers;
mod levels;
mod noting;
mod picking;
mod settling;
mod starting;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use build_action::{BuildAction, BuildError, Reopened};

use self::settling::Standing;
use crate::dice::Generator;
use crate::roster::Character;
use crate::rules::compendium::Compendium;
use crate::rules::{
    Asks, BuildChoice, BuildOption, Judge, NameKind, Obstacle, PROFESSION, Ruleset, Sheet,
};

/// A character, and the compendium that their options come from.
#[derive(Clone, Debug)]
pub struct Builder {
    pub character: Character,
    pub compendium: Arc<Compendium>,
}

impl Builder {
    pub fn rules(&self) -> &Ruleset {
        &self.compendium.rules
    }

    pub fn sheet(&self) -> Sheet<'_> {
        self.character.sheet(self.rules())
    }

    /// The options of one of `all`, each with what stands against taking it.
    pub fn options(
        &self,
        all: &[BuildChoice],
        choice: &BuildChoice,
    ) -> Vec<(BuildOption, Option<Obstacle>)> {
        let sheet = self.sheet();
        let judge = Judge::new(&sheet, all, choice);
        let options = sheet.options_of(choice, &self.compendium).into_iter();
        options
            .map(|option| (judge.against(&option), option))
            .map(|(why, one)| (one, why))
            .collect()
    }

    /// The same, but in a choice of one pick, each is judged as if it took the place of that.
    pub fn options_or_swaps(
        &self,
        all: &[BuildChoice],
        choice: &BuildChoice,
    ) -> Vec<(BuildOption, Option<Obstacle>)> {
        let clear = BuildAction::GiveUp { choice: choice.id.clone(), options: Vec::new() };
        let is_swap = choice.count == 1 && choice.left() == 0 && choice.written().is_some();
        let swaps = is_swap.then(|| self.apply(&clear).ok()).flatten().and_then(|(cleared, _)| {
            let all = cleared.sheet().noted_choices();
            Some(cleared.options(&all, all.iter().find(|own| own.id == choice.id)?))
        });
        swaps.unwrap_or_else(|| self.options(all, choice))
    }

    /// The character after `action`, and the picks that it has taken from other choices.
    pub fn apply(&self, action: &BuildAction) -> Result<(Self, Vec<Reopened>), BuildError> {
        let mut after = self.clone();
        after.copy_added_options();
        after.character.note_choices(self.rules());
        let mut standing = Standing::of(&after);
        match action {
            BuildAction::Take { choice, options, is_house_rule } => {
                let id = find_choice(&standing.choices, choice)?.id.clone();
                for option in options {
                    after.take(&id, option, *is_house_rule, &mut standing)?;
                }
            }
            BuildAction::GiveUp { choice, options } => {
                let choice = find_choice(&standing.choices, choice)?.clone();
                if matches!(&choice.asks, Asks::Option(key) if key == PROFESSION) {
                    return Err(BuildError::ClassIsNeeded);
                }
                let mut picks = choice.picks.clone();
                let named =
                    options.iter().map(|typed| Ok(picks.remove(find_option(&picks, typed)?)));
                let named = named.collect::<Result<Vec<_>, BuildError>>()?;
                for pick in if options.is_empty() { &choice.picks } else { &named } {
                    after.give_up(&choice, pick, None);
                    standing.forget(&choice.id, pick);
                }
            }
            BuildAction::AddLevel { class, is_house_rule } => {
                after.add_level(class, *is_house_rule)?
            }
            BuildAction::RemoveLevel(class) => after.remove_level(class.as_deref())?,
            BuildAction::HitDie { class, rolled } => after.set_hit_die(class, *rolled)?,
            BuildAction::Scores(scores) => after.character.attributes = scores.clone(),
            BuildAction::ChooseForMe { choice, seed } => {
                let only = choice.as_ref().map(|typed| find_choice(&standing.choices, typed));
                let only = only.transpose()?.map(|choice| choice.id.clone());
                let reopened =
                    after.choose_sensibly(only.as_deref(), &[], &mut Generator::new(seed));
                return Ok((after, reopened));
            }
        }
        let reopened = after.settle(standing);
        Ok((after, reopened))
    }

    /// Takes the place of the pick of a choice that has room for just one.
    fn take(
        &mut self,
        id: &str,
        typed: &str,
        is_house_rule: bool,
        standing: &mut Standing,
    ) -> Result<(), BuildError> {
        let mut all = self.sheet().noted_choices();
        let choice = find_choice(&all, id)?.clone();
        if let ([old], 1) = (&choice.picks[..], choice.count) {
            if find_option(&choice.picks, typed).is_ok() {
                return Ok(());
            }
            self.give_up(&choice, old, None);
            standing.forget(id, old);
            all.iter_mut().filter(|one| one.id == id).for_each(|one| one.picks.clear());
            // What the old pick opened has no say in the new one.
            all.retain(|one| one.id == id || !one.is_under(id));
        }
        let choice = find_choice(&all, id)?;
        if choice.left() == 0 {
            return Err(BuildError::Full(choice.clone().into()));
        }
        let (options, obstacles): (Vec<_>, Vec<_>) = self.options(&all, choice).into_iter().unzip();
        let at = find_option(&options, typed)?;
        match &obstacles[at] {
            Some(why) if !is_house_rule || !why.can_be_waived() => {
                Err(BuildError::NotAllowed(options[at].name.clone(), why.clone()))
            }
            why => {
                self.pick(choice, &options[at], why.is_some());
                Ok(())
            }
        }
    }
}

/// By its id, or by its name. Of several with that name, the first that is open.
fn find_choice<'c>(all: &'c [BuildChoice], typed: &str) -> Result<&'c BuildChoice, BuildError> {
    let mut sorted: Vec<&BuildChoice> = all.iter().collect();
    sorted.sort_by_key(|choice| choice.left() == 0);
    Ok(*NameKind::Choice.find(&sorted, typed, |choice| [&choice.id, &choice.name])?)
}

fn find_option(options: &[BuildOption], typed: &str) -> Result<usize, BuildError> {
    let by_id = options.iter().position(|option| option.id == typed);
    let by_name = || NameKind::Option.position(options, typed, |one| [&one.name, one.short_id()]);
    Ok(by_id.map_or_else(by_name, Ok)?)
}
