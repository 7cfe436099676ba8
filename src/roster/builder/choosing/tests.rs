//! The counts here are those of the SRDs' class tables.

use std::sync::Arc;

use super::{BuildAction, Builder, Reopened};
use crate::dice::{Chance, Generator, Seed};
use crate::roster::{Character, CharacterId, generate};
use crate::rules::compendium::Compendium;
use crate::rules::{OptionKind, PROFESSION, Rulesets};

const CLASSES: [&str; 12] = [
    "Barbarian",
    "Bard",
    "Cleric",
    "Druid",
    "Fighter",
    "Monk",
    "Paladin",
    "Ranger",
    "Rogue",
    "Sorcerer",
    "Warlock",
    "Wizard",
];

fn blank(ruleset: &str) -> Builder {
    let rules = Rulesets::default().or_missing(ruleset);
    let character = Character::blank(CharacterId::from_bits(1), &rules);
    Builder { character, compendium: Arc::new(Compendium::new(rules, Vec::new())) }
}

fn take(choice: &str, options: &[&str]) -> BuildAction {
    let options = options.iter().map(|one| (*one).into()).collect();
    BuildAction::Take { choice: choice.into(), options, is_house_rule: false }
}

impl Builder {
    fn does(&mut self, action: BuildAction) -> Vec<Reopened> {
        let reopened;
        (*self, reopened) =
            self.apply(&action).unwrap_or_else(|error| panic!("{action:?}: {error}"));
        reopened
    }

    fn of_class(ruleset: &str, class: &str) -> Self {
        let mut builder = blank(ruleset);
        builder.does(take("class", &[class]));
        builder.character.attributes = builder.fitting_scores();
        builder
    }

    /// Takes allowed options at random, of choices in any order.
    fn choose_at_random(&mut self, chance: &mut Generator) {
        for _ in 0..300 {
            let all = self.sheet().choices();
            let open: Vec<_> = all.iter().filter(|choice| choice.left() > 0).collect();
            if open.is_empty() {
                return;
            }
            let choice = open[chance.pick(open.len())];
            let mut options = self.options(&all, choice);
            options.retain(|(_, why)| why.is_none());
            assert!(
                !options.is_empty(),
                "{} of {} has no option",
                choice.id,
                self.character.calling()
            );
            self.does(take(&choice.id, &[&options[chance.pick(options.len())].0.id]));
        }
        panic!("the choices of {} never end", self.character.calling());
    }

    /// How many picks the choices have whose ids start so, leaving out those that picks opened.
    fn picked(&self, start: &str) -> usize {
        let choices = self.sheet().choices().into_iter();
        let own =
            choices.filter(|one| one.id.starts_with(start) && one.id.matches('/').count() == 1);
        own.map(|choice| choice.picks.len()).sum()
    }

