//! A monster's stat block.

use super::simple::described;
use crate::exchange::Stat;
use crate::exchange::fit::MOST_ACTIONS;
use crate::exchange::packs::builder::Entries;
use crate::exchange::plain;
use crate::exchange::prose::stats::{self, Defence};
use crate::exchange::prose::{action, multiattack, spellcasting, terms};
use crate::exchange::xml::Element;
use crate::rules::compendium::{
    Action, Activation, CompendiumEntry, Grants, Monster, Recovery, kind,
};
use crate::text;

const SECTIONS: [(&str, Activation); 5] = [
    ("trait", Activation::Trait),
    ("action", Activation::Action),
    ("bonus", Activation::BonusAction),
    ("reaction", Activation::Reaction),
    ("legendary", Activation::LegendaryAction),
];

/// Lines of a stat block for which the app has no field, so that files give them as traits.
const NOT_TRAITS: [&str; 5] = ["habitat", "proficiency bonus", "size", "source", "treasure"];

const DEFENCES: [(&str, Defence, Stat); 4] = [
    ("resist", Defence::Resistance, Stat::Resistances),
    ("immune", Defence::Immunity, Stat::Immunities),
    ("vulnerable", Defence::Vulnerability, Stat::Vulnerabilities),
    ("conditionimmune", Defence::ConditionImmunity, Stat::Immunities),
];

pub fn read(element: &Element) -> Entries {
    let mut entry = described(element);
    let mut monster = numbers(element, &mut entry.text);
    entry.grants = stats::unless_empty(grants(element, &mut entry.text));
    for (name, activation) in SECTIONS {
        read_section(element.all(name), activation, &mut entry, &mut monster);
    }
    if entry.actions.iter().any(|action| action.activation == Activation::LegendaryAction) {
        monster.legendary_actions.get_or_insert(3);
    }
    multiattack::link(&mut entry.actions);
    read_spells(element, &mut entry);
    plain::add_line(&mut entry.text, element.paragraphs("description"));
    entry.monster = Some(monster.into());
    vec![(kind::MONSTER, entry)]
}

fn numbers(element: &Element, text: &mut String) -> Monster {
    let [armor, health, described] = ["ac", "hp", "type"].map(|name| element.field(name));
    let (armor_class, armor_from) = stats::number_and_aside(&armor);
    let (hp, hit_dice) = stats::number_and_aside(&health);
    if armor_class.is_none() || armor.contains('+') {
        plain::add_line(text, Stat::ArmorClass.line(&armor));
    }
    let hit_dice = stats::dice(hit_dice);
    if hp.is_none() || hit_dice.is_none() && health.contains(char::is_alphabetic) {
        plain::add_line(text, Stat::HitPoints.line(&health));
    }
    // Some files add the book after a comma, as in `fiend (devil), some book`.
    let creature_type = described.split(['(', ',']).next().unwrap_or_default().trim();
    let (challenge, xp) = terms::challenge(&element.field("cr"));
    let score = |key: &'static str| Some((key, element.integer(&key[..3])?.clamp(0, 999) as i32));
    let sizes = element.field("size");
    Monster {
        size: sizes
            .split([',', '/', ' '])
            .filter_map(terms::size)
            .take(6)
            .map(Into::into)
            .collect(),
        creature_type: creature_type.to_lowercase().into(),
        tags: stats::number_and_aside(&described).1.to_lowercase(),
        alignment: element.field("alignment").to_lowercase(),
        armor_class,
        armor_from: armor_from.into(),
        hp,
        hit_dice,
        initiative: element.integer("init").map(|bonus| bonus.clamp(-99, 99) as i32),
        attributes: terms::ABILITIES.into_iter().filter_map(score).collect(),
        saves: stats::bonuses(&element.list("save", ","), terms::ability),
        skills: stats::bonuses(&element.list("skill", ","), terms::skill),
        passive_perception: element.integer("passive").and_then(|score| score.try_into().ok()),
        languages: element.field("languages"),
        challenge,
        xp,
        ..Monster::default()
    }
}

