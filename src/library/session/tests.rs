use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use super::{Contents, Direction, Intent, Notice, Remark, Report, Session, UndoLabel};
use crate::dice::{Generator, Seed};
use crate::fight::{Creature, Move, Step, TableAction};
use crate::games::{Origin, adventure::Run};
use crate::library::{Error, Library, RosterName};
use crate::roster::{Character, Field, Order, PlayAction, Query, generate, sample};
use crate::store::{IoAction, StoreError};

/// A session whose reports are delivered only when the test says so.
pub(super) struct Bench {
    folder: tempfile::TempDir,
    pub(super) library: Library,
    pub(super) session: Session,
    reports: mpsc::Receiver<Report>,
}

impl Bench {
    pub(super) fn with(names: &[&str]) -> Self {
        let (folder, library) = Library::scratch();
        let (sender, reports) = mpsc::channel();
        let session =
            Session::start(library.clone(), None, move |report| drop(sender.send(report)));
        let mut bench = Self { folder, library, session, reports };
        bench.settle();
        for (id, name) in (1..).zip(names) {
            bench.does(Intent::Create(new(id, name)));
        }
        bench
    }

    fn settle(&mut self) -> Vec<Notice> {
        while !self.session.is_idle() {
            self.session.receive(self.reports.recv_timeout(Duration::from_secs(60)).unwrap());
        }
        self.session.take_notices()
    }

    pub(super) fn does(&mut self, intent: Intent) -> Vec<Notice> {
        self.session.perform(intent);
        self.settle()
    }

    pub(super) fn then(&mut self, act: fn(&mut Session)) -> Vec<Notice> {
        act(&mut self.session);
        self.settle()
    }

    fn name(&self, roster: &str) -> RosterName {
        self.library.roster_name(roster).unwrap()
    }

    fn who(&self, name: &str) -> Arc<Character> {
        self.library.character(&self.session.view.name, name).unwrap()
    }

    fn shown(&self) -> Vec<String> {
        let Contents::Open(catalogue) = &self.session.view.contents else { panic!("not open") };
        catalogue.search(&Query::default()).map(|character| character.name.clone()).collect()
    }

    /// Every written roster, as `Main: Ash, Mira`.
    fn stored(&self) -> Vec<String> {
        let describe = |name: RosterName| {
            let mut names: Vec<_> =
                self.library.read(&name).unwrap().iter().map(|c| c.name.clone()).collect();
            names.sort();
            format!("{name}: {}", names.join(", "))
        };
        self.library
            .roster_names()
            .unwrap()
            .into_iter()
            .filter(|name| self.library.is_written(name))
            .map(describe)
            .collect()
    }

    pub(super) fn rename_elsewhere(&self, who: &str, to: &str) {
        let rename = |draft: &mut crate::roster::Draft| {
            draft.set(&Field::Name, to);
            Ok(())
        };
        self.library.edit(&RosterName::main(), who, rename).unwrap();
    }

    /// A folder where the temporary file goes stops even root from saving.
    fn obstacle(&self, roster: &str) -> PathBuf {
        let path = self.folder.path().join(format!("rosters/.{roster}.json.tmp"));
        fs::create_dir(&path).unwrap();
        path
    }
}

fn new(id: u64, name: &str) -> Box<Character> {
    Box::new((*sample(id, name)).clone())
}

pub(super) fn renaming(before: Arc<Character>, to: &str) -> Intent {
    Intent::Edit { after: Box::new(Character { name: to.into(), ..(*before).clone() }), before }
}

#[test]
fn an_action_on_several_characters_is_one_step() {
    type Step = fn(&Bench, Vec<Arc<Character>>) -> Intent;
    let steps: [Step; 4] = [
        |_, both| Intent::Duplicate(both),
        |_, both| Intent::Delete(both),
        |b, both| Intent::Copy(both, b.name("North")),
        |b, both| Intent::Move(both, b.name("North")),
    ];
    let results = [
        "Main: Ash, Ash 2, Bo, Cy, Cy 2",
        "Main: Bo",
        "Main: Ash, Bo, Cy; North: Ash, Cy",
        "Main: Bo; North: Ash, Cy",
    ];
    for (step, result) in steps.into_iter().zip(results) {
        let mut bench = Bench::with(&["Ash", "Bo", "Cy"]);
        bench.does(step(&bench, vec![bench.who("Ash"), bench.who("Cy")]));
        assert_eq!(bench.stored().join("; "), result);
        bench.then(Session::undo);
        let mut peopled = bench.stored();
        peopled.retain(|roster| roster != "North: ");
        assert_eq!(peopled, ["Main: Ash, Bo, Cy"]);
    }
}

