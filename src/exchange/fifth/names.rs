//! Other tools' ways of writing the names of things that we have.

use std::sync::Arc;

use smol_str::SmolStr;

use crate::exchange::lenient::clean_name;
use crate::rules::compendium::{Compendium, CompendiumEntry, kind};
use crate::rules::{Choice, Gear, Ruleset};
use crate::text::{self, loose};

/// Books name some spells after their makers, and the SRDs do not.
const MAKERS: [&str; 9] = [
    "drawmijs",
    "evards",
    "leomunds",
    "melfs",
    "mordenkainens",
    "otilukes",
    "ottos",
    "rarys",
    "tashas",
];
const RENAMED_SPELLS: [(&str, &str); 4] = [
    ("bigbyshand", "Arcane Hand"),
    ("mordenkainenssword", "Arcane Sword"),
    ("nystulsmagicaura", "Arcanist's Magic Aura"),
    ("tensersfloatingdisk", "Floating Disk"),
];

/// Species whose kinds are picked within them, and are no species of their own.
const WITH_ANCESTRIES: [&str; 3] = ["dragonborn", "goliath", "tiefling"];

/// `Light` of `Light [2024]`, `Light*` or `Light (ritual only)`.
pub fn without_remark(name: &str) -> &str {
    let start = name.split(['(', '[']).next().unwrap_or_default().trim_matches(['*', ' ']);
    if start.is_empty() { name } else { start }
}

/// A feature's name, and the shorter ones that it may go by: `Metamagic: Subtle Spell (1 point)`
/// is also `Metamagic: Subtle Spell` and `Subtle Spell`.
pub fn short_forms(name: &str) -> [&str; 4] {
    let bare = without_remark(name);
    let last = bare.rsplit(':').next().unwrap_or(bare).trim();
    [name, bare, last, bare.split(" - ").next().unwrap_or(bare).split(',').next().unwrap_or(bare)]
}

pub fn spell<'a>(name: &str, compendium: &'a Compendium) -> Option<&'a Arc<CompendiumEntry>> {
    let named = |name: &str| compendium.named(kind::SPELL, name).first().copied();
    let bare = without_remark(name);
    let made_by = bare.split_once(' ').filter(|(maker, _)| MAKERS.contains(&&*loose(maker)));
    let renamed = RENAMED_SPELLS.iter().find(|(theirs, _)| *theirs == loose(bare));
    named(name).or_else(|| named(bare)).or_else(|| named(renamed?.1)).or_else(|| named(made_by?.1))
}

/// `Wood Elf` for `Elf, Wood` and `Elf (Wood)`, whether or not we have one.
pub fn species(name: &str, choice: &Choice) -> SmolStr {
    let listed = |name: &str| choice.find(name).map(|option| option.name.clone());
    let parts = name.split_once([',', '(']);
    let parts = parts.map(|(noun, kind)| (noun.trim(), kind.trim_matches([' ', ')'])));
    let Some((noun, kind)) = parts.filter(|_| listed(name).is_none()) else {
        return listed(name).unwrap_or_else(|| clean_name(name).into());
    };
    let turned =
        if loose(kind).ends_with(&loose(noun)) { kind.into() } else { format!("{kind} {noun}") };
    let is_ancestry = WITH_ANCESTRIES.contains(&&*loose(noun));
    let found = listed(&turned).or_else(|| listed(kind)).or(listed(noun).filter(|_| is_ancestry));
    let is_plain = !kind.is_empty() && !kind.contains([',', '(', ')']);
    found.unwrap_or_else(|| clean_name(if is_plain { &turned } else { name }).into())
}

/// A subclass may go by a word of its name, as `Life` or `Evocation` does.
pub fn subclass(name: &str, class: &str, choice: &Choice) -> SmolStr {
    let wanted = loose(name);
    let is_it = |own: &str| {
        wanted.len() > 3
            && !["path", "oath", "circle", "domain"].contains(&&*wanted)
            && (loose(own).ends_with(&wanted) || loose(own).starts_with(&wanted))
    };
    let mut of_class = choice.options.iter().filter(|one| one.of.as_deref() == Some(class));
    let found = choice.find(name).or_else(|| of_class.find(|one| is_it(&one.name)));
    found.map_or_else(|| clean_name(name).into(), |option| option.name.clone())
}

