"""The Full Month and Market Town: setting a table, deciding, and the review."""

import json
import time

from driver import PROJECT, wait
from test_access import assert_everything_is_named
from test_payday import NEW, log, play_out


def set_table(app, seed="7"):
    """Mira, Zoë and an easy computer, for one month."""
    app.press("alt+3")
    app.expect_focus("Play")
    app.open("space", NEW)
    app.fill("n", "Mira")
    for name, keys in [
        ("Board", ["Down"]),
        ("Months", ["Up", "Up"]),
        ("Players", ["Down"]),
        ("Seat 2", ["Down"] * 6),
    ]:
        app.tab_to(name)
        app.press(*keys)
    app.tab_to("Name in seat 2")
    app.type("zoë")
    app.tab_to("Level in seat 3")
    app.press("Up")
    app.fill("d", seed)
    app.leave("Return")
    app.expect_words(f"Seed {seed}")


def choices(app):
    return [name for name in app.names("push button") if name.startswith("Move ")]


def next_key(names):
    if "Choose" in names:
        return "1"
    return any(name.startswith("Your roll") for name in names) and "ctrl+Return"


def test_two_people_and_a_computer_play_a_month_by_keyboard(party):
    set_table(party)
    party.press("space")
    party.expect_words("Mira: which die will you move by?")
    offered = choices(party)
    assert len(offered) == 2
    party.press("ctrl+h")
    party.expect(lambda: [name.endswith("% to win") for name in choices(party)], [True, True])
    assert_everything_is_named(party)

    party.press("3")
    party.expect_words("Choose from 1 to 2")
    party.press("space")
    party.expect(lambda: party.focus().name.startswith(offered[0]), True)
    before = log(party)
    party.press("Down", "Return")
    wait(lambda: log(party) != before)
    party.press("ctrl+z")
    party.expect_words("Seed 7, assisted")
    party.expect(lambda: [name[:6] for name in choices(party)], [name[:6] for name in offered])

    party.quit()
    party.start()
    party.expect_focus("Choose")
    play_out(party, next_key)
    party.expect_words("Assisted: a hint was asked for, or a choice taken back.")
    wait(lambda: party.shows("own decisions"), "the review", 6)
    assert_everything_is_named(party)
    stories = {one["name"]: one.get("chronicle", []) for one in party.command("list")}
    assert [len(stories[name]) for name in ["Mira", "Zoë"]] == [1, 1]

    party.press("alt+a")
    party.expect_window(NEW)
    party.leave("Return")
    party.expect_words("Your roll, Mira")
    assert party.shows("Zoë") and party.shows("Month 1 of 1")


def test_a_board_file_is_opened_from_the_dialog_and_a_faulty_one_is_placed(party, tmp_path):
    board = json.loads((PROJECT / "tests/fixtures/v2/board.json").read_text())
    file = tmp_path / "board.json"
    file.write_text(json.dumps({**board, "wages": -1}))
    party.press("alt+3")
    party.expect_focus("Play")
    party.open("space", NEW)
    party.press("alt+f")
    party.choose_file("Open a Board", file)
    party.expect_words("wages is -1")
    file.write_text(json.dumps({**board, "starting_cash": 123}))
    party.press("alt+f")
    party.choose_file("Open a Board", file)
    party.expect_words("Months")
    party.fill("n", "Mira")
    party.leave("Return")
    party.find("label", "Balance of Mira: $123")


def test_market_town_is_played_from_the_last_seat_by_mouse(party):
    party.press("alt+3")
    party.expect_focus("Play")
    # A square's tooltip is showing as the dialog opens over it.
    party.point_at(party.find("image", "4, Receive Dividend. Receive $400."))
    time.sleep(1)
    party.open("space", NEW)
    party.fill("n", "Mira")
    for name, keys in [("Board", "Down Down"), ("Players", "Up"), ("Your Seat", "Down Down")]:
        party.tab_to(name)
        party.press(*keys.split())
    party.fill("d", "3")
    party.leave("Return")
    party.find("label", "Balance of Dash: $1,575")
    party.expect_words("Produce 100%")

    file = party.folder / "games/payday.json"
    wait(file.exists, "the game to be saved")

    def saved():
        return json.loads(file.read_text())["record"]

    def next_click():
        """How many moves there have been, and how the name of what to click starts."""
        names, record = party.names("push button"), saved()
        state, moves = record["state"], len(record["history"])
        if state["turn"] != 2 or not {"Play", "Choose"} & set(names):
            return None
        phase, square = state["phase"], state["players"][2]["square"]
        if phase == "moving":
            return moves, "die", next(name for name in party.names("image") if " rolled " in name)
        if "choosing" in phase:
            return moves, "square", f"{square + phase['choosing'][0]}, "
        start = "Bid " if "bidding" in phase else {"selling": "Sell ", "insuring": "Cover "}[phase]
        return moves, start, start

    clicked = set()
    while not {"die", "square", "Bid "} <= clicked:
        moves, kind, start = wait(next_click, "Mira to be asked")
        party.click_until(start, lambda moves=moves: len(saved()["history"]) > moves)
        clicked.add(kind)
    wait(lambda: "Mira bids $" in log(party))
    assert_everything_is_named(party)