fn grants(element: &Element, text: &mut String) -> Grants {
    let mut grants = Grants::default();
    let (speeds, senses) = (element.list("speed", ", "), element.list("senses", ", "));
    if !stats::read_speeds(&speeds, &mut grants) {
        plain::add_line(text, Stat::Speed.line(&speeds));
    }
    if !stats::read_senses(&senses, &mut grants) {
        plain::add_line(text, Stat::Senses.line(&senses));
    }
    for (name, defence, stat) in DEFENCES {
        let written = element.list(name, "; ");
        if !stats::read_defences(&written, defence, &mut grants) {
            plain::add_line(text, stat.line(&written));
        }
    }
    grants
}

fn read_section<'a>(
    elements: impl Iterator<Item = &'a Element>,
    activation: Activation,
    entry: &mut CompendiumEntry,
    monster: &mut Monster,
) {
    let is_legendary = activation == Activation::LegendaryAction;
    // A lair's actions and effects are listed after the legendary ones, under a heading.
    let mut is_in_lair = false;
    for element in elements {
        let (name, text) = (element.field("name"), element.paragraphs("text"));
        let heading = name.to_lowercase();
        is_in_lair |= is_legendary
            && (heading.contains("lair action") || heading.contains("regional effect"));
        let is_opening = is_legendary && (name.is_empty() || heading.contains("legendary action"));
        let is_of_lair = is_in_lair || element.field("category").eq_ignore_ascii_case("lair");
        if heading == "gear" && activation == Activation::Trait && monster.gear.is_empty() {
            monster.gear = text.replace('\n', " ");
        } else if is_opening || is_of_lair || NOT_TRAITS.contains(&&*heading) {
            let paragraph = plain::titled(&name, &text);
            monster.legendary_actions =
                monster.legendary_actions.or(stats::legendary_actions(&paragraph));
            plain::add_line(&mut entry.text, paragraph);
        } else if name.is_empty() {
            // A nameless one goes on with the one before it.
            let last = entry.actions.last_mut().filter(|last| last.activation == activation);
            plain::add_line(last.map_or(&mut entry.text, |last| &mut last.text), text);
        } else if entry.actions.len() <= MOST_ACTIONS {
            let mut action = action::read(&name, &text, activation.clone());
            read_recharge(&element.field("recharge").to_lowercase(), &mut action);
            entry.actions.push(action);
        }
    }
}

/// `d5`, `3/day`, `short` or `long`. What the name says comes first.
fn read_recharge(written: &str, action: &mut Action) {
    if action.recharge.is_some() || action.uses.is_some() {
        return;
    }
    let least = written.strip_prefix('d').and_then(|least| least.parse().ok());
    action.recharge = least.filter(|least| (1..=6).contains(least));
    action.uses = match written {
        "short" => Some(action::uses(1, Recovery::ShortRest)),
        "long" => Some(action::uses(1, Recovery::LongRest)),
        _ => (written.strip_suffix("/day").and_then(|count| count.parse::<u16>().ok()))
            .map(|count| action::uses(count.into(), Recovery::Day)),
    };
}

/// The app's own list, which does not say how often each is cast, unless there are slots.
fn read_spells(element: &Element, entry: &mut CompendiumEntry) {
    let list = element.list("spells", ", ");
    let spells: Vec<_> = spellcasting::spells(&list).collect();
    entry.mentions =
        spells.iter().map(|cast| format!("{}/{}", kind::SPELL, cast.spell).into()).collect();
    if spells.is_empty() || entry.actions.iter().any(|action| !action.casts.is_empty()) {
        return;
    }
    let written = element.field("slots");
    let mut slots: Vec<u32> =
        written.split(',').take(9).map(|count| text::parse_number(count).unwrap_or(0)).collect();
    while slots.pop_if(|count| *count == 0).is_some() {}
    match entry.actions.iter_mut().find(|action| action.name.eq_ignore_ascii_case("spellcasting")) {
        Some(casting) if !slots.is_empty() => {
            plain::add_line(&mut casting.text, Stat::Spells.line(&list));
            (casting.casts, casting.slots) = (spells, slots);
        }
        _ => plain::add_line(&mut entry.text, Stat::Spells.line(&list)),
    }
}
