"""Building a character in a real ruleset, and playing from their sheet."""

from driver import PROJECT, wait
from test_access import assert_everything_is_named


def cleric(app, *actions):
    choices = {"race": "Orc", "profession": "Cleric"}
    app.add("Akra", "--ruleset", "5e-2024", "--level", "5", "--set", "dexterity=14", **choices)
    for action in actions:
        app.command("sheet", "Akra", *action)
    app.start()
    wait(lambda: app.focus().name.endswith("Orc Cleric 5"), "the focus on Akra")
    return app


def look_up(app, typed, title):
    app.open("ctrl+k", "Roll, Explain or Look Up")
    app.type(f"{typed}\n")
    app.expect_window(title)


def expect_stored(app, key, part, value):
    app.expect(lambda: app.command("list")[0][key].get(part), value)


def test_a_cleric_is_built_by_point_buy_equipped_hurt_and_rested(app):
    app.start().open("ctrl+n", "Create New Character")
    app.type("Akra")
    app.press("shift+Tab")
    app.expect_focus("Rules: Classic")
    app.press("Down", "Down")
    app.expect_words("Species")
    app.tab_to("Class")
    app.press("c", "Tab", "5")
    app.tab_to("Species")
    app.press("o")
    app.tab_to("Scores")
    app.press("p")
    app.expect_words("27 left")
    for name, score in [("Dexterity", 14), ("Constitution", 15), ("Wisdom", 15), ("Charisma", 11)]:
        app.tab_to(name)
        app.type(str(score))
    app.expect_words("These scores cost 1 point too many.")
    app.press("Down")
    app.expect_words("0 left")
    assert_everything_is_named(app)
    app.leave("Return")
    app.expect_rows("Akra")
    app.find("push button", "Hit Points 38 of 38")

    app.press("alt+Prior", "alt+Prior")
    app.expect_focus("Gear tab")
    for gear in ["Chain Shirt", "Shield"]:
        app.tab_to("Add Gear")
        app.open("space", "Add Gear")
        app.type(f"{gear}\n")
        app.expect_window("Hearthside")
        app.find("check box", f"{gear} equipped")
        app.expect_focus("Add Gear")
        app.press("shift+Tab", "shift+Tab")
        app.expect_focus(f"{gear} equipped")
        app.press("space")
        app.expect_words(f"Equipped “{gear}”")
        app.expect_focus(f"{gear} equipped")
    look_up(app, "armour", "Armour Class")
    app.expect_focus("AC 17 = Chain Shirt 13 + Dexterity 2 (at most 2) + Shield 2")
    app.leave("Escape")

    app.press("ctrl+j")
    app.expect_focus("Amount of damage or healing")
    app.type("12\n")
    app.find("push button", "Hit Points 26 of 38")
    app.tab_to("Long Rest")
    app.press("space")
    app.find("push button", "Hit Points 38 of 38")
    app.press("ctrl+z")
    app.find("push button", "Hit Points 26 of 38")
    expect_stored(app, "resources", "hp", 26)


def test_a_skill_is_rolled_into_the_log_and_joins_the_tray_s_history(app):
    cleric(app, ["condition", "poisoned"])
    look_up(app, "stealth", "Hearthside")
    app.expect_words("Stealth (Disadvantage): ")
    app.press("F6")
    app.tab_to("Explain or Adjust It")
    app.open("space", "Stealth")
    app.expect_words("because of: Poisoned")
    assert_everything_is_named(app)
    app.leave("alt+a")
    app.expect_words("Advantage is cancelled out")
    app.open("ctrl+r", "Dice Tray")
    wait(lambda: sum("Akra, Stealth" in name for name in app.names("list item")) == 2)


def test_an_override_is_marked_and_can_be_removed(app):
    cleric(app)
    look_up(app, "speed", "Speed")
    app.fill("n", "<b>Boots & all")
    app.fill("m", "many")
    app.press("alt+o")
    app.expect_words("must be a whole number")
    app.fill("m", "40")
    app.leave("alt+o")
    app.click(app.find("push button", "Speed 40 ft, overridden"))
    app.expect_window("Speed")
    app.tab_to("Remove <b>Boots & all")
    app.leave("space")
    app.find("push button", "Speed 30 ft")


