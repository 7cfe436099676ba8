//! Why an action on a sheet could not be done.

use tr::tr;

use super::play::coins;
use crate::roster::PlayError;
use crate::text::{grouped, joined, one_of, quoted};
use crate::wording::display::display;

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
        Error::Roll(error) => error.to_string(),
        Error::TakesNoDice(name) => {
            tr!("Dice can only be a bonus to a number that is rolled, which {name} is not.", name)
        }
        Error::TooManyFaces { most } => {
            tr!("This rolls only {n} die." | "This rolls only {n} dice." % *most)
        }
        Error::ActionGone => tr!("That is no longer on the sheet."),
        Error::NotOnOffer(name) => {
            tr!("{name} cannot be used just now. Its description says when it can.", name)
        }
        Error::NeedsAttunement(name) => {
            tr!("{name} works only once you are attuned to it.", name = quoted(name))
        }
        Error::NeedsNoAttunement(name) => tr!("{name} needs no attunement.", name = quoted(name)),
        Error::TooManyAttuned { names } => {
            tr!(
                "There is no room for another attunement. End one of these first: {names}.",
                names = joined(names.iter().map(|name| quoted(name)), ", ")
            )
        }
        Error::NotPrepared(name) => tr!("{name} is not prepared.", name),
        Error::AlwaysPrepared { spell, by: source } => {
            tr!("{spell} is always prepared, because of {source}.", spell, source)
        }
        Error::NotASpell(name) => tr!("{name} is not a spell.", name = quoted(name)),
        Error::CannotHoldSpell { item, spell } => tr!(
            "{item} cannot hold {spell}. A spell scroll holds a built-in spell of its own level.",
            item = quoted(item),
            spell = quoted(spell)
        ),
        Error::NotARitual(name) => tr!("This character cannot cast {name} as a ritual.", name),
        Error::NoSlotLeft { spell, level } => {
            tr!("There is no spell slot of level {level} left for {spell}.", level, spell)
        }
        Error::NotAtThatLevel { spell, level } => {
            tr!("{spell} cannot be cast with a level {level} slot by this character.", spell, level)
        }
        Error::TooManyTargets { action, most } => {
            tr!(
                "{action} can have {n} target at this level."
                    | "{action} can have {n} targets at this level." % *most,
                action
            )
        }
        Error::TargetOfOtherGame(name) => {
            tr!("{name} plays by rules that have no such effects.", name = quoted(name))
        }
        Error::TargetGone => tr!("That character is no longer in the roster."),
        Error::NeedsForm(name) => tr!("{name} needs a form to take. Say which with --form.", name),
        Error::FormNotAllowed { action, form } => {
            tr!("{action} cannot give the form of a {form} at this level.", action, form)
        }
        Error::NeedsWeaponInHand(name) => {
            tr!("{name} needs a suitable weapon, and there is none in the gear.", name)
        }
        Error::NothingToRestore(name) => tr!("{name} would bring nothing back.", name),
        Error::SlotsDoNotFit { levels, highest } => {
            tr!(
                "The slots can add up to {levels} levels, with none above level {highest}.",
                levels,
                highest
            )
        }
        Error::NoDiceToForgo(name) => {
            tr!("{name} is paid for with another rider's dice, and there are not enough.", name)
        }
        Error::ConditionComesFrom { condition, other: source } => {
            tr!("{condition} comes with being {source}. End that first.", condition, source)
        }
        Error::TooManyEffects { most } => tr!("A sheet can have at most {most} effects.", most),
        Error::NoMastery(weapon) => tr!("The {weapon} has no mastery.", weapon),
        Error::TooManyMastered { most: 0 } => tr!("This character has no weapon mastery."),
        Error::TooManyMastered { most } => {
            tr!("This character can master {n} kind of weapon. Give it up first."
                | "This character can master {n} kinds of weapon. Give one up first." % *most)
        }
        Error::NoCoins { ruleset } => {
            tr!("{ruleset} does not say what its coins are worth.", ruleset)
        }
        Error::BadPrice(typed) => tr!(
            "{typed} is no price. Write one such as “15 gp” or “3 sp 5 cp”.",
            typed = quoted(typed)
        ),
        Error::CannotAfford(missing) => {
            tr!("There is not enough money: it is {missing} short.", missing = coins(missing))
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
        Error::NotOnDice { count, sides } => tr!(
            "Type what each of the {count} dice showed, from 1 to {sides}, or their sum.",
            count,
            sides
        ),
    }
}
