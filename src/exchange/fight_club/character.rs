//! A Fight Club character. The file holds base scores and bonuses, and few totals.

use super::gear::{self, modifiers, number};
use crate::exchange::fifth::{
    ABILITIES, Comeback, Imported5e, ImportedClass, SKILLS, SpellHeader, by_range, typed,
};
use crate::exchange::xml::Element;
use crate::exchange::{Label, LeftOut, Missing};
use crate::rules::{Bonus, Operation, Ruleset};
use crate::text;

/// In the order of the app's numbers for them, from 1.
const SCHOOLS: [&str; 8] = ["a", "c", "d", "en", "ev", "i", "n", "t"];

/// What the names of the features that choose a subclass start with, before a colon.
const SUBCLASS_HEADINGS: [&str; 14] = [
    "Arcane Tradition",
    "Artificer Specialist",
    "Bard College",
    "Divine Domain",
    "Druid Circle",
    "Martial Archetype",
    "Monastic Tradition",
    "Otherworldly Patron",
    "Primal Path",
    "Ranger Archetype",
    "Ranger Conclave",
    "Roguish Archetype",
    "Sacred Oath",
    "Sorcerous Origin",
];

pub fn read(character: &Element, rules: &Ruleset) -> Imported5e {
    let classes: Vec<&Element> = character.all("class").take(20).collect();
    let named =
        |child: &str| character.all(child).next().map(|one| one.field("name")).unwrap_or_default();
    let mut imported = Imported5e {
        tool: "Fight Club 5",
        is_2024: classes
            .iter()
            .any(|class| ["2024", "5.5e"].iter().any(|mark| class.field("name").contains(mark))),
        name: character.field("name"),
        race: named("race"),
        background: named("background"),
        classes: classes.iter().map(|class| read_class(class, rules)).collect(),
        ..Imported5e::default()
    };
    imported.left_out.extend(classes.is_empty().then_some(LeftOut::NotInFile(Missing::Classes)));
    // Under `autolevel` is all that a class could give. What it has given is directly under it.
    let givers: Vec<&Element> = character
        .all("race")
        .chain(character.all("background"))
        .take(2)
        .chain(classes.iter().copied())
        .chain([character])
        .collect();
    numbers(character, &givers, &mut imported);
    for giver in &givers {
        features(giver, &mut imported);
        spells(giver, &mut imported);
    }
    gear::read(character, &mut imported);
    for attack in character.all("attack").take(50) {
        let damage = attack.field("damage");
        imported.attack(
            &attack.field("name"),
            None,
            damage.split('%').next().unwrap_or_default(),
            "",
        );
    }
    for giver in givers.iter().take(2) {
        for key in [
            "age",
            "height",
            "weight",
            "eyes",
            "skin",
            "hair",
            "appearance",
            "personality",
            "ideals",
            "bonds",
            "flaws",
        ] {
            imported.note(&text::capitalised(key), &giver.paragraphs(key).into());
        }
    }
    for note in character.all("note").take(200) {
        imported.note(&note.field("name"), &note.paragraphs("text").into());
    }
    imported.experience(&character.field("xp").into());
    imported.left_out.extend(character.all("monster").next().map(|_| LeftOut::Creatures));
    imported.left_out.extend(character.all("imagedata").next().map(|_| LeftOut::Picture));
    imported
}

fn read_class(class: &Element, rules: &Ruleset) -> ImportedClass {
    let (name, level) = (class.field("name"), class.integer("level").unwrap_or(1));
    let (name, subclass) = name.split_once(':').unwrap_or((&name, ""));
    let chosen = class.all("feat").find_map(|feat| {
        let (heading, own) = feat
            .field("name")
            .split_once(':')
            .map(|(heading, own)| (heading.to_owned(), own.to_owned()))?;
        (SUBCLASS_HEADINGS.contains(&&*heading) || heading.ends_with(" Subclass")).then_some(own)
    });
    // One that we know has its own die, which a file that leaves the die out need not mean to change.
    let is_known = rules
        .choice(crate::rules::PROFESSION)
        .is_some_and(|all| all.find(name.split(['(', '[']).next().unwrap_or(name)).is_some());
    let die = class.integer("hd").map(|code| 4 + 2 * code.clamp(1, 4)).or((!is_known).then_some(6));
    ImportedClass {
        subclass: chosen.as_deref().unwrap_or(subclass).trim().into(),
        ..ImportedClass::new(name, level, die)
    }
}

fn listed(element: &Element, name: &str) -> Vec<Option<i64>> {
    element
        .field(name)
        .split(',')
        .take(10)
        .map(|one| text::parse_number::<i16>(one).map(Into::into))
        .collect()
}

