//! Fights and rests, played from the scripts in `evenings/`. Their numbers are worked out from the SRDs.
//!
//! A line is a command: `add`, `edit`, `show` and `delete` as they stand, and any other after `sheet`. The indented
//! lines under it say what its JSON must hold:
//!
//! - `/resources/hp = 12`: the value there, of which an object may have more keys, and `null` is one it lacks;
//! - `/effects has {"name": "Bless"}`, or `lacks`: an item of the list there;
//! - `/told says Sneak Attack`: words in the text there;
//! - `refused no spell slot`: the command fails with those words.
//!
//! A command that rolls and names no seed has the seed 1, so that every run is the same.

use std::path::Path;

use serde_json::Value;

use crate::home::{Home, is_kept};

/// Split at spaces, but for those between double quotes.
fn words(line: &str) -> Vec<&str> {
    let runs = line.split('"').enumerate();
    runs.flat_map(
        |(at, run)| if at % 2 == 1 { vec![run] } else { run.split_whitespace().collect() },
    )
    .collect()
}

fn holds(expectation: &str, printed: &Value) -> Option<bool> {
    let [pointer, verb, wanted] = expectation.splitn(3, ' ').collect::<Vec<_>>()[..] else {
        return None;
    };
    let found = printed.pointer(pointer)?;
    let is_wanted = |value| serde_json::from_str(wanted).ok().map(|wanted| is_kept(&wanted, value));
    let is_listed = || Some(found.as_array()?.iter().any(|item| is_wanted(item) == Some(true)));
    match verb {
        "=" => is_wanted(found),
        "has" => is_listed(),
        "lacks" => is_wanted(found).and(is_listed()).map(|is_listed| !is_listed),
        "says" => Some(found.as_str()?.contains(wanted)),
        _ => None,
    }
}

fn play(name: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/cli/evenings/{name}.txt"));
    let (script, home) = (std::fs::read_to_string(path).expect("a script"), Home::new());
    let lines: Vec<_> = (1..)
        .zip(script.lines())
        .filter(|(_, line)| !line.trim().is_empty() && !line.trim().starts_with('#'))
        .collect();
    assert!(lines.iter().any(|(_, line)| line.starts_with(' ')), "{name} expects nothing");
    for step in lines.chunk_by(|_, (_, next)| next.starts_with(' ')) {
        let mut command = words(step[0].1);
        if !["add", "edit", "show", "delete"].contains(&command[0]) {
            let rolls = ["cast", "use", "roll", "rest"].contains(&command[1]);
            if rolls && !command.iter().any(|word| ["--seed", "--rolled"].contains(word)) {
                command.extend(["--seed", "1"]);
            }
            command.insert(0, "sheet");
        }
        if let Some(cause) = step.get(1).and_then(|(_, line)| line.trim().strip_prefix("refused "))
        {
            home.refuses(&command, 1, cause);
            continue;
        }
        let printed = home.json(&command);
        for (number, line) in &step[1..] {
            let found = printed.pointer(line.split_whitespace().next().unwrap_or_default());
            assert_eq!(
                holds(line.trim(), &printed),
                Some(true),
                "{name}.txt:{number}: {line}, but it is {found:?}"
            );
        }
    }
}

macro_rules! evenings {
    ($($name:ident)*) => {
        $(#[test]
        fn $name() {
            play(stringify!($name));
        })*
    };
}

evenings!(barbarian bard cleric druid fighter monk paladin ranger rogue sorcerer warlock wizard);
evenings!(species feats spells items conditions table endings building);
