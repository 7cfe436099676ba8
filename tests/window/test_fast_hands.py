"""Quick edits with animations on, and where their messages go."""

import time

import pytest
from driver import configure_toolkit, run, wait


@pytest.fixture
def animated(app, home):
    configure_toolkit(home, enable_animations="true", cursor_blink="false")
    app.command("generate", "--ruleset", "cairn", "--seed", "1")
    app.start().expect(lambda: app.focus().role, "list item")
    return app


def overlap(a, b):
    across = a.x < b.x + b.width and b.x < a.x + a.width
    return across and a.y < b.y + b.height and b.y < a.y + a.height


def test_held_and_quick_keys_are_all_carried_out(animated):
    run("xdotool", "keydown", "ctrl+d", "sleep", "1.5", "keyup", "ctrl+d")
    for pause in (60, 160, 260):
        run("xdotool", "key", "--delay", pause, *["ctrl+d", "ctrl+z"] * 5)
    animated.expect_words("Undone: Created")
    made = len(animated.stored()) - 1
    assert made > 5
    run("xdotool", "key", "--delay", 160, *["ctrl+z"] * made)
    animated.expect(lambda: len(animated.stored()), 1)
    animated.quit()


def test_fifteen_quick_clicks_on_a_resource_all_count(animated):
    app, [before] = animated, animated.command("list")
    more = wait(lambda: [n for n in app.nodes() if n.name.startswith("One more: Gold")])[0]
    app.tab_to(more.name)
    time.sleep(0.5)  # The sheet scrolls to it.
    app.point_at(more)
    run("xdotool", "click", "--repeat", 15, "--delay", 160, "1")
    gold = before["resources"]["gp"]
    app.expect(lambda: app.command("list")[0]["resources"]["gp"], gold + 15)
    app.quit()


def test_an_edit_is_told_below_the_page_where_it_can_be_undone_and_redone(party):
    party.press("ctrl+d", "ctrl+d")
    words, undo = party.find("label", "Created “Ash 3”"), party.find("push button", "Undo")
    panes = [node.box for node in party.nodes() if node.role == "scroll pane"]
    assert panes and not any(overlap(pane, told.box) for pane in panes for told in (words, undo))
    party.click(undo, times=2)
    party.expect_rows("Ash", "Mira", "Zoë")
    party.expect_words("Undone: Created “Ash 2”")
    party.click(party.find("push button", "Redo"))
    party.expect_rows("Ash", "Ash 2", "Mira", "Zoë")


def test_a_toast_survives_being_shown_and_dismissed_quickly(animated):
    for _ in range(3):
        animated.open("ctrl+n", "Create New Character")
        animated.fill("n", "Vale")
        animated.leave("Escape")
        animated.press("alt+2", "alt+1")
    animated.quit()


def test_a_key_is_held_in_a_text_box_whose_scroll_bar_shows(animated):
    animated.open("ctrl+o", "Edit Character")
    description = animated.find("text", "Description")
    wait(lambda: description.box.y > 0, "the form to be laid out")
    animated.click(description)
    run("xdotool", "keydown", "1", "sleep", "2.5", "keyup", "1")
    wait(lambda: "11111" in description.text, "the digits")


def test_undo_stays_after_a_click_too_many(animated):
    animated.press("ctrl+d")
    animated.expect_words("Created")
    animated.tab_to("One more: Str")
    animated.press("space")
    animated.expect_words("There is room for no more")
    animated.click(animated.find("push button", "Undo Last Edit"))
    animated.expect(lambda: len(animated.stored()), 1)


def test_the_roster_s_undo_does_not_follow_into_a_game(party):
    party.press("ctrl+d")
    party.expect_words("Created")
    party.press("alt+3")
    party.expect_words("Everything is saved as you go")
    assert "Undo" not in party.names("push button")
