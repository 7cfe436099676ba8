"""Selecting several characters, the list's context menu, and grouping by tag."""

import json

import pytest
from driver import Atspi, run, wait
from test_access import assert_everything_is_named


def expect_selected(app, *names):
    def selected():
        rows = [row for row in app.with_role("list item") if row.has("selected")]
        return [row.name.rpartition(", ")[0] for row in rows]

    app.expect(selected, list(names))


def click_holding(app, key, name):
    app.point_at(app.find("list item", name))
    run("xdotool", "keydown", key, "click", "1", "keyup", key)


def expect_menu(app):
    wait(lambda: "menu item" in app.focus().role, "the menu")


def switch_grouping(app):
    app.press("ctrl+f")
    app.expect_focus("Search characters")
    app.press("Tab", "space")
    expect_menu(app)
    app.press("t")


def test_keys_select_several_and_escape_drops_back_to_one(party):
    party.press("shift+Down")
    expect_selected(party, "Ash", "Mira")
    party.expect_words("2 selected")
    party.press("ctrl+Down")
    party.expect_focus("Zoë, Gnome Hunter")
    expect_selected(party, "Ash", "Mira")
    party.press("ctrl+space", "ctrl+Up", "ctrl+space")
    expect_selected(party, "Ash", "Zoë")
    party.press("ctrl+a")
    party.expect_words("3 selected")
    party.press("Escape")
    party.expect_words("3 characters")
    expect_selected(party, party.focus().name.rpartition(", ")[0])


def test_clicks_select_several(party):
    click_holding(party, "ctrl", "Zoë, Gnome Hunter")
    expect_selected(party, "Ash", "Zoë")
    click_holding(party, "shift", "Mira, Elf Rogue")
    expect_selected(party, "Mira", "Zoë")
    party.click(party.find("list item", "Ash, Human Wizard"))
    expect_selected(party, "Ash")


def test_several_are_deleted_in_one_step(party):
    party.press("shift+Down")
    party.open("Delete", "Delete 2 Characters?")
    party.leave("alt+d")
    party.expect_words("Deleted 2 characters")
    assert party.stored() == ["Zoë"]
    party.press("ctrl+z")
    party.expect(party.stored, ["Ash", "Mira", "Zoë"])


def test_several_are_duplicated_and_their_duplicates_moved(party):
    party.add("Bo", "--roster", "North")
    party.press("shift+Down", "ctrl+d")
    party.expect_words("Duplicated 2 characters")
    expect_selected(party, "Ash 2", "Mira 2")
    party.open("ctrl+m", "Move to Roster")
    party.expect_words("Where should 2 characters go?")
    wait(lambda: party.focus().name.startswith("North"), "the rosters")
    party.leave("Return")
    party.expect_words("Moved 2 characters to “North”")
    assert party.stored("North") == ["Ash 2", "Bo", "Mira 2"]
    party.press("ctrl+z")
    party.expect(lambda: party.stored("North"), ["Bo"])
    party.expect_rows("Ash", "Ash 2", "Mira", "Mira 2", "Zoë")


def test_the_party_view_and_printing_start_from_the_selection(party):
    party.press("End", "shift+Up")
    party.open("ctrl+t", "Party")
    party.expect_words("Mira")
    assert not party.shows("Ash")
    party.leave("Escape")
    party.open("ctrl+p", "Print Characters")
    party.expect_words("Those Selected (2)")


def test_only_the_character_in_view_is_acted_on_while_the_list_is_folded(party):
    party.press("shift+Down", "F9")
    wait(lambda: party.focus().role != "list item", "the list to fold")
    party.open("Delete", "Delete “Mira”?")


@pytest.mark.newest
def test_the_context_menu_opens_by_key_and_by_pointer(party):
    party.press("shift+Down")
    for key in ["Menu", "shift+F10"]:
        party.press(key)
        expect_menu(party)
        assert_everything_is_named(party)
        party.press("Escape")
        party.expect_focus("Mira, Elf Rogue")
        expect_selected(party, "Ash", "Mira")
    party.point_at(party.find("list item", "Zoë, Gnome Hunter"))
    run("xdotool", "click", "3")
    expect_menu(party)
    expect_selected(party, "Zoë")
    party.press("u")
    party.expect_focus("Zoë 2, Gnome Hunter")


def test_grouping_by_tag_follows_a_search_and_is_remembered(party):
    party.add("Bo", "--tags", "Harbour, crew")
    switch_grouping(party)
    party.expect_rows("Bo", "Bo", "Mira", "Ash", "Zoë")
    assert party.names("heading")[:3] == ["#crew, 1", "#Harbour, 2", "Untagged, 2"]
    party.click(party.find("heading", "#Harbour, 2"))
    party.expect_words("2 selected")
    party.press("ctrl+f")
    party.type("mira")
    party.expect_rows("Mira")
    party.find("heading", "#harbour, 1")
    party.quit()
    party.start().expect_rows("Bo", "Bo", "Mira", "Ash", "Zoë")
    party.press("Down")
    party.expect_focus("Ash, Human Wizard")
    switch_grouping(party)
    party.expect_rows("Ash", "Bo", "Mira", "Zoë")


def test_a_hundred_thousand_characters_can_be_grouped_and_selected(app):
    characters = [
        {"id": str(n), "name": f"Thug {n}", "ruleset": "classic", "tags": [f"gang {n % 500}"]}
        for n in range(100_000)
    ]
    roster = {"format": "hearthside-roster", "version": 1, "characters": characters}
    (app.folder / "rosters").mkdir(parents=True)
    (app.folder / "rosters/Main.json").write_text(json.dumps(roster))
    app.start().expect_words("100,000 characters")
    switch_grouping(app)
    app.find("heading", "#gang 0, 200")
    app.press("alt+Left", "End", "ctrl+a")
    app.expect_focus("Thug 99999")
    app.expect_words("100,000 selected")


@pytest.mark.newest
def test_a_screen_reader_is_told_the_selection_and_can_change_it(party):
    rows = party.find("list", "Main, 3 characters").accessible

    def selected():
        count = Atspi.Selection.get_n_selected_children(rows)
        return [Atspi.Selection.get_selected_child(rows, at).get_name() for at in range(count)]

    party.press("shift+Down")
    party.expect(selected, ["Ash, Human Wizard", "Mira, Elf Rogue"])
    Atspi.Selection.select_child(rows, 2)
    party.expect(selected, ["Zoë, Gnome Hunter"])
    party.expect_words("Born in Łódź")
