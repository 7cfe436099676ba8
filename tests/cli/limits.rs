//! Each limit in the manual, just past its edge and with little memory.

use std::io::{Cursor, Write};

use serde_json::{Value, json};

use crate::home::{Home, adding};

/// 400 MB of heap and stacks.
fn capped() -> Home {
    let mut home = Home::with(&["Mira"]);
    home.limit = Some("-d 409600");
    home
}

fn numbered(count: usize, each: impl Fn(usize) -> Value) -> Value {
    (0..count).map(each).collect()
}

/// A file of that size, which takes no room on disk.
fn sparse(home: &Home, inside: &str, bytes: u64) -> String {
    let path = home.write(inside, "");
    std::fs::File::create(&path).and_then(|file| file.set_len(bytes)).expect("a long file");
    path
}

#[test]
fn names_descriptions_and_tags() {
    let home = capped();
    let tags = |count: usize| (0..count).map(|at| format!("t{at}")).collect::<Vec<_>>().join(",");
    for (flag, edge, past, cause) in [
        ("--name", "é".repeat(200), "é".repeat(201), "200"),
        ("--tags", "é".repeat(200), "é".repeat(201), "200"),
        ("--tags", tags(100), tags(101), "100"),
        ("--description", "x".repeat(100_000), "x".repeat(100_001), "100,000"),
    ] {
        let id = home.add("Ash", &[])["id"].as_str().unwrap().to_owned();
        home.text(&["edit", &id, flag, &edge]);
        home.refuses(&["edit", &id, flag, &past], 1, cause);
    }
    home.text(&[&adding("Ash")[..], &["--roster", &"é".repeat(200)]].concat());
    home.refuses(&[&adding("Ash")[..], &["--roster", &"é".repeat(201)]].concat(), 1, "200");
    home.refuses(&["generate", "--count", "1001"], 1, "1,000");
}

#[test]
fn sizes_of_files() {
    let home = capped();
    for (command, megabytes) in [
        (&["rulesets", "check"][..], 1),
        (&["payday", "play", "--board"], 1),
        (&["edit", "Mira", "--portrait"], 20),
        (&["import"], 256),
        (&["restore"], 256),
    ] {
        let file = sparse(&home, "big", (megabytes << 20) + 1);
        home.refuses(&[command, &[&file]].concat(), 1, &format!("{megabytes} MB"));
    }
    sparse(&home, "rosters/Main.json", (256 << 20) + 1);
    home.refuses(&["list"], 1, "limit of 256 MB");
}

#[test]
fn pixels_of_a_portrait() {
    // A GIF's header gives its size, here 7,072 by 7,071.
    let (home, size) = (capped(), [7_072_u16, 7_071].map(u16::to_le_bytes).concat());
    let gif =
        [b"GIF89a", &size[..], b"\x80\0\0\0\0\0\0\0\0,\0\0\0\0", &size, b"\0\x02\x02D\x01\0;"]
            .concat();
    home.refuses(&["edit", "Mira", "--portrait", &home.write("wide.gif", gif)], 1, "50 megapixels");
}

#[test]
fn entries_on_a_sheet() {
    let home = capped();
    let entries = numbered(1_999, |at| json!({ "kind": "gear", "name": format!("Pebble {at}") }));
    let akra = json!({ "name": "Akra", "ruleset": "5e-2014", "sheet": { "entries": entries } });
    let roster = json!({ "format": "hearthside-roster", "version": 1, "characters": [akra] });
    home.write("rosters/Main.json", roster.to_string());
    home.text(&["sheet", "Akra", "add", "Mace"]);
    home.refuses(&["sheet", "Akra", "add", "Club"], 1, "2,000");
}

#[test]
fn dice() {
    let home = capped();
    let nested = |depth: usize| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    for (edge, past, cause) in [
        ("10000d6".into(), "10001d6".into(), "10,000"),
        ("d1000000".into(), "d1000001".into(), "1,000,000"),
        (["d4"; 200].join("+"), ["d4"; 201].join("+"), "200"),
        (nested(32), nested(33), "32"),
        ("d999rr<999".into(), "d1001rr<1001".into(), "hardly ever stop"),
        ("100d999rr<999".into(), "101d999rr<999".into(), "too many times"),
        (i64::MAX.to_string(), format!("{} + 1", i64::MAX), "too large"),
    ] {
        home.text(&["roll", &edge]);
        home.refuses(&["roll", &past], 1, cause);
    }
    home.text(&["odds", "d1000000"]);
    home.refuses(&["odds", "d1000000 + d2"], 1, "too much work for exact odds");
}

