//! The tracker's rules, with dice whose faces are given. Expected values come from the SRDs.

mod order;

use std::sync::Arc;

use super::*;
use crate::dice::{Face, Generator, Seed};
use crate::roster::{
    Character, CharacterId, Encounter, Hit, PlayAction, Roster, Side, UseRequest, generate,
};
use crate::rules::compendium::{Compendium, kind};
use crate::rules::{Entry, Rulesets, Score};

pub(super) fn compendium(ruleset: &str) -> Compendium {
    Compendium::new(Rulesets::default().or_missing(ruleset), Vec::new())
}

pub(super) fn monsters(all: &[(&str, usize)], compendium: &Compendium) -> Vec<Joiner> {
    let joiner = |(name, count): &(&str, usize)| {
        Joiner::monsters(compendium.find(name, &[kind::MONSTER]).unwrap(), *count, compendium)
            .unwrap()
    };
    all.iter().map(joiner).collect()
}

pub(super) fn characters(
    count: usize,
    level: u32,
    seed: &str,
    compendium: &Compendium,
) -> Vec<Joiner> {
    let made =
        generate(&compendium.rules, count, level, &mut Generator::new(&Seed::new(seed)), &|_| true);
    let joiner = |(at, one): (u64, Character)| {
        let character = Arc::new(Character { id: CharacterId::from_bits(at), ..one });
        Creature { character, rules: compendium.rules.clone() }.into()
    };
    (1..).zip(made).map(joiner).collect()
}

pub(super) fn between(party: &[Joiner], foes: &[Joiner]) -> Fight {
    let empty = Encounter {
        name: "Test".into(),
        ruleset: party[0].creature.rules.id.clone(),
        ..Encounter::default()
    };
    Fight::between(&empty, party, foes, &Roster::default(), &Rulesets::default()).unwrap()
}

/// A fight under way, in which the creatures act in the order that they are given.
fn started(ruleset: &str, party: &[(&str, usize)], foes: &[(&str, usize)]) -> Fight {
    let compendium = compendium(ruleset);
    start(between(&monsters(party, &compendium), &monsters(foes, &compendium)))
}

fn start(mut fight: Fight) -> Fight {
    (0..).zip(&mut fight.encounter.combatants).for_each(|(at, one)| one.initiative = Some(50 - at));
    fight.make(Move::Start, &[]).unwrap();
    fight
}

impl Fight {
    fn id(&self, name: &str) -> CharacterId {
        self.named(name).unwrap().id().clone()
    }

    fn hp(&self, name: &str) -> i64 {
        self.named(name).unwrap().health().unwrap().0
    }

    fn is(&self, name: &str, condition: &str) -> bool {
        let creature = self.named(name).unwrap();
        creature.sheet().conditions().contains(&creature.rules.condition_at(condition).unwrap())
    }

    /// `faces` are each the sides of a die and what it shows.
    fn make(&mut self, action: Move, faces: &[(i64, i64)]) -> Result<Vec<Event>, FightError> {
        self.take(&step(action, faces))
    }

    fn acting(&self, who: &str, action: &str, on: &[&str]) -> Move {
        let means = self.offer_named(&self.id(who), action).unwrap().means;
        Move::Act(Act::new(self.id(who), means, on.iter().map(|name| self.id(name)).collect()))
    }

    fn act(&mut self, who: &str, action: &str, on: &[&str], faces: &[(i64, i64)]) -> Vec<Event> {
        self.make(self.acting(who, action, on), faces).unwrap()
    }

    fn play(&mut self, who: &str, action: PlayAction, faces: &[(i64, i64)]) -> Vec<Event> {
        self.make(Move::Play(vec![self.id(who)], action), faces).unwrap()
    }

    fn next(&mut self, faces: &[(i64, i64)]) -> String {
        self.make(Move::Next, faces).unwrap();
        self.current().unwrap().name().into()
    }
}

fn step(action: Move, faces: &[(i64, i64)]) -> Step {
    let faces = faces.iter().map(|(sides, shown)| Face { sides: *sides, shown: *shown }).collect();
    Step { faces, ..Step::new(action, Seed::new("test")) }
}

fn damage(amount: i64) -> PlayAction {
    PlayAction::Damage(Hit::from(amount))
}

