use std::sync::Arc;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::roster::{Change, Roster};
use crate::rules::Rulesets;

/// A 5E fighter, with `more` set by JSON pointer.
fn mira(more: &[(&str, Value)]) -> Character {
    let mut stored = json!({
        "id": "1", "name": "Mira", "ruleset": "5e-2024", "level": 1,
        "choices": {"profession": "Fighter"}, "attributes": {"strength": 15, "constitution": 10},
    });
    for (path, value) in more {
        let place = fields::keys_of(path).into_iter().fold(&mut stored, |here, key| &mut here[key]);
        *place = value.clone();
    }
    serde_json::from_value(stored).unwrap()
}

fn gear(items: Value) -> Character {
    mira(&[("/sheet/entries", items)])
}

/// Each conflict as `field: current | other`.
fn conflicts(character: &Character) -> Vec<String> {
    let rules = Rulesets::default().or_missing(&character.ruleset);
    let words = character.conflicts.iter().map(|one| one.in_words(character, &rules));
    words.map(|words| format!("{}: {} | {}", words.field, words.current, words.other)).collect()
}

/// One machine's copy of a roster.
#[derive(Clone, Default)]
struct Machine(Roster, History);

impl Machine {
    fn with(characters: &[Character]) -> Self {
        let mut machine = Self::default();
        machine.saves(characters.iter().cloned().map(Arc::new).collect());
        machine
    }

    fn saves(&mut self, roster: Roster) {
        self.1.catch_up(&self.0);
        self.1.record(&self.0, &roster);
        self.0 = roster;
    }

    fn edits(&mut self, change: impl Fn(&mut Character)) {
        let edit = |one: &Arc<Character>| {
            let mut one = (**one).clone();
            change(&mut one);
            Arc::new(one)
        };
        self.saves(self.0.iter().map(edit).collect());
    }

    fn merges(&mut self, other: &Self) -> Vec<Change> {
        let mut other = other.clone();
        other.1.catch_up(&other.0);
        self.1.catch_up(&self.0);
        let changes = changes_to_merge((&self.0, &self.1), (&other.0, &other.1));
        self.0.apply(&changes);
        self.1.join(&other.1, &changes);
        assert!(self.1.ends_in(&self.0));
        changes
    }

    fn first(&self) -> &Character {
        self.0.iter().next().unwrap()
    }
}

/// Merges with the base at hand, and again with only the histories. The two must agree.
fn merged(base: Character, ours: Character, theirs: Character) -> Character {
    let direct = merge_versions(Some(&base), &ours, &theirs);
    let start = Machine::with(&[base]);
    let [mut here, there] = [ours, theirs].map(|version| {
        let mut machine = start.clone();
        machine.edits(|one| *one = version.clone());
        machine
    });
    here.merges(&there);
    assert_eq!(*here.first(), direct);
    direct
}

#[test]
fn edits_to_different_fields_make_one_character() {
    let ours = [("/name", json!("Vale")), ("/sheet/marks/hp", json!(3)), ("/pet", json!("owl"))];
    let theirs = [("/attributes/strength", json!(8)), ("/sheet/marks/gp", json!(9))];
    let both = merged(mira(&[]), mira(&ours), mira(&theirs));
    assert_eq!(both, mira(&[&ours[..], &theirs].concat()));
}

#[test]
fn lists_merge_item_by_item() {
    let tagged = |tags: Value| mira(&[("/tags", tags)]);
    let both = merged(
        tagged(json!(["a", "b"])),
        tagged(json!(["b", "c/~"])),
        tagged(json!(["a", "b", "d"])),
    );
    assert_eq!(both.tags, ["b", "c/~", "d"]);

    let base = gear(json!([{"name": "Torch"}, {"name": "Rope"}]));
    let ours = gear(json!([{"name": "Rope", "quantity": 2}]));
    let theirs =
        gear(json!([{"name": "Axe"}, {"name": "Torch"}, {"name": "Rope", "active": true}]));
    let expected = gear(json!([{"name": "Rope", "quantity": 2, "active": true}, {"name": "Axe"}]));
    assert_eq!(merged(base, ours, theirs), expected);
}