def test_a_level_up_is_previewed_and_its_points_placed(app):
    cleric(app)
    app.open("ctrl+l", "Level 6")
    app.expect_words("28 → 33")
    app.fill("d", "8")
    app.expect_words("28 → 36")
    assert_everything_is_named(app)
    app.leave("ctrl+Return")
    app.find("push button", "Hit Points 36 of 36")
    app.press("alt+Prior")
    app.tab_to("Place 2 Points")
    app.open("space", "Place Points")
    app.press("2")
    app.expect_words("0 points left")
    assert_everything_is_named(app)
    app.leave("alt+s")
    expect_stored(app, "attributes", "strength", 12)


def test_an_entry_carries_a_bonus_and_uses(app):
    cleric(app).press("alt+Prior")
    app.tab_to("Add Feature")
    app.open("space", "Add Feature")
    app.open("Return", "New Feature")
    app.type("Nimble")
    app.fill("u", "proficiency_bonsu")
    app.press("alt+b")
    wait(lambda: app.focus().name.startswith("Bonus to"))
    app.press("i")
    wait(lambda: app.focus().name.startswith("Bonus to: I"))
    assert_everything_is_named(app)
    app.press("ctrl+Return")
    app.expect_words("did you mean “proficiency_bonus”?")
    app.fill("u", "proficiency_bonus")
    app.leave("Return")
    app.click(app.find("push button", "One less: Nimble 3 of 3"))
    app.expect_focus("One less: Nimble 2 of 3")
    assert app.command("list")[0]["sheet"]["entries"][0]["bonuses"][0]["amount"] == "1"


def test_a_death_save_is_counted_and_notes_are_not_lost_to_escape(app):
    cleric(app, ["set", "hp", "0"])
    look_up(app, "death", "Hearthside")
    counted = {"hp", "death_successes", "death_failures"}
    wait(lambda: any(app.command("list")[0]["resources"].get(key) for key in counted))
    app.press("alt+Prior")
    app.tab_to("Write Notes")
    app.open("space", "Notes")
    app.type("Owes the ferryman")
    app.open("Escape", "Discard What You Wrote?")
    app.open("Escape", "Notes")
    app.leave("ctrl+Return")
    expect_stored(app, "sheet", "notes", "Owes the ferryman")


def test_every_tab_is_named_and_fits_a_narrow_window(app):
    cleric(app, ["add", "Arrows"], ["add", "Longsword", "--equip"], ["damage", "28"])
    app.resize(360, 600)
    app.press("ctrl+j")
    app.expect_focus("Amount of damage or healing")
    wait(lambda: app.focus().box.y < 560, "the field to come into view")
    for tab in ["Skills", "Spells", "Gear", "Story", "Play"]:
        app.press("alt+Next")
        app.expect_focus(f"{tab} tab")
        assert_everything_is_named(app)
        buttons = [node for node in app.nodes() if node.role == "push button"]
        wait(
            lambda nodes=buttons: all(n.box.x + n.box.width <= 360 for n in nodes),
            f"{tab} to fit",
        )


def test_generated_characters_are_one_undo_step_and_make_a_party(party):
    party.open("ctrl+shift+g", "Generate Characters")
    party.type("5\t")
    party.press("c")
    party.fill("t", "townsfolk")
    assert_everything_is_named(party)
    party.leave("Return")
    party.expect_words("Generated 5 characters")
    party.press("ctrl+f")
    party.type("townsfolk")
    party.expect_words("5 of 8")
    party.open("ctrl+t", "Party")
    assert sum("Willpower" in node.name for node in party.nodes() if node.role != "label") == 5
    party.leave("Escape")
    party.press("Escape", "ctrl+z")
    party.expect(party.stored, ["Ash", "Mira", "Zoë"])


def test_a_ruleset_is_added_from_the_menu(app):
    app.start().menu("f", "a")
    app.choose_file("Add a Ruleset", PROJECT / "tests/fixtures/v1/ruleset.json")
    app.expect_words("Added the ruleset “Six Approaches”")
    app.command("generate", "--ruleset", "approaches")
    app.expect_words("Fate Points")
    app.open("F1", "About Hearthside")
    app.expect_words("Yochai Gal")


