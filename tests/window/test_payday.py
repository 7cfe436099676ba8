"""PayDay, from the first press to the chronicle."""

import json
import re
import signal

from driver import configure_toolkit, run, wait
from test_access import assert_everything_is_named

NEW = "New Game of PayDay"


def begin(app, name, seed):
    app.press("alt+3")
    app.expect_focus("Play")
    app.open("space", NEW)
    app.fill("n", name)
    app.fill("d", seed)
    app.leave("Return")
    app.expect_words(f"Seed {seed}")


def log(app):
    return app.find("text", "Game log").text


def expect_money(app, name, balance, loan):
    app.find("label", f"Balance of {name}: {balance}")
    app.find("label", f"Loan of {name}: {loan}")


def choose_option(app, key):
    app.press("alt+o")
    app.expect(lambda: "menu item" in app.focus().role, True)
    app.press(key)
    app.expect_focus("Play")


def progress(app):
    """The log and every name on the page from one look, or "over" once the result is up."""

    def look():
        nodes = app.nodes()
        if any(node.role == "dialog" and node.name == "Game Over" for node in nodes):
            return "over"
        logs = [node.text for node in nodes if node.role == "text" and node.name == "Game log"]
        return logs and (logs[0], {node.name for node in nodes})

    return wait(look, "the page or the result")


def play_out(app, key_for=lambda names: "space"):
    """`key_for` is given the names on the page, and gives no key while it is nobody's move."""
    last = None

    def next_move():
        if (now := progress(app)) == "over":
            return now
        move = (now[0], key_for(now[1]))
        return move[1] and move != last and move

    while (last := wait(next_move, "the game to go on")) != "over":
        app.press(last[1])
    app.expect_window("Game Over")


def test_the_worked_game_is_played_with_real_dice(party):
    party.press("alt+3")
    party.expect_focus("Play")
    choose_option(party, "b")
    # This seed's first card is the land rates.
    begin(party, "mira", "3")
    expect_money(party, "Mira", "$1,000", "$0")
    party.press("7")
    party.expect_words("That was 7, but a die shows 1 to 6")
    party.press("4", "5")
    party.expect_words("Bill: Land rates")
    party.find("image", "Brock rolled 5")
    party.find("image", "Brock. Bill: Land rates, $2,500 on PayDay")

    main = party.window_id()
    party.open("alt+b", "Bills")
    rows = ["Mira: No bills, $0", "Brock: Land rates, $2,500"]
    party.expect(lambda: party.names("list item"), [*rows, "Brock: Total due on PayDay, $2,500"])
    party.activate(main)
    party.press("5", "6")
    party.expect_words("Jackpot! +$300")
    party.expect_words("Brock: roll for Casino")
    party.press("4")
    party.find("label", "Jackpot $500")

    party.open("F2", "Change Player Name")
    party.fill("n", " \n")
    party.expect_words("A name is required.")
    party.fill("n", "Vale & <b>\n")
    party.expect_window("Hearthside")
    expect_money(party, "Vale & <b>", "$1,100", "$0")
    assert not party.shows("Mira")
    assert "Mira" not in log(party)

    # The computer's 5 from the Casino would pass PayDay.
    party.press("5", "5")
    expect_money(party, "Brock", "$300", "$1,000")
    party.find("image", "0, Start. Each round begins here. Vale & <b> is here. Brock is here.")
    party.open("ctrl+b", "Bills")
    assert party.names("list item") == ["Vale & <b>: No bills, $0", "Brock: No bills, $0"]
    party.leave("Escape")
    party.press(*"24356633")
    expect_money(party, "Brock", "$1,900", "$2,000")
    party.open("3", "Game Over")
    party.expect_words("Vale & <b> wins!")
    party.expect_words("Turning Points")
    party.leave("Escape")
    expect_money(party, "Vale & <b>", "$3,100", "$0")
    expect_money(party, "Brock", "$700", "$0")
    assert not party.shows("Chance that")
    party.press("alt+a")
    party.find("label", "Chance that Brock wins: 0%")

    party.quit()
    party.start()
    party.expect_focus("Result")
    party.press("alt+1", "ctrl+f")
    party.type("mira")
    party.expect_words("Won at PayDay against Brock, $3,100 to $700")
    party.quit()
    assert len(party.command("show", "Mira")["chronicle"]) == 1


