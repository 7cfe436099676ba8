"""What the character creator, PayDay and the weapon game each promise, to the letter."""

import json

import pytest
from driver import PROJECT, configure_toolkit, run, wait
from test_access import assert_everything_is_named
from test_payday import NEW as NEW_GAME
from test_payday import begin, choose_option

EDIT = "Edit Character"


def test_about_calls_the_program_a_character_creator(app):
    app.start().open("F1", "About Hearthside")
    app.expect_words("Character Creator")


def test_a_search_finds_a_tag_as_it_is_shown(app):
    app.add("Mira", "--tags", "party")
    app.add("Party Animal")
    app.start().press("ctrl+f")
    app.type("#party")
    app.expect_rows("Mira")


def test_the_form_fits_its_contents_as_errors_come_and_go(party):
    party.open("ctrl+o", EDIT)
    tags = party.find("text", "Tags")

    def height():
        return party.geometry()[3]

    def space_at_the_foot():
        return height() - tags.box.y

    wait(lambda: tags.box.y > 0, "the form to be laid out")
    at_first, margin = height(), space_at_the_foot()
    party.fill("a", "x\tx\tx")
    party.expect_words("Charisma must be")
    wait(lambda: height() > at_first, "the form to grow")
    party.expect(space_at_the_foot, margin)
    party.fill("a", "5\t5\t5")
    party.expect(height, at_first)


@pytest.fixture
def form(app, home):
    """The form, open on a fifth-edition character, with animations on."""
    configure_toolkit(home, enable_animations="true", cursor_blink="false")
    app.add("Mira", "--ruleset", "5e-2014", "--level", "3", race="Human")
    app.start().expect_rows("Mira")
    app.open("ctrl+o", EDIT)
    return app