/// Our gear by another tool's name for it: `halfplate`, `Crossbow, Light` or `crossbow-light`.
pub fn gear<'a>(name: &str, rules: &'a Ruleset) -> Option<&'a Gear> {
    let turned = name.split_once([',', '-']).map(|(noun, kind)| format!("{kind} {noun}"));
    let names = [Some(name.to_owned()), Some(format!("{name} armor")), turned];
    names
        .into_iter()
        .flatten()
        .filter(|_| !name.is_empty())
        .find_map(|name| rules.gear.named(&name))
}

/// As [`gear`], and with a remark or in the other number too: `Arrow`, `Crossbow Bolts (20)`.
pub fn plain_gear<'a>(name: &str, rules: &'a Ruleset) -> Option<&'a Gear> {
    let bare = without_remark(name);
    let bolts = loose(bare).starts_with("crossbowbolt").then_some("Bolts");
    let others = [bare, &format!("{bare}s"), bare.trim_end_matches('s')];
    [name].into_iter().chain(others).chain(bolts).find_map(|name| gear(name, rules)).or_else(|| {
        // Ours may be `Rope, Hempen (50 feet)` where theirs is `Hempen Rope`.
        let turned = bare.rsplit_once(' ').map(|(kind, noun)| loose(&format!("{noun}{kind}")));
        let wanted = [Some(loose(bare)), turned];
        let mut all = rules.gear.iter().filter(|gear| gear.name.contains([',', '(']));
        all.find(|gear| wanted.contains(&Some(loose(without_remark(&gear.name)))))
    })
}

/// The magic item that a name means, where `base` is the plain gear that it is made of: a
/// `Vicious Rapier` is a Vicious Weapon, and `Mithral Plate` is Mithral Armor.
pub fn magic_item<'a>(
    name: &str,
    base: Option<&Gear>,
    compendium: &'a Compendium,
) -> Option<&'a Arc<CompendiumEntry>> {
    let named = |name: &str| compendium.named(kind::MAGIC_ITEM, name).first().copied();
    let one_of_several = || named(&name.replacen("s of ", " of ", 1));
    named(name).or_else(|| named(without_remark(name))).or_else(one_of_several).or_else(|| {
        let base = base?;
        let of_base: Vec<String> = base.name.split(' ').chain(["armor"]).map(loose).collect();
        let rest =
            text::joined(name.split(' ').filter(|word| !of_base.contains(&loose(word))), " ");
        let fits = |content: &&Arc<CompendiumEntry>| {
            content.bases(&compendium.rules).iter().any(|own| own.id == base.id)
        };
        let nouns = ["", "Weapon", "Sword", "Axe", "Armor", "Shield", "Ammunition"];
        let names =
            nouns.iter().flat_map(|noun| [format!("{rest} {noun}"), format!("{noun} {rest}")]);
        // `Elven Chain Shirt` is Elven Chain.
        let names = names.chain(name.rsplit_once(' ').map(|(start, _)| start.into()));
        names.filter(|_| !rest.is_empty()).find_map(|name| named(&name).filter(fits))
    })
}

/// The spell of `Scroll of Fireball`, `Spell Scroll: Fireball` or `Spell Scroll (Fireball)`.
pub fn scroll_spell<'a>(
    name: &str,
    compendium: &'a Compendium,
) -> Option<&'a Arc<CompendiumEntry>> {
    let written = name.to_lowercase();
    let rest = written.trim_start_matches("spell ").strip_prefix("scroll")?;
    let rest = rest.trim_matches([' ', ':', '-', ',', '(', ')']);
    spell(rest.strip_prefix("of ").unwrap_or(rest), compendium).filter(|one| compendium.ships(one))
}
