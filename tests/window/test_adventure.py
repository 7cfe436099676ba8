"""Both modes of the adventure."""

import json
import signal

import pytest
from driver import configure_toolkit, run, wait
from test_access import assert_everything_is_named


def begin(app, mode, name, seed=None):
    app.press("alt+2")
    app.expect_focus("Classic")
    app.press(*["Down"] * ["Classic", "Delve", "Daily Delve"].index(mode))
    app.open("Return", "New Classic Run" if mode == "Classic" else "New Delve")
    app.fill("n", name)
    if seed:
        app.fill("d", seed)
    app.press("Return")


def saved(app):
    file = app.folder / "games/adventure.json"
    wait(file.exists, "the run to be saved")
    return json.loads(file.read_text())


def choices(app):
    return wait(lambda: [name for name in app.names("push button") if name[0].isdigit()])


def choose(app, words):
    """Types the number of the choice that says `words`, and waits until the move is saved."""
    moves = len(saved(app)["record"]["history"])
    app.press(wait(lambda: [name for name in choices(app) if words in name], words)[0][0])
    wait(lambda: len(saved(app)["record"]["history"]) > moves, "the move to be saved")


def test_classic_is_played_resumed_retired_from_and_remembered(party):
    begin(party, "Classic", "Mira", "227")
    party.expect_focus("1. Sword: Take it. Sword 2/1")
    party.press("9")
    party.expect_words("No choice has that number")
    for words in ["Take it", "Wield it. Ham 2/0", "Put it on the ham. Ham 2/0 → 3/2"]:
        choose(party, words)
    party.find("label", "Ham: damage 3, durability 2")
    party.find("label", "gold, ham")
    party.expect_focus("2. Poison: Leave it.")
    party.process.send_signal(signal.SIGKILL)
    party.process.wait()

    party.start()
    party.expect_focus("2. Poison: Leave it.")
    assert "You put the gold on the ham" in party.find("text", "Game log").text
    party.open("alt+t", "Retire Now?")
    party.leave("alt+r")
    result = "Retired from Classic after 3 offers, scoring 9, with sword (2/1) and gold, ham (3/2)"
    party.expect_words("A new best run, with 9!")
    party.quit()
    assert [deed["text"] for deed in party.command("show", "Mira")["chronicle"]] == [result]
    party.start()
    party.expect_focus(f"Retired {result}.")
    party.press("alt+a")
    party.expect_words(f"Best run: Mira. {result}")


def test_a_key_that_is_held_down_makes_one_move(app):
    begin(app.start(), "Classic", "Ann", "1")
    app.expect_words("Offer 1")
    run("xdotool", "keydown", "1", "sleep", "1.5", "keyup", "1")
    app.quit()
    assert len(saved(app)["record"]["history"]) == 1


def test_a_delve_is_won_by_keyboard_with_a_knack(party):
    begin(party, "Delve", "Mira", "1")
    party.expect_words("Nimbleness: ")
    assert len([name for name in party.names("image") if name.startswith(("Fork", "Lair"))]) == 15
    assert_everything_is_named(party)
    verbs = {"take": ("Take it", "Eat it"), "wield": ("Wield it",), "leave": ("Leave it",)}
    for move in party.command("adventure", "solve", "--seed", "1", "--character", "Mira")["moves"]:
        side, _, arm = move.partition(" ")
        if side in ("left", "right"):
            how = {"": "Walk in", "fists": "Fight with fists"}.get(arm, f"Fight with the {arm}")
            choose(party, f"{side.title()} door: {how}")
        else:
            offered = " ".join(choices(party))
            choose(party, next(w for w in verbs.get(move, [f" {move}."]) if w in offered))
    party.expect_words("Victory!")
    party.open("alt+d", "New Delve at Depth 1")
    party.leave("Escape")
    party.open("ctrl+shift+r", "Records")
    party.tab_to("Back Alive, earned. Win a Delve")
    party.expect_words("Winning streak: 1")
    assert_everything_is_named(party)
    party.leave("Escape")
    party.press("alt+1", "ctrl+f")
    party.type("mira")
    party.find("label", "Won 1 of 1 game")
    party.find("label", "Back Alive")
    party.quit()
    [deed] = party.command("show", "Mira")["chronicle"]
    assert deed["text"].startswith("Won a Delve, all 3 floors, with ")
    assert "assisted" not in deed["text"]


