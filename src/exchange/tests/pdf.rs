use super::{Imported, from_bytes, read};
use crate::exchange::forms::pdf;
use crate::exchange::{ExchangeError, PdfError};

pub const OF_2014: &str = include_str!("../../../tests/fixtures/other-tools/pdf-2014.txt");
const SCORES: [&str; 6] = crate::exchange::fifth::ABILITIES;

fn sheet(fields: &str) -> Imported {
    from_bytes(pdf(fields))
}

#[test]
fn the_sheet_of_2014_arrives_ready_to_play() {
    let zoe = sheet(OF_2014);
    assert_eq!(
        [&zoe.character.name, &zoe.character.calling(), &zoe.character.description],
        ["Zoë Thistledown", "Hill Dwarf Cleric 3", "One\nTwo"]
    );
    assert_eq!(zoe.character.choice("subclass"), Some("Life Domain"));
    assert_eq!(zoe.numbers(SCORES), [14, 10, 15, 9, 16, 12]);
    assert_eq!(
        zoe.numbers(["max_hp", "hp", "armor_class", "initiative", "wisdom_save", "medicine", "gp"]),
        [27, 20, 19, 0, 6, 5, 1_250]
    );
    assert_eq!(zoe.character.details().adjustments, [], "the gear explains every number");
    assert_eq!(zoe.attack("Mace +1"), (5, "1d6 + 3".into()));
    assert_eq!(zoe.without("Cloak of Protection").numbers(["armor_class", "wisdom_save"]), [18, 5]);
    assert_eq!(
        zoe.spells(["Guidance", "Sacred Flame", "Guiding Bolt (4d6)", "Bane", "Moth Choir"]),
        [(0, true), (0, true), (1, true), (1, false), (2, true)]
    );
    assert!(
        zoe.notes.contains("by name only") && zoe.notes.contains("Moth Choir"),
        "{}",
        zoe.notes
    );
    assert!(
        zoe.entries().contains(&"feat Grappler".into())
            && zoe.entries().contains(&"gear Rope, Hempen".into())
    );
    assert_eq!(zoe.entry("Potions of healing").quantity, 2);
    assert!(zoe.entry("Potions of healing").content_id.is_some());
    assert!(zoe.character.details().notes.contains("Sings in her sleep."));
}

#[test]
fn a_score_may_be_in_either_box_or_only_a_modifier() {
    let boxes = |large: [&str; 6], small: [&str; 6]| {
        let line =
            |at: usize| format!("{0}={1}\n{0}mod={2}\n", &SCORES[at][..3], large[at], small[at]);
        sheet(&(0..6).map(line).collect::<String>())
    };
    let (scores, signed, bare) = (
        ["14", "10", "15", "9", "16", "3"],
        ["+2", "+0", "+2", "-1", "+3", "-4"],
        ["2", "0", "2", "-1", "3", "-4"],
    );
    let mixed = |one: [&'static str; 6], other: [&'static str; 6]| {
        [one[0], other[1], one[2], other[3], one[4], one[5]]
    };
    for (large, small) in [
        (scores, signed),
        (signed, scores),
        (bare, scores),
        (scores, [""; 6]),
        ([""; 6], scores),
        (mixed(scores, bare), mixed(bare, scores)),
    ] {
        assert_eq!(
            boxes(large, small).numbers(SCORES),
            [14, 10, 15, 9, 16, 3],
            "{large:?} {small:?}"
        );
    }
    let guessed = boxes(signed, [""; 6]);
    assert_eq!(guessed.numbers(SCORES), [14, 10, 14, 8, 16, 2]);
    assert!(guessed.notes.contains("only the modifier for strength"));
}

