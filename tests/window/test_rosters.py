"""One roster for each campaign."""


def pick(app, row):
    """Moves down an open picker to the row that starts with `row`, and takes it."""
    app.expect(lambda: any(name.startswith(row) for name in app.names("list item")), True)
    for _ in app.names("list item"):
        if app.focus().name.startswith(row):
            break
        app.press("Down")
    app.press("Return")


def rosters(app):
    return {roster["name"]: roster["characters"] for roster in app.command("rosters")}


def test_a_roster_is_made_renamed_remembered_deleted_and_brought_back(party):
    party.menu("f", "n")
    party.expect_window("New Roster")
    party.type("main\n")
    party.expect_words("There is already a roster called “Main”.")
    party.fill("n", "../x & <b>\n")
    party.expect_window("Hearthside")
    party.expect_words("Nobody is in the roster “../x & <b>” yet")
    party.open("shift+F2", "Rename Roster")
    party.type("North\n")
    party.expect(lambda: rosters(party), {"Main": 3, "North": 0})
    party.add("Finn", "--roster", "North")
    party.expect_rows("Finn")
    party.quit()

    party.start().expect_rows("Finn")
    party.menu("f", "d")
    party.expect_window("Delete the Roster “North”?")
    party.leave("alt+d")
    party.expect_rows("Ash", "Mira", "Zoë")
    assert rosters(party) == {"Main": 3}
    party.press("ctrl+z")
    party.expect_rows("Finn")
    party.press("ctrl+shift+z")
    party.expect_rows("Ash", "Mira", "Zoë")
    party.menu("f", "b")
    pick(party, "Deleted roster “North”")
    party.expect_rows("Finn")


def test_characters_are_moved_and_copied_between_rosters(party):
    party.open("ctrl+m", "Move to Roster")
    pick(party, "New Roster")
    party.expect_window("New Roster")
    party.type("North\n")
    party.expect_rows("Mira", "Zoë")
    party.open("ctrl+shift+m", "Copy to Roster")
    pick(party, "North, 1 character")
    party.expect_words("Copied “Mira” to “North”")
    party.open("ctrl+shift+o", "Switch Roster")
    pick(party, "North, 2 characters")
    party.expect_rows("Ash", "Mira")
    party.press("ctrl+z", "ctrl+z")
    party.expect(lambda: rosters(party), {"Main": 3, "North": 0})


def test_a_backup_is_restored_and_that_can_be_undone(party):
    party.menu("f", "b")
    party.expect_window("Restore from Backup")
    party.expect(lambda: party.focus().name.endswith("2 characters"), True)
    party.leave("Return")
    party.expect_rows("Ash", "Mira")
    party.press("ctrl+z")
    party.expect(party.stored, ["Ash", "Mira", "Zoë"])