#[test]
fn every_kind_of_edit_can_be_undone_and_redone() {
    let mut bench = Bench::with(&["Mira", "Thug"]);
    let steps: [fn(&Bench) -> Intent; 10] = [
        |b| Intent::Duplicate(vec![b.who("Thug")]),
        |b| renaming(b.who("Mira"), "Vale"),
        |b| Intent::Delete(vec![b.who("Thug")]),
        |b| Intent::CreateRoster(b.name("North")),
        |_| Intent::Create(new(9, "Ash")),
        |b| Intent::Copy(vec![b.who("Ash")], b.name("Main")),
        |b| Intent::RenameRoster(b.name("../South")),
        |b| Intent::Move(vec![b.who("Ash")], b.name("Main")),
        |b| Intent::Restore(b.library.backups(&b.name("../South")).unwrap().next().unwrap()),
        |_| Intent::DeleteRoster,
    ];
    let mut states = vec![bench.stored()];
    for step in steps {
        bench.does(step(&bench));
        assert_ne!(Some(&bench.stored()), states.last());
        states.push(bench.stored());
    }
    assert_eq!(states[9], ["../South: Ash", "Main: Ash, Ash, Thug 2, Vale"]);
    for state in states.iter().rev().skip(1) {
        bench.then(Session::undo);
        assert_eq!(bench.stored(), *state);
    }
    assert_eq!(bench.shown(), ["Mira", "Thug"]);
    for state in &states[1..] {
        bench.then(Session::redo);
        assert_eq!(bench.stored(), *state);
    }
    assert!(!bench.session.can_redo());
}

#[test]
fn an_edit_shows_at_once_and_is_announced_when_it_is_on_disk() {
    let mut bench = Bench::with(&[]);
    bench.session.perform(Intent::Create(new(1, "Mira")));
    assert_eq!(bench.shown(), ["Mira"]);
    let mira = sample(1, "Mira");
    assert!(matches!(&bench.session.take_notices()[..], [Notice::Select(id)] if *id == mira.id));
    let [Notice::Saved(label, Direction::Do)] = &bench.settle()[..] else { panic!("not saved") };
    assert!(matches!(label, UndoLabel::Created(name) if name == "Mira"));
    assert_eq!(bench.stored(), ["Main: Mira"]);
}

#[test]
fn edits_made_elsewhere_are_merged_with_ours() {
    let mut bench = Bench::with(&["Ash", "Mira"]);
    let (ash, mira) = (bench.who("Ash"), bench.who("Mira"));
    bench.rename_elsewhere("Mira", "Theirs");
    bench.session.perform(renaming(ash, "Ashe"));
    bench.does(renaming(mira, "Ours"));

    assert_eq!(bench.stored(), ["Main: Ashe, Ours"]);
    assert_eq!(bench.shown(), ["Ashe", "Ours"]);
    assert_eq!(bench.who("Ours").conflicts[0].other["/name"], "Theirs");
    bench.then(Session::undo);
    assert_eq!((bench.who("Theirs").conflicts.len(), bench.shown().len()), (0, 2));
}

#[test]
fn undo_takes_back_only_our_own_field() {
    let mut bench = Bench::with(&["Mira"]);
    let before = bench.who("Mira");
    let after = Box::new(Character { description: "Sly".into(), ..(*before).clone() });
    bench.does(Intent::Edit { before, after });
    bench.rename_elsewhere("Mira", "Vale");
    bench.then(Session::undo);
    assert_eq!((bench.who("Vale").description.as_str(), bench.shown().len()), ("", 1));
}

#[test]
fn an_edit_to_a_roster_whose_file_has_gone_saves_everybody() {
    let mut bench = Bench::with(&["Ash", "Mira"]);
    let mira = bench.who("Mira");
    fs::remove_file(bench.library.roster_path(&RosterName::main())).unwrap();
    bench.then(Session::sync);
    bench.does(renaming(mira, "Vale"));
    assert_eq!(bench.stored(), ["Main: Ash, Vale"]);
    assert_eq!(bench.shown(), ["Ash", "Vale"]);
}

