//! A roster large enough that its backups wait for a pause, and its first rows are cached.

use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use super::Session;
use super::tests::{Bench, renaming};
use crate::library::roster_file::RosterFile;
use crate::library::{RosterName, Settings};
use crate::roster::{Character, Order, Query, sample};

const COUNT: u64 = 2_100;

fn large() -> Bench {
    with_descriptions_of(4_000)
}

fn with_descriptions_of(length: usize) -> Bench {
    let mut bench = Bench::with(&[]);
    let one = |id| Character {
        description: "x".repeat(length),
        ..(*sample(id, &format!("No. {id}"))).clone()
    };
    let (library, main) = (&bench.library, RosterName::main());
    let characters = (0..COUNT).map(|id| Arc::new(one(id))).collect();
    library.save(&library.lock(&main).unwrap(), &main, RosterFile::default(), characters).unwrap();
    bench.then(Session::sync);
    bench
}

fn rename_the_first(bench: &mut Bench, name: &str) {
    let first = bench.session.view().character("0000000000000000").unwrap().clone();
    bench.does(renaming(first, name));
}

#[test]
fn every_state_is_backed_up_and_the_last_outlives_damage_once_the_window_closes() {
    let (mut bench, main) = (large(), RosterName::main());
    ["One", "Two", "Three"].into_iter().for_each(|name| rename_the_first(&mut bench, name));
    assert_eq!(bench.session.folder().copies, []);
    bench.then(Session::close);

    let path = bench.library.roster_path(&main);
    let saved = RosterFile::load(&path).unwrap().file;
    assert!(
        saved.history.ends_in(&saved.characters),
        "the checksum that was kept up is the true one"
    );
    fs::write(&path, "damaged where it lies").unwrap();
    let backups = bench.library.backups_of(&main).list(&path).unwrap();
    let first_names = backups.iter().map(|backup| {
        let characters = RosterFile::load(&backup.path).unwrap().file.characters;
        assert_eq!(characters.len() as u64, COUNT);
        characters.iter().next().unwrap().name.clone()
    });
    assert_eq!(first_names.collect::<Vec<_>>(), ["Three", "Two", "One", "No. 0"]);
}

#[test]
fn the_last_edit_outlives_damage_or_deletion_before_its_backup_is_made() {
    type Mishap = (fn(&Path) -> io::Result<()>, fn(&mut Session));
    let mishaps: [Mishap; 2] = [
        (|path| fs::write(path, "damaged"), Session::sync),
        (|path| fs::remove_file(path), Session::close),
    ];
    for (mishap, then) in mishaps {
        let (mut bench, main) = (large(), RosterName::main());
        rename_the_first(&mut bench, "Last");
        let path = bench.library.roster_path(&main);
        mishap(&path).unwrap();
        bench.then(then);
        let newest = &bench.library.backups_of(&main).list(&path).unwrap()[0];
        assert_eq!(RosterFile::load(&newest.path).unwrap().file.characters.find("Last").len(), 1);
    }
}

#[test]
fn a_backup_that_could_not_be_made_is_made_once_it_can_be() {
    let (mut bench, main) = (large(), RosterName::main());
    rename_the_first(&mut bench, "Last");
    let (path, backups) = (bench.library.roster_path(&main), bench.library.folders.backups());
    let aside = backups.with_extension("aside");
    fs::rename(&backups, &aside).unwrap();
    fs::write(&backups, "a file in the folder's place").unwrap();
    fs::write(&path, "damaged").unwrap();
    bench.then(Session::close);

    fs::remove_file(&backups).unwrap();
    fs::rename(&aside, &backups).unwrap();
    bench.then(Session::close);
    let newest = &bench.library.backups_of(&main).list(&path).unwrap()[0];
    assert_eq!(RosterFile::load(&newest.path).unwrap().file.characters.find("Last").len(), 1);
}

#[test]
fn an_older_file_put_back_before_the_backup_is_made_loses_no_edit() {
    let mut bench = large();
    let path = bench.library.roster_path(&RosterName::main());
    let older = fs::read(&path).unwrap();
    rename_the_first(&mut bench, "Newer");
    fs::write(&path, older).unwrap();
    bench.then(Session::sync);
    let [copy] = &bench.session.folder().copies[..] else { panic!("no newer state is offered") };
    assert_eq!(RosterFile::load(&copy.path).unwrap().file.characters.find("Newer").len(), 1);
}

#[test]
fn the_first_rows_are_shown_only_for_the_file_and_the_view_that_they_came_from() {
    let (mut bench, main) = (large(), RosterName::main());
    bench.session.remember(|settings| settings.selected = Some(sample(1_000, "A").id.clone()));
    bench.then(Session::close);
    let (library, settings) = (&bench.library, bench.session.settings());
    let rows = library.first_rows(&main, settings).unwrap();
    let names: Vec<_> = rows.search(&Query::default()).map(|one| one.name.clone()).collect();
    assert_eq!(names, (955..=1_045).map(|id| format!("No. {id}")).collect::<Vec<_>>());

    let changes: [fn(&mut Settings); 3] =
        [|it| it.selected = None, |it| it.order = Order::Changed, |it| it.group_by_tag = true];
    for change in changes {
        let mut other = settings.clone();
        change(&mut other);
        assert!(library.first_rows(&main, &other).is_none());
    }
    bench.rename_elsewhere("No. 1000", "Elsewhere");
    assert!(library.first_rows(&main, settings).is_none());
}

#[test]
fn first_rows_are_kept_for_a_file_of_over_four_megabytes() {
    for (length, is_kept) in [(1_000, false), (2_000, true)] {
        let mut bench = with_descriptions_of(length);
        bench.then(Session::close);
        let rows = bench.library.first_rows(&RosterName::main(), bench.session.settings());
        assert_eq!(rows.is_some(), is_kept, "{length}");
    }
}
