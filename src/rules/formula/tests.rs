use proptest::prelude::*;

use super::{EvalError, Facts, Formula, FormulaError, Kind, Scope, Setting, Symbol};

/// A score of 9 at level 5, with a table that doubles.
struct Nine;

impl Facts for Nine {
    fn symbol(&self, symbol: Symbol) -> Result<i64, EvalError> {
        Ok(if symbol == Symbol::Level { 5 } else { 9 })
    }
    fn table(&self, _: usize, at: i64) -> i64 {
        at.saturating_mul(2)
    }
    fn has(&self, _: &str) -> bool {
        true
    }
    fn is(&self, _: &str) -> bool {
        false
    }
    fn levels_with_die(&self, _: i64) -> i64 {
        0
    }
}

fn read(text: &str) -> Result<Result<i64, EvalError>, FormulaError> {
    let mut scope = Scope::default();
    scope.symbols.insert("strength".into(), Symbol::Value(0));
    scope.tables.insert("twice".into());
    scope.tags.insert("shield".into());
    let mut formula = Formula::new(text);
    formula.link(&scope, Setting::Sheet, Kind::Number)?;
    Ok(formula.number(&Nine))
}

#[test]
fn formulas_follow_arithmetic_and_round_down() {
    for (text, number) in [
        ("(strength - 10) / 2", -1),
        ("7 / -2", -4),
        ("2 + 3 * 4 - -1", 15),
        ("10 - 3 - 2", 5),
        ("min(strength, 2) [Agility] + max(1, level, 3)", 7),
        ("if(has(shield) and not is(shield), twice(level), 0)", 10),
        ("if(level == 5 or 1 / (level - 5) > 0, 1, 2)", 1),
        ("if(level != 5, 1, 0) + if(level <= 5, 2, 0) + if(level > 5, 4, 0)", 2),
    ] {
        assert_eq!(read(text), Ok(Ok(number)), "{text}");
    }
}

#[test]
fn a_step_that_cannot_be_taken_is_an_error() {
    assert_eq!(read("1 / (level - 5)"), Ok(Err(EvalError::DividesByZero)));
    assert_eq!(read("9223372036854775807 + 1"), Ok(Err(EvalError::TooLarge)));
    assert_eq!(read("(-9223372036854775807 - 1) / -1"), Ok(Err(EvalError::TooLarge)));
}

#[test]
fn an_error_is_named_with_its_place_and_a_way_out() {
    for (text, words) in [
        ("2 + strenght", "no name “strenght” (did you mean “strength”?), at character 5"),
        ("1 + (level > 2)", "try if(condition, 1, 0), at character 5"),
        ("if(level, 1, 0)", "as in x > 0, at character 4"),
        ("twise(1)", "did you mean “twice”?"),
        ("if(has(sheild), 1, 0)", "did you mean “shield”?"),
        ("1d6", "cannot roll dice"),
        ("level * 1.5", "only whole numbers"),
        ("amount", "cannot be used here"),
        ("(1", "“)” is missing"),
        (&"(".repeat(900), "nested more than 16 deep"),
        (&"-".repeat(900), "nested more than 16 deep"),
        (&"1+".repeat(501), "at most 1,000 characters"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(words), "{text}: {error}");
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn division_gives_the_floor(a in -1000..1000_i64, b in (-30..30_i64).prop_filter("zero", |b| *b != 0)) {
        prop_assert_eq!(read(&format!("{a} / {b}")), Ok(Ok((a as f64 / b as f64).floor() as i64)));
    }

    #[test]
    fn any_text_is_read_or_refused_at_a_place(text in r"(if\(|min\(|not |level|[-+*/(),<=\[\]é−0-9 ]){0,12}") {
        prop_assert!(read(&text).err().is_none_or(|error| (1..=text.chars().count() + 1).contains(&error.at)));
    }
}
