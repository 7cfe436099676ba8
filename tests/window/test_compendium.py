"""The Compendium page, descriptions on a sheet, and entries and packs of one's own."""

import json

import pytest
from driver import wait
from test_access import assert_everything_is_named


@pytest.fixture
def mira(app):
    app.add("Mira", "--ruleset", "5e-2024", "--level", "5", profession="Wizard")
    return app


def look_up(app, words, first):
    app.press("alt+4", "ctrl+f")
    app.expect_focus("Search the compendium")
    app.type(words)
    wait(lambda: [row for row in app.names("list item")[:1] if row.startswith(first)], first)


def entries(app):
    return app.command("show", "Mira").get("sheet", {}).get("entries", [])


def expect_card(app, title):
    wait(lambda: app.focus().name.startswith(f"{title}. "), f"the card of {title}")


def test_a_spell_is_found_in_spite_of_a_slip_and_added_in_one_step(mira):
    look_up(mira.start(), "fierball", "Fireball, Level 3 evocation")
    mira.press("ctrl+Return")
    mira.expect_words("Added “Fireball”")
    mira.find("push button", "Added to Mira")
    assert wait(lambda: entries(mira))[0]["content_id"] == "srd-2024/spell/fireball"
    mira.press("Return")
    expect_card(mira, "Fireball")
    mira.press("ctrl+z")
    wait(lambda: not entries(mira), "the spell to go")


def test_the_search_is_one_key_from_a_paragraph(mira):
    look_up(mira.start(), "fireball", "Fireball")
    mira.press("Return")
    expect_card(mira, "Fireball")
    mira.press("Tab")
    wait(lambda: mira.focus().role == "label", "a paragraph with dice in it")
    mira.press("ctrl+f")
    mira.expect_focus("Search the compendium")


def test_a_stat_block_that_was_wide_fits_a_narrow_window(mira):
    look_up(mira.start(), "lich", "Lich")
    mira.press("Return")
    expect_card(mira, "Lich")
    assert mira.focus().box.width > 700
    mira.resize(360, 700)
    wait(lambda: mira.focus().box.width <= 360 - 2 * 12, "the card to fit between its margins")


def test_filters_narrow_the_list(mira):
    mira.start().press("alt+4")
    mira.expect_words(" entries")
    mira.tab_to("Kind: Everything")
    mira.press("Down")
    mira.expect_words("339 entries")
    for name, key in [("Class", "p"), ("Ritual", "r")]:
        mira.tab_to(f"{name}: ")
        mira.press(key)
    # The first-level rituals of the SRD's paladin list, and its one of the second.
    mira.expect_rows(
        "Detect Magic", "Detect Poison and Disease", "Gentle Repose", "Purify Food and Drink"
    )


def test_dice_in_a_card_roll_and_a_condition_opens_in_its_place(mira):
    look_up(mira.start(), "wolf", "Wolf, CR 1/4")
    mira.press("Return")
    expect_card(mira, "Wolf")
    mira.tab_to("Roll Strength check, +2")
    mira.press("space")
    mira.expect_words("Wolf, Strength check · 1d20 + 2")
    # A paragraph keeps the focus while Tab goes through its links.
    wait(lambda: mira.focus().name.startswith("Bite.") or mira.press("Tab") or mira.expect_idle())
    mira.press("Tab", "Return")
    mira.expect_words("Wolf, Bite · 1d6+2")
    mira.press("Tab", "Return")
    expect_card(mira, "Prone")
    mira.press("alt+Left")
    expect_card(mira, "Wolf")


def test_a_magic_weapon_asks_which_it_is(mira):
    look_up(mira.start(), "flame tongue", "Flame Tongue")
    mira.open("ctrl+Return", "Which Flame Tongue?")
    mira.type("rapier\n")
    assert wait(lambda: entries(mira))[0]["like"] == "Rapier"


