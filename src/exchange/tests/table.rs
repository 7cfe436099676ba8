use encoding_rs::{UTF_16BE, WINDOWS_1250, WINDOWS_1254};

use super::{read, read_with, worded};
use crate::exchange::workbooks::{ods, xlsx, zipped};
use crate::exchange::{CellError, Column, ExchangeError, Notice, Options};
use crate::rules::Rulesets;

pub const CLEAN: &str = "name,profession,race,strength,agility,description\nZoë,Rogue,Half Elf,50,88,\"Quick, quiet\nand \"\"kind\"\"\"\nBjörn,Fighter,Dwarf,91,40,\n";

fn people(bytes: impl AsRef<[u8]>) -> Vec<crate::roster::Character> {
    let reading = read(bytes).unwrap();
    assert!(reading.bad_rows.is_empty(), "{:?}", reading.bad_rows);
    reading.characters.iter().map(|imported| (*imported.character).clone()).collect()
}

#[test]
fn every_ordinary_form_reads_as_the_clean_one() {
    let clean = people(CLEAN);
    assert_eq!(
        (clean[0].calling().as_str(), clean[0].description.as_str()),
        ("Half Elf Rogue", "Quick, quiet\nand \"kind\"")
    );
    let semicolons = "Notes;AGI; Species ;Class;;STR (1-100);Character Name\n\"Quick, quiet\nand \"\"kind\"\"\";88,0;half-elf;ROGUE;; 50 ;Zoe\u{308}\n;;;;;;\n;40.0;Dwarf;Fighter;;91;Björn";
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let tabs = CLEAN.replace(',', "\t").replace("Quick\t", "Quick,");
    for (at, form) in [
        semicolons.as_bytes().to_vec(),
        format!("sep=;\r\n{semicolons}").into(),
        format!("\u{FEFF}Our party, 2026\n\n{CLEAN}\n\n").into(),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        encoding_rs::WINDOWS_1252.encode(CLEAN).0.into(),
        utf16(&format!("\u{FEFF}{tabs}"), u16::to_le_bytes),
        utf16(&format!("\u{FEFF}{tabs}"), u16::to_be_bytes),
    ]
    .iter()
    .enumerate()
    {
        assert_eq!(people(form), clean, "form {at}");
    }
}

#[test]
fn the_encoding_is_guessed_and_told_unless_it_is_named() {
    let (polish, turkish) = ("Paweł Wróbel\nMałgorzata Żak", "Ayşe Yıldız\nÇağrı Doğan");
    for (names, encoding, is_named) in [
        (polish, WINDOWS_1250, false),
        (turkish, WINDOWS_1254, false),
        ("Łucja Dąbrowska", WINDOWS_1250, true),
        (polish, UTF_16BE, true),
    ] {
        let text = format!("name\n{names}\n");
        let bytes = match encoding == UTF_16BE {
            true => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            false => encoding.encode(&text).0.into_owned(),
        };
        let options = Options { encoding: is_named.then_some(encoding), ..Options::default() };
        let reading = read_with(bytes, options).unwrap();
        let read: Vec<_> = reading.characters.iter().map(|one| &*one.character.name).collect();
        assert_eq!(read.join("\n"), names);
        assert_eq!(matches!(reading.notes.last(), Some(Notice::GuessedEncoding(_))), !is_named);
    }
}

