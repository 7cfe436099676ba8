//! A monster's `spellcasting`, as the lines that a stat block has for it.

use serde_json::Value;

use super::markup::Markup;
use super::values::{field, inner, items, lower, pairs, whole};
use crate::exchange::plain;
use crate::exchange::prose::{action, spellcasting, terms};
use crate::rules::compendium::{Action, Activation};
use crate::text;

const PERIODS: [(&str, &str); 8] = [
    ("daily", "/day"),
    ("rest", "/rest"),
    ("restLong", "/long rest"),
    ("weekly", "/week"),
    ("monthly", "/month"),
    ("yearly", "/year"),
    ("charges", " charges"),
    ("legendary", " legendary actions"),
];

pub fn read(block: &Value, markup: &mut Markup) -> Action {
    let mut shown = markup.text(&block["headerEntries"]);
    let mut all = shown.clone();
    let hidden = items(&block["hidden"]);
    for (key, label, spells) in lists(block) {
        let names = items(spells).iter().take(300).map(|spell| markup.text(inner(spell, "entry")));
        let names = text::joined(names, ", ");
        let line = if names.is_empty() { names } else { format!("{label}: {names}") };
        plain::add_line(&mut all, &line);
        // The header names these itself.
        if !hidden.iter().take(20).any(|own| own == key) {
            plain::add_line(&mut shown, line);
        }
    }
    plain::add_line(&mut shown, markup.text(&block["footerEntries"]));
    let activation = match lower(&block["displayAs"]).as_str() {
        "action" => Activation::Action,
        "bonus" => Activation::BonusAction,
        "reaction" => Activation::Reaction,
        "legendary" => Activation::LegendaryAction,
        _ => Activation::Trait,
    };
    let mut casting = action::read(&field(&block["name"]), &all, activation);
    if casting.casts.is_empty() {
        spellcasting::read_lists(&all, &mut casting);
    }
    casting.ability = terms::ability(&field(&block["ability"])).map(Into::into).or(casting.ability);
    Action { text: shown, ..casting }
}

/// Each list of spells, with its key and its label.
fn lists(block: &Value) -> Vec<(&'static str, String, &Value)> {
    let plain = [("constant", "Constant"), ("will", "At will"), ("ritual", "Rituals")];
    let mut all: Vec<_> = plain.map(|(key, label)| (key, label.to_owned(), &block[key])).into();
    for (key, period) in PERIODS {
        let mut counted: Vec<_> = pairs(&block[key]).take(20).collect();
        counted.sort_by(|one, other| other.0.cmp(one.0));
        for (times, spells) in counted {
            let each = if times.ends_with('e') { " each" } else { "" };
            let times = plain::field(times.trim_end_matches('e'));
            all.push((key, format!("{times}{period}{each}"), spells));
        }
    }
    for (least, spells) in pairs(&block["recharge"]).take(6) {
        all.push(("recharge", format!("Recharge {}", plain::field(least)), spells));
    }
    for level in 0..=9 {
        let group = &block["spells"][level.to_string()];
        let from =
            whole(&group["lower"]).map(|lower| format!("{}–", ordinal(lower))).unwrap_or_default();
        let label = match (level, whole(&group["slots"])) {
            (0, _) => "Cantrips (at will)".into(),
            (_, Some(1)) => format!("{from}{} level (1 slot)", ordinal(level)),
            (_, Some(slots)) => format!("{from}{} level ({slots} slots)", ordinal(level)),
            (_, None) => format!("{from}{} level", ordinal(level)),
        };
        all.push(("spells", label, &group["spells"]));
    }
    all
}

fn ordinal(level: u32) -> String {
    let ending = ["th", "st", "nd", "rd"].get(level as usize).unwrap_or(&"th");
    format!("{level}{ending}")
}
