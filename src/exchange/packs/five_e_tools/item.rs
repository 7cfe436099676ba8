//! Gear and magic items. Each key that one has takes the place of what a built-in parent says.

use serde_json::Value;

use super::markup::describe;
use super::stat_block;
use super::values::{field, given, inner, is_on, items, lower, referred, whole, written};
use crate::exchange::Stat;
use crate::exchange::lenient::Lenient;
use crate::exchange::plain;
use crate::exchange::prose::{action, item, stats};
use crate::rules::compendium::{CompendiumEntry, Item, Recovery, Uses, kind};
use crate::text;

const BONUSES: [(&str, &[&str]); 7] = [
    ("bonusWeapon", item::ATTACKS_AND_DAMAGE),
    ("bonusWeaponAttack", item::ATTACKS),
    ("bonusWeaponDamage", item::DAMAGE),
    ("bonusAc", item::ARMOR_CLASS),
    ("bonusSavingThrow", item::SAVES),
    ("bonusSpellAttack", item::SPELL_ATTACKS),
    ("bonusSpellSaveDc", item::SPELL_DCS),
];

pub fn read(mut value: Value, mut entry: CompendiumEntry) -> (&'static str, CompendiumEntry) {
    // A variant, such as a flaming weapon of any kind, has its keys one level down.
    if let Some(keys) = value.as_object_mut()
        && let Some(Value::Object(inherited)) = keys.shift_remove("inherits")
    {
        keys.extend(inherited);
    }
    let value = &value;
    let mut details = entry.item.take().unwrap_or_default();
    read_details(value, &mut details);
    for key in ["entries", "additionalEntries"] {
        describe(&mut entry, &value[key]);
    }
    fill_blanks(value, &mut entry.text);
    let is_magic = details.rarity.is_some()
        || details.attunement
        || details.category == "wondrous item"
        || lower(&value["rarity"]).contains("magic");
    let mut grants = entry.grants.take().unwrap_or_default();
    // 5etools also sets these keys for what a potion gives for an hour, or a charge for a round.
    let lasting = item::bonuses(&entry.text, true);
    let is_weapon =
        details.category == "weapon" || !value["dmg1"].is_null() || !value["requires"].is_null();
    for (key, to) in BONUSES {
        let Some(add) = value[key].integer().filter(|add| *add != 0) else { continue };
        let is_own = if key.starts_with("bonusWeapon") { is_weapon } else { !details.consumable };
        let is_doubtful = ["bonusAc", "bonusSavingThrow"].contains(&key)
            && details.category != "armor"
            && entry.text.contains("bonus")
            && lasting.iter().all(|effect| effect.to[0] != to[0]);
        if is_own && !is_doubtful {
            grants.effects.retain(|effect| {
                effect.add.is_none() || effect.to.first().is_none_or(|own| own != to[0])
            });
            grants.effects.push(item::bonus(to, add));
        }
    }
    if !details.consumable {
        stat_block::read_grants(value, &mut grants, &mut entry.text);
    }
    entry.uses = charges(value).or_else(|| item::charges(&entry.text)).or(entry.uses);
    add_numbers(value, &mut entry.text);
    (entry.item, entry.grants) = (Some(details), stats::unless_empty(*grants));
    (if is_magic { kind::MAGIC_ITEM } else { kind::GEAR }, entry)
}

fn read_details(value: &Value, details: &mut Item) {
    let category = match item::category(&referred(&value["type"])) {
        _ if is_on(&value["staff"]) => "staff",
        _ if is_on(&value["wondrous"]) => "wondrous item",
        category => category,
    };
    if !category.is_empty() {
        details.category = category.into();
        details.consumable = ["potion", "scroll"].contains(&category);
    }
    if let Some(rarity) = given(value, "rarity") {
        details.rarity = item::rarity(&field(rarity));
    }
    if let Some(attuning) = given(value, "reqAttune") {
        details.attunement = is_on(attuning) && lower(attuning) != "optional";
        details.attuned_by = field(attuning).strip_prefix("by ").unwrap_or_default().into();
    }
    if let Some(base) = given(value, "baseItem").map(referred) {
        (details.bases, details.detail) = (vec![base.as_str().into()], base.to_lowercase());
    }
    details.weight = item::weight(value["weight"].float()).or(details.weight);
    if let Some(copper) = value["value"].float() {
        details.cost = item::cost(copper);
    }
}

/// A variant's text has blanks for its own keys, such as `{=bonusWeapon}`, and for those of the
/// item that it is made from, such as `{=baseName/l}`. We do not know which item that is.
fn fill_blanks(value: &Value, text: &mut String) {
    let mut parts = text.split("{=");
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (blank, rest) = part.split_once('}').unwrap_or(("", part));
        let (key, style) = blank.split_once('/').unwrap_or((blank, ""));
        let filling = match key {
            "baseName" if style.contains('a') => {
                if style.contains('t') { "An" } else { "an" }.into()
            }
            "baseName" => "item".into(),
            "dmgType" => damage_type(value).into(),
            _ => plain::field(text::head(&written(&value[key]), 40)),
        };
        filled.push_str(&filling);
        filled.push_str(if filled.ends_with(' ') { rest.trim_start_matches(' ') } else { rest });
    }
    *text = filled;
}

fn charges(value: &Value) -> Option<Box<Uses>> {
    let recovers = match lower(&value["recharge"]).as_str() {
        "dawn" => Recovery::Dawn,
        "dusk" | "midnight" => Recovery::Day,
        "restlong" => Recovery::LongRest,
        "restshort" => Recovery::ShortRest,
        "round" => Recovery::Round,
        _ => Recovery::Never,
    };
    let mut charges = action::uses(whole(&value["charges"])?, recovers);
    charges.regains = stats::dice(&field(&value["rechargeAmount"]));
    Some(charges)
}

fn damage_type(value: &Value) -> &'static str {
    match lower(&value["dmgType"]).as_str() {
        "b" => "bludgeoning",
        "p" => "piercing",
        "s" => "slashing",
        "a" => "acid",
        "c" => "cold",
        "f" => "fire",
        "o" => "force",
        "l" => "lightning",
        "n" => "necrotic",
        "i" => "poison",
        "y" => "psychic",
        "r" => "radiant",
        "t" => "thunder",
        _ => "",
    }
}

/// Our model has no place for a weapon's or an armour's own numbers.
fn add_numbers(value: &Value, text: &mut String) {
    let kind = damage_type(value);
    let dice = text::joined([field(&value["dmg1"]), field(&value["dmg2"])], " / ");
    if !dice.is_empty() {
        plain::add_line(text, Stat::Damage.line(&text::joined([&dice, kind], " ")));
    }
    let named =
        |one: &Value| item::property(&referred(inner(one, "uid")).to_uppercase()).to_lowercase();
    let listed = ["weaponCategory", "property", "mastery"].map(|key| items(&value[key]));
    let properties = text::joined(listed.into_iter().flatten().take(20).map(named), ", ");
    plain::add_line(text, Stat::Properties.line(&properties));
    for (key, stat) in
        [("range", Stat::Range), ("ac", Stat::ArmorClass), ("strength", Stat::Strength)]
    {
        plain::add_line(text, stat.line(&field(&value[key])));
    }
}
