//! A piece of gear, with what it gives.

use serde_json::Value;

use super::actions::limit;
use super::custom::{custom, id};
use super::modifiers::{Modifiers, is_conditional};
use crate::exchange::fifth::{ABILITIES, Armor, Attack, Imported5e, Item, SKILLS};
use crate::exchange::html;
use crate::exchange::lenient::{Lenient, clean_name};
use crate::exchange::prose::stats::{SENSES, unless_empty};
use crate::exchange::prose::terms::{CONDITIONS, DAMAGE_TYPES};
use crate::rules::Operation;
use crate::rules::compendium::{Action, Amount, Dice, Grants, SpellToCast};
use crate::text::{self, loose};

pub fn armor(definition: &Value) -> Option<(Armor, i64)> {
    Armor::numbered(definition["armorTypeId"].integer()?).zip(definition["armorClass"].integer())
}

pub fn read(file: &Value, source: &Value, modifiers: &Modifiers) -> Item {
    let definition = &source["definition"];
    let typed = |kind| custom(file, kind, Some(id(&source["id"]).unwrap_or(-1)));
    let name =
        [typed(8).text(), definition["name"].text()].into_iter().find(|name| !name.is_empty());
    let each = definition["weight"]
        .float()
        .map(|weight| weight / definition["bundleSize"].float().unwrap_or(1.0).max(1.0));
    let mut item = Item::new(
        name.unwrap_or_default(),
        source["quantity"].integer(),
        typed(22).float().or(each),
        source["equipped"].is_truthy() || definition["canEquip"] == false,
    );
    item.entry.text = text::head(typed(9).text(), 10_000).into();
    item.own.text = html::entry_text(definition["description"].text());
    let charges = limit(&source["limitedUse"], &Imported5e::default());
    charges
        .filter(|charges| charges.most > 1 || !definition["isConsumable"].is_truthy())
        .inspect(|charges| charges.put_on(&mut item.entry));
    item.needs_attunement = definition["canAttune"].is_truthy();
    item.is_attuned = item.needs_attunement.then(|| source["isAttuned"].is_truthy());
    item.is_weapon = definition["filterType"] == "Weapon";
    item.armor = armor(definition);
    item.base = definition[if item.is_weapon { "type" } else { "baseArmorName" }].text().into();
    if item.is_weapon {
        item.entry.dice = definition.at("damage.diceString").text().into();
        let is_monk_s = modifiers.0.iter().any(|one| {
            ["kensei", "monk-weapon"].contains(&one.kind) && loose(one.subject) == loose(&item.base)
        });
        // A character value of type 28 marks a hexblade's weapon, and 29 a pact weapon.
        let other =
            typed(28).is_truthy().then_some("charisma").or(is_monk_s.then_some("dexterity"));
        item.attack =
            Attack::Raised { by: [typed(12).or_zero(), typed(10).or_zero()], ability: other };
    }
    let mut grants = Grants::default();
    let is_drunk = definition["isConsumable"].is_truthy()
        || ["Potion", "Scroll"].contains(&definition["filterType"].text());
    for granted in definition["grantedModifiers"]
        .children()
        .into_iter()
        .take(100)
        .filter(|one| !is_drunk && !is_conditional(one))
    {
        give(&mut item, &mut grants, granted);
    }
    if item.armor.is_some_and(|(kind, _)| kind == Armor::Heavy)
        && definition["stealthCheck"].integer() == Some(1)
    {
        grants.tags.push("mithral".into());
    }
    item.own.grants = unless_empty(grants);
    item.own.actions.extend(casting(file, definition));
    item
}

/// The spells that it casts, with the charges that each takes.
fn casting(file: &Value, definition: &Value) -> Option<Action> {
    let own = id(&definition["id"])?;
    let spells = file
        .at("spells.item")
        .children()
        .into_iter()
        .take(200)
        .filter(|spell| id(&spell["componentId"]) == Some(own));
    let cast = |spell: &Value| SpellToCast {
        spell: clean_name(spell.at("definition.name").text()).into(),
        cost: spell
            .at("limitedUse.minNumberConsumed")
            .integer()
            .map(|cost| cost.clamp(1, 100) as u32),
        ..SpellToCast::default()
    };
    Some(Action { casts: spells.map(cast).collect(), ..Action::default() })
        .filter(|action| !action.casts.is_empty())
}