def test_damage_is_undone_from_where_it_was_dealt_and_the_focus_stays_near_what_goes(app):
    cleric(app, ["add", "Torch"], ["add", "Torch"]).press("ctrl+j")
    app.expect_focus("Amount of damage or healing")
    app.type("5\n")
    app.find("push button", "Hit Points 23 of 28")
    wait(lambda: "Took 5 damage" in app.focus().accessible.get_description(), "it to be spoken")
    app.press("ctrl+z")
    app.find("push button", "Hit Points 28 of 28")
    app.press("alt+Prior", "alt+Prior")
    app.tab_to("One less: Torch")
    app.press("space")
    wait(lambda: app.focus().name.startswith("Torch"), "the focus on the torch")


def test_a_decimal_comma_is_refused_as_damage(app):
    cleric(app).press("ctrl+j")
    app.expect_focus("Amount of damage or healing")
    app.type("1,5\n")
    app.expect_words("The amount must be a whole number")
    app.find("push button", "Hit Points 28 of 28")


def test_a_bonus_is_taken_off_an_entry_and_then_the_entry_removed(app):
    cleric(app).press("alt+Prior")
    app.tab_to("Add Feature")
    app.open("space", "Add Feature")
    app.open("Return", "New Feature")
    app.type("Nimble")
    for amount in "23":
        app.press("alt+b")
        wait(lambda: app.focus().name.startswith("Bonus to"))
        app.tab_to("Amount of the bonus")
        app.type(amount)
    app.press("alt+n")
    app.expect_focus("Name")
    app.tab_to("Remove This Bonus")
    app.press("space")
    app.expect_focus("Add a Bonus")
    app.leave("alt+s")
    entry = wait(lambda: [n for n in app.with_role("push button") if n.name.startswith("Nimble,")])

    def entries():
        return app.command("list")[0].get("sheet", {}).get("entries")

    (bonus,) = wait(entries)[0]["bonuses"]
    assert bonus["amount"] == "3"
    app.click(entry[0])
    app.expect_window("Edit Feature")
    app.leave("alt+m")
    wait(lambda: not entries(), "the entry to go")


def test_a_condition_is_found_by_name_and_ends_with_a_word(app):
    cleric(app).open("ctrl+k", "Roll, Explain or Look Up")
    app.type("concentrating\n")
    app.expect_window("Hearthside")
    app.expect_words("Now concentrating")
    app.press("ctrl+j")
    app.expect_focus("Amount of damage or healing")
    app.type("60\n")
    app.expect_words("No longer concentrating")


def test_the_party_stays_as_it_was_ticked(party):
    party.open("ctrl+t", "Party")
    party.press("space")
    party.tab_to("Search for characters to tick")
    party.type("mira")
    party.tab_to("Clear All Who Match")
    party.press("space")
    party.expect_words("2 characters ticked")
    party.leave("Escape")
    party.open("ctrl+t", "Party")
    members = [node.name for node in party.nodes() if "Strength 50" in node.name]
    assert [name.partition(",")[0] for name in members] == ["Ash", "Zoë"]


def test_a_narrow_party_table_keeps_its_last_row_clear_of_the_scroll_bar(party):
    party.resize(360, 700)
    party.open("ctrl+t", "Party")

    def gap():
        nodes = party.nodes()
        last = next(node.box for node in nodes if node.name.startswith("Zoë, Strength"))
        bars = [node.box for node in nodes if node.role == "scroll bar"]
        return [bar.y - last.y - last.height for bar in bars if bar.width > bar.height > 0]

    wait(lambda: gap() and min(gap()) >= 0, lambda: f"room above the bar, but found {gap()}")


def test_gear_with_buttons_and_charges_stays_clear_of_the_log(app):
    app.add("Ilse", "--ruleset=5e-2024", race="Human", profession="Wizard")
    app.command("sheet", "Ilse", "add", "Robe of Stars", "--equip")
    app.start().click(app.find("push button", "Gear tab"))
    wait(lambda: any(name.startswith("One more: Robe") for name in app.names("push button")), "it")
    app.expect_idle()
    log = app.find("push button", "Next roll: Advantage").box
    more = next(
        one for one in app.with_role("push button") if one.name.startswith("One more: Robe")
    )
    assert more.box.x + more.box.width <= log.x