#[test]
fn nothing_is_written_into_an_empty_mount_point_and_nothing_is_dropped() {
    let mut bench = Bench::with(&["Ash"]);
    let (root, away) = (bench.folder.path().to_owned(), tempfile::tempdir().unwrap());
    let north = bench.name("North");
    fs::rename(&root, away.path().join("data")).unwrap();
    fs::create_dir(&root).unwrap();
    bench.session.sort(Order::Changed);
    bench.does(Intent::Create(new(7, "Mira")));
    bench.session.switch(north);
    assert!(bench.session.folder().is_away);
    assert_eq!(fs::read_dir(&root).unwrap().count(), 0);
    assert_eq!(bench.shown(), ["Mira", "Ash"]);

    fs::rename(away.path().join("data"), &root).unwrap();
    let is_back = |notice: &Notice| {
        matches!(notice, Notice::Remark(Remark::FolderBack { has_copies: false }))
    };
    assert!(bench.then(Session::sync).iter().any(is_back));
    assert_eq!(bench.stored(), ["Main: Ash, Mira"]);
}

#[test]
fn a_view_read_before_our_latest_edit_does_not_hide_it() {
    let mut bench = Bench::with(&["Ash"]);
    bench.rename_elsewhere("Ash", "Ashe");
    bench.session.sync();
    let stale = bench.reports.recv().unwrap();
    bench.session.perform(Intent::Create(new(7, "Mira")));
    bench.session.receive(stale);
    assert!(bench.shown().contains(&"Mira".to_owned()));
    bench.settle();
    assert_eq!(bench.shown(), ["Ashe", "Mira"]);
}

#[test]
fn a_failed_save_is_kept_copied_and_retried() {
    let mut bench = Bench::with(&["Ash"]);
    let obstacle = bench.obstacle("Main");
    let notices = bench.does(Intent::Create(new(7, "Mira")));
    assert!(matches!(notices[..], [Notice::Select(_)]));
    let failure = bench.session.failure().unwrap();
    assert!(matches!(failure, Error::Store(StoreError::Io { action: IoAction::Save, .. })));
    assert_eq!(bench.stored(), ["Main: Ash"]);

    let refused = bench.does(Intent::RenameRoster(bench.name("Other")));
    assert!(matches!(&refused[..], [Notice::Failed(Error::Unsaved(_))]));
    bench.session.save_copy(bench.folder.path().join("rosters/Copy.json"));
    bench.settle();
    assert_eq!(bench.stored(), ["Copy: Ash, Mira", "Main: Ash"]);

    fs::remove_dir(obstacle).unwrap();
    assert!(matches!(bench.then(Session::sync)[..], [Notice::Remark(Remark::SavedAfterFailure)]));
    assert_eq!(bench.stored()[1], "Main: Ash, Mira");
}

#[test]
fn a_move_removes_nobody_until_the_other_roster_has_them() {
    let mut bench = Bench::with(&["Ash"]);
    let obstacle = bench.obstacle("North");
    bench.does(Intent::Move(vec![bench.who("Ash")], bench.name("North")));
    assert_eq!(bench.stored(), ["Main: Ash"]);
    fs::remove_dir(obstacle).unwrap();
    bench.then(Session::sync);
    assert_eq!(bench.stored(), ["Main: ", "North: Ash"]);
}

#[test]
fn a_roster_changed_elsewhere_is_not_deleted() {
    let mut bench = Bench::with(&["Ash"]);
    bench.rename_elsewhere("Ash", "Ashe");
    assert!(matches!(bench.does(Intent::DeleteRoster)[..], [Notice::Failed(_)]));
    assert_eq!(bench.stored(), ["Main: Ashe"]);
}

#[test]
fn an_edit_to_a_damaged_roster_waits_for_its_restoration() {
    let mut bench = Bench::with(&["Ash"]);
    let path = bench.library.roster_path(&RosterName::main());
    fs::write(&path, "{oops").unwrap();
    bench.does(Intent::Create(new(7, "Mira")));
    assert_eq!(fs::read(&path).unwrap(), b"{oops");

    let Contents::Unreadable(trouble) = bench.session.view.contents.clone() else {
        panic!("opened")
    };
    bench.does(Intent::Restore(trouble.newest_good.unwrap()));
    assert_eq!(bench.shown(), ["Ash", "Mira"]);
    assert_eq!(bench.stored(), ["Main: Ash, Mira"]);
    assert!(bench.session.failure().is_none());
}

#[test]
fn a_deleted_roster_can_be_restored_under_its_long_name() {
    let mut bench = Bench::with(&["Ash"]);
    let long = "🐉".repeat(200);
    bench.does(Intent::RenameRoster(bench.name(&long)));
    bench.does(Intent::DeleteRoster);
    let deleted = bench.library.deleted_rosters().unwrap();
    assert_eq!(deleted.len(), 1);
    bench.does(Intent::Restore(deleted[0].clone()));
    assert_eq!(bench.stored(), [format!("{long}: Ash")]);
}