#[test]
fn rulesets() {
    let home = capped();
    let attribute = |at| json!({ "key": format!("a{at}"), "name": format!("A{at}"), "min": 0, "max": 9, "start": 0 });
    let value = |at: usize, formula: String| json!({ "key": format!("v{at}"), "name": format!("V{at}"), "formula": formula });
    let on_the_last =
        |at: usize| value(at, at.checked_sub(1).map_or("1".into(), |last| format!("v{last}")));
    type Make<'a> = &'a dyn Fn(usize) -> Value;
    let cases: [(&str, usize, &str, Make); 6] = [
        ("attributes", 50, "50", &|count| numbered(count, attribute)),
        ("values", 500, "500", &|count| numbered(count - 1, |at| value(at, "1".into()))),
        ("max_level", 1_000, "1 to 1000", &|count| count.into()),
        ("values", 1_000, "1,000 characters", &|length| {
            json!([value(0, format!("1 +{}1", " ".repeat(length - 4)))])
        }),
        ("values", 16, "16", &|deep| {
            json!([value(0, format!("{}1{}", "(".repeat(deep - 1), ")".repeat(deep - 1)))])
        }),
        ("values", 24, "24", &|deep| numbered(deep, on_the_last)),
    ];
    for (key, edge, cause, make) in cases {
        let file = |size: usize| {
            let mut file = json!({ "format": "hearthside-ruleset", "version": 1, "id": "x", "name": "X", "attributes": [attribute(0)] });
            file[key] = make(size);
            home.write("x.json", file.to_string())
        };
        home.text(&["rulesets", "check", &file(edge)]);
        home.refuses(&["rulesets", "check", &file(edge + 1)], 1, cause);
    }
}

#[test]
fn boards() {
    let home = capped();
    let month: Value =
        serde_json::from_str(include_str!("../../resources/boards/month.json")).unwrap();
    let many = |key: &str, count: usize| {
        let all = month[key].as_array().unwrap();
        numbered(count, |at| {
            all[if at + 1 == count { all.len() - 1 } else { at.min(all.len() - 2) }].clone()
        })
    };
    for (key, edge) in [
        ("columns", 12),
        ("paydays", 12),
        ("wages", 1_000_000),
        ("interest_percent", 100),
        ("fee_percent", 50),
        ("savings_percent", 100),
        ("squares", 100),
        ("mail", 200),
        ("deals", 200),
    ] {
        let file = |size: usize| {
            let mut board = month.clone();
            board[key] = if month[key].is_array() { many(key, size) } else { size.into() };
            home.write("board.json", board.to_string())
        };
        home.text(&["payday", "play", "--board", &file(edge)]);
        home.refuses(&["payday", "play", "--board", &file(edge + 1)], 1, key);
    }
}

#[test]
fn other_tools_json() {
    let home = capped();
    let actor = include_str!("../fixtures/other-tools/foundry.json");
    for (contents, cause) in [
        (format!("{actor}{}", " ".repeat((32 << 20) + 1 - actor.len())), "32 MB"),
        (format!("[{}0]", "0,".repeat(1_000_000)), "too large"),
        (format!("{}{}", "[".repeat(129), "]".repeat(129)), "128 deep"),
        (format!("[{}]", vec![actor; 1_001].join(",")), "1,000"),
    ] {
        home.refuses(&["import", &home.write("actor.json", contents)], 1, cause);
    }
}

#[test]
fn spreadsheets() {
    let home = capped();
    let ods = |rows: &str| {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        archive.start_file("content.xml", zip::write::SimpleFileOptions::default()).unwrap();
        write!(archive, "<document><table>{rows}</table></document>").unwrap();
        archive.finish().unwrap().into_inner()
    };
    let repeated = |cell: &str, rows: usize| {
        format!(
            r#"<table-row number-rows-repeated="{rows}"><table-cell><p>{cell}</p></table-cell></table-row>"#
        )
    };
    for (contents, cause) in [
        (format!("name,class\n{}", "A,Rogue\n".repeat(500_000)).into_bytes(), "500,000"),
        (format!("name,class{}\nA,Rogue\n", ",x".repeat(199)).into_bytes(), "200"),
        (ods(&repeated(&"x".repeat(1 << 10), (256 << 10) + 1)), "256 MB"),
        (ods(&" ".repeat((16 << 20) + 1)), "unpack"),
    ] {
        home.refuses(&["import", &home.write("party", contents)], 1, cause);
    }
}

#[test]
fn a_count_has_its_limit_in_the_help_and_in_the_refusal() {
    let home = Home::new();
    for (command, past, limit) in [
        ("payday simulate --games", "50000000001", "50,000,000,000"),
        ("payday simulate --games", "99999999999", "50,000,000,000"),
        ("payday simulate --games 1 --threads", "257", "256"),
        ("payday simulate --games 1 --months", "13", "12"),
        ("payday play --months", "13", "12"),
        ("adventure simulate --bot random --games", "1000000001", "1,000,000,000"),
        ("sheet Mira damage", "9223372036854775808", "1,000,000,000"),
        ("sheet Mira gain gp", "99999999999", "1,000,000,000"),
        ("sheet Mira add Rope --quantity", "99999999999", "1,000,000"),
        ("sheet Mira add Light --level", "99999999999", "99"),
    ] {
        let words: Vec<&str> = command.split(' ').collect();
        let help = home.text(&[&words[..], &["1", "--help"]].concat());
        let help = help.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        let stated = [format!("up to {limit}"), format!("or {limit}")];
        assert!(stated.iter().any(|words| help.contains(words)), "{help}");
        for typed in [past, &"9".repeat(40)] {
            home.refuses(&[&words[..], &[typed]].concat(), 2, &format!(" to {limit}\n"));
        }
    }
    home.text(&["payday", "simulate", "--games", "1", "--threads", "256", "--months", "12"]);
}
