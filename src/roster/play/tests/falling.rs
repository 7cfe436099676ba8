//! Having no hit points, however that came to be stored.

use super::{Hero, hero};
use crate::roster::PlayAction;
use crate::rules::Score;

impl Hero {
    fn is(&self, condition: &str) -> bool {
        self.sheet().conditions().contains(&self.1.condition_at(condition).unwrap())
    }
}

/// As the first release stored a fall: the damage, and no condition.
fn fallen(ruleset: &str) -> Hero {
    let mut fighter = hero(ruleset, "profession=Fighter");
    let most = fighter.get("max_hp") as i32;
    fighter.0.change_details(|details| details.marks.set("hp", Score(most)));
    fighter
}

#[test]
fn somebody_stored_with_no_hit_points_is_unconscious_and_wakes_prone() {
    for mut fighter in ["5e-2014", "5e-2024"].map(fallen) {
        assert!(fighter.is("unconscious") && fighter.is("incapacitated"));
        assert_eq!(fighter.get("speed"), 0);
        fighter.does(PlayAction::Heal(1));
        assert!(!fighter.is("unconscious") && fighter.is("prone"));
    }
}

#[test]
fn the_table_can_wake_them_until_the_next_blow() {
    let mut fighter = fallen("5e-2024");
    fighter.does(PlayAction::Condition("unconscious".into(), false));
    assert!(!fighter.is("unconscious"));
    fighter.does(PlayAction::Damage(1.into()));
    assert!(fighter.is("unconscious") && !fighter.0.details().awake_while_down);
}

#[test]
fn a_maximum_that_drops_below_the_damage_taken_is_no_fall() {
    let mut cleric = hero("5e-2024", "profession=Cleric 3").knows(&["Aid", "Bless"]);
    cleric.does(cleric.request("Aid").into());
    cleric.does(cleric.request("Bless").into());
    cleric.does(PlayAction::Set("hp".into(), 2));
    cleric.does(PlayAction::End(cleric.0.details().effects[0].id.clone()));
    assert_eq!(cleric.has("hp"), 2);
    assert!(cleric.sheet().is_concentrating() && !cleric.is("prone"));
}
