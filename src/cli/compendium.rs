//! `compendium`: listing, searching and showing entries.

use std::sync::Arc;

use clap::{Args, Subcommand};
use serde_json::{Value, json};
use tr::tr;

use super::flags::assignment;
use super::{Context, Failure, warn};
use crate::library::Error;
use crate::rules::NameKind;
use crate::rules::compendium::{Action, Compendium, CompendiumEntry, Facet, Filter, kind};
use crate::text;
use crate::wording::compendium::{describe, search_index, subtitle};

#[derive(Debug, Subcommand)]
pub enum Command {
    /// List entries by name, or with --search the best matches first
    List {
        #[command(flatten)]
        scope: Scope,
        /// Only those with all these words in their name or description
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        search: Option<String>,
        /// Such as class=wizard, level=3, school, ritual=yes, concentration, challenge, type, size,
        /// rarity, category, of or pack; may be repeated
        #[arg(long = "where", value_name = "FILTER=VALUE", value_parser = assignment)]
        filters: Vec<(String, String)>,
    },
    /// Show one entry
    Show {
        /// Its name or id
        name: String,
        #[command(flatten)]
        scope: Scope,
    },
}

#[derive(Debug, Args)]
pub struct Scope {
    /// Whose compendium to look in
    #[arg(long, value_name = "ID", default_value = "5e-2024")]
    ruleset: String,
    /// Such as spell, monster, magic-item, gear, feat, feature or condition
    #[arg(long)]
    kind: Option<String>,
}

pub fn run(context: &mut Context, command: &Command) -> Result<(), Failure> {
    let (Command::List { scope, .. } | Command::Show { scope, .. }) = command;
    let compendium = context.library.compendium(&context.library.ruleset(Some(&scope.ruleset))?);
    context.library.pack_errors().iter().for_each(|error| warn(&error.to_string()));
    let kind = scope.kind.as_deref().map(|typed| compendium.kind_named(typed));
    let kind = kind.transpose().map_err(Error::from)?;
    match command {
        Command::List { search, filters, .. } => {
            let mut filter = Filter { kind: kind.map(Into::into), values: Vec::new() };
            for (key, value) in filters {
                let named = NameKind::Filter.find(&Facet::ALL, key, |(_, key)| [key]);
                let facet = named.map_err(Error::from)?.0;
                let value = compendium.value_named(facet, value).map_err(Error::from)?;
                filter.values.push((facet, value));
            }
            list(context, &compendium, search.as_deref(), &filter)
        }
        Command::Show { name, .. } => show(context, &compendium, name, kind),
    }
}

fn list(
    context: &mut Context,
    compendium: &Compendium,
    search: Option<&str>,
    filter: &Filter,
) -> Result<(), Failure> {
    let found = match search {
        Some(typed) => search_index(compendium).search(typed, filter),
        None => compendium.filtered(filter),
    };
    let is_wanted = |_: &_| context.out.is_json();
    let whole: Vec<_> =
        found.iter().filter(is_wanted).map(|one| as_json(one, compendium)).collect();
    let row = |one: &Arc<CompendiumEntry>| {
        vec![one.name.to_string(), subtitle(one, &compendium.rules, false), one.id.to_string()]
    };
    context.out.either(&whole, |out| match found.is_empty() {
        true => out.say(&tr!("Nothing matches.")),
        false => out.table(found.iter().map(row)),
    })
}

fn show(
    context: &mut Context,
    compendium: &Compendium,
    name: &str,
    kind: Option<&str>,
) -> Result<(), Failure> {
    let kinds: Vec<&str> =
        compendium.kinds().filter(|own| kind.is_none_or(|kind| kind == *own)).collect();
    let entry = compendium.find(name, &kinds).map_err(Error::from)?;
    let namesakes = kinds.iter().flat_map(|kind| compendium.named(kind, name));
    let namesakes = text::joined(namesakes.map(|one| &one.id).filter(|id| **id != entry.id), ", ");
    let card = describe(entry, compendium);
    context.out.either(&as_json(entry, compendium), |out| {
        out.say(&format!("{}\n{card}\n", text::line(&card.title)))?;
        out.say(&text::line(&format!("{} · {} · {}", card.source, entry.id, card.automated)))?;
        match namesakes.as_str() {
            "" => Ok(()),
            ids => out.say(&tr!("Others of this name: {ids}", ids)),
        }
    })
}

fn damage_of(action: &Action) -> Vec<Value> {
    let always = action.damage().filter(|amount| amount.only.is_empty());
    let amounts: Vec<_> = always.collect();
    let amounts = if amounts.is_empty() { action.damage().take(1).collect() } else { amounts };
    let one = |amount: &&crate::rules::compendium::Amount| {
        Some(json!({ "dice": amount.first_dice()?, "type": amount.damage_type }))
    };
    amounts.iter().filter_map(one).collect()
}

/// The keys that every entry has, those of its kind, and then all its mechanics.
fn as_json(entry: &CompendiumEntry, compendium: &Compendium) -> Value {
    let common = json!({
        "id": entry.id,
        "kind": entry.kind(),
        "name": entry.name,
        "pack": entry.pack(),
        "text": describe(entry, compendium).to_string(),
        "automated": entry.automation(),
    });
    let own = match entry.kind() {
        kind::SPELL => {
            let spell = entry.spell.clone().unwrap_or_default();
            let damage = entry.actions.iter().map(damage_of).find(|damage| !damage.is_empty());
            json!({
                "level": spell.level,
                "school": Some(spell.school).filter(|school| !school.is_empty()),
                "concentration": entry.needs_concentration(),
                "ritual": spell.ritual,
                "classes": spell.classes,
                "save": entry.actions.iter().find_map(|action| action.save.as_ref()),
                "damage": damage.unwrap_or_default(),
            })
        }
        kind::MONSTER => {
            let monster = entry.monster.clone().unwrap_or_default();
            // A game such as Cairn has no roll to hit, so whatever does damage is an attack.
            let rolls_to_hit =
                compendium.rules.attack.as_ref().is_some_and(|one| one.to_hit.is_some());
            let attacks = entry.actions.iter().filter(|action| match rolls_to_hit {
                true => action.attack.is_some(),
                false => action.damage().next().is_some(),
            });
            let attack = |one: &Action| json!({ "name": one.name, "to_hit": one.to_hit, "damage": damage_of(one) });
            json!({
                "challenge": Some(monster.challenge).filter(|rating| !rating.is_empty()),
                "armor_class": monster.armor_class,
                "max_hp": monster.hp,
                "attributes": monster.attributes,
                "attacks": attacks.map(attack).collect::<Vec<_>>(),
            })
        }
        kind::MAGIC_ITEM => {
            let item = entry.item.clone().unwrap_or_default();
            json!({ "rarity": item.rarity, "attunement": item.attunement })
        }
        _ => Value::Null,
    };
    let parts = [common, own, json!({ "mechanics": entry.written() })];
    let keys = parts.into_iter().filter_map(|part| match part {
        Value::Object(keys) => Some(keys),
        _ => None,
    });
    Value::Object(keys.flatten().collect())
}
