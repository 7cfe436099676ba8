//! What happens to a character at the table.

use super::{Loaded, hero, wear};

use crate::roster::{LevelUp, PlayAction, PlayError, PlayEvent, ResourceAmount, SheetChange};
use crate::rules::{Entry, RollRequest, Rolled, Sheet, ValueRef, Verdict};

fn hit_points(now: i64, most: i64) -> PlayEvent {
    PlayEvent::ResourceIsNow(ResourceAmount { name: "Hit Points".into(), now, most: Some(most) })
}

fn ruleset_says(events: &[PlayEvent], part: &str) -> bool {
    events
        .iter()
        .any(|event| matches!(event, PlayEvent::FromRuleset(words) if words.contains(part)))
}

fn is_forbidden(error: PlayError, part: &str) -> bool {
    matches!(error, PlayError::Forbidden(words) if words.contains(part))
}

#[test]
fn damage_wears_through_temporary_points_and_healing_ends_dying() {
    let mut fighter = hero("5e-2024", "race=Human, profession=Fighter 5");
    fighter.does(PlayAction::Set("temporary_hp".into(), 5));
    fighter.does(PlayAction::Condition("concentrating".into(), true));
    let events = fighter.does(PlayAction::Damage(25.into()));
    assert_eq!(events[..2], [PlayEvent::Damaged { taken: 25, stopped: 0 }, hit_points(14, 34)]);
    assert!(ruleset_says(&events, "DC 12 Constitution save"), "{events:?}");
    fighter.does(PlayAction::Damage(20.into()));
    fighter.does(PlayAction::Damage(1.into()));
    assert_eq!((fighter.has("hp"), fighter.has("death_failures")), (0, 1));
    assert!(is_forbidden(fighter.cannot(PlayAction::Rest("long".into())), "at least 1 hit point"));
    let woken = PlayEvent::ConditionEnded("Unconscious".into());
    assert_eq!(
        fighter.does(PlayAction::Heal(99)),
        [PlayEvent::Healed(34), hit_points(34, 34), woken]
    );
    assert_eq!((fighter.has("hp"), fighter.has("death_failures")), (34, 0));
    [34, 1, 1, 1].into_iter().for_each(|blow| drop(fighter.does(PlayAction::Damage(blow.into()))));
    assert!(matches!(
        fighter.does(PlayAction::Heal(2))[..],
        [.., PlayEvent::Revived(_), PlayEvent::ConditionEnded(_)]
    ));
    let events = fighter.does(PlayAction::Damage(36.into()));
    assert_eq!(
        ["kills outright", "Dead", "Dying"].map(|part| ruleset_says(&events, part)),
        [true, true, false]
    );
}

#[test]
fn a_lower_maximum_does_not_wound_and_its_return_does_not_heal() {
    let mut fighter = hero("5e-2014", "race=Elf, profession=Fighter 6");
    fighter.does(PlayAction::Damage(22.into()));
    fighter.does(PlayAction::Set("exhaustion".into(), 4));
    assert_eq!((fighter.has("hp"), fighter.get("max_hp")), (18, 20));
    fighter.does(PlayAction::Set("exhaustion".into(), 3));
    assert_eq!((fighter.has("hp"), fighter.get("max_hp")), (18, 40));
    fighter.does(PlayAction::Damage(18.into()));
    fighter.does(PlayAction::Set("death_successes".into(), 3));
    fighter.does(PlayAction::Damage(1.into()));
    assert_eq!((fighter.has("death_successes"), fighter.has("death_failures")), (0, 1));
}

#[test]
fn each_rest_restores_what_its_edition_says() {
    for (ruleset, dice) in [("5e-2014", 2), ("5e-2024", 5)] {
        let mut hero = hero(ruleset, "profession=Warlock 3 / Cleric 2");
        let luck = Entry {
            uses: "proficiency_bonus".into(),
            rest: Some("short".into()),
            ..Entry::new("feat", "Luck")
        };
        hero.does(PlayAction::Add(luck.into()));
        hero.does(PlayAction::Use(hero.entry(0).id, 3));
        ["pact_slots", "spell_slots_1", "hit_dice_d8"]
            .iter()
            .for_each(|key| drop(hero.does(PlayAction::Set((*key).into(), 0))));
        hero.does(PlayAction::Set("exhaustion".into(), 2));
        assert_eq!(hero.get("speed"), if ruleset == "5e-2014" { 15 } else { 20 });
        hero.does(PlayAction::Rest("short".into()));
        assert_eq!(
            (hero.has("pact_slots"), hero.has("spell_slots_1"), hero.0.details().entries[0].spent),
            (2, 0, 0)
        );
        hero.does(PlayAction::Rest("long".into()));
        assert_eq!(
            (hero.has("spell_slots_1"), hero.has("hit_dice_d8"), hero.has("exhaustion")),
            (3, dice, 1)
        );
    }
}

#[test]
fn a_rest_with_nothing_to_restore_is_still_taken_and_says_what_could_heal() {
    let mut fighter = hero("5e-2024", "profession=Fighter 2");
    let rested = |name: &str| PlayEvent::Rested(name.into());
    assert_eq!(
        fighter.does(PlayAction::Rest("long".into())),
        [rested("Long Rest"), PlayEvent::NothingToRestore]
    );
    fighter.does(PlayAction::Damage(1.into()));
    let hint = PlayEvent::CanRollToHeal("Hit Dice (d10)".into());
    assert_eq!(fighter.does(PlayAction::Rest("short".into())), [rested("Short Rest"), hint]);
}

