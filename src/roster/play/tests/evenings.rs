//! Seeded evenings in which a party does whatever their sheets offer.

use std::sync::Arc;

use super::hero;
use crate::dice::{Chance, Generator, Luck, Seed};
use crate::roster::{Character, CharacterId, Hit, PlayAction, Roster, UseRequest};
use crate::rules::compendium::{Compendium, kind};
use crate::rules::{Entry, Ruleset, Sheet};

const CLASSES: [&str; 12] = [
    "Barbarian",
    "Bard",
    "Cleric",
    "Druid",
    "Fighter",
    "Monk",
    "Paladin",
    "Ranger",
    "Rogue",
    "Sorcerer",
    "Warlock",
    "Wizard",
];

fn any<'a, T>(all: &'a [T], chance: &mut Generator) -> Option<&'a T> {
    (!all.is_empty()).then(|| &all[chance.pick(all.len())])
}

fn member(ruleset: &str, class: &str, id: u64, chance: &mut Generator) -> Character {
    let mut hero = hero(ruleset, &format!("profession={class} {}", chance.pick(20) + 1));
    let compendium = Compendium::new(hero.1.clone(), Vec::new());
    for list in [kind::SPELL; 12].into_iter().chain([kind::MAGIC_ITEM; 3]) {
        let content = any(compendium.of_kind(list), chance).unwrap();
        let entry = Entry { active: true, ..compendium.entry_for_sheet(content).unwrap() };
        hero.0 = hero
            .0
            .apply(&hero.1, &PlayAction::Add(entry.into()))
            .map_or(hero.0, |(after, _)| after);
    }
    Character { id: CharacterId::from_bits(id), ..hero.0 }
}

fn something(
    sheet: &Sheet,
    party: &[Arc<Character>],
    chance: &mut Generator,
) -> Option<PlayAction> {
    let rules = sheet.rules;
    Some(match chance.pick(12) {
        0 => {
            let part = (chance.pick(30) as i64 + 1, any(&rules.damage_types, chance)?.clone());
            PlayAction::Damage(Hit { parts: vec![part], ..Hit::default() })
        }
        1 => PlayAction::Heal(20),
        2 => PlayAction::Rest(any(&rules.rests, chance)?.key.clone()),
        3 => {
            PlayAction::Condition(any(&rules.conditions, chance)?.key.clone(), chance.pick(4) == 0)
        }
        4 => PlayAction::NextTurn,
        5 => PlayAction::End(any(&sheet.details.effects, chance)?.id.clone()),
        _ => {
            let targets =
                (0..chance.pick(3)).filter_map(|_| Some(any(party, chance)?.id.clone())).collect();
            UseRequest { targets, ..UseRequest::of(any(&sheet.usables(), chance)?) }.into()
        }
    })
}

fn assert_sound(party: &[Arc<Character>], rules: &Ruleset, after: &PlayAction) {
    for character in party {
        let (sheet, effects) = (character.sheet(rules), &character.details().effects);
        let kept_up: Vec<_> = effects.iter().filter(|one| one.is_own_concentration()).collect();
        assert!(
            kept_up.iter().all(|one| one.content_id == kept_up[0].content_id),
            "two spells after {after:?}"
        );
        let is_incapacitated =
            sheet.conditions().contains(&rules.condition_at("incapacitated").unwrap());
        assert!(kept_up.is_empty() || sheet.is_concentrating() && !is_incapacitated, "{after:?}");
        for effect in effects.iter().filter(|one| one.concentration && one.caster.is_some()) {
            let caster =
                party.iter().find(|one| Some(one.id.as_str()) == effect.caster.as_deref()).unwrap();
            let held = caster.sheet(rules).concentrating_on().map(|own| own.content_id.clone());
            assert_eq!(
                held.as_ref(),
                Some(&effect.content_id),
                "an effect outlasts its caster's concentration after {after:?}"
            );
        }
        let stored = serde_json::to_string(&**character).unwrap();
        assert_eq!(serde_json::from_str::<Character>(&stored).unwrap(), **character);
    }
}

#[test]
fn concentration_is_on_one_spell_whose_effects_never_outlast_it() {
    let (mut done, mut reached_others) = (0, 0);
    for (ruleset, classes) in ["5e-2014", "5e-2024"]
        .into_iter()
        .flat_map(|id| CLASSES.chunks(3).map(move |three| (id, three)))
    {
        let seed = Seed::new(&format!("{ruleset} {classes:?}"));
        let (mut chance, mut luck) = (Generator::new(&seed), Luck::new(Generator::new(&seed)));
        let rules = hero(ruleset, "").1;
        let mut party: Vec<Arc<Character>> = (1..)
            .zip(classes)
            .map(|(id, class)| member(ruleset, class, id, &mut chance).into())
            .collect();
        for _ in 0..150 {
            let actor = any(&party, &mut chance).unwrap().clone();
            let Some(action) = something(&actor.sheet(&rules), &party, &mut chance) else {
                continue;
            };
            let roster: Roster = party.iter().cloned().collect();
            let Ok(played) = roster.play(&actor, &action, |_| rules.clone(), &mut luck) else {
                continue;
            };
            (done, reached_others) =
                (done + 1, reached_others + usize::from(played.characters.len() > 1));
            for (before, after) in played.characters {
                *party.iter_mut().find(|one| one.id == before.id).unwrap() = after.into();
            }
            assert_sound(&party, &rules, &action);
        }
    }
    assert!(
        done > 400 && reached_others > 50,
        "{done} actions, of which {reached_others} reached others"
    );
}
