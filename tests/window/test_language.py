"""Another language: nothing is left out of the catalogue, and long words break no layout."""

import re
import subprocess

import pytest
from driver import BINARY, PROJECT, wait
from languages import left_in_english, pseudo, template, write_pseudo_language

# What the tests type, the product's names, and the keys that GTK itself names.
NOT_OURS = (
    "Akra Bob Main Hearthside Ctrl Shift Alt Control Delete Return Space Left Right Page Down"
)
NOT_OURS = [*NOT_OURS.split(), "Backspace", "Minimize", "Maximize", "Close", "None", "SRD"]


@pytest.fixture(scope="session")
def pseudo_language(tmp_path_factory):
    return write_pseudo_language(tmp_path_factory.mktemp("language") / "pseudo.po")


@pytest.fixture
def foreign(app, pseudo_language):
    """The window in the made-up language, 360 pixels wide, on a mixed roster."""
    app.add("Akra", "--ruleset", "5e-2024", "--level", "5", race="Orc", profession="Cleric")
    app.command("sheet", "Akra", "add", "Mace", "--equip")
    app.command("sheet", "Akra", "add", "Bless")
    app.add("Bob", "--description", "Bob", "--tags", "bob")
    app.environment["HEARTHSIDE_TRANSLATION"] = str(pseudo_language)
    app.faults = {}
    app.launch().expect_window("Hearthside")
    app.expect_focus("Akra, Orc Cleric 5")
    app.resize(360, 720)
    # Until it has been shown again, the sheet reports its places in the wide window.
    for key in ["alt+Right", "alt+Left"]:
        app.expect_idle()
        app.press(key)
    return app


def look(app):
    """Notes whatever is in English, and whatever does not fit."""
    app.expect_idle()
    nodes = app.nodes()
    assert len(nodes) > 5
    for node in nodes:
        # A widget that has no name goes by its class.
        if not re.fullmatch(r"(Gtk|Adw|Hearthside)[A-Z]\w+", node.name):
            app.faults.update(dict.fromkeys(left_in_english(node.name, NOT_OURS), node))
    note_what_does_not_fit(app, nodes)


def note_what_does_not_fit(app, nodes):
    width = app.geometry()[2]
    if width > 370:
        app.faults[f"{app.title()} is {width} wide"] = None
    for node in nodes:
        if node.role == "push button" and not is_scrolled_sideways(node):
            box = node.box
            # Newer toolkits report a place up to 6 pixels too far left.
            if box.width > 0 and (box.x < -6 or box.x + box.width > width + 2):
                app.faults[f"{node} is from {box.x} to {box.x + box.width} in {app.title()}"] = None


def is_scrolled_sideways(node):
    """The compendium's filters are in a strip that scrolls."""
    return node.accessible.get_parent().get_role_name() == "combo box"


def visit(app, *keys, stay=False):
    """Looks at what each key opens."""
    for key in keys:
        before = app.window_id()
        app.press(key)
        wait(lambda before=before: app.window_id() not in ["", before], f"the dialog of {key}")
        look(app)
        if not stay:
            app.leave("Escape")


def assert_no_faults(faults):
    assert not faults, "\n".join(f"{fault}: {where}" for fault, where in faults.items())


def go(app, *keys):
    for key in keys:
        app.press(key)
        look(app)


def test_english_and_only_english_is_found():
    assert left_in_english(pseudo("Read the whole description of _Akra")) == []
    shown = f"{pseudo('Cast')} Fire Bolt. Read the Whole Description, Akra"
    assert left_in_english(shown, ["Akra"]) == ["Read the Whole Description"]


def test_the_roster_and_the_sheet(foreign):
    look(foreign)
    visit(foreign, "ctrl+n", "ctrl+o", "Delete", "ctrl+shift+g", "ctrl+m", "ctrl+t", "ctrl+e")
    visit(foreign, "ctrl+shift+n", "ctrl+shift+o", "ctrl+r", "ctrl+question", "ctrl+b")
    go(foreign, "alt+Right", *["alt+Next"] * 5, "ctrl+j", "3", "Return")
    visit(foreign, "ctrl+l")
    go(foreign, "alt+Left", "Down", "alt+Right")
    assert_no_faults(foreign.faults)


def test_the_compendium_and_the_table(foreign):
    fight = ["--ruleset", "5e-2024", "--party", "Akra", "--foe", "Wolf=2"]
    foreign.command("encounter", "new", "Bob", *fight)
    foreign.command("encounter", "start", "Bob", "--seed", "1")
    go(foreign, "alt+4")
    foreign.type("fireball")
    go(foreign, "Return", "alt+5", "n")
    visit(foreign, "d", "c", "i", "a", "e", "o", "ctrl+shift+e")
    go(foreign, "BackSpace")
    assert_no_faults(foreign.faults)


