#!/usr/bin/python3
"""Remakes the pictures in docs/screenshots from the debug build, which scripts/test makes."""

import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests/window"))
from driver import BINARY, PROJECT, App, configure_toolkit, desktop, run  # noqa: E402

ATTRIBUTES = ["strength", "intelligence", "agility", "constitution", "charisma"]
PARTY = [
    ("Borin Ironfoot", "Dwarf", "Fighter", [91, 42, 38, 84, 35]),
    ("Émile Larkspur", "Human", "Priest", [48, 66, 41, 57, 83]),
    ("Łucja Wren", "Half Elf", "Hunter", [55, 58, 79, 62, 44]),
    ("Mira Thornwood", "Elf", "Rogue", [34, 67, 92, 45, 76]),
    ("Old Tam", "Human", "Fighter", [63, 39, 30, 71, 58]),
    ("Zoë Quickspindle", "Gnome", "Wizard", [21, 95, 60, 37, 52]),
]
ADDED = ["Sacred Flame", "Guidance", "Bless", "Cure Wounds", "Guiding Bolt", "Healing Word"]
ADDED += ["Hold Person", "Spiritual Weapon", "Potion of Healing", "Red Dragon Ancestry"]
STORY = "Raised on the docks, Mira can open any lock in town and has opinions about most of them."


def gather_party(app: App) -> None:
    for name, race, profession, scores in PARTY:
        sets = [f"--set={key}={score}" for key, score in zip(ATTRIBUTES, scores, strict=True)]
        app.add(name, *sets, race=race, profession=profession)
    app.command("edit", "Mira Thornwood", "--description", STORY, "--tags", "party, harbour")


def begin(app: App, key: str, title: str, seed: str) -> None:
    app.open(key, title)
    app.fill("n", "Mira Thornwood")
    app.fill("d", seed)
    app.leave("Return")
    app.expect_words(f"Seed {seed}")


def play_delve(app: App) -> None:
    # A win at depth 2 opens the next.
    dungeon = "--seed ember --depth 2"
    solve, play = (f"{BINARY} adventure {verb} {dungeon}" for verb in ["solve", "play"])
    run("env", f"XDG_DATA_HOME={app.data}", "sh", "-c", f"{solve} | {play} > /dev/null")
    app.press("alt+2")
    app.expect_focus("Classic")
    app.tab_to("Depth 3, The Foundry")
    begin(app, "Return", "New Delve at Depth 3", "ember")
    app.click(app.find("push button", "No More Tips"))
    for _ in range(23):
        app.press("ctrl+h", "sleep", "1.5", "key", "Return", "sleep", "0.3")
    time.sleep(3)


def play_payday(app: App) -> None:
    app.press("alt+3")
    app.expect_focus("Play")
    begin(app, "space", "New Game of PayDay", "4")
    for _ in range(4):
        app.press("space", "sleep", "0.3")


def play_town(app: App) -> None:
    app.open("ctrl+g", "New Game of PayDay")
    app.tab_to("Board")
    app.press("Down", "Down")
    app.fill("d", "7")
    app.leave("Return")
    app.expect_words("Seed 7")
    for _ in range(12):
        app.press("ctrl+Return", "sleep", "1", "key", "1", "sleep", "0.5")
    app.press("ctrl+Return", "sleep", "2")


def open_sheet(app: App) -> None:
    scores = {"strength": 13, "dexterity": 14, "constitution": 14, "wisdom": 17, "charisma": 8}
    sets = [f"--set={key}={score}" for key, score in scores.items()]
    app.add(
        "Akra Emberfall",
        "--ruleset=5e-2014",
        "--level=3",
        *sets,
        race="Dragonborn",
        profession="Cleric",
    )
    actions = [["add", name, "--equip"] for name in ["Scale Mail", "Shield", "Mace"]]
    actions += [["add", name] for name in ADDED]
    for action in [*actions, ["cast", "Bless"], ["damage", "7"]]:
        app.command("sheet", "Akra Emberfall", *action)
    app.press("alt+1", "sleep", "1", "key", "Home")
    app.expect_words("17 / 24")
    for name, words in [("sacred flame", "Cast Sacred Flame"), ("mace attack", "from Bless")]:
        app.open("ctrl+k", "Roll, Explain or Look Up")
        app.type(f"{name}\n")
        app.expect_words(words)