#[test]
fn every_monster_has_its_printed_numbers_on_its_sheet() {
    for ruleset in ["5e-2024", "5e-2014", "cairn"] {
        let compendium = compendium(ruleset);
        for entry in compendium.of_kind(kind::MONSTER) {
            let (printed, creature) = (
                entry.monster.as_ref().unwrap(),
                Joiner::monsters(entry, 1, &compendium).unwrap().creature,
            );
            let (sheet, hp) = (creature.sheet(), printed.hp.unwrap_or(1).max(1).into());
            assert_eq!(creature.health(), Some((hp, hp)), "{}", entry.name);
            assert_eq!(
                sheet.armor_class().filter(|_| printed.armor_class.is_some()),
                printed.armor_class.map(Into::into),
                "{}",
                entry.name
            );
            for (attribute, bonus) in printed.saves.iter() {
                assert_eq!(
                    sheet.get(&format!("{attribute}_save")),
                    Some((*bonus).into()),
                    "{}",
                    entry.name
                );
            }
        }
    }
}

#[test]
fn every_phrase_that_a_ruleset_judges_is_in_its_pack() {
    for ruleset in ["5e-2024", "5e-2014"] {
        let compendium = compendium(ruleset);
        let written: String = compendium.all().map(|entry| entry.written().to_string()).collect();
        for (phrase, _) in compendium.rules.encounters.situations.iter() {
            assert!(written.contains(&format!("\"only\":\"{phrase}\"")), "{ruleset}: {phrase}");
        }
    }
}

#[test]
fn an_attack_that_meets_armour_class_hits_and_a_twenty_doubles_the_dice() {
    // A wolf bites at +4 for 1d6 + 2, and knocks prone. An ogre has AC 11 and 68 hit points, and is Large.
    let mut fight = started("5e-2024", &[("Wolf", 1)], &[("Ogre", 1), ("Guard", 1)]);
    fight.act("Wolf", "Bite", &["Ogre"], &[(20, 6), (6, 6)]);
    assert_eq!(fight.hp("Ogre"), 68);
    fight.act("Wolf", "Bite", &["Ogre"], &[(20, 7), (6, 6)]);
    fight.act("Wolf", "Bite", &["Ogre"], &[(20, 20), (6, 1), (6, 2)]);
    fight.act("Wolf", "Bite", &["Guard"], &[(20, 12), (6, 1)]);
    assert_eq!((fight.hp("Ogre"), fight.hp("Guard")), (68 - 8 - 5, 11 - 3));
    assert_eq!((fight.is("Ogre", "prone"), fight.is("Guard", "prone")), (false, true));
    // The prone are attacked with advantage in melee.
    fight.act("Wolf", "Bite", &["Guard"], &[(20, 2), (20, 12), (6, 1)]);
    assert_eq!(fight.hp("Guard"), 11 - 6);
}

#[test]
fn pack_tactics_need_an_ally_who_is_standing() {
    let mut fight = started("5e-2024", &[("Wolf", 2)], &[("Ogre", 1)]);
    let low_then_high = [(20, 2), (20, 15), (6, 3)];
    fight.act("Wolf 1", "Bite", &["Ogre"], &low_then_high);
    fight.play("Wolf 2", damage(11), &[]);
    fight.act("Wolf 1", "Bite", &["Ogre"], &low_then_high);
    assert_eq!(fight.hp("Ogre"), 68 - 5);
    assert_eq!(fight.next(&[]), "Ogre", "the defeated have no turn");
}

#[test]
fn each_target_of_a_breath_saves_for_itself_and_the_breath_must_recharge() {
    // DC 13 Dexterity against 7d6 fire. The ogres save at −1, and a hell hound is immune.
    let mut fight =
        started("5e-2024", &[("Red Dragon Wyrmling", 1)], &[("Ogre", 2), ("Hell Hound", 1)]);
    let faces = [vec![(6, 3); 7], vec![(20, 13), (20, 14), (20, 1)]].concat();
    let breath =
        fight.acting("Red Dragon Wyrmling", "Fire Breath", &["Ogre 1", "Ogre 2", "Hell Hound"]);
    fight.make(breath.clone(), &faces).unwrap();
    assert_eq!(["Ogre 1", "Ogre 2", "Hell Hound"].map(|one| fight.hp(one)), [68 - 21, 68 - 10, 58]);
    for (shown, is_back) in [(4, false), (5, true)] {
        (0..4).for_each(|_| drop(fight.next(&[(6, shown)])));
        assert_eq!(fight.make(breath.clone(), &[]).is_ok(), is_back);
    }
    assert_eq!(fight.encounter.round, 3);
}

