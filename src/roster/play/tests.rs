use proptest::prelude::*;

use crate::dice::{Chance, Die, Generator, Seed};
use crate::roster::{Act, Character, CharacterId, Draft, Field, LevelUp, generate};
use crate::rules::{Adjustment, Bonus, Entry, How, Keyed, Number, Rulesets, Score, Sheet};

struct Hero(Character, std::sync::Arc<crate::rules::Ruleset>);

/// `fields` are as in `profession=Cleric 5, wisdom=16`.
fn draft(ruleset: &str, fields: &str) -> Draft {
    let ruleset = Rulesets::default().get(ruleset).unwrap().clone();
    let mut draft =
        Draft::of(Character::blank(CharacterId::from_bits(1), &ruleset), ruleset.clone());
    draft.set(&Field::Name, "Hero");
    draft.allow_custom();
    for (key, typed) in fields.split(", ").filter_map(|pair| pair.split_once('=')) {
        let is_score = ruleset.attribute(key).is_some();
        draft.set(
            &if is_score { Field::Attribute(key.into()) } else { Field::Choice(key.into()) },
            typed,
        );
    }
    draft
}

fn hero(ruleset: &str, fields: &str) -> Hero {
    let draft = draft(ruleset, fields);
    Hero(draft.finish().unwrap(), draft.ruleset().clone())
}

impl Hero {
    fn sheet(&self) -> Sheet<'_> {
        self.0.sheet(&self.1)
    }
    fn get(&self, key: &str) -> i64 {
        self.sheet().get(key).unwrap()
    }
    fn has(&self, resource: &str) -> i64 {
        self.sheet().stock(self.1.resource_at(resource).unwrap()).0
    }
    fn why(&self, key: &str) -> String {
        self.sheet().explain(&Number::of(key)).unwrap().to_string()
    }
    fn does(&mut self, act: Act) -> String {
        let told;
        (self.0, told) = self.0.after(&self.1, &act).unwrap();
        told
    }
    fn cannot(&self, act: Act) -> String {
        self.0.after(&self.1, &act).unwrap_err()
    }
    fn wears(mut self, gear: &[&str]) -> Self {
        gear.iter().for_each(|name| drop(self.does(wear(name))));
        self
    }
    fn attack(&self, name: &str) -> [String; 2] {
        let sheet = self.sheet();
        let weapon = sheet.weapons().into_iter().find(|weapon| weapon.name == name).unwrap();
        [sheet.to_hit(&weapon), sheet.damage(&weapon)].map(|found| found.unwrap().1.shown)
    }
    fn slots(&self) -> Vec<i64> {
        (1..=9)
            .map(|level| self.has(&format!("spell_slots_{level}")))
            .take_while(|slots| *slots > 0)
            .collect()
    }
}

fn wear(name: &str) -> Act {
    Act::Add(Entry { active: true, ..Entry::new("gear", name) }.into())
}

fn adjustment(to: &str, amount: i32, overrides: bool) -> Adjustment {
    Adjustment { to: to.into(), name: "Gift".into(), amount, overrides, ..Adjustment::default() }
}

fn place(offer: &str, points: &[(&str, i32)]) -> Act {
    let (mut own, mut all) = (Keyed::default(), Keyed::default());
    points.iter().for_each(|(key, points)| own.set(key, Score(*points)));
    all.set(offer, own);
    Act::Place(all)
}

/// Every die shows this face, or its highest.
struct Loaded(usize);

impl Chance for Loaded {
    fn roll(&mut self) -> Die {
        Die::FACES[0]
    }
    fn pick(&mut self, count: usize) -> usize {
        self.0.min(count) - 1
    }
}

