//! From starting the real program to its rows being on screen, against a bare window.
//!
//! Neither program is asked when it is ready. Each is run once to learn what it finally draws,
//! and then timed until the screen shows those pixels.

use std::collections::HashSet;
use std::path::Path;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::roster::{self, Kind};
use crate::screen::Screen;
use crate::{Figure, Goal, Outcome, bare, quantile};

const CHARACTERS: usize = 10_000;
const ROUNDS: usize = 15;

pub struct Subject {
    command: Command,
    /// How much of the screen's width holds what is waited for.
    width: usize,
    drawn: Vec<u8>,
    pub milliseconds: Vec<f64>,
    megabytes: Vec<f64>,
}

pub fn measure() -> Outcome<Vec<Figure>> {
    let folder = tempfile::tempdir()?;
    roster::write(folder.path(), Kind::Classic, CHARACTERS)?;
    let screen = Screen::start(folder.path())?;
    let subject = |program: &Path, arguments: &[&str], renderer: Option<&str>, width| {
        let mut command = Command::new(program);
        command.args(arguments).env("XDG_DATA_HOME", folder.path()).env_remove("GSK_RENDERER");
        command.envs(renderer.map(|renderer| ("GSK_RENDERER", renderer)));
        Subject::learn(command, width, &screen)
    };
    let ours = Path::new(env!("CARGO_BIN_EXE_hearthside"));
    // With no graphics card we choose a quicker renderer than the bare window does, so we are
    // also timed with that choice taken away.
    let mut subjects = [
        subject(&std::env::current_exe()?, &[bare::FLAG], None, 740)?,
        subject(ours, &[], None, 260)?,
        subject(ours, &[], Some("gl"), 260)?,
    ];
    for _ in 0..ROUNDS {
        subjects.iter_mut().try_for_each(|subject| subject.time(&screen))?;
    }
    let medians =
        |subject: Subject| (quantile(subject.milliseconds, 0.5), quantile(subject.megabytes, 0.5));
    let [bare, ours, on_gl] = subjects.map(medians);
    let figure = |what, unit, ours, baseline, most| Figure {
        what,
        unit,
        ours,
        baseline,
        goal: Goal::AtMost(most),
    };
    Ok(vec![
        figure("Launch to first rows, 10,000 characters", "ms", ours.0, bare.0, 1.25),
        figure("Peak memory of that launch", "MB", ours.1, bare.1, 1.5),
        figure("The same launch, held to the bare window's renderer", "ms", on_gl.0, bare.0, 1.25),
        figure("Peak memory of that launch", "MB", on_gl.1, bare.1, 1.5),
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