#[test]
fn workbooks_read_as_text_does() {
    let plain = people("Name,STR,AGI,Notes\nTom & Jerry,50,50,\"One\nTwo  three\"");
    let cell = |place: &str, text: &str| {
        format!(r#"<c r="{place}" t="inlineStr"><is><t>{text}</t></is></c>"#)
    };
    let headings =
        [cell("B2", "Name"), cell("C2", "STR"), cell("D2", "AGI"), cell("E2", "Notes")].concat();
    let row = format!(
        r#"{}<c r="C900000"><v>50</v></c><c r="D900000"><f>C900000</f><v>50</v></c>{}"#,
        cell("B900000", "Tom &amp; Jerry"),
        cell("E900000", "One\nTwo  three")
    );
    assert_eq!(
        people(xlsx(&format!(r#"<row r="2">{headings}</row><row r="900000">{row}</row>"#))),
        plain
    );

    let cell = |text: &str| format!("<t:table-cell><x:p>{text}</x:p></t:table-cell>");
    let rows = format!(
        r#"<t:table-row>{}</t:table-row><t:table-row>{}<t:table-cell o:value="50" t:number-columns-repeated="2"><x:p>50,00</x:p></t:table-cell>
           <t:table-cell><o:annotation><x:p>A remark</x:p></o:annotation><x:p>One</x:p><x:p>Two <x:s/>three</x:p></t:table-cell></t:table-row>
           <t:table-row t:number-rows-repeated="1000000"><t:table-cell t:number-columns-repeated="16000"/></t:table-row>"#,
        ["Name", "STR", "AGI", "Notes"].map(cell).concat(),
        cell("Tom &amp; Jerry"),
    );
    assert_eq!(people(ods(&rows)), plain);
}

#[test]
fn a_workbook_that_would_swell_is_refused() {
    assert_eq!(read(xlsx(&" ".repeat(17 << 20))).unwrap_err(), ExchangeError::UnpacksTooLarge);
    let repeated = r#"<t:table-row t:number-rows-repeated="1000000"><t:table-cell t:number-columns-repeated="150"><x:p>x</x:p></t:table-cell></t:table-row>"#;
    assert_eq!(read(ods(repeated)).unwrap_err(), ExchangeError::TooManyCells);
    let wide = format!("name{}x\nMira", ",".repeat(200));
    assert_eq!(read(wide).unwrap_err(), ExchangeError::TooManyColumns);
}

#[test]
fn the_columns_decide_the_ruleset_and_scores_are_final() {
    let ruleset = |text: &str| people(text)[0].ruleset.to_string();
    assert_eq!(ruleset("name,str,dex,wil\nWren,9,9,9"), "cairn");
    assert_eq!(ruleset("name,class,species,dex,wis\nA,Monk,Orc,9,9"), "5e-2024");
    assert_eq!(ruleset("name,class,race\nA,Rogue,Elf"), "classic");
    let krusk =
        people("name,class,race,level,str,wis,hp\nKrusk,Paladin,Half-Orc,2,17,9,30").remove(0);
    let rules = Rulesets::default().or_missing(&krusk.ruleset);
    let sheet = krusk.sheet(&rules);
    assert_eq!(
        (rules.id.as_str(), sheet.get("strength"), sheet.get("max_hp")),
        ("5e-2014", Some(17), Some(30))
    );
}

#[test]
fn a_bad_row_is_told_by_row_column_value_and_what_is_allowed() {
    let reading = read("Party\n\nname,race,strength,notes\nA,Orc,55,\"x\ny\"\n\nB,Elf,101,\n,Elf,5.5,\nC,Elf,5,one, two\nD,Elf,5,\"cut").unwrap();
    let messages: Vec<String> = reading.bad_rows.iter().map(ToString::to_string).collect();
    assert_eq!(
        messages[..3],
        [
            "Row 6, column C (strength), is “101”. Strength must be a whole number from 1 to 100.",
            "Row 7, column C (strength), is “5.5”. Strength must be a whole number from 1 to 100.",
            "Row 7, column A (name), is empty. A name is required.",
        ]
    );
    assert!(messages[3].starts_with("Row 8, column E, is “two”"), "{messages:?}");
    assert!(matches!(reading.bad_rows[4].error, CellError::CutOff));
    assert_eq!(reading.characters[0].character.calling(), "Orc");
    let notes = worded(&reading.characters[0].notes);
    assert!(notes.contains("Profession is not given.\nRace “Orc” is not in Classic"));
}

#[test]
fn columns_can_be_matched_by_hand() {
    let text = b"Wer;Kraft;Spieler\nMira;70;Ann";
    assert!(!read(text).unwrap().mapping.unwrap().has_names());
    let columns =
        vec![("wer".into(), Column::Name), ("B".into(), Column::Number("strength".into()))];
    let reading = read_with(text, Options { columns, ..Options::default() }).unwrap();
    assert_eq!(reading.characters[0].character.attributes.get("strength").unwrap().0, 70);
    assert!(matches!(&reading.notes[0], Notice::IgnoredColumns(left) if left == &["C (Spieler)"]));
}

#[test]
fn a_name_that_a_spreadsheet_would_work_out_stays_text() {
    for name in ["=1+1", "+x", "-2", "@a", "007", "1/2", "'=1", "'tis"] {
        let written =
            crate::exchange::csv(&[crate::roster::sample(1, name)], &Rulesets::default(), &|_| {
                true
            })
            .unwrap();
        let row = String::from_utf8_lossy(&written).lines().nth(1).unwrap().to_owned();
        assert!(row.starts_with('\'') && row.ends_with(','), "{row}");
        assert_eq!(people(&written)[0].name, name);
    }
}

#[test]
fn a_cell_changed_in_an_export_wins_over_its_data() {
    let cleric = super::one(&super::foundry::actor()).character;
    let written =
        crate::exchange::csv(&[cleric.clone().into()], &Rulesets::default(), &|_| true).unwrap();
    let changed = people(
        String::from_utf8(written)
            .unwrap()
            .replacen("\nBorin,", "\nBorin II,", 1)
            .replacen(",10,14,", ",18,14,", 1),
    )
    .remove(0);
    assert_eq!(
        (changed.name.as_str(), changed.attributes.get("strength").unwrap().0),
        ("Borin II", 18)
    );
    assert_eq!(changed.details(), cleric.details());
}

#[test]
fn a_formula_with_no_result_and_a_row_above_the_headings_are_reported() {
    let text =
        |at: &str, words: &str| format!(r#"<c r="{at}" t="inlineStr"><is><t>{words}</t></is></c>"#);
    let notes = |cell: &str| {
        let (first, second) = (text("A1", "Name") + &text("B1", "Notes"), text("A2", "Al"));
        let rows = format!(r#"<row r="1">{first}</row><row r="2">{second}{cell}</row>"#);
        worded(&read(xlsx(&rows)).unwrap().notes)
    };
    assert!(notes(r#"<c r="B2"><f>5+20</f><v></v></c>"#).contains("such as that in B2"));
    assert!(!notes(r#"<c r="B2" t="str"><f>""</f><v></v></c>"#).contains("B2"));
    let sorted = read("Al,Fighter,15\nName,Class,STR\nBo,Wizard,9\n").unwrap();
    assert!(matches!(sorted.notes.last(), Some(Notice::RowsAboveHeadings { from: 1 })));
}

#[test]
fn a_title_in_brackets_and_dressed_up_numbers_are_read() {
    let dressed = CLEAN.replace(",50,", ",5.0E+01,").replace(",88,", ",88 (+3),");
    assert_eq!(people(format!("[2024] Party\n{dressed}")), people(CLEAN));
}

#[test]
fn hit_points_can_be_given_as_what_is_left_of_the_most() {
    let fighter =
        |headings, hp| format!("name,class,species,level,{headings}\nBo,Fighter,Human,3,{hp}\n");
    let mixed = "name,ruleset,class,HP\nWren,cairn,,2/6\nBo,5e-2024,Fighter,12\n";
    for (sheet, left, most) in [
        (fighter("HP", "20/28"), 20, 28),
        (fighter("HP", "0 / 28"), 0, 28),
        (fighter("HP", "28"), 28, 28),
        (fighter("HP,Max HP", "5,28"), 5, 28),
        (fighter("Hit Point Maximum,Current HP", "28,28"), 28, 28),
        ("name,STR,DEX,WIL,HP,Max HP\nWren,9,9,9,2,4\n".into(), 2, 4),
        (mixed.into(), 2, 6),
    ] {
        let one = people(&sheet).remove(0);
        let rules = Rulesets::default().or_missing(&one.ruleset);
        assert_eq!(
            one.sheet(&rules).resource_amount(rules.resource_at("hp").unwrap()),
            (left, Some(most)),
            "{sheet}"
        );
    }
    assert_eq!(read(mixed).unwrap().characters[0].character.details().adjustments, []);
    for refused in [fighter("HP", "30/28"), fighter("HP", "-5"), fighter("HP,AC", "28,16/18")] {
        assert_eq!(read(refused).unwrap().bad_rows.len(), 1);
    }
}

#[test]
fn hit_points_alone_do_not_decide_the_ruleset() {
    for (sheet, ruleset) in [
        ("name,class,species,level,HP,AC\nBo,Fighter,Human,3,28,16\n", "5e-20"),
        ("name,class,STR,DEX,HP\nBo,Fighter,16,12,12\n", "5e-20"),
        ("name,background,STR,DEX,HP\nBo,Butcher,16,12,4\n", "cairn"),
        ("name,class,race,strength,charisma,HP\nBo,Rogue,Elf,80,70,9\n", "classic"),
    ] {
        assert!(people(sheet)[0].ruleset.starts_with(ruleset), "{sheet}");
    }
}

#[test]
fn several_classes_may_be_written_in_any_usual_way() {
    let calling = |classes: &str| {
        people(format!("Name,Race,Class,WIS,DEX\nAsh,Human,\"{classes}\",10,14\n"))[0].calling()
    };
    let between = ["|", ", ", " & ", "+", "; ", " and ", " ", "\n"]
        .map(|one| format!("Fighter 6{one}Rogue 3"));
    for typed in between.iter().map(String::as_str).chain(["Fighter (6) / Rogue (3)"]) {
        assert_eq!(calling(typed), "Human Fighter 6 / Rogue 3", "{typed}");
    }
}

#[test]
fn numbers_may_be_written_as_in_a_stat_block_but_a_modifier_is_no_score() {
    let character = people("Name,HP,AC\nWarden,22 (4d8+4),15 (shield)\n").remove(0);
    let warden = super::Imported { character, notes: String::new() };
    assert_eq!(warden.numbers(["max_hp", "armor_class"]), [22, 15]);
    for typed in ["+3", "-1", "+3 (16)"] {
        let bad = read(format!("Name,WIS,DEX\nAsh,{typed},14\n")).unwrap().bad_rows;
        assert!(
            matches!(&bad[..], [one] if matches!(one.error, CellError::Modifier { .. })),
            "{typed}"
        );
    }
}

#[test]
fn a_hidden_sheet_gives_way_to_one_that_shows_unless_it_is_picked() {
    let sheet = |name: &str, style: &str, rows: &[&str]| {
        let cell = |words: &str| format!("<t:table-cell><x:p>{words}</x:p></t:table-cell>");
        let row = |row: &&str| {
            format!("<t:table-row>{}</t:table-row>", row.split(',').map(cell).collect::<String>())
        };
        let rows: String = rows.iter().map(row).collect();
        format!(r#"<t:table t:name="{name}" t:style-name="{style}">{rows}</t:table>"#)
    };
    let styles = r#"<s:style s:name="b"><s:table-properties t:display="false"/></s:style>"#;
    let first = |style, picked: Option<&str>| {
        let example = sheet("Example", style, &["Name,Race,Class,Notes", "Example,Elf,Rogue,None"]);
        let party = sheet("Party", "a", &["Name,Race,Class", "Maud,Elf,Rogue"]);
        let file = zipped(&[("content.xml", &format!("<d>{styles}{example}{party}</d>"))]);
        let options = Options { sheet: picked.map(Into::into), ..Options::default() };
        read_with(file, options).unwrap().characters[0].character.name.clone()
    };
    assert_eq!(
        [first("a", None), first("b", None), first("b", Some("example"))],
        ["Example", "Maud", "Example"]
    );
}