#[test]
fn legendary_actions_are_counted_and_come_back_on_the_creatures_turn() {
    let mut fight = started("5e-2024", &[("Tarrasque", 1)], &[("Adult Red Dragon", 1)]);
    let pounce = fight.acting("Adult Red Dragon", "Pounce", &["Tarrasque"]);
    let allowed: Vec<_> = (0..4).map(|_| fight.make(pounce.clone(), &[]).is_ok()).collect();
    assert_eq!(allowed, [true, true, true, false]);
    fight.next(&[]);
    assert_eq!(fight.legendary_actions(&fight.id("Adult Red Dragon")), Some((3, 3)));
}

#[test]
fn paralysis_until_the_end_of_the_targets_turn_lasts_through_it_and_makes_hits_critical() {
    let mut fight = started("5e-2024", &[("Ghoul", 1)], &[("Ogre", 1)]);
    fight.act("Ghoul", "Claw", &["Ogre"], &[(20, 15), (4, 1), (20, 1)]);
    fight.act("Ghoul", "Claw", &["Ogre"], &[(20, 2), (20, 10), (4, 4), (4, 4), (20, 20)]);
    assert_eq!(fight.hp("Ogre"), 68 - 3 - 10);
    assert_eq!((fight.next(&[]), fight.is("Ogre", "paralyzed")), ("Ogre".into(), true));
    assert_eq!(
        fight.make(fight.acting("Ogre", "Greatclub", &["Ghoul"]), &[]),
        Err(FightError::CannotAct("Ogre".into()))
    );
    fight.next(&[]);
    assert!(!fight.is("Ogre", "paralyzed"));
}

#[test]
fn a_held_creature_saves_each_turn_and_is_freed_when_its_caster_loses_the_spell() {
    // A cult fanatic casts at DC 11, with three slots of level 2, and saves with Constitution at +1.
    let mut fight = started("5e-2014", &[("Cult Fanatic", 1)], &[("Guard", 1)]);
    let hold = |fight: &mut Fight| {
        fight.make(fight.acting("Cult Fanatic", "Hold Person", &["Guard"]), &[(20, 10)])
    };
    hold(&mut fight).unwrap();
    for (shown, is_held) in [(10, true), (11, false)] {
        (0..2).for_each(|_| drop(fight.next(&[(20, shown)])));
        assert_eq!(fight.is("Guard", "paralyzed"), is_held);
    }
    hold(&mut fight).unwrap();
    for (shown, is_held) in [(9, true), (8, false)] {
        fight.play("Cult Fanatic", damage(1), &[(20, shown)]);
        assert_eq!(fight.is("Guard", "paralyzed"), is_held);
    }
    assert_eq!([hold(&mut fight).is_ok(), hold(&mut fight).is_ok()], [true, false]);
}

#[test]
fn resistance_to_nonmagical_attacks_counts_against_a_sword_and_not_a_spell() {
    let mut fight = started("5e-2014", &[("Veteran", 1), ("Mage", 1)], &[("Gargoyle", 1)]);
    fight.act("Veteran", "Shortsword", &["Gargoyle"], &[(20, 15), (6, 4)]);
    assert_eq!(fight.hp("Gargoyle"), 52 - 3);
    // Ice Storm deals 2d8 bludgeoning and 4d6 cold.
    fight.act(
        "Mage",
        "Ice Storm",
        &["Gargoyle"],
        &[(8, 4), (8, 4), (6, 1), (6, 1), (6, 1), (6, 1), (20, 1)],
    );
    assert_eq!(fight.hp("Gargoyle"), 49 - 12);
}

#[test]
fn a_ruling_changes_one_blow_and_leaves_the_others_as_they_fell() {
    let start = started("5e-2024", &[("Troll", 1)], &[("Tarrasque", 1)]);
    let attacks = |step: &Step| {
        let blows = start.clone().take(step).unwrap().into_iter().filter_map(|event| match event {
            Event::Blow(blow) => Some(blow),
            _ => None,
        });
        blows.collect::<Vec<_>>()
    };
    let step = step(start.acting("Troll", "Multiattack", &["Tarrasque"]), &[]);
    let rolled = attacks(&step);
    let ruled = attacks(
        &step.with_ruling(rolled[0].id, Ruling::Hit).with_ruling(rolled[0].id, Ruling::Damage(9)),
    );
    assert_eq!(
        (rolled.len(), &rolled[1].rolls, &rolled[2].rolls),
        (3, &ruled[1].rolls, &ruled[2].rolls)
    );
    assert!(
        ruled[0].events.0.contains(&crate::roster::PlayEvent::Damaged { taken: 9, stopped: 0 })
    );
}