#[test]
fn a_field_changed_two_ways_keeps_both_values_until_one_is_picked() {
    let hurt = |damage: i32, name: &str| {
        mira(&[("/sheet/marks/hp", json!(damage)), ("/name", json!(name))])
    };
    let both = merged(mira(&[]), hurt(3, "Vale"), hurt(4, "Wren"));
    // A fighter with no Constitution bonus starts with 10 hit points.
    assert_eq!(conflicts(&both), ["Name: Vale | Wren", "Hit Points: 7 of 10 | 6 of 10"]);
    let [name, health] = &both.conflicts[..] else { panic!("not two conflicts") };
    assert_eq!(
        both.resolve(name, Version::Current).resolve(health, Version::Other),
        hurt(4, "Vale")
    );
}

#[test]
fn an_item_removed_here_and_changed_there_is_a_conflict() {
    let theirs = gear(json!([{"name": "Rope", "quantity": 2}]));
    let both = merged(gear(json!([{"name": "Rope"}])), mira(&[]), theirs.clone());
    assert_eq!(conflicts(&both), ["Rope: Removed | Rope, quantity 2"]);
    assert_eq!(both.resolve(&both.conflicts[0], Version::Other), theirs);
    assert_eq!(both.resolve(&both.conflicts[0], Version::Current), mira(&[]));
}

#[test]
fn an_edit_to_one_of_two_daggers_never_lands_on_the_other() {
    let plain = json!({"instance_id": "1", "name": "Dagger"});
    let magic = |quantity| json!({"instance_id": "2", "name": "Dagger", "quantity": quantity});
    let both = merged(
        gear(json!([plain, magic(1)])),
        gear(json!([magic(1)])),
        gear(json!([plain, magic(5)])),
    );
    assert_eq!(both, gear(json!([magic(5)])));
}

#[test]
fn an_entry_renamed_here_and_changed_there_has_both_changes() {
    let rope = |name: &str, quantity| {
        gear(json!([{"instance_id": "1", "name": name, "quantity": quantity}]))
    };
    assert_eq!(merged(rope("Rope", 1), rope("Cord", 1), rope("Rope", 2)), rope("Cord", 2));
}

#[test]
fn two_different_level_ups_are_one_conflict_and_the_levels_add_up() {
    let classes = json!([{"name": "Fighter", "level": 1}, {"name": "Wizard", "level": 1}]);
    let theirs = mira(&[("/level", json!(2)), ("/sheet/classes", classes)]);
    let both = merged(mira(&[]), mira(&[("/level", json!(3))]), theirs.clone());
    assert_eq!(conflicts(&both), ["Classes: Fighter 3 | Fighter 1 / Wizard 1"]);
    assert_eq!(both.resolve(&both.conflicts[0], Version::Other), theirs);
}

#[test]
fn a_removal_is_merged_unless_the_other_side_has_changed_that_character() {
    let start = Machine::with(&[mira(&[])]);
    let (mut removed, mut edited) = (start.clone(), start.clone());
    removed.saves(Roster::default());
    edited.edits(|one| one.name = "Vale".into());
    for (other, left) in [(&start, 0), (&edited, 1)] {
        for (mut ours, theirs) in [(removed.clone(), other), (other.clone(), &removed)] {
            ours.merges(theirs);
            assert_eq!(ours.0.len(), left);
        }
    }
}

#[test]
fn a_settled_conflict_stays_settled_on_both_machines() {
    let (mut here, mut there) = (Machine::with(&[mira(&[])]), Machine::with(&[mira(&[])]));
    here.edits(|one| one.name = "Vale".into());
    there.edits(|one| one.name = "Wren".into());
    here.merges(&there);
    let before_the_pick = there.clone();
    there.merges(&here);
    assert_eq!(conflicts(there.first()), ["Name: Vale | Wren"]);
    here.edits(|one| *one = one.resolve(&one.conflicts[0], Version::Current));
    there.merges(&here);
    assert_eq!(*there.first(), mira(&[("/name", json!("Vale"))]));
    assert_eq!(here.merges(&before_the_pick), []);
}

