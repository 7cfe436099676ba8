"""The list: deleting, duplicating, undoing, searching and sorting."""

import json
import time

from driver import run, wait


def test_delete_asks_first_and_can_be_undone_and_redone(party):
    party.open("Delete", "Delete “Ash”?")
    party.leave("Escape")
    party.expect_rows("Ash", "Mira", "Zoë")
    party.open("Delete", "Delete “Ash”?")
    party.leave("alt+d")
    party.expect_rows("Mira", "Zoë")
    party.expect_focus("Mira, Elf Rogue")
    party.expect(party.stored, ["Mira", "Zoë"])
    party.press("ctrl+z")
    party.expect_focus("Ash, Human Wizard")
    party.expect(party.stored, ["Ash", "Mira", "Zoë"])
    party.press("ctrl+shift+z")
    party.expect_words("Redone: Deleted “Ash”")
    assert party.stored() == ["Mira", "Zoë"]


def test_duplicates_are_numbered(party):
    party.press("ctrl+d")
    party.expect_focus("Ash 2, Human Wizard")
    party.press("ctrl+d")
    party.expect_rows("Ash", "Ash 2", "Ash 3", "Mira", "Zoë")


def test_search_looks_everywhere_and_ignores_case_and_accents(party):
    for typed, found in [("ZOE", "Zoë"), ("wiz", "Ash"), ("lodz", "Zoë"), ("hárb", "Mira")]:
        party.press("ctrl+f")
        party.type(typed)
        party.expect_rows(found)
    party.press("Escape")
    party.expect_rows("Ash", "Mira", "Zoë")
    party.expect_focus("Mira, Elf Rogue")


def test_escape_clears_a_search_from_among_its_results(party):
    party.press("ctrl+f")
    party.type("zoe\n")
    party.expect_focus("Zoë, Gnome Hunter")
    party.press("Escape")
    party.expect_rows("Ash", "Mira", "Zoë")
    party.expect_focus("Zoë, Gnome Hunter")


def test_delete_and_undo_in_a_text_field_act_on_the_text(party):
    party.press("ctrl+d", "ctrl+f")
    party.expect_focus("Search characters")
    party.type("xmira")
    party.expect_words("Nobody Matches")
    party.press("Home", "Delete")
    party.expect_rows("Mira")
    party.press("ctrl+z")
    party.expect_words("Nobody Matches")
    party.quit()
    assert party.stored() == ["Ash", "Ash 2", "Mira", "Zoë"]


def test_nothing_happens_with_nobody_selected(app):
    app.start().press("ctrl+o", "Delete", "ctrl+d")
    app.open("F1", "About Hearthside")
    assert len(app.windows()) == 2


def test_the_order_can_be_changed_and_is_remembered(party):
    party.command("edit", "Mira", "--set", "agility=1")
    for key, order in [("l", ["Mira", "Zoë", "Ash"]), ("p", ["Zoë", "Mira", "Ash"])]:
        party.press("ctrl+f")
        party.expect_focus("Search characters")
        party.press("Tab", "space")
        party.expect(lambda: "menu item" in party.focus().role, True)
        party.press(key)
        party.expect_rows(*order)
    party.quit()
    party.start().expect_rows("Zoë", "Mira", "Ash")


def test_the_list_is_one_stop_for_the_tab_key(party):
    party.press("Down", "Tab")
    party.expect_focus("Fold the List Away")
    party.press("shift+Tab")
    party.expect_focus("Mira, Elf Rogue")
    party.press("shift+Tab")
    party.expect_focus("Sort")


def test_a_hundred_thousand_characters_can_be_reached_and_searched(app):
    characters = [{"id": str(n), "name": f"Thug {n}", "ruleset": "classic"} for n in range(100_000)]
    roster = {"format": "hearthside-roster", "version": 1, "characters": characters}
    (app.folder / "rosters").mkdir(parents=True)
    (app.folder / "rosters/Main.json").write_text(json.dumps(roster))
    app.start().expect_words("100,000 characters")
    app.press("End")
    app.expect_focus("Thug 99999")
    app.press("ctrl+f")
    app.type("54321")
    app.expect_words("1 of 100,000")


def test_a_large_roster_opens_on_the_rows_that_it_closed_on(app):
    thug = {"ruleset": "classic", "description": "x" * 3_000}
    characters = [{"id": str(n), "name": f"Thug {n}", **thug} for n in range(3_000)]
    roster = {"format": "hearthside-roster", "version": 2, "characters": characters}
    (app.folder / "rosters").mkdir(parents=True)
    (app.folder / "rosters/Main.json").write_text(json.dumps(roster))
    app.start().press("End")
    app.expect_focus("Thug 2999")
    app.quit()
    # Nothing is taken from the cache but what to show at first.
    cache = app.data / "cache/hearthside/first-rows.json"
    assert "Thug 2999" in cache.read_text()
    cache.write_text(cache.read_text().replace("Thug", "Stale"))
    app.start().expect_words("3,000 characters")
    app.expect_focus("Thug 2999")
    app.press("ctrl+d")
    app.expect_words("3,001 characters")
    app.quit()
    assert "Stale" not in (app.folder / "rosters/Main.json").read_text()


def test_the_mouse_selects_scrolls_and_opens(app):
    app.command("generate", "--count", "200", "--seed", "1")
    names = app.start().stored()
    app.expect(lambda: app.rows()[:3], names[:3])
    app.point_at(app.focus())
    run("xdotool", "click", "--repeat", "12", "5")
    wait(lambda: (rows := app.rows()) and names[1] not in rows, "the list to scroll")
    time.sleep(0.5)
    row = [node for node in app.nodes() if node.role == "list item"][4]
    app.click(row)
    app.expect_focus(row.name)
    seen = app.rows()
    app.add("Aaa")
    app.expect_words("201 characters")
    assert app.rows() == seen
    app.double_click(app.focus(), opens="Edit Character")
