"""The main window, its menus and its help."""

import time

import pytest
from driver import PATIENCE, wait


def test_the_size_has_a_floor_and_is_remembered(party):
    party.resize(200, 200)
    party.expect(lambda: party.geometry()[2:], [360, 420])
    party.resize(800, 500)
    party.expect_idle()
    party.press("alt+F4")
    assert party.process.wait(PATIENCE) == 0
    party.start().expect(lambda: party.geometry()[2:], [800, 500])


@pytest.mark.newest
def test_a_narrow_window_shows_the_list_or_the_sheet(party):
    party.resize(360, 420)
    party.press("Down", "Right")
    party.expect_focus("Sheet of Mira")
    assert party.find("push button", "Back to the List").box.x < 50
    party.press("Escape")
    party.expect_focus("Mira, Elf Rogue")
    party.open("Return", "Edit Character")
    assert party.geometry()[2] <= 360


def test_about_names_the_program_and_closes_by_its_button(app):
    app.start().open("F1", "About Hearthside")
    for words in ["Version 0.", "The Hearthside contributors", "MIT licence"]:
        app.expect_words(words)
    app.expect_focus("Close")
    app.leave("Return")


def test_a_closed_menu_hands_the_focus_back(party):
    party.press("Down", "alt+c")
    party.expect(lambda: party.focus().role, "menu item")
    party.press("Right", "Right")
    party.find("menu item", "How to Play")
    party.press("Escape")
    party.expect_focus("Mira, Elf Rogue")


@pytest.mark.newest
def test_the_focus_comes_back_from_a_dialog_opened_by_a_menu(party):
    party.menu("f", "d")
    party.expect_window("Delete the Roster “Main”?")
    party.leave("Escape")
    party.expect_focus("Ash, Human Wizard")


@pytest.mark.newest
def test_a_pointer_that_passes_over_the_menu_bar_leaves_the_focus_alone(party):
    party.point_at(party.find("menu item", "View"))
    time.sleep(1)
    party.press("Down")
    party.expect_focus("Mira, Elf Rogue")


def test_the_focus_stays_in_the_list_when_its_row_goes_while_the_pointer_is_on_the_menu_bar(party):
    party.point_at(party.find("menu item", "View"))
    time.sleep(1)
    party.open("Delete", "Delete “Ash”?")
    party.leave("alt+d")
    party.expect_focus("Mira, Elf Rogue")


@pytest.mark.newest
def test_menus_and_the_shortcuts_window_show_the_keys(app):
    app.start().press("alt+f")
    # GTK 4.8 reports the keys as a label in the item, and later versions as an attribute of it.
    item = app.find("menu item", "Exit")
    reported = item.accessible.get_attributes().get("keyshortcuts", "").split()
    assert "Alt+F4" in reported + [part.name for part in item.walk()]
    app.press("Escape")
    app.open("ctrl+question", "Keyboard Shortcuts")
    assert {"Exit: Alt+F4 or Ctrl+Q", "Duplicate: Ctrl+D"} <= set(app.names("list item"))


def test_the_page_is_remembered_unless_a_roster_is_asked_for(party):
    party.press("Down", "alt+2")
    party.expect_focus("Classic")
    party.quit()
    party.start().expect_focus("Classic")
    party.press("alt+1")
    party.expect_focus("Mira, Elf Rogue")
    party.press("alt+3")
    party.expect_focus("Play")
    party.quit()
    party.start("--roster", "Main").expect_focus("Mira, Elf Rogue")


@pytest.mark.newest
def test_a_wide_sheet_has_two_columns_and_keeps_the_focus(app):
    app.command("generate", "--ruleset", "cairn", "--seed", "1")
    app.start().press("ctrl+j")
    focus = wait(lambda: app.focus().role == "text" and app.focus().name)

    def lead():
        return app.find("label", "Conditions").box.x - app.find("label", "Health").box.x

    assert lead() == 0
    app.press("F9")
    app.resize(1600, 800)
    wait(lambda: lead() > 500, "a second column")
    app.expect_focus(focus)


def test_a_status_that_took_one_line_wraps_when_the_window_narrows(app):
    name = "Mira of the Long Road Beyond the Seven Hills and the Sea"
    app.add(name)
    app.start().expect_rows(name)
    app.press("ctrl+d")

    def status():
        return wait(lambda: [one for one in app.with_role("label") if "“Mira" in one.name])[0]

    one_line = status().box.height
    app.resize(360, 600)
    wait(lambda: status().box.height > 1.5 * one_line, "a second line")


@pytest.mark.newest
def test_nothing_of_one_sheet_is_left_on_the_next(app):
    for name, profession in [("Bron", "Barbarian"), ("Pell", "Paladin")]:
        app.add(name, "--ruleset", "5e-2024", "--level", "5", profession=profession)
    app.start()
    seen = []
    for key, words in [("Home", "Rage"), ("Down", "Lay"), ("Up", "Rage"), ("Down", "Lay")]:
        app.press(key)
        wait(lambda words=words: any(name.startswith(words) for name in app.names("push button")))
        app.expect_idle()
        seen.append(app.names("push button"))
    assert seen[2:] == seen[:2]
    assert not [name for name in seen[2] if name.startswith("Lay")]
    assert not [name for name in seen[3] if name.startswith("Rage")]
