"""A monkey that uses the real window at random, with animations on, until it finds a fault.

It goes on one errand after another, each of which leads to a page or a dialog. There it plays for
a while, most of all with the controls that it has tried least, and then it leaves. The seed fixes
its choices, but they depend on what the window shows and when, so two runs drift apart in time.
"""

import argparse
import itertools
import random
import re
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, suppress
from functools import partial
from typing import NamedTuple

from driver import PROJECT, TARGET, desktop, run
from monkey_hands import MAIN, Hands, Lost
from monkey_sandbox import CASTER, LONG_STORY, ROGUE, WANDERER, CleanExit, Fault, Sandbox

PAGES = {"roster": "alt+1", "adventure": "alt+2", "payday": "alt+3"}
CONTROLS = {"push button", "button", "toggle button", "check box", "radio button", "page tab"}
CONTROLS |= {"text", "entry", "spin button", "combo box", "slider", "list item", "switch"}
CONTROLS |= {"menu item", "check menu item", "radio menu item"}

ARROWS = ["Up", "Down", "Left", "Right"]
MOVING_KEYS = [*ARROWS, "Tab", "Tab", "shift+Tab", "Home", "End", "Prior", "Next", "Escape"]
KEYS = [*MOVING_KEYS, "Return", "space", "space", "BackSpace", "Delete", "Menu", "F10"]
KEYS += ["ctrl+a", "ctrl+c", "ctrl+v", "ctrl+z", "1", "2", "9", "a", "minus"]
# No x, which is Exit.
MNEMONICS = [f"alt+{letter}" for letter in "abcdefghilmnoprstuvwy"]
FAVOURITE_KEYS = {
    "roster": ["ctrl+d", "ctrl+z", "ctrl+z", "ctrl+shift+z", "alt+Next", "Down", "Up"],
    "adventure": ["1", "1", "2", "3", "Return", "ctrl+h", "ctrl+z"],
    "payday": ["space", "space", "ctrl+Return", "1", "2", "ctrl+h", "ctrl+z", "Left", "Right"],
}
# None has an x either, or could lead a file chooser out of its folder.
TEXTS = ["7", "0", "-3", "12", "99999999999999999999", "2d6+3", "4d6kh3", "100d100", "1d0", "d20"]
TEXTS += ["Ann", "Mira", "a", "  ", "#party", "<b>&amp;", "%s_{0}", "a/b", "level*2", "W" * 45]

# The sheet's tab, and how the names begin of the controls that lead from it to a dialog.
SHEET_ROUTES = [
    ("Play", "Place"),
    ("Play", "Armour Class"),
    ("Skills", "Acrobatics +"),
    ("Spells", "Add Spell"),
    ("Gear", "Gold"),
    ("Gear", "Mace,"),
    ("Gear", "Add Gear"),
    ("Story", "Add Feature"),
    ("Story", "Write Notes"),
    ("Skills", "Edit Proficiencies"),
]
IMPORTS = ["cast.json", "party.csv", "party.csv", "beyond.json", "foundry.json", "broken.json"]
FILES_TO_OPEN = {
    "Import Characters": IMPORTS,
    "Choose Portrait": ["portrait.png"],
    "Add a Ruleset": ["ruleset.json", "broken.json"],
    "Open a Board": ["board.json", "broken.json"],
}


class MenuItem(NamedTuple):
    name: str
    menu: str
    mnemonic: str
    shortcut: str | None
    has_dialog: bool


def menu_items():
    """All but Exit, from the program's own table, so that a new item is tried too."""
    table = (PROJECT / "src/ui/actions.rs").read_text()
    item = r'item\(.*?"([a-z-]+)", "([^"]*_(.)[^"]*)", &\[(?:"([^"]+)")?'
    for menu, items in re.findall(r'Menu \{ label: "\w*_(.)(.*?)\] \}', table, re.DOTALL):
        for name, label, mnemonic, keys in re.findall(item, items):
            shortcut = keys.replace("Control", "ctrl").replace("<", "").replace(">", "+")
            shortcut = shortcut.replace("Shift", "shift").replace("Alt", "alt") or None
            if name != "exit":
                yield MenuItem(name, menu.lower(), mnemonic.lower(), shortcut, "…" in label)


def pages_for(item):
    if item.menu != "g":
        return ["roster"]
    if item.name in ("new-game", "rules", "show-game", "hint"):
        return ["adventure", "payday"]
    return ["adventure" if item.name == "retire" else "payday"]


