//! The real window, driven by keys and watched through what the kernel counts of it.

use std::fs;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::Outcome;
use crate::process::HEARTHSIDE;
use crate::roster::{self, Kind};
use crate::screen::{Running, Screen};

pub const MAIN: &str = "Hearthside";

pub struct Window {
    pub program: Running,
    _manager: Running,
    pub screen: Screen,
    pub folder: tempfile::TempDir,
}

impl Window {
    /// With `motion`, animations and the blinking caret are left on, as they are by default.
    pub fn open(kind: Kind, characters: usize, motion: bool) -> Outcome<Self> {
        let folder = tempfile::tempdir()?;
        roster::write(folder.path(), kind, characters)?;
        fs::create_dir(folder.path().join("gtk-4.0"))?;
        let settings =
            format!("[Settings]\ngtk-enable-animations={motion}\ngtk-cursor-blink={motion}\n");
        fs::write(folder.path().join("gtk-4.0/settings.ini"), settings)?;
        let screen = Screen::start(folder.path())?;
        let manager = screen.open(Command::new("openbox").stdout(Stdio::null()))?;
        sleep(Duration::from_secs(1));
        let mut command = Command::new(HEARTHSIDE);
        command.env("XDG_DATA_HOME", folder.path()).env("XDG_CONFIG_HOME", folder.path());
        command.env("XDG_CACHE_HOME", folder.path().join("cache"));
        let program = screen.open(command.env("GSETTINGS_BACKEND", "memory"))?;
        let window = Self { program, _manager: manager, screen, folder };
        window.expect(|title| title == MAIN)?;
        sleep(Duration::from_secs(2));
        Ok(window)
    }

    pub fn title(&self) -> Outcome<String> {
        self.screen.xdotool(&["getactivewindow", "getwindowname"])
    }

    pub fn expect(&self, is_right: impl Fn(&str) -> bool) -> Outcome<()> {
        let began = Instant::now();
        while !is_right(&self.title()?) {
            if began.elapsed() > Duration::from_secs(20) {
                return Err(format!("the window is still {:?}", self.title()?).into());
            }
            sleep(Duration::from_millis(10));
        }
        Ok(())
    }

    /// Presses each key, and waits until the program has lain still for `quiet` milliseconds.
    pub fn press(&self, keys: &[&str], quiet: u64) -> Outcome<()> {
        for key in keys {
            self.screen.xdotool(&["key", key])?;
            let (mut before, began) = (0.0, Instant::now());
            while std::mem::replace(&mut before, self.all_threads()?.0) != before {
                if began.elapsed() > Duration::from_secs(30) {
                    return Err(format!("the program never comes to rest after {key}").into());
                }
                sleep(Duration::from_millis(quiet));
            }
        }
        Ok(())
    }

    /// A file in the program's data folder, once it is there and `is_right`.
    pub fn stored(&self, name: &str, is_right: impl Fn(&Value) -> bool) -> Outcome<Value> {
        for _ in 0..400 {
            let bytes =
                fs::read(self.folder.path().join("hearthside").join(name)).unwrap_or_default();
            if let Some(file) = serde_json::from_slice(&bytes).ok().filter(&is_right) {
                return Ok(file);
            }
            sleep(Duration::from_millis(25));
        }
        Err(format!("{name} was not saved as expected").into())
    }

    /// The milliseconds for which the main thread has run.
    pub fn main_thread(&self) -> Outcome<f64> {
        Ok(self.thread(&self.program.0.id().to_string())?.0)
    }

    /// The milliseconds for which any thread has run, and how often one has been woken.
    pub fn all_threads(&self) -> Outcome<(f64, f64)> {
        let threads = fs::read_dir(format!("/proc/{}/task", self.program.0.id()))?.flatten();
        let counts = threads.filter_map(|thread| self.thread(thread.file_name().to_str()?).ok());
        Ok(counts.fold((0.0, 0.0), |sum, own| (sum.0 + own.0, sum.1 + own.1)))
    }

    fn thread(&self, id: &str) -> Outcome<(f64, f64)> {
        let line =
            fs::read_to_string(format!("/proc/{}/task/{id}/schedstat", self.program.0.id()))?;
        match line.split_whitespace().flat_map(str::parse).collect::<Vec<f64>>()[..] {
            [nanoseconds, _, wakings] if wakings > 0.0 => Ok((nanoseconds / 1e6, wakings)),
            _ => Err("this kernel does not count what a thread does".into()),
        }
    }
}
