"""A monkey that uses the real window at random, with animations on, until it finds a fault.

It goes on one errand after another, each of which leads to a page or a dialog. There it plays for
a while, most of all with the controls that it has tried least, and then it leaves. The seed fixes
its choices, but they depend on what the window shows and when, so two runs drift apart in time.
"""

import argparse
import itertools
import random
import shutil
import signal
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from functools import partial

from driver import TARGET, desktop, run
from monkey_hands import MAIN, Lost
from monkey_play import RandomPlay
from monkey_sandbox import CASTER, LONG_STORY, ROGUE, WANDERER, CleanExit, Fault, Sandbox

PAGES = {
    "roster": "alt+1",
    "adventure": "alt+2",
    "payday": "alt+3",
    "compendium": "alt+4",
    "table": "alt+5",
}
# The sheet's tab, and how the names begin of the controls that lead from it to a dialog.
SHEET_ROUTES = [
    ("Story", "Place"),
    ("Story", "Review Choices"),
    ("Play", "Armour Class"),
    ("Play", "Bless"),
    ("Play", "Short Rest"),
    ("Gear", "Pay"),
    ("Spells", "Add Spell"),
    ("Gear", "Gold"),
    ("Gear", "Mace,"),
    ("Gear", "Add Gear"),
    ("Play", "Add a Condition"),
    ("Story", "Spellcasting"),
    ("Story", "Add Feature"),
    ("Story", "Write Notes"),
    ("Skills", "Edit Proficiencies"),
]


def pages_for(item):
    if item.name.endswith("-entry") or item.name == "add-to-character":
        return ["compendium"]
    if item.menu == "y":
        return ["table"]
    if item.menu != "g":
        return ["roster"]
    if item.name in ("new-game", "rules", "show-game", "hint", "mute"):
        return ["adventure", "payday"]
    return ["adventure" if item.name == "retire" else "payday"]


class Monkey(RandomPlay):
    def __init__(self, app, seed):
        super().__init__(app, seed)
        self.old_rosters = {}
        self.slips = 0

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

    def summary(self):
        return (
            f"{self.hands.count} actions, on {len(self.tried)} different controls\n"
            f"Restarts after a slip onto PayDay's Exit button: {self.slips}\n"
            f"Pages: {', '.join(sorted(self.pages))}\n"
            f"Dialogs ({len(self.dialogs)}): {'; '.join(sorted(self.dialogs))}"
        )

    def errands(self):
        """Every one in a shuffled order, and then again."""
        errands = [partial(self.use_menu, i, page) for i in self.items for page in pages_for(i)]
        errands += [partial(self.open_from_sheet, *route) for route in SHEET_ROUTES]
        errands += [partial(self.play_sheet, who) for who in [CASTER, CASTER, ROGUE, WANDERER]]
        errands += [partial(self.play_adventure, mode) for mode in ["Classic", "Delve", "Daily"]]
        errands += [partial(self.play_payday, month, True) for month in [False, True]]
        errands += [self.spend_quickly, self.clash, self.clash, self.turn_back, self.leave_a_copy]
        errands += [self.fight, self.fight, self.run_a_fight, self.run_a_fight, self.prepare]
        errands += [partial(self.build, steps) for steps in [0, 3, 8]]
        errands += [self.import_a_file, self.export, self.print, self.choose_portrait]
        errands += [self.open_a_board, self.roll_dice, self.read_story]
        errands += [partial(self.look_up, name) for name in ["dragon", "fireball", "flame tongue"]]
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
                if tries > 30 and self.hands.window.title.startswith("Discard"):
                    self.hands.press("alt+d")
                elif tries % 4 == 3:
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
            "compendium": self.write_an_entry,
            "table": self.run_a_fight,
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

    def look_up(self, name):
        self.turn_to("compendium")
        self.hands.press_quickly(["ctrl+f", "ctrl+a"], 0.1)
        self.hands.type(name)
        time.sleep(0.4)

    def write_an_entry(self):
        self.look_up("bless")
        self.open("ctrl+d")
        self.open("ctrl+s")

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

    def fight(self):
        self.play_sheet(CASTER)
        self.click_named("Play tab")
        if self.random.random() < 0.3:
            self.click_named("Type What My Own Dice Show")
        self.click_named(self.random.choice(["Mace Attack", "Guiding Bolt"]))
        self.hands.press_quickly(["Return"] * 6, 0.15)

    def prepare(self):
        """A new encounter, with some foes."""
        self.turn_to("table")
        self.open("ctrl+shift+e")
        self.hands.press("Return")
        time.sleep(0.5)
        for key, name in [("p", CASTER), ("f", self.random.choice(["wolf", "mage", "red dragon"]))]:
            self.go_back()
            self.open(key)
            self.hands.type(name)
            time.sleep(0.3)
            self.hands.press("Return")
        self.go_back()

    def run_a_fight(self):
        self.prepare()
        self.open("i")
        self.open("Return")
        for key in self.random.choices("1123", k=4):
            self.hands.press_quickly([key, "Return", "n"], 0.2)

    def build(self, steps_back):
        """A ready-made character, at one of the builder's steps."""
        self.turn_to("roster")
        self.open("ctrl+shift+b")
        self.hands.type(self.random.choice(["healer", "knight", "patron", "scholar"]))
        self.hands.press_quickly(["Return", *["alt+Left"] * steps_back], 0.2)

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
        self.hands.press_quickly(["Down"] * self.random.randint(0, 6), 0.05)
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

    def board_keys(self, is_month):
        """Mini, or one of the two boards with choices."""
        return ["Home", *["Down"] * (self.random.choice([1, 2]) if is_month else 0)]

    def play_payday(self, is_month, to_the_end):
        self.turn_to("payday")
        self.open("ctrl+g")
        self.click_named("Board")
        self.hands.press_quickly([*self.board_keys(is_month), "Return"], 0.2)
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
