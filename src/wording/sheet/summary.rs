//! What a sheet says about an entry, and what it warns of.

use tr::tr;

use crate::rules::compendium::kind;
use crate::rules::{Bonus, EntrySummary, Gear, Operation, Ruleset, SheetWarning};
use crate::text::{joined, quoted};
use crate::wording::display::display;

display!(EntrySummary<'_>, summary);

fn summary(&EntrySummary { entry, rules, weight, with_state }: &EntrySummary) -> String {
    let state = match (entry.is_gear(), entry.active) {
        (true, true) => Some(tr!("Equipped")),
        (false, false) => Some(tr!("Not in force")),
        _ => None,
    };
    let state = state.into_iter().chain([entry.dice.clone()]).filter(|_| with_state);
    let rest = rules.rests.iter().find(|rest| Some(&rest.key) == entry.rest.as_ref());
    let parts = [
        entry.level.map(|level| {
            if entry.kind == kind::SPELL { spell_level(level) } else { tr!("Level {level}", level) }
        }),
        entry.unprepared.then(|| tr!("Not prepared")).filter(|_| with_state),
        entry.attuned.then(|| tr!("Attuned")),
        entry.like.as_ref().map(ToString::to_string),
        (weight > 0.0).then(|| rules.weight_in_words(weight)),
        rest.map(|rest| tr!("Back after a {rest}", rest = rest.name)),
    ];
    let bonuses = entry.bonuses.iter().map(|one| bonus(one, rules));
    joined(state.chain(parts.into_iter().flatten()).chain(bonuses), " · ")
}

pub fn spell_level(level: u32) -> String {
    if level == 0 { tr!("Cantrip") } else { tr!("of a spell" => "Level {level}", level) }
}

impl Ruleset {
    /// As in `Every saving throw`.
    pub fn group_name(&self, key: &str) -> String {
        let own = self.group_names.get(key).cloned();
        own.unwrap_or_else(|| tr!("Each of the {group}", group = key.replace('_', " ")))
    }

    pub fn weight_in_words(&self, weight: f64) -> String {
        // `slot|slots` gives the unit for one and for any other amount.
        let unit = &self.weight_unit;
        let (one, many) = unit.split_once('|').unwrap_or((unit, unit));
        joined([weight.to_string().as_str(), if weight == 1.0 { one } else { many }], " ")
    }
}

fn bonus(bonus: &Bonus, rules: &Ruleset) -> String {
    let value = match rules.value_at(&bonus.to) {
        Some(at) => rules.values[at].name.clone(),
        None => rules.group_name(&bonus.to),
    };
    let is_hard_to_read = bonus.amount.contains("if(") || bonus.amount.starts_with("0 -");
    let amount = match (bonus.how, bonus.amount.trim().parse::<i64>()) {
        (Operation::Add, Ok(number @ ..0)) => {
            return tr!("{value} loses {amount}", value, amount = number.unsigned_abs());
        }
        (Operation::Add, _) if is_hard_to_read => {
            return tr!("{value} changes by an amount that varies", value);
        }
        _ if is_hard_to_read => tr!("an amount that varies"),
        _ => bonus.amount.replace('_', " "),
    };
    tr!("a bonus" => "{value} {operation} {amount}", value, operation = bonus.how, amount)
}

display!(Operation, |how| match how {
    Operation::Base => tr!("starts from"),
    Operation::Add => tr!("gains"),
    Operation::AtLeast => tr!("is at least"),
    Operation::Multiply => tr!("is multiplied by"),
    Operation::Divide => tr!("is divided by"),
    Operation::AtMost => tr!("is at most"),
    Operation::Set => tr!("is set to"),
});

impl Gear {
    /// What a list of gear says under its name.
    pub fn summary(&self) -> String {
        let damage = self.damage.as_ref().map(|dice| format!("{} {}", dice.0, self.damage_type));
        joined([&self.kind, damage.unwrap_or_default().trim(), &self.cost], " · ")
    }
}

display!(SheetWarning, |warning| match warning {
    SheetWarning::FromRuleset(words) => words.clone(),
    SheetWarning::RulesetMissing { name } => tr!(
        "The ruleset {name} is not installed, or has a fault. Nothing is lost: add its file, and the whole sheet is back.",
        name
    ),
    SheetWarning::BonusIgnored { entry, problem } => {
        tr!("A bonus of {entry} does not count: {problem}.", entry = quoted(entry), problem)
    }
    SheetWarning::Unplaced(names) => {
        let names = joined(names.iter().map(|name| quoted(name)), ", ");
        tr!("Kept, though the ruleset has no place for them: {names}.", names)
    }
});

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rulesets;

    #[test]
    fn a_bonus_is_told_in_words_that_fit_its_amount() {
        let rules = Rulesets::default().or_missing("5e-2024");
        let told = |how, amount: &str| bonus(&Bonus::new("initiative", how, amount), &rules);
        assert_eq!(told(Operation::Add, "2"), "Initiative gains 2");
        assert_eq!(told(Operation::Add, "-1"), "Initiative loses 1");
        assert_eq!(told(Operation::Set, "-1"), "Initiative is set to -1");
        assert_eq!(told(Operation::Add, "wisdom_modifier"), "Initiative gains wisdom modifier");
        let coins = "0 - (gp + sp) / 50";
        assert_eq!(told(Operation::Add, coins), "Initiative changes by an amount that varies");
        assert_eq!(told(Operation::Set, coins), "Initiative is set to an amount that varies");
    }
}
