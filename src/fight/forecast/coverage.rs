//! Naming each ability that a battle leaves out, wholly or in part.

use indexmap::IndexSet;
use serde::Serialize;

use super::battle::Model;
use super::cast::Kind;
use super::routine::Repertoire;
use crate::rules::compendium::{Action, Activation, Automated, CompendiumEntry, Grants};
use crate::rules::{Power, PowerKind, Readiness, Ruleset, Sheet, Usable, Way};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Ability {
    /// Monsters of one kind go by the name of that.
    pub who: String,
    pub name: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Coverage {
    None,
    Partial,
    Full,
}

/// What is not modelled, and what partly is.
pub fn coverage(model: &Model) -> [Vec<Ability>; 2] {
    let mut lists: [IndexSet<Ability>; 2] = Default::default();
    for (kind, repertoire) in model.cast.kinds.iter().zip(&model.repertoires) {
        let creature = &kind.creature;
        let who = creature.stat_block().map_or(creature.name(), |content| &content.name);
        for (name, coverage) in abilities(kind, repertoire) {
            lists
                .get_mut(coverage as usize)
                .map(|list| list.insert(Ability { who: who.into(), name }));
        }
    }
    lists.map(|list| list.into_iter().collect())
}

fn abilities(kind: &Kind, repertoire: &Repertoire) -> Vec<(String, Coverage)> {
    let (sheet, rules) = (kind.creature.sheet(), &kind.creature.rules);
    let used: Vec<_> =
        repertoire.used().filter_map(|at| kind.choices[at].action.as_ref()).collect();
    // A spell's later actions are those of another power, with the same content.
    let is_used = |usable: &Usable| {
        let is_it = |other: &Usable| {
            other.at == usable.at && other.power.content.id == usable.power.content.id
        };
        used.iter().any(|(own, _)| is_it(own))
    };
    let masteries = sheet.weapons().into_iter().filter_map(|weapon| sheet.mastery(&weapon));
    let mut all = Vec::new();
    for power in
        sheet.powers().into_iter().chain(masteries).filter(|power| is_ability(power, &sheet))
    {
        let (content, actions) = (&power.content, &power.content.actions);
        let has_words = content.automation() != Automated::Full;
        if actions.is_empty() && has_words && !only_offers_a_choice(content) {
            // What it grants is in the sheet's numbers.
            let counts = content.automation() == Automated::Partial;
            all.push((
                power.name.to_string(),
                if counts { Coverage::Partial } else { Coverage::None },
            ));
        }
        let listed =
            if power.spell().is_some() { &actions[..actions.len().min(1)] } else { &actions[..] };
        for (at, action) in listed.iter().enumerate().filter(|(_, action)| action.casts.is_empty())
        {
            let usable = power.usable(at);
            let is_alone = content.monster.is_none();
            let coverage = match is_used(&usable) {
                true if is_whole(action, rules) && !(is_alone && has_words) => Coverage::Full,
                true => Coverage::Partial,
                false if is_judged(action, rules) || is_spent(&usable, &sheet) => Coverage::Full,
                false if is_in_effect(content, &sheet) => Coverage::Partial,
                // Its numbers are known, and there is always something better to do.
                false if is_whole(action, rules) && is_outdone(&usable, kind) => Coverage::Full,
                false => Coverage::None,
            };
            all.push((usable.full_name(), coverage));
        }
        all.extend(unknown_spells(content, rules).map(|name| (name, Coverage::None)));
        let is_unsure = |part: &&Grants| {
            part.waits_to_be_asked() && rules.encounters.situations.get(&part.only).is_none()
        };
        let parts = content
            .grants
            .iter()
            .filter(|_| content.monster.is_some())
            .flat_map(|grants| grants.parts());
        all.extend(
            parts
                .filter(is_unsure)
                .map(|part| (crate::text::capitalised(&part.only), Coverage::None)),
        );
    }
    all.extend(sheet.form().map(|form| (form.name.to_string(), Coverage::Partial)));
    all
}

/// Ordinary gear, what anybody can do, and spells that are not prepared are not.
fn is_ability(power: &Power, sheet: &Sheet) -> bool {
    match &power.kind {
        PowerKind::Common | PowerKind::Ongoing(_) => false,
        PowerKind::Item => power.content.item.as_ref().is_some_and(|item| item.rarity.is_some()),
        PowerKind::Spell(spell) => {
            spell.readiness != Readiness::Unprepared || !spell.free.is_empty()
        }
        PowerKind::Feature => sheet.form().is_none() || power.content.monster.is_none(),
        PowerKind::Form | PowerKind::Mastery => true,
    }
}

/// What was picked is listed under its own name.
fn only_offers_a_choice(content: &CompendiumEntry) -> bool {
    !content.choices.is_empty() && content.grants.is_none() || content.name.ends_with(" Subclass")
}

/// Whether a battle does all that the action says.
fn is_whole(action: &Action, rules: &Ruleset) -> bool {
    action.note.is_empty()
        && action.outcomes().all(|(_, one)| {
            let is_counted = |key: &smol_str::SmolStr| rules.resource_at(key).is_some();
            one.note.is_empty()
                && one.only.is_empty()
                && one.escape_dc.is_none()
                && !one.drains
                && one.ends.is_empty()
                && one.temporary_hp.is_none()
                && !one.conditions.iter().any(is_counted)
                && one.amounts().all(|amount| amount.only.is_empty())
        })
}

/// Nobody could use it in this fight, so nothing is left out.
fn is_spent(usable: &Usable, sheet: &Sheet) -> bool {
    let ways = sheet.ways(usable);
    !ways.is_empty() && !ways.iter().any(Way::is_affordable)
}

fn is_in_effect(content: &CompendiumEntry, sheet: &Sheet) -> bool {
    content.spell.is_some() && sheet.details.effects.iter().any(|one| one.content_id == content.id)
}

fn is_outdone(usable: &Usable, kind: &Kind) -> bool {
    let is_listed = kind.choices.iter().any(|choice| choice.usable() == Some(usable));
    is_listed
        && usable.action().activation != Activation::Reaction
        && usable.action().damage().next().is_some()
}

/// Whether it is a trait that only calls for modes, in situations that a fight can tell.
fn is_judged(action: &Action, rules: &Ruleset) -> bool {
    let grants = action.result.as_ref().and_then(|result| result.grants.as_ref());
    let is_known = |only: &str| rules.encounters.situations.get(only).is_some();
    action.activation == Activation::Trait
        && grants.is_some_and(|one| {
            !one.effects.is_empty()
                && one.effects.iter().all(|one| one.mode.is_some() && is_known(&one.only))
        })
}

/// Those that it casts and that no sheet can find, since they are not built in.
fn unknown_spells<'a>(
    content: &'a CompendiumEntry,
    rules: &'a Ruleset,
) -> impl Iterator<Item = String> + 'a {
    let casts = content
        .actions
        .iter()
        .flat_map(|action| &action.casts)
        .filter(|_| content.monster.is_some());
    let unknown = casts.filter(|cast| {
        rules.built_in(crate::rules::compendium::kind::SPELL, &cast.spell).is_none()
    });
    unknown.map(|cast| crate::text::capitalised(&cast.spell.replace('-', " ")))
}
