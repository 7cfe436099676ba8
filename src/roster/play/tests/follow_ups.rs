//! What is offered after a roll, and playing with real dice.

use super::{Hero, hero};
use crate::dice::{Face, Generator, Seed};
use crate::roster::{DiceToThrow, FollowUp, PlayAction, PlayError, PlayEvent, Stage, UseRequest};
use crate::rules::{RollRequest, Rolled, ValueRef};

fn faces(dice: &[(i64, i64)]) -> Vec<Face> {
    dice.iter().map(|&(sides, shown)| Face { sides, shown }).collect()
}

/// A result, with what it offers by the words on its buttons.
pub(super) struct Logged(pub Vec<PlayEvent>, pub Vec<FollowUp>);

impl Hero {
    pub(super) fn throws(&mut self, action: PlayAction, dice: &[(i64, i64)]) -> Logged {
        let events = self.does(action.with_dice(faces(dice)));
        let offers = events.iter().flat_map(|event| event.follow_ups(&self.sheet())).collect();
        Logged(events, offers)
    }

    pub(super) fn request(&self, name: &str) -> UseRequest {
        let sheet = self.sheet();
        let all = [sheet.usables(), sheet.riders(None)].concat();
        UseRequest::of(all.iter().find(|one| one.name() == name).unwrap())
    }
}

impl Logged {
    pub(super) fn offer(&self, words: &str) -> Option<PlayAction> {
        self.1.iter().find(|one| one.kind.to_string() == words).map(|one| one.action.clone())
    }

    pub(super) fn rolled(&self) -> &Rolled {
        let rolled = self.0.iter().find_map(|event| match event {
            PlayEvent::Rolled(event) => Some(&event.rolled),
            _ => None,
        });
        rolled.unwrap()
    }
}

pub(super) fn attack(weapon: &str) -> PlayAction {
    RollRequest::of(ValueRef { key: "to_hit".into(), weapon: Some(weapon.into()) }).into()
}

#[test]
fn advantage_adds_a_die_to_the_one_that_was_rolled_and_shoots_no_second_arrow() {
    let mut rogue = hero("5e-2014", "profession=Rogue 5, dexterity=16, race=Human");
    rogue = rogue.wears(&["Shortbow"]);
    rogue.does(PlayAction::Add(
        rogue.1.gear.iter().find(|one| one.name == "Arrows").unwrap().entry().into(),
    ));
    let first = rogue.throws(attack("Shortbow"), &[(20, 12)]);
    // Dexterity 17 gives 3, and level 5 another 3.
    assert_eq!(first.rolled().roll.total, 18);
    for (mode, second_die, total) in
        [("Advantage", 4, 18), ("Advantage", 15, 21), ("Disadvantage", 4, 10)]
    {
        let amended = rogue.throws(first.offer(mode).unwrap(), &[(20, second_die)]);
        assert_eq!(amended.rolled().roll.faces(), faces(&[(20, 12), (20, second_die)]));
        assert_eq!((amended.rolled().roll.total, amended.offer(mode)), (total, None));
    }
    assert_eq!(rogue.entry(1).quantity, 19);
}

#[test]
fn a_critical_hit_leads_to_doubled_damage_which_a_rider_joins_without_a_reroll() {
    let mut rogue = hero("5e-2024", "profession=Rogue 3, dexterity=16").wears(&["Rapier"]);
    let hit = rogue.throws(attack("Rapier"), &[(20, 20)]);
    let damage = rogue.throws(hit.offer("Critical Damage").unwrap(), &[(8, 3), (8, 5)]);
    assert_eq!(damage.rolled().roll.total, 3 + 5 + 3);
    let joined =
        damage.offer("With Sneak Attack").unwrap().with_rider(&rogue.request("Sneak Attack"));
    let whole = rogue.throws(joined, &[(6, 1), (6, 2), (6, 4), (6, 6)]);
    assert_eq!(whole.rolled().roll.total, 11 + 1 + 2 + 4 + 6);
    assert_eq!(whole.offer("With Sneak Attack"), None);
    assert_eq!(rogue.throws(attack("Rapier"), &[(20, 1)]).offer("Damage"), None);
}

#[test]
fn a_spell_s_damage_follows_its_attack_at_the_slot_that_was_spent_and_spends_no_other() {
    let mut cleric = hero("5e-2024", "profession=Cleric 3, wisdom=16").knows(&["Guiding Bolt"]);
    let cast = UseRequest { slot: Some(2), stage: Stage::Attack, ..cleric.request("Guiding Bolt") };
    let hit = cleric.throws(cast.into(), &[(20, 10)]);
    assert_eq!((hit.rolled().roll.total, cleric.slots()), (15, vec![4, 1]));
    let damage = cleric.throws(hit.offer("Damage").unwrap(), &[]);
    assert_eq!((damage.rolled().roll.expression.as_str(), cleric.slots()), ("5d6", vec![4, 1]));
}