fn numbers(character: &Element, givers: &[&Element], imported: &mut Imported5e) {
    let holders: Vec<&Element> =
        givers.iter().flat_map(|giver| giver.all("feat").take(200).chain([*giver])).collect();
    let all: Vec<_> = holders.iter().flat_map(|holder| modifiers(holder)).collect();
    let sum = |key: &str| {
        all.iter().filter(|one| one.to == key).filter_map(|one| one.amount).sum::<i64>()
    };
    let base = listed(character, "abilities");
    for (at, key) in ABILITIES.iter().enumerate() {
        imported.own_scores[at] =
            imported.score_or_ten(at, base.get(at).copied().flatten()) + sum(key);
    }
    let trained: Vec<i64> = holders
        .iter()
        .flat_map(|holder| holder.all("proficiency").take(50))
        .map(|one| text::parse_number(&one.value()).unwrap_or(0))
        .collect();
    let saves = ABILITIES.iter().zip(0..).map(|(key, code)| (format!("{key}_save"), code));
    let skills = SKILLS.iter().zip(100..).map(|(skill, code)| (skill.0.to_owned(), code));
    // A file that names no training at all leaves it to our rules.
    for (key, code) in saves.chain(skills).filter(|_| !trained.is_empty()) {
        let has_more = all.iter().any(|one| one.to == key && one.amount.is_none());
        imported
            .ranks
            .push((key, f64::from(u8::from(trained.contains(&code)) + u8::from(has_more))));
    }
    let more = sum("max_hp");
    imported.show("max_hp", character.integer("hpmax").map(|most| most + more));
    imported.resource_amount(
        "hp",
        character.integer("hpmax").map(|_| number(character, "hpcurrent").max(0)),
    );
    imported.resource_amount("temporary_hp", number(character, "hptemp").max(0));
    imported.speed_of_species = character.all("race").next().and_then(|race| race.integer("speed"));
    for (class, taken) in character.all("class").zip(0..imported.classes.len()) {
        let die = imported.classes[taken].class.die.filter(|_| imported.classes.len() == 1);
        if let Some((die, left)) = die.zip(class.integer("hdcurrent")) {
            imported.resource_amount(&format!("hit_dice_d{die}"), left.max(0));
        }
        let ability =
            usize::try_from(number(class, "spellability")).ok().filter(|at| (3..6).contains(at));
        imported.casting_ability =
            imported.casting_ability.or(ability.filter(|_| class.all("spell").next().is_some()));
    }
    // The first number of each list counts cantrips.
    let holder = [character]
        .into_iter()
        .chain(character.all("class"))
        .find(|one| !one.field("slots").is_empty());
    let [most, left] = ["slots", "slotscurrent"]
        .map(|name| holder.map(|one| listed(one, name)).unwrap_or_default());
    for (level, (most, left)) in most.into_iter().zip(left).enumerate().skip(1) {
        imported.slots[level - 1] = most.unwrap_or(0);
        imported.spend(&format!("spell_slots_{level}"), most.unwrap_or(0) - left.unwrap_or(0));
    }
}

/// Scores, hit points and training are counted with the character's numbers instead.
fn bonuses(holder: &Element) -> Vec<Bonus> {
    let others = modifiers(holder)
        .filter(|one| !ABILITIES.contains(&&*one.to) && one.to != "max_hp" && !one.needs_no_armor);
    let bonus = |one: gear::Modifier| {
        let formula = match (one.amount?, one.is_ranged) {
            (amount, Some(is_ranged)) => by_range(is_ranged, amount),
            (amount, None) => amount.to_string(),
        };
        Some(Bonus::new(&one.to, Operation::Add, formula))
    };
    others.filter_map(bonus).take(20).collect()
}

fn features(giver: &Element, imported: &mut Imported5e) {
    let kind = if giver.name == "character" { "feat" } else { "feature" };
    for feat in giver.all("feat").take(200) {
        let name = feat.field("name");
        let is_bookkeeping = [
            "Starting ",
            "Multiclass ",
            "Ability Score ",
            "Description",
            "Suggested Characteristics",
        ]
        .iter()
        .any(|start| name.starts_with(start));
        if (is_bookkeeping || typed::is_only_numbers(&name))
            && modifiers(feat).all(|one| ABILITIES.contains(&&*one.to))
        {
            continue;
        }
        imported.entry(kind, &name).described(feat.paragraphs("text")).entry.bonuses =
            bonuses(feat);
    }
    if !bonuses(giver).is_empty() {
        imported
            .entry("feature", &Label::BonusesOf(&giver.field("name")).to_string())
            .entry
            .bonuses = bonuses(giver);
    }
    for tracker in giver.all("tracker").take(50).filter(|one| number(one, "type") <= 1) {
        let comeback = [Comeback::Never, Comeback::ShortRest, Comeback::LongRest]
            .get(number(tracker, "resettype") as usize)
            .copied();
        imported.count(
            &tracker.field("label"),
            Some(number(tracker, "value")),
            tracker.integer("formula"),
            comeback.unwrap_or(Comeback::Never),
        );
    }
    for key in ["armor", "weapons", "tools"] {
        let names = giver.field(key);
        imported.proficiencies.extend(
            typed::list(&names)
                .filter(|name| !name.eq_ignore_ascii_case("none"))
                .map(text::capitalised),
        );
    }
}

fn spells(giver: &Element, imported: &mut Imported5e) {
    let class = (giver.name == "class").then(|| giver.field("name"));
    for source in giver.all("spell").take(1_000) {
        let [time, range, duration] = ["time", "range", "duration"].map(|name| source.field(name));
        let school =
            usize::try_from(number(source, "school") - 1).ok().and_then(|at| SCHOOLS.get(at));
        let header = SpellHeader {
            school: school.unwrap_or(&""),
            time: &time,
            range: &range,
            duration: &duration,
            is_ritual: source.is_on("ritual"),
            needs_concentration: false,
        };
        let spell = imported.spell(
            source.field("name").trim_end_matches('*'),
            number(source, "level"),
            source.is_on("prepared"),
        );
        spell.read_spell(&header, source.paragraphs("text"));
        (spell.is_always_prepared, spell.entry.cast_as) =
            (class.is_none(), class.as_deref().map(Into::into));
    }
}