/// Our keys for what a bonus is to.
fn targets(subject: &str) -> Vec<String> {
    let of_ability =
        |ending: &str| subject.strip_suffix(ending).filter(|key| ABILITIES.contains(key));
    let skills = |ability: &str| {
        SKILLS
            .iter()
            .filter(|skill| ABILITIES[skill.1] == ability)
            .map(|skill| skill.0.into())
            .collect()
    };
    let plain: &[&str] = match subject {
        "armor-class" | "armored-armor-class" => &["armor_class"],
        "saving-throws" => &["saves"],
        "ability-checks" => &["skills", "initiative"],
        "initiative" => &["initiative"],
        "speed" | "speed-walking" => &["speed"],
        "passive-perception" => &["passive_perception"],
        "proficiency-bonus" => &["proficiency_bonus"],
        "weapon-attacks" => &["to_hit"],
        // A warlock's rod names the class.
        _ if subject.ends_with("spell-attacks") => &["spell_attacks"],
        _ if subject.ends_with("spell-save-dc") => &["spell_dcs"],
        _ if let Some(ability) = of_ability("-score") => return vec![ability.into()],
        _ if let Some(ability) = of_ability("-saving-throws") => {
            return vec![format!("{ability}_save")];
        }
        _ if let Some(ability) = of_ability("-ability-checks") => return skills(ability),
        _ => {
            return SKILLS
                .iter()
                .filter(|skill| loose(skill.0) == loose(subject))
                .map(|skill| skill.0.into())
                .collect();
        }
    };
    plain.iter().map(|key| (*key).into()).collect()
}

fn give(item: &mut Item, grants: &mut Grants, granted: &Value) {
    let (subject, amount) = (granted["subType"].text(), granted["value"].or_zero());
    let is_ranged = subject.starts_with("ranged");
    match (granted["type"].text(), subject) {
        ("set", _) if subject.ends_with("-score") => {
            targets(subject).iter().for_each(|to| item.give(to, Operation::AtLeast, amount))
        }
        ("bonus", "magic") if item.is_weapon => item.enchant(amount),
        ("bonus", "unarmored-armor-class") => item.give_formula(
            "armor_class",
            Operation::Add,
            format!("if(has(armor) or has(shield), 0, {amount})"),
        ),
        ("bonus", "hit-points-per-level") => {
            item.give_formula("max_hp", Operation::Add, format!("level * ({amount})"))
        }
        ("bonus", "melee-weapon-attacks" | "ranged-weapon-attacks") => {
            item.give_by_range("to_hit", is_ranged, amount)
        }
        ("bonus", _) => {
            targets(subject).iter().for_each(|to| item.give(to, Operation::Add, amount))
        }
        ("damage", "melee-weapon-attacks" | "ranged-weapon-attacks") => {
            item.give_by_range("damage", is_ranged, amount)
        }
        ("damage", _) if item.is_weapon && DAMAGE_TYPES.contains(&subject) => {
            let dice = Dice::new(granted.at("dice.diceString").text()).ok();
            grants.extra_damage.extend(dice.map(|dice| Amount {
                dice: Some(dice),
                damage_type: subject.into(),
                ..Amount::default()
            }));
        }
        _ => add_trait(grants, granted),
    }
}

/// Adds what a modifier gives, if that is a defence or a sense that always holds.
pub fn add_trait(grants: &mut Grants, modifier: &Value) {
    let subject = modifier["subType"].text();
    let list = match modifier["type"].text() {
        "set-base" if SENSES.contains(&subject) => {
            let feet = modifier["value"].or_zero().clamp(0, 10_000) as u32;
            return grants
                .senses
                .set(subject, feet.max(grants.senses.get(subject).copied().unwrap_or(0)));
        }
        _ if is_conditional(modifier) => return,
        "immunity" if CONDITIONS.contains(&subject) => &mut grants.condition_immunities,
        _ if !DAMAGE_TYPES.contains(&subject) => return,
        "resistance" => &mut grants.resistances,
        "immunity" => &mut grants.immunities,
        "vulnerability" => &mut grants.vulnerabilities,
        _ => return,
    };
    list.push(subject.into());
}