#[test]
fn damage_asks_for_the_save_and_only_a_failure_offers_to_end_concentration() {
    let mut wizard = hero("5e-2024", "profession=Wizard 9").knows(&["Blur"]);
    wizard.does(wizard.request("Blur").into());
    let save = wizard
        .throws(PlayAction::Damage(25.into()), &[])
        .offer("Roll the Constitution Save")
        .unwrap();
    // Half of 25, rounded down.
    assert_eq!(wizard.throws(save.clone(), &[(20, 12)]).offer("End Concentration"), None);
    let end = wizard.throws(save, &[(20, 11)]).offer("End Concentration").unwrap();
    wizard.does(end);
    assert!(wizard.0.details().effects.is_empty() && !wizard.sheet().is_concentrating());
}

#[test]
fn only_the_dice_that_an_action_has_not_been_given_are_asked_for() {
    let mut fighter = hero("5e-2024", "profession=Fighter").wears(&["Mace"]);
    let asked = |hero: &Hero, action: &PlayAction| -> Vec<_> {
        hero.0.dice_to_throw(&hero.1, action).iter().map(|dice| (dice.count, dice.sides)).collect()
    };
    let with_advantage = attack("Mace").in_mode("Advantage", &fighter.sheet()).unwrap();
    assert_eq!(asked(&fighter, &with_advantage), [(2, 20)]);
    let amendment = fighter.throws(attack("Mace"), &[(20, 7)]).offer("Advantage").unwrap();
    assert_eq!(asked(&fighter, &amendment), [(1, 20)]);
    assert_eq!(asked(&fighter, &PlayAction::NextTurn), []);
}

#[test]
fn real_dice_are_typed_one_by_one_or_as_their_sum() {
    let read = |count, keeps_some, typed: &str| {
        let dice = DiceToThrow { name: String::new(), count, sides: 6, keeps_some };
        let faces = dice.read(typed, &mut Generator::new(&Seed::new("")))?;
        Ok::<Vec<i64>, PlayError>(faces.iter().map(|face| face.shown).collect())
    };
    assert_eq!(read(3, false, "6, 1 + 2"), Ok(vec![6, 1, 2]));
    assert_eq!(read(2, true, "5"), Ok(vec![5, 5]));
    for sum in 3..=18 {
        assert_eq!(read(3, false, &sum.to_string()).map(|faces| faces.iter().sum()), Ok(sum));
    }
    for typed in ["2", "19", "-5", "1 2", "1 2 7", "many", "9223372036854775807"] {
        assert_eq!(
            read(3, false, typed),
            Err(PlayError::NotOnDice { count: 3, sides: 6 }),
            "{typed}"
        );
    }
    assert_eq!(read(3, false, " ").map(|faces| faces.len()), Ok(3));
}

#[test]
fn what_is_left_out_of_a_roll_takes_its_own_dice_with_it() {
    let mut rogue = hero("5e-2024", "profession=Rogue 3 / Ranger 1").wears(&["Shortsword"]);
    rogue.does(rogue.request("Hunter's Mark").into());
    let damage = rogue.throws(attack("Shortsword"), &[(20, 10)]).offer("Damage").unwrap();
    let whole = rogue.throws(
        damage.with_rider(&rogue.request("Sneak Attack")),
        &[(6, 2), (6, 6), (6, 1), (6, 1)],
    );
    assert_eq!(whole.rolled().roll.total, 10);
    let less = rogue.throws(whole.offer("Without Hunter's Mark").unwrap(), &[]);
    assert_eq!(less.rolled().roll.total, 4);
}

#[test]
fn a_death_save_is_counted_at_once_and_cannot_then_be_amended() {
    let mut fighter = hero("5e-2024", "profession=Fighter");
    fighter.does(PlayAction::Damage(10.into()));
    let save = || PlayAction::from(RollRequest::of(ValueRef::of("death_save")));
    assert!(fighter.throws(save(), &[(20, 1)]).1.is_empty());
    fighter.throws(save(), &[(20, 10)]);
    assert_eq!([fighter.has("death_failures"), fighter.has("death_successes")], [2, 1]);
    fighter.throws(save(), &[(20, 20)]);
    assert_eq!([fighter.has("hp"), fighter.has("death_failures")], [1, 0]);
}

