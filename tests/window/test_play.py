"""A fight and a rest, played from the sheet's first screen and its log."""

import pytest
from driver import run, wait
from test_access import assert_everything_is_named


def hero(app, name, calling, scores, *actions, race="Human"):
    sets = [f"--set={score}" for score in scores.split()]
    app.add(name, "--ruleset", "5e-2024", *sets, race=race, profession=calling)
    for action in actions:
        app.command("sheet", name, *action)


def spells(*names):
    return [("add", name, "--kind", "spell") for name in names]


def button(app, start):
    def look():
        return [
            node for node in app.nodes() if "button" in node.role and node.name.startswith(start)
        ]

    return wait(look, f"a button that starts with {start!r}")[0]


def stored(app, name):
    return app.command("show", name)


def throw(app, typed):
    """Answers the question about real dice."""
    app.expect_window("What Did You Roll?")
    app.type(f"{typed}\n")
    app.expect_window("Hearthside")


def with_own_dice(app):
    app.click(button(app, "Type What My Own Dice Show"))


@pytest.fixture
def wizard(app):
    known = spells("Fire Bolt", "Magic Missile", "Shield", "Misty Step", "Fireball", "Haste")
    hero(app, "Ilse", "Wizard 5", "intelligence=16", *known)
    hero(app, "Tam", "Fighter 5", "strength=16")
    app.start().expect_focus("Ilse, Human Wizard 5")
    return app


def test_what_a_level_20_caster_needs_in_a_fight_is_on_the_first_screen(app):
    names = (
        "Light, Fire Bolt, Mage Hand, Ray of Frost, Chill Touch, Mage Armor, Magic Missile, "
        "Shield, Detect Magic, Web, Hold Person, Misty Step, Scorching Ray, Counterspell, "
        "Fireball, Fly, Haste, Dispel Magic, Banishment, Ice Storm, Polymorph, Cone of Cold, "
        "Wall of Force, Disintegrate, Chain Lightning, Forcecage, Teleport, Maze, Gate, Wish"
    )
    known = spells(*names.split(", "))
    hero(app, "Ilse", "Wizard 20", "intelligence=20", *known, ("condition", "prone"))
    app.start().resize(1366, 768)
    bottom = app.find("label", "Everything is saved as you go").box.y
    wanted = ["Hit Points 82", "Armour Class 10", "End Prone", "Wisdom Save +6", "Wish"]
    wanted += ["Spend one: Level 9 Slots", "Misty Step", "Counterspell"]
    for name in wanted:
        box = button(app, name).box
        assert 0 < box.y <= bottom - box.height, name


@pytest.mark.newest
def test_a_turn_is_an_attack_and_its_damage_and_the_focus_comes_back(app):
    hero(app, "Pip", "Rogue 3", "dexterity=16", ("add", "Rapier", "--equip"))
    with_own_dice(app.start())
    app.click(button(app, "Rapier Attack +5"))
    throw(app, "12")
    app.expect_focus("Damage")
    app.expect_words("Rapier Attack: 17")
    assert_everything_is_named(app)
    app.click(button(app, "Advantage"))
    throw(app, "20")
    app.expect_words("Rapier Attack (Advantage): 25")
    app.expect_focus("Critical Damage")
    app.press("Return")
    throw(app, "3 5")
    app.expect_focus("Rapier Attack +5")
    app.click(button(app, "With Sneak Attack"))
    throw(app, "14")
    app.expect_words("11 piercing from Rapier, 14 piercing from Sneak Attack")


def test_advantage_that_is_chosen_first_is_for_one_roll_and_cancels(app):
    hero(app, "Tam", "Fighter 1", "strength=10", ("condition", "poisoned"))
    app.start().click(button(app, "Next roll: Advantage"))
    app.click(button(app, "Strength Modifier"))
    app.expect_words("Disadvantage from Poisoned is cancelled out")
    app.click(button(app, "Dexterity Modifier"))
    app.expect_words("Dexterity Modifier (Disadvantage): ")
    assert not app.shows("2d20")


def test_real_dice_are_remembered(app):
    hero(app, "Tam", "Fighter 1", "strength=10")
    with_own_dice(app.start())
    app.click(button(app, "Strength Modifier"))
    throw(app, "7")
    app.quit()
    app.start().click(button(app, "Strength Modifier"))
    throw(app, "9")
    app.expect_words("Strength Modifier: 9")


def test_a_narrow_sheet_begins_with_hit_points_and_actions(wizard):
    wizard.resize(360, 700)
    wizard.click(wizard.find("list item", "Ilse, Human Wizard 5"))

    def is_in_order():
        names = ["Hit Points 22", "Fire Bolt", "Armour Class", "Strength Modifier"]
        tops = [button(wizard, name).box.y for name in names]
        return tops == sorted(set(tops)) and 0 < tops[1] < 500

    wait(is_in_order, "hit points and then the actions")


