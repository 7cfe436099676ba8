//! What an action on a sheet did, or why it could not be done.

use tr::tr;

use crate::roster::{PlayError, PlayEvent, PlayEvents, ResourceAmount, SheetChange};
use crate::rules::Sheet;
use crate::text::{grouped, joined, one_of, quoted};
use crate::wording::display::display;

// The last sentence has no full stop, as in a status line.
display!(PlayEvents, |events| joined(events.0.iter().map(event), ". "));

display!(ResourceAmount, |ResourceAmount { name, now, most }| match most {
    Some(most) => tr!("{name}: {now} of {most}", name, now = grouped(now.unsigned_abs()), most),
    None => tr!("{name}: {now}", name, now = grouped(now.unsigned_abs())),
});

fn event(event: &PlayEvent) -> String {
    use PlayEvent as Event;
    match event {
        Event::Damaged { taken, stopped: 0 } => tr!("Took {taken} damage", taken),
        Event::Damaged { taken, stopped } => {
            tr!("Took {taken} damage after {stopped} was stopped", taken, stopped)
        }
        Event::Healed(amount) => tr!("Healed {amount}", amount),
        Event::Revived(count) => tr!("This brings them back from the dead ({count})", count),
        Event::ResourceIsNow(amount) => amount.to_string(),
        Event::ValueIsNow { name, shown } => tr!("{name} is now {shown}", name, shown),
        Event::ConditionBegan(condition) => tr!("Now: {condition}", condition),
        Event::ConditionEnded(condition) => tr!("No longer: {condition}", condition),
        Event::Rested(rest) => tr!("Took a {rest}", rest),
        Event::Restored(amounts) => joined(amounts.iter().map(ToString::to_string), ", "),
        Event::NothingToRestore => tr!("There was nothing to restore"),
        Event::CanRollToHeal(dice) => tr!("Roll {dice} to heal", dice),
        Event::Trained { value, rank: Some(rank), shown } => {
            tr!("{value} has {rank}, and is now {shown}", value, rank, shown)
        }
        Event::Trained { value, rank: None, shown } => {
            tr!("{value} has no training, and is now {shown}", value, shown)
        }
        Event::PointsPlaced { left } => tr!("Placed the points, with {left} left", left),
        Event::Added(name) => tr!("Added {name}", name = quoted(name)),
        Event::AlreadyHeld(name) => tr!("{name} is on the sheet already", name = quoted(name)),
        Event::AddedUnequipped(name) => tr!("Added {name}, not yet equipped", name = quoted(name)),
        Event::Saved(name) => tr!("Saved {name}", name = quoted(name)),
        Event::Removed(name) => tr!("Removed {name}", name = quoted(name)),
        Event::Equipped(name) => tr!("Equipped {name}", name = quoted(name)),
        Event::PutAway(name) => tr!("Put away {name}", name = quoted(name)),
        Event::SwitchedOn(name) => tr!("Switched on {name}", name = quoted(name)),
        Event::SwitchedOff(name) => tr!("Switched off {name}", name = quoted(name)),
        Event::UsesLeft { entry, left, most } => {
            tr!("{name}: {now} of {most}", name = quoted(entry), now = left, most)
        }
        Event::NotesSaved => tr!("Saved the notes"),
        Event::ProficienciesSaved => tr!("Saved the proficiencies"),
        Event::LevelReached { level, class: None, .. } => tr!("Reached level {level}", level),
        Event::LevelReached { level, class: Some((class, class_level)), points_to_place: 0 } => {
            tr!("Reached level {level}, as {class} {class_level}", level, class, class_level)
        }
        Event::LevelReached { level, class: Some((class, class_level)), points_to_place } => tr!(
            "Reached level {level}, as {class} {class_level}, with {n} point to place"
                | "Reached level {level}, as {class} {class_level}, with {n} points to place"
                    % *points_to_place,
            level,
            class,
            class_level
        ),
        Event::FromRuleset(words) => words.trim_end_matches('.').to_owned(),
    }
}

display!(PlayError, error);