def open_compendium(app: App) -> None:
    app.press("alt+4")
    app.expect_words(" entries")
    app.type("young dragon")
    app.expect_words("Acid Breath")


def build_wizard(app: App) -> None:
    app.press("alt+1")
    app.open("ctrl+shift+b", "Build a Character")
    picks = ["my own", "wizard", "dwarf", "sage", "", "int", "int", "con", "invest", "medic", "kit"]
    for typed in [*picks, "fire bolt", "light", "mage hand", "burning hands", "charm person"]:
        app.expect_idle()
        app.type(f"{typed}\n")
    app.expect_words("Pick 4 more")
    app.press("Down", "Down", "Down", "Down")


def run_a_fight(app: App) -> None:
    party = {"Ilse": "Wizard", "Tam": "Fighter", "Oda": "Cleric", "Pip": "Rogue"}
    for (name, calling), best in zip(party.items(), ["int", "str", "wis", "dex"], strict=True):
        flags = ["--ruleset=5e-2024", "--level=5", f"--set={best}=15", "--set=con=14"]
        app.add(name, *flags, race="Human", profession=calling)
        app.command("sheet", name, "choose", "--auto", "--seed=1")
    sides = [f"--party={name}" for name in party] + [
        "--foe=Dire Wolf=4",
        "--foe=Young Green Dragon",
    ]
    app.command("encounter", "new", "Ambush at the Ford", "--ruleset=5e-2024", *sides)
    app.command("encounter", "initiative", "Ambush at the Ford", "Ilse", "25")
    app.command("encounter", "start", "Ambush at the Ford", "--seed=1")
    app.stop()
    app.start().press("alt+5")
    app.expect_words("10,000 fights")
    app.open("a", "Actions of Ilse")
    app.type("fireball\n")
    app.expect_window("Fireball")
    app.press("1", "2")
    app.leave("Return")
    app.expect_idle()


def open_dice(app: App) -> None:
    app.open("ctrl+r", "Dice Tray")
    app.type("4d6kh3\n")


def preview_import(app: App) -> None:
    app.press("alt+1", "ctrl+i")
    app.choose_file("Import Characters", PROJECT / "tests/fixtures/other-tools/beyond.json")
    app.expect_idle()


def shoot(app: App, name: str) -> None:
    # Long enough for the focus ring and any scroll bar to fade.
    time.sleep(4)
    path = PROJECT / "docs/screenshots" / f"{name}.png"
    path.parent.mkdir(exist_ok=True)
    app.screenshot(path)
    # With no compositor, the toolkit draws a frame where a shadow would be.
    run("mogrify", "-shave", "5x5", "+repage", "-strip", path)


def main() -> None:
    with desktop() as home, tempfile.TemporaryDirectory() as data:
        configure_toolkit(
            home, font_name="Cantarell 11", decoration_layout=":close", enable_animations="false"
        )
        app = App(data)
        try:
            gather_party(app)
            app.start().press("Down", "Down", "Down")
            shoot(app, "roster")
            play_delve(app)
            shoot(app, "delve")
            play_payday(app)
            shoot(app, "payday")
            play_town(app)
            shoot(app, "town")
            build_wizard(app)
            shoot(app, "builder")
            app.stop()
            app.start()
            open_sheet(app)
            shoot(app, "sheet")
            open_compendium(app)
            shoot(app, "compendium")
            run_a_fight(app)
            shoot(app, "table")
            open_dice(app)
            shoot(app, "dice")
            app.leave("Escape")
            preview_import(app)
            shoot(app, "import")
        finally:
            app.stop()
        if complaints := app.complaints():
            sys.exit("\n".join(complaints))


if __name__ == "__main__":
    main()
