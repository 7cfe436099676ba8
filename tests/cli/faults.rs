//! Writers side by side, killed part-way, and out of space.

use std::time::Instant;

use crate::home::{Home, adding};

#[test]
fn writers_side_by_side_lose_no_edit() {
    let home = Home::with(&["Mira"]);
    let names: Vec<String> = (0..20).map(|number| format!("Thug {number}")).collect();
    let edits = ["strength=1", "intelligence=1", "agility=1", "constitution=1", "charisma=1"];
    let adds = names.iter().map(|name| home.command(&adding(name)));
    let edits = edits.iter().map(|edit| home.command(&["edit", "Mira", "--set", edit]));
    let running: Vec<_> = adds.chain(edits).map(|mut command| command.spawn().unwrap()).collect();
    for mut writer in running {
        assert!(writer.wait().unwrap().success());
    }
    assert_eq!(home.names(&["--search", "thug"]), names);
    assert!(
        home.json(&["show", "Mira"])["attributes"]
            .as_object()
            .unwrap()
            .values()
            .all(|score| score == 1)
    );
}

#[test]
fn a_writer_killed_at_any_moment_leaves_the_old_roster_or_the_new() {
    const KILLS: u32 = 60;
    let home = Home::new();
    home.add("First", &["--description", &"x".repeat(100_000)]);
    let began = Instant::now();
    home.add("Second", &[]);
    let whole_run = began.elapsed();
    let mut before = home.names(&[]);
    for kill in 0..KILLS {
        let name = format!("Thug {kill}");
        let mut writer = home.command(&adding(&name)).spawn().unwrap();
        std::thread::sleep(whole_run * kill / KILLS);
        writer.kill().unwrap();
        let acknowledged = writer.wait().unwrap().success();
        let after = home.names(&[]);
        if acknowledged || after != before {
            before.push(name);
        }
        assert_eq!(after, before);
    }
}

#[test]
fn a_write_that_runs_out_of_space_fails_and_leaves_the_old_roster() {
    let home = Home::with(&["Mira"]);
    let before = home.read("rosters/Main.json");
    let mut limited = home.program("sh");
    limited.args(["-c", "ulimit -f 4 && exec \"$@\"", "sh", env!("CARGO_BIN_EXE_hearthside")]);
    let output =
        limited.args(adding("Ash")).args(["--description", &"x".repeat(50_000)]).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("Could not save"));
    assert_eq!(home.read("rosters/Main.json"), before);
}