def kind_of(name):
    """A title or a control's name, less what differs from one character to the next."""
    return re.sub(r"[-+]?\d+", "N", re.sub(r"“.*”", "…", name))


class Monkey:
    def __init__(self, app, seed):
        self.app, self.seed = app, seed
        self.random = random.Random(str(seed))
        self.hands = Hands(app, self.note_place)
        self.items = list(menu_items())
        self.pages, self.dialogs, self.tried = set(), set(), Counter()
        self.controls, self.controls_of = [], None
        self.old_rosters = {}
        self.slips = 0
        self.screen = [int(size) for size in run("xdotool", "getdisplaygeometry").split()]

    def run(self, is_done):
        """Goes on until `is_done()`. A `Fault` says all that is known of how it came about."""
        try:
            for errand in self.errands():
                for move in itertools.chain([self.go_back, errand], self.play()):
                    self.attempt(move)
                    if is_done():
                        return self.attempt(self.app.check_window)
        except Fault as fault:
            lines = [f"Seed {self.seed}: {fault}", "The last actions:", *self.hands.recent]
            lines += ["Standard error:", *(self.app.complaints()[:60] or ["(nothing)"])]
            raise Fault("\n".join(lines)) from None

    def attempt(self, move):
        try:
            with suppress(Lost):
                move()
        except CleanExit:
            # A burst that closes a dialog can go on to hit PayDay's Exit button, under it.
            if self.app.page() != "payday":
                raise
            self.slips += 1
            self.app.start()
            self.hands.meet_the_program()
            self.controls_of = None
        self.app.check_rosters()

    def note_place(self, title):
        if title == MAIN:
            self.pages.add(self.app.page())
        else:
            self.dialogs.add(kind_of(title))

    def summary(self):
        return (
            f"{self.hands.count} actions, on {len(self.tried)} different controls\n"
            f"Restarts after a slip onto PayDay's Exit button: {self.slips}\n"
            f"Pages: {', '.join(sorted(self.pages))}\n"
            f"Dialogs ({len(self.dialogs)}): {'; '.join(sorted(self.dialogs))}"
        )

    # Playing, wherever it is

    def play(self):
        moves = {
            self.click_a_control: 36,
            self.click_anywhere: 6,
            self.press_a_key: 18,
            self.hammer_a_key: 6,
            self.hold_a_key: 6,
            self.press_shortcuts: 5,
            self.type_something: 10,
            self.scroll: 5,
            self.resize: 3,
            self.edit_from_outside: 3,
        }
        most = 16 if self.hands.window.title == MAIN else 10
        for move in self.random.choices(
            list(moves), moves.values(), k=self.random.randint(2, most)
        ):
            yield self.answer_the_toolkit
            yield move
            time.sleep(self.random.uniform(0, 0.15))

    def some_key(self):
        if self.hands.look().title == MAIN and self.random.random() < 0.55:
            return self.random.choice(FAVOURITE_KEYS[self.app.page()])
        return self.random.choice(KEYS if self.random.random() < 0.85 else MNEMONICS)

    def press_a_key(self):
        self.hands.press(self.some_key())

    def hammer_a_key(self):
        keys = [self.some_key()] * self.random.randint(2, 12)
        self.hands.press_quickly(keys, self.random.uniform(0.06, 0.2))

    def hold_a_key(self):
        self.hands.hold(self.some_key(), self.random.uniform(0.8, 1.8))

    def press_shortcuts(self):
        # Import would open a file chooser, and Return or Space might choose Exit.
        keys = [item.shortcut for item in self.items if item.shortcut and item.name != "import"]
        keys = [key for key in keys if not key.endswith(("Return", "space"))] + MOVING_KEYS
        keys = self.random.choices(keys + ["Escape"] * 6, k=self.random.randint(2, 6))
        self.hands.press_quickly(keys, self.random.uniform(0.04, 0.15))

    def type_something(self):
        self.hands.type(self.random.choice(TEXTS))
        if self.random.random() < 0.4:
            self.hands.press("Return")

    def some_place(self):
        window = self.hands.look()
        # The very edge is for resizing.
        return tuple(self.random.randint(12, max(12, size - 12)) for size in window[2:])

    def some_clicks(self):
        """How many, and how far apart: one, a double click, or a burst."""
        burst = (self.random.randint(4, 15), self.random.uniform(0.1, 0.2))
        return self.random.choices([(1, 0), (2, 0.08), burst], [7, 2, 1.2])[0]

    def click_anywhere(self):
        button = self.random.choice([1, 1, 1, 3])
        self.hands.click(self.some_place(), "whatever is", *self.some_clicks(), button)

    def scroll(self):
        self.hands.scroll(self.some_place(), self.random.choice([-15, -4, -1, 1, 4, 15]))

    def resize(self):
        width, height = self.screen
        between = (self.random.randint(360, width), self.random.randint(420, height))
        self.hands.resize(*self.random.choice([(360, 640), (width, height), between, between]))

    def click_a_control(self):
        self.hands.make_sure()
        place = self.app.page() if self.hands.window.title == MAIN else self.hands.window.title
        if self.controls_of != (self.hands.window.id, place) or self.random.random() < 0.2:
            self.read_controls()
            self.controls_of = (self.hands.window.id, place)
        if not self.controls:
            raise Lost
        kinds = [(kind_of(place), node.role, kind_of(node.name)) for node in self.controls]
        # Fifty rows of a list together weigh no more than seven buttons.
        peers = Counter(node.role for node in self.controls)
        weights = [(1 + self.tried[kind]) ** -2 / peers[kind[1]] ** 0.5 for kind in kinds]
        (chosen,) = self.random.choices(range(len(kinds)), weights)
        self.tried[kinds[chosen]] += 1
        self.click(self.controls[chosen], *self.some_clicks())

    def read_controls(self):
        titles = {"File", "Edit", "Character", "Game", "View", "Help"}
        controls = [node for node in self.hands.read(CONTROLS) if node.name != "Exit"]
        self.controls = [n for n in controls if n.role != "menu item" or n.name not in titles]
        return self.controls

    def click(self, node, times=1, gap=0.0):
        """Scrolls to a control if need be, and clicks it."""
        for _ in range(4):
            window = self.hands.look()
            if not (place := self.hands.eyes.middle(node)):
                self.controls_of = None
                break
            x, y = place
            if not 0 < x < window.width:
                break
            if 0 < y < window.height - 12:
                return self.hands.click((x, y), node, times, gap)
            middle = window.height // 2
            self.hands.scroll((x, middle), max(-30, min(30, (y - middle) // 80)))
            time.sleep(0.2)
        raise Lost

    def click_named(self, start, times=1, gap=0.0):
        def find():
            return next((n for n in self.read_controls() if n.name.startswith(start)), None)

        self.controls_of = None
        self.hands.look()
        if not (node := find()):
            time.sleep(0.5)
            self.hands.look()
            node = find()
        if not node:
            raise Lost
        self.click(node, times, gap)

    def edit_from_outside(self, who=None):
        who = who or self.random.choice([CASTER, ROGUE, WANDERER])
        number = str(self.random.randint(1, 9))
        command = self.random.choice(
            [
                ["edit", who, "--description", f"Changed outside {number}"],
                ["edit", who, "--tags", f"party, outside{number}"],
                ["edit", who, "--level", number],
                ["sheet", who, "damage", number],
                ["sheet", who, "notes", f"Noted outside {number}"],
                ["delete", who, "--yes"],
                ["generate", "--seed", number],
            ]
        )
        self.meddle(*command)

    def meddle(self, *command):
        self.hands.look()
        self.hands.note(f"run hearthside {' '.join(command)}")
        self.app.meddle(*command)

    # The toolkit's own dialogs, which get set answers

    def answer_the_toolkit(self):
        hands = self.hands
        window = hands.look()
        if not hands.in_toolkit_dialog():
            return
        if window.title == "Print" and self.random.random() < 0.7:
            self.print_to_file()
        elif path := self.file_for(window.title):
            hands.send(f"choose {path.name}", "key", "ctrl+l", "ctrl+a", "type", "--", path)
            # The chooser ignores Enter until it has looked the name up.
            for _ in range(4):
                time.sleep(0.4)
                if hands.look().id != window.id:
                    return
                run("xdotool", "key", "Return")
        with suppress(Lost):
            return hands.wait_for(lambda: hands.window.id != window.id, seconds=1)
        hands.send("cancel", "key", "Escape")
        hands.wait_for(lambda: hands.window.id != window.id, seconds=1)

    def file_for(self, title):
        if title in FILES_TO_OPEN:
            return self.app.files / self.random.choice(FILES_TO_OPEN[title])
        if title in ("Export To", "Save a Copy"):
            return self.app.files / f"saved/{self.hands.count}"
        return None

    def print_to_file(self):
        """The only printer there is. Its file goes to the working folder."""
        cells = self.hands.read({"table cell", "label"})
        printer = next((cell for cell in cells if cell.name == "Print to File"), None)
        if place := printer and self.hands.eyes.middle(printer):
            for old in self.app.data.glob("*.pdf"):
                old.unlink()
            self.hands.send("choose the printer", *self.hands.move_to(place), "click", 1)
            self.hands.send("print to a file", "key", "alt+p")

    # Errands

    def errands(self):
        """Every one in a shuffled order, and then again."""
        errands = [partial(self.use_menu, i, page) for i in self.items for page in pages_for(i)]
        errands += [partial(self.open_from_sheet, *route) for route in SHEET_ROUTES]
        errands += [partial(self.play_sheet, who) for who in [CASTER, CASTER, ROGUE, WANDERER]]
        errands += [partial(self.play_adventure, mode) for mode in ["Classic", "Delve", "Daily"]]
        errands += [partial(self.play_payday, month, True) for month in [False, True]]
        errands += [self.spend_quickly, self.clash, self.clash, self.turn_back, self.leave_a_copy]
        errands += [self.import_a_file, self.export, self.print, self.choose_portrait]
        errands += [self.open_a_board, self.roll_dice, self.read_story]
        while True:
            self.random.shuffle(errands)
            yield from errands

    def go_back(self):
        """Leaves every dialog."""
        for tries in range(60):
            with suppress(Lost):
                if self.hands.look().title == MAIN:
                    return self.hands.press("Escape")
                self.answer_the_toolkit()
                # Escape only cancels a question about leaving.
                if tries % 4 == 3:
                    self.click_a_control()
                else:
                    self.hands.press("Escape")
                time.sleep(0.1)
        raise Fault(f"there is no way out of {self.hands.window.title!r}")

    def turn_to(self, page):
        if self.app.page() != page:
            self.hands.press(PAGES[page])
            self.hands.wait_for(lambda: self.app.page() == page, seconds=2)

    def opening(self, move, *arguments):
        """Makes a move, and waits for the other window that it leads to."""
        before = self.hands.look().id
        move(*arguments)
        self.hands.wait_for(lambda: self.hands.window.id != before, seconds=2)

    def open(self, key):
        self.opening(self.hands.press, key)

    def use_menu(self, item, page):
        self.turn_to(page)
        remedies = {
            "roster": partial(self.select, CASTER),
            "adventure": partial(self.play_adventure, "Classic" if item.has_dialog else "Delve", 0),
            "payday": partial(self.play_payday, item.name == "hint", item.name == "replay"),
        }
        if not self.app.actions().get(item.name):
            remedies[page]()
            self.go_back()
        if item.shortcut and self.random.random() < 0.6:
            self.hands.press(item.shortcut)
        else:
            self.hands.press(f"alt+{item.menu}")
            time.sleep(0.2)
            self.hands.look()
            self.hands.send(f"choose {item.name}", "key", item.mnemonic)
        time.sleep(0.2)
        if item.has_dialog:
            self.hands.wait_for(lambda: self.hands.window.title != MAIN, seconds=2)

    def select(self, who):
        self.app.restock()
        self.turn_to("roster")
        self.hands.press_quickly(["ctrl+f", "ctrl+a"], 0.1)
        self.hands.type(who)
        time.sleep(0.2)
        self.hands.press_quickly(["Down", "Home", "Escape"], 0.1)

    def play_sheet(self, who):
        self.select(who)
        self.hands.press("alt+Right")

    def open_from_sheet(self, tab, control):
        self.play_sheet(CASTER)
        self.click_named(f"{tab} tab")
        self.opening(self.click_named, control)

    def read_story(self):
        self.app.meddle("edit", ROGUE, "--description", LONG_STORY)
        self.play_sheet(ROGUE)
        self.opening(self.click_named, "Read the Whole")

    def spend_quickly(self):
        self.play_sheet(CASTER)
        self.click_named("Gear tab")
        self.click_named("One more: Gold", 15, 0.16)

    def clash(self):
        """The form and a command change one character, and most often the same field."""
        self.select(ROGUE)
        self.open("ctrl+o")
        self.hands.type(f"{ROGUE} {self.random.randint(1, 99)}")
        if self.random.random() < 0.7:
            self.meddle("edit", ROGUE, "--name", f"{ROGUE} Outside")
        else:
            self.edit_from_outside(ROGUE)
        self.open("Return")

    def older_roster(self):
        """The open roster's file, and what it held when this was last asked."""
        if not (path := self.app.roster_file()):
            raise Lost
        now = path.read_bytes()
        older, self.old_rosters[path] = self.old_rosters.get(path, now), now
        self.edit_from_outside()
        return path, older

    def turn_back(self):
        path, older = self.older_roster()
        self.hands.note("put an older roster in place")
        self.app.deliver(older, path)

    def leave_a_copy(self):
        path, older = self.older_roster()
        self.hands.note("leave a sync tool's conflict copy")
        name = f"{path.stem[:100]}.sync-conflict-20260101-{self.hands.count % 10**6:06}-ABCDEFG"
        self.app.deliver(older, path.with_stem(name))

    def import_a_file(self):
        self.open("ctrl+i")
        self.answer_the_toolkit()
        self.hands.wait_for(lambda: self.hands.window.title != MAIN, seconds=2)

    def export(self):
        self.turn_to("roster")
        self.open("ctrl+e")
        self.hands.press_quickly(["Down"] * self.random.randint(0, 5), 0.05)
        self.open("alt+r")

    def print(self):
        self.turn_to("roster")
        self.open("ctrl+p")
        self.open("alt+r")

    def choose_portrait(self):
        self.open("ctrl+n")
        self.hands.type("Portrayed")
        self.open("alt+o")

    def roll_dice(self):
        self.open("ctrl+r")
        self.hands.type(self.random.choice(["2d6+3", "4d6kh3", "d20"]))
        self.hands.press_quickly(["Return"] * 5, 0.12)

    def open_a_board(self):
        self.turn_to("payday")
        self.open("ctrl+g")
        self.opening(self.click_named, "Open a Board")

    def begin_game(self):
        self.hands.press_quickly(["alt+n", "ctrl+a"], 0.05)
        self.hands.type(self.random.choice(["Ann", ROGUE, "Zoe", CASTER]))
        self.open("Return")

    def play_adventure(self, mode, rounds=3):
        self.turn_to("adventure")
        self.hands.press("ctrl+g")
        self.opening(self.click_named, mode)
        self.begin_game()
        if self.hands.look().title == "Choose a Knack":
            self.open("Return")
        for _ in range(rounds):
            self.hands.press_quickly(self.random.choices("1123", k=6), 0.15)

    def play_payday(self, is_month, to_the_end):
        self.turn_to("payday")
        self.open("ctrl+g")
        self.click_named("Board")
        self.hands.press_quickly(["Down" if is_month else "Up", "Return"], 0.2)
        self.begin_game()
        for _ in range(60 if to_the_end else 2):
            if self.hands.look().title != MAIN:
                break
            self.hands.press_quickly(["ctrl+Return", "1"] if is_month else ["space"], 0.1)


def keep_evidence(app, folder):
    """The screen, standard error, any core dump and the data folder, as they were at the fault."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    run("import", "-window", "root", folder / "screen.png")
    app.stop()
    for file in [app.log, *app.data.glob("core*")]:
        shutil.copy(file, folder)
    shutil.copytree(app.folder, folder / "data")


def main():
    parser = argparse.ArgumentParser(prog="scripts/monkey", description=__doc__)
    parser.add_argument("minutes", nargs="?", type=float, default=5)
    parser.add_argument("seed", nargs="?", type=int, default=random.randrange(10**6))
    minutes, seed = vars(parser.parse_args()).values()
    # So that the display and the program are stopped too.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped."))
    print(f"Seed {seed}, for {minutes:g} minutes", flush=True)
    with desktop("1680x900") as home, tempfile.TemporaryDirectory() as data, ExitStack() as cleanup:
        app = Sandbox(home, data).stock()
        cleanup.callback(app.stop)
        monkey = Monkey(app.start(), seed)
        try:
            deadline = time.monotonic() + minutes * 60
            monkey.run(lambda: time.monotonic() > deadline)
        except Fault as fault:
            evidence = TARGET / f"monkey/{seed}"
            keep_evidence(app, evidence)
            sys.exit(f"{fault}\nA screenshot and the data are in {evidence}")
        finally:
            print(monkey.summary(), flush=True)
    print("No fault was found.")


if __name__ == "__main__":
    main()
