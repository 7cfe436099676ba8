"""The game master's table, by keyboard alone. Monsters' numbers are those of SRD 5.2."""

import pytest
from driver import run, wait
from test_access import assert_everything_is_named, visit

PARTY = {"Ilse": "Wizard", "Tam": "Fighter", "Oda": "Cleric", "Pip": "Rogue"}


def gather(app, names):
    for name in names:
        app.add(name, "--ruleset=5e-2024", "--level=5", race="Human", profession=PARTY[name])
        app.command("sheet", name, "choose", "--auto", "--seed=1")


def ambush(app):
    return app.command("encounter", "show", "Ambush")


def each(app, key):
    return {one["name"]: one[key] for one in ambush(app)["combatants"]}


def whose_turn(app):
    fight = ambush(app)
    return fight["round"], fight["combatants"][fight["turn"]]["name"]


@pytest.fixture
def fight(app):
    """It is Tam's turn, and then the ogre's."""
    gather(app, ["Tam"])
    app.command("encounter", "new", "Ambush", "--ruleset=5e-2024", "--party=Tam", "--foe=Ogre")
    for name, total in [("Tam", "20"), ("Ogre", "10")]:
        app.command("encounter", "initiative", "Ambush", name, total)
    app.command("encounter", "start", "Ambush")
    app.start().press("alt+5")
    app.expect_words("Round 1")
    return app


def rule(app, ruling):
    app.press("l")
    wait(lambda: app.focus().name.startswith("Tam: "), "the focus on the last result")
    app.tab_to(f"Change the result for Ogre: {ruling}")
    app.press("space")


@pytest.mark.newest
def test_an_encounter_is_prepared_forecast_and_started(app):
    gather(app, ["Tam"])
    app.start().press("alt+5")
    app.open("p", "Add to the Party")
    app.type("tam\n")
    app.expect_words("Human Fighter 5")
    app.expect_words("Passive Insight")
    app.open("ctrl+shift+e", "New Encounter")
    app.type("Ambush\n")
    app.expect_words("A forecast needs at least one foe")
    app.open("f", "Add Foes")
    app.type("2 wolf\n")
    app.expect_words("Low · 100 XP")
    app.expect_words("from 10,000 fights")
    assert_everything_is_named(app)
    visit(app, "s", "Suggest an Encounter")
    visit(app, "b", "About This Forecast")
    app.open("i", "Initiative")
    assert_everything_is_named(app)
    app.type("99\n")
    app.expect_words("Round 1")
    app.expect(lambda: whose_turn(app), (1, "Tam"))
    assert each(app, "max_hp")["Wolf 2"] == 11


def test_each_dialog_of_a_fight_is_named_and_gives_the_focus_back(fight):
    assert_everything_is_named(fight)
    for key, title in [
        ("a", "Actions of Tam"),
        ("d", "Damage or Heal"),
        ("ctrl+j", "Damage or Heal"),
        ("c", "Conditions of Tam"),
        ("f", "Add Foes"),
        ("o", "Encounter Notes"),
        ("e", "End Fight"),
    ]:
        visit(fight, key, title)


def test_any_result_can_be_changed_and_is_one_step_to_undo(fight):
    fight.open("a", "Actions of Tam")
    fight.type("unarmed\n")
    fight.expect_window("Unarmed Strike")
    fight.tab_to("Attacks")
    fight.press("Up")
    fight.leave("alt+u")
    fight.expect_words("against AC 11")
    rule(fight, "Damage")
    fight.expect_window("Change the Damage")
    fight.type("30\n")
    fight.expect(lambda: each(fight, "hp")["Ogre"], 68 - 30)
    fight.press("ctrl+z")
    fight.expect(lambda: each(fight, "hp")["Ogre"], 68)
    assert whose_turn(fight) == (1, "Tam")


def test_typed_damage_is_on_the_sheet_and_survives_a_kill(fight):
    whole = each(fight, "hp")["Tam"]
    fight.press("n")
    fight.open("d", "Damage or Heal")
    fight.type("7 fire")
    fight.press("alt+1")
    fight.leave("Return")
    fight.expect(lambda: fight.command("show", "Tam")["resources"]["hp"], whole - 7)
    fight.stop()
    fight.start().expect_words(f"{whole - 7} / {whole}")
    fight.expect_words("Large giant")
    fight.press("n")
    fight.expect(lambda: whose_turn(fight), (2, "Tam"))


