"""A short run of the monkey, proof that it notices each kind of fault, and what it has found."""

import signal

import pytest
from driver import wait
from monkey import PAGES, Monkey
from monkey_hands import Lost
from monkey_play import menu_items
from monkey_sandbox import Fault, Sandbox

SEED = 1


@pytest.fixture
def sandbox(home, tmp_path):
    program = Sandbox(home, tmp_path)
    yield program
    program.stop()


@pytest.fixture
def monkey(sandbox):
    sandbox.add("Ash")
    return Monkey(sandbox.start(), SEED)


def test_the_window_survives_the_monkey(sandbox):
    """About a minute. Where a slow window makes it miss its way, it is given more actions."""
    monkey = Monkey(sandbox.stock().start(), SEED)

    def has_been_around():
        return monkey.pages == set(PAGES) and len(monkey.dialogs) >= 10

    monkey.run(lambda: monkey.hands.count >= (180 if has_been_around() else 1000))
    assert has_been_around(), monkey.summary()


def test_the_monkey_knows_every_menu_item_but_exit(monkey):
    described = monkey.app.actions()
    assert {item.name for item in menu_items()} == set(described) - {"exit"}


def expect_fault(monkey, words):
    with pytest.raises(Fault, match=f"Seed {SEED}: {words}") as caught:
        monkey.run(lambda: monkey.hands.count > 20)
    return str(caught.value)


def test_an_exit_is_a_fault(monkey):
    monkey.hands.press("Tab")
    monkey.app.process.kill()
    assert "[Hearthside] press Tab" in expect_fault(monkey, "the program exited with SIGKILL")


def test_a_freeze_is_a_fault(monkey):
    monkey.app.patience = 1
    monkey.app.process.send_signal(signal.SIGSTOP)
    expect_fault(monkey, "the window froze")


def test_a_line_on_standard_error_is_a_fault(monkey):
    with open(f"/proc/{monkey.app.process.pid}/fd/2", "a") as standard_error:
        standard_error.write("Gtk-WARNING: planted\n")
    assert "planted" in expect_fault(monkey, "the program wrote to standard error")


def test_an_unreadable_roster_is_a_fault(monkey):
    monkey.app.check_rosters()
    (monkey.app.folder / "rosters/Main.json").write_text("{")
    expect_fault(monkey, "the roster 'Main' is unreadable")


def test_the_exit_button_is_neither_clicked_nor_pressed(monkey):
    hands = monkey.hands
    monkey.app.press("alt+3")
    monkey.app.tab_to(monkey.app.find("push button", "Exit").name)
    button = hands.wait_for(hands.exit_in_view)
    with pytest.raises(Lost):
        hands.press("Return")
    with pytest.raises(Lost):
        hands.click(hands.eyes.middle(button), button)


def test_no_random_key_goes_to_the_file_menu_or_a_file_chooser(monkey):
    hands = monkey.hands
    monkey.app.press("alt+f")
    hands.wait_for(hands.in_file_menu)
    with pytest.raises(Lost):
        hands.press("x")
    hands.wait_for(lambda: not hands.in_file_menu())
    monkey.app.open("ctrl+i", "Import Characters")
    with pytest.raises(Lost):
        hands.type("/")


def test_a_name_narrower_than_an_ellipsis_fits_in_a_list_of_choices(app):
    app.add("i")
    app.add("l", "--roster", "i")
    app.start().open("ctrl+shift+o", "Switch Roster")
    app.leave("Escape")
    app.press("alt+3")
    app.expect_focus("Play")
    app.open("space", "New Game of PayDay")


@pytest.mark.newest
def test_the_key_that_copies_a_character_opens_no_developer_s_preview(party):
    party.open("ctrl+shift+m", "Copy to Roster")
    party.press("ctrl+shift+m")
    party.leave("Escape")
    party.press("alt+3", "ctrl+shift+m", "alt+1")
    party.expect_focus("Ash, Human Wizard")
    assert not party.shows("Adaptive Preview")


@pytest.mark.newest
def test_an_empty_dice_tray_can_be_made_wide(party):
    party.open("ctrl+r", "Dice Tray")
    party.resize(1280, 800)
    entry, clear = party.find("text", "Dice"), party.find("label", "Rolls")
    wait(lambda: clear.box.x > entry.box.x + entry.box.width, "two columns")
