"""Drives the real program from outside: keys through X, and the screen as AT-SPI reports it."""

import json
import os
import re
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from accessibility import Atspi, FocusReports, GLib, Node, descend, role_of

PROJECT = Path(__file__).resolve().parents[2]
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", PROJECT / "target"))
BINARY = Path(os.environ.get("HEARTHSIDE", TARGET / "debug/hearthside")).resolve()
PATIENCE = int(os.environ.get("PATIENCE", 60))
TOOLKIT = os.environ.get("HEARTHSIDE_TOOLKIT")

# What the toolkit says about a machine with no graphics card or desktop, whatever the program.
NOT_OURS = re.compile(r"libEGL|MESA|dconf-WARNING|^\s*$")


def wait(condition, what="a condition", times=1):
    """Polls until `condition` gives something true, and returns that. `times` adds patience."""
    deadline = time.monotonic() + PATIENCE * times
    while True:
        try:
            if found := condition():
                return found
        except GLib.Error:
            pass  # A widget went away while it was being read.
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what() if callable(what) else what}")
        time.sleep(0.04)


def whole(read):
    """What `read` gives. It begins again if a widget goes away meanwhile."""
    return wait(lambda: [read()], "the window to keep still")[0]


def run(*command):
    return subprocess.run([str(part) for part in command], capture_output=True, text=True).stdout


