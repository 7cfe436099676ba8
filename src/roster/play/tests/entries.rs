//! Entries keep their identity, whatever they are called.

use super::{Hero, adjustment, hero};
use crate::roster::{PlayAction, PlayError};
use crate::rules::{Adjustment, Bonus, Entry, Operation};

/// With +2 proficiency and no modifier, a plain dagger is +2 to hit and this one +3.
fn with_two_daggers() -> Hero {
    let mut fighter = hero("5e-2024", "profession=Fighter").wears(&["Dagger"]);
    let bonuses = vec![Bonus::new("to_hit", Operation::Add, 1)];
    fighter.does(PlayAction::Add(Entry { bonuses, ..Entry::new("gear", "Dagger") }.into()));
    fighter
}

fn to_hit(fighter: &Hero, weapon: &str) -> String {
    fighter.attack(weapon)[0].clone()
}

fn rename(fighter: &mut Hero, at: usize, name: &str) {
    fighter.does(PlayAction::Replace(Entry { name: name.into(), ..fighter.entry(at) }.into()));
}

#[test]
fn each_of_two_daggers_is_rolled_and_adjusted_by_itself() {
    let mut fighter = with_two_daggers();
    let magic = fighter.entry(1).id;
    let found = ["Dagger", "Dagger (1)", "dagger 2", &magic].map(|name| to_hit(&fighter, name));
    assert_eq!(found, ["+2", "+2", "+3", "+3"]);

    let gift = Adjustment { weapon: Some(magic.clone()), ..adjustment("to_hit", 5, false) };
    fighter.does(PlayAction::Adjust(gift.into()));
    assert_eq!([to_hit(&fighter, "Dagger 1"), to_hit(&fighter, "Dagger 2")], ["+2", "+8"]);
    rename(&mut fighter, 1, "Sting");
    assert_eq!([to_hit(&fighter, "Dagger"), to_hit(&fighter, "Sting")], ["+2", "+8"]);

    fighter.does(PlayAction::Remove(magic.clone()));
    assert_eq!(fighter.0.details().adjustments, []);
    assert_eq!(fighter.cannot(PlayAction::Switch(magic, true)), PlayError::EntryGone);
}

#[test]
fn a_renamed_entry_stays_what_it_was_unless_it_takes_the_name_of_something_else() {
    let mut archer = hero("5e-2024", "profession=Fighter").wears(&["Longbow"]);
    archer.does(PlayAction::Add(Entry::new("feat", "Archery").into()));
    rename(&mut archer, 0, "Old Yew");
    rename(&mut archer, 1, "Eagle Eye");
    assert_eq!(archer.attack("Old Yew"), ["+4", "1d8"]);
    assert_eq!(archer.entry(0).like.unwrap(), "Longbow");

    rename(&mut archer, 1, "Alert");
    let like = Some("Shortbow".into());
    archer.does(PlayAction::Replace(Entry { like, ..archer.entry(0) }.into()));
    assert_eq!(archer.attack("Old Yew"), ["+2", "1d6"]);
}

#[test]
fn an_entry_follows_its_content_when_the_ruleset_renames_that() {
    let mut fighter = hero("5e-2024", "profession=Fighter").wears(&["Longsword"]);
    fighter.0.change_details(|details| details.entries[0].name = "What it was once called".into());
    assert_eq!(fighter.attack("What it was once called"), ["+2", "1d8"]);
}

#[test]
fn more_of_the_same_gear_adds_to_its_quantity() {
    let fighter = with_two_daggers().wears(&["Dagger"]);
    assert_eq!([0, 1].map(|at| fighter.entry(at).quantity), [2, 1]);
}

#[test]
fn weapons_that_are_alike_share_a_bonus_whichever_is_in_hand() {
    let mut fighter = hero("5e-2024", "profession=Fighter");
    for text in ["", "Silvered"] {
        fighter.does(PlayAction::Add(
            Entry { text: text.into(), ..Entry::new("gear", "Mace") }.into(),
        ));
    }
    fighter.does(PlayAction::Adjust(
        Adjustment { weapon: Some("Mace".into()), ..adjustment("to_hit", 2, false) }.into(),
    ));
    fighter.does(PlayAction::Switch(fighter.entry(1).id, true));
    assert_eq!(to_hit(&fighter, "Mace"), "+4");
}

#[test]
fn entries_written_by_hand_get_ids_that_differ_and_do_not_depend_on_their_neighbours() {
    let ids = |names: &[&str]| {
        let mut entries: Vec<_> = names.iter().map(|name| Entry::new("gear", name)).collect();
        Entry::fill_in_ids(&mut entries);
        entries.into_iter().map(|entry| entry.id).collect::<Vec<_>>()
    };
    let (three, one) = (ids(&["Torch", "Rope", "Rope"]), ids(&["Rope"]));
    assert_eq!(three[1], one[0]);
    assert_ne!(three[1], three[2]);
}
