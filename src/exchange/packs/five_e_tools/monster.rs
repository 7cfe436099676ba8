//! A monster, with its traits and actions.

use serde_json::Value;

use super::copy::{BUILT_IN_ACTION, SECTIONS};
use super::markup::Markup;
use super::values::{field, given, items, whole};
use super::{spellcasting, stat_block};
use crate::exchange::fit::MOST_ACTIONS;
use crate::exchange::lenient::{Lenient, clean_name};
use crate::exchange::plain;
use crate::exchange::prose::{action, multiattack, stats};
use crate::rules::compendium::{Action, Activation, CompendiumEntry};

pub fn read(value: &Value, mut entry: CompendiumEntry) -> CompendiumEntry {
    let mut monster = entry.monster.take().unwrap_or_default();
    let mut grants = entry.grants.take().unwrap_or_default();
    stat_block::read_numbers(value, &mut monster, &mut entry.text);
    stat_block::read_grants(value, &mut grants, &mut entry.text);
    let mut markup = Markup::default();
    entry.actions = actions(value, &entry.actions, &mut markup);
    multiattack::link(&mut entry.actions);
    let header = markup.text(&value["legendaryHeader"]);
    let is_legendary =
        entry.actions.iter().any(|one| one.activation == Activation::LegendaryAction);
    let count = whole(&value["legendaryActions"]).or(stats::legendary_actions(&header));
    monster.legendary_actions =
        count.or(monster.legendary_actions).or(Some(3)).filter(|_| is_legendary);
    plain::add_line(&mut entry.text, header);
    for key in [
        "actionHeader",
        "bonusHeader",
        "reactionHeader",
        "mythicHeader",
        "variant",
        "fluff.entries",
    ] {
        plain::add_line(&mut entry.text, markup.text(value.at(key)));
    }
    markup.mention_in(&mut entry);
    CompendiumEntry { monster: Some(monster), grants: stats::unless_empty(*grants), ..entry }
}

/// `inherited` are those of a built-in parent, for which `value` has stand-ins.
fn actions(value: &Value, inherited: &[Action], markup: &mut Markup) -> Vec<Action> {
    let sections = SECTIONS.into_iter().map(|(key, activation)| (key, Some(activation)));
    let mut all = Vec::new();
    for (key, activation) in sections.chain([("spellcasting", None)]) {
        for one in items(&value[key]).iter().take(MOST_ACTIONS + 1 - all.len()) {
            let name = field(&one["name"]);
            let ours = whole(&one[BUILT_IN_ACTION]).and_then(|at| inherited.get(at as usize));
            let action = match (ours, &activation) {
                (Some(ours), _) => Action { name: clean_name(&name), ..ours.clone() },
                (None, None) => spellcasting::read(one, markup),
                (None, Some(activation)) => {
                    let entries = if one.is_object() {
                        given(one, "entries").unwrap_or(&one["entry"])
                    } else {
                        one
                    };
                    action::read(&name, &markup.text(entries), activation.clone())
                }
            };
            if !action.name.is_empty() || !action.text.is_empty() {
                all.push(action);
            }
        }
    }
    all
}
