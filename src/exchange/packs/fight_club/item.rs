//! Gear and magic items.

use super::simple::{add_stats, described};
use crate::exchange::Stat;
use crate::exchange::packs::builder::Entries;
use crate::exchange::plain;
use crate::exchange::prose::{item, stats};
use crate::exchange::xml::Element;
use crate::rules::compendium::{Effect, Grants, Item, kind};
use crate::text;

const ALWAYS_MAGIC: [&str; 3] = ["ring", "scroll", "wondrous item"];

pub fn read(element: &Element) -> Entries {
    let mut entry = described(element);
    let category = item::category(&element.field("type"));
    let detail = element.field("detail").to_lowercase();
    // Older files give these as lines of the text.
    let line = |start: &str| {
        let mut lines = entry.text.lines().map(|line| text::head(line, 200).to_lowercase());
        lines.find(|line| line.trim_start_matches('(').starts_with(start)).unwrap_or_default()
    };
    let rarity = item::rarity(&format!("{} {}", detail, element.field("rarity")));
    let rarity = rarity.or_else(|| item::rarity(&line("rarity:")));
    let attuning = format!("{detail}\n{}", line("requires attunement"));
    let attuning = attuning.split_once("requires attunement").map(|(_, rest)| rest);
    let by = attuning.and_then(|rest| rest.strip_prefix(" by ")?.split([')', '\n']).next());
    let is_magic = element.is_on("magic")
        || rarity.is_some()
        || attuning.is_some()
        || ALWAYS_MAGIC.contains(&category)
        || detail.contains("major")
        || detail.contains("minor");
    let base = entry.name.split_whitespace().filter(|word| !word.starts_with('+'));
    let base = text::joined(base, " ").trim_end_matches(',').to_owned();
    entry.item = Some(Box::new(Item {
        category: category.into(),
        bases: (is_magic && base != entry.name).then(|| base.into()).into_iter().collect(),
        rarity,
        attunement: attuning.is_some(),
        attuned_by: by.unwrap_or_default().trim_end_matches('.').into(),
        consumable: ["potion", "scroll"].contains(&category),
        weight: item::weight(element.number("weight")),
        cost: element
            .number("value")
            .map_or_else(|| element.field("value"), |gold| item::cost(gold * 100.0)),
        ..Item::default()
    }));
    let is_weapon = category == "weapon" || !element.field("dmg1").is_empty();
    let mut effects = modifiers(element, is_weapon);
    if effects.is_empty() && is_magic {
        effects = item::bonuses(&entry.text, is_weapon);
    }
    entry.grants = stats::unless_empty(Grants { effects, ..Grants::default() });
    entry.uses = item::charges(&entry.text);
    add_numbers(&mut entry.text, element);
    vec![(if is_magic { kind::MAGIC_ITEM } else { kind::GEAR }, entry)]
}

/// From such as `<modifier category="bonus">melee attacks +1</modifier>`.
fn modifiers(element: &Element, is_weapon: bool) -> Vec<Effect> {
    let mut effects: Vec<Effect> = Vec::new();
    for modifier in element.all("modifier") {
        let written = modifier.value().to_lowercase();
        let Some(at) = written.find(['+', '-']) else { continue };
        let to = match written[..at].trim() {
            "ac" => item::ARMOR_CLASS,
            "saving throws" => item::SAVES,
            "spell attack" | "spell attacks" => item::SPELL_ATTACKS,
            "spell dc" => item::SPELL_DCS,
            // On anything but a weapon, we could not limit these to melee or to range.
            "melee attacks" | "ranged attacks" | "weapon attacks" if is_weapon => item::ATTACKS,
            "melee damage" | "ranged damage" | "weapon damage" if is_weapon => item::DAMAGE,
            _ => continue,
        };
        let add = text::parse_number::<i16>(&written[at..].replace(' ', ""));
        if let Some(add) = add.filter(|_| effects.iter().all(|effect| effect.to[0] != to[0])) {
            effects.push(item::bonus(to, add.into()));
        }
    }
    effects
}

/// Our model has no place for a weapon's or an armour's own numbers.
fn add_numbers(text: &mut String, element: &Element) {
    let kind = match element.field("dmgtype").to_uppercase().as_str() {
        "B" => "bludgeoning",
        "P" => "piercing",
        "S" => "slashing",
        "A" => "acid",
        "C" => "cold",
        "F" => "fire",
        "FC" => "force",
        "L" => "lightning",
        "N" => "necrotic",
        "PS" => "poison",
        "PY" => "psychic",
        "R" => "radiant",
        "T" => "thunder",
        _ => "",
    };
    let dice = text::joined([element.field("dmg1"), element.field("dmg2")], " / ");
    if !dice.is_empty() {
        plain::add_line(text, Stat::Damage.line(&text::joined([&dice, kind], " ")));
    }
    // Here `M` marks a martial weapon.
    let properties = element.field("property").to_uppercase();
    let named = properties.split(',').map(|code| match code.trim() {
        "M" => "martial",
        code => item::property(code),
    });
    plain::add_line(text, Stat::Properties.line(&text::joined(named, ", ")));
    add_stats(
        text,
        element,
        &[("range", Stat::Range), ("ac", Stat::ArmorClass), ("strength", Stat::Strength)],
    );
}
