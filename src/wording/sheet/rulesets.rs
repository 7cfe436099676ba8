//! What is wrong with a ruleset or a pack.

use tr::tr;

use crate::rules::{NameKind, NotFound, RulesetError, RulesetProblem};
use crate::text::{self, grouped, quoted};
use crate::wording::display::display;

impl NotFound {
    /// It shows as a clause, and this is the same as a sentence.
    pub fn sentence(&self) -> String {
        format!("{}.", text::capitalised(&self.to_string()))
    }
}

display!(NotFound, |NotFound { kind, name }| match kind {
    NameKind::Action => tr!("there is no action {name}", name),
    NameKind::Adjustment => tr!("there is no bonus or override {name}", name),
    NameKind::Attribute => tr!("there is no attribute {name}", name),
    NameKind::Class => tr!("there is no class {name}", name),
    NameKind::Coin => tr!("there is no coin {name}", name),
    NameKind::DamageType => tr!("there is no type of damage {name}", name),
    NameKind::Effect => tr!("there is no effect {name}", name),
    NameKind::Form => tr!("there is no monster {name}", name),
    NameKind::Rider => tr!("there is nothing to add to this roll called {name}", name),
    NameKind::Spell => tr!("this character has no spell {name}", name),
    NameKind::Combatant => tr!("nobody in this encounter is called {name}", name),
    NameKind::Encounter => tr!("there is no encounter called {name}", name),
    NameKind::Move => tr!("this creature has no attack, spell or action called {name}", name),
    NameKind::Usable => tr!("this character has no feature or item to use called {name}", name),
    NameKind::Condition => tr!("there is no condition {name}", name),
    NameKind::Entry => tr!("there is no entry {name}", name),
    NameKind::EntryKind => tr!("there is no kind of entry {name}", name),
    NameKind::Filter => tr!("there is no filter {name}", name),
    NameKind::Gear => tr!("there is no gear {name}", name),
    NameKind::Key => tr!("there is no key {name}", name),
    NameKind::Method => tr!("there is no method {name}", name),
    NameKind::Mode => tr!("there is no mode {name}", name),
    NameKind::NameList => tr!("there is no list of names {name}", name),
    NameKind::Number => tr!("there is no number {name}", name),
    NameKind::Choice => tr!("there is no choice {name}", name),
    NameKind::Offer => tr!("there is no offer of points {name}", name),
    NameKind::Option => tr!("there is no option {name}", name),
    NameKind::Pack => tr!("there is no pack {name}", name),
    NameKind::Resource => tr!("there is no resource {name}", name),
    NameKind::ResourceOrEntry => tr!("there is no resource or entry {name}", name),
    NameKind::Rest => tr!("there is no rest {name}", name),
    NameKind::Roll => tr!("there is no roll {name}", name),
    NameKind::Ruleset => tr!("there is no ruleset {name}", name),
    NameKind::Value => tr!("there is no value {name}", name),
    NameKind::Weapon => tr!("there is no weapon {name}", name),
});

display!(RulesetError, |RulesetError { problem, path }| tr!("{problem}, in {path}", problem, path));

display!(RulesetProblem, problem);