#[test]
fn undoing_a_move_leaves_a_twin_that_was_there_before() {
    let mut bench = Bench::with(&["Ash"]);
    let rosters = bench.folder.path().join("rosters");
    fs::copy(rosters.join("Main.json"), rosters.join("North.json")).unwrap();
    bench.does(Intent::Move(vec![bench.who("Ash")], bench.name("North")));
    bench.then(Session::undo);
    assert_eq!(bench.stored(), ["Main: Ash", "North: Ash"]);
}

#[test]
fn a_move_that_is_held_up_holds_up_no_other_edit() {
    let mut bench = Bench::with(&["Ash"]);
    bench.obstacle("North");
    bench.does(Intent::Move(vec![bench.who("Ash")], bench.name("North")));
    bench.does(Intent::Create(new(7, "Mira")));
    assert_eq!(
        (bench.stored(), bench.shown()),
        (vec!["Main: Ash, Mira".into()], vec!["Mira".into()])
    );
}

#[test]
fn an_undo_that_the_disk_refuses_can_be_tried_again() {
    let mut bench = Bench::with(&["Ash", "Mira"]);
    bench.does(Intent::DeleteRoster);
    let obstacle = bench.obstacle("Main");
    assert!(matches!(bench.then(Session::undo)[..], [Notice::Failed(_)]));
    fs::remove_dir(obstacle).unwrap();
    bench.then(Session::undo);
    assert_eq!(bench.stored(), ["Main: Ash, Mira"]);
}

#[test]
fn a_deed_reaches_a_character_who_was_moved_during_the_game() {
    let mut bench = Bench::with(&["Ash"]);
    let (ash, north) = (bench.who("Ash"), bench.name("North"));
    bench.does(Intent::Move(vec![ash.clone()], north.clone()));
    let deed = |id: &str| {
        let run = Run { id: id.into(), ..crate::games::adventure::tests::answered(&[], "retire") };
        let result =
            crate::games::records::GameResult::of_run(&run, crate::library::now(), String::new());
        crate::library::deed_of(&result, String::new())
    };
    bench.library.chronicle(&RosterName::main(), ash.id.as_str(), deed("command")).unwrap();
    let origin = Origin { roster: "Main".into(), id: ash.id.to_string(), portrait: None };
    bench.session.chronicle(origin, deed("window"));
    bench.settle();
    let chronicle = &bench.library.character(&north, "Ash").unwrap().chronicle;
    assert_eq!(chronicle.iter().map(|deed| &deed.id).collect::<Vec<_>>(), ["command", "window"]);
}

#[test]
fn a_changed_result_takes_the_place_of_its_step_on_the_sheet_and_in_the_history() {
    let mut bench = Bench::with(&[]);
    let (rulesets, rules) =
        (bench.library.rulesets(), bench.library.ruleset(Some("5e-2024")).unwrap());
    let made = generate(&rules, 1, 1, &mut Generator::new(&Seed::new("1")), &|_| true).remove(0);
    let ash = Character { id: "ash".into(), name: "Ash".into(), ..made };
    bench.does(Intent::Create(ash.into()));
    let hp = |bench: &Bench| Creature::of(bench.who("Ash"), &rulesets).health().unwrap().0;
    let (party, whole) = (vec![Creature::of(bench.who("Ash"), &rulesets).into()], hp(&bench));
    let (id, name, ruleset) = ("e".into(), "Pit".into(), rules.id.clone());
    bench.does(Intent::Table(
        TableAction::New { id, name, ruleset, party, foes: Vec::new() }.into(),
    ));
    let wound = |amount: i64| {
        let made = Move::Play(vec!["ash".into()], PlayAction::Damage(amount.into()));
        TableAction::Step("e".into(), Step::new(made, Seed::new("1")))
    };
    let told =
        bench.does(Intent::Table(wound(1).into())).into_iter().find_map(|notice| match notice {
            Notice::AtTable(report, _) => Some(report),
            _ => None,
        });
    let told = told.unwrap();
    bench.session.amend(&told, wound(whole));
    bench.settle();
    assert_eq!(hp(&bench), 0);
    bench.session.amend(&told, wound(1));
    assert!(matches!(bench.settle()[..], [Notice::Remark(Remark::TooLateToAmend)]));
    bench.then(Session::undo);
    assert_eq!(hp(&bench), whole);
}
