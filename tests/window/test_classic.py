"""Someone who has only Classic characters is not shown what only 5E has."""

from driver import wait


def menu_items(app, menu):
    app.press(f"alt+{menu}")
    wait(lambda: app.focus().role == "menu item", "the menu")
    items = app.names("menu item")
    app.press("Escape")
    wait(lambda: "menu" not in app.focus().role, "the menu to close")
    return " ".join(items)


def test_the_menus_grow_with_the_first_5e_character(party):
    fuller = [("c", "Level Up"), ("c", "Step by Step"), ("v", "Log of Rolls"), ("y", "Rest")]
    assert "Duplicate" in menu_items(party, "c")
    assert [item for menu, item in fuller if item in menu_items(party, menu)] == []
    party.add("Akra", "--ruleset", "5e-2024", race="Orc", profession="Cleric")
    party.expect_words("4 characters")
    assert [item for menu, item in fuller if item not in menu_items(party, menu)] == []


def test_searches_keep_to_classic(party):
    party.open("ctrl+k", "Roll, Explain or Look Up")
    party.type("poison")
    party.expect_words("Nothing matches.")
    party.leave("Escape")
    party.press("alt+4")
    party.expect_focus("Search the compendium")
    party.type("f")
    wait(lambda: "Fighter" in party.rows(), "Classic's professions")
    assert "Fireball" not in party.rows()
