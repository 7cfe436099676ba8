//! The fields of an action, of what follows from it, and of what an entry gives.

use tr::tr;

use super::control::{Control, Options};
use super::layout::{Layout, Part, check, choice, field, names, number, plain, text};
use crate::rules::compendium::kind;

fn group(key: &'static str, title: String, parts: Vec<Part>) -> Part {
    Part::Group { key, title, parts }
}

fn options<const N: usize>(all: [(&str, String); N]) -> Options {
    all.into_iter().map(|(key, name)| (key.into(), name)).collect()
}

impl Layout<'_> {
    pub fn action(&self) -> Vec<Part> {
        let activations = options([
            ("bonus action", tr!("Bonus action")),
            ("reaction", tr!("Reaction")),
            ("legendary action", tr!("Legendary action")),
            ("free", tr!("No action")),
            ("on hit", tr!("On a hit")),
            ("trait", tr!("Always, as a trait")),
            ("1 minute", tr!("1 minute")),
            ("10 minutes", tr!("10 minutes")),
            ("1 hour", tr!("1 hour")),
            ("8 hours", tr!("8 hours")),
        ]);
        let attacks = options([
            ("melee", tr!("Melee")),
            ("ranged", tr!("Ranged")),
            ("melee or ranged", tr!("Melee or ranged")),
            ("melee spell", tr!("Melee spell")),
            ("ranged spell", tr!("Ranged spell")),
        ]);
        let shapes = plain([
            "sphere",
            "cylinder",
            "circle",
            "emanation",
            "cone",
            "cube",
            "square",
            "line",
            "wall",
        ]);
        let reach = vec![
            text("target", tr!("Target"), &tr!("a creature that you can see")),
            number("targets", tr!("Most targets"), ""),
            choice("area.shape", tr!("Area"), shapes),
            number("area.size", tr!("Size in feet"), "20"),
            number("area.width", tr!("Width"), ""),
            number("area.height", tr!("Height"), ""),
            number("repeats", tr!("Rays or darts"), ""),
        ];
        let attack = vec![
            choice("attack", tr!("Kind"), attacks),
            number("to_hit", tr!("To hit"), &tr!("The user’s own")),
            number("reach", tr!("Reach"), "5"),
            number("long_range", tr!("Long range"), ""),
            group("hit", tr!("On a Hit"), self.outcome()),
        ];
        let save = vec![
            choice("save", tr!("Save"), self.attributes()),
            number("dc", tr!("DC"), &tr!("The user’s own")),
            check("half", tr!("Half on a success")),
            group("failure", tr!("On a Failure"), self.outcome()),
            group("success", tr!("On a Success"), self.outcome()),
        ];
        let limits = vec![
            text("trigger", tr!("When"), &tr!("you are hit")),
            number("cost", tr!("Cost"), &tr!("Uses or charges")),
            number("recharge", tr!("Recharge on"), "5"),
            group("uses", tr!("Its Own Uses"), self.uses()),
        ];
        let higher = vec![
            number("targets", tr!("More targets"), ""),
            number("repeats", tr!("More rays"), ""),
            field("note", tr!("In words"), Control::Lines),
        ];
        let part = vec![
            number("count", tr!("Times"), "2"),
            names("of", tr!("Any of"), "Claw, Bite", Vec::new()),
        ];
        let others = vec![
            Part::List {
                key: "multiattack",
                title: tr!("Attacks"),
                add: tr!("Add to a Multiattack"),
                parts: part,
            },
            Part::List {
                key: "casts",
                title: tr!("Spell"),
                add: tr!("Add a Spell to Cast"),
                parts: self.cast(),
            },
            choice("ability", tr!("Casts with"), self.attributes()),
        ];
        vec![
            text("name", tr!("Name"), ""),
            field("activation", tr!("Takes"), Control::Choice(tr!("Action"), activations)),
            number("range", tr!("Range"), &tr!("60, self or touch")),
            text("duration", tr!("Lasts"), "1 minute"),
            check("concentration", tr!("Concentration")),
            field("note", tr!("In words"), Control::Lines),
            group("", tr!("Targets and Area"), reach),
            group("", tr!("Attack Roll"), attack),
            group("", tr!("Saving Throw"), save),
            group("result", tr!("With No Roll"), self.outcome()),
            group("", tr!("Trigger, Cost and Limits"), limits),
            group("higher_slots", tr!("Higher Slots"), higher),
            group("", tr!("Multiattack and Spells"), others),
            group("", tr!("Full Text"), vec![field("text", tr!("Shown instead"), Control::Lines)]),
        ]
    }

    fn cast(&self) -> Vec<Part> {
        vec![
            field(
                "spell",
                tr!("Spell"),
                Control::Name("Fireball".into(), self.entries(kind::SPELL)),
            ),
            number("level", tr!("At level"), ""),
            number("per_day", tr!("Times a day"), ""),
            number("cost", tr!("Charges"), ""),
        ]
    }

    fn outcome(&self) -> Vec<Part> {
        let again = options([
            ("end of turn", tr!("End of turn")),
            ("start of turn", tr!("Start of turn")),
            ("damage", tr!("Damage")),
        ]);
        vec![
            Part::List {
                key: "damage",
                title: tr!("Damage"),
                add: tr!("Add Damage"),
                parts: amount(true),
            },
            names("conditions", tr!("Conditions"), "Prone", self.entries(kind::CONDITION)),
            text("duration", tr!("Lasts"), "end of your next turn"),
            names("repeat_save", tr!("Saves again on"), &tr!("End of turn"), again),
            number("escape_dc", tr!("Escape DC"), ""),
            number("push", tr!("Pushed, in feet"), ""),
            names("ends", tr!("Ends"), "Poisoned", self.entries(kind::CONDITION)),
            text("only", tr!("Only"), &tr!("if it is not an elf")),
            field("note", tr!("In words"), Control::Lines),
            group("healing", tr!("Healing"), amount(false)),
            group("temporary_hp", tr!("Temporary Hit Points"), amount(false)),
            group("grants", tr!("What It Gives Meanwhile"), self.grants()),
        ]
    }

    pub fn uses(&self) -> Vec<Part> {
        let times = options([
            ("turn", tr!("Each turn")),
            ("round", tr!("Each round")),
            ("short rest", tr!("After a short rest")),
            ("long rest", tr!("After a long rest")),
            ("dawn", tr!("At dawn")),
            ("day", tr!("Each day")),
        ]);
        vec![
            number("count", tr!("How many"), &tr!("A number or a formula")),
            field("by_level", tr!("From level"), Control::ByLevel("6: 3, 18: 4".into(), false)),
            field("recovers", tr!("Come back"), Control::Choice(tr!("Never"), times)),
            text("regains", tr!("How many back"), &tr!("All")),
        ]
    }

    pub fn grants(&self) -> Vec<Part> {
        let modes = self.0.rules.rolls.iter().flat_map(|roll| &roll.modes).map(|mode| &mode.name);
        let effect = vec![
            names("to", tr!("To"), "Armour Class, Saves", self.values()),
            number("add", tr!("Bonus"), &tr!("A number or a formula")),
            text("dice", tr!("Or dice"), "1d4"),
            choice("mode", tr!("Or rolled with"), plain(modes.collect::<indexmap::IndexSet<_>>())),
            number("base", tr!("Or starts from"), ""),
            number("at_least", tr!("Or at least"), ""),
            text("only", tr!("Only"), &tr!("against poison")),
        ];
        let types = |key, title| names(key, title, "fire, cold", Vec::new());
        let distances = |key, title, example: &str| {
            field(key, title, Control::Numbers(example.into(), Vec::new()))
        };
        vec![
            Part::List {
                key: "effects",
                title: tr!("Bonus"),
                add: tr!("Add a Bonus"),
                parts: effect,
            },
            distances("speeds", tr!("Speeds"), "walk 30, fly 60"),
            distances("senses", tr!("Senses"), "darkvision 60"),
            types("resistances", tr!("Resists")),
            types("immunities", tr!("Immune to")),
            types("vulnerabilities", tr!("Vulnerable to")),
            names("condition_immunities", tr!("Never"), "Charmed", self.entries(kind::CONDITION)),
            names("trains", tr!("Proficient in"), "Perception", self.values()),
            Part::List {
                key: "extra_damage",
                title: tr!("Extra Damage"),
                add: tr!("Add Extra Damage"),
                parts: amount(true),
            },
        ]
    }
}

fn amount(is_damage: bool) -> Vec<Part> {
    let mut parts = vec![text("dice", tr!("Dice"), "2d6+3")];
    parts.extend(is_damage.then(|| text("type", tr!("Type"), "fire")));
    parts.extend([
        number("plus", tr!("Plus"), "casting_modifier"),
        text("per_slot", tr!("Per higher slot"), "1d6"),
        field("by_level", tr!("From level"), Control::ByLevel("5: 2d10, 11: 3d10".into(), true)),
        text("only", tr!("Only"), ""),
    ]);
    parts
}
