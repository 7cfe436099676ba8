"""Every page and dialog, as a screen reader and a keyboard meet it."""

import re
import subprocess
import time
from types import SimpleNamespace

import pytest
from driver import BINARY, Atspi, GLib, run, wait
from test_builder import go_to

CONTROLS = {"push button", "toggle button", "text", "entry", "combo box", "list", "list item"}
CONTROLS |= {"slider", "level bar", "menu item", "check box", "radio button", "page tab"}
CONTROLS |= {"spin button", "progress bar", "check menu item", "radio menu item", "dialog"}


def unnamed(nodes):
    """The controls, and whatever else takes the focus, with no name or a programmer's one."""
    odd = [node for node in nodes if re.search(r"^\s*$|^(Gtk|Adw|Hearthside)[A-Z]|_", node.name)]
    return [node for node in odd if node.role in CONTROLS or takes_focus(node)]


def takes_focus(node):
    """A scrolled area takes it only if nothing inside does."""
    inside = list(node.walk())[1:] if node.role == "scroll pane" else []
    return node.has("focusable") and not any(child.has("focusable") for child in inside)


def assert_everything_is_named(app):
    nodes = app.nodes()
    assert any(node.role in CONTROLS for node in nodes)
    assert not unnamed(nodes), f"{unnamed(nodes)} in {app.title()}"


def test_a_control_with_no_name_or_a_class_name_is_found():
    def planted(role, name, focusable=False):
        return SimpleNamespace(role=role, name=name, has=lambda _: focusable)

    bad = [planted("push button", ""), planted("spin button", "GtkSpinButton")]
    bad += [planted("panel", "HearthsideBoard", focusable=True), planted("push button", "_OK")]
    assert unnamed([planted("panel", ""), planted("push button", "OK"), *bad]) == bad


def visit(app, opener, title):
    """Opens a dialog by a key or from a menu, walks it, and sees that the focus comes back."""
    before = app.focus().name
    app.menu(*opener) if isinstance(opener, tuple) else app.press(opener)
    app.expect_window(title)
    assert app.focus().name
    assert_everything_is_named(app)
    app.leave("Escape")
    app.expect_focus(before)


@pytest.fixture
def akra(app):
    app.add("Akra", "--ruleset", "5e-2024", "--level", "5", race="Orc", profession="Cleric")
    app.command("sheet", "Akra", "add", "Mace", "--equip")
    app.start().expect_focus("Akra, Orc Cleric 5")
    return app


def test_the_dialogs_of_the_roster_page(akra):
    akra.find("list", "Main, 1 character")
    assert_everything_is_named(akra)
    for opener, title in [
        ("ctrl+n", "Create New Character"),
        ("ctrl+o", "Edit Character"),
        ("ctrl+shift+b", "Build a Character"),
        ("ctrl+b", "Build Akra"),
        ("Delete", "Delete “Akra”?"),
        ("ctrl+shift+g", "Generate Characters"),
        ("ctrl+m", "Move to Roster"),
        ("ctrl+shift+m", "Copy to Roster"),
        ("ctrl+k", "Roll, Explain or Look Up"),
        ("ctrl+t", "Party"),
        ("ctrl+e", "Export"),
        ("ctrl+p", "Print Characters"),
        ("ctrl+shift+n", "New Roster"),
        ("ctrl+shift+o", "Switch Roster"),
        ("shift+F2", "Rename Roster"),
        (("f", "d"), "Delete the Roster “Main”?"),
        (("f", "b"), "Restore from Backup"),
        ("ctrl+r", "Dice Tray"),
        ("ctrl+question", "Keyboard Shortcuts"),
        ("F1", "About Hearthside"),
    ]:
        visit(akra, opener, title)


def test_the_tabs_and_dialogs_of_the_sheet(akra):
    akra.press("alt+Right")
    akra.expect_focus("Sheet of Akra")
    visit(akra, "ctrl+k", "Roll, Explain or Look Up")
    visit(akra, "ctrl+l", "Level 6")
    story = [("Spellcasting", "Spellcasting"), ("Place 2 Points", "Place Points")]
    for tab, controls in [
        ("Skills", [("Edit Proficiencies", "Proficiencies")]),
        ("Spells", [("Add Spell", "Add Spell")]),
        ("Gear", [("Gold", "Gold"), ("Mace,", "Mace"), ("Add Gear", "Add Gear")]),
        ("Story", [*story, ("Write Notes", "Notes")]),
        ("Play", [("Add a Condition", "Conditions")]),
    ]:
        akra.press("alt+Next")
        akra.expect_focus(f"{tab} tab")
        assert_everything_is_named(akra)
        for control, title in controls:
            akra.tab_to(control)
            visit(akra, "space", title)


def test_each_kind_of_step_in_the_builder(akra):
    akra.open("ctrl+shift+b", "Build a Character")
    akra.expect_focus("Search the options")
    akra.type("healer\n")
    akra.expect_focus("Name")
    assert_everything_is_named(akra)
    for step in ["Class", "Levels", "Ability Scores", "Ability Points", "Cantrips"]:
        go_to(akra, step, focus="Next" if step == "Ability Scores" else "Search the options")
        assert_everything_is_named(akra)
    akra.open("Escape", "Discard These Choices?")
    assert_everything_is_named(akra)


def test_the_compendium_and_its_dialogs(akra):
    akra.press("alt+4")
    akra.expect_focus("Search the compendium")
    akra.type("adult red dragon")
    akra.expect_words("Fire Breath")
    assert_everything_is_named(akra)
    for opener, title in [
        ("ctrl+d", "Duplicate Adult Red Dragon"),
        (("e", "n"), "New Entry"),
        (("f", "l"), "Packs"),
    ]:
        visit(akra, opener, title)


