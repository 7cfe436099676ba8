//! From starting the real program to its rows being on screen, against a bare window.
//!
//! Neither program is asked when it is ready. Each is run once to learn what it finally draws,
//! and then timed until the screen shows those pixels.

use std::collections::HashSet;
use std::path::Path;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::process::HEARTHSIDE;
use crate::roster::{self, Kind};
use crate::screen::Screen;
use crate::{Figure, Goal, Outcome, bare, median_round};

const ROUNDS: usize = 21;

pub struct Subject {
    command: Command,
    /// How much of the screen's width holds what is waited for.
    width: usize,
    drawn: Vec<u8>,
    pub milliseconds: Vec<f64>,
    megabytes: Vec<f64>,
}

pub fn measure() -> Outcome<Vec<Figure>> {
    let (usual, large) = (tempfile::tempdir()?, tempfile::tempdir()?);
    roster::write(usual.path(), Kind::Classic, 10_000)?;
    roster::write(large.path(), Kind::Fifth, 100_000)?;
    let screen = Screen::start(usual.path())?;
    let subject = |home: Option<&Path>, cache: &Path, renderer: Option<&str>| {
        let mut command =
            Command::new(home.map_or(std::env::current_exe()?, |_| HEARTHSIDE.into()));
        command
            .args(home.is_none().then_some(bare::FLAG))
            .envs(home.map(|home| ("XDG_DATA_HOME", home)));
        // The shaders that Mesa has compiled are kept for all alike.
        command.env("XDG_CACHE_HOME", cache).env("MESA_SHADER_CACHE_DIR", usual.path());
        command
            .env_remove("GSK_RENDERER")
            .envs(renderer.map(|renderer| ("GSK_RENDERER", renderer)));
        Subject::learn(command, if home.is_some() { 260 } else { 740 }, &screen)
    };
    let [cache, large_cache] = [&usual, &large].map(|home| home.path().join("cache"));
    // A file in the place of our folder keeps any rows from being cached.
    let no_cache = usual.path().join("no cache");
    std::fs::create_dir(&no_cache)?;
    std::fs::write(no_cache.join("hearthside"), "")?;
    // With no graphics card we choose a quicker renderer than the bare window does, so we are
    // also timed with that choice taken away.
    let mut subjects = [
        subject(None, &cache, Some("gl"))?,
        subject(None, &cache, Some("cairo"))?,
        subject(Some(usual.path()), &cache, None)?,
        subject(Some(usual.path()), &cache, Some("gl"))?,
        subject(Some(usual.path()), &no_cache, Some("gl"))?,
        subject(Some(large.path()), &large_cache, Some("gl"))?,
        subject(Some(large.path()), &large_cache, Some("cairo"))?,
        subject(Some(large.path()), &no_cache, Some("gl"))?,
    ];
    for _ in 0..ROUNDS {
        subjects.iter_mut().try_for_each(|subject| subject.time(&screen))?;
    }
    let [bare, bare_on_cairo, ours, on_gl, uncached, large, large_on_cairo, large_uncached] =
        &subjects;
    let time = |what, ours: &Subject, bare: &Subject, goal| {
        let (ours, baseline) = median_round(&ours.milliseconds, &bare.milliseconds);
        Figure { what, unit: "ms", ours, baseline, goal }
    };
    let memory = |ours: &Subject, goal| {
        let (ours, baseline) = median_round(&ours.megabytes, &bare.megabytes);
        Figure { what: "Peak memory of that launch", unit: "MB", ours, baseline, goal }
    };
    let (quick, small) = (|| Goal::AtMost(1.25), || Goal::AtMost(1.5));
    Ok(vec![
        time("Launch to first rows, 10,000 characters", ours, bare, quick()),
        memory(ours, small()),
        time("The same launch, held to the bare window's renderer", on_gl, bare, quick()),
        memory(on_gl, small()),
        time("The same with no rows in the cache", uncached, bare, Goal::None),
        time("Launch with 100,000 5E characters, on that renderer", large, bare, quick()),
        time("The same with no rows in the cache", large_uncached, bare, Goal::None),
        memory(large_uncached, Goal::None),
        time(
            "Launch with 100,000, both windows on cairo",
            large_on_cairo,
            bare_on_cairo,
            Goal::None,
        ),
    ])
}

impl Subject {
    pub fn learn(mut command: Command, width: usize, screen: &Screen) -> Outcome<Self> {
        let _running = screen.open(&mut command)?;
        sleep(Duration::from_secs(5));
        let drawn = screen.sample(width)?;
        if drawn.chunks(4).collect::<HashSet<_>>().len() < 10 {
            return Err(format!("{command:?} drew no text").into());
        }
        Ok(Self { command, width, drawn, milliseconds: Vec::new(), megabytes: Vec::new() })
    }

    pub fn time(&mut self, screen: &Screen) -> Outcome<()> {
        sleep(Duration::from_millis(300));
        let began = Instant::now();
        let running = screen.open(&mut self.command)?;
        while screen.sample(self.width)? != self.drawn {
            if began.elapsed() > Duration::from_secs(30) {
                return Err(format!("{:?} did not draw the same again", self.command).into());
            }
            sleep(Duration::from_millis(2));
        }
        self.milliseconds.push(began.elapsed().as_secs_f64() * 1e3);
        // Work that is put off until after the first frame still counts towards memory.
        sleep(Duration::from_millis(700));
        self.megabytes.push(running.megabytes("VmHWM:")?);
        Ok(())
    }
}
