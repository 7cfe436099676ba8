"""Creating and editing a character."""

import pytest
from driver import run, wait

NEW = "Create New Character"
ATTRIBUTES = ["Strength", "Intelligence", "Agility", "Constitution", "Charisma"]


def test_a_character_made_by_keyboard_is_there_after_a_restart(app):
    app.start().expect_words("Create your first character")
    app.open("Return", NEW)
    app.type("Tom & <b>Jerry")
    app.press("Tab", "r", "Tab", "Down", "Tab", "Up", "Tab", "Tab")
    app.type("72\t\t\tFirst line\nSecond\tnpc, cat\n")
    app.expect_window("Hearthside")
    app.expect_rows("Tom & <b>Jerry")
    app.expect_words("Created “Tom & <b>Jerry”")
    app.quit()

    [tom] = app.command("list")
    assert (tom["profession"], tom["race"], tom["tags"]) == ("Rogue", "Elf", ["npc", "cat"])
    assert list(tom["attributes"].values()) == [51, 50, 72, 50, 50]
    assert tom["description"] == "First line\nSecond"
    app.start().expect_rows("Tom & <b>Jerry")
    app.find("level bar", "Agility 72, on a scale from 1 to 100")


@pytest.mark.newest
def test_the_form_is_a_fixed_centred_dialog_with_a_natural_tab_order(app):
    left, top, width, height = app.start().geometry()
    app.open("ctrl+n", NEW)
    x, y, w, h = app.geometry()
    assert abs(x + w / 2 - left - width / 2) < 20
    assert abs(y + h / 2 - top - height / 2) < 20
    hints = run("xprop", "-id", app.window_id())
    assert "_NET_WM_STATE_MODAL" in hints
    assert f"minimum size: {w} by {h}" in hints
    assert f"maximum size: {w} by {h}" in hints
    assert not {"Minimize", "Maximize", "Close"} & set(app.names("push button"))
    assert app.names("label").count("1–100") == 5
    choices = ["Profession: Fighter", "Race: Dwarf"]
    for name in ["Name", *choices, *ATTRIBUTES, "Description", "Tags", "Cancel", "Save"]:
        app.expect_focus(name)
        app.press("Tab")


def test_invalid_input_is_shown_left_as_typed_and_not_saved(app):
    app.start().open("ctrl+n", NEW)
    assert not app.shows("required")
    app.fill("a", "101")
    app.expect_words("Agility must be a whole number from 1 to 100.")
    app.expect_words("A name is required.")
    app.press("Tab")
    app.expect_focus("Constitution")
    app.type("abc")
    app.expect_words("Constitution must be")
    app.fill("n", "Mira\n")
    app.expect_focus("Agility")
    assert [app.find("text", name).text for name in ATTRIBUTES[2:4]] == ["101", "abc"]
    assert not app.shows("required")
    assert app.stored() == []

    app.type("100\t1\n")
    app.expect(app.stored, ["Mira"])


def test_cancel_and_escape_change_nothing(party):
    before = party.command("list")
    for key in ["Escape", "alt+c"]:
        party.open("ctrl+o", "Edit Character")
        party.fill("a", "nonsense")
        party.fill("n", "Other")
        party.leave(key)
    party.expect_focus("Ash, Human Wizard")
    party.quit()
    assert party.command("list") == before


def test_a_form_closed_by_mistake_is_reopened_with_what_was_typed(party):
    party.open("ctrl+n", "Create New Character")
    party.type("Borin")
    party.leave("Escape")
    party.expect_words("Nothing was saved")
    party.open("alt+r", "Create New Character")
    party.leave("Return")
    party.expect_rows("Ash", "Borin", "Mira", "Zoë")


@pytest.mark.newest
def test_a_drop_down_opens_on_what_is_chosen(party):
    party.press("Down")
    party.open("Return", "Edit Character")
    party.tab_to("Race: Elf")
    party.press("Return")
    party.expect_focus("Elf")
    party.press("Down")
    party.expect_focus("Gnome")
    party.press("Return")
    party.expect_focus("Race: Gnome")


def test_an_edit_starts_from_the_values_and_shows_at_once(party):
    party.press("Down")
    party.open("Return", "Edit Character")
    assert party.find("text", "Agility").text == "72"
    assert party.find("text", "Name").text == "Mira"
    party.find("push button", "Race: Elf")
    party.fill("n", "Aaliyah")
    party.leave("alt+s")
    party.expect_rows("Aaliyah", "Ash", "Zoë")
    party.expect_focus("Aaliyah, Elf Rogue")
    party.double_click(party.find("list item", "Ash, Human Wizard"), opens="Edit Character")
    assert party.find("text", "Name").text == "Ash"


def test_classes_are_added_and_removed_and_each_keeps_its_own_subclass(app):
    app.add("Mira", "--ruleset", "5e-2024", "--level", "3", "--subclass", "Thief")
    app.start().expect_rows("Mira")
    app.open("ctrl+o", "Edit Character")
    for added in ["Barbarian", "Bard"]:
        app.tab_to("Add a Class")
        app.press("space")
        app.expect_focus(f"Class: {added}")
    app.press("Tab", "2", "Tab", "space")
    app.expect_focus("Class: Rogue")
    app.tab_to("Class: Barbarian")
    app.press("w", "Tab", "2", "ctrl+s")
    app.expect_window("Hearthside")
    app.expect_focus("Mira, Elf Rogue 3 / Warlock 2")
    app.expect(lambda: app.command("show", "Mira")["level"], 5)
    assert app.command("show", "Mira")["choices"]["subclass"] == "Thief"


def test_the_wheel_changes_no_score(party):
    party.open("ctrl+o", "Edit Character")
    party.point_at(party.find("slider", "Intelligence slider"))
    run("xdotool", "click", "--repeat", "3", "5")
    party.fill("n", "Ashe\n")
    party.expect(party.stored, ["Ashe", "Mira", "Zoë"])
    assert party.command("show", "Ashe")["attributes"]["intelligence"] == 50


def choose_portrait(app, path):
    app.press("alt+o")
    app.choose_file("Choose Portrait", path)
    app.expect_window("Edit Character")


def test_a_portrait_is_chosen_kept_and_removed(party, tmp_path):
    (tmp_path / "bad.png").write_text("not a picture")
    party.screenshot(tmp_path / "good.png")
    party.open("ctrl+o", "Edit Character")
    choose_portrait(party, tmp_path / "bad.png")
    party.expect_words("“bad.png” cannot be a portrait")
    choose_portrait(party, tmp_path / "good.png")
    party.find("push button", "Remove")
    party.leave("alt+s")
    kept = wait(lambda: party.command("show", "Ash")["portrait"])
    assert run("identify", "-format", "%wx%h", party.folder / "portraits" / kept) == "512x512"

    party.open("ctrl+o", "Edit Character")
    party.press("alt+m")
    party.leave("alt+s")
    party.expect(lambda: party.command("show", "Ash")["portrait"], None)