@contextmanager
def desktop(size="1366x900"):
    """A display, a session bus and a window manager that nothing else uses."""
    processes = []

    def start(*command, **options):
        quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        processes.append(subprocess.Popen(command, start_new_session=True, **quiet, **options))
        return processes[-1]

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        for name in ["WAYLAND_DISPLAY", "AT_SPI_BUS_ADDRESS", "GTK_A11Y", "GTK_THEME", "GDK_SCALE"]:
            os.environ.pop(name, None)
        os.environ.update(
            XDG_RUNTIME_DIR=home,
            XDG_CONFIG_HOME=home,
            XDG_CURRENT_DESKTOP="none",
            GSETTINGS_BACKEND="memory",
            GIO_USE_VFS="local",
            GDK_BACKEND="x11",
            LC_ALL="C.UTF-8",
        )
        os.environ.setdefault("GSK_RENDERER", "cairo")
        try:
            display = start("Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-noreset")
            os.environ["DISPLAY"] = ":" + display.stdout.readline().strip()
            bus = start("dbus-daemon", "--session", "--print-address", "--nofork")
            os.environ["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()
            start("openbox", "--startup", f"touch {home}/ready")
            wait(Path(home, "ready").exists, "the window manager")
            yield Path(home)
        finally:
            for process in reversed(processes):
                os.killpg(process.pid, signal.SIGTERM)
                process.wait()


def toolkit_environment():
    """What makes the program use the GTK in the folder HEARTHSIDE_TOOLKIT, if that is set."""
    if not TOOLKIT:
        return {}
    folder = Path(TOOLKIT).resolve()
    # Otherwise the loader would fall back on the system's GTK, and the tests would pass on that.
    assert (folder / "lib/libgtk-4.so.1").exists(), f"HEARTHSIDE_TOOLKIT: no GTK in {folder}/lib"
    return {
        "LD_LIBRARY_PATH": str(folder / "lib"),
        "XDG_DATA_DIRS": f"{folder}/share:/usr/share",
        "FONTCONFIG_FILE": "/etc/fonts/fonts.conf",
    }


def configure_toolkit(home, **settings):
    (home / "gtk-4.0").mkdir(exist_ok=True)
    lines = [f"gtk-{name.replace('_', '-')}={value}" for name, value in settings.items()]
    (home / "gtk-4.0/settings.ini").write_text("\n".join(["[Settings]", *lines, ""]))


class App:
    def __init__(self, data):
        self.data = Path(data)
        self.folder = self.data / "hearthside"
        self.environment = {**os.environ, **toolkit_environment(), "XDG_DATA_HOME": str(data)}
        self.environment.update(LANGUAGE="en", XDG_CACHE_HOME=str(self.data / "cache"))
        self.log = self.data / "stderr.txt"
        self.process = None
        self.focus_reports = None

    # The process

    def launch(self, *arguments):
        with self.log.open("a") as log:
            command, folder = [BINARY, *arguments], self.data
            self.process = subprocess.Popen(command, env=self.environment, cwd=folder, stderr=log)
        return self

    def start(self, *arguments):
        self.launch(*arguments).expect_window("Hearthside")
        wait(lambda: not any(node.name == "Opening the roster" for node in self.nodes()))
        return self

    def quit(self):
        self.press("ctrl+q")
        assert self.process.wait(PATIENCE) == 0

    def stop(self):
        if self.focus_reports:
            self.focus_reports.stop()
            self.focus_reports = None
        if self.process:
            self.process.kill()
            self.process.wait()

    def complaints(self):
        lines = self.log.read_text().splitlines() if self.log.exists() else []
        return [line for line in lines if not NOT_OURS.search(line)]

    def command(self, *arguments):
        command = [BINARY, *arguments, "--json"]
        done = subprocess.run(command, env=self.environment, stdout=subprocess.PIPE, check=True)
        return json.loads(done.stdout)

    def add(self, name, *arguments, race="Elf", profession="Rogue"):
        choices = ["--race", race, "--profession", profession]
        return self.command("add", "--name", name, *choices, *arguments)

    def stored(self, roster="Main"):
        return [character["name"] for character in self.command("list", "--roster", roster)]

    # Input

    def press(self, *keys):
        run("xdotool", "key", "--delay", "40", *keys)

    def type(self, text):
        if "\n" in text:
            line, rest = text.split("\n", 1)
            self.type(line)
            self.press("Return")
            self.type(rest)
        elif text and text.isascii():
            run("xdotool", "type", "--delay", "15", "--", text)
        else:
            # xdotool remaps the keyboard for each such letter, which races with the toolkit.
            for letter in text:
                self.press("ctrl+shift+u", *f"{ord(letter):x}", "space")

    def fill(self, mnemonic, text):
        self.press(f"alt+{mnemonic}", "ctrl+a", "BackSpace")
        self.type(text)

    def menu(self, menu, item):
        self.press(f"alt+{menu}")
        wait(lambda: self.focus().role == "menu item", "the menu")
        self.press(item)

    def tab_to(self, name):
        """Presses Tab until the focus is on a control whose name starts so."""
        stops = []
        while not (stop := self.focus()).name.startswith(name):
            assert stop.accessible not in [one.accessible for one in stops], (
                f"Tab never reaches {name!r} among {stops}"
            )
            stops.append(stop)
            self.press("Tab")
            wait(lambda: not stops[-1].has("focused"), "the focus to move")

    def choose_file(self, title, path):
        self.expect(self.title, title)
        self.press("ctrl+l", "ctrl+a")
        self.type(str(path))
        # The chooser may have completed a part of the path after the cursor.
        time.sleep(0.5)
        self.press("shift+End", "Delete")

        def accept():
            """It ignores Enter until it has looked the name up, and one Enter too many would reach
            the window behind it."""
            self.press("Return")
            return any(self.title() != title or time.sleep(0.1) for _ in range(30))

        wait(accept, "the chooser to close")

    def point_at(self, node):
        run("xdotool", "mousemove", "--window", self.window_id(), *node.middle)

    def click(self, node, times=1):
        self.point_at(node)
        run("xdotool", "click", "--repeat", times, "--delay", "60", "1")

    def click_until(self, start, has_worked):
        """Clicks what has a name that starts so, and again if it had not yet been laid out."""

        def attempt():
            node = next((node for node in self.nodes() if node.name.startswith(start)), None)
            if node:
                self.click(node)
            return any(has_worked() or time.sleep(0.1) for _ in range(30))

        wait(attempt, f"a click on {start!r} to work")

    def double_click(self, node, opens):
        """GTK times a double click by when it gets round to each press, so a program that is kept
        waiting for the processor sees two single clicks. They are then made again."""

        def attempt():
            self.expect_idle()
            self.click(node, times=2)
            return any(self.title() == opens or time.sleep(0.1) for _ in range(50))

        wait(attempt, f"a double click to open {opens!r}")
        self.window()

    def activate(self, window):
        run("xdotool", "windowactivate", "--sync", window)

    def resize(self, width, height):
        before = self.geometry()
        run("xdotool", "windowsize", self.window_id(), width, height)
        wait(lambda: self.geometry()[2:] != before[2:], "the new size")

    # The screen

    def window_id(self):
        return run("xdotool", "getactivewindow").strip()

    def title(self):
        return run("xdotool", "getactivewindow", "getwindowname").removesuffix("\n")

    def geometry(self):
        """The active window's left, top, width and height."""
        described = run("xwininfo", "-id", self.window_id())
        keys = ["Absolute upper-left X", "Absolute upper-left Y", "Width", "Height"]
        return [int(re.search(rf"{key}: +(-?\d+)", described)[1]) for key in keys]

    def windows(self):
        for application in Node(Atspi.get_desktop(0)).children():
            if application.accessible.get_process_id() == self.process.pid:
                # A role is the one thing about a widget that never changes.
                application.accessible.set_cache_mask(Atspi.Cache.ROLE)
                return application.children()
        return []

    def window(self):
        """Waits for the active window to be one of the program's. Giving nothing instead would
        satisfy every check that something is absent."""

        def active():
            assert self.process.poll() is None, "the program has ended"
            title = self.title()
            return next((window for window in self.windows() if window.name == title), None)

        return wait(active, lambda: f"the window {self.title()!r} among {self.windows()}")

    def accessibles(self):
        return descend(self.window().accessible)

    def nodes(self):
        """Everything in the active window."""
        return whole(lambda: [Node(accessible) for accessible in self.accessibles()])

    def with_role(self, role):
        """Reads no further than the caller does."""
        return (Node(one) for one in self.accessibles() if role_of(one) == role)

    def with_state(self, state):
        wanted = getattr(Atspi.StateType, state.upper())
        return [Node(one) for one in self.accessibles() if one.get_state_set().contains(wanted)]

    def names(self, role):
        return whole(lambda: [node.name for node in self.with_role(role)])

    def find(self, role, name):
        def look():
            return next((node for node in self.with_role(role) if node.name == name), None)

        return wait(look, lambda: f"{role} {name!r} among {self.nodes()}")

    def focus(self):
        def look():
            return self.focus_reports.last_in(self.window()) or self.with_state("focused")[-1:]

        self.focus_reports = self.focus_reports or FocusReports()
        return wait(look, "a focus")[0]

    def rows(self):
        return [name.rpartition(", ")[0] for name in self.names("list item")]

    def shows(self, words):
        return whole(lambda: any(words in label.name for label in self.with_role("label")))

    def screenshot(self, path):
        run("import", "-window", self.window_id(), path)

    # Waiting for the screen

    def expect(self, read, expected):
        wait(lambda: read() == expected, lambda: f"{expected!r}, but found {read()!r}")

    def expect_idle(self):
        """Waits until none of the program's threads has had anything to do for several looks."""

        def is_idle():
            time.sleep(0.02)
            with suppress(FileNotFoundError, ProcessLookupError):  # A thread has just ended.
                threads = Path(f"/proc/{self.process.pid}/task").iterdir()
                return all("(sleeping)" in (one / "status").read_text() for one in threads)

        wait(lambda: all(is_idle() for _ in range(5)), "the program to finish its work")

    def expect_window(self, title):
        def read():
            assert self.process.poll() is None, f"the program has ended: {self.process.returncode}"
            return self.title()

        self.expect(read, title)
        self.window()

    def expect_rows(self, *names):
        self.expect(self.rows, list(names))

    def expect_focus(self, name):
        self.expect(lambda: self.focus().name, name)

    def expect_words(self, words):
        wait(lambda: self.shows(words), lambda: f"{words!r} among {self.names('label')}")

    def open(self, key, title):
        self.press(key)
        self.expect_window(title)

    def leave(self, key):
        self.open(key, "Hearthside")
