//! What each sheet calls its fields. Several names for one thing have `|` between them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Of2014,
    Of2024,
    Beyond,
}

/// The names of one layout's fields, as [`Form`](super::form::Form) spells them.
pub struct Names {
    pub name: &'static str,
    pub class: &'static str,
    pub subclass: &'static str,
    pub level: &'static str,
    pub race: &'static str,
    pub background: &'static str,
    pub backstory: &'static str,
    /// Numbers by our keys.
    pub numbers: [(&'static str, &'static str); 8],
    /// What there is of each resource, by our keys.
    pub stocks: [(&'static str, &'static str); 7],
    /// The numbers of the three boxes for successes, and of those for failures.
    pub death_saves: [u32; 2],
    pub inspiration: &'static str,
    pub casting_ability: &'static str,
    pub experience: &'static str,
    /// What is kept among the notes, each under its heading.
    pub notes: &'static [(&'static str, &'static str)],
}

/// The official sheet of 2014, D&D Beyond's, and sheets that name their fields plainly.
pub const PLAIN: Names = Names {
    name: "charactername|charactername2|name",
    class: "classlevel|classandlevel|class",
    subclass: "subclass",
    level: "level",
    race: "race|species",
    background: "background",
    backstory: "backstory|characterbackstory",
    numbers: [
        ("armor_class", "ac|armorclass"),
        ("initiative", "initiative|init"),
        ("speed", "speed"),
        ("proficiency_bonus", "profbonus|proficiencybonus"),
        ("passive_perception", "passive|passive1|passiveperception"),
        ("max_hp", "hpmax|maxhp"),
        ("spell_save_dc", "spellsavedc2|spellsavedc0|spellsavedc"),
        ("spell_attack", "spellatkbonus2|spellatkbonus0|spellattackbonus"),
    ],
    stocks: [
        ("hp", "hpcurrent|currenthp"),
        ("temporary_hp", "hptemp|temphp"),
        ("pp", "pp|platinum"),
        ("gp", "gp|gold"),
        ("ep", "ep|electrum"),
        ("sp", "sp|silver"),
        ("cp", "cp|copper"),
    ],
    death_saves: [12, 15],
    inspiration: "inspiration",
    casting_ability: "spellcastingability2|spellcastingability0|spellcastingability",
    experience: "xp|experiencepoints",
    notes: &[
        ("Alignment", "alignment"),
        ("Faith", "faith"),
        ("Gender", "gender"),
        ("Age", "age"),
        ("Height", "height"),
        ("Weight", "weight"),
        ("Eyes", "eyes"),
        ("Skin", "skin"),
        ("Hair", "hair"),
        ("Appearance", "appearance"),
        ("Personality", "personalitytraits"),
        ("Ideals", "ideals"),
        ("Bonds", "bonds"),
        ("Flaws", "flaws"),
        ("Faction", "factionname"),
        ("Allies", "allies|alliesorganizations"),
        ("Attacks and spellcasting", "attacksspellcasting"),
        ("Treasure", "treasure"),
        ("Other notes", "additionalnotes1"),
        ("Other notes", "additionalnotes2"),
    ],
};

/// The official sheet of 2024, which only numbers its fields. Some copies rename a few.
pub const OF_2024: Names = Names {
    name: "charactername|text1",
    class: "class|text7",
    subclass: "subclass|text9",
    level: "level|text11",
    race: "species|text8",
    background: "background|text6",
    backstory: "text97",
    numbers: [
        ("armor_class", "armorclass|text13"),
        ("initiative", "text26"),
        ("speed", "text27"),
        ("proficiency_bonus", "proficiencybonus|text19"),
        ("passive_perception", "text29"),
        ("max_hp", "hitpointsmax|text16"),
        ("spell_save_dc", "spellsavedc|text94"),
        ("spell_attack", "spellattackbonus|text95"),
    ],
    stocks: [
        ("hp", "hitpointscurr|text14"),
        ("temporary_hp", "hitpointstemp|text15"),
        ("pp", "text270"),
        ("gp", "text269"),
        ("ep", "text268"),
        ("sp", "text267"),
        ("cp", "text226"),
    ],
    death_saves: [5, 8],
    inspiration: "checkbox11",
    casting_ability: "spellcastingability|text111",
    experience: "xp|text12",
    notes: &[("Alignment", "text100"), ("Appearance", "text96")],
};

/// The numbers of the boxes of the 2014 sheet's saves. Those of its skills go on from 23.
pub const SAVE_BOXES: [u32; 6] = [11, 18, 19, 20, 21, 22];

/// On the 2024 sheet, for each ability: the numbers of its score, its modifier, its save and the save's box.
pub const ABILITIES_OF_2024: [[u32; 4]; 6] = [
    [64, 21, 91, 37],
    [66, 22, 87, 33],
    [67, 24, 86, 32],
    [63, 20, 69, 4],
    [65, 23, 75, 21],
    [68, 25, 81, 26],
];

/// On the 2024 sheet, for each skill in the order of their names: the numbers of its field and its box.
pub const SKILLS_OF_2024: [[u32; 2]; 18] = [
    [88, 34],
    [76, 22],
    [70, 16],
    [92, 38],
    [82, 27],
    [71, 17],
    [77, 23],
    [83, 28],
    [72, 19],
    [78, 25],
    [73, 20],
    [79, 31],
    [84, 30],
    [85, 29],
    [74, 18],
    [89, 35],
    [90, 36],
    [80, 24],
];

/// On the 2024 sheet, for each level of slots: the number of its total, its first box, and how many boxes it has.
pub const SLOTS_OF_2024: [[u32; 3]; 9] = [
    [112, 227, 4],
    [113, 231, 3],
    [114, 234, 3],
    [117, 237, 3],
    [116, 240, 3],
    [115, 243, 2],
    [118, 245, 2],
    [119, 247, 1],
    [120, 248, 1],
];