#[test]
fn classes_are_read_as_players_type_them() {
    for (typed, calling) in [
        ("Rogue Level 5", "Rogue 5"),
        ("Level 6 Druid", "Druid 6"),
        ("3rd level wizard", "Wizard 3"),
        ("rogue, 3", "Rogue 3"),
        ("Ranger (19)", "Ranger 19"),
        ("Bard4", "Bard 4"),
        ("Fighter (2014) 3", "Fighter 3"),
        ("Wizard 4 (Diviner)", "Wizard 4"),
        ("Blood Hunter 2", "Blood Hunter 2"),
        ("Fighter 3/Wizard 2", "Fighter 3 / Wizard 2"),
        ("Fighter 3, Wizard 2", "Fighter 3 / Wizard 2"),
        ("Fighter/Wizard 3/2", "Fighter 3 / Wizard 2"),
    ] {
        assert_eq!(
            sheet(&format!("STR=10\nDEXmod=0\nClassLevel={typed}")).character.calling(),
            calling
        );
    }
}

#[test]
fn d_and_d_beyond_s_sheet_gives_its_edition_features_and_attunement() {
    let orsolya = sheet(include_str!("../../../tests/fixtures/other-tools/pdf-beyond.txt"));
    assert_eq!(
        [orsolya.character.ruleset.as_str(), &orsolya.character.calling()],
        ["5e-2024", "Human Wizard 2 / Fighter 1"]
    );
    assert_eq!(
        orsolya.why("armor_class"),
        "AC 15 = Studded Leather 12 + Dexterity 2 + Ring of Protection 1"
    );
    assert_eq!(orsolya.character.details().training.get("arcana").map(|rank| rank.0), Some(2));
    assert_eq!(orsolya.content("Moth Lore").text, "Moths tell her what they saw.");
    assert_eq!(orsolya.entry("Alert").content_id.as_deref(), Some("srd-2024/feat/alert"));
    assert_eq!(orsolya.spells(["Fire Bolt", "Moth Choir"]), [(0, true), (1, true)]);
    assert!(orsolya.content("Moth Choir").spell.is_some_and(|spell| spell.ritual));
    assert_eq!(orsolya.resistances(), ["cold"]);
}

#[test]
fn the_sheet_of_2024_is_known_by_its_numbered_fields() {
    let bram = sheet(include_str!("../../../tests/fixtures/other-tools/pdf-2024.txt"));
    assert_eq!(
        [bram.character.ruleset.as_str(), &bram.character.calling()],
        ["5e-2024", "Orc Paladin 2"]
    );
    assert_eq!(bram.numbers(SCORES), [16, 10, 14, 8, 10, 15]);
    assert_eq!(
        bram.numbers(["armor_class", "max_hp", "hp", "athletics", "spell_slots_1", "gp"]),
        [16, 20, 11, 5, 1, 9]
    );
    assert_eq!(
        (bram.attack("Greataxe"), bram.spells(["Bless"])),
        ((5, "1d12 + 3".into()), [(1, true)])
    );
}

#[test]
fn a_pdf_with_no_character_says_why() {
    let whole = pdf(OF_2014);
    let many: String = (0..20_001).map(|at| format!("f{at}=\n")).collect();
    for (bytes, why) in [
        (pdf(""), PdfError::NoFields),
        (pdf("CharacterName=\nSTR="), PdfError::Blank),
        (pdf("Surname=Marsh\nIncome=12"), PdfError::OtherForm),
        (whole[..200].to_vec(), PdfError::Damaged),
        (pdf(&many), PdfError::TooLarge),
        (pdf(&format!("={}", "a".repeat(2 << 20))), PdfError::TooLarge),
        ([&whole[..], " 0".repeat(1_000_000).as_bytes()].concat(), PdfError::TooLarge),
    ] {
        assert_eq!(read(bytes).unwrap_err(), ExchangeError::Pdf(why));
    }
}

#[test]
fn objects_that_are_not_where_the_file_says_are_still_found() {
    let mut bytes = pdf(OF_2014);
    let at = bytes.windows(7).position(|word| word == b"(HPMax)").unwrap();
    bytes.splice(at..at, [b' '; 40]);
    assert_eq!(from_bytes(bytes).numbers(["max_hp", "hp", "gp"]), [27, 20, 1_250]);
}

