//! A Game Master 5 character, who is written as a stat block of totals.

use crate::exchange::fifth::{ABILITIES, Imported5e, SKILLS, typed};
use crate::exchange::prose::{action, stats, terms};
use crate::exchange::xml::Element;
use crate::exchange::{LeftOut, Missing};
use crate::rules::compendium::{Action, Activation};
use crate::rules::{PROFESSION, Ruleset};
use crate::text;

pub fn read(block: &Element, rules: &Ruleset) -> Imported5e {
    // With a label, the name says what they are, as in `Hill Dwarf Cleric 3`.
    let (label, name) = (block.field("label"), block.field("name"));
    let calling: Vec<&str> = if label.is_empty() { Vec::new() } else { name.split(' ').collect() };
    let is_class =
        |word: &&str| rules.choice(PROFESSION).is_some_and(|all| all.find(word).is_some());
    let has_level = |at: &usize| {
        calling.get(at + 1).is_some_and(|next| next.starts_with(|one: char| one.is_ascii_digit()))
    };
    let start = calling
        .iter()
        .position(is_class)
        .into_iter()
        .chain((0..calling.len()).find(has_level))
        .min();
    let (race, classes) = calling.split_at(start.unwrap_or(calling.len()));
    let mut imported = Imported5e {
        tool: "Game Master 5",
        race: race.join(" "),
        classes: typed::classes(&classes.join(" "), block.integer("level"), rules),
        name: if label.is_empty() { name.clone() } else { label },
        biography: block.paragraphs("description"),
        scores_include_gear: true,
        left_out: vec![LeftOut::NotInFile(Missing::Gear)],
        ..Imported5e::default()
    };
    numbers(block, &mut imported);
    imported.proficiencies.extend(typed::list(&block.paragraphs("languages")).map(Into::into));
    for (section, activation) in [
        ("trait", Activation::Trait),
        ("action", Activation::Action),
        ("reaction", Activation::Reaction),
    ] {
        for one in block.all(section).take(100) {
            let (name, text) = (one.field("name"), one.paragraphs("text"));
            // The text is right more often than the app's own `name|+3|1d8+3`.
            let (read, listed) =
                (action::read(&name, &text, activation.clone()), one.field("attack"));
            let mut parts = listed.split('|').skip(1);
            let (to_hit, dice) = (parts.next().and_then(typed::first_number), parts.next());
            let stated = read.damage().next().and_then(|amount| {
                Some(format!("{} {}", amount.dice.as_ref()?.text(), amount.damage_type))
            });
            match (read.to_hit.map(i64::from).or(to_hit), stated.as_deref().or(dice)) {
                (Some(to_hit), Some(damage)) => imported.attack(&name, Some(to_hit), damage, &text),
                _ => {
                    let action = (activation != Activation::Trait)
                        .then(|| Action { text: String::new(), ..read });
                    imported.entry("feature", &name).described(text).with_actions(action);
                }
            }
        }
    }
    let (listed, each) =
        (block.paragraphs("spells"), block.all("spell").take(500).map(|spell| spell.field("name")));
    for name in typed::list(&listed).map(str::to_owned).take(500).chain(each) {
        imported.spell(&name, 1, true);
    }
    imported.left_out.extend(block.all("portrait").next().map(|_| LeftOut::Picture));
    imported
}

/// A campaign's file has numbers and codes where a character's own has words.
fn numbers(block: &Element, imported: &mut Imported5e) {
    let scores = block.field("abilities");
    for (at, key) in ABILITIES.iter().enumerate() {
        let listed = || typed::first_number(scores.split(',').nth(at)?);
        imported.own_scores[at] =
            imported.score_or_ten(at, block.integer(&key[..3]).or_else(listed));
    }
    let health = block.field("hp");
    let (left, most) = health
        .split('(')
        .next()
        .and_then(|both| both.split_once('/'))
        .unwrap_or((&health, &health));
    imported.show("max_hp", typed::first_number(most).or(block.integer("hpmax")));
    imported.resource_amount(
        "hp",
        typed::first_number(left).or(block.integer("hpcurrent")).map(|left| left.max(0)),
    );
    for (key, name) in [
        ("armor_class", "ac"),
        ("initiative", "init"),
        ("speed", "speed"),
        ("passive_perception", "passive"),
    ] {
        imported.show(key, typed::first_number(&block.field(name)));
    }
    let coded = |name: &'static str, code: &'static str| {
        block.all(name).take(50).filter_map(move |one| {
            Some((usize::try_from(one.integer(code).unwrap_or(0)).ok()?, one.integer("modifier")?))
        })
    };
    let (saves, skills) = (
        stats::bonuses(&block.list("save", ","), terms::ability),
        stats::bonuses(&block.list("skill", ","), terms::skill),
    );
    let saves = saves.iter().map(|(key, bonus)| (key.as_str(), i64::from(*bonus))).chain(
        coded("savingthrow", "ability")
            .filter_map(|(at, bonus)| Some((*ABILITIES.get(at)?, bonus))),
    );
    let skills = skills
        .iter()
        .map(|(key, bonus)| (key.as_str(), i64::from(*bonus)))
        .chain(coded("skill", "id").filter_map(|(at, bonus)| Some((SKILLS.get(at)?.0, bonus))));
    for (key, bonus) in saves
        .map(|(key, bonus)| (format!("{key}_save"), bonus))
        .chain(skills.map(|(key, bonus)| (key.to_owned(), bonus)))
    {
        imported.show_check(&key, Some(bonus), Some(true));
    }
    imported.note("Alignment", &text::capitalised(&block.field("alignment")).into());
}