#[test]
fn the_dying_roll_as_their_turn_starts_and_the_living_share_the_spoils() {
    let compendium = compendium("5e-2024");
    let party = characters(3, 1, "spoils", &compendium);
    let names: Vec<String> = party.iter().map(|one| one.creature.name().into()).collect();
    let mut fight = start(between(&party, &monsters(&[("Wolf", 3)], &compendium)));
    // Three characters of level 1 have a low budget of 150, and a wolf is worth 50.
    assert_eq!(
        (fight.rating().experience, fight.rating().difficulty()),
        (150, Some(Difficulty::Low))
    );
    fight.play(&names[1], PlayAction::Set("hp".into(), 0), &[]);
    for standing in [Standing::Dying, Standing::Dead] {
        fight.next(&[(20, 1)]);
        assert_eq!(fight.named(&names[1]).unwrap().standing(), standing);
        while fight.next(&[]) != names[0] {}
    }
    ["Wolf 1", "Wolf 2"].into_iter().for_each(|wolf| drop(fight.play(wolf, damage(11), &[])));
    let gold = |fight: &Fight, at: usize| {
        fight.named(&names[at]).unwrap().character.details().marks.get("gp").map_or(0, |one| one.0)
    };
    let (had, end) = (
        [0, 1, 2].map(|at| gold(&fight, at)),
        Move::End(Spoils { experience: None, treasure: 7, when: Default::default() }),
    );
    fight.make(end.clone(), &[]).unwrap();
    for (at, (xp, coins)) in [(Some(50), 4), (None, 0), (Some(50), 3)].into_iter().enumerate() {
        let character = &fight.named(&names[at]).unwrap().character;
        let gained =
            (character.details().marks.get("xp").map(|one| one.0), gold(&fight, at) - had[at]);
        assert_eq!((gained, character.chronicle.len()), ((xp, coins), 1));
    }
    assert!(fight.make(end, &[]).is_err(), "nothing is shared twice");
}

#[test]
fn in_cairn_damage_past_hit_protection_wounds_strength_and_calls_for_a_save() {
    // An acolyte has 4 HP, 1 armour and 8 Strength. An aranea bites for d8.
    let mut fight = started("cairn", &[("Aranea", 1)], &[("Acolyte", 2)]);
    fight.act("Aranea", "Bite", &["Acolyte 1"], &[(8, 7), (20, 6)]);
    fight.act("Aranea", "Bite", &["Acolyte 2"], &[(8, 7), (20, 7)]);
    let standing = ["Acolyte 1", "Acolyte 2"].map(|one| fight.named(one).unwrap().standing());
    assert_eq!(standing, [Standing::Up, Standing::Dead]);
}

#[test]
fn the_surprised_lose_their_first_turn_in_2014_and_like_monsters_can_share_initiative() {
    let compendium = compendium("5e-2014");
    let mut fight =
        between(&monsters(&[("Guard", 1)], &compendium), &monsters(&[("Orc", 3)], &compendium));
    (fight.encounter.tactics.surprised, fight.encounter.tactics.groups_initiative) =
        (Some(Side::Foe), true);
    fight.make(Move::Start, &[(20, 3), (20, 18)]).unwrap();
    assert_eq!(
        fight.combatants().map(|(one, _)| one.initiative.unwrap()).collect::<Vec<_>>(),
        [19, 19, 19, 4]
    );
    assert_eq!((fight.current().unwrap().name(), fight.encounter.round), ("Guard", 1));
    assert_eq!(fight.next(&[]), "Orc 1");
}

