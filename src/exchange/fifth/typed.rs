//! Things as players type them on a sheet: classes, numbers with remarks, and lists.

use super::item::{Armor, Item, armor_class};
use super::{ImportedClass, gear, names};
use crate::dice::Expression;
use crate::exchange::prose::terms::DAMAGE_TYPES;
use crate::rules::compendium::{Amount, Dice};
use crate::rules::{Gear, PROFESSION, Ruleset};
use crate::text;

const HIGHEST_LEVEL: i64 = 99;

/// Words that stand beside a class's level.
const LEVEL_WORDS: [&str; 6] = ["and", "level", "levels", "lv", "lvl", "lvls"];

/// The first number, with its sign: 11 of `11 (14)`, 25 of `25ft`, and 3 of `d20 + 3`.
pub fn first_number(written: &str) -> Option<i64> {
    let written = ["d20", "D20"]
        .iter()
        .find_map(|die| written.split_once(die))
        .map_or(written, |(_, rest)| rest);
    let start = written.find(|letter: char| letter.is_ascii_digit())?;
    let digits = written[start..].split(|letter: char| !letter.is_ascii_digit()).next()?;
    let is_negative = written[..start].trim_end().ends_with(['-', '−', '–']);
    let number = i64::from(digits.parse::<i32>().ok()?);
    Some(if is_negative { -number } else { number })
}

/// As [`first_number`], where thousands may be set apart: `1,200`, `1.200` or `1 200`.
pub fn grouped_number(written: &str) -> Option<i64> {
    let mut groups = written
        .trim_start_matches(|letter: char| !letter.is_ascii_digit() && letter != '-')
        .split([',', '.', ' ']);
    let first = groups.next()?;
    let is_thousands = |group: &&str| group.bytes().take_while(u8::is_ascii_digit).count() == 3;
    first_number(&[first].into_iter().chain(groups.take_while(is_thousands)).collect::<String>())
}

/// Each of the dice that some words add up, with the number that is added to them if any is, and
/// the type of their damage if that is named: `1d8 + 3 slashing plus 2d6 fire` has two.
pub fn damage(written: &str) -> Vec<(String, Option<i64>, Option<&'static str>)> {
    let written = first_way(&text::head(written, 200).to_lowercase())
        .replace('−', "-")
        .replace(" plus ", "+")
        .replace('-', "+-");
    let mut all: Vec<(String, Option<i64>, Option<&str>)> = Vec::new();
    for term in written.split('+') {
        let term = term
            .trim_start_matches(|letter: char| {
                !letter.is_ascii_digit() && letter != '-' && letter != 'd'
            })
            .replacen("- ", "-", 1);
        let start = term
            .split(|letter: char| !letter.is_ascii_digit() && !"-d".contains(letter))
            .next()
            .unwrap_or_default();
        // The first letter of a word such as `dmg` comes along with the number before it.
        let start = start.trim_end_matches('d');
        match (text::parse_number::<i16>(start), all.last_mut()) {
            (Some(number), Some((_, bonus, _))) => *bonus.get_or_insert(0) += i64::from(number),
            (Some(_), None) => continue,
            (None, _) => {
                all.extend(Expression::parse(start).ok().map(|dice| (dice.to_string(), None, None)))
            }
        }
        if let Some((.., damage_type)) = all.last_mut() {
            *damage_type = damage_type.or(DAMAGE_TYPES.into_iter().find(|one| term.contains(one)));
        }
    }
    all
}

/// Without the other way to use a weapon, as in `1d8 + 3 (1d10 + 3)` or `1d6-1/1d8-1`.
fn first_way(written: &str) -> &str {
    let starts_with_dice = |words: &str| {
        let rest = words.trim_start_matches(|one: char| one.is_ascii_digit()).strip_prefix('d');
        rest.is_some_and(|rest| rest.starts_with(|one: char| one.is_ascii_digit()))
    };
    let has_dice = |words: &str| words.char_indices().any(|(at, _)| starts_with_dice(&words[at..]));
    let breaks =
        ["/", "(", "[", "|", ",", " or "].into_iter().flat_map(|one| written.match_indices(one));
    let between_dice = breaks.filter(|(at, mark)| {
        has_dice(&written[..*at]) && starts_with_dice(written[at + mark.len()..].trim_start())
    });
    between_dice.map(|(at, _)| at).min().map_or(written, |at| &written[..at])
}