@pytest.mark.parametrize(("page", "new_game"), [("alt+2", "Return"), ("alt+3", "ctrl+g")])
def test_the_games(foreign, page, new_game):
    go(foreign, page)
    visit(foreign, new_game, stay=True)
    foreign.fill("d", "4")
    foreign.leave("Return")
    go(foreign, "1", "space")
    visit(foreign, "shift+F1", "ctrl+shift+r")
    assert_no_faults(foreign.faults)


@pytest.mark.parametrize(
    ("keys", "button"),
    [(["alt+2", "Tab", "Return"], "Rückgängig"), (["alt+3", "ctrl+g"], "Rechnungen")],
    ids=["delve", "payday"],
)
def test_the_games_fit_in_german(app, keys, button):
    """Some of its single words are longer than any in the made-up language."""
    app.environment["LANGUAGE"], app.faults = "de", {}
    app.launch().expect_window("Hearthside")
    app.resize(360, 720)
    for key in keys:
        app.expect_idle()
        app.press(key)
    wait(lambda: app.title() not in ["", "Hearthside"], "the dialog for a new game")
    app.fill("n", "Bo")
    app.leave("Return")
    app.find("push button", button)
    app.expect_idle()
    note_what_does_not_fit(app, app.nodes())
    assert_no_faults(app.faults)


def test_the_help_of_every_command(app, pseudo_language):
    environment = {**app.environment, "HEARTHSIDE_TRANSLATION": str(pseudo_language)}
    known, faults, waiting, seen = template(), {}, [[]], 0
    while waiting:
        words = waiting.pop()
        done = subprocess.run([BINARY, *words, "--help"], env=environment, capture_output=True)
        shown, seen = done.stdout.decode(), seen + 1
        assert done.returncode == 0 and pseudo("Usage:") in shown
        commands = shown.partition(pseudo("Commands") + ":")[2].partition("\n\n")[0]
        names = re.findall(r"^  ([a-z][\w-]*)", commands, re.MULTILINE)
        waiting += [[*words, name] for name in names if name != "help"]
        # What is typed stays as it is: commands, flags, and the values of flags.
        prose = re.sub(
            rf"{BINARY.name} .*|--?[\w-]+|[<\[][^>\]]*[>\]]|^  [\w-]+", "", shown, flags=re.M
        )
        faults.update(dict.fromkeys(re.findall(r"\b[a-zA-Z]{2,} [a-z]{2,}\b", prose), words))
    assert seen > 60 and 'msgctxt "help"' in known
    assert_no_faults(faults)


def test_german_has_every_message(tmp_path):
    (tmp_path / "all.pot").write_text(template())
    german = PROJECT / "po/de.po"
    for check in [["msgcmp", german, tmp_path / "all.pot"], ["msgfmt", "-c", "-o", "-", german]]:
        done = subprocess.run(check, capture_output=True)
        assert done.returncode == 0, f"Run scripts/translations.\n{done.stderr.decode()}"


def test_no_two_items_of_a_german_menu_share_a_letter():
    text = (PROJECT / "po/de.po").read_text().replace('"\n"', "")
    german = dict(re.findall(r'^msgid "(.*)"\nmsgstr "(.*)"$', text, re.MULTILINE))
    table = (PROJECT / "src/ui/actions.rs").read_text().partition("pub static MENUS")[2]
    menus = [re.findall(r'tr!\("(.*?)"\)', menu) for menu in table.split("Menu { label:")[1:]]
    assert len(menus) == 7
    for labels in [[menu[0] for menu in menus], *(menu[1:] for menu in menus)]:
        letters = [german[label].partition("_")[2][0].lower() for label in labels]
        assert len(set(letters)) == len(letters), [german[label] for label in labels]


def test_german_in_the_window_and_on_the_command_line(app):
    app.add("Bob")
    english = app.command("show", "Bob")
    app.environment["LANGUAGE"] = "de"
    assert app.command("show", "Bob") == english
    done = subprocess.run([BINARY, "list", "--serach"], env=app.environment, capture_output=True)
    assert done.returncode == 2
    assert "Fehler: „--serach“ wurde nicht erwartet\nMeintest du --search?" in done.stderr.decode()
    app.start().expect_words("1 Charakter")
    app.open("ctrl+o", "Charakter bearbeiten")