#[test]
fn copies_with_no_past_in_common_lose_no_value() {
    let alone = |more| Machine([Arc::new(mira(more))].into_iter().collect(), History::default());
    let (ours, theirs) =
        ([("/tags", json!(["a"]))], [("/tags", json!(["b"])), ("/name", json!("Wren"))]);
    let mut here = alone(&ours);
    here.merges(&alone(&theirs));
    assert_eq!(here.first().tags, ["a", "b"]);
    assert_eq!(conflicts(here.first()), ["Name: Mira | Wren"]);
}

#[test]
fn the_history_is_bounded_and_a_full_one_still_merges() {
    let mut here = Machine::with(&[mira(&[])]);
    (0..1_200).for_each(|number| here.edits(|one| one.description = number.to_string()));
    assert_eq!(
        serde_json::to_value(&here.1).unwrap()["revisions"].as_array().unwrap().len(),
        1_000
    );
    let mut there = here.clone();
    there.edits(|one| one.name = "Wren".into());
    (0..50).for_each(|number| here.edits(|one| one.description = number.to_string()));
    here.merges(&there);
    assert_eq!(*here.first(), mira(&[("/name", json!("Wren")), ("/description", json!("49"))]));
}

#[test]
fn a_copy_from_before_the_oldest_remembered_save_overrules_nothing() {
    let mut old = Machine::with(&[mira(&[])]);
    old.edits(|one| one.name = "Wren".into());
    let mut here = old.clone();
    here.edits(|one| one.name = "Mira".into());
    (0..1_001).for_each(|number| here.edits(|one| one.level = number % 2 + 1));
    assert!(here.1.is_far_ahead_of(&old.1) && !old.1.is_far_ahead_of(&here.1));
    here.merges(&old);
    assert_eq!(conflicts(here.first()), ["Name: Mira | Wren"]);
}

#[test]
fn after_a_merge_going_back_to_the_first_value_is_a_change() {
    let (mut here, mut there) = (Machine::with(&[mira(&[])]), Machine::with(&[mira(&[])]));
    here.edits(|one| (one.name, one.tags, one.level) = ("Vale".into(), vec!["x".into()], 2));
    there.edits(|one| (one.name, one.tags) = ("Vale".into(), vec!["x".into()]));
    here.merges(&there);
    here.edits(|one| (one.name, one.tags) = ("Mira".into(), Vec::new()));
    assert_eq!(here.merges(&there), []);
    there.edits(|one| one.name = "Wren".into());
    here.merges(&there);
    assert_eq!(conflicts(here.first()), ["Name: Mira | Wren"]);
}

#[test]
fn somebody_who_was_added_on_one_side_may_have_come_with_any_values() {
    let named = |name: &str| mira(&[("/name", json!(name))]);
    let (mut here, mut there) = (Machine::with(&[named("Vale")]), Machine::with(&[mira(&[])]));
    there.edits(|one| one.name = "Wren".into());
    here.merges(&there);
    assert_eq!(conflicts(here.first()), ["Name: Vale | Wren"]);

    // She was moved here from that roster.
    there.saves(Roster::default());
    assert_eq!(Machine::with(&[named("Wren")]).merges(&there), []);
}

#[test]
fn a_removal_is_merged_after_an_edit_has_undone_an_earlier_one() {
    let (mut here, mut there) = (Machine::with(&[mira(&[])]), Machine::with(&[mira(&[])]));
    here.saves(Roster::default());
    there.edits(|one| one.name = "Wren".into());
    here.merges(&there);
    there.saves(Roster::default());
    here.merges(&there);
    assert_eq!(here.0.len(), 0);
}