#[test]
fn damage_and_coins_are_read_as_players_type_them() {
    let typed = |damage: &str| {
        sheet(&format!("STR=16\nWpn Name=Longsword\nWpn1 Damage={damage}\nEquipment=Longsword +1"))
    };
    for (damage, shown) in [
        ("1d8 2 hands", "1d8 + 4"),
        ("1d6+3 20/60", "1d6 + 3"),
        ("D10 - 1dmg", "1d10 − 1"),
        ("(1d8) + 2 + 3 S", "1d8 + 5"),
        ("1d8+4 + 2d6 fire", "1d8 + 4"),
    ] {
        let armed = typed(damage);
        assert_eq!(
            (armed.attack("Longsword +1").1.as_str(), armed.entries().len()),
            (shown, 1),
            "{damage}"
        );
    }
    let burning = sheet("STR=16\nWpn Name=Ember\nWpn1 Damage=1d8+3 slashing plus 2d6 fire")
        .content("Ember")
        .written();
    assert_eq!(
        burning["grants"]["extra_damage"],
        serde_json::json!([{ "dice": "2d6", "type": "fire" }])
    );
    for (gold, count) in [("1.200", 1_200), ("1 200 gp", 1_200), ("12.5", 12), ("30, 5 hidden", 30)]
    {
        assert_eq!(sheet(&format!("STR=10\nGP={gold}")).numbers(["gp"]), [count]);
    }
}

#[test]
fn a_weapon_s_second_way_is_not_added_to_its_first() {
    for written in
        ["1d6-1/1d8-1", "1d6 - 1 (1d8 - 1)", "1d6-1 or 1d8-1 bludgeoning", "1d6-1, 1d8-1"]
    {
        let fields = format!(
            "CharacterName=A\nClassLevel=Wizard 1\nSTR=8\nDEX=14\nCON=12\nINT=16\nWpn Name=Quarterstaff\nWpn1 Damage={written}"
        );
        assert_eq!(sheet(&fields).attack("Quarterstaff"), (1, "1d6 − 1".into()), "{written}");
    }
}

#[test]
fn d_and_d_beyond_s_subclass_speeds_and_extra_damage_come_in() {
    let knight = sheet(
        "CharacterName=A\nCLASS  LEVEL=Paladin 3\nRACE=Dragonborn\nSTR=21\nDEX=10\nCON=12\nINT=10\nWIS=10\nCHA=14\n\
         Speed=30 ft. (Walking), 40 ft. (Flying)\nEq Name0=Belt of Hill Giant Strength\nAttuned Name1=Belt of Hill Giant Strength\n\
         Wpn Name=Storm Halberd\nWpn1 Damage=1d10+5 Slashing\nWpn Notes 1=+2d6 Lightning, Martial\n\
         FeaturesTraits1==== PALADIN FEATURES ===\\n* Paladin Subclass • PHB-2024 1\\n| Oath of Moths\\n\
         === DRAGONBORN SPECIES TRAITS ===\\n* Breath Weapon • BR 1",
    );
    assert_eq!(knight.character.choice("subclass"), Some("Oath of Moths"));
    let grants = |name| serde_json::to_string(&knight.content(name).grants).unwrap();
    assert!(grants("Senses and Defences").contains(r#""fly":40"#));
    let halberd = serde_json::to_string(&knight.content("Storm Halberd")).unwrap();
    assert!(halberd.contains(r#""dice":"2d6""#) && halberd.contains(r#""lightning""#), "{halberd}");
    for words in ["An item sets their strength", "species is from the 2014 rules"] {
        assert!(knight.notes.contains(words), "{}", knight.notes);
    }
}

#[test]
fn a_page_of_a_player_s_own_is_named_and_kept_and_its_spells_come_in() {
    let with_page = |lines: &str| sheet(&format!("{OF_2014}\n---\n{lines}"));
    let spells = with_page(
        "a@40,600=1. Sleep (90 ft)\nb@40,580=Misty Step\nc@30,580=[x]\nd@40,560=Moth Dance",
    );
    assert_eq!(spells.spells(["Sleep", "Misty Step"]), [(1, false), (2, true)]);
    assert!(
        spells.notes.contains("Page 2 is not")
            && spells.character.details().notes.contains("Moth Dance")
    );
    let loot = with_page("a=Shield\nb=Tapestry\nc=Goblet");
    assert!(!loot.entries().contains(&"spell Shield".into()) && loot.notes.contains("Page 2"));
}