def test_a_name_typed_straight_after_clicking_other_is_kept(form):
    button = next(node for node in form.nodes() if node.name == "Background: None")
    form.click(button)
    form.expect_focus("None")
    first, other = form.focus(), form.find("list item", "Other…")
    two_rows = wait(lambda: other.box.y - first.box.y, "the list to be laid out")
    # A row's place is not given within the form's window. The first is just under the button.
    run("xdotool", "mousemove_relative", 0, two_rows * 5 // 3)
    run("xdotool", "sleep", "0.3", "click", "1", "type", "--delay", "5", "Nomad")
    form.press("Return")
    form.expect(lambda: form.command("show", "Mira")["choices"].get("background"), "Nomad")


def test_every_other_takes_what_is_typed_next_however_it_was_chosen(form):
    form.tab_to("Class")
    form.press("space")
    form.expect_focus("Rogue")
    form.press("End")
    form.expect_focus("Other…")
    run("xdotool", "key", "Return", "type", "--delay", "5", "Blood Hunter")
    form.tab_to("Subclass")
    form.press("Down")
    form.type("Lycan")
    form.tab_to("Race")
    # An arrow steps off Other… again, but a letter does not.
    form.press("o", "Up", "Down")
    form.type("Half Giant")
    form.tab_to("Background")
    form.press("o", "Tab")
    form.type("Sailor\n")
    form.expect(lambda: form.command("show", "Mira")["race"], "Half Giant")
    mira = form.command("show", "Mira")
    assert mira["profession"] == "Blood Hunter"
    assert {"Lycan", "Sailor"} <= set(mira["choices"].values())


def test_a_typed_subclass_of_another_class_is_refused_in_words(form):
    form.tab_to("Subclass")
    form.press("o", "Tab")
    form.type("Champion\n")
    form.expect_words("Champion is for the class Fighter.")


def open_payday(app):
    app.start().press("alt+3")
    app.expect_focus("Play")


def test_a_name_typed_straight_after_choosing_a_person_takes_the_seat(app):
    open_payday(app)
    app.open("space", NEW_GAME)
    app.type("Ann")
    app.tab_to("Board")
    app.press("Down")
    app.tab_to("Seat 2")
    app.press("a")
    app.type("Helen\n")
    app.expect_window("Hearthside")
    wait(lambda: app.shows("Balance of Helen"), "Helen to be seated")


def test_payday_s_buttons_work_before_a_game_and_the_name_carries_over(party):
    party.press("alt+3")
    party.expect_focus("Play")
    party.open("alt+n", "Change Player Name")
    party.fill("n", "Vale\n")
    party.expect_window("Hearthside")
    party.find("label", "Balance of Vale: $1,000")
    party.open("alt+b", "Bills")
    assert party.names("list item") == ["Vale: No bills, $0", "Brock: No bills, $0"]
    party.leave("Escape")
    party.open("alt+w", "State of the Game")
    state = party.find("text", "State of the Game").text
    assert "No game has started yet" in state
    assert "Vale" in state
    party.leave("Escape")
    party.open("space", NEW_GAME)
    party.leave("Return")
    party.press("space")
    wait(lambda: "Vale rolls" in party.find("text", "Game log").text, "Vale's first roll")


def expect_dice_in_a_row(app, *names):
    def are_in_a_row():
        boxes = [node.box for node in app.nodes() if node.role == "image" and node.name in names]
        apart = all(a.x + a.width <= b.x for a, b in zip(boxes, boxes[1:], strict=False))
        return len(boxes) == len(names) and apart and boxes[0].width > 0

    wait(are_in_a_row, lambda: f"{names} among {app.names('image')}")


def test_a_chance_roll_stands_beside_the_roll_that_moved_the_player(app):
    open_payday(app)
    choose_option(app, "b")
    begin(app, "Ann", "1")
    app.press("2", "5", "6", "3")
    ann = ["Ann rolled 2", "Ann rolled 5 for Sweepstakes"]
    expect_dice_in_a_row(app, *ann, "Brock rolled 6", "Brock rolled 3 for Lottery")

    app.open("ctrl+g", NEW_GAME)
    app.tab_to("Board")
    app.press("Down")
    app.fill("d", "2")
    app.leave("Return")
    app.expect_words("Seed 2")
    app.press("3", "3", "5")
    expect_dice_in_a_row(app, "Ann rolled 3", "Ann rolled 3", "Ann rolled 5 for Quiz Night")


def save_a_sword_with(app, layers):
    """Saves a Classic run in which the sword and then each of `layers` has been taken."""
    game = json.loads((PROJECT / "tests/fixtures/v1/adventure-classic.json").read_text())
    record = game["record"]
    items = record["rules"]["classic"]["items"]
    added = [{"item": item, "adds": items[item]} for item in layers]
    effects = [{"event": "took_sword", "stats": items["sword"]}]
    effects += [{"event": "enhanced", "arm": "sword", "enhancement": layer} for layer in added]
    offers = ["sword", *layers, "bread"]
    record["history"] = [
        {
            "move": "take",
            "events": [
                {"event": "answered", "item": offers[at], "taken": True},
                effect,
                {"event": "offered", "item": offers[at + 1]},
            ],
        }
        for at, effect in enumerate(effects)
    ]
    record["state"].update(health=1, ham=None, offer="bread", answered=len(effects))
    record["state"]["sword"]["enhancements"] = added
    (app.folder / "games").mkdir(parents=True)
    (app.folder / "games/adventure.json").write_text(json.dumps(game))
    return ", ".join([*reversed(layers), "sword"])


def test_a_weapon_s_layers_are_all_on_its_card_in_order(app):
    description = save_a_sword_with(app, ["iron", "gold", "magic"] * 13)
    app.start().press("alt+2")
    app.find("label", description)
    # The sword's 2/1, and 13 times 1/1, 1/2 and 3/3.
    app.tab_to(f"Sword: damage 67, durability 79. {description}")
    assert_everything_is_named(app)


def test_a_weapon_of_thousands_of_layers_is_read_whole_in_a_narrow_window(app):
    description = save_a_sword_with(app, ["iron", "gold", "magic"] * 1_000)
    app.start().resize(360, 420)
    app.press("alt+2")
    app.find("push button", "Read All 3,001 Layers")
    app.tab_to("Read All 3,001 Layers")
    app.open("Return", "State of the Run")
    assert app.geometry()[2] <= 360
    assert description in " ".join(app.find("text", "State of the Run").text.split())
