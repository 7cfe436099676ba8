use proptest::prelude::*;
use serde_json::json;

use super::{compendium, pack};
use crate::rules::compendium::{Compendium, Facet, Filter, kind};
use crate::testing::seeded;

fn found(all: &Compendium, typed: &str, filter: &Filter) -> Vec<String> {
    let found = all.index(|entry| entry.note.clone()).search(typed, filter);
    found.iter().map(|entry| entry.name.to_string()).collect()
}

#[test]
fn the_best_match_is_first_whatever_the_case_the_accents_or_a_small_slip() {
    let own = pack(json!({ "feat": [{ "name": "Épée d’Été", "note": "Quenches zyzzyvas." }] }));
    let all = compendium("5e-2024", vec![own.unwrap()]);
    for (typed, first) in [
        ("fireball", "Fireball"),
        ("FIRE BALL", "Fireball"),
        ("fierball", "Fireball"),
        ("magic misile", "Magic Missile"),
        ("missile magic", "Magic Missile"),
        ("hunters mark", "Hunter's Mark"),
        ("owlbaer", "Owlbear"),
        ("epee dete", "Épée d’Été"),
        ("zyzzyva", "Épée d’Été"),
        ("zyzyvas", "Épée d’Été"),
    ] {
        assert_eq!(
            found(&all, typed, &Filter::default()).first().map(String::as_str),
            Some(first),
            "{typed}"
        );
    }
    assert!(found(&all, "qqqqq", &Filter::default()).is_empty());
    assert!(found(&all, "***", &Filter::default()).is_empty());
}

#[test]
fn filters_narrow_together_and_offer_their_values_in_order() {
    let all = compendium("5e-2014", Vec::new());
    let values = [(Facet::Class, "paladin"), (Facet::Level, "1"), (Facet::Ritual, Facet::YES)];
    let values = values.map(|(facet, value)| (facet, value.into())).into();
    let rituals = found(&all, "", &Filter { kind: Some(kind::SPELL.into()), values });
    assert_eq!(rituals, ["Detect Magic", "Detect Poison and Disease", "Purify Food and Drink"]);
    let ratings = Facet::Challenge.options(all.of_kind(kind::MONSTER));
    assert_eq!(ratings[..6], ["0", "1/8", "1/4", "1/2", "1", "2"]);
    assert_eq!(ratings.last().unwrap(), "30");
}

#[test]
fn any_name_finds_its_entry_first_and_no_search_panics() {
    let all = compendium("cairn", Vec::new());
    for entry in all.all() {
        let first = found(&all, &entry.name, &Filter::default()).remove(0);
        assert_eq!(crate::text::loose(&first), crate::text::loose(&entry.name));
    }
    proptest!(seeded(), |(typed in "[a-eé龍 '+\\PC]{0,20}")| {
        prop_assert!(found(&all, &typed, &Filter::default()).len() <= all.all().count());
    });
}