#[test]
fn armour_class_comes_from_what_is_worn_and_says_so() {
    let cleric = hero("5e-2024", "profession=Cleric, dexterity=16").wears(&[
        "Plate Armor",
        "Chain Shirt",
        "Shield",
    ]);
    assert_eq!(
        cleric.why("armor_class"),
        "AC 17 = Chain Shirt 13 + Dexterity 2 (at most 2) + Shield 2"
    );
    let nimble = |class: &str, gear| {
        hero(
            "5e-2014",
            &format!("race=Tiefling, profession={class}, dexterity=20, constitution=14, wisdom=16"),
        )
        .wears(gear)
        .get("armor_class")
    };
    assert_eq!([nimble("Wizard", &[]), nimble("Wizard", &["Ring Mail"])], [15, 14]);
    assert_eq!(
        [nimble("Barbarian", &["Shield"]), nimble("Monk", &[]), nimble("Monk", &["Shield"])],
        [19, 18, 17]
    );
    assert_eq!(nimble("Barbarian 1 / Monk 1", &[]), 18);
}

#[test]
fn hit_points_count_each_level_of_each_class() {
    let dwarf =
        hero("5e-2014", "race=Hill Dwarf, profession=Druid 2 / Barbarian 1, constitution=12");
    assert_eq!(
        dwarf.why("max_hp"),
        "Max HP 29 = Druid hit dice 13 (d8: 8 + 5) + Barbarian hit dice 7 (d12: 7) + Constitution 6 (2 × 3 levels) + Dwarven Toughness 3 (level 3)"
    );
    assert_eq!(
        (dwarf.has("hit_dice_d8"), dwarf.has("hit_dice_d12"), dwarf.get("speed")),
        (2, 1, 25)
    );
    assert_eq!(
        (dwarf.get("wisdom_save"), dwarf.get("strength_save")),
        (2, 0),
        "only the first class trains saves"
    );
    assert_eq!(hero("5e-2024", "race=Elf, profession=Wizard 3, constitution=1").get("max_hp"), 3);
    assert_eq!(hero("5e-2024", "race=Tortle, profession=Blood Hunter (d10) 3").get("max_hp"), 22);
    let draconic = |level| {
        hero(
            "5e-2024",
            &format!("race=Elf, profession=Sorcerer {level}, subclass=Draconic Sorcery"),
        )
        .get("max_hp")
    };
    assert_eq!([draconic(2), draconic(3)], [10, 17]);
}

#[test]
fn spell_slots_follow_each_edition_s_rules_for_several_classes() {
    let slots = |ruleset, classes: &str| hero(ruleset, &format!("profession={classes}")).slots();
    assert_eq!(slots("5e-2014", "Wizard 20"), [4, 3, 3, 3, 3, 2, 2, 1, 1]);
    assert_eq!([slots("5e-2014", "Paladin 1"), slots("5e-2024", "Paladin 1")], [vec![], vec![2]]);
    assert_eq!(slots("5e-2014", "Paladin 5 / Fighter 1"), [4, 2]);
    assert_eq!(
        [slots("5e-2014", "Paladin 3 / Cleric 1"), slots("5e-2024", "Paladin 3 / Cleric 1")],
        [vec![3], vec![4, 2]]
    );
    let warlock = hero("5e-2024", "profession=Warlock 5, charisma=17");
    assert_eq!(
        (warlock.slots(), warlock.has("pact_slots"), warlock.get("pact_slot_level")),
        (vec![], 2, 3)
    );
    assert_eq!((warlock.get("spell_save_dc"), warlock.get("spell_attack")), (14, 6));
}

#[test]
fn a_weapon_uses_the_right_score_and_only_its_own_bonus() {
    let mut wizard = hero("5e-2024", "profession=Wizard, strength=8, dexterity=16").wears(&[
        "Dagger",
        "Longsword",
        "Longbow",
    ]);
    let bonuses = vec![Bonus::new("to_hit", How::Add, 1), Bonus::new("damage", How::Add, 1)];
    wizard.does(Act::Add(
        Entry { like: Some("Dagger".into()), bonuses, ..Entry::new("gear", "Sting") }.into(),
    ));
    wizard.does(Act::Add(Entry::new("feat", "Archery").into()));
    assert_eq!(
        ["Dagger", "Sting", "Longsword", "Longbow"].map(|name| wizard.attack(name).join(", ")),
        ["+5, 1d4 + 3", "+6, 1d4 + 4", "−1, 1d8 − 1", "+5, 1d8 + 3"]
    );
    assert_eq!(
        hero("5e-2024", "profession=Monk 5, dexterity=16").attack("Unarmed Strike"),
        ["+6", "1d8 + 3"]
    );
}

