"""Importing, exporting and printing."""

import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from driver import BINARY, PATIENCE, run, wait
from test_access import assert_everything_is_named

OTHER_TOOLS = Path(__file__).parents[1] / "fixtures/other-tools"
HEADINGS = "name,class,race,str,Player\n"


def sheet(tmp_path, rows, headings=HEADINGS):
    (tmp_path / "party.csv").write_text(headings + rows)
    return tmp_path / "party.csv"


@pytest.mark.newest
def test_an_import_is_previewed_and_is_one_undo_step(party, tmp_path):
    path = sheet(tmp_path, "Mira,Wizard,Elf,9,Ann\nBo,Rogue,<b>Orc,8,\nBad,Rogue,Elf,101,\n")
    party.press("ctrl+i")
    party.choose_file("Import Characters", path)
    party.expect_window("Import")
    party.expect_words("2 characters found for “Main”. 1 character already there. 1 bad row")
    party.expect_words("Row 4, column D (str), is “101”")
    party.expect_words("These columns are left out: E (Player).")
    party.expect_words("Race “<b>Orc” is not in Classic")
    assert not party.find("push button", "Import").has("sensitive")
    assert_everything_is_named(party)
    party.tab_to("Mira is already there")
    party.press("r", "alt+s")
    wait(lambda: party.find("push button", "Import").has("sensitive"))
    party.leave("alt+i")
    party.expect_words("Imported 2 characters (1 replaced)")
    assert party.command("show", "Mira")["profession"] == "Wizard"
    party.press("ctrl+z")
    party.expect(party.stored, ["Ash", "Mira", "Zoë"])
    assert party.command("show", "Mira")["profession"] == "Rogue"


def test_a_file_named_at_a_second_launch_has_its_columns_matched_by_hand(party, tmp_path):
    path = sheet(tmp_path, "Wren;Rogue;12\n", headings="Wer;Class;STR\n")
    subprocess.run([BINARY, path], env=party.environment, timeout=PATIENCE, check=True)
    party.expect_window("Import")
    party.expect_words("No column holds the characters’ names")
    party.tab_to("A (Wer)")
    party.press("n")
    party.expect_words("1 character found")
    party.expect_focus("A (Wer): Name")
    party.leave("alt+i")
    party.expect_focus("Wren, Rogue")


def test_an_encoding_that_is_not_guessed_is_picked_in_the_preview(app, tmp_path):
    path = tmp_path / "party.csv"
    path.write_text("name,class\nŁucja Dąbrowska,Rogue\n", encoding="utf-16-le")
    app.launch(path).expect_window("Import")
    app.expect_words("name its encoding")
    app.tab_to("Encoding")
    app.press("Down", "Down")
    app.expect_words("1 character found")
    app.leave("alt+i")
    app.expect(app.stored, ["Łucja Dąbrowska"])


def test_a_sheet_of_a_workbook_is_picked_in_the_preview(app, tmp_path):
    def table(name, *cells):
        rows = (f"<table-row><table-cell><p>{one}</p></table-cell></table-row>" for one in cells)
        return f'<t:table t:name="{name}">{"".join(rows)}</t:table>'

    tables = table("Old", "Name", "Ash") + table("Thursday", "Name", "Mira", "Wren")
    with zipfile.ZipFile(tmp_path / "party.ods", "w") as book:
        book.writestr("content.xml", f"<d>{tables}</d>")
    app.launch(tmp_path / "party.ods").expect_window("Import")
    app.expect_words("1 character found")
    app.tab_to("Sheet")
    app.press("t")
    app.expect_words("2 characters found")
    app.leave("alt+i")
    app.expect(app.stored, ["Mira", "Wren"])


def test_a_monster_comes_in_and_is_kept_in_the_compendium(app):
    app.launch(OTHER_TOOLS / "foundry-monster.json").expect_window("Import")
    app.expect_words("Fen Matron")
    app.press("alt+k")
    wait(lambda: app.find("check box", "Keep monsters in the compendium too").has("checked"))
    app.leave("alt+i")
    app.expect_words("Imported “Fen Matron” (1 also in the compendium)")
    app.expect_words("Marsh Gas")
    app.expect_words("Stat Block")
    assert not app.shows("Choices Left") and not app.shows("has no place for")
    assert app.command("compendium", "show", "Fen Matron")["max_hp"] == 65


def test_a_file_dropped_on_the_window_is_previewed(party, tmp_path):
    left, top, *_ = party.geometry()
    program = Path(__file__).with_name("drag_source.py")
    source = subprocess.Popen([sys.executable, program, sheet(tmp_path, "Bo,Rogue,Elf,8,\n")])
    try:
        party.expect(party.title, "Files")
        run("xdotool", "windowmove", "--sync", party.window_id(), 0, 0)
        run("xdotool", "mousemove", 30, 30, "sleep", 0.5, "mousedown", 1, "sleep", 0.5)
        for x, y in [(50, 50), (80, 80), (left + 400, top + 300), (left + 500, top + 350)]:
            run("xdotool", "mousemove", x, y, "sleep", 0.5)
        run("xdotool", "mouseup", 1)
        wait(lambda: "Import" in [window.name for window in party.windows()], "the preview")
    finally:
        source.terminate()
        source.wait()
    party.expect_words("1 character found")


def test_a_long_import_can_be_cancelled_and_a_shorter_one_comes_in(app, tmp_path):
    path = sheet(tmp_path, "Thug,Rogue,Elf,9,\n" * 400_000)
    app.launch(path).expect_window("Import")
    app.find("progress bar", "Reading…")
    app.leave("Escape")
    assert app.stored() == []
    app.press("ctrl+i")
    app.choose_file("Import Characters", sheet(tmp_path, "Thug,Rogue,Elf,9,\n" * 2_500))
    app.expect_window("Import")
    app.expect_words("And 2,450 more, 2,449 of them with notes")
    app.leave("alt+i")
    app.expect_words("Imported 2,500 characters")
    app.press("ctrl+z")
    app.expect_words("Pull Up a Chair")


def test_those_ticked_are_exported(party, tmp_path):
    party.open("ctrl+e", "Export")
    party.press("m", "Tab", "Down", "Down")
    party.tab_to("Zoë")
    party.press("space")
    assert_everything_is_named(party)
    party.press("alt+r")
    party.choose_file("Export To", tmp_path / "two.md")
    party.expect_window("Hearthside")
    party.expect_words("Exported 2 characters")
    titles = [line for line in (tmp_path / "two.md").read_text().splitlines() if line[:2] == "# "]
    assert titles == ["# Ash", "# Zoë"]


def test_the_party_page_is_printed(party, tmp_path):
    party.open("ctrl+p", "Print Characters")
    party.press("p")
    party.expect_words("The Whole Roster (3)")
    party.open("alt+r", "Print")
    party.click(wait(lambda: next((n for n in party.nodes() if n.name == "Print to File"), None)))
    party.leave("alt+p")
    party.expect_words("Printing 1 page")
    printed = wait(lambda: next(tmp_path.glob("*.pdf"), None), "the printed file")
    wait(lambda: "Gnome Hunter" in run("pdftotext", printed, "-"), "the party on the page")