def test_the_players_see_no_secret(fight):
    main = fight.window_id()
    fight.command("encounter", "damage", "Ambush", "Ogre", "40")
    fight.open("F8", "Order of Turns")
    players = fight.window_id()
    fight.expect_words("Bloodied")
    fight.activate(main)
    fight.open("f", "Add Foes")
    fight.type("assassin\n")
    fight.expect(lambda: each(fight, "hidden").get("Assassin"), True)
    fight.expect_idle()
    fight.activate(players)
    fight.expect_window("Order of Turns")
    seen = " ".join(node.name for node in fight.nodes())
    assert "Ogre" in seen
    assert not [word for word in ["Assassin", "Ambush", "68", "28"] if word in seen]


def test_the_end_shares_out_the_experience(fight):
    fight.command("encounter", "damage", "Ambush", "Ogre", "68")
    fight.expect_words("Defeated")
    fight.open("e", "End Fight")
    fight.leave("Return")
    fight.expect_words("Tam gains 450 Experience Points")
    fight.find("push button", "Fight Again")


def test_a_fight_fits_in_a_narrow_window(fight):
    run("xdotool", "windowsize", fight.window_id(), 360, 600)
    fight.expect(lambda: fight.geometry()[2], 360)

    def right_edge():
        box = fight.find("push button", "Next Turn").box
        return box.x + box.width

    wait(lambda: right_edge() <= 360, "the toolbar to fit")


def test_pressing_a_creature_in_a_narrow_window_brings_its_actions_into_view(fight):
    fight.command("encounter", "add", "Ambush", "--foe=Wolf=12")
    run("xdotool", "windowsize", fight.window_id(), 360, 600)
    fight.expect(lambda: fight.geometry()[2], 360)

    def place_of_action():
        return next(
            node for node in fight.with_role("push button") if node.name.startswith("Unarmed")
        ).box.y

    wait(lambda: place_of_action() > 600, "the actions to stand under the order")
    wait(lambda: fight.focus().name.startswith("Tam"), "the focus on Tam in the order")
    fight.press("space")
    wait(lambda: place_of_action() < 600, "the actions to come into view")


def test_three_rounds_of_four_against_six(app):
    gather(app, PARTY)
    sides = [f"--party={name}" for name in PARTY] + ["--foe=Black Bear=6"]
    app.command("encounter", "new", "Ambush", "--ruleset=5e-2024", *sides)
    app.command("encounter", "start", "Ambush", "--seed=1")
    app.start().press("alt+5")
    app.expect_words("Round 1")
    while (turn := whose_turn(app))[0] <= 3:
        standing = each(app, "standing")
        foes = [how for name, how in standing.items() if name not in PARTY]
        if standing[turn[1]] == "up" and "up" in foes:
            app.press("1")
            wait(lambda: app.title() != "Hearthside", "the first action's dialog")
            app.leave("Return")
        app.press("n")
        wait(lambda before=turn: whose_turn(app) != before, "the next turn")
    left, most = each(app, "hp"), each(app, "max_hp")
    assert any(left[name] < most[name] for name in PARTY)
    assert any(left[name] < most[name] for name in left if name not in PARTY)


def test_typing_after_an_error_goes_back_to_the_field(fight):
    fight.open("d", "Damage or Heal")
    fight.press("alt+2")
    fight.type("abc\n")
    wait(lambda: fight.focus().role == "label", "the focus on the error")
    fight.type("12\n")
    fight.expect(lambda: each(fight, "hp")["Ogre"], 68 - 12)


def test_enter_takes_an_action_that_has_no_target(app):
    gather(app, ["Ilse"])
    app.command("sheet", "Ilse", "add", "False Life")
    app.command("encounter", "new", "Ambush", "--ruleset=5e-2024", "--party=Ilse", "--foe=Ogre")
    app.command("encounter", "initiative", "Ambush", "Ilse", "30")
    app.command("encounter", "start", "Ambush", "--seed=1")
    app.start().press("alt+5")
    app.expect_words("Round 1")
    app.open("a", "Actions of Ilse")
    app.type("false life\n")
    app.expect_window("False Life")
    app.leave("Return")
    app.expect_words("Ilse: False Life")