def test_the_focus_goes_from_ray_to_ray(app):
    hero(app, "Ilse", "Wizard 3", "intelligence=16", *spells("Scorching Ray"))
    app.start().resize(1366, 768)
    with_own_dice(app)
    app.click(button(app, "Scorching Ray"))
    app.expect_window("What Did You Roll?")
    app.type("10\t10\t10\n")
    for total in [3, 4, 5]:
        app.expect_focus("Damage")
        app.press("Return")
        throw(app, total)
        app.expect_words(f"Scorching Ray: {total} fire")


def test_a_spell_is_cast_from_a_higher_slot_until_none_is_left(wizard):
    wizard.click(button(wizard, "Magic Missile"))
    wizard.expect_window("Magic Missile")
    assert_everything_is_named(wizard)
    wizard.tab_to("Pay with")
    wizard.press("Down", "Down")
    wizard.expect_words("5 × 1d4+1 force")
    wizard.leave("Return")
    wizard.expect_words("Cast Magic Missile at level 3")
    wizard.click(button(wizard, "Fireball, 8d6 fire · DC 14 Dexterity save"))
    wizard.expect_words("DC 14 Dexterity save, for half")
    wizard.click(button(wizard, "Fireball"))
    wizard.expect_words("no spell slot")
    wizard.press("ctrl+z")
    wizard.expect_words("Undone")
    wizard.expect(lambda: stored(wizard, "Ilse")["resources"]["spell_slots_3"], 1)


def test_a_spell_on_a_friend_leaves_them_when_concentration_is_lost(wizard):
    wizard.click(button(wizard, "Haste"))
    wizard.expect_window("Haste")
    wizard.tab_to("On Tam")
    wizard.press("space")
    wizard.leave("Return")
    wizard.find("list item", "Ilse, Concentrating · Human Wizard 5")
    wizard.expect(lambda: stored(wizard, "Tam")["derived"]["armor_class"], 12)
    with_own_dice(wizard)
    wizard.press("ctrl+j")
    wizard.expect_focus("Amount of damage or healing")
    wizard.type("5 fire\n")
    wizard.expect_focus("Roll the Constitution Save")
    wizard.press("Return")
    throw(wizard, "9")
    wizard.expect_focus("End Concentration")
    wizard.press("Return")
    wizard.expect_focus("Amount of damage or healing")
    wizard.expect(lambda: [one["name"] for one in stored(wizard, "Tam")["effects"]], ["Lethargy"])
    wizard.type("20\n")
    wizard.find("list item", "Ilse, Dying · Human Wizard 5")
    wizard.expect_words("Now unconscious")
    wizard.click(button(wizard, "Roll the Death Save"))
    throw(wizard, "9")
    wizard.expect_words("Death Save Failures: 1 of 3")
    wizard.click(wizard.find("list item", "Tam, Human Fighter 5"))
    wizard.expect_words("Haste, from Ilse")


def test_a_short_rest_is_one_dialog_and_one_undo(wizard):
    for action in [("damage", "10"), ("spend", "spell_slots_3")]:
        wizard.command("sheet", "Ilse", *action)
    button(wizard, "Spend one: Level 3 Slots 1 of 2")
    wizard.click(button(wizard, "Short Rest"))
    wizard.expect_window("Short Rest")
    wizard.tab_to("What your own die showed")
    wizard.type("4\n")
    wizard.expect_words("Hit Points: 16 of 22")
    wizard.tab_to("Use Arcane Recovery")
    wizard.press("space")
    wizard.expect_words("Level 3 Slots: 2 of 2")
    assert_everything_is_named(wizard)
    wizard.leave("Return")

    def counts():
        held = stored(wizard, "Ilse")["resources"]
        return [held[key] for key in ["hp", "hit_dice_d6", "spell_slots_3", "arcane_recovery"]]

    wizard.expect(counts, [16, 4, 2, 0])
    wizard.press("ctrl+z")
    wizard.expect(counts, [12, 5, 1, 1])
    wizard.click(button(wizard, "Long Rest"))
    wizard.click(button(wizard, "Change Prepared Spells"))
    wizard.click(wizard.find("check box", "Haste prepared"))
    wizard.expect_words("Wizard: 4 of 9 prepared")


def test_a_favourite_comes_first_and_the_list_folds_away(wizard):
    wizard.press("F9")
    wizard.expect_focus("Sheet of Ilse")
    wait(
        lambda: 0 < button(wizard, "Strength Modifier").box.x < 200, "the sheet to fill the window"
    )
    wizard.tab_to("Fireball")
    wizard.open("shift+Return", "Fireball")
    wizard.press("alt+f")
    wizard.leave("Escape")
    wait(lambda: button(wizard, "Fireball").box.y < button(wizard, "Fire Bolt").box.y)
    wizard.press("F9")
    wizard.expect_focus("Ilse, Human Wizard 5")