/// The first dice in some words, and the number that is added to them if any is.
pub fn dice_and_bonus(written: &str) -> Option<(String, Option<i64>)> {
    damage(written).into_iter().next().map(|(dice, bonus, _)| (dice, bonus))
}

/// The parts of [`damage`] as our amounts.
pub fn amounts(written: &str) -> impl Iterator<Item = Amount> + use<> {
    let amount = |(dice, bonus, damage_type): (String, Option<i64>, Option<&str>)| {
        let dice = Expression::parse(&dice).ok()?.plus(bonus.unwrap_or(0));
        Some(Amount {
            dice: Some(Dice::new(&dice.to_string()).ok()?),
            damage_type: damage_type.unwrap_or_default().into(),
            ..Amount::default()
        })
    };
    damage(written).into_iter().take(5).filter_map(amount)
}

/// Reads `Rogue, 3`, `Level 6 Druid`, `Cleric (Life) 17` or `Fighter 3/Wizard 2`. A lone class with
/// no number has `level`.
pub fn classes(written: &str, level: Option<i64>, rules: &Ruleset) -> Vec<ImportedClass> {
    let spaced = text::head(written, 500)
        .replace(|one: char| "()[],;:|&+".contains(one), " ")
        .replace('/', " / ");
    // Names and levels pair up in their order, wherever each stands. `words` is the name so far.
    let (mut names, mut levels, mut words) = (Vec::new(), Vec::new(), Vec::new());
    for word in spaced.split_whitespace().chain(["/"]) {
        let (letters, digits) =
            word.split_at(word.find(|one: char| one.is_ascii_digit()).unwrap_or(word.len()));
        let plain = letters.trim_matches(['.', '-', '/']);
        if !plain.is_empty() && !LEVEL_WORDS.contains(&&*plain.to_lowercase()) {
            words.push(plain);
        }
        // A year names an edition.
        let own = first_number(digits).filter(|own| *own <= HIGHEST_LEVEL);
        levels.extend(own);
        if (word == "/" || own.is_some()) && !words.is_empty() {
            names.push(class_and_subclass(&std::mem::take(&mut words), rules));
        }
    }
    // What follows the last level, as in `Wizard 4 (Diviner)`, is that class's subclass.
    if names.len() > 1
        && names.len() == levels.len() + 1
        && !spaced.contains('/')
        && let Some((subclass, _)) = names.pop()
        && let Some(last) = names.last_mut()
    {
        last.1 = subclass;
    }
    levels.extend(level.filter(|_| names.len() == 1));
    let level = |at: usize| levels.get(at).copied().unwrap_or(1);
    let class = |(at, (name, subclass)): (usize, (String, String))| ImportedClass {
        subclass,
        ..ImportedClass::new(&name, level(at), None)
    };
    names.into_iter().enumerate().map(class).collect()
}

/// Beside a class that we know, any other words are its subclass.
fn class_and_subclass(words: &[&str], rules: &Ruleset) -> (String, String) {
    let is_class =
        |word: &&str| rules.choice(PROFESSION).is_some_and(|all| all.find(word).is_some());
    match words.iter().position(is_class) {
        Some(at) => (words[at].into(), [&words[..at], &words[at + 1..]].concat().join(" ")),
        None => (words.join(" "), String::new()),
    }
}

/// The items of a list with a line or a comma between them. A comma in brackets parts nothing.
pub fn list(written: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_usize;
    let parts = written.split(move |letter: char| {
        depth = match letter {
            '(' => depth + 1,
            ')' => depth.saturating_sub(1),
            '\n' => 0,
            _ => depth,
        };
        ['\n', ';', ','].contains(&letter) && depth == 0
    });
    parts
        .map(|part| part.trim_matches([' ', '\t', '-', '•', '*', '.']))
        .filter(|part| !part.is_empty())
}

pub fn is_gear(name: &str, rules: &Ruleset) -> bool {
    name.len() < 60 && names::plain_gear(name, rules).is_some() && !name.contains("),")
}