def test_the_adventure_and_its_dialogs(akra):
    akra.press("alt+2")
    akra.expect_focus("Classic")
    assert_everything_is_named(akra)
    visit(akra, "Return", "New Classic Run")
    akra.open("Return", "New Classic Run")
    akra.type("Ann")
    akra.leave("Return")
    akra.expect_words("Offer 1")
    assert_everything_is_named(akra)
    visit(akra, "shift+F1", "How to Play")
    visit(akra, ("g", "s"), "State of the Run")
    visit(akra, ("g", "r"), "Retire Now?")


@pytest.mark.newest
def test_payday_and_its_dialogs(akra):
    akra.press("alt+3")
    akra.expect_focus("Play")
    visit(akra, "space", "New Game of PayDay")
    akra.open("space", "New Game of PayDay")
    akra.type("Ann")
    akra.leave("Return")
    akra.expect_words("Your roll, Ann")
    assert_everything_is_named(akra)
    for opener, title in [
        ("shift+F1", "How to Play PayDay"),
        ("F2", "Change Player Name"),
        ("ctrl+b", "Bills"),
        (("g", "s"), "State of the Game"),
        (("g", "d"), "Are the Dice Fair?"),
    ]:
        visit(akra, opener, title)


def test_an_empty_roster_and_a_damaged_one(app):
    app.start().expect_words("Pull Up a Chair")
    assert_everything_is_named(app)
    app.add("Ash")
    app.expect_rows("Ash")
    (app.folder / "rosters/Main.json").write_text("{")
    app.expect_words("is damaged")
    assert_everything_is_named(app)


@pytest.mark.newest
def test_the_items_of_each_kind_of_menu(party):
    for keys, item in [
        (["alt+c"], "Duplicate"),
        (["alt+c", "Right", "Right"], "How to Play"),
        (["ctrl+f", "Tab", "space"], "By Name"),
    ]:
        party.press(*keys)
        wait(
            lambda item=item: any(n.name == item and "menu" in n.role for n in party.nodes()), item
        )
        assert_everything_is_named(party)
        party.press("Escape")
        wait(lambda: "menu" not in party.focus().role, "the menu to close")


@pytest.mark.newest
def test_each_page_is_found_once_and_alone(party):
    party.press("alt+3")
    party.expect_focus("Play")
    buttons = party.names("push button")
    assert (buttons.count("Play"), buttons.count("New Character")) == (1, 0)


def test_a_refusal(party, tmp_path):
    (tmp_path / "notes.json").write_text("{")
    subprocess.run([BINARY, tmp_path / "notes.json"], env=party.environment, check=True)
    party.expect_words("notes.json")
    assert_everything_is_named(party)
    party.leave("Escape")
    party.expect_focus("Ash, Human Wizard")


def test_a_toast_is_spoken_and_its_buttons_are_named(party):
    party.press("ctrl+d")
    party.find("push button", "Undo")
    assert_everything_is_named(party)
    party.expect(lambda: party.focus().accessible.get_description(), "Created “Ash 2”")


def test_tab_leads_from_the_head_of_a_sheet_to_its_story(party):
    run_to_its_end = ["adventure", "play", "--character", "Zoë", "--items", "sword,bread"]
    command = [BINARY, *run_to_its_end]
    subprocess.run(command, input=b"take\nretire\n", env=party.environment, capture_output=True)
    party.press("End", "alt+Right")
    party.expect_focus("Sheet of Zoë")
    party.expect_words("Retired from Classic")
    party.press("Tab")
    party.expect_focus("Strength 50")
    party.tab_to("Description: Born in Łódź")
    party.tab_to("Chronicle: Retired from Classic")
    party.press("shift+Tab")
    party.expect_focus("Won 1 of 1 game")
    party.quit()
    party.start().expect_focus("Zoë, Gnome Hunter")


@pytest.mark.newest
def test_tab_reads_each_member_of_a_party_who_can_then_be_printed(party):
    party.open("ctrl+t", "Party")
    party.tab_to("Zoë, Strength 50")
    party.open("ctrl+p", "Print Characters")
    party.expect_focus("Format: Party Page")
    assert party.find("check box", "Mira, Elf Rogue").has("checked")


def test_the_focus_ring_stays_while_the_keyboard_rests(party, tmp_path):
    def picture():
        party.screenshot(tmp_path / "window.png")
        return run("identify", "-format", "%#", tmp_path / "window.png")

    party.tab_to("New Character")
    time.sleep(1)
    ringed = picture()
    time.sleep(4)  # GTK would hide it after three.
    assert picture() == ringed


@pytest.mark.newest
def test_the_focus_is_reported_once_a_window_is_active(party):
    """A screen reader says whatever was reported last."""
    reported = []
    listener = Atspi.EventListener.new(
        lambda event: event.detail1 and reported.append(event.source)
    )
    kinds = ["object:state-changed:focused", "object:state-changed:active"]

    def last():
        while GLib.MainContext.default().iteration(False):
            pass
        return [source.get_name() for source in reported[-2:]]

    assert all(listener.register(kind) for kind in kinds)
    try:
        party.open("ctrl+o", "Edit Character")
        party.expect(last, ["Edit Character", "Name"])
        party.type("Ashe")
        party.leave("Return")
        party.open("F1", "About Hearthside")
        party.leave("Escape")
        party.expect(last, ["Hearthside", "Ashe, Human Wizard"])
    finally:
        assert all(listener.deregister(kind) for kind in kinds)
