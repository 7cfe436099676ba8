"""The dice tray."""

import re

import pytest
from driver import wait


@pytest.fixture
def tray(app):
    app.start().open("ctrl+r", "Dice Tray")
    app.expect_focus("Dice")
    return app


def rolls(tray):
    return tray.names("list item")


def typed(tray):
    return tray.find("text", "Dice").text


def test_a_roll_shows_each_die_and_says_which_was_dropped(tray):
    tray.type("2d20kh1+5\n")
    (row,) = wait(lambda: rolls(tray), "a roll")
    dice = re.fullmatch(r"2d20kh1 \+ 5 = \d+ \((.+), (.+), \+ 5\)", row).groups()
    assert sum(die.endswith(" dropped") for die in dice) == 1
    assert {f"d20: {die}" for die in dice} <= set(tray.names("image"))


def test_the_odds_follow_what_is_typed_and_the_target(tray):
    tray.type("4d6kh3")
    tray.expect_words("Mean 12.24")
    tray.fill("t", "15")
    tray.expect_words("15 or more: 23.15%")
    tray.press("ctrl+r")
    tray.type("d6!")
    tray.expect_words("15 or more: 1.85%")
    tray.expect_words("a chance of 3.5e-13")
    tray.fill("t", "lots")
    tray.expect_words("must be a whole number")


@pytest.mark.newest
def test_a_click_on_a_bar_makes_it_the_target(tray):
    tray.type("2d6")
    tray.click(tray.find("image", "Chart of the odds, 2 to 12. The tallest bar is 7, at 16.67%."))
    tray.expect_words("7 or more: 58.33%")


def test_slow_odds_do_not_replace_the_answer_to_later_typing(tray):
    tray.type("200d100")
    tray.press("ctrl+a")
    tray.type("1d8")
    tray.expect_words("Mean 4.5")
    # The slow answer has come once nothing is being worked out.
    tray.expect_idle()
    assert tray.shows("Mean 4.5")


def test_a_mistake_is_pointed_at_and_not_rolled(tray):
    tray.type("4d6r1\n")
    tray.expect_words("Write ro to reroll once, or rr")
    tray.expect_words("At character 4")
    assert rolls(tray) == []


def test_dice_too_heavy_for_odds_still_roll(tray):
    tray.type("9999d100\n")
    tray.expect_words("too much work for exact odds")
    tray.expect_words("and 9,899 more")


def test_buttons_gather_dice_and_start_afresh_after_a_roll(tray):
    for die in ["d6", "d6", "dF"]:
        tray.click(tray.find("push button", f"Add a {die}"))
    tray.expect(lambda: typed(tray), "2d6 + 1dF")
    tray.click(tray.find("push button", "Roll"))
    wait(lambda: rolls(tray), "a roll")
    tray.click(tray.find("push button", "Add a d20"))
    tray.expect(lambda: typed(tray), "1d20")
    tray.click(tray.find("list item", rolls(tray)[0]))
    tray.expect(lambda: typed(tray), "2d6 + 1dF")


def test_the_history_is_bounded_and_outlasts_the_window(tray):
    tray.type("1\n2\n")
    tray.expect(lambda: rolls(tray), ["2 = 2 (2)", "1 = 1 (1)"])
    tray.leave("Escape")
    tray.menu("v", "d")
    tray.expect_window("Dice Tray")
    tray.expect(lambda: rolls(tray), ["2 = 2 (2)", "1 = 1 (1)"])
    tray.type("3")
    tray.press(*["Return"] * 49)
    tray.expect(lambda: rolls(tray), ["3 = 3 (3)"] * 49 + ["2 = 2 (2)"])
    tray.press("alt+c")
    tray.expect(lambda: rolls(tray), [])
    tray.expect_focus("Dice")
    tray.quit()


@pytest.mark.newest
def test_the_tray_fits_a_phone_and_spreads_out_when_wide(tray):
    tray.type("30d20kh9 * 1000000000000\n")
    tray.expect_words("Mean")
    tray.resize(900, 600)
    wait(lambda: tray.find("push button", "Roll").box.x < 450, "two columns")
    tray.resize(360, 600)

    def controls(*roles):
        found = [node for node in tray.nodes() if node.role in roles]
        assert {node.role for node in found} == set(roles)
        return found

    shown = ("push button", "text", "image", "label")
    wait(lambda: all(node.box.x + node.box.width <= 360 for node in controls(*shown)), "a fit")
    assert tray.geometry()[2] == 360
    assert all(node.name for node in controls("push button", "text"))


def test_the_tray_opens_no_wider_than_the_window(app):
    app.start().resize(360, 600)
    app.open("ctrl+r", "Dice Tray")
    app.expect(lambda: app.geometry()[2], 360)
