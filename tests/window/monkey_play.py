"""What the monkey does at random, on whatever page or dialog it finds itself."""

import random
import re
import time
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from driver import PROJECT, run
from monkey_hands import MAIN, Hands, Lost
from monkey_sandbox import CASTER, ROGUE, WANDERER

CONTROLS = {"push button", "button", "toggle button", "check box", "radio button", "page tab"}
CONTROLS |= {"text", "entry", "spin button", "combo box", "slider", "list item", "switch"}
CONTROLS |= {"menu item", "check menu item", "radio menu item"}

ARROWS = ["Up", "Down", "Left", "Right"]
MOVING_KEYS = [*ARROWS, "Tab", "Tab", "shift+Tab", "Home", "End", "Prior", "Next", "Escape"]
KEYS = [
    *MOVING_KEYS,
    "Return",
    "space",
    "space",
    "BackSpace",
    "Delete",
    "Menu",
    "F10",
    "shift+Return",
]
KEYS += ["ctrl+a", "ctrl+c", "ctrl+v", "ctrl+z", "1", "2", "9", "a", "minus"]
# No x, which is Exit.
MNEMONICS = [f"alt+{letter}" for letter in "abcdefghilmnoprstuvwy"]
FAVOURITE_KEYS = {
    "roster": ["ctrl+d", "ctrl+z", "ctrl+z", "ctrl+shift+z", "alt+Next", "Down", "Up"],
    "compendium": ["Down", "Down", "Up", "Return", "Escape", "ctrl+f", "ctrl+Return"],
    "table": ["n", "n", "1", "2", "Return", "ctrl+z", "d", "l", "Down"],
    "adventure": ["1", "1", "2", "3", "Return", "ctrl+h", "ctrl+z"],
    "payday": ["space", "space", "ctrl+Return", "1", "2", "ctrl+h", "ctrl+z", "Left", "Right"],
}
# None has an x either, or could lead a file chooser out of its folder.
TEXTS = ["7", "0", "-3", "12", "99999999999999999999", "2d6+3", "4d6kh3", "100d100", "1d0", "d20"]
TEXTS += ["Ann", "Mira", "a", "  ", "#party", "<b>&amp;", "%s_{0}", "a/b", "level*2", "W" * 45]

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
    item = r'item\(.*?"([a-z-]+)", tr!\("([^"]*_(.)[^"]*)"\), &\[(?:"([^"]+)")?'
    for menu, items in re.findall(r'Menu \{ label: tr!\("\w*_(.)(.*?)\] \}', table, re.DOTALL):
        for name, label, mnemonic, keys in re.findall(item, items):
            shortcut = keys.replace("Control", "ctrl").replace("<", "").replace(">", "+")
            shortcut = shortcut.replace("Shift", "shift").replace("Alt", "alt") or None
            if name != "exit":
                yield MenuItem(name, menu.lower(), mnemonic.lower(), shortcut, "…" in label)


def kind_of(name):
    """A title or a control's name, less what differs from one character to the next."""
    return re.sub(r"[-+]?\d+", "N", re.sub(r"“.*”", "…", name))


class RandomPlay:
    def __init__(self, app, seed):
        self.app, self.seed = app, seed
        self.random = random.Random(str(seed))
        self.hands = Hands(app, self.note_place)
        self.items = list(menu_items())
        self.pages, self.dialogs, self.tried = set(), set(), Counter()
        self.controls, self.controls_of = [], None
        self.screen = [int(size) for size in run("xdotool", "getdisplaygeometry").split()]

    def note_place(self, title):
        if title == MAIN:
            self.pages.add(self.app.page())
        else:
            self.dialogs.add(kind_of(title))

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
