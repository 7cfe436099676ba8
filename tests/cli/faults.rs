//! Writers side by side, killed part-way, and out of space.

use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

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

/// `KILLS` sets how many.
#[test]
fn a_writer_killed_at_any_moment_leaves_the_old_roster_or_the_new() {
    let kills = std::env::var("KILLS").map_or(60, |kills| kills.parse().unwrap());
    let (home, mut chance) = (Home::new(), Xoshiro256PlusPlus::seed_from_u64(1));
    home.add("First", &["--description", &"x".repeat(100_000)]);
    let (mut before, mut killed, mut mid_save) = (home.names(&[]), 0, 0);
    let mut whole_run = Duration::from_millis(20);
    // On a fast disk a save is brief, so it may take more kills than were asked for to land in one.
    while killed < kills || mid_save == 0 {
        assert!(killed < kills + 1_000, "none of {killed} kills came in the middle of a save");
        let name = format!("Thug {}", before.len());
        let mut writer = home.command(&adding(&name)).spawn().unwrap();
        // The save comes last.
        std::thread::sleep(whole_run.mul_f64(chance.random_range(0.5..1.1)));
        writer.kill().unwrap();
        let acknowledged = writer.wait().unwrap().success();
        let after = home.names(&[]);
        let is_saved = after != before;
        if acknowledged || is_saved {
            before.push(name);
        }
        assert_eq!(after, before);
        // This keeps the kills near the moment of saving, however busy the machine is.
        whole_run = whole_run.mul_f64(if is_saved { 0.9 } else { 1.05 });
        let left_over = std::fs::remove_file(home.path("rosters/.Main.json.tmp")).is_ok();
        killed += u32::from(!acknowledged);
        mid_save += u32::from(!acknowledged && (is_saved || left_over));
    }
    let files = std::fs::read_dir(home.path("backups/Main")).unwrap().flatten();
    let mut backups: Vec<_> = files.map(|file| file.path()).collect();
    backups.retain(|path| path.extension().is_some_and(|ending| ending == "json"));
    assert!(backups.len() > 1, "only {backups:?}");
    for backup in backups {
        home.text(&["import", "--dry-run", backup.to_str().unwrap()]);
    }
}

#[test]
fn a_write_that_runs_out_of_space_fails_and_leaves_the_old_roster() {
    let mut home = Home::with(&["Mira"]);
    let before = home.read("rosters/Main.json");
    home.limit = Some("-f 4");
    let long = ["--description", &"x".repeat(50_000)];
    home.refuses(&[&adding("Ash")[..], &long].concat(), 1, "Could not save");
    assert_eq!(home.read("rosters/Main.json"), before);
}