#[test]
fn a_pool_of_healing_leads_to_sharing_it_and_a_riders_dice_are_asked_for_by_its_name() {
    let mut cleric = hero("5e-2024", "profession=Cleric 3, subclass=Life Domain");
    let used = cleric.throws(cleric.request("Preserve Life").into(), &[]);
    assert!(used.offer("Share Healing").is_some());
    let mut rogue = hero("5e-2024", "profession=Rogue 3").wears(&["Shortsword"]);
    let damage = rogue.throws(attack("Shortsword"), &[(20, 10)]).offer("Damage").unwrap();
    let asked = rogue.0.dice_to_throw(&rogue.1, &damage.with_rider(&rogue.request("Sneak Attack")));
    let asked: Vec<_> = asked.iter().map(|dice| (dice.name.as_str(), dice.count)).collect();
    assert_eq!(asked, [("Shortsword Damage", 1), ("Sneak Attack", 2)]);
}

#[test]
fn two_hands_are_not_offered_behind_a_shield_but_can_be_asked_for() {
    for ruleset in ["5e-2014", "5e-2024"] {
        let mut fighter = hero(ruleset, "profession=Fighter").wears(&["Longsword"]);
        let hit = fighter.throws(attack("Longsword"), &[(20, 10)]);
        let two_handed = hit.offer("Damage, Two Hands").unwrap();
        fighter = fighter.wears(&["Shield"]);
        let hit = fighter.throws(attack("Longsword"), &[(20, 10)]);
        assert_eq!(hit.offer("Damage, Two Hands"), None);
        assert_eq!(fighter.throws(hit.offer("Damage").unwrap(), &[]).offer("Two Hands"), None);
        assert_eq!(fighter.throws(two_handed, &[]).rolled().roll.faces()[0].sides, 10);
    }
}

#[test]
fn each_strike_of_a_flurry_is_rolled_and_leads_to_its_own_damage() {
    for (ruleset, level, count) in [("5e-2024", 9, 2), ("5e-2024", 10, 3), ("5e-2014", 10, 2)] {
        let mut monk = hero(ruleset, &format!("profession=Monk {level}")).wears(&["Spear"]);
        for (name, count) in [("Flurry of Blows", count), ("Bonus Unarmed Strike", 1)] {
            let used = monk.throws(monk.request(name).into(), &[(20, 10); 3]);
            let damage = used.1.iter().filter(|one| one.kind.to_string() == "Damage");
            assert_eq!(damage.count(), count, "{name} at level {level} of {ruleset}");
            assert!(used.rolled().name.starts_with("Unarmed Strike"));
        }
    }
}

#[test]
fn a_strike_that_several_weapons_could_make_offers_each() {
    let mut barbarian = hero("5e-2024", "profession=Barbarian 10, subclass=Path of the Berserker")
        .wears(&["Greataxe", "Shortbow"]);
    let used = barbarian.throws(barbarian.request("Retaliation").into(), &[]);
    assert_eq!(used.offer("Attack with Shortbow"), None);
    let hit = barbarian.throws(used.offer("Attack with Greataxe").unwrap(), &[(20, 10)]);
    assert!(hit.offer("Damage").is_some());
}

#[test]
fn brutal_strike_is_offered_only_once_the_advantage_is_given_up() {
    let mut barbarian = hero("5e-2024", "profession=Barbarian 9, strength=16").wears(&["Maul"]);
    barbarian.does(barbarian.request("Reckless Attack").into());
    let reckless = barbarian.throws(attack("Maul"), &[(20, 10), (20, 15)]);
    let damage = barbarian.throws(reckless.offer("Damage").unwrap(), &[]);
    assert_eq!(reckless.offer("With Brutal Strike").or(damage.offer("With Brutal Strike")), None);
    let plain = barbarian.throws(reckless.offer("Without Reckless Attack").unwrap(), &[]);
    assert_eq!(plain.rolled().roll.total, 10 + 3 + 4);
    assert!(plain.offer("With Brutal Strike").is_some());
}

#[test]
fn vampiric_touch_offers_half_of_its_damage_as_healing() {
    let mut wizard = hero("5e-2014", "profession=Wizard 5").knows(&["Vampiric Touch"]);
    wizard.does(PlayAction::Set("hp".into(), 1));
    let cast = UseRequest { stage: Stage::Attack, ..wizard.request("Vampiric Touch") };
    let damage = wizard.throws(cast.into(), &[(20, 10)]).offer("Damage").unwrap();
    let heal = wizard.throws(damage, &[(6, 6), (6, 4), (6, 1)]).offer("Heal by 5").unwrap();
    wizard.does(heal);
    assert_eq!(wizard.has("hp"), 6);
}
