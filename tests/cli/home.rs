//! A data folder of a test's own, and the program run in it.

use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

pub struct Home {
    folder: tempfile::TempDir,
    /// What a shell's `ulimit` is told before each run.
    pub limit: Option<&'static str>,
}

impl Home {
    pub fn new() -> Self {
        Self { folder: tempfile::tempdir().expect("a temporary folder"), limit: None }
    }

    pub fn with(names: &[&str]) -> Self {
        let home = Self::new();
        for name in names {
            home.add(name, &[]);
        }
        home
    }

    pub fn path(&self, inside: &str) -> PathBuf {
        self.folder.path().join("hearthside").join(inside)
    }

    /// Writes a file in the data folder, and gives its path.
    pub fn write(&self, inside: &str, contents: impl AsRef<[u8]>) -> String {
        let path = self.path(inside);
        std::fs::create_dir_all(path.parent().expect("a folder")).expect("a new folder");
        std::fs::write(&path, contents).expect("a new file");
        path.to_string_lossy().into_owned()
    }

    pub fn read(&self, inside: &str) -> String {
        std::fs::read_to_string(self.path(inside)).expect("a stored file")
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env("XDG_DATA_HOME", self.folder.path())
            .env("LANGUAGE", "en")
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let program = env!("CARGO_BIN_EXE_hearthside");
        let mut command = self.program(if self.limit.is_some() { "sh" } else { program });
        if let Some(limit) = self.limit {
            command.args(["-c", &format!("ulimit {limit} && exec \"$@\""), "sh", program]);
        }
        command.args(arguments);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().expect("the program")
    }

    /// Standard output, of a command that must succeed.
    pub fn text(&self, arguments: &[&str]) -> String {
        let output = self.run(arguments);
        assert!(
            output.status.success(),
            "{arguments:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).expect("UTF-8")
    }

    pub fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.text(&[arguments, &["--json"]].concat()))
            .expect("one JSON value")
    }

    /// Checks that a command ends with `status`, prints nothing, and complains of `cause`.
    #[track_caller]
    pub fn refuses(&self, arguments: &[&str], status: i32, cause: &str) {
        let output = self.run(arguments);
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{complaint}");
        assert!(complaint.contains(cause), "{complaint}");
        assert!(output.stdout.is_empty());
    }

    pub fn add(&self, name: &str, more: &[&str]) -> Value {
        self.json(&[&adding(name)[..], more].concat())
    }

    pub fn names(&self, more: &[&str]) -> Vec<String> {
        let listed = self.json(&[&["list"], more].concat());
        listed
            .as_array()
            .expect("an array")
            .iter()
            .flat_map(|one| one["name"].as_str())
            .map(str::to_owned)
            .collect()
    }
}

pub fn adding(name: &str) -> [&str; 7] {
    ["add", "--name", name, "--profession", "Rogue", "--race", "Elf"]
}

/// Whether `new` has all that `old` has. Its objects may have more keys.
pub fn is_kept(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), _) => old.iter().all(|(key, old)| is_kept(old, &new[key])),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_kept(old, new))
        }
        _ => old == new,
    }
}

/// Fails unless `new` has all that `old` has. Its objects may have more keys.
pub fn assert_kept(old: &Value, new: &Value, path: &str) {
    match (old, new) {
        (Value::Object(old), _) => {
            old.iter().for_each(|(key, old)| assert_kept(old, &new[key], &format!("{path}.{key}")))
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| assert_kept(old, new, &format!("{path}[]")))
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}