#[test]
fn a_suggestion_is_of_one_type_and_never_overspends() {
    let compendium = compendium("5e-2024");
    // The budgets for each character, from SRD 5.2.
    for (level, shares) in
        [(1, [50, 75, 100]), (5, [500, 750, 1_100]), (20, [6_400, 13_200, 22_000])]
    {
        let fight = between(&characters(4, level, "suggest", &compendium), &[]);
        for (difficulty, share) in Difficulty::BUDGETED.into_iter().zip(shares) {
            let group = suggest(
                &fight,
                &compendium,
                difficulty,
                Some("undead"),
                &mut Generator::new(&Seed::new("1")),
            )
            .unwrap();
            let monsters = || {
                group.iter().map(|(entry, count)| (entry.monster.as_ref().unwrap(), *count as u32))
            };
            let spent: u32 = monsters().map(|(one, count)| one.xp.unwrap() * count).sum();
            assert!((3 * share..=4 * share).contains(&spent), "{spent} of {}", 4 * share);
            assert!(monsters().all(|(one, _)| one.creature_type == "undead"));
        }
    }
}

#[test]
fn a_monster_grapples_with_the_proficiency_of_its_challenge() {
    // Strength 14, 18 and 27, at challenges 1/4, 5 and 17.
    for (name, dc) in [("Wolf", 8 + 2 + 2), ("Troll", 8 + 4 + 3), ("Adult Red Dragon", 8 + 8 + 6)] {
        // A commoner saves at +0.
        for (face, is_held) in [(dc.min(20), dc > 20), ((dc - 1).min(19), true)] {
            let mut fight = started("5e-2024", &[(name, 1)], &[("Commoner", 1)]);
            fight.act(name, "Grapple", &["Commoner"], &[(20, face)]);
            assert_eq!(fight.is("Commoner", "grappled"), is_held, "{name}, {face}");
        }
    }
}

/// A fight between Ada, who has that weapon and those features, and an ogre: AC 11, 68 hit points.
pub(super) fn ada_against_an_ogre(class: &str, weapon: &str, features: &[&str]) -> Fight {
    let compendium = compendium("5e-2024");
    let rules = compendium.rules.clone();
    let mut ada =
        Character { name: "Ada".into(), ..Character::blank(CharacterId::from_bits(1), &rules) };
    ada.choices.set(crate::rules::PROFESSION, class.into());
    ["strength", "dexterity"].iter().for_each(|key| ada.attributes.set(key, Score(16)));
    let gear = rules.gear.named(weapon).unwrap();
    let features = features.iter().map(|name| Entry {
        content_id: Some(compendium.find(name, &[kind::FEATURE]).unwrap().id.clone()),
        ..Entry::new(kind::FEATURE, name)
    });
    let entries = features.chain([Entry { active: true, ..gear.entry() }]);
    let actions = entries.map(|entry| PlayAction::Add(entry.into()));
    for action in actions.chain([PlayAction::Master(gear.id.clone(), true)]) {
        ada = ada.apply(&rules, &action).unwrap().0;
    }
    let ada = Creature { character: ada.into(), rules };
    start(between(&[ada.into()], &monsters(&[("Ogre", 1)], &compendium)))
}

fn with_rider(fight: &Fight, weapon: &str, rider: &str, attacks: u32) -> Move {
    let Move::Act(act) = fight.acting("Ada", weapon, &["Ogre"]) else { unreachable!() };
    let sheet = fight.named("Ada").unwrap().sheet();
    let riders = sheet.riders(sheet.weapons().iter().find(|one| one.name == weapon));
    let riders = riders.iter().filter(|one| one.name() == rider).map(UseRequest::of).collect();
    Move::Act(Act { riders, attacks: Some(attacks), ..act })
}

#[test]
fn a_cleaving_hit_deals_the_die_without_the_modifier() {
    let mut fight = ada_against_an_ogre("Fighter", "Greataxe", &[]);
    fight.act("Ada", "Greataxe", &["Ogre"], &[(20, 15), (12, 5)]);
    assert_eq!(fight.hp("Ogre"), 68 - (5 + 3));
    fight.make(with_rider(&fight, "Greataxe", "Cleave", 1), &[(20, 15), (12, 5)]).unwrap();
    assert_eq!(fight.hp("Ogre"), 60 - 5);
}

#[test]
fn colossus_slayer_waits_for_a_target_who_is_hurt() {
    for (attacks, left) in [(1, 68 - (1 + 3)), (2, 68 - (1 + 3) - (2 + 3 + 8))] {
        let mut fight = ada_against_an_ogre("Ranger", "Longbow", &["Colossus Slayer"]);
        let shots = with_rider(&fight, "Longbow", "Colossus Slayer", attacks);
        fight.make(shots, &[(20, 15), (8, 1), (20, 15), (8, 2), (8, 8)]).unwrap();
        assert_eq!(fight.hp("Ogre"), left);
    }
}
