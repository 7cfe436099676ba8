"""No character is lost, whatever happens."""

import json
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

from driver import BINARY, PATIENCE, run


def obstruct(app):
    """A folder where the temporary file goes stops even root from saving."""
    obstacle = app.folder / "rosters/.Main.json.tmp"
    obstacle.mkdir()
    app.press("ctrl+d")
    app.expect_words("Could not save")
    return obstacle


def test_the_window_and_commands_change_one_roster_at_once(party):
    with ThreadPoolExecutor(4) as pool:
        adding = [pool.submit(party.add, f"Outside {n}") for n in range(12)]
        party.press(*["ctrl+d"] * 6)
    assert all(added.result() for added in adding)
    party.expect_words("21 characters")
    party.quit()
    assert len(set(party.stored())) == 21


def test_both_versions_are_kept_when_a_command_beats_the_form(party):
    party.open("ctrl+o", "Edit Character")
    party.command("edit", "Ash", "--name", "Ash of the command")
    party.fill("n", "Ash of the form\n")
    party.expect_window("Also Changed Elsewhere")
    party.leave("Return")
    party.expect_rows("Ash of the command", "Ash of the form (other version)", "Mira", "Zoë")


def test_a_failed_save_is_shown_holds_up_quitting_and_can_be_retried(party):
    obstacle = obstruct(party)
    party.open("ctrl+q", "Some Changes Are Not Saved")
    party.leave("Escape")
    party.press("alt+r")
    party.expect_words("Saving failed again")
    assert party.stored() == ["Ash", "Mira", "Zoë"]
    obstacle.rmdir()
    party.press("alt+r")
    party.expect_words("Your changes are saved")
    assert not party.shows("Not Saved")
    assert party.stored() == ["Ash", "Ash 2", "Mira", "Zoë"]


def test_a_signal_waits_for_the_save(party):
    party.press("ctrl+d")
    party.expect_rows("Ash", "Ash 2", "Mira", "Zoë")
    party.process.send_signal(signal.SIGTERM)
    assert party.process.wait(PATIENCE) == 0
    assert "Ash 2" in party.stored()


def test_a_signal_after_a_failed_save_leaves_a_copy(app, tmp_path):
    app.environment["TMPDIR"] = str(tmp_path)
    app.add("Ash")
    obstruct(app.start())
    app.process.send_signal(signal.SIGTERM)
    app.process.wait(PATIENCE)
    [copy] = tmp_path.glob("hearthside-unsaved-*.json")
    assert [c["name"] for c in json.loads(copy.read_text())["characters"]] == ["Ash", "Ash 2"]
    [said] = app.complaints()
    assert str(copy) in said
    app.log.unlink()


def test_a_damaged_roster_is_explained_left_alone_and_restored(app):
    app.add("Ash")
    app.add("Mira")
    file = app.folder / "rosters/Main.json"
    damaged = file.read_text().replace('"Mira"', "<Mira>")
    file.write_text(damaged)
    app.start().expect_words("is damaged: expected value at line 27")
    app.expect_words("The newest good backup has 2 characters")
    app.press("ctrl+n")
    app.quit()
    assert file.read_text() == damaged

    app.start().expect_focus("Restore Newest Backup")
    app.press("Return")
    app.expect_rows("Ash", "Mira")
    assert [kept.read_text() for kept in (app.folder / "set-aside").iterdir()] == [damaged]


def test_a_newer_roster_is_refused_untouched(party):
    file = party.folder / "rosters/Main.json"
    newer = file.read_text().replace('"version": 1', '"version": 99')
    file.write_text(newer)
    party.expect_words("was written by a newer Hearthside")
    assert party.focus().name == "Switch Roster…"
    party.quit()
    assert file.read_text() == newer


def test_a_second_launch_raises_the_first_window(party):
    window = party.window_id()
    run("xdotool", "windowminimize", "--sync", window)
    party.expect(party.window_id, "")
    party.add("Finn", "--roster", "North")
    again = [BINARY, "--roster", "North"]
    assert subprocess.run(again, env=party.environment, timeout=PATIENCE).returncode == 0
    party.expect(party.window_id, window)
    party.expect_rows("Finn")
