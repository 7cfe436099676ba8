"""Other writers, sync tools, and a data folder that comes and goes."""

import shutil
import time

import pytest
from driver import App
from test_access import assert_everything_is_named


@pytest.fixture
def elsewhere(party, tmp_path):
    """Another machine, with a copy of the roster."""
    other = App(tmp_path / "elsewhere")
    (other.folder / "rosters").mkdir(parents=True)
    shutil.copy(roster_file(party), roster_file(other))
    return other


def roster_file(app):
    return app.folder / "rosters/Main.json"


def test_the_form_and_a_command_change_different_fields_of_one_character(party):
    party.open("ctrl+o", "Edit Character")
    party.command("edit", "Ash", "--set", "agility=72")
    party.fill("n", "Ashe\n")
    party.expect_words("Saved “Ashe”")
    party.expect_rows("Ashe", "Mira", "Zoë")
    assert party.command("show", "Ashe")["attributes"]["agility"] == 72
    assert not party.shows("Changed Two Ways")


def test_a_field_changed_two_ways_is_picked_side_by_side(party):
    party.open("ctrl+o", "Edit Character")
    party.command("edit", "Ash", "--name", "Ash <of> the command")
    party.fill("n", "Ash of the form\n")
    party.expect_words("Changed Two Ways")
    party.expect_rows("Ash of the form", "Mira", "Zoë")
    party.open("alt+m", "Settle Conflicts")
    ours, theirs = (party.find("label", f"Ash {of}") for of in ["of the form", "<of> the command"])
    assert ours.box.x + ours.box.width <= theirs.box.x
    assert_everything_is_named(party)
    party.press("Right")
    party.leave("alt+k")
    party.expect_rows("Ash <of> the command", "Mira", "Zoë")
    party.expect(lambda: party.shows("Changed Two Ways"), False)
    party.press("ctrl+z")
    party.expect_words("Changed Two Ways")


def test_a_conflict_copy_is_offered_merged_and_set_aside(party, elsewhere):
    elsewhere.add("Finn")
    elsewhere.command("edit", "Mira", "--set", "agility=1")
    party.command("edit", "Mira", "--set", "agility=99")
    copy = party.folder / "rosters/Main (conflicted copy 2026-12-26 193000).json"
    shutil.copy(roster_file(elsewhere), copy)
    party.expect_words("has left a conflict copy")
    party.open("alt+m", "Settle Conflicts")
    party.leave("alt+k")
    party.expect_rows("Ash", "Finn", "Mira", "Zoë")
    party.expect_words("Settled 1 conflict")
    assert not copy.exists() and len(list((party.folder / "set-aside").iterdir())) == 1
    party.press("ctrl+z", "ctrl+z")
    party.expect_rows("Ash", "Mira", "Zoë")


@pytest.mark.parametrize("is_closed", [False, True])
def test_a_roster_that_has_gone_back_is_noticed_and_merged(party, elsewhere, is_closed):
    party.press("ctrl+d")
    party.expect_words("Created “Ash 2”")
    if is_closed:
        party.quit()
    shutil.copy(roster_file(elsewhere), roster_file(party))
    if is_closed:
        party.start()
    party.expect_words("has gone back")
    party.press("alt+m")
    party.expect_rows("Ash", "Ash 2", "Mira", "Zoë")
    party.expect(lambda: party.shows("has gone back"), False)


def test_the_window_holds_on_while_its_folder_is_away(party):
    away = party.folder.rename(party.data / "away")
    party.expect_words("has gone. It may have been moved")
    party.press("ctrl+d", "alt+3", "alt+1")
    party.expect_rows("Ash", "Ash 2", "Mira", "Zoë")
    party.open("ctrl+q", "The Roster Is Out of Reach")
    party.leave("Escape")
    time.sleep(1.2)  # The window looks for its folder once a second.
    assert not party.folder.exists()
    away.rename(party.folder)
    party.expect(party.stored, ["Ash", "Ash 2", "Mira", "Zoë"])
    party.expect_words("The data folder is back")
    party.add("Finn")
    party.expect_rows("Ash", "Ash 2", "Finn", "Mira", "Zoë")


def test_work_outlives_a_swap_for_an_older_folder_which_is_then_watched(party):
    older = shutil.copytree(party.folder, party.data / "older")
    party.press("ctrl+d")
    party.expect_words("Created “Ash 2”")
    party.folder.rename(party.data / "newer")
    older.rename(party.folder)
    party.expect_words("has gone back")
    party.add("Finn")
    party.expect_rows("Ash", "Finn", "Mira", "Zoë")
    party.press("alt+m")
    party.expect_rows("Ash", "Ash 2", "Finn", "Mira", "Zoë")


def test_a_folder_that_is_gone_for_good_can_be_made_again(party):
    shutil.rmtree(party.folder)
    party.expect_words("Out of Reach")
    party.open("alt+r", "Make a New Data Folder?")
    party.leave("alt+s")
    party.expect(party.stored, ["Ash", "Mira", "Zoë"])
    party.expect(lambda: party.shows("Out of Reach"), False)


def test_a_roster_that_another_machine_renames_is_no_vanished_folder(party):
    for place in ["rosters/{}.json", "backups/{}"]:
        (party.folder / place.format("Main")).rename(party.folder / place.format("Camp"))
    party.expect_rows()
    party.open("ctrl+shift+o", "Switch Roster")
    party.find("list item", "Camp, 3 characters")


def test_a_roster_that_a_command_makes_while_the_folder_is_away_replaces_nothing(party):
    party.folder.rename(party.data / "away")
    party.add("Stray")
    party.press("ctrl+d")
    party.expect_words("Out of Reach")
    party.expect_rows("Ash", "Ash 2", "Mira", "Zoë")
    party.open("alt+r", "Make a New Data Folder?")
    party.leave("alt+s")
    party.expect_rows("Ash", "Ash 2", "Mira", "Stray", "Zoë")