fn problem(problem: &RulesetProblem) -> String {
    use RulesetProblem as Problem;
    match problem {
        Problem::NotFound(error) => error.to_string(),
        Problem::Formula(error) => error.to_string(),
        Problem::Dice { typed, error } => {
            tr!("{typed} are no dice: {error}", typed = quoted(typed), error)
        }
        Problem::BadId => tr!("an id is 1 to 40 small letters, digits, - and _, such as “my-game”"),
        Problem::BuiltInId(id) => {
            tr!("the id {id} is that of a built-in ruleset; give it another", id = quoted(id))
        }
        Problem::BadEntryId => tr!("an id has only letters, digits, - and _, such as “long-sword”"),
        Problem::BadName => tr!("a name has 1 to 60 characters"),
        Problem::BadKey(key) => {
            tr!(
                "{key} cannot be a key; use letters, digits and _, as in “max_hp”",
                key = quoted(key)
            )
        }
        Problem::KeyTaken(key) => tr!("the key {key} is taken", key = quoted(key)),
        Problem::KeyReserved => tr!("this key is taken"),
        Problem::EmptyName => tr!("a name or key is empty"),
        Problem::GivenTwice(name) => tr!("{name} is given twice", name = quoted(name)),
        Problem::LevelsOutOfRange { most } => tr!("this must be from 1 to {most}", most),
        Problem::TooMany { most } => tr!("there can be at most {most}", most),
        Problem::TooManyValues { most } => {
            tr!("there can be at most {most} values, with the attributes and skills", most)
        }
        Problem::TooManyTargets { most } => {
            tr!("effects can reach at most {most} values in all", most = grouped(*most as u64))
        }
        Problem::AttributeRange => tr!("min must be below max, and start between them"),
        Problem::SeveralMethods => tr!("give only one of dice, array and points"),
        Problem::PointsWithoutCosts => tr!("points need costs"),
        Problem::ArrayDoesNotFit => tr!("an array has one score in range for each attribute"),
        Problem::WeightOutOfRange => tr!("a weight is from 0 to 1,000,000"),
        Problem::DieOutOfRange => tr!("a die has 1 to 1,000 sides"),
        Problem::TableRow(row) => tr!("the row {row} must be a whole number", row = quoted(row)),
        Problem::NoOptions => tr!("a choice needs options, unless it is optional and custom"),
        Problem::EmptyNameList => tr!("a list of names is empty"),
        Problem::EffectNeedsOneChange => {
            tr!("an effect needs one of add, base, at_least, at_most, divide, set and mode")
        }
        Problem::AttackWithAttribute => tr!("this must be a value, not an attribute"),
        Problem::CannotBeTrained => {
            tr!("only skills and trained values can be trained, and only where there are ranks")
        }
        Problem::LikeLaterOption => tr!("an option can only be like an earlier one"),
        Problem::IncludesLaterRest => tr!("a rest can include only earlier ones"),
        Problem::ClassesWithoutProfession => tr!("classes need a choice with the key “profession”"),
        Problem::ResourceWithoutLimit => tr!("a resource needs max or counts_up"),
        Problem::HealingWithoutHealth => tr!("healing needs health"),
        Problem::HealthCountsUp => tr!("health must be a resource that starts full"),
        Problem::FirstSectionWithoutPage => tr!("the first section needs a page too"),
        Problem::SheetTooLarge => tr!("this shows too much; show each thing once"),
        Problem::ShowsWeaponValue => tr!("this belongs to each weapon; show “attacks”"),
        Problem::Cycle(keys) => tr!(
            "a value depends on itself ({keys}); take one out of the other's formula or effects",
            keys = keys.join(" → ")
        ),
        Problem::ChainTooLong { most } => {
            tr!("values depend on each other more than {most} deep", most)
        }
        Problem::Json(why) => text::line(&text::clip(why, 600)).into_owned(),
        Problem::BadSpan(typed) => tr!(
            "{typed} is no length of time; write one such as “10 minutes” or “until dispelled”",
            typed = quoted(typed)
        ),
        Problem::BadActivation(typed) => tr!(
            "{typed} is no activation; write one such as “bonus action”, “trait” or “1 minute”",
            typed = quoted(typed)
        ),
        Problem::BadRange(typed) => tr!(
            "{typed} is no range; write a number of feet, or one such as “touch” or “1 mile”",
            typed = quoted(typed)
        ),
        Problem::BadEntryName { most } => tr!("a name has 1 to {most} characters", most),
        Problem::EntryTooLarge { kilobytes } => {
            tr!("an entry can take at most {kilobytes} KB", kilobytes)
        }
        Problem::PackTooLarge { megabytes } => tr!(
            "with all that they take from others, a pack's entries can come to at most {megabytes} MB",
            megabytes
        ),
        Problem::AlsoTooDeep { most } => tr!("grants can lie at most {most} deep in others", most),
        Problem::LikeUnknownEntry(id) => {
            tr!("{id} is neither a built-in entry nor an earlier one of this pack", id = quoted(id))
        }
        Problem::HitWithoutAttack => tr!("what follows a hit needs an attack"),
        Problem::FailureWithoutSave => tr!("what follows a save needs a save"),
        Problem::EmptyAmount => tr!("an amount needs dice or a number"),
        Problem::PackIdTaken(id) => {
            tr!(
                "the id {id} is that of a built-in pack or a ruleset; give it another",
                id = quoted(id)
            )
        }
    }
}
