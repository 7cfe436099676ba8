//! Every entry that we ship makes sense.

use super::compendium;
use crate::dice::Expression;
use crate::rules::compendium::{Activation, BUILT_IN_PACKS, Compendium, CompendiumEntry, kind};

const FIFTH: [&str; 2] = ["5e-2014", "5e-2024"];

/// `faults` names what is wrong with one entry. All are reported at once.
fn assert_sound(rulesets: &[&str], faults: impl Fn(&CompendiumEntry, &Compendium) -> Vec<String>) {
    let mut found = Vec::new();
    for compendium in rulesets.iter().map(|id| compendium(id, Vec::new())) {
        for entry in compendium.all() {
            let own = faults(entry, &compendium).into_iter();
            found.extend(own.map(|fault| format!("{}: {fault}", entry.id)));
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

fn unless(holds: bool, fault: &str) -> Option<String> {
    (!holds).then(|| fault.into())
}

#[test]
fn each_pack_has_all_that_its_source_has() {
    // A heading such as `Armor, +1, +2, or +3` has several entries, so there are more magic items.
    for (ruleset, wanted, least) in [
        ("5e-2024", kind::SPELL, 339),
        ("5e-2024", kind::MONSTER, 330),
        ("5e-2024", kind::MAGIC_ITEM, 258),
        ("5e-2024", kind::FEATURE, 232),
        ("5e-2024", kind::FEAT, 17),
        ("5e-2024", kind::MASTERY, 8),
        ("5e-2024", kind::CONDITION, 15),
        ("5e-2014", kind::SPELL, 319),
        ("5e-2014", kind::MONSTER, 319),
        ("5e-2014", kind::MAGIC_ITEM, 240),
        ("5e-2014", kind::CONDITION, 15),
        ("cairn", kind::MONSTER, 145),
        ("cairn", kind::SPELL, 100),
    ] {
        let count = compendium(ruleset, Vec::new()).of_kind(wanted).len();
        assert!(count >= least, "{ruleset} has {count} of the kind {wanted}");
    }
}

#[test]
fn every_key_formula_and_link_names_something() {
    assert_sound(&BUILT_IN_PACKS.each_ref().map(|pack| pack.ruleset), |entry, all| {
        (all.dead_links(entry).iter().map(ToString::to_string))
            .chain(entry.check(&all.rules, None).err().map(|error| error.to_string()))
            .chain(unless(entry.text.is_empty(), "has a book's text"))
            .collect()
    });
}

#[test]
fn a_monster_has_a_whole_stat_block_and_its_hit_dice_give_its_hit_points() {
    assert_sound(&FIFTH, |entry, _| {
        // The Avatar of Death has half the hit points of whoever summons it.
        let is_checked = entry.kind() == kind::MONSTER && entry.short_id() != "avatar-of-death";
        let Some(monster) = entry.monster.as_ref().filter(|_| is_checked) else {
            return Vec::from_iter(unless(!is_checked, "has no stat block"));
        };
        let odds =
            monster.hit_dice.as_ref().map(|dice| Expression::parse(dice.text()).unwrap().odds());
        let average = odds.map(|odds| ((odds.unwrap().mean() + 1e-6).floor() as u32).max(1));
        let numbers = entry.actions.iter().flat_map(|action| {
            let is_fixed = action.activation != Activation::Trait;
            [
                unless(
                    action.attack.is_none() || action.to_hit.is_some(),
                    "an attack has no bonus",
                ),
                unless(
                    !is_fixed || action.save.is_none() || action.dc.is_some(),
                    "a save has no DC",
                ),
                unless(!action.name.is_empty(), "an action has no name"),
            ]
        });
        let whole = [
            unless(average.is_some() && average == monster.hp, "hit dice and hit points differ"),
            unless(monster.attributes.iter().count() == 6, "lacks a score"),
            unless(
                monster.armor_class.is_some() && !monster.size.is_empty(),
                "lacks armour or size",
            ),
        ];
        whole.into_iter().chain(numbers).flatten().collect()
    });
}

#[test]
fn a_spell_has_a_level_a_school_a_range_and_classes_that_exist() {
    assert_sound(&FIFTH, |entry, all| {
        let Some(spell) = &entry.spell else {
            return Vec::from_iter(unless(entry.kind() != kind::SPELL, "has no details"));
        };
        let is_class = |name: &smol_str::SmolStr| !all.named(kind::CLASS, name).is_empty();
        let mut amounts = entry.outcomes().flat_map(|outcome| outcome.amounts());
        let faults = [
            unless(spell.level.is_some_and(|level| level <= 9), "has no level"),
            unless(!spell.school.is_empty() && !spell.components.is_empty(), "lacks a header"),
            unless(spell.components.contains('M') != spell.material.is_empty(), "material"),
            unless(
                entry.actions.first().is_some_and(|casting| casting.range.is_some()),
                "no range",
            ),
            unless(!spell.classes.is_empty() && spell.classes.iter().all(is_class), "classes"),
            unless(spell.level != Some(0) || amounts.all(|one| one.per_slot.is_none()), "slots"),
        ];
        faults.into_iter().flatten().collect()
    });
}

#[test]
fn a_magic_item_has_a_rarity_and_spends_only_charges_that_it_has() {
    assert_sound(&FIFTH, |entry, _| {
        let spends = entry.actions.iter().any(|one| one.cost.is_some() && one.resource.is_none())
            || entry.spells().any(|cast| cast.cost.is_some());
        let rarity = entry.item.as_ref().and_then(|item| item.rarity);
        let faults = [
            unless(rarity.is_some(), "no rarity"),
            unless(!spends || entry.uses.is_some(), "no charges"),
        ];
        faults.into_iter().flatten().filter(|_| entry.kind() == kind::MAGIC_ITEM).collect()
    });
}

#[test]
fn every_feature_and_condition_on_a_sheet_has_a_description() {
    for all in FIFTH.map(|id| compendium(id, Vec::new())) {
        for option in all.rules.choices.iter().flat_map(|choice| choice.options.iter()) {
            for name in option.grants.features.values().flatten() {
                let found = all.feature(&option.name, name);
                let found = found.unwrap_or_else(|| panic!("{} lacks {name}", option.id));
                let is_own = option.name.contains(found.giver()) || option.like.is_some();
                assert!(is_own, "{} has {name} of {}", option.id, found.giver());
            }
        }
        for condition in all.of_kind(kind::CONDITION) {
            assert!(!condition.note.is_empty(), "{}", condition.id);
        }
    }
}
