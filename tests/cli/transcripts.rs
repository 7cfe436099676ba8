//! What a broad set of commands prints, kept so that no change to it goes unnoticed.
//!
//! Each file in `transcripts/` lists commands, one a line, and its snapshot holds their output.
//! These say only that the output is as it was. The other tests say that it is right. After a
//! change that is meant, run with `INSTA_UPDATE=always` and read the difference.

use std::path::Path;

use crate::home::Home;

/// What differs from run to run.
const FILTERS: [(&str, &str); 5] = [
    (r"\b[0-9a-f]{16}\b", "[id]"),
    (r"\d{4}-\d\d-\d\dT[\d:.-]+Z", "[time]"),
    (r"\d+ \w{3} \d{4}, \d\d:\d\d(:\d\d)?", "[time]"),
    (r#"/[^\s'"]*/hearthside/"#, "[data]/"),
    (r#"/[^\s'"]*/tests/fixtures/"#, "[fixtures]/"),
];

/// Runs each line in a shell, in which `h` is the program and `$FIXTURES` is that folder.
fn transcript(commands: &str) -> String {
    let home = Home::new();
    home.write("work/empty", "");
    let run = |line: &str| {
        let mut shell = home.program("sh");
        shell.args(["-c", &format!("h() {{ \"$PROGRAM\" \"$@\"; }}; {line}")]);
        shell.env("PROGRAM", env!("CARGO_BIN_EXE_hearthside")).env("TZ", "UTC");
        shell.env("FIXTURES", Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures"));
        shell.env("LC_ALL", "C.UTF-8").env_remove("LANGUAGE").env_remove("COLUMNS");
        let done = shell.current_dir(home.path("work")).output().expect("a shell");
        let errors = String::from_utf8_lossy(&done.stderr);
        let errors: String = errors.lines().map(|line| format!("stderr: {line}\n")).collect();
        let status =
            if done.status.success() { String::new() } else { format!("{}\n", done.status) };
        format!("$ {line}\n{}{errors}{status}\n", String::from_utf8_lossy(&done.stdout))
    };
    commands.lines().map(run).collect()
}

macro_rules! transcripts {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            let commands = include_str!(concat!("transcripts/", stringify!($name), ".txt"));
            insta::with_settings!({
                filters => FILTERS.to_vec(),
                snapshot_path => "transcripts",
                prepend_module_to_snapshot => false,
                omit_expression => true,
            }, {
                insta::assert_snapshot!(stringify!($name), transcript(commands));
            });
        }
    )*};
}

transcripts!(characters, dice, encounters, exchange, games, generated, play, rulesets, stored);
