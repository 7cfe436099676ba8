"""Drives the real program from outside: keys through X, and the screen as AT-SPI reports it."""

import json
import os
import re
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import gi

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, GLib  # noqa: E402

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


def run(*command):
    return subprocess.run([str(part) for part in command], capture_output=True, text=True).stdout


@contextmanager
def desktop(size="1280x900"):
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


def role_of(accessible):
    """GTK 4.8 has one role for all buttons, and newer accessibility libraries call it `button`."""
    role = accessible.get_role_name()
    return "push button" if role in ("button", "toggle button") else role


def children_of(accessible):
    found = map(accessible.get_child_at_index, range(accessible.get_child_count()))
    return [child for child in found if child is not None]


def descend(accessible):
    """A widget and all that is in it. Each question is a trip over the bus, so this asks few."""
    yield accessible
    if accessible.get_role_name() not in ("scroll bar", "page tab", "label"):
        for child in children_of(accessible):
            yield from descend(child)


def padding(start, length, parts):
    """The padding at each end of a widget, given each child's start and length along one axis."""
    parts = [(at - start, size) for at, size in parts if size > 0]
    used = min(at for at, _ in parts) + max(at + size for at, size in parts) if parts else length
    # More than the style sheet ever gives is room to spare.
    return (length - used) // 2 if 0 < length - used <= 44 else 0


class Node:
    """One accessible widget, as it was when it was read."""

    def __init__(self, accessible):
        self.accessible = accessible
        self.role = role_of(accessible)
        self.name = accessible.get_name()

    def __repr__(self):
        return f"<{self.role} {self.name!r}>"

    def has(self, state):
        return self.accessible.get_state_set().contains(getattr(Atspi.StateType, state.upper()))

    @property
    def text(self):
        return Atspi.Text.get_text(
            self.accessible, 0, Atspi.Text.get_character_count(self.accessible)
        )

    @property
    def box(self):
        return Atspi.Component.get_extents(self.accessible, Atspi.CoordType.WINDOW)

    @property
    def middle(self):
        """Where to point. GTK 4.22 leaves the padding of all that is around a widget out of its
        place, so that is worked out from the room that each parent's children leave."""
        box = self.box
        x, y = box.x + box.width // 2, box.y + box.height // 2
        if self.accessible.get_application().get_toolkit_version().startswith("4.8."):
            return x, y
        parent = Node(self.accessible.get_parent())
        while parent.role != "application":
            outer, inner = parent.box, [child.box for child in parent.children()]
            across = padding(outer.x, outer.width, [(one.x, one.width) for one in inner])
            down = padding(outer.y, outer.height, [(one.y, one.height) for one in inner])
            x, y = x + across, y + min(across, down)
            parent = Node(parent.accessible.get_parent())
        return x - outer.x, y - outer.y

    def children(self):
        return [Node(child) for child in children_of(self.accessible)]

    def walk(self):
        return map(Node, descend(self.accessible))


class App:
    def __init__(self, data):
        self.data = Path(data)
        self.folder = self.data / "hearthside"
        self.environment = {**os.environ, **toolkit_environment(), "XDG_DATA_HOME": str(data)}
        self.log = self.data / "stderr.txt"
        self.process = None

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
        elif text.isascii():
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
        stops = wait(
            lambda: [node for node in self.with_state("focusable") if node.role != "label"]
        )

        def held():
            return next((node for node in reversed(stops) if node.has("focused")), None)

        for _ in stops:
            before = wait(held, "a focus")
            if before.accessible.get_name().startswith(name):
                return
            self.press("Tab")
            wait(lambda before=before: not before.has("focused"), "the focus to move")
        raise AssertionError(f"Tab never reaches {name!r} among {stops}")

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

    def accessibles(self):
        title = self.title()
        for window in self.windows():
            if window.name == title:
                yield from descend(window.accessible)

    def nodes(self):
        """Everything in the active window."""
        return [Node(accessible) for accessible in self.accessibles()]

    def with_role(self, role):
        """Reads no further than the caller does."""
        return (Node(one) for one in self.accessibles() if role_of(one) == role)

    def with_state(self, state):
        wanted = getattr(Atspi.StateType, state.upper())
        return [Node(one) for one in self.accessibles() if one.get_state_set().contains(wanted)]

    def names(self, role):
        return [node.name for node in self.with_role(role)]

    def find(self, role, name):
        def look():
            return next((node for node in self.with_role(role) if node.name == name), None)

        return wait(look, lambda: f"{role} {name!r} among {self.nodes()}")

    def focus(self):
        return wait(lambda: self.with_state("focused"), "a focus")[-1]

    def rows(self):
        return [name.rpartition(", ")[0] for name in self.names("list item")]

    def shows(self, words):
        return any(words in label.name for label in self.with_role("label"))

    def screenshot(self, path):
        run("import", "-window", self.window_id(), path)

    # Waiting for the screen

    def expect(self, read, expected):
        wait(lambda: read() == expected, lambda: f"{expected!r}, but found {read()!r}")

    def expect_window(self, title):
        self.expect(self.title, title)
        wait(lambda: list(self.accessibles()), f"the widgets of {title!r}")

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
