//! Holds the source to the table of layers in `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

/// Each layer, and the others that it may use. Any layer may use `text` and `testing`.
const LAYERS: &[(&str, &[&str])] = &[
    ("text", &[]),
    ("dice", &[]),
    ("store", &[]),
    ("rules", &["dice"]),
    ("games", &["dice"]),
    ("roster", &["rules", "dice"]),
    ("fight", &["roster", "rules", "dice"]),
    ("exchange", &["roster", "rules", "dice"]),
    ("library", &["exchange", "fight", "roster", "rules", "games", "store", "dice"]),
    ("wording", &["library", "exchange", "fight", "roster", "rules", "games", "store", "dice"]),
    ("cli", &["wording", "library", "exchange", "fight", "roster", "rules", "games", "dice"]),
    ("ui", &["wording", "library", "exchange", "fight", "roster", "rules", "games", "dice"]),
];
const OUTSIDE_THE_LAYERS: &[&str] = &["lib", "main", "testing", "internals"];
const PURE: &[&str] = &["text", "dice", "rules", "games", "roster", "fight", "exchange"];
const TOOLKIT: &[&str] = &["relm4", "gtk", "gtk4", "adw", "gdk", "gio", "glib"];
const AMBIENT: &[&str] =
    &["fs", "env", "process", "SystemTime", "Instant", "now", "RandomState", "tempfile"];

/// What `source`, a file `depth` modules below the crate root, does that its layer may not.
fn violations(layer: &str, depth: usize, source: &str) -> Vec<String> {
    let Some((_, allowed)) = LAYERS.iter().find(|(name, _)| *name == layer) else {
        return vec![format!("{layer} is not in the table")];
    };
    let lines = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    let code = lines.collect::<Vec<_>>().join("\n").replace(&"super::".repeat(depth), "crate::");
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut found = Vec::new();
    for path in code.split("crate::").skip(1) {
        let named = match path.starts_with('{') {
            true => path.split(';').next(),
            false => path.split(|letter| !is_word(letter)).next(),
        };
        let others = named.unwrap_or_default().split(|letter| !is_word(letter));
        let others = others.filter(|other| LAYERS.iter().any(|(name, _)| name == other));
        let barred =
            others.filter(|other| ![layer, "text"].contains(other) && !allowed.contains(other));
        found.extend(barred.map(|other| format!("uses {other}")));
    }
    let in_a_path = |word: &str| {
        let starts =
            code.match_indices(&format!("{word}::")).any(|(at, _)| !code[..at].ends_with(is_word));
        let ends = code
            .match_indices(&format!("::{word}"))
            .any(|(at, end)| !code[at + end.len()..].starts_with(is_word));
        starts || ends
    };
    let toolkit = TOOLKIT.iter().filter(|_| layer != "ui");
    let ambient = AMBIENT.iter().filter(|_| PURE.contains(&layer));
    found.extend(
        toolkit.chain(ambient).filter(|word| in_a_path(word)).map(|word| format!("uses {word}")),
    );
    found
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).expect("a source folder").flatten().map(|entry| entry.path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

#[test]
fn the_source_keeps_to_its_layers() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut checked = 0;
    for file in files(&source) {
        let module = file.strip_prefix(&source).unwrap().with_extension("");
        let parts: Vec<&str> =
            module.iter().flat_map(|part| part.to_str()).filter(|part| *part != "mod").collect();
        if !OUTSIDE_THE_LAYERS.contains(&parts[0]) {
            let found = violations(parts[0], parts.len(), &fs::read_to_string(&file).unwrap());
            assert!(found.is_empty(), "{}: {found:?}", file.display());
            checked += 1;
        }
    }
    assert!(checked > 50, "only {checked} files were found");
}

#[test]
fn a_planted_violation_is_found() {
    for (layer, planted, found) in [
        ("ui", "use crate::store::Locked;", "uses store"),
        ("cli", "use crate::{library, ui::run};", "uses ui"),
        ("games", "use super::super::roster::Character;", "uses roster"),
        ("library", "let label = gtk::Label::new(None);", "uses gtk"),
        ("roster", "let time = jiff::Timestamp::now();", "uses now"),
        ("rules", "use std::fs;", "uses fs"),
        ("helpers", "", "helpers is not in the table"),
    ] {
        assert_eq!(violations(layer, 2, planted), [found]);
    }
}
