//! A character as the Discord bot Avrae keeps one: totals, attacks, counters and the names of spells.

use serde_json::Value;

use super::fifth::{ABILITIES, COINS, Comeback, Imported5e, ImportedClass, SKILLS, modifier};
use super::lenient::Lenient;
use super::prose::stats::Defence;
use super::prose::terms::DAMAGE_TYPES;
use super::{ExchangeError, LeftOut, Missing, plain};
use crate::text::loose;

const DEEPEST_AUTOMATION: usize = 8;

pub fn read(file: &Value) -> Option<Result<Imported5e, ExchangeError>> {
    let classes = file.at("levels.classes").as_object().filter(|_| file["stats"].is_object())?;
    let mut imported = Imported5e {
        tool: "Avrae",
        is_2024: file.at("options_v2.version").integer() == Some(2024),
        name: file["name"].text().into(),
        race: file["race"].text().into(),
        background: file["background"].text().into(),
        classes: classes
            .iter()
            .take(20)
            .map(|(name, level)| ImportedClass::new(name, level.or_zero(), None))
            .collect(),
        biography: file.at("overrides.desc").as_str().unwrap_or(file["description"].text()).into(),
        scores_include_gear: true,
        left_out: vec![LeftOut::NotInFile(Missing::Gear)],
        ..Imported5e::default()
    };
    numbers(file, &mut imported);
    spells(file, &mut imported);
    for attack in
        file.at("overrides.attacks").children().into_iter().chain(file["attacks"].children())
    {
        let step = |kind, key| {
            step_of(&attack["automation"], kind, DEEPEST_AUTOMATION).map(|step| &step[key])
        };
        let [bonus, damage, text] = [
            ("attack", "attackBonus", "bonus"),
            ("damage", "damage", "damage"),
            ("text", "text", "details"),
        ]
        .map(|(kind, key, older)| step(kind, key).unwrap_or(&attack[older]));
        imported.attack(attack["name"].text(), bonus.integer(), damage.text(), text.text());
    }
    for action in file["actions"].children().into_iter().take(500) {
        imported
            .entry("feature", action["name"].text())
            .described(plain::paragraphs(action["snippet"].text()));
    }
    for counter in file["consumables"].children().into_iter().take(100) {
        let comeback = match counter["reset"].text() {
            "short" => Comeback::ShortRest,
            "long" => Comeback::LongRest,
            _ => Comeback::Never,
        };
        imported.count(
            counter["name"].text(),
            counter["value"].integer(),
            counter["maxv"].integer(),
            comeback,
        );
    }
    for (key, defence) in [
        ("resist", Defence::Resistance),
        ("immune", Defence::Immunity),
        ("vuln", Defence::Vulnerability),
    ] {
        let plain =
            file["resistances"][key].children().into_iter().take(50).filter(|one| {
                one["only"].children().is_empty() && one["unless"].children().is_empty()
            });
        let names = plain.map(|one| one.get("dtype").unwrap_or(one).text().to_lowercase());
        defence
            .list(&mut imported.traits)
            .extend(names.filter(|name| DAMAGE_TYPES.contains(&&**name)).map(Into::into));
    }
    imported.left_out.extend(file["image"].is_truthy().then_some(LeftOut::Picture));
    Some(Ok(imported))
}

/// The first step of a kind in an attack's automation.
fn step_of<'a>(steps: &'a Value, kind: &str, depth: usize) -> Option<&'a Value> {
    steps.as_array()?.iter().find_map(|step| match step["type"] == kind {
        true => Some(step),
        false => ["effects", "hit", "fail"]
            .iter()
            .find_map(|key| step_of(&step[key], kind, depth.checked_sub(1)?)),
    })
}

fn numbers(file: &Value, imported: &mut Imported5e) {
    for (at, key) in ABILITIES.iter().enumerate() {
        imported.own_scores[at] = imported.score_or_ten(at, file["stats"][key].integer());
    }
    // Its keys are ours, but in camel case.
    let listed: Vec<(String, &Value)> = ["saves", "skills"]
        .iter()
        .filter_map(|list| file[list].as_object())
        .flatten()
        .take(100)
        .map(|(key, one)| (loose(key), one))
        .collect();
    let saves = ABILITIES.map(|key| format!("{key}_save"));
    for key in saves.iter().map(String::as_str).chain(SKILLS.map(|skill| skill.0)) {
        let Some((_, check)) = listed.iter().find(|(own, _)| *own == loose(key)) else { continue };
        imported.show(key, check["value"].integer());
        imported.ranks.push((key.into(), check["prof"].float().unwrap_or(0.0)));
    }
    for (key, path) in [
        ("proficiency_bonus", "stats.prof_bonus"),
        ("initiative", "skills.initiative.value"),
        ("armor_class", "ac"),
        ("max_hp", "max_hp"),
    ] {
        imported.show(key, file.at(path).integer());
    }
    let stocks = [
        ("hp", "hp"),
        ("temporary_hp", "temp_hp"),
        ("death_successes", "death_saves.successes"),
        ("death_failures", "death_saves.fails"),
    ];
    for (key, amount) in stocks
        .map(|(key, path)| (key, file.at(path)))
        .into_iter()
        .chain(COINS.map(|coin| (coin, &file["coinpurse"][coin])))
    {
        imported.resource_amount(key, amount.integer().map(|amount| amount.max(0)));
    }
}

fn spells(file: &Value, imported: &mut Imported5e) {
    let book = &file["spellbook"];
    let all: Vec<&Value> = book["spells"]
        .children()
        .into_iter()
        .chain(file.at("overrides.spells").children())
        .take(2_000)
        .collect();
    for spell in &all {
        let level = spell["level"].integer();
        let own =
            imported.spell(spell["name"].text(), level.unwrap_or(1), spell["prepared"] != false);
        own.is_level_guessed = level.is_none();
    }
    if let Some(dc) = book["dc"].integer().filter(|_| !all.is_empty()) {
        imported.show("spell_save_dc", dc);
        imported.show("spell_attack", book["sab"].integer());
        // For a class that we lack, the ability is the one that gives that DC.
        let wanted =
            book["spell_mod"].integer().unwrap_or(dc - 8 - file.at("stats.prof_bonus").or_zero());
        imported.casting_ability = (3..6).find(|at| modifier(imported.own_scores[*at]) == wanted);
    }
    // The slots of a level include any pact slots of that level.
    let pact = book["pact_slot_level"].integer().zip(book["max_pact_slots"].integer());
    let pact_spent = pact.map_or(0, |(_, most)| most - book["num_pact_slots"].or_zero());
    imported.spend("pact_slots", pact_spent);
    for level in 1..=9 {
        let [left, most] = ["slots", "max_slots"].map(|key| book[key][level.to_string()].or_zero());
        let of_pact = if pact.is_some_and(|(own, _)| own == level) { pact_spent } else { 0 };
        imported.spend(&format!("spell_slots_{level}"), most - left - of_pact);
        imported.slots[level as usize - 1] = most;
    }
}
