//! Which fields the form has for each kind of entry.

use tr::tr;

use super::control::{Control, Options};
use crate::rules::compendium::{Compendium, Facet, Rarity, kind};
use crate::text::capitalised;

#[derive(Clone, Debug)]
pub enum Part {
    Field {
        key: String,
        title: String,
        control: Control,
    },
    /// Folded away under its title. With no key, its parts belong to the object around it.
    Group {
        key: &'static str,
        title: String,
        parts: Vec<Part>,
    },
    /// `title` is that of one item, and `add` is on the button that adds one.
    List {
        key: &'static str,
        title: String,
        add: String,
        parts: Vec<Part>,
    },
}

pub fn field(key: &str, title: String, control: Control) -> Part {
    Part::Field { key: key.into(), title, control }
}

pub fn text(key: &str, title: String, example: &str) -> Part {
    field(key, title, Control::Text(example.into()))
}

pub fn number(key: &str, title: String, example: &str) -> Part {
    field(key, title, Control::Number(example.into()))
}

pub fn check(key: &str, title: String) -> Part {
    field(key, title, Control::Check)
}

pub fn names(key: &str, title: String, example: &str, options: Options) -> Part {
    field(key, title, Control::Names(example.into(), options))
}

pub fn choice(key: &str, title: String, options: Options) -> Part {
    field(key, title, Control::Choice(tr!("None"), options))
}

/// Options that are shown as they are written.
pub fn plain<T: AsRef<str>>(keys: impl IntoIterator<Item = T>) -> Options {
    keys.into_iter().map(|key| (key.as_ref().into(), capitalised(key.as_ref()))).collect()
}

/// The form offers what this compendium and its ruleset have.
pub struct Layout<'a>(pub &'a Compendium);

