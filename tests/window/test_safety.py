"""No character is lost, whatever happens."""

import json
import os
import random
import resource
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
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
    newer = file.read_text().replace('"version": 2', '"version": 99')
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


def test_the_window_keeps_an_edit_that_does_not_fit_until_there_is_room(party):
    limits = resource.prlimit(party.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(party.process.pid, resource.RLIMIT_FSIZE, (1000, limits[1]))
    party.press("ctrl+d")
    party.expect_words("Could not save")
    assert party.stored() == ["Ash", "Mira", "Zoë"]
    resource.prlimit(party.process.pid, resource.RLIMIT_FSIZE, limits)
    party.press("alt+r")
    party.expect_words("Your changes are saved")
    assert party.stored() == ["Ash", "Ash 2", "Mira", "Zoë"]


FILL = """
mount -t tmpfs -o size=1m none "$XDG_DATA_HOME" || exit
add() { "$0" add --name "$1" --race Elf --profession Rogue --description "$2" >/dev/null; }
add First "$(printf %020000d 0)"
for spare in $(seq 0 4 100); do
  cat /dev/zero >"$XDG_DATA_HOME/ballast" 2>/dev/null
  truncate --size "-${spare}K" "$XDG_DATA_HOME/ballast"
  add "Thug $spare" ""
  echo $? "$("$0" list --search "Thug" | grep --count --word-regexp "Thug $spare")"
done
"""


def test_a_disk_that_fills_at_any_step_of_a_save_loses_nothing_acknowledged(app):
    shell = ["unshare", "--map-root-user", "--mount", "sh", "-c", FILL, BINARY]
    done = subprocess.run(shell, env=app.environment, capture_output=True, text=True)
    if done.stderr.startswith(("unshare:", "mount:")):
        pytest.skip("this user may not mount a small disk")
    assert set(done.stdout.splitlines()) == {"1 0", "0 1"}
    assert all("No space left" in line for line in done.stderr.splitlines())


def test_a_window_killed_while_it_saves_loses_nothing_that_it_announced(app):
    """`KILLS` sets how many, in twenties."""
    app.add("Ash")
    chance, kept = random.Random(1), set()
    for _ in range(int(os.environ.get("KILLS", 60)) // 20):
        before = app.stored()
        app.start().expect(lambda: app.focus().role, "list item")
        app.press("ctrl+d")
        app.find("push button", "Undo")
        kept |= set(app.rows())
        hammer = subprocess.Popen(["xdotool", "key", "--delay", "15", *["ctrl+d"] * 12])
        time.sleep(chance.uniform(0.03, 0.2))
        app.stop()
        hammer.wait()
        assert kept <= set(app.stored()) and len(app.stored()) > len(before)
        app.expect(app.title, "")


def test_a_roster_whose_file_has_gone_offers_its_backup(party):
    (party.folder / "rosters/Main.json").unlink()
    party.expect_words("Its newest backup has 3 characters")
    party.expect_focus("Restore Newest Backup")
    party.press("space")
    party.expect_rows("Ash", "Mira", "Zoë")


def test_damage_is_shown_though_the_window_last_closed_on_a_game(party):
    party.press("alt+2")
    party.expect_focus("Classic")
    party.quit()
    (party.folder / "rosters/Main.json").write_text("{")
    party.start().expect_focus("Restore Newest Backup")


def test_damaged_settings_are_reported(app):
    app.add("Ash")
    (app.folder / "settings.json").write_text("{")
    app.start().expect_words("settings.json is damaged")