    fn assert_counts_fit_the_tables(&self) {
        let (sheet, is_new) = (self.sheet(), self.character.ruleset == "5e-2024");
        for class in sheet.classes() {
            let (id, level) = (class.name.to_lowercase(), class.level as usize);
            let reached = |levels: &[usize]| levels.iter().filter(|own| **own <= level).count();
            let expect = |choice: &str, count: usize| {
                assert_eq!(
                    self.picked(&format!("{id}{choice}")),
                    count,
                    "{choice} of {}",
                    self.character.calling()
                );
            };
            let more: &[usize] = match &*id {
                "fighter" => &[6, 14],
                "rogue" => &[10],
                _ => &[],
            };
            expect(
                "-ability-score-improvement",
                reached(&[4, 8, 12, 16]) + reached(more) + usize::from(!is_new && level >= 19),
            );
            expect("-epic-boon", usize::from(is_new && level >= 19));
            let subclass = match &*id {
                "cleric" | "sorcerer" | "warlock" if !is_new => 1,
                "druid" | "wizard" if !is_new => 2,
                _ => 3,
            };
            expect("/subclass", reached(&[subclass]));
            let casting = if id == "warlock" { "-pact-magic" } else { "-spellcasting" };
            let first = match &*id {
                "bard" | "druid" | "warlock" => 2,
                "cleric" | "wizard" => 3,
                "sorcerer" => 4,
                _ => 0,
            };
            expect(
                &format!("{casting}/cantrips"),
                if first > 0 { first + reached(&[4, 10]) } else { 0 },
            );
            let modifier = |key: &str| sheet.get(&format!("{key}_modifier")).unwrap();
            let with = |count: usize, key| (count as i64 + modifier(key)).max(1) as usize;
            let spells = match (&*id, is_new) {
                ("bard" | "cleric" | "druid", true) => {
                    [4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 16, 17, 17, 18, 18, 19, 20, 21, 22]
                        [level - 1]
                }
                ("sorcerer", true) => {
                    [2, 4, 6, 7, 9, 10, 11, 12, 14, 15, 16, 16, 17, 17, 18, 18, 19, 20, 21, 22]
                        [level - 1]
                }
                ("wizard", true) => {
                    [4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 16, 17, 18, 19, 21, 22, 23, 24, 25]
                        [level - 1]
                }
                ("paladin" | "ranger", true) => {
                    [2, 3, 4, 5, 6, 6, 7, 7, 9, 9, 10, 10, 11, 11, 12, 12, 14, 14, 15, 15]
                        [level - 1]
                }
                ("warlock", _) => {
                    [2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 11, 11, 12, 12, 13, 13, 14, 14, 15, 15]
                        [level - 1]
                }
                ("bard", _) => {
                    [4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 15, 15, 16, 18, 19, 19, 20, 22, 22, 22]
                        [level - 1]
                        - 2 * reached(&[10, 14, 18])
                }
                ("sorcerer", _) => {
                    [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 12, 13, 13, 14, 14, 15, 15, 15, 15]
                        [level - 1]
                }
                ("ranger", _) => {
                    [0, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 10, 11, 11][level - 1]
                }
                ("cleric" | "druid", _) => with(level, "wisdom"),
                ("wizard", _) => with(level, "intelligence"),
                ("paladin", _) if level > 1 => with(level / 2, "charisma"),
                _ => 0,
            };
            expect(&format!("{casting}/spells"), spells);
            match (&*id, is_new) {
                ("wizard", _) => expect("-spellcasting/spellbook", 4 + 2 * level),
                ("warlock", true) => {
                    expect("-eldritch-invocations", reached(&[1, 2, 2, 5, 5, 7, 9, 12, 15, 18]))
                }
                ("warlock", _) => {
                    expect("-eldritch-invocations", reached(&[2, 2, 5, 7, 9, 12, 15, 18]))
                }
                ("sorcerer", true) => expect("-metamagic", 2 * reached(&[2, 10, 17])),
                ("sorcerer", _) => expect("-metamagic", reached(&[3, 3, 10, 17])),
                ("druid", true) => expect("-wild-shape", 2 * reached(&[2, 2, 4, 8])),
                ("rogue", _) => expect("-expertise", 2 * reached(&[1, 6])),
                ("fighter", true) => expect("-weapon-mastery", 3 + reached(&[4, 10, 16])),
                ("barbarian", true) => expect("-weapon-mastery", 2 + reached(&[4, 10])),
                _ => {}
            }
        }
        assert_eq!(
            (sheet.open_choices(), sheet.points_left()),
            (0, 0),
            "{}",
            self.character.calling()
        );
        assert!(sheet.details.house_rules.iter().next().is_none());
    }
}

fn build_every_class(ruleset: &str) {
    for class in CLASSES {
        let (mut builder, mut chance) =
            (Builder::of_class(ruleset, class), Generator::new(&Seed::new(class)));
        for level in 1..=20 {
            if level > 1 {
                builder.does(BuildAction::AddLevel { class: class.into(), is_house_rule: false });
            }
            builder.choose_at_random(&mut chance);
            builder.assert_counts_fit_the_tables();
        }
    }
}

#[test]
fn every_2024_class_is_built_to_level_20_by_random_choices() {
    build_every_class("5e-2024");
}

#[test]
fn every_2014_class_is_built_to_level_20_by_random_choices() {
    build_every_class("5e-2014");
}

#[test]
fn random_multiclasses_are_built_to_level_20_and_back_to_1() {
    for (seed, ruleset) in ["5e-2014", "5e-2024"].into_iter().cycle().take(4).enumerate() {
        let mut chance = Generator::new(&Seed::new(&seed.to_string()));
        let mut builder = Builder::of_class(ruleset, CLASSES[chance.pick(12)]);
        builder
            .character
            .attributes
            .iter_mut()
            .for_each(|(_, score)| score.0 = score.0.max(12 + chance.pick(2) as i32));
        builder.choose_at_random(&mut chance);
        for _ in 2..=20 {
            let mut classes = builder.classes_on_offer();
            classes.retain(|(_, why)| why.is_none());
            classes.truncate(if builder.sheet().classes().len() < 3 { 12 } else { 3 });
            let class = classes[chance.pick(classes.len())].0.name.clone();
            builder.does(BuildAction::AddLevel { class, is_house_rule: false });
            builder.choose_at_random(&mut chance);
            builder.assert_counts_fit_the_tables();
        }
        assert!(builder.sheet().classes().len() > 1);
        for _ in 2..=20 {
            let last = builder.sheet().classes().last().map(|class| class.name.clone());
            builder.does(BuildAction::RemoveLevel(last));
        }
        builder.choose_at_random(&mut chance);
        builder.assert_counts_fit_the_tables();
        // Nothing is left over from the levels that went.
        assert_eq!(builder.sheet().extras(), [""; 0], "{}", builder.character.calling());
    }
}

