"""The builder, by keyboard alone. The sheets that are expected are worked out from SRD 5.2."""

from itertools import pairwise

import pytest
from driver import wait

BUILDER = "Build a Character"
ABILITIES = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
SKILLS = {
    "strength": "athletics",
    "dexterity": "acrobatics sleight_of_hand stealth",
    "intelligence": "arcana history investigation nature religion",
    "wisdom": "animal_handling insight medicine perception survival",
    "charisma": "deception intimidation performance persuasion",
}


def expect_step(app, title, advice=""):
    """Waits for a step's heading, with a line under it that ends so."""

    def is_in_view():
        labels = (label.name for label in app.with_role("label"))
        return any(one == title and under.endswith(advice) for one, under in pairwise(labels))

    wait(is_in_view, lambda: f"{title!r} over {advice!r} among {app.names('label')}")


def pick(app, title, *typed):
    """Makes all the picks of the step that comes next."""
    for done, words in enumerate(typed):
        expect_step(app, title, f"Pick {len(typed) - done}{' more' if done else ''}")
        app.type(f"{words}\n")


def go_to(app, step, focus="Search the options"):
    app.press("F6")
    wait(lambda: app.focus().name.startswith("Step: "), "the focus on the steps")
    steps = [name for name in app.names("push button") if name.startswith("Step: ")]
    wanted = next(name for name in steps if name.startswith(f"Step: {step}"))
    down = steps.index(wanted) - steps.index(app.focus().name)
    app.press(*["Down"] * down, *["Up"] * -down, "space")
    app.expect_focus(focus)


def buy_scores(app, *scores):
    expect_step(app, "Ability Scores", "where the class needs them")
    app.expect_focus("Next")
    app.press(*["shift+Tab"] * 8)
    app.tab_to("Scores")
    app.press("p")
    app.expect_words(" left")
    for ability, score in zip(ABILITIES, scores, strict=True):
        app.tab_to(ability.title())
        app.type(str(score))
    app.expect_words("0 left")
    app.press("Return")


def begin(app, profession):
    app.start().open("ctrl+shift+b", BUILDER)
    app.expect_focus("Search the options")
    app.type("my own\n")
    pick(app, "Class", profession)


def save_as(app, name):
    expect_step(app, "Name and Review", "Nothing is left to choose")
    app.expect_focus("Name")
    app.type(name)
    app.leave("Return")
    app.expect(app.stored, [name])
    return app.command("show", name)


def assert_has(found, **expected):
    assert {key: found.get(key) for key in expected} == expected