def test_a_druid_fights_as_a_beast(app):
    hero(app, "Fern", "Druid 2", "wisdom=16")
    app.start().click(button(app, "Wild Shape, "))
    app.expect_window("Wild Shape")
    app.tab_to("Shape")
    app.press("w")
    app.expect_focus("Shape: Wolf, CR 1/4")
    app.expect_words("Speed 40 ft")
    assert not app.shows("Hit Points 11")
    assert_everything_is_named(app)
    app.leave("Return")
    button(app, "Bite, +4 to hit · 1d6+2 piercing")
    app.click(button(app, "End Wild Shape"))
    button(app, "Unarmed Strike Attack")


def test_a_multiattack_keeps_its_buttons_after_the_first_part(app):
    hero(app, "Fern", "Druid 4", "wisdom=16")
    app.command("sheet", "Fern", "use", "Wild Shape", "--form", "Ape")
    app.start().click(button(app, "Multiattack"))
    app.click(app.find("push button", "Fist"))
    app.expect_words("Used Fist")
    app.find("push button", "Fist")


def test_an_item_is_attuned_a_potion_drunk_and_a_price_paid(app):
    gear = [("add", "Cloak of Protection"), ("add", "Potion of Healing"), ("set", "gp", "1")]
    hero(app, "Tam", "Fighter 5", "strength=16", *gear, ("damage", "20"))
    app.start().click(button(app, "Gear tab"))
    app.click(button(app, "Attuned to Cloak of Protection"))
    app.expect_words("Attuned to 1 of 3")
    app.click(button(app, "Use Potion of Healing"))
    app.expect_words("Healed")
    app.open("ctrl+k", "Roll, Explain or Look Up")
    app.type("pay\n")
    app.expect_window("Pay")
    assert_everything_is_named(app)
    app.type("3 sp\n")
    app.expect_words("Paid 1 gp, and got 7 sp back")


def test_a_held_key_spends_one_slot_and_each_press_another(wizard):
    wizard.press("ctrl+j")
    wizard.tab_to("Spend one: Level 1 Slots 4 of 4")
    run("xdotool", "keydown", "Return", "sleep", "1.2", "keyup", "Return")
    wizard.press("space")
    # A level 5 wizard has four.
    button(wizard, "Spend one: Level 1 Slots 2 of 4")
    wait(lambda: stored(wizard, "Ilse")["resources"]["spell_slots_1"] == 2, "two slots spent")


def test_a_scroll_is_given_its_spell_and_cast_once(app):
    hero(app, "Tam", "Wizard 2", "intelligence=10", ("add", "Spell Scroll, Level 1"))
    app.start().expect_focus("Tam, Human Wizard 2")
    app.click(app.find("push button", "Gear tab"))
    app.click(button(app, "Spell Scroll, Level 1"))
    wait(lambda: app.title() != "Hearthside", "the scroll's description")
    app.click(button(app, "Edit"))
    app.expect_window("Edit Gear")
    app.tab_to("Spell:")
    app.type("ggg")
    app.expect_focus("Spell: Guiding Bolt")
    assert_everything_is_named(app)
    app.leave("alt+s")
    app.click(button(app, "Cast Guiding Bolt from"))
    app.expect_window("Guiding Bolt")
    app.leave("Return")
    app.expect_words("radiant")
    wait(lambda: "Spell Scroll" not in str(stored(app, "Tam")), "the scroll to be used up")


def test_a_list_that_is_scrolled_out_of_the_window_comes_back_before_it_opens(wizard):
    wizard.resize(640, 420)
    wizard.press("alt+Right")
    wizard.tab_to("Type of damage")
    kinds = wizard.focus()
    wait(lambda: 0 < kinds.box.y < 420, "the list to be in view")
    wizard.point_at(kinds)
    run("xdotool", "click", "--repeat", 30, "--delay", 20, "5")
    wait(lambda: kinds.box.y < -40, "the list to leave the window")
    wizard.press("Return")
    wait(lambda: kinds.box.y > 0, "the list to come back")


@pytest.mark.newest
def test_a_casters_many_actions_fit_a_low_window_with_no_warning(app):
    app.add("Akra", "--ruleset", "5e-2024", "--level", "2", race="Orc", profession="Cleric")
    app.add("Ilse", "--ruleset", "5e-2024", "--level", "9", race="Human", profession="Wizard")
    app.command("sheet", "Ilse", "choose", "--auto", "--seed", "1")
    app.start().expect_focus("Akra, Orc Cleric 2")
    app.resize(1366, 566)
    app.press("Down", "alt+Right")
    app.expect_focus("Sheet of Ilse")
