//! What a feature lets its character do, and how often.

use serde_json::Value;

use crate::exchange::fifth::{ABILITIES, Comeback, Imported5e, Limit, modifier, proficiency_bonus};
use crate::exchange::lenient::{Lenient, clean_name};
use crate::exchange::prose::action::uses;
use crate::rules::Formula;
use crate::rules::compendium::{
    Action, Activation, Amount, AttackKind, Dice, Outcome, Range, Recovery,
};

/// In the order of D&D Beyond's numbers for them.
pub const DAMAGE_TYPES: [&str; 13] = [
    "bludgeoning",
    "piercing",
    "slashing",
    "necrotic",
    "acid",
    "cold",
    "fire",
    "lightning",
    "thunder",
    "poison",
    "psychic",
    "radiant",
    "force",
];

/// The item of a list that D&D Beyond means by a number, counting from 1.
pub fn numbered<T: Copy>(list: &[T], number: &Value) -> Option<T> {
    list.get(usize::try_from(number.integer()? - 1).ok()?).copied()
}

fn modifier_of(ability: &Value, imported: &Imported5e) -> Option<i64> {
    imported.shown_as(numbered(&ABILITIES, ability)?).map(modifier)
}

/// A feature's or a spell's uses, or an item's charges.
pub fn limit(uses: &Value, imported: &Imported5e) -> Option<Limit> {
    let proficiency =
        i64::from(uses["useProficiencyBonus"].is_truthy()) * proficiency_bonus(imported.level());
    let most = uses["maxUses"].or_zero() + proficiency;
    let most = modifier_of(&uses["statModifierUsesId"], imported)
        .map_or(most, |more| (most + more).max(1));
    let comeback = match (uses["resetType"].integer(), uses["resetType"].text()) {
        (Some(1), _) | (_, "Short Rest") => Comeback::ShortRest,
        (Some(2 | 3), _) | (_, "Long Rest" | "Dawn") => Comeback::LongRest,
        _ => Comeback::Never,
    };
    Limit::new(most, uses["numberUsed"].or_zero(), comeback)
}

/// With `counts_own_uses`, any limit stays with the action, and not with its feature.
pub fn action(source: &Value, counts_own_uses: bool, imported: &Imported5e) -> Option<Action> {
    let activation = match source
        .at("activation.activationType")
        .integer()
        .or(source["activationType"].integer())?
    {
        1 => Activation::Action,
        3 => Activation::BonusAction,
        4 => Activation::Reaction,
        _ => Activation::Free,
    };
    let bonus = modifier_of(&source["abilityModifierStatId"], imported).unwrap_or(0);
    let proficiency = proficiency_bonus(imported.level());
    let attack = numbered(&[AttackKind::Melee, AttackKind::Ranged], &source["attackTypeRange"]);
    let save = numbered(&ABILITIES, &source["saveStatId"]);
    let damage = Dice::new(source.at("dice.diceString").text())
        .ok()
        .zip(numbered(&DAMAGE_TYPES, &source["damageTypeId"]));
    let outcome = damage.map(|(dice, damage_type)| {
        let plus = attack.filter(|_| bonus != 0).map(|_| Formula::new(&bonus.to_string()));
        let amount =
            Amount { dice: Some(dice), plus, damage_type: damage_type.into(), ..Amount::default() };
        Box::new(Outcome { damage: vec![amount], ..Outcome::default() })
    });
    let own_uses =
        limit(&source["limitedUse"], imported).filter(|_| counts_own_uses).map(|limit| {
            uses(
                limit.most as u32,
                if limit.comeback == Comeback::ShortRest {
                    Recovery::ShortRest
                } else {
                    Recovery::LongRest
                },
            )
        });
    let mut action = Action {
        name: clean_name(source["name"].text()),
        activation,
        uses: own_uses,
        ..Action::default()
    };
    action.range =
        source.at("range.range").integer().and_then(|feet| feet.try_into().ok()).map(Range::Feet);
    if attack.is_some() {
        let to_hit = source["fixedToHit"]
            .integer()
            .unwrap_or(bonus + i64::from(source["isProficient"].is_truthy()) * proficiency);
        (action.attack, action.to_hit, action.hit) =
            (attack, Some(to_hit.clamp(-99, 99) as i32), outcome);
    } else if let Some(save) = save {
        let dc = source["fixedSaveDc"].integer().unwrap_or(8 + proficiency + bonus);
        action.half = outcome.is_some()
            && source["saveSuccessDescription"].text().to_lowercase().contains("half");
        (action.save, action.dc, action.failure) =
            (Some(save.into()), Some(Formula::new(&dc.to_string())), outcome);
    } else {
        action.result = outcome;
    }
    Some(action).filter(|action| !action.name.is_empty())
}