#[test]
fn training_adds_proficiency_once_or_twice() {
    let mut bard =
        hero("5e-2024", "profession=Bard 5, background=Criminal, dexterity=14, wisdom=9");
    assert_eq!([bard.get("stealth"), bard.get("acrobatics"), bard.get("initiative")], [5, 3, 5]);
    bard.does(Act::Train("Perception".into(), 2));
    assert_eq!(
        bard.why("perception"),
        "Perception +5 = Wisdom −1 + Expertise 6 (2 × Proficiency Bonus 3)"
    );
    assert_eq!(bard.get("passive_perception"), 15);
}

#[test]
fn points_are_placed_only_where_their_offer_allows() {
    assert!(hero("5e-2024", "profession=Cleric").sheet().placings().is_empty());
    let mut cleric = hero("5e-2024", "profession=Cleric 4, background=Acolyte, wisdom=17");
    assert!(
        cleric
            .cannot(place("background", &[("strength", 1)]))
            .contains("Intelligence, Wisdom or Charisma")
    );
    assert!(cleric.cannot(place("background", &[("wisdom", 3)])).contains("at most 2"));
    cleric.does(place("background", &[("wisdom", 2), ("charisma", 1)]));
    assert!(cleric.cannot(place("improvement", &[("wisdom", 2)])).contains("past 20"));
    cleric.does(place("improvement", &[("wisdom", 1)]));
    assert_eq!(
        cleric.why("wisdom"),
        "Wisdom 20 = base score 17 + Ability Score Improvement 1 + Background 2"
    );
}

#[test]
fn damage_wears_through_temporary_points_and_healing_ends_dying() {
    let mut fighter = hero("5e-2024", "race=Human, profession=Fighter 5");
    fighter.does(Act::Set("temporary_hp".into(), 5));
    fighter.does(Act::Condition("concentrating".into(), true));
    assert_eq!(
        fighter.does(Act::Damage(25)),
        "Took 25 damage. Hit Points: 14 of 34. To keep concentrating, make a DC 12 Constitution save"
    );
    fighter.does(Act::Damage(20));
    fighter.does(Act::Damage(1));
    assert_eq!((fighter.has("hp"), fighter.has("death_failures")), (0, 1));
    assert!(fighter.cannot(Act::Rest("long".into())).contains("at least 1 hit point"));
    fighter.does(Act::Heal(99));
    assert_eq!((fighter.has("hp"), fighter.has("death_failures")), (34, 0));
}

#[test]
fn a_lower_maximum_does_not_wound_and_its_return_does_not_heal() {
    let mut fighter = hero("5e-2014", "race=Elf, profession=Fighter 6");
    fighter.does(Act::Damage(22));
    fighter.does(Act::Set("exhaustion".into(), 4));
    assert_eq!((fighter.has("hp"), fighter.get("max_hp")), (18, 20));
    fighter.does(Act::Set("exhaustion".into(), 3));
    assert_eq!((fighter.has("hp"), fighter.get("max_hp")), (18, 40));
    fighter.does(Act::Damage(18));
    fighter.does(Act::Set("death_successes".into(), 3));
    fighter.does(Act::Damage(1));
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
        hero.does(Act::Add(luck.clone().into()));
        hero.does(Act::Use(luck.into(), 3));
        ["pact_slots", "spell_slots_1", "hit_dice_d8"]
            .iter()
            .for_each(|key| drop(hero.does(Act::Set((*key).into(), 0))));
        hero.does(Act::Set("exhaustion".into(), 2));
        assert_eq!(hero.get("speed"), if ruleset == "5e-2014" { 15 } else { 20 });
        hero.does(Act::Rest("short".into()));
        assert_eq!(
            (hero.has("pact_slots"), hero.has("spell_slots_1"), hero.0.details().entries[0].spent),
            (2, 0, 0)
        );
        hero.does(Act::Rest("long".into()));
        assert_eq!(
            (hero.has("spell_slots_1"), hero.has("hit_dice_d8"), hero.has("exhaustion")),
            (3, dice, 1)
        );
    }
}