def assert_abilities(sheet, scores, saves, **trained):
    """A skill that is not among the `trained` has its ability's modifier."""
    assert [sheet["attributes"][ability] for ability in ABILITIES] == scores
    assert [sheet["derived"][f"{ability}_save"] for ability in ABILITIES] == saves
    modifier = {ability: score // 2 - 5 for ability, score in zip(ABILITIES, scores, strict=True)}
    plain = {skill: modifier[one] for one, skills in SKILLS.items() for skill in skills.split()}
    assert_has(sheet["derived"], **plain | trained)


def slots(sheet):
    return [count for key, count in sheet["resources"].items() if key.startswith("spell_slots")]


def spells(sheet, level, prepared=True):
    fitting = [one for one in sheet["spells"] if one["level"] == level]
    return ", ".join(sorted(one["name"] for one in fitting if one["prepared"] == prepared))


def gear(sheet):
    entries = [entry for entry in sheet["sheet"]["entries"] if entry["kind"] == "gear"]
    return sorted(name for one in entries for name in [one["name"]] * one.get("quantity", 1))


def test_a_level_1_wizard_matches_the_rules(app):
    begin(app, "wizard")
    pick(app, "Species", "dwarf")
    pick(app, "Background", "sage")
    buy_scores(app, 8, 14, 13, 15, 12, 10)  # 0 + 7 + 5 + 9 + 4 + 2 = 27 points
    pick(app, "Ability Points", "int", "int", "con")
    pick(app, "Skills", "invest", "medic")
    pick(app, "Starting Equipment", "kit")
    pick(app, "Cantrips", "fire bolt", "light", "mage hand")
    pick(app, "Spellbook", "mage arm", "magic mis", "sleep", "thunderw", "detect mag", "feather")
    pick(app, "Prepared Spells", "mage arm", "magic mis", "sleep", "thunderw")
    pick(app, "Languages", "dwarvish", "giant")
    pick(app, "Starting Equipment", "kit")
    pick(app, "Cantrips", "ray of frost", "mending")
    pick(app, "Level 1 Spell", "shield")
    pick(app, "Spellcasting Ability", "int")
    sheet = save_as(app, "Ilse")

    assert_has(sheet, profession="Wizard", race="Dwarf", level=1, open_choices=0)
    # Sage: Intelligence 15 + 2, Constitution 13 + 1. Proficiency is +2, in Intelligence and Wisdom
    # saves, the sage's Arcana and History (3 + 2), Investigation (3 + 2) and Medicine (1 + 2).
    trained = {"arcana": 5, "history": 5, "investigation": 5, "medicine": 3}
    assert_abilities(sheet, [8, 14, 14, 17, 12, 10], [-1, 2, 2, 5, 3, 0], **trained)
    # Hit points: d6 6 + Constitution 2 + Dwarven Toughness 1. No armour: 10 + Dexterity 2.
    assert_has(sheet["derived"], max_hp=9, armor_class=12, initiative=2, speed=30)
    # DC 8 + 2 + Intelligence 3.
    assert_has(sheet["derived"], spell_save_dc=13, spell_attack=5, passive_perception=11)
    assert [name.lower() for name in sheet["resistances"]] == ["poison"]
    assert slots(sheet) == [2]
    # Three cantrips and four of the book's six, and two cantrips and Shield from Magic Initiate.
    assert spells(sheet, 0) == "Fire Bolt, Light, Mage Hand, Mending, Ray of Frost"
    assert spells(sheet, 1) == "Mage Armor, Magic Missile, Shield, Sleep, Thunderwave"
    assert spells(sheet, 1, prepared=False) == "Detect Magic, Feather Fall"
    wizard = ["Dagger", "Dagger", "Quarterstaff", "Robe", "Spellbook", "Scholar's Pack"]
    sage = ["Quarterstaff", "Calligrapher's Supplies", "Book", *["Parchment"] * 8, "Robe"]
    assert gear(sheet) == sorted(wizard + sage)
    # The wizard's 5 gp and the sage's 8.
    assert_has(sheet["resources"], hp=9, hit_dice_d6=1, gp=13)
    assert sheet["sheet"]["proficiencies"] == ["Dwarvish", "Giant"]
    app.find("push button", "Hit Points 9 of 9")


def test_a_level_5_paladin_matches_the_rules(app):
    begin(app, "paladin")
    expect_step(app, "Species", "Pick 1")
    app.press("alt+Left")
    expect_step(app, "Levels", "Otherwise go on")
    app.type("paladin")
    for level in range(2, 6):
        app.press("Return")
        app.find("push button", f"Step: Levels, Paladin {level}")
    app.press("alt+Right")
    pick(app, "Species", "human")
    pick(app, "Background", "soldier")
    pick(app, "Subclass", "devotion")
    buy_scores(app, 15, 10, 13, 8, 12, 14)
    pick(app, "Ability Points", "str", "str", "con")
    pick(app, "Skills", "insight", "persua")
    pick(app, "Starting Equipment", "kit")
    pick(app, "Holy Symbol", "amulet")
    pick(app, "Prepared Spells", "bless", "command", "cure w", "heroism", "lesser", "magic weap")
    pick(app, "Weapon Masteries", "longsword", "javelin")
    pick(app, "Fighting Style", "defense")
    pick(app, "Improvement or Feat", "ability score")
    pick(app, "Ability Points", "str", "cha")
    pick(app, "Size", "medium")
    pick(app, "Languages", "elvish", "orc")
    pick(app, "Skill", "percep")
    pick(app, "Origin Feat", "alert")
    pick(app, "Gaming Set", "dice")
    pick(app, "Starting Equipment", "50")
    sheet = save_as(app, "Aldric")

    assert_has(sheet, profession="Paladin", level=5, open_choices=0, attacks_per_action=2)
    # Soldier: Strength 15 + 2, Constitution 13 + 1. Level 4: Strength + 1, Charisma 14 + 1.
    # Proficiency is +3, in Wisdom and Charisma saves (the aura comes at level 6), the soldier's
    # Athletics (4 + 3) and Intimidation (2 + 3), Persuasion (2 + 3), Insight, Perception (1 + 3).
    trained = {"athletics": 7, "intimidation": 5, "persuasion": 5, "insight": 4, "perception": 4}
    assert_abilities(sheet, [18, 10, 14, 8, 12, 15], [4, 0, 2, -1, 4, 5], **trained)
    # Hit points: 10 + 4 × 6 + 5 × Constitution 2. Chain Mail 16 + Shield 2 + Defense 1.
    # Alert adds proficiency to initiative.
    assert_has(sheet["derived"], max_hp=44, armor_class=19, initiative=3, speed=30)
    # DC 8 + 3 + Charisma 2.
    assert_has(sheet["derived"], spell_save_dc=13, spell_attack=5, passive_perception=14)
    assert slots(sheet) == [4, 2]
    # The six that were picked, Divine Smite, Find Steed, and the oath's two for levels 3 and 5.
    assert spells(sheet, 1) == (
        "Bless, Command, Cure Wounds, Divine Smite, Heroism, Protection from Evil and Good, "
        "Shield of Faith"
    )
    assert spells(sheet, 2) == "Aid, Find Steed, Lesser Restoration, Magic Weapon, Zone of Truth"
    kit = ["Chain Mail", "Shield", "Longsword", *["Javelin"] * 6, "Amulet", "Priest's Pack"]
    assert gear(sheet) == sorted(kit)
    # The paladin's 9 gp and the soldier's 50. Lay On Hands is 5 × level.
    assert_has(sheet["resources"], gp=59, lay_on_hands=25, channel_divinity=2, hit_dice_d10=5)
    masteries = [weapon.rpartition("/")[2] for weapon in sheet["sheet"]["masteries"]]
    assert masteries == ["longsword", "javelin"]
    app.find("push button", "Hit Points 44 of 44")


def test_a_newcomer_picks_a_game_and_has_a_character_in_three_keys(app):
    app.start().expect_focus("Create New Character")
    app.press("shift+Tab")
    app.expect_focus("Which game do you play?: Classic")
    app.press("Down", "Down")
    app.expect_focus("Which game do you play?: 5E (2024)")
    app.tab_to("Build One Step by Step")
    app.open("space", BUILDER)
    app.expect_focus("Search the options")
    app.press("z")
    app.expect(lambda: len(app.names("list item")), 1)
    app.press("Return")
    app.expect_focus("Name")
    app.leave("Return")
    (name,) = wait(app.stored)
    assert_has(app.command("show", name), profession="Wizard", ruleset="5e-2024", open_choices=0)

    app.quit()
    app.start().open("ctrl+n", "Create New Character")
    app.type("Bo")
    app.press("shift+Tab", "shift+Tab")
    app.expect_focus("Rules: 5E (2024)")
    app.open("alt+b", BUILDER)
    app.leave("ctrl+Return")
    wait(lambda: "Bo" in app.stored(), "the name to come along from the form")


@pytest.fixture
def fighter(app):
    """In Chain Mail, with Constitution 14 and Intelligence 10. Most choices are open."""
    choices = ["--ruleset=5e-2024", "--background=Soldier", "--set=strength=15"]
    app.add("Bran", *choices, "--set=constitution=14", race="Orc", profession="Fighter")
    app.command("sheet", "Bran", "choose", "points/background", "Strength", "Strength", "Dexterity")
    kit = next(one for one in app.command("choices", "Bran") if one["id"] == "fighter/equipment")
    app.command("sheet", "Bran", "choose", kit["id"], kit["options"][0]["id"])
    app.start().expect_rows("Bran")
    return app


def test_a_level_in_a_barred_class_with_a_rolled_die_is_one_undo_step(fighter):
    before = fighter.command("show", "Bran")
    fighter.open("ctrl+l", "Level 2")
    fighter.expect_focus("Search the options")
    fighter.type("wizard")
    fighter.open("Return", "Take “Wizard” as a House Rule?")
    fighter.expect_words("Intelligence 13")
    fighter.open("alt+t", "Level 2")
    go_to(fighter, "Class and Hit Points")
    fighter.press("alt+o")
    die = fighter.find("text", "Hit die")
    assert 1 <= int(wait(lambda: die.text)) <= 6
    fighter.fill("d", "7")
    fighter.expect_words("1 to 6")
    fighter.fill("d", "5")
    # 10 + 2, and then 5 + 2.
    fighter.expect_words("12 → 19")
    fighter.leave("ctrl+Return")
    fighter.find("push button", "Hit Points 19 of 19")
    fighter.press("alt+Prior")
    fighter.expect_words("House rule. ")
    fighter.press("ctrl+z")
    fighter.expect(lambda: fighter.command("show", "Bran")["level"], 1)
    assert fighter.command("show", "Bran") | {"modified": 0} == before | {"modified": 0}


def test_an_option_shows_its_effect_and_a_half_built_sheet_leads_back(fighter):
    left = len(fighter.command("choices", "Bran"))
    fighter.press("alt+Right")
    fighter.tab_to(f"{left} Choices Left")
    fighter.open("space", "Build Bran")
    go_to(fighter, "Fighting Style")
    fighter.type("defense")
    fighter.expect_words("Armour Class 16 → 17")
    fighter.press("Return")
    expect_step(fighter, "Weapon Masteries", "Pick 3")
    fighter.open("Escape", "Discard These Choices?")
    fighter.open("Escape", "Build Bran")
    assert fighter.command("show", "Bran")["derived"]["armor_class"] == 16
    fighter.leave("ctrl+Return")
    fighter.find("push button", "Armour Class 17")
    fighter.tab_to(f"{left - 1} Choices Left")
    fighter.open("space", "Build Bran")
    pick(fighter, "Skills", "history", "survival")
    expect_step(fighter, "Weapon Masteries", "Pick 3")
    fighter.open("Escape", "Discard These Choices?")
    fighter.leave("alt+d")
    assert len(fighter.command("choices", "Bran")) == left - 1


def test_a_new_background_names_what_it_takes_back_first(fighter):
    fighter.open("ctrl+b", "Build Bran")
    go_to(fighter, "Background")
    fighter.type("sage")
    fighter.open("Return", "Take Back Other Picks?")
    # A sage's points go to Constitution, Intelligence or Wisdom.
    fighter.expect_words("Strength")
    fighter.open("Escape", "Build Bran")
    fighter.find("push button", "Step: Background, Soldier")
    fighter.press("ctrl+a")
    fighter.type("sage")
    fighter.open("Return", "Take Back Other Picks?")
    fighter.open("alt+g", "Build Bran")
    fighter.find("push button", "Step: Background, Sage")
    fighter.leave("ctrl+Return")
    fighter.expect(lambda: fighter.command("show", "Bran")["choices"]["background"], "Sage")
    assert fighter.command("show", "Bran")["attributes"]["strength"] == 15


def test_it_fits_a_narrow_window_and_its_steps_can_be_reached(fighter):
    def expect_to_fit():
        def beyond():
            shown = [
                n
                for n in fighter.nodes()
                if n.role in ("push button", "list item", "entry", "text")
            ]
            return [n for n in shown if n.box.x + n.box.width > 360]

        fighter.expect(beyond, [])
        assert fighter.geometry()[2] <= 360

    fighter.resize(360, 640)
    fighter.open("ctrl+b", "Build Bran")
    fighter.expect_focus("Search the options")
    expect_to_fit()
    go_to(fighter, "Fighting Style")
    expect_to_fit()
    fighter.tab_to("All Steps")
    fighter.press("space")
    wait(lambda: fighter.focus().name.startswith("Step: Fighting Style"), "the steps")
    expect_to_fit()
    fighter.press("alt+r")
    expect_step(fighter, "Name and Review", "Nothing is left to choose")
    expect_to_fit()
    fighter.leave("ctrl+Return")
    fighter.expect(lambda: fighter.command("choices", "Bran"), [])


def test_a_long_heading_leaves_back_and_next_in_a_narrow_window(app):
    app.start().open("ctrl+shift+b", BUILDER)
    app.expect_focus("Search the options")
    app.type("druid\n")
    app.expect_focus("Name")
    app.press("alt+Left")
    expect_step(app, "Spellcasting Ability", "Done")
    app.resize(360, 640)
    app.find("push button", "All Steps")

    def is_in_the_window():
        box = app.find("push button", "Next").box
        return box.y + box.height <= 640

    app.expect(is_in_the_window, True)