fn error(error: &PlayError) -> String {
    use PlayError as Error;
    let limit = |most: &usize| grouped(*most as u64);
    match error {
        Error::NotFound(error) => error.sentence(),
        Error::Name(error) => error.to_string(),
        Error::Forbidden(words) => words.clone(),
        Error::NoHealthRules { ruleset } => {
            tr!("{ruleset} has no rules for damage and healing.", ruleset)
        }
        Error::AmountOutOfRange { most } => {
            tr!("The amount must be a whole number from 1 to {most}.", most = grouped(*most as u64))
        }
        Error::ResourceOutOfRange { resource, most } => {
            tr!("{resource} must be from 0 to {most}.", resource, most = grouped(*most as u64))
        }
        Error::NothingToHeal(amount) => tr!("There is nothing to heal. {amount}.", amount),
        Error::NoneLeft(amount) => tr!("There is none left. {amount}.", amount),
        Error::NotEnough(amount) => tr!("There is not that much. {amount}.", amount),
        Error::AlreadyFull(amount) => tr!("There is room for no more. {amount}.", amount),
        Error::HealingDiceOneAtATime => tr!("Dice that heal are spent one at a time."),
        Error::NotesTooLong { most } => {
            tr!("Notes can have at most {most} characters.", most = limit(most))
        }
        Error::TooManyProficiencies { most, longest } => {
            tr!(
                "There can be {most} proficiencies of up to {longest} characters each.",
                most,
                longest
            )
        }
        Error::CannotBeTrained { value } => tr!("{value} cannot be trained so.", value),
        Error::NeedsWeapon { value } => {
            tr!("{value} belongs to a weapon. Say which with --weapon.", value)
        }
        Error::TakesNoWeapon { value } => tr!("{value} belongs to no weapon.", value),
        Error::TooManyAdjustments { most } => {
            tr!("A sheet can have at most {most} bonuses and overrides.", most)
        }
        Error::NotOnSheet { name } => tr!("{name} is not on the sheet.", name = quoted(name)),
        Error::PointsNotWhole => tr!("Points must be whole numbers."),
        Error::PointsNotFor { offer, attributes } => {
            tr!("{offer} can go to {attributes}.", offer, attributes = one_of(attributes))
        }
        Error::TooManyPoints { offer, points, each } => tr!(
            "{offer} has {n} point, and at most {each} for one attribute."
                | "{offer} has {n} points, and at most {each} for one attribute." % *points,
            offer,
            each
        ),
        Error::PastCap { offer, attribute, cap } => {
            tr!("{offer} cannot raise {attribute} past {cap}.", offer, attribute, cap)
        }
        Error::EntryGone => tr!("That entry has been removed from the sheet."),
        Error::NothingToLink(name) => {
            tr!("The compendium has nothing new for {name} to be linked to.", name = quoted(name))
        }
        Error::TooManyEntries { most } => {
            tr!("A sheet can have at most {most} entries.", most = limit(most))
        }
        Error::TextTooLong { most } => {
            tr!("The text can have at most {most} characters.", most = limit(most))
        }
        Error::QuantityOutOfRange { most } => {
            tr!(
                "The quantity must be a whole number from 0 to {most}.",
                most = grouped((*most).into())
            )
        }
        Error::WeightOutOfRange { most } => {
            tr!("The weight must be a number from 0 to {most}.", most = grouped((*most).into()))
        }
        Error::LevelOutOfRange { most } => {
            tr!("The level must be a whole number from 0 to {most}.", most)
        }
        Error::TooManyBonuses { most } => tr!("An entry can have at most {most} bonuses.", most),
        Error::BadDice(why) => tr!("The dice cannot be read: {why}", why),
        Error::BadUses(why) => tr!("The uses cannot be read: {why}.", why),
        Error::BadBonus(why) => tr!("A bonus cannot be read: {why}.", why),
        Error::BreaksValue { value, why } => {
            tr!("With that, {value} cannot be worked out: {why}.", value, why)
        }
        Error::NoUses { entry } => tr!("{entry} has no uses to count.", entry = quoted(entry)),
        Error::UsesOutOfRange { entry, left, most } => {
            tr!("{entry} has {left} of {most} left.", entry = quoted(entry), left, most)
        }
        Error::AtHighestLevel { ruleset, level } => {
            tr!("{ruleset} characters go no higher than level {level}.", ruleset, level)
        }
        Error::NotOnDie { sides } => tr!("A d{sides} shows 1 to {sides}.", sides),
        Error::OptionNotOpen { option, class, level } => {
            tr!("{option} is not open to {class} {level}.", option = quoted(option), class, level)
        }
    }
}

/// One line of a table of what has changed. What is new has an empty `before`.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct SheetChangeRow {
    pub name: String,
    pub before: String,
    pub after: String,
}

impl SheetChangeRow {
    pub fn between(old: &Sheet, new: &Sheet) -> Vec<Self> {
        let row = |difference| {
            let (name, before, after) = match difference {
                SheetChange::NewFeatures(names) => (tr!("New features"), None, joined(names, ", ")),
                SheetChange::PointsToPlace { offer, points } => {
                    (offer, None, tr!("{n} point to place" | "{n} points to place" % points))
                }
                SheetChange::Number { name, before, after } => (name, before, after),
            };
            Self { name, before: before.unwrap_or_default(), after }
        };
        SheetChange::between(old, new).into_iter().map(row).collect()
    }
}