def test_a_lost_delve_shows_its_last_chance_and_can_be_undone(party):
    begin(party, "Delve", "Ash", "1")
    party.expect_window("Choose a Knack")
    party.expect(lambda: len(party.names("list item")), 5)
    assert_everything_is_named(party)
    party.leave("Return")
    party.expect_words("Might: ")
    while saved(party)["record"]["state"]["outcome"] == "unfinished":
        choose(party, choices(party)[-1])
    party.expect(lambda: party.focus().name.startswith("The Run Is Over"), True)
    party.press("Return", "Tab")
    party.expect_focus("Where Did It Go Wrong?")
    party.press("Return")
    party.expect_words("A win was still there if you chose to")
    assert not saved(party)["assisted"]
    party.press("Return")
    party.expect_words("Seed 1 · Assisted")
    choose(party, choices(party)[0])
    moves = len(saved(party)["record"]["history"])
    party.press("ctrl+z")
    party.expect(lambda: len(saved(party)["record"]["history"]), moves - 1)
    party.press("ctrl+h")
    party.expect_words("This is certain")
    party.quit()
    [deed] = party.command("show", "Ash")["chronicle"]
    assert deed["text"].startswith("Fell in a Delve on floor 1 of 3")


def test_a_first_delve_teaches_warns_and_is_played_on_its_map(app):
    app.start().press("alt+2")
    app.expect_focus("Classic")
    app.click_until("Depth 1, The Cellars", lambda: app.shows("Win a Delve to open depth 1"))
    app.press("alt+1")
    begin(app, "Delve", "Ann", "1")
    app.expect_words("Click a choice, or press its number.")
    choose(app, "Take it")
    app.expect_words("Pick one of the two lit doors")
    app.click_until("Look at Floor 3", lambda: app.shows("Looking at floor 3"))
    app.find("image", "Lair. Dragon with 62 health and 3 attack. Beyond lies the way out.")
    app.click_until("Look at Floor 1", lambda: app.shows("Floor 1 of 3"))
    app.click_until("Fork 1, left.", lambda: saved(app)["record"]["state"]["path"] == ["left"])
    for words in ["Leave it", "Left door: Walk in", "Leave it"]:
        choose(app, words)
    app.expect_words("This run can no longer be won")
    app.press("alt+b")
    app.expect_words("Seed 1 · Assisted")
    assert not app.shows("can no longer be won")


def test_a_fight_is_shown_and_a_key_skips_it_without_choosing(app, home):
    configure_toolkit(home, enable_animations="true")
    app.folder.mkdir(parents=True, exist_ok=True)
    settings = {"format": "hearthside-settings", "version": 1, "pace": "slow"}
    (app.folder / "settings.json").write_text(json.dumps(settings))
    begin(app.start(), "Delve", "Ann", "1")
    for words in ["Take it", "Left door: Walk in", "it."]:
        choose(app, words)
    # The second key comes while the first one's fight is being shown.
    key = wait(lambda: [name for name in choices(app) if "Right door: Fight with fists" in name])
    app.press(key[0][0], "sleep", "0.2", "key", "1")
    app.expect(lambda: "Skip" in app.names("push button"), False)
    app.quit()
    assert len(saved(app)["record"]["history"]) == 4


@pytest.mark.newest
def test_the_daily_delve_fits_a_narrow_window_and_has_its_rules_at_hand(app):
    app.start().resize(360, 420)
    begin(app, "Daily Delve", "Ann")
    app.expect_words("Seed daily-2")
    choose(app, "Take it")
    boxes = [node.box for node in app.nodes() if node.name.startswith(("Lair", "2. Right"))]
    assert len(boxes) == 2
    assert all(box.x + box.width <= 360 for box in boxes)
    app.resize(790, 600)
    last = app.find("push button", "New")
    wait(lambda: last.box.y < 400 and last.box.x > 650, "the panels to stand side by side")
    app.expect(lambda: last.box.x + last.box.width <= 790, True)
    app.open("alt+l", "How to Play")
    assert "Fights have no dice" in app.find("text", "How to Play").text


@pytest.mark.newest
def test_the_toolkit_finds_our_pictures(app, tmp_path):
    """They are compiled in where GTK looks for its own icons, which a later GTK could change."""

    def colours():
        app.screenshot(tmp_path / "window.png")
        return run("convert", tmp_path / "window.png", "-depth", "8", "-unique-colors", "txt:")

    app.start().press("alt+2")
    app.expect_focus("Classic")
    # The red of resources/art/dragon.svg.
    wait(lambda: "#D2452F" in colours(), "the dragon on the Delve's button")
