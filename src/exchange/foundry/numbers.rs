//! The numbers that Foundry shows. It stores few of them, and those it stores can be stale.

use serde_json::Value;

use super::activities::Acting;
use super::actor::{Actor, is_gear, system};
use super::effects::Mode;
use super::{classes, gear};
use crate::exchange::fifth::{ABILITIES, Armor, COINS, Comeback, Imported5e, SKILLS, trained};
use crate::exchange::lenient::Lenient;

/// Only the numbers of an actor that has no enchantments.
pub fn of(root: &Value, is_2024: bool) -> Imported5e {
    let actor = Actor::new(root);
    let mut imported =
        Imported5e { is_2024, classes: classes::classes(&actor), ..Imported5e::default() };
    read(&actor, &mut imported);
    imported
}

pub fn read(actor: &Actor, imported: &mut Imported5e) {
    let proficiency = actor.proficiency();
    let rank =
        |path: &str| actor.changed(path, actor.system.at(path).float().unwrap_or(0.0), |_| true);
    let has_half = actor.is_flagged("jackOfAllTrades");
    // A Champion of 2014 adds half their proficiency, rounded up, to untrained physical checks.
    let is_athlete = actor.is_flagged("remarkableAthlete") && !imported.is_2024;
    let athletic = |ability: &str| {
        i64::from(is_athlete && ["str", "dex", "con"].contains(&ability)) * (proficiency + 1) / 2
    };
    let check = |ability: &str| {
        actor.modifier(ability)
            + actor.number("bonuses.abilities.check")
            + actor.number(&format!("abilities.{ability}.bonuses.check"))
    };
    imported.show("proficiency_bonus", proficiency);
    for (at, key) in ABILITIES.iter().enumerate() {
        let (short, save) = (&key[..3], format!("{key}_save"));
        let (path, rank) =
            (format!("abilities.{short}.value"), rank(&format!("abilities.{short}.proficient")));
        let stored = imported.score_or_ten(at, actor.system.at(&path).integer()) as f64;
        imported.own_scores[at] =
            actor.changed(&path, stored, |change| !change.item.is_some_and(is_gear)) as i64;
        imported.show(key, actor.changed(&path, stored, |_| true) as i64);
        let bonuses = actor.number("bonuses.abilities.save")
            + actor.number(&format!("abilities.{short}.bonuses.save"));
        let rank = if actor.is_flagged("diamondSoul") { rank.max(1.0) } else { rank };
        imported.show(&save, actor.modifier(short) + trained(rank, proficiency) + bonuses);
        imported.ranks.push((save, rank));
    }
    for (key, ability, short, _) in SKILLS {
        let ability = Some(actor.text(&format!("skills.{short}.ability")))
            .filter(|own| !own.is_empty())
            .unwrap_or(&ABILITIES[ability][..3]);
        let rank = rank(&format!("skills.{short}.value")).max(if has_half { 0.5 } else { 0.0 });
        let total = check(ability)
            + trained(rank, proficiency).max(athletic(ability))
            + actor.number("bonuses.abilities.skill")
            + actor.number(&format!("skills.{short}.bonuses.check"));
        imported.ranks.push((key.into(), rank));
        imported.show(key, total);
        if key == "perception" {
            let observant = if actor.is_flagged("observantFeat") { 5 } else { 0 };
            let advantage = 5 * actor.number("skills.prc.roll.mode").signum();
            imported.show(
                "passive_perception",
                10 + total + observant + advantage + actor.number("skills.prc.bonuses.passive"),
            );
        }
    }
    let ability =
        Some(actor.text("attributes.init.ability")).filter(|own| !own.is_empty()).unwrap_or("dex");
    let training = match (actor.is_flagged("initiativeAlert"), imported.is_2024) {
        (true, true) => proficiency,
        (alert, is_2024) => {
            let half = i64::from(has_half && !is_2024) * proficiency / 2;
            5 * i64::from(alert) + half.max(athletic(ability))
        }
    };
    imported.show(
        "initiative",
        check(ability)
            + training
            + actor.number("attributes.init.bonus")
            + actor.number("attributes.init.value"),
    );
    imported.show("max_hp", hit_points(actor));
    imported.show("armor_class", armor_class(actor));
    imported.show("speed", speed(actor));
    imported
        .show_casting(|_| ["bonuses.spell.dc", "bonuses.rsak.attack"].map(|at| actor.number(at)));
    for change in actor.changes.iter().filter(|change| change.counts && change.mode == Mode::Add) {
        if let (Some(key), Some(amount)) = (
            gear::target(change.path),
            actor.formula(change.value.text(), &[]).or(change.value.integer()),
        ) {
            let times = if change.path.ends_with("bonuses.level") { actor.level() } else { 1 };
            imported.reasons.push((key, amount * times, change.name.into()));
        }
    }
    resources(actor, imported);
}

