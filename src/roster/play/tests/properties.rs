use proptest::prelude::*;

use super::{adjustment, wear};
use crate::dice::{Generator, Seed};
use crate::roster::{Character, Draft, LevelUp, PlayAction, generate};
use crate::rules::{Rulesets, Sheet};

/// Some of what any of the built-in rulesets lets this character do just now.
fn allowed_actions(sheet: &Sheet) -> Vec<PlayAction> {
    let (rules, mut allowed) = (sheet.rules, vec![PlayAction::Notes("Owes Bram".into())]);
    if let Some(health) = &rules.health {
        let (now, most) = sheet.resource_amount(health.resource.at);
        allowed.push(PlayAction::Damage(3.into()));
        allowed.extend((Some(now) < most).then_some(PlayAction::Heal(2)));
    }
    let held =
        rules.resources.iter().enumerate().filter(|(at, _)| sheet.resource_amount(*at).0 > 0);
    allowed.extend(held.map(|(_, resource)| PlayAction::Count(resource.key.clone(), -1)));
    let open = rules.rests.iter().filter(|rest| sheet.messages(&rest.unless).is_empty());
    allowed.extend(open.map(|rest| PlayAction::Rest(rest.key.clone())));
    for entry in sheet.details.entries.iter().take(2) {
        allowed.extend([
            PlayAction::Switch(entry.id.clone(), false),
            PlayAction::Remove(entry.id.clone()),
        ]);
    }
    allowed
}

fn any_action() -> impl Strategy<Value = PlayAction> {
    let amount = || prop_oneof![-3..30_i64, Just(i64::MAX), Just(i64::MIN)];
    let key = || {
        prop::sample::select(vec![
            "hp",
            "fatigue",
            "exhaustion",
            "gp",
            "temporary_hp",
            "speed",
            "strength",
            "max_hp",
            "long",
            "week",
            "grappled",
        ])
    };
    prop_oneof![
        amount().prop_map(|amount| PlayAction::Damage(amount.into())),
        amount().prop_map(PlayAction::Heal),
        (key(), amount()).prop_map(|(key, by)| PlayAction::Count(key.into(), by)),
        (key(), amount()).prop_map(|(key, to)| PlayAction::Set(key.into(), to)),
        key().prop_map(|key| PlayAction::Rest(key.into())),
        key().prop_map(|key| PlayAction::Condition(key.into(), true)),
        (key(), any::<i32>(), any::<bool>()).prop_map(|(key, amount, overrides)| {
            PlayAction::Adjust(adjustment(key, amount, overrides).into())
        }),
        prop::sample::select(vec!["Plate", "Plate Armor", "Shield", "Dagger"]).prop_map(wear),
        Just(PlayAction::LevelUp(LevelUp::default())),
    ]
}

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn through_any_evening_terms_add_up_and_the_character_can_be_stored(
        which in 0..4_usize, seed in any::<u16>(), level in 1..=20_u32, acts in prop::collection::vec((any_action(), any::<prop::sample::Index>()), 1..6),
    ) {
        let rules = Rulesets::default().iter().nth(which).unwrap().clone();
        let mut chance = Generator::new(&Seed::new(&seed.to_string()));
        let mut character = generate(&rules, 1, level.min(rules.max_level), &mut chance, &|_| true).remove(0);
        prop_assert_eq!(&Draft::of(character.clone(), rules.clone()).finish().unwrap(), &character);
        prop_assert_eq!(character.sheet(&rules).warnings(), []);
        prop_assert!(character.sheet(&rules).placings().iter().all(|placing| placing.left() == 0));
        for (wild, pick) in &acts {
            // Whatever is thrown at a sheet is done or refused, and what the rules allow is done.
            character = character.apply(&rules, wild).map_or(character, |(after, _)| after);
            let allowed = allowed_actions(&character.sheet(&rules));
            let action = pick.get(&allowed);
            let outcome = character.apply(&rules, action);
            prop_assert!(outcome.is_ok(), "{:?} gave {:?}", action, outcome);
            character = outcome.unwrap().0;
        }
        let sheet = character.sheet(&rules);
        for breakdown in sheet.outline().iter().flat_map(|block| &block.lines).flat_map(|line| &line.numbers) {
            prop_assert_eq!(Some(breakdown.terms.iter().map(|term| term.amount).sum()), breakdown.total, "{}", breakdown);
        }
        prop_assert!((0..rules.resources.len()).map(|at| sheet.resource_amount(at)).all(|(now, most)| (0..=most.unwrap_or(now)).contains(&now)));
        prop_assert_eq!(&serde_json::from_str::<Character>(&serde_json::to_string(&character).unwrap()).unwrap(), &character);
    }
}
