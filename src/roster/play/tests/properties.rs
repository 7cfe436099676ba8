use proptest::prelude::*;

use super::{adjustment, wear};
use crate::dice::{Generator, Seed};
use crate::roster::{Character, Draft, LevelUp, PlayAction, generate};
use crate::rules::Rulesets;

fn acts() -> impl Strategy<Value = PlayAction> {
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
        amount().prop_map(PlayAction::Damage),
        amount().prop_map(PlayAction::Heal),
        (key(), amount()).prop_map(|(key, by)| PlayAction::Count(key.into(), by)),
        (key(), amount()).prop_map(|(key, to)| PlayAction::Set(key.into(), to)),
        key().prop_map(|key| PlayAction::Rest(key.into())),
        key().prop_map(|key| PlayAction::Condition(key.into(), true)),
        (key(), any::<i32>(), any::<bool>()).prop_map(|(key, amount, overrides)| {
            PlayAction::Adjust(adjustment(key, amount, overrides))
        }),
        prop::sample::select(vec!["Plate", "Plate Armor", "Shield", "Dagger"]).prop_map(wear),
        Just(PlayAction::LevelUp(LevelUp::default())),
    ]
}

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn through_any_evening_terms_add_up_and_the_character_can_be_stored(
        which in 0..4_usize, seed in any::<u16>(), level in 1..=20_u32, acts in prop::collection::vec(acts(), 0..8),
    ) {
        let rules = Rulesets::default().iter().nth(which).unwrap().clone();
        let mut chance = Generator::new(&Seed::new(&seed.to_string()));
        let mut character = generate(&rules, 1, level.min(rules.max_level), &mut chance).remove(0);
        prop_assert_eq!(&Draft::of(character.clone(), rules.clone()).finish().unwrap(), &character);
        prop_assert_eq!(character.sheet(&rules).warnings(), Vec::<String>::new());
        prop_assert!(character.sheet(&rules).placings().iter().all(|placing| placing.left() == 0));
        for act in &acts {
            character = character.apply(&rules, act).map_or(character, |(after, _)| after);
        }
        let sheet = character.sheet(&rules);
        for breakdown in sheet.outline().iter().flat_map(|block| &block.lines).flat_map(|line| &line.numbers) {
            prop_assert_eq!(Some(breakdown.terms.iter().map(|term| term.amount).sum()), breakdown.total, "{}", breakdown);
        }
        prop_assert!((0..rules.resources.len()).map(|at| sheet.resource_amount(at)).all(|(now, most)| (0..=most.unwrap_or(now)).contains(&now)));
        prop_assert_eq!(&serde_json::from_str::<Character>(&serde_json::to_string(&character).unwrap()).unwrap(), &character);
    }
}