#[test]
fn a_bonus_or_an_override_is_marked_and_can_be_removed() {
    let mut hero = hero("5e-2024", "");
    let untouched = hero.0.clone();
    hero.does(Act::Adjust(adjustment("dexterity", 4, false)));
    hero.does(Act::Adjust(adjustment("initiative", -1, true)));
    assert_eq!(hero.why("initiative"), "Initiative −1 = Dexterity 2 − Gift 3 (override to −1)");
    hero.does(Act::Unadjust(adjustment("initiative", -1, true)));
    hero.does(Act::Unadjust(adjustment("dexterity", 4, false)));
    assert_eq!(hero.0, untouched);
    let circle = Entry {
        bonuses: vec![Bonus::new("dexterity", How::Add, "armor_class")],
        ..Entry::new("feat", "Circle")
    };
    assert!(hero.cannot(Act::Add(circle.into())).contains("depend on itself"));
}

#[test]
fn a_level_up_can_be_rolled_and_says_what_it_changes() {
    let mut cleric = hero("5e-2024", "race=Elf, profession=Cleric 2, constitution=14");
    let before = cleric.0.clone();
    assert!(
        cleric
            .cannot(Act::LevelUp(LevelUp { rolled: Some(9), ..LevelUp::default() }))
            .contains("1 to 8")
    );
    cleric.does(Act::LevelUp(LevelUp {
        class: None,
        rolled: Some(1),
        option: Some("Life Domain".into()),
    }));
    let told: Vec<_> = before
        .differences(&cleric.0, &cleric.1)
        .iter()
        .map(|d| format!("{} {}>{}", d.name, d.before, d.after))
        .collect();
    for expected in ["Hit Points 17>20", "Level 2 Slots >2", "Level 1 Slots 3>4"] {
        assert!(told.contains(&expected.to_owned()), "{told:?}");
    }
    assert!(told[0].contains("Disciple of Life"), "{told:?}");
    cleric.does(Act::LevelUp(LevelUp { class: Some("rogue".into()), ..LevelUp::default() }));
    assert_eq!(
        (cleric.0.calling(), cleric.0.level, cleric.get("max_hp")),
        ("Elf Cleric 3 / Rogue 1".into(), 4, 27)
    );
}

#[test]
fn a_subclass_is_offered_until_each_class_has_one_even_if_they_are_custom() {
    let rules = Rulesets::default().or_missing("5e-2014");
    let mut character = draft("5e-2014", "profession=Druid 5 / Barbarian 5").so_far();
    for (held, is_offered) in [("Moon", true), ("Moon / Totem", false)] {
        character.choices.set("subclass", held.into());
        assert_eq!(character.openings(&rules, "Druid").len(), usize::from(is_offered), "{held}");
    }
}

#[test]
fn rolls_know_advantage_critical_hits_and_rolling_under() {
    let fighter = hero("5e-2024", "profession=Fighter 3, subclass=Champion, strength=16")
        .wears(&["Longsword", "Chain Mail"]);
    let (sheet, sword) =
        (fighter.sheet(), |key: &str| Number { key: key.into(), weapon: Some("Longsword".into()) });
    let hit = sheet.roll(&sword("to_hit"), Some("advantage"), false, &mut Loaded(19)).unwrap();
    assert_eq!(
        (hit.roll.expression.to_string().as_str(), hit.roll.total, hit.verdict),
        ("2d20kh1 + 5", 24, Some("Critical hit"))
    );
    assert_eq!(
        sheet.roll(&sword("damage"), Some("Two Hands"), true, &mut Loaded(99)).unwrap().roll.total,
        23
    );
    assert_eq!(
        sheet.called_for(&Number::of("stealth")),
        Some(("Disadvantage".into(), "Chain Mail".into()))
    );
    let fist = Number { key: "damage".into(), weapon: Some("Unarmed Strike".into()) };
    assert_eq!(
        hero("5e-2024", "strength=3")
            .sheet()
            .roll(&fist, None, false, &mut Loaded(1))
            .unwrap()
            .roll
            .total,
        0
    );
    let wanderer = hero("cairn", "willpower=12");
    let save = |face| {
        wanderer
            .sheet()
            .roll(&Number::of("willpower_save"), None, false, &mut Loaded(face))
            .unwrap()
            .verdict
            .unwrap()
    };
    assert_eq!([save(12), save(13)], ["Success", "Failure"]);
}

