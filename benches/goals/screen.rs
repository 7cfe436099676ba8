//! A private display whose pixels can be read, and a session bus to go with it.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::Outcome;

const WIDTH: u64 = 1280;
const HEIGHT: u64 = 900;

/// A process that ends when this is dropped.
pub struct Running(pub Child);

impl Running {
    /// One of the sizes that the kernel keeps, such as `VmRSS:`.
    pub fn megabytes(&self, key: &str) -> Outcome<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id()))?;
        let size = status.split(key).nth(1).and_then(|rest| rest.split_whitespace().next());
        Ok(size.ok_or("no such size")?.parse::<f64>()? / 1024.0)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Screen {
    pixels: File,
    display: String,
    bus: String,
    _servers: [Running; 2],
}

impl Screen {
    pub fn start(folder: &Path) -> Outcome<Self> {
        let size = format!("{WIDTH}x{HEIGHT}x24");
        let (x, display) = serve(
            Command::new("Xvfb")
                .args(["-displayfd", "1", "-noreset", "-screen", "0", &size, "-fbdir"])
                .arg(folder),
        )?;
        let (dbus, bus) =
            serve(Command::new("dbus-daemon").args(["--session", "--print-address", "--nofork"]))?;
        let pixels = File::open(folder.join("Xvfb_screen0"))?;
        Ok(Self { pixels, display: format!(":{display}"), bus, _servers: [x, dbus] })
    }

    pub fn open(&self, command: &mut Command) -> Outcome<Running> {
        command
            .env("DISPLAY", &self.display)
            .env("DBUS_SESSION_BUS_ADDRESS", &self.bus)
            .env("GDK_BACKEND", "x11");
        Ok(Running(command.stderr(Stdio::null()).spawn()?))
    }

    pub fn xdotool(&self, words: &[&str]) -> Outcome<String> {
        let done = Command::new("xdotool").args(words).env("DISPLAY", &self.display).output()?;
        Ok(String::from_utf8(done.stdout)?.trim().to_owned())
    }

    /// The first `width` pixels of every fourth line from 250 to 450, where the list's rows are.
    pub fn sample(&self, width: usize) -> Outcome<Vec<u8>> {
        let start = self.pixels.metadata()?.len() - WIDTH * HEIGHT * 4;
        let mut sample = vec![0; 50 * width * 4];
        for (line, pixels) in (250..).step_by(4).zip(sample.chunks_mut(width * 4)) {
            self.pixels.read_exact_at(pixels, start + line * WIDTH * 4)?;
        }
        Ok(sample)
    }
}

/// Starts a server that prints its address when it is ready.
fn serve(command: &mut Command) -> Outcome<(Running, String)> {
    let mut server = Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
    let mut address = String::new();
    BufReader::new(server.0.stdout.take().ok_or("no output")?).read_line(&mut address)?;
    Ok((server, address.trim().to_owned()))
}
