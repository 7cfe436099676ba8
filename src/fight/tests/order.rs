//! Who comes, goes and acts when, and what goes with them.

use super::*;

fn ending() -> Move {
    Move::End(Spoils { experience: None, treasure: 0, when: jiff::Timestamp::UNIX_EPOCH })
}

#[test]
fn a_change_of_initiative_costs_nobody_else_a_turn() {
    let begun = || started("5e-2024", &[("Guard", 1), ("Bandit", 1)], &[("Wolf", 1), ("Rat", 1)]);
    let rest_of_round = |mut fight: Fight, who: &str, total| {
        fight.make(Move::Initiative(fight.id(who), Some(total)), &[]).unwrap();
        let mut turns = Vec::new();
        while fight.encounter.round == 1 {
            turns.push(fight.current().unwrap().name().to_owned());
            fight.next(&[]);
        }
        turns.join(" ")
    };
    assert_eq!(rest_of_round(begun(), "Guard", 1), "Bandit Wolf Rat Guard");
    assert_eq!(rest_of_round(begun(), "Rat", 99), "Rat Guard Bandit Wolf");
    let mut later = begun();
    later.next(&[]);
    assert_eq!(rest_of_round(later.clone(), "Bandit", 1), "Wolf Rat Bandit");
    assert_eq!(rest_of_round(later.clone(), "Bandit", 99), "Wolf Rat");
    assert_eq!(rest_of_round(later, "Rat", 99), "Bandit Wolf");
}

#[test]
fn a_grapple_ends_when_its_holder_falls_is_stunned_or_leaves_and_with_the_fight() {
    let mut held = started("5e-2024", &[("Ogre", 1)], &[("Giant Crocodile", 1), ("Rat", 1)]);
    held.act("Giant Crocodile", "Bite", &["Ogre"], &[(20, 19)]);
    (0..4).for_each(|_| drop(held.next(&[])));
    assert!(held.is("Ogre", "grappled") && held.is("Ogre", "restrained"));
    let holder = held.id("Giant Crocodile");
    let on_holder = |action| Move::Play(vec![holder.clone()], action);
    let stun = PlayAction::Condition("stunned".into(), true);
    for made in [on_holder(damage(999)), on_holder(stun), Move::Leave(holder.clone()), ending()] {
        let mut fight = held.clone();
        fight.make(made.clone(), &[]).unwrap();
        assert!(!fight.is("Ogre", "grappled") && !fight.is("Ogre", "restrained"), "{made:?}");
    }
}

#[test]
fn a_defeated_foe_who_is_taken_out_still_gives_its_experience() {
    let mut fight = started("5e-2024", &[("Guard", 1)], &[("Wolf", 3)]);
    for wolf in ["Wolf 1", "Wolf 2"] {
        fight.play(wolf, damage(11), &[]);
    }
    for wolf in ["Wolf 1", "Wolf 3"] {
        fight.make(Move::Leave(fight.id(wolf)), &[]).unwrap();
    }
    assert_eq!(fight.experience_won(), 100);
}

#[test]
fn healing_does_nothing_for_the_dead() {
    let mut fight = started("5e-2014", &[("Priest", 1), ("Guard", 1)], &[("Wolf", 1)]);
    fight.play("Guard", damage(11), &[]);
    let refused = fight.make(fight.acting("Priest", "Cure Wounds", &["Guard"]), &[]);
    assert_eq!(refused, Err(FightError::IsDead("Guard".into())));
}

#[test]
fn even_a_miss_changes_the_encounter_so_that_it_can_be_ruled_on() {
    let mut fight = started("5e-2024", &[("Guard", 1)], &[("Wolf", 1)]);
    let before = fight.clone();
    fight.act("Wolf", "Bite", &["Guard"], &[(20, 1)]);
    assert!(fight.encounter != before.encounter && fight.is_like(&before));
}

#[test]
fn rules_that_are_left_to_the_game_master_are_recalled_when_their_moment_comes() {
    let recalled = |events: Vec<Event>| -> Vec<String> {
        let action = |event| if let Event::Reminder(due) = event { Some(due.action) } else { None };
        events.into_iter().filter_map(action).collect()
    };
    for ruleset in ["5e-2024", "5e-2014"] {
        let mut fight = started(ruleset, &[("Guard", 1)], &[("Troll", 1), ("Zombie", 1)]);
        assert_eq!(recalled(fight.make(Move::Next, &[]).unwrap()), ["Regeneration"]);
        assert_eq!(recalled(fight.play("Zombie", damage(1), &[])), [""; 0]);
        assert_eq!(recalled(fight.play("Zombie", damage(99), &[])), ["Undead Fortitude"]);
    }
}

#[test]
fn a_legendary_action_that_is_once_a_round_waits_for_its_users_turn() {
    let mut fight = started("5e-2024", &[("Ogre", 1)], &[("Adult Red Dragon", 1)]);
    let command = |fight: &mut Fight| {
        fight.make(fight.acting("Adult Red Dragon", "Commanding Presence", &["Ogre"]), &[]).is_ok()
    };
    assert_eq!([command(&mut fight), command(&mut fight)], [true, false]);
    (0..2).for_each(|_| drop(fight.next(&[])));
    assert!(command(&mut fight));
}

#[test]
fn legendary_resistance_turns_three_failed_saves_a_day() {
    let mut fight = started("5e-2014", &[("Priest", 1)], &[("Adult Red Dragon", 1)]);
    let flame = step(fight.acting("Priest", "Sacred Flame", &["Adult Red Dragon"]), &[(20, 1)]);
    let mut turned = 0;
    while let Some(Event::Blow(blow)) = fight.clone().take(&flame).unwrap().pop()
        && blow.can_resist
        && turned < 9
    {
        fight.take(&flame.with_ruling(blow.id, Ruling::Resists)).unwrap();
        turned += 1;
    }
    assert_eq!((turned, fight.hp("Adult Red Dragon")), (3, 256));
}

#[test]
fn one_who_cannot_be_charmed_is_not_incapacitated_by_a_charm() {
    let mut fight = started("5e-2024", &[("Harpy", 1)], &[("Ogre", 1), ("Ettin", 1)]);
    fight.act("Harpy", "Luring Song", &["Ogre", "Ettin"], &[(20, 1), (20, 1)]);
    assert_eq!(
        [fight.is("Ogre", "incapacitated"), fight.is("Ettin", "incapacitated")],
        [true, false]
    );
}