#[test]
fn a_level_up_can_be_rolled_and_says_what_it_changes() {
    let mut cleric = hero("5e-2024", "race=Elf, profession=Cleric 2, constitution=14");
    let before = cleric.0.clone();
    let nine = PlayAction::LevelUp(LevelUp { rolled: Some(9), ..LevelUp::default() });
    assert_eq!(cleric.cannot(nine), PlayError::NotOnDie { sides: 8 });
    cleric.does(PlayAction::LevelUp(LevelUp { class: None, rolled: Some(1) }));
    cleric.0.choices.set("subclass", "Life Domain".into());
    let changes = SheetChange::between(&before.sheet(&cleric.1), &cleric.sheet());
    for (name, before, after) in [
        ("Hit Points", Some("17"), "20"),
        ("Level 2 Slots", None, "2"),
        ("Level 1 Slots", Some("3"), "4"),
    ] {
        let (name, before, after) = (name.into(), before.map(Into::into), after.into());
        assert!(changes.contains(&SheetChange::Number { name, before, after }), "{changes:?}");
    }
    assert!(
        matches!(&changes[0], SheetChange::NewFeatures(new) if new.contains(&"Disciple of Life".into()))
    );
    cleric.does(PlayAction::LevelUp(LevelUp { class: Some("rogue".into()), ..LevelUp::default() }));
    assert_eq!(
        (cleric.0.calling(), cleric.0.level, cleric.get("max_hp")),
        ("Elf Cleric 3 / Rogue 1".into(), 4, 27)
    );
}

#[test]
fn a_level_that_brings_points_to_place_says_so() {
    let mut fighter = hero("5e-2014", "race=Human, profession=Fighter 2");
    for (level, points_to_place) in [(3, 0), (4, 2)] {
        let class = Some(("Fighter".into(), level));
        let reached = PlayEvent::LevelReached { level, class, points_to_place };
        assert_eq!(fighter.does(PlayAction::LevelUp(LevelUp::default())), [reached]);
    }
}

fn roll(
    sheet: &Sheet,
    number: &ValueRef,
    mode: Option<&str>,
    critical: bool,
    face: usize,
) -> Rolled {
    let request =
        RollRequest { mode: mode.map(Into::into), critical, ..RollRequest::of(number.clone()) };
    sheet.roll(&request, &[], &mut Loaded(face)).unwrap()
}

#[test]
fn rolls_know_advantage_critical_hits_and_rolling_under() {
    let fighter = hero("5e-2024", "profession=Fighter 3, subclass=Champion, strength=16")
        .wears(&["Longsword", "Chain Mail"]);
    let (sheet, sword) = (fighter.sheet(), |key: &str| ValueRef {
        key: key.into(),
        weapon: Some("Longsword".into()),
    });
    let hit = roll(&sheet, &sword("to_hit"), Some("advantage"), false, 19);
    assert_eq!(
        (hit.roll.expression.to_string().as_str(), hit.roll.total, hit.verdict),
        ("2d20kh1 + 5", 24, Some(Verdict::CriticalHit))
    );
    assert_eq!(roll(&sheet, &sword("damage"), Some("Two Hands"), true, 99).roll.total, 23);
    assert_eq!(
        sheet.called_for(&ValueRef::of("stealth")).map(|(mode, why)| (mode.name.as_str(), why)),
        Some(("Disadvantage", "Chain Mail".into()))
    );
    let fist = ValueRef { key: "damage".into(), weapon: Some("Unarmed Strike".into()) };
    assert_eq!(roll(&hero("5e-2024", "strength=3").sheet(), &fist, None, false, 1).roll.total, 0);
    let wanderer = hero("cairn", "willpower=12");
    let save = |face| {
        roll(&wanderer.sheet(), &ValueRef::of("willpower_save"), None, false, face).verdict.unwrap()
    };
    assert_eq!([save(12), save(13)], [Verdict::Success, Verdict::Failure]);
}

#[test]
fn cairn_fills_ten_slots_and_wounds_strength() {
    let mut wanderer =
        hero("cairn", "strength=12, hit_protection=4").wears(&["Plate", "Shield", "Halberd"]);
    assert_eq!(
        (wanderer.get("armor"), wanderer.get("slots_used"), wanderer.0.calling().as_str()),
        (3, 5, "")
    );
    assert!(ruleset_says(&wanderer.does(PlayAction::Damage(9.into())), "Strength falls to 10"));
    assert_eq!((wanderer.has("hp"), wanderer.get("strength_save")), (0, 10));
    wanderer.does(PlayAction::Rest("short".into()));
    wanderer.does(PlayAction::Count("fatigue".into(), 5));
    assert_eq!(wanderer.has("hp"), 0, "a full inventory leaves no Hit Protection");
    assert!(is_forbidden(wanderer.cannot(wear("Torch")), "only 10 slots"));
    wanderer.does(PlayAction::Rest("night".into()));
    assert_eq!((wanderer.has("hp"), wanderer.has("strength_left")), (4, 10));
}