impl Layout<'_> {
    pub fn of(&self, entry_kind: &str) -> Vec<Part> {
        let own = match entry_kind {
            kind::SPELL => self.spell(),
            kind::MONSTER => self.monster(),
            kind::MAGIC_ITEM | kind::GEAR => self.item(entry_kind),
            kind::FEAT | kind::FEATURE | kind::SUBCLASS => self.feature(),
            _ => Vec::new(),
        };
        let (title, add) = match entry_kind {
            kind::MONSTER => (tr!("Trait or Action"), tr!("Add a Trait or an Action")),
            _ => (tr!("Action"), tr!("Add an Action")),
        };
        let gives = match entry_kind {
            kind::MONSTER => tr!("Speeds, Senses and Defences"),
            _ => tr!("What It Always Gives"),
        };
        let more = vec![
            names("aliases", tr!("Other names"), "", Vec::new()),
            field("text", tr!("Full text"), Control::Lines),
        ];
        let mut parts = vec![text("name", tr!("Name"), "")];
        parts.extend(own);
        parts.push(field("note", tr!("Rules in words"), Control::Lines));
        parts.push(Part::List { key: "actions", title, add, parts: self.action() });
        if entry_kind != kind::SPELL {
            parts.push(Part::Group { key: "grants", title: gives, parts: self.grants() });
        }
        if ![kind::SPELL, kind::MONSTER].contains(&entry_kind) {
            parts.push(Part::Group {
                key: "uses",
                title: tr!("Uses or Charges"),
                parts: self.uses(),
            });
        }
        parts.push(Part::Group { key: "", title: tr!("More"), parts: more });
        parts
    }

    fn in_use(&self, facet: Facet, entry_kind: &str) -> Options {
        plain(facet.options(self.0.of_kind(entry_kind)))
    }

    fn spell(&self) -> Vec<Part> {
        let classes = self.in_use(Facet::Class, kind::SPELL);
        vec![
            number("spell.level", tr!("of a spell" => "Level"), &tr!("0 for a cantrip")),
            choice("spell.school", tr!("School"), self.in_use(Facet::School, kind::SPELL)),
            names("spell.classes", tr!("Classes"), "Cleric, Wizard", classes),
            text("spell.components", tr!("Components"), "V, S, M"),
            text("spell.material", tr!("Material"), ""),
            check("spell.ritual", tr!("Ritual")),
        ]
    }

    fn monster(&self) -> Vec<Part> {
        let rules = &self.0.rules;
        let score = |one: &crate::rules::Attribute| {
            number(&format!("monster.attributes.{}", one.key), one.name.clone(), "")
        };
        let mut scores: Vec<Part> = rules.scores().map(score).collect();
        scores.extend([
            field(
                "monster.saves",
                tr!("Saves"),
                Control::Numbers("Dexterity +6".into(), self.attributes()),
            ),
            field(
                "monster.skills",
                tr!("Skills"),
                Control::Numbers("Stealth +4".into(), self.values()),
            ),
            number("monster.initiative", tr!("Initiative"), "+2"),
            number("monster.passive_perception", tr!("Passive Perception"), ""),
        ]);
        let about = vec![
            text("monster.tags", tr!("Tags"), ""),
            text("monster.alignment", tr!("Alignment"), ""),
            text("monster.armor_from", tr!("Armour from"), ""),
            text("monster.languages", tr!("Languages"), ""),
            text("monster.gear", tr!("Gear"), ""),
            number("monster.xp", tr!("XP"), ""),
            number("monster.legendary_actions", tr!("Legendary actions"), ""),
        ];
        let armour = match rules.health.as_ref().is_some_and(|health| health.armor.is_some()) {
            true => number("monster.armor", tr!("Armour"), ""),
            false => number("monster.armor_class", tr!("Armour class"), ""),
        };
        vec![
            names("monster.size", tr!("Size"), "Medium", self.in_use(Facet::Size, kind::MONSTER)),
            choice("monster.type", tr!("Type"), self.in_use(Facet::Type, kind::MONSTER)),
            text("monster.challenge", tr!("Challenge"), "1/4"),
            armour,
            number("monster.hp", tr!("Hit points"), ""),
            text("monster.hit_dice", tr!("Hit dice"), "2d8+2"),
            Part::Group { key: "", title: tr!("Scores, Saves and Skills"), parts: scores },
            Part::Group { key: "", title: tr!("Other Details"), parts: about },
        ]
    }

    fn item(&self, entry_kind: &str) -> Vec<Part> {
        let rarities =
            Rarity::ALL.map(|(rarity, key)| (key.into(), capitalised(&rarity.to_string())));
        let gear = plain(self.0.rules.gear.iter().map(|gear| &gear.name));
        let mut parts = vec![
            choice("item.category", tr!("Category"), self.in_use(Facet::Category, entry_kind)),
            names("item.bases", tr!("Counts as"), "Longsword", gear),
            number("item.weight", tr!("Weight"), ""),
            text("item.cost", tr!("Cost"), "50 gp"),
            check("item.consumable", tr!("Used up")),
        ];
        if entry_kind == kind::MAGIC_ITEM {
            parts.extend([
                text("item.detail", tr!("Detail"), &tr!("any sword")),
                choice("item.rarity", tr!("Rarity"), rarities.into()),
                check("item.attunement", tr!("Attunement")),
                text("item.attuned_by", tr!("Attuned by"), &tr!("a cleric")),
            ]);
        }
        parts
    }

    fn feature(&self) -> Vec<Part> {
        vec![
            text("feature.of", tr!("Given by"), &tr!("A class or a species")),
            number("feature.level", tr!("Level"), ""),
            text("feature.group", tr!("Picked from"), ""),
            text("feature.prerequisite", tr!("Prerequisite"), ""),
            check("feature.repeatable", tr!("Repeatable")),
        ]
    }

    pub fn attributes(&self) -> Options {
        self.0.rules.scores().map(|one| (one.key.clone(), one.name.clone())).collect()
    }

    /// The ruleset's values, and its groups of them.
    pub fn values(&self) -> Options {
        let rules = &self.0.rules;
        let groups = rules
            .groups()
            .into_iter()
            .map(|key| (key.clone(), capitalised(&key.replace('_', " "))));
        rules
            .values
            .iter()
            .map(|value| (value.key.clone(), value.name.clone()))
            .chain(groups)
            .collect()
    }

    pub fn entries(&self, entry_kind: &str) -> Options {
        let all = self.0.of_kind(entry_kind).iter();
        all.map(|entry| (entry.short_id().into(), entry.name.to_string())).collect()
    }
}