#[test]
fn cairn_fills_ten_slots_and_wounds_strength() {
    let mut wanderer =
        hero("cairn", "strength=12, hit_protection=4").wears(&["Plate", "Shield", "Halberd"]);
    assert_eq!(
        (wanderer.get("armor"), wanderer.get("slots_used"), wanderer.0.calling().as_str()),
        (3, 5, "")
    );
    assert!(wanderer.does(Act::Damage(9)).contains("Strength falls to 10"));
    assert_eq!((wanderer.has("hp"), wanderer.get("strength_save")), (0, 10));
    wanderer.does(Act::Rest("short".into()));
    wanderer.does(Act::Count("fatigue".into(), 5));
    assert_eq!(wanderer.has("hp"), 0, "a full inventory leaves no Hit Protection");
    assert!(wanderer.cannot(wear("Torch")).contains("only 10 slots"));
    wanderer.does(Act::Rest("night".into()));
    assert_eq!((wanderer.has("hp"), wanderer.has("strength_left")), (4, 10));
}

#[test]
fn classes_and_scores_that_break_the_rules_are_refused() {
    let problem = |fields| draft("5e-2024", fields).finish().unwrap_err()[0].message.clone();
    assert!(problem("profession=Druid 15 / Monk 6").contains("add up to 21"));
    assert!(problem("profession=Druid 1 / druid 1").contains("given twice"));
    assert!(problem("profession=Druid, subclass=Thief").contains("for the class Rogue"));
    let slashed = hero("5e-2024", "profession=Fighter/Mage 3 / Rogue 2").0;
    assert_eq!((slashed.choice("profession"), slashed.level), (Some("Fighter/Mage"), 5));
    let mut buying = draft("5e-2024", "");
    buying.use_method(1, &mut Loaded(1));
    ["strength", "wisdom", "charisma"]
        .iter()
        .for_each(|key| buying.set(&Field::Attribute((*key).into()), "15"));
    assert_eq!(buying.method().unwrap().points_left(&buying.scores()), Some(0));
    buying.set(&Field::Attribute("dexterity".into()), "9");
    assert_eq!(buying.problem(&Field::Method).unwrap(), "These scores cost 1 point too many.");
}

fn acts() -> impl Strategy<Value = Act> {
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
        amount().prop_map(Act::Damage),
        amount().prop_map(Act::Heal),
        (key(), amount()).prop_map(|(key, by)| Act::Count(key.into(), by)),
        (key(), amount()).prop_map(|(key, to)| Act::Set(key.into(), to)),
        key().prop_map(|key| Act::Rest(key.into())),
        key().prop_map(|key| Act::Condition(key.into(), true)),
        (key(), any::<i32>(), any::<bool>())
            .prop_map(|(key, amount, overrides)| Act::Adjust(adjustment(key, amount, overrides))),
        prop::sample::select(vec!["Plate", "Plate Armor", "Shield", "Dagger"]).prop_map(wear),
        Just(Act::LevelUp(LevelUp::default())),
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
            character = character.after(&rules, act).map_or(character, |(after, _)| after);
        }
        let sheet = character.sheet(&rules);
        for breakdown in sheet.outline().iter().flat_map(|block| &block.lines).flat_map(|line| &line.numbers) {
            prop_assert_eq!(Some(breakdown.terms.iter().map(|term| term.amount).sum()), breakdown.total, "{}", breakdown);
        }
        prop_assert!((0..rules.resources.len()).map(|at| sheet.stock(at)).all(|(now, most)| (0..=most.unwrap_or(now)).contains(&now)));
        prop_assert_eq!(&serde_json::from_str::<Character>(&serde_json::to_string(&character).unwrap()).unwrap(), &character);
    }
}
