//! Rerolls and refunds, as the log offers them.

use super::hero;
use crate::roster::{PlayAction, Stage, UseRequest};
use crate::rules::{Entry, RollRequest, ValueRef};

fn roll(key: &str, dc: Option<i64>) -> PlayAction {
    RollRequest { dc, ..RollRequest::of(ValueRef::of(key)) }.into()
}

#[test]
fn indomitable_rerolls_a_failed_save_and_adds_the_level_only_in_2024() {
    for (ruleset, total) in [("5e-2024", 7 + 9), ("5e-2014", 7)] {
        let mut fighter = hero(ruleset, "profession=Fighter 9, wisdom=10");
        let mut offer = |key, face| {
            fighter.throws(roll(key, Some(15)), &[(20, face)]).offer("Reroll with Indomitable")
        };
        assert_eq!(offer("wisdom_save", 15).or(offer("history", 2)), None);
        let reroll = offer("wisdom_save", 12).unwrap();
        assert_eq!(fighter.throws(reroll, &[(20, 7)]).rolled().roll.total, total);
        assert_eq!((fighter.has("indomitable"), fighter.0.details().effects.len()), (0, 0));
        let next = fighter.throws(roll("wisdom_save", None), &[(20, 2)]);
        assert_eq!(next.offer("Reroll with Indomitable"), None);
    }
}

#[test]
fn heroic_inspiration_rerolls_the_lower_of_two_dice() {
    let words = "Reroll with Heroic Inspiration";
    let mut rogue = hero("5e-2024", "profession=Rogue, wisdom=10");
    assert_eq!(rogue.throws(roll("insight", None), &[]).offer(words), None);
    rogue.does(PlayAction::Count("inspiration".into(), 1));
    let check = roll("insight", None).in_mode("Disadvantage", &rogue.sheet()).unwrap();
    let reroll = rogue.throws(check, &[(20, 3), (20, 14)]).offer(words).unwrap();
    assert_eq!(rogue.0.dice_to_throw(&rogue.1, &reroll)[0].count, 1);
    assert_eq!(rogue.throws(reroll, &[(20, 18)]).rolled().roll.total, 14);
    assert_eq!(rogue.has("inspiration"), 0);
}

#[test]
fn inspiration_adds_a_second_die_in_2014() {
    let mut rogue = hero("5e-2014", "profession=Rogue, wisdom=10");
    rogue.does(PlayAction::Count("inspiration".into(), 1));
    let inspired = rogue.throws(roll("insight", None), &[(20, 9)]).offer("Use Inspiration");
    assert_eq!(rogue.throws(inspired.unwrap(), &[(20, 4)]).rolled().roll.total, 9);
    assert_eq!(rogue.has("inspiration"), 0);
}

#[test]
fn seeking_spell_rerolls_a_spell_attack_once_for_a_point() {
    let words = "Reroll with Seeking Spell";
    let mut sorcerer = hero("5e-2024", "profession=Sorcerer 3, charisma=16").knows(&["Fire Bolt"]);
    let all = crate::rules::compendium::Compendium::new(sorcerer.1.clone(), Vec::new());
    let seeking = all.entry_for_sheet(all.find("Seeking Spell", &["feature"]).unwrap()).unwrap();
    sorcerer.does(PlayAction::Add(Entry { active: true, ..seeking }.into()));
    let cast = UseRequest { stage: Stage::Attack, ..sorcerer.request("Fire Bolt") };
    let reroll = sorcerer.throws(cast.into(), &[(20, 1)]).offer(words).unwrap();
    let again = sorcerer.throws(reroll, &[(20, 6)]);
    assert_eq!((again.rolled().roll.total, again.offer(words)), (6 + 3 + 2, None));
    assert_eq!(sorcerer.has("sorcery_points"), 2);
}

#[test]
fn tactical_mind_keeps_the_d20_and_costs_nothing_if_the_check_still_fails() {
    let mut fighter = hero("5e-2024", "profession=Fighter 2, intelligence=10");
    for (dc, left) in [(Some(16), 2), (Some(15), 1), (None, 0)] {
        let helped = fighter.throws(roll("history", dc), &[(20, 8)]).offer("Use Tactical Mind");
        let helped = fighter.throws(helped.unwrap(), &[(10, 7)]);
        assert_eq!((helped.rolled().roll.total, fighter.has("second_wind")), (15, left));
        let refund = helped.offer("Still Failed: Refund Tactical Mind");
        assert_eq!(refund.is_some(), dc.is_none());
        refund.into_iter().for_each(|refund| drop(fighter.does(refund)));
    }
    assert_eq!(fighter.has("second_wind"), 1);
}

#[test]
fn peerless_skill_is_refunded_only_in_2024() {
    for (ruleset, left) in [("5e-2024", 3), ("5e-2014", 2)] {
        let mut bard = hero(ruleset, "profession=Bard 14, subclass=College of Lore, charisma=16");
        let helped = bard.throws(roll("athletics", Some(30)), &[(20, 2)]);
        bard.throws(helped.offer("Use Peerless Skill").unwrap(), &[]);
        assert_eq!(bard.has("bardic_inspiration"), left);
    }
}