#[test]
fn a_conflict_outlasts_its_entry_being_renamed() {
    let rope =
        |name: &str, text: &str| gear(json!([{"instance_id": "1", "name": name, "text": text}]));
    let both = merged(rope("Rope", ""), rope("Rope", "Silk"), rope("Rope", "Hemp"));
    let mut renamed = Character { conflicts: both.conflicts, ..rope("Cord", "Silk") };
    renamed.drop_settled_conflicts();
    assert_eq!(conflicts(&renamed), ["Cord: text: Silk | Hemp"]);
    assert_eq!(renamed.resolve(&renamed.conflicts[0], Version::Other), rope("Cord", "Hemp"));
}

#[test]
fn a_conflict_written_by_hand_cannot_make_a_character_unreadable() {
    let deep = mira(&[("/merge_conflicts", json!([{"other": {"/a".repeat(200): 1}}]))]);
    assert_eq!(deep.resolve(&deep.conflicts[0], Version::Other), mira(&[]));
    assert_eq!(mira(&[("/merge_conflicts", Value::Null)]), mira(&[]));
}

const PATHS: [&str; 5] =
    ["/name", "/description", "/choices/race", "/sheet/notes", "/sheet/marks/hp"];

/// A character with a small number in each of [`PATHS`].
fn numbered(numbers: [u8; 5]) -> Character {
    let value = |number: u8| json!(number.to_string());
    mira(&PATHS.into_iter().zip(numbers.map(value)).collect::<Vec<_>>())
}

fn edits() -> impl Strategy<Value = Vec<(usize, u8)>> {
    prop::collection::vec((0..5_usize, 0..3_u8), 0..8)
}

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn only_what_both_sides_changed_differently_is_a_conflict(ours in edits(), theirs in edits()) {
        // Two machines whose first saves are just the same have not parted yet.
        let first_save = |edits: &[(usize, u8)]| edits.iter().copied().find(|(_, number)| *number != 0);
        prop_assume!(first_save(&ours) != first_save(&theirs));
        let play = |edits: Vec<(usize, u8)>| {
            let (mut machine, mut numbers) = (Machine::with(&[numbered([0; 5])]), [0; 5]);
            for (field, number) in edits {
                numbers[field] = number;
                machine.edits(|one| *one = numbered(numbers));
            }
            (machine, numbers)
        };
        let ((mut here, ours), (mut there, theirs)) = (play(ours), play(theirs));
        here.merges(&there);
        let keeping = |version| {
            let merged = here.first();
            merged.conflicts.iter().fold(merged.clone(), |one, conflict| one.resolve(conflict, version))
        };
        let preferring = |first: [u8; 5], second: [u8; 5]| {
            numbered(std::array::from_fn(|at| if first[at] == 0 { second[at] } else { first[at] }))
        };
        prop_assert_eq!(keeping(Version::Current), preferring(ours, theirs));
        prop_assert_eq!(keeping(Version::Other), preferring(theirs, ours));
        let disputed = (0..5).filter(|at| ours[*at] != 0 && theirs[*at] != 0 && ours[*at] != theirs[*at]);
        prop_assert_eq!(here.first().conflicts.len(), disputed.count());

        prop_assert_eq!(here.clone().merges(&there), [], "merging twice changes nothing");
        there.merges(&here);
        prop_assert_eq!(there.0, here.0, "the other machine comes to the same roster");
    }

    #[test]
    fn machines_that_keep_to_their_own_fields_never_conflict_however_they_sync(
        steps in prop::collection::vec((0..3_usize, 0..3_usize), 0..25),
    ) {
        let mut machines = [0; 3].map(|_| (Machine::with(&[numbered([0; 5])]), [0; 5]));
        for (at, other) in steps {
            let (copy, theirs) = machines[other].clone();
            let (machine, numbers) = &mut machines[at];
            if at == other {
                numbers[at] += 1;
                machine.edits(|one| *one = numbered(*numbers));
            } else {
                machine.merges(&copy);
                *numbers = std::array::from_fn(|field| numbers[field].max(theirs[field]));
            }
            prop_assert_eq!(machine.first(), &numbered(*numbers));
        }
    }
}