#[test]
fn generated_and_ready_made_characters_have_nothing_left_to_choose() {
    for ruleset in ["5e-2014", "5e-2024"] {
        let start = blank(ruleset);
        let rules = &start.compendium.rules;
        let made = [1, 5, 20].map(|level| {
            generate(rules, 8, level, &mut Generator::new(&Seed::new(&level.to_string())), &|_| {
                true
            })
        });
        let made =
            made.into_iter().flatten().map(|character| Builder { character, ..start.clone() });
        let ready: Vec<_> = rules.ready_made.iter().map(|model| start.ready_made(model)).collect();
        assert_eq!(
            ready.iter().map(|one| one.character.choice(PROFESSION).unwrap()).collect::<Vec<_>>(),
            CLASSES
        );
        for (model, made) in rules.ready_made.iter().zip(&ready) {
            let picks: Vec<_> =
                made.sheet().choices().into_iter().flat_map(|one| one.picks).collect();
            let has = |name| picks.iter().any(|pick| pick.name == name);
            assert!(model.picks.iter().all(|name| has(name.clone())), "{}", model.name);
        }
        made.chain(ready).for_each(|one| one.assert_counts_fit_the_tables());
    }
}

#[test]
fn giving_up_every_pick_leaves_a_bare_sheet() {
    let start = blank("5e-2024");
    for model in &start.rules().ready_made {
        let mut builder = start.ready_made(model);
        while let Some(choice) = builder
            .sheet()
            .choices()
            .iter()
            .find(|one| one.written().is_some() && !one.picks.is_empty())
        {
            builder.does(BuildAction::GiveUp { choice: choice.id.clone(), options: Vec::new() });
        }
        assert_eq!(builder.character.details, None, "{}", model.name);
    }
}

#[test]
fn a_background_that_gives_a_picked_skill_reopens_that_pick() {
    let mut wizard = Builder::of_class("5e-2024", "Wizard");
    wizard.does(take("wizard/skills", &["Arcana", "Insight"]));
    let reopened = wizard.does(take("background", &["Sage"]));
    let lost: Vec<_> = reopened.iter().map(|one| (one.pick.kind, one.pick.name.as_str())).collect();
    assert_eq!((lost, wizard.picked("wizard/skills")), (vec![(OptionKind::Skill, "Arcana")], 1));
}

#[test]
fn damage_a_round_is_the_exact_mean() {
    let mut fighter = Builder::of_class("5e-2024", "Fighter");
    fighter.does(take("fighter/equipment", &["Heavy Kit"]));
    // Strength 15 is +4 to hit, so 11 hits AC 15. A greatsword does 2d6 + 2, and 2d6 more on a 20.
    let mean = |builder: &Builder| builder.sheet().damage_a_round(15).unwrap();
    assert!((mean(&fighter) - (0.5 * 9.0 + 0.05 * 7.0)).abs() < 1e-9);
    // With ones and twos as threes, a d6 comes to 4.
    fighter.does(take("Fighting Style", &["Great Weapon Fighting"]));
    assert!((mean(&fighter) - (0.5 * 10.0 + 0.05 * 8.0)).abs() < 1e-9);
    // A soldier rolls the dice twice. The better of two d8s is 93/16.
    let mut soldier = Builder::of_class("5e-2024", "Paladin");
    soldier.does(take("paladin/equipment", &["Paladin’s Kit"]));
    soldier.does(take("background", &["Soldier"]));
    let better_of_two_2d8: f64 = (0..4096)
        .map(|way: u32| {
            f64::from((way % 8 + way / 8 % 8).max(way / 64 % 8 + way / 512) + 2) / 4096.0
        })
        .sum();
    assert!(
        (mean(&soldier) - (0.45 * (93.0 / 16.0 + 2.0) + 0.05 * (better_of_two_2d8 + 2.0))).abs()
            < 1e-9
    );
    // Dexterity 15, a shortsword, and 1d6 of Sneak Attack.
    let mut rogue = Builder::of_class("5e-2024", "Rogue");
    rogue.does(take("rogue/equipment", &["Rogue’s Kit"]));
    assert!((mean(&rogue) - (0.5 * 9.0 + 0.05 * 7.0)).abs() < 1e-9);
}
