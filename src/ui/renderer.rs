//! Choosing how GTK draws.

use std::env;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

const SETTING: &str = "GSK_RENDERER";

/// Where Mesa, NVIDIA's driver and WSL each put a graphics card.
const CARDS: [&str; 3] = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];

/// With no graphics card, GTK still draws with OpenGL, emulated, which is slower to start than its
/// own cairo renderer. It takes that choice only from the environment, which safe code can set only
/// for a new program. So this starts the program again in place, and returns only if it did not.
pub fn use_cairo_without_a_graphics_card() {
    if env::var_os(SETTING).is_some() || CARDS.iter().any(|card| Path::new(card).exists()) {
        return;
    }
    let mut arguments = env::args_os();
    if let (Ok(program), Some(name)) = (env::current_exe(), arguments.next()) {
        let _ = Command::new(program).arg0(name).args(arguments).env(SETTING, "cairo").exec();
    }
}