/// `2 daggers`, `Torch x10` or `Arrows (20)`.
pub fn item(written: &str, rules: &Ruleset) -> Item {
    let count = |word: &str| {
        text::parse_number::<u32>(word.trim_matches(['x', 'X', '×', '(', ')']))
            .filter(|_| !word.starts_with('+'))
    };
    let leading = written.split_once(' ').and_then(|(first, rest)| Some((rest, count(first)?)));
    let trailing = written.rsplit_once(' ').and_then(|(rest, last)| Some((rest, count(last)?)));
    let is_length = |rest: &str| {
        rest.split([' ', '.'])
            .next()
            .is_some_and(|unit| ["ft", "feet", "foot", "lb", "lbs"].contains(&unit))
    };
    let counted = trailing.or(leading.filter(|(rest, _)| !is_length(rest)));
    let (name, count) = counted.map_or((written, None), |(name, count)| (name, Some(count.into())));
    let name = name.trim_end_matches(" x").trim_end_matches(" ×").trim_start_matches("x ");
    named_item(
        &text::capitalised(name.trim_start_matches("a ").trim_start_matches("an ")),
        count,
        None,
        rules,
    )
}

/// An item of which only the name tells whether it is a weapon or armour. Nothing says what is worn.
pub fn named_item(name: &str, count: Option<i64>, weight: Option<f64>, rules: &Ruleset) -> Item {
    let mut item = Item::new(name, count, weight, true);
    let plain = names::plain_gear(name, rules);
    // `Leather Armor +1` is armour, and a `Leather Pouch` is not.
    let lower = name.to_lowercase();
    let is_whole = |gear: &&Gear| match gear.slot {
        Some(_) => ["armor", "armour", "mail", "plate", "shield", "+"]
            .iter()
            .any(|word| lower.contains(word)),
        None => lower.split(|letter: char| !letter.is_alphabetic()).any(|word| {
            gear.name.rsplit(' ').next().is_some_and(|noun| noun.eq_ignore_ascii_case(word))
        }),
    };
    let gear = plain.or_else(|| gear::within(name, rules).filter(is_whole));
    item.is_weapon = gear.is_some_and(|gear| gear.damage.is_some());
    item.armor = gear.and_then(|gear| Armor::called(&gear.kind).zip(armor_class(gear)));
    item.base = gear.map(|gear| gear.name.to_string()).unwrap_or_default();
    item.entry.active = !item.is_weapon;
    let plus = name.split([' ', ',']).find_map(|word| word.strip_prefix('+')?.parse::<u8>().ok());
    item.enchant(plus.filter(|_| item.is_weapon || item.armor.is_some()).map_or(0, Into::into));
    item
}

/// Of the armour that is carried, wears what best explains an armour class.
pub fn wear_for(items: &mut [Item], shown: Option<i64>, dexterity: i64) {
    let gives = |item: &Item| match item.armor {
        Some((Armor::Light, class)) => class + dexterity,
        Some((Armor::Medium, class)) => class + dexterity.min(2),
        Some((_, class)) => class,
        None => 0,
    };
    let is_shield = |item: &Item| matches!(item.armor, Some((Armor::Shield, _)));
    let body =
        items.iter().enumerate().filter(|(_, item)| item.armor.is_some() && !is_shield(item));
    let fits = |class: i64| shown.is_none_or(|shown| class <= shown);
    let best = body.map(|(at, item)| (gives(item), at)).filter(|(class, _)| fits(*class)).max();
    let shield = items
        .iter()
        .position(is_shield)
        .filter(|_| fits(best.map_or(10 + dexterity, |best| best.0) + 2));
    for (at, item) in items.iter_mut().enumerate().filter(|(_, item)| item.armor.is_some()) {
        item.entry.active = [best.map(|best| best.1), shield].contains(&Some(at));
    }
}

/// Lines of a class's or race's page that are listed as features, but are only its numbers.
const ONLY_NUMBERS: [&str; 14] = [
    "Skill Proficiencies",
    "Tool Proficiencies",
    "Hit Points",
    "Proficiencies",
    "Equipment",
    "Ability Score Improvement",
    "Ability Score Increase",
    "Ability Score Increases",
    "Age",
    "Alignment",
    "Size",
    "Speed",
    "Languages",
    "Creature Type",
];

/// Whether what is listed as a feature is only a line of numbers that the sheet has already.
pub fn is_only_numbers(name: &str) -> bool {
    let last = name.rsplit(": ").next().unwrap_or(name);
    ONLY_NUMBERS.contains(&last)
        || super::ABILITIES.contains(&&*name.to_lowercase())
        || name.starts_with("Increase ") && name.contains("score")
        || name.starts_with("Core ") && name.ends_with(" Traits")
        || name.ends_with(" Ability Score Improvements")
}