def test_the_quick_search_works_from_a_game_with_the_characters_own_first(mira):
    mira.command("sheet", "Mira", "add", "Wall of Fire")
    mira.start().press("alt+2")
    mira.expect_focus("Classic")
    mira.open("ctrl+k", "Roll, Explain or Look Up")
    mira.type("fire")
    wait(lambda: "Fire Bolt, Evocation cantrip · Sorcerer, Wizard" in mira.names("list item"))
    assert mira.names("list item")[0] == "Wall of Fire, On Mira’s sheet"
    mira.open("Return", "Wall of Fire")
    mira.expect_words("5d8 fire damage")
    mira.leave("Escape")
    mira.expect_focus("Classic")


def test_a_typed_entry_offers_to_link_and_keeps_its_numbers(mira):
    mira.command("sheet", "Mira", "add", "Cloak of Protection", "--bonus", "armor_class=2")
    mira.start().open("ctrl+k", "Roll, Explain or Look Up")
    mira.type("cloak of prot")
    mira.open("Return", "Edit Gear")
    mira.expect_words("keeps your numbers")
    mira.leave("alt+k")
    cloak = wait(lambda: [entry for entry in entries(mira) if "content_id" in entry])[0]
    assert cloak["content_id"] == "srd-2024/magic-item/cloak-of-protection"
    assert cloak["bonuses"] == [{"to": "armor_class", "amount": "2"}]


def test_a_duplicate_is_edited_in_a_form_and_goes_into_a_pack_of_ones_own(mira):
    look_up(mira.start(), "fireball", "Fireball")
    mira.open("ctrl+d", "Duplicate Fireball")
    mira.type("Frost <Ball>")
    mira.tab_to("Range")
    mira.type("far")
    # Unlike Enter, which presses the default button a moment later, this tries to save at once.
    mira.press("ctrl+s")
    mira.expect_words("“far” is no range")
    mira.expect_idle()
    mira.press("ctrl+a")
    mira.type("45")
    mira.expect_words("45\N{NO-BREAK SPACE}ft")
    mira.open("Escape", "Discard What You Wrote?")
    mira.open("Escape", "Duplicate Fireball")
    mira.leave("ctrl+s")
    mira.expect_words("Saved “Frost <Ball>” in your own pack")
    saved = mira.command("compendium", "show", "Frost <Ball>")
    assert (saved["pack"], saved["mechanics"]["actions"][0]["range"]) == ("personal-5e-2024", 45)
    assert saved["damage"] == [{"dice": "8d6", "type": "fire"}]
    wait(lambda: "Frost <Ball>, Level 3 evocation" in mira.names("list item"), "its row")
    mira.expect_idle()
    mira.menu("e", "l")
    mira.expect_window("Delete Frost <Ball>?")
    mira.leave("alt+d")
    mira.expect_words("Deleted “Frost <Ball>”")
    assert "Undo Last Edit" not in mira.names("push button")
    assert mira.command("packs")[-1]["entries"] == 0


def test_a_pack_named_at_launch_is_previewed_added_and_removed(mira, tmp_path):
    feats = [{"name": "Stubborn", "note": "You never give in."}]
    pack = {"format": "hearthside-pack", "version": 1, "id": "ours", "compendium": {"feat": feats}}
    (tmp_path / "ours.json").write_text(json.dumps(pack))
    mira.launch(tmp_path / "ours.json").expect_window("Add a Pack")
    mira.expect_words("Text only")
    mira.expect_words("It is for 5E (2014) and 5E (2024).")
    assert_everything_is_named(mira)
    mira.leave("alt+a")
    mira.expect_words("You never give in.")
    mira.expect_words("Added the pack “ours”")
    mira.menu("f", "l")
    mira.expect_window("Packs")
    mira.find("push button", "Remove ours")
    mira.tab_to("Remove ours")
    mira.open("space", "Remove “ours”?")
    mira.open("alt+r", "Packs")
    mira.expect_words("Removed the pack “ours”.")
    assert all(one["built_in"] for one in mira.command("packs"))
