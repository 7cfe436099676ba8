//! An actor's items: classes, gear, features and spells.

use serde_json::Value;

use super::actor::{Actor, Mode, changes, is_gear, is_in_use, system};
use crate::exchange::LeftOut;
use crate::exchange::fifth::{ABILITIES, Armor, Imported5e, ImportedClass, Item, SKILLS};
use crate::exchange::lenient::Lenient;
use crate::rules::{Entry, Operation};
use crate::text::{loose, parse_number};

pub fn die(class: &Value) -> Option<i64> {
    let named = class["hitDice"].as_str().or(class.at("hd.denomination").as_str())?;
    parse_number(named.trim_start_matches('d')).filter(|die| (1..=1_000).contains(die))
}

/// What a class's `HitPoints` advancement records, level by level.
fn recorded(class: &Value) -> Vec<&Value> {
    let advancement =
        class["advancement"].children().into_iter().find(|one| one["type"] == "HitPoints");
    let levels = 1..=class["levels"].or_zero().min(100);
    advancement
        .map(|own| levels.map(|level| &own["value"][level.to_string()]).collect())
        .unwrap_or_default()
}

/// The hit points of each level, without Constitution, where they have been settled.
pub fn gains(class: &Value) -> Vec<Option<i64>> {
    let gain = |recorded: &Value| match recorded.text() {
        "max" => die(class),
        "avg" => die(class).map(|die| die / 2 + 1),
        _ => recorded.integer(),
    };
    recorded(class).into_iter().map(gain).collect()
}

