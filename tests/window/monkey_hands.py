"""The monkey's keys and clicks, which look before each move so as never to quit or stray.

Nothing random goes to the File menu, to PayDay's Exit button, or to the toolkit's file and print
dialogs. A move that was under way when such a dialog opened can do no harm there: it repeats one
key or one click, or else has no Return in it.
"""

import itertools
import time
from collections import deque
from typing import NamedTuple

from driver import run
from monkey_eyes import Eyes
from monkey_sandbox import Fault

MAIN = "Hearthside"


class Window(NamedTuple):
    id: str
    title: str
    width: int
    height: int


class Lost(Exception):
    """The screen is not as a move expected. That is no fault: the monkey does something else."""


class Hands:
    def __init__(self, app, on_sight):
        self.app, self.on_sight = app, on_sight
        self.started = time.monotonic()
        self.count = 0
        self.recent = deque(maxlen=40)
        self.window = None
        self.is_toolkits = {MAIN: False}
        self.meet_the_program()

    def meet_the_program(self):
        self.eyes = Eyes(self.app)
        self.exit_button = None
        (bar,) = self.eyes.widgets(MAIN, {"menu bar"})
        self.file_menu = self.eyes.children([bar.path])[0][0]
        (self.file_menu_closed,) = self.eyes.children([self.file_menu])

    # Looking

    def active(self):
        told = run("xdotool", "getactivewindow", "getwindowgeometry", "--shell", "getwindowname")
        *lines, title = told.removesuffix("\n").split("\n")
        facts = dict(line.split("=", 1) for line in lines if "=" in line)
        if "WINDOW" in facts and not title.startswith("SCREEN="):
            return Window(facts["WINDOW"], title, int(facts["WIDTH"]), int(facts["HEIGHT"]))
        return None

    def look(self):
        """Checks for faults, and finds the active window."""
        for tries in itertools.count(1):
            self.app.check_window()
            if window := self.active():
                break
            time.sleep(0.05)
            if tries % 20 == 0:
                run("xdotool", "search", "--onlyvisible", "--name", f"^{MAIN}$", "windowactivate")
            if tries > 20 * self.app.patience:
                raise Fault("no window is active")
        self.window = window
        self.on_sight(window.title)
        return window

    def read(self, roles):
        return self.eyes.widgets(self.window.title, roles)

    def in_toolkit_dialog(self):
        """A file chooser is known by its sidebar, so that a new one is known too."""
        title = self.window.title
        if title not in self.is_toolkits:
            if not (words := {label.name for label in self.read({"label"})}):
                raise Lost
            has_sidebar = len(words & {"Recent", "Home", "Desktop", "Other Locations"}) > 1
            self.is_toolkits[title] = has_sidebar or title == "Print"
        return self.is_toolkits[title]

    def in_file_menu(self):
        """An open menu is one more child of its title."""
        (children,) = self.eyes.children([self.file_menu])
        return len(children) > len(self.file_menu_closed)

    def exit_in_view(self):
        """PayDay's Exit button, while that page is the one in use."""
        if self.window.title != MAIN or self.app.page() != "payday":
            return None
        if not (self.exit_button and self.eyes.box(self.exit_button)):
            buttons = self.read({"push button", "button"})
            self.exit_button = next((one for one in buttons if one.name == "Exit"), None)
        return self.exit_button

    def make_sure(self, keys="", place=None):
        """Raises `Lost` unless it is safe to press those keys, or to click there."""
        self.look()
        if self.in_toolkit_dialog():
            raise Lost
        if self.in_file_menu():
            self.send("leave the File menu", "key", "Escape")
            raise Lost
        activates = any(key in keys for key in ["Return", "space", " "])
        if button := (activates or place) and self.exit_in_view():
            if self.eyes.covers(button, place) if place else self.eyes.has_focus(button):
                raise Lost

    def wait_for(self, condition, seconds=4):
        """Each try waits for the main loop, so a slow machine is given longer."""
        for _ in range(seconds * 10):
            self.look()
            if found := condition():
                return found
            time.sleep(0.1)
        raise Lost

    # Moving

    def note(self, words):
        self.count += 1
        seconds = time.monotonic() - self.started
        self.recent.append(f"{self.count:6} {seconds:7.1f} s  [{self.window.title}] {words}")

    def send(self, words, *command):
        """One unguarded move."""
        self.note(words)
        run("xdotool", *command)

    def press(self, key):
        self.make_sure(key)
        self.send(f"press {key}", "key", key)

    def press_quickly(self, keys, gap):
        """With no wait for the window between them, as only then can it fall behind."""
        self.make_sure(",".join(keys))
        self.note(f"press {' '.join(keys)}, {gap * 1000:.0f} ms apart")
        self.repeat([("key", key) for key in keys], gap)

    def hold(self, key, seconds):
        """The X server repeats the key, as it does a real one."""
        self.make_sure(key)
        self.note(f"hold {key} for {seconds:.1f} s")
        deadline = time.monotonic() + seconds
        try:
            run("xdotool", "keydown", key)
            while time.monotonic() < deadline and not self.may_have_strayed():
                time.sleep(0.05)
        finally:
            run("xdotool", "keyup", key)

    def type(self, text):
        self.make_sure(text)
        self.send(f"type {text!r}", "type", "--delay", "35", "--", text)

    def click(self, place, what, times=1, gap=0.0, button=1):
        self.make_sure(place=place)
        pace = f" {times} times, {gap * 1000:.0f} ms apart" if times > 1 else ""
        self.send(f"click button {button} on {what} at {place}{pace}", *self.move_to(place))
        self.repeat([("click", "--delay", "0", button)] * times, gap)

    def scroll(self, place, notches):
        self.make_sure()
        wheel = ("click", "--repeat", abs(notches), "--delay", "15", 5 if notches > 0 else 4)
        self.send(f"scroll {notches} at {place}", *self.move_to(place), *wheel)

    def resize(self, width, height):
        self.make_sure()
        window = self.window.id
        moves = ("windowmove", window, 0, 0, "windowsize", window, width, height)
        self.send(f"resize to {width} by {height}", *moves)

    def move_to(self, place):
        return ("mousemove", "--window", self.window.id, *place)

    def repeat(self, commands, gap):
        for command in commands:
            due = time.monotonic() + gap
            run("xdotool", *command)
            if gap and self.may_have_strayed():
                return
            time.sleep(max(0, due - time.monotonic()))

    def may_have_strayed(self):
        """Whether the active window is one of the toolkit's dialogs, or is not yet known."""
        now = self.active()
        return bool(now) and self.is_toolkits.get(now.title, True)