def test_a_seeded_game_survives_a_crash_and_can_be_stepped_through(app):
    begin(app.start(), "Ann", "14")
    app.press("space", "space")
    saved = app.folder / "games/payday.json"
    app.expect(lambda: json.loads(saved.read_text())["record"]["state"]["turns"], 4)
    before = log(app)
    app.process.send_signal(signal.SIGKILL)
    app.process.wait()

    app.start().press("alt+3")
    app.expect(lambda: log(app), before)
    play_out(app)
    app.expect_words("Cash minus loan: Ann $780, Brock $1,600.")
    app.leave("alt+s")
    app.expect_words("Turn 0 of 16")
    app.press("Right", "Right", "Right", "Right", "Right", "Left")
    app.expect(lambda: log(app), before)
    app.press("space")
    expect_money(app, "Ann", "$780", "$0")
    app.open("alt+w", "State of the Game")
    assert "Seed: 14\nTurns played: 16" in app.find("text", "State of the Game").text
    app.leave("Escape")
    app.press("alt+x")
    assert app.process.wait() == 0


def test_an_animation_can_be_skipped(app, home):
    configure_toolkit(home, enable_animations="true")
    begin(app.start(), "Ann", "14")
    choose_option(app, "s")
    app.press("space", "space")
    app.expect(lambda: log(app).count("Turn "), 2)
    app.expect_focus("Play")
    app.quit()
    assert json.loads((app.folder / "settings.json").read_text())["pace"] == "slow"


def test_roster_keys_do_nothing_during_a_game(party):
    party.press("ctrl+d")
    begin(party, "Ann", "1")
    party.press("Delete", "ctrl+d", "ctrl+z", "ctrl+o")
    party.quit()
    assert party.stored() == ["Ash", "Ash 2", "Mira", "Zoë"]


def test_a_damaged_save_is_set_aside_with_a_message(app):
    (app.folder / "games").mkdir(parents=True)
    (app.folder / "games/payday.json").write_text("{oops")
    app.start().open("alt+3", "The Saved Game Was Damaged")
    app.leave("Return")
    assert [kept.read_text() for kept in (app.folder / "set-aside").iterdir()] == ["{oops"]
    begin(app, "Ann", "1")


def test_a_character_is_picked_from_the_roster_and_everything_is_named(party):
    party.press("alt+3")
    party.expect_focus("Play")
    party.open("space", NEW)
    party.find("list item", "Ash, Human Wizard, playing")
    party.press("BackSpace", "Return")
    party.expect_words("A name is required.")
    party.type("hunt")
    party.expect_words("Not one of your characters")
    party.press("Down", "Return")
    party.find("list item", "Zoë, Gnome Hunter, playing")
    assert_everything_is_named(party)
    party.leave("Return")
    party.press("space")
    wait(lambda: "Zoë rolls" in log(party))
    assert_everything_is_named(party)
    party.menu("g", "d")
    party.expect_window("Are the Dice Fair?")
    party.expect_words("which is normal")
    assert_everything_is_named(party)


def test_a_player_named_you_is_spoken_to_in_the_second_person(app):
    app.start().press("alt+3")
    app.find("label", "Your balance: $1,000")
    names = "\n".join(node.name for node in app.nodes())
    assert "You are here." in names and "You have not rolled" in names
    assert not re.search(r"\bYou \w+s\b|of You\b", names)
    begin(app, "You", "1")
    app.expect_words("Your roll.")
    app.press("space")
    wait(lambda: "Turn 1. You roll " in log(app))


def test_the_wheel_scrolls_a_narrow_page_from_over_its_side_panels(app):
    begin(app.start(), "Bo", "4")
    app.resize(360, 720)
    play = app.find("push button", "Play")
    wait(lambda: play.box.x < 360, "the panels to stand one under another")
    app.expect_idle()
    before = play.box.y
    app.point_at(play)
    run("xdotool", "click", "--repeat", "3", "5")
    wait(lambda: play.box.y < before, "the page to scroll")