/// The first class first.
pub fn classes(actor: &Actor) -> Vec<ImportedClass> {
    let mut items: Vec<&Value> = actor.items("class").take(20).collect();
    items.sort_by_key(|item| item["_id"] != *actor.system.at("details.originalClass"));
    let read = |(place, item): (usize, &Value)| {
        let own = system(item);
        let mut taken = ImportedClass::new(item["name"].text(), own["levels"].or_zero(), die(own));
        let is_own = |subclass: &&Value| {
            let class = loose(system(subclass)["classIdentifier"].text());
            [own["identifier"].text(), item["name"].text()].iter().any(|name| loose(name) == class)
        };
        let subclass = actor.items("subclass").find(is_own);
        taken.subclass =
            subclass.map_or(own["subclass"].text(), |subclass| subclass["name"].text()).into();
        taken.casting = subclass.map(system).into_iter().chain([own]).find_map(|caster| {
            let casting = &caster["spellcasting"];
            let share = match casting["progression"].as_str().or(casting.as_str())? {
                "full" => 1,
                "half" | "artificer" => 2,
                "third" => 3,
                _ => return None,
            };
            let named = [casting["ability"].text(), actor.text("attributes.spellcasting")];
            named
                .iter()
                .find_map(|short| ABILITIES.iter().position(|key| key[..3] == **short))
                .map(|ability| (ability, share))
        });
        let roll = |(level, (recorded, gain)): (usize, (&Value, Option<i64>))| {
            let usual = if place == 0 && level == 0 { "max" } else { "avg" };
            gain.filter(|_| recorded.text() != usual).and_then(|gain| u32::try_from(gain).ok())
        };
        let rolls = &mut taken.class.rolls;
        rolls.extend(recorded(own).into_iter().zip(gains(own)).enumerate().map(roll));
        rolls.truncate(rolls.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        taken
    };
    items.into_iter().enumerate().map(read).collect()
}

pub fn armor(item: &Value) -> Option<(Armor, i64)> {
    let kind = item.at("type.value").as_str().or(item.at("armor.type").as_str())?;
    Some((Armor::called(kind)?, item.at("armor.value").integer()?))
}

/// The changes of the enchantments that have been put on an item. Those that it only offers have no origin.
fn enchantments(item: &Value) -> impl Iterator<Item = (&str, Mode, &Value)> {
    let is_applied = |effect: &&Value| {
        effect["type"] == "enchantment"
            && effect["origin"].is_truthy()
            && !effect["disabled"].is_truthy()
    };
    item["effects"].children().into_iter().filter(is_applied).flat_map(changes).take(100)
}

/// The bonus of a magic weapon or armour.
pub fn magic(item: &Value) -> i64 {
    let own = system(item);
    let granted = enchantments(item)
        .filter(|(path, ..)| path.ends_with("magicalBonus"))
        .map(|(.., change)| change["value"].or_zero());
    let is_dormant = own["attunement"] == "required" && !own["attuned"].is_truthy();
    let stored = own["magicalBonus"].integer().or(own.at("armor.magicalBonus").integer());
    granted.chain(stored).max().filter(|_| !is_dormant).unwrap_or(0)
}

/// Our key for what an effect changes.
pub fn target(path: &str) -> Option<String> {
    let ability = |short: &str| ABILITIES.iter().find(|key| key[..3] == *short);
    Some(match path.split('.').collect::<Vec<_>>()[..] {
        ["abilities", short, "value"] => (*ability(short)?).into(),
        ["abilities", short, "bonuses", "save"] => format!("{}_save", ability(short)?),
        ["skills", short, "bonuses", "check"] => {
            SKILLS.iter().find(|skill| skill.2 == short)?.0.into()
        }
        ["attributes", "ac", "bonus" | "value"] => "armor_class".into(),
        ["attributes", "hp", "max" | "tempmax"] | ["attributes", "hp", "bonuses", _] => {
            "max_hp".into()
        }
        ["attributes", "movement", "walk"] => "speed".into(),
        ["attributes", "init", "bonus"] => "initiative".into(),
        ["bonuses", "abilities", "save"] => "saves".into(),
        ["bonuses", "abilities", "skill" | "check"] => "skills".into(),
        ["bonuses", "spell", "dc"] => "spell_dcs".into(),
        ["bonuses", "rsak", "attack"] => "spell_attacks".into(),
        _ => return None,
    })
}

pub fn read(actor: &Actor, imported: &mut Imported5e) {
    for item in &actor.all_items {
        let (own, name) = (system(item), item["name"].text());
        match item["type"].text() {
            "class" | "subclass" | "race" | "background" => {}
            "spell" => {
                imported.entry("spell", name).level =
                    Some(own["level"].or_zero().clamp(0, 9) as u32)
            }
            "feat" => {
                let entry = imported
                    .entry(if own.at("type.value") == "feat" { "feat" } else { "feature" }, name);
                uses(actor, own, entry);
                let spent = entry.spent;
                imported.spend(name, spent.into());
            }
            "weapon" if name == "Unarmed Strike" => {}
            _ if is_gear(item) => imported.items.push(gear(actor, item)),
            other => {
                imported.left_out.push(LeftOut::Item { name: name.into(), kind: other.into() })
            }
        }
    }
}

fn uses(actor: &Actor, item: &Value, entry: &mut Entry) {
    let uses = &item["uses"];
    let Some(most) = uses["max"]
        .integer()
        .or_else(|| actor.formula(uses["max"].text(), &[]))
        .filter(|most| *most > 0)
    else {
        return;
    };
    let periods: Vec<&str> = uses["recovery"]
        .children()
        .into_iter()
        .filter(|one| one["type"] != "formula")
        .map(|one| one["period"].text())
        .chain([uses["per"].text()])
        .collect();
    let is_back_after = |wanted: &[&str]| periods.iter().any(|period| wanted.contains(period));
    entry.uses = most.to_string();
    entry.spent = uses["spent"]
        .integer()
        .or(uses["value"].integer().map(|left| most - left))
        .unwrap_or(0)
        .clamp(0, most) as u32;
    entry.rest = if is_back_after(&["sr"]) {
        Some("short".into())
    } else {
        is_back_after(&["lr", "day", "dawn", "dusk"]).then(|| "long".into())
    };
}

fn gear(actor: &Actor, source: &Value) -> Item {
    let own = system(source);
    let renames = enchantments(source)
        .filter(|(path, mode, _)| *path == "name" && *mode == Mode::Override)
        .take(3);
    let name = renames.fold(source["name"].text().to_owned(), |name, (.., change)| {
        change["value"].text().replacen("{}", &name, 1)
    });
    let pounds = own["weight"].float().or(own
        .at("weight.value")
        .float()
        .map(|weight| if own.at("weight.units") == "kg" { weight * 2.5 } else { weight }));
    let mut item = Item::new(&name, own["quantity"].integer(), pounds, own["equipped"].is_truthy());
    item.base = own.at("type.baseItem").as_str().unwrap_or(own["baseItem"].text()).into();
    item.is_weapon = source["type"] == "weapon";
    item.armor = armor(own).filter(|_| source["type"] == "equipment");
    if item.is_weapon {
        let (base, old) = (own.at("damage.base"), own.at("damage.parts")[0][0].text());
        let dice = base["number"]
            .integer()
            .zip(base["denomination"].integer())
            .map(|(number, sides)| format!("{number}d{sides}"));
        let old = old.replace(' ', "").replace("+@mod", "");
        let (old, extra) = old
            .rsplit_once('+')
            .and_then(|(dice, extra)| Some((dice, parse_number::<i16>(extra)?)))
            .unwrap_or((&old, 0));
        item.entry.dice = dice.unwrap_or(old.into());
        item.give("to_hit", Operation::Add, own["attackBonus"].or_zero());
        item.give("damage", Operation::Add, base["bonus"].or_zero() + i64::from(extra));
    }
    if item.is_weapon || item.armor.is_some() {
        item.enchant(magic(source));
    }
    uses(actor, own, &mut item.entry);
    // Unattuned gear may be worn, and then must give no bonus here either.
    let can_give = is_in_use(source) || !item.entry.active;
    for change in actor
        .changes
        .iter()
        .filter(|change| can_give && change.item.is_some_and(|item| std::ptr::eq(item, source)))
    {
        let how = match change.mode {
            Mode::Add if !change.path.ends_with("bonuses.level") => Operation::Add,
            Mode::AtLeast => Operation::AtLeast,
            Mode::AtMost => Operation::AtMost,
            Mode::Override if change.path.starts_with("abilities") => Operation::Set,
            _ => continue,
        };
        if let Some((to, amount)) =
            target(change.path).and_then(|to| Some((to, actor.float(change.value)?)))
        {
            item.give(&to, how, amount as i64);
        }
    }
    item
}