fn resources(actor: &Actor, imported: &mut Imported5e) {
    let attributes = &actor.system["attributes"];
    imported.resource_amount("exhaustion", attributes["exhaustion"].integer());
    for (ours, theirs) in [
        ("hp", "hp.value"),
        ("temporary_hp", "hp.temp"),
        ("death_successes", "death.success"),
        ("death_failures", "death.failure"),
    ] {
        imported.resource_amount(ours, attributes.at(theirs).integer().map(|amount| amount.max(0)));
    }
    imported.resource_amount("inspiration", i64::from(attributes["inspiration"].is_truthy()));
    for coin in COINS {
        let purses = actor.all_items.iter().map(|item| system(item)).chain([actor.system]);
        let held = purses.map(|purse| &purse["currency"][coin]);
        let held = held.filter_map(|held| held.integer().or(held["value"].integer()));
        imported
            .resource_amount(coin, held.map(|coins| coins.max(0)).reduce(|sum, coins| sum + coins));
    }
    for counter in actor.system["resources"].children().into_iter().filter(|_| !actor.is_npc()) {
        imported.count(
            counter["label"].text(),
            counter["value"].integer(),
            counter["max"].integer(),
            match ["sr", "lr"].map(|rest| counter[rest].is_truthy()) {
                [true, _] => Comeback::ShortRest,
                [_, true] => Comeback::LongRest,
                _ => Comeback::Never,
            },
        );
    }
    for (ours, theirs) in (1..=9)
        .map(|level| (format!("spell_slots_{level}"), format!("spell{level}")))
        .chain([("pact_slots".into(), "pact".into())])
    {
        let slots = &actor.system["spells"][theirs];
        imported.show(&format!("{ours}_max"), slots["override"].integer());
        imported.resource_amount(&ours, slots["value"].integer().map(|left| left.max(0)));
    }
    for die in [4, 6, 8, 10, 12] {
        let classes =
            actor.items("class").map(system).filter(|class| classes::die(class) == Some(die));
        imported.spend(
            &format!("hit_dice_d{die}"),
            classes
                .map(|class| {
                    class.at("hd.spent").integer().or(class["hitDiceUsed"].integer()).unwrap_or(0)
                })
                .sum(),
        );
    }
}

fn hit_points(actor: &Actor) -> Option<i64> {
    let hp = actor.system.at("attributes.hp");
    let rebuilt = || {
        let gains = actor.items("class").take(20).flat_map(|class| classes::gains(system(class)));
        let constitution = actor.modifier("con");
        let levels = gains
            .flatten()
            .map(|gain| (gain + constitution).max(1))
            .reduce(|sum, gain| sum + gain)?;
        Some(
            levels
                + actor.number("attributes.hp.bonuses.level") * actor.level()
                + actor.number("attributes.hp.bonuses.overall"),
        )
    };
    let most = hp["max"].integer().or_else(rebuilt)?;
    Some(
        actor.changed("attributes.hp.max", most as f64, |_| true) as i64
            + actor.number("attributes.hp.tempmax"),
    )
}

fn armor_class(actor: &Actor) -> Option<i64> {
    let (ac, way) = (actor.system.at("attributes.ac"), actor.text("attributes.ac.calc"));
    // Before version 1.4 the number was typed in.
    if way.is_empty() && ac["value"].integer().is_some() {
        return Some(actor.number("attributes.ac.value"));
    }
    let worn = |is_shield: bool| {
        let equipped = actor.items("equipment").filter(|item| system(item)["equipped"].is_truthy());
        equipped
            .filter_map(|item| Some((item, gear::armor(system(item))?)))
            .find(|(_, (kind, _))| (*kind == Armor::Shield) == is_shield)
    };
    let gives = |(item, (_, base)): (&Value, (Armor, i64))| base + Acting::new(actor, item).magic();
    let dexterity = match worn(false) {
        Some((_, (Armor::Heavy, _))) => 0,
        Some((item, _)) => {
            actor.modifier("dex").min(system(item).at("armor.dex").integer().unwrap_or(i64::MAX))
        }
        None => actor.modifier("dex"),
    };
    let armor = worn(false).map_or(10, gives);
    let known = [
        ("attributes.ac.armor", armor),
        ("attributes.ac.dex", dexterity),
        ("attributes.ac.base", armor),
    ];
    let base = match way {
        "flat" => return Some(actor.number("attributes.ac.flat")),
        "natural" => actor.number("attributes.ac.flat"),
        "mage" | "draconic" => 13 + actor.modifier("dex"),
        "unarmoredMonk" => 10 + actor.modifier("dex") + actor.modifier("wis"),
        "unarmoredBarb" => 10 + actor.modifier("dex") + actor.modifier("con"),
        "unarmoredBard" => 10 + actor.modifier("dex") + actor.modifier("cha"),
        "custom" => actor
            .formula_or_note(actor.text("attributes.ac.formula"), &known)
            .unwrap_or(armor + dexterity),
        _ => armor + dexterity,
    };
    let total = base
        + worn(true).map_or(0, gives)
        + actor.number("attributes.ac.bonus")
        + actor.number("attributes.ac.cover");
    Some(total.max(actor.number("attributes.ac.min")))
}

fn speed(actor: &Actor) -> Option<i64> {
    let own = actor.system.at("attributes.movement");
    let movement = [own]
        .into_iter()
        .chain(actor.items("race").map(|race| &system(race)["movement"]))
        .find(|one| one["walk"].float().is_some_and(|walk| walk > 0.0))
        .unwrap_or(own);
    // A creature that only flies or swims has no walking speed.
    let stored = movement["walk"].float().or(actor.is_npc().then_some(0.0))?;
    let walk = actor.changed("attributes.movement.walk", stored, |_| true)
        + actor.number("attributes.movement.bonus") as f64;
    Some(if movement["units"] == "m" { walk / 0.3 } else { walk }.round() as i64)
}
