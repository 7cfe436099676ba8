#!/usr/bin/env python3
"""Imports every character and monster in a folder of Foundry VTT actors, and compares the numbers.

    scripts/compare-foundry.py FOLDER [PROGRAM]

FOLDER is searched for YAML and JSON files, such as `packs/_source` of foundryvtt/dnd5e. Each number
that a file states is compared with the imported sheet, and so is each monster's attack bonus, which
is worked out here by dnd5e's rule. The exit status is 1 if a number differs with no notice in the
import, or if one in a hundred differs at all. It needs PyYAML.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import yaml

Json = Any
# What is compared, the file's number, and ours.
Comparison = tuple[str, Json, Json]

PROGRAM = Path(__file__).resolve().parents[1] / "target/release/hearthside"
ABILITIES = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
GEAR = ["weapon", "equipment", "consumable", "tool", "loot", "container"]
# How many actors go into one import.
BATCH = 20
CHALLENGES = {0.125: "1/8", 0.25: "1/4", 0.5: "1/2"}


def at(value: Json, path: str) -> Json:
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def whole(value: Json) -> int | None:
    """A number, which Foundry may store as text. None for a formula."""
    return int(value) if re.fullmatch(r"[+-]?\d+", str(value)) else None


def loose(name: str) -> str:
    return re.sub(r"\W", "", re.sub(r"\(.*\)", "", name)).lower()


def actors(folder: Path) -> Iterator[tuple[Path, Json]]:
    for path in sorted(folder.rglob("*")):
        if path.suffix in (".yml", ".yaml", ".json"):
            text = path.read_text()
            if re.search(r"""^\s{0,2}"?type"?: "?(npc|character)""", text, re.M):
                yield path, yaml.load(text, Loader=yaml.CSafeLoader)


def changed_keys(actor: Json) -> str:
    """The keys that active effects change. A stored number is not the one shown under those."""
    effects = actor["effects"] + [
        one for item in actor["items"] for one in item["effects"] if one.get("transfer")
    ]
    active = (one for one in effects if not one.get("disabled"))
    return " ".join(change["key"] for one in active for change in one.get("changes", []))


def sheet_numbers(actor: Json, ours: Json) -> Iterator[Comparison]:
    system, changed = actor["system"], changed_keys(actor)
    stated = {f"abilities.{key[:3]}.value": ours["attributes"][key] for key in ABILITIES}
    stated["attributes.hp.max"] = ours["derived"]["max_hp"]
    stated["attributes.hp.value"] = ours["resources"].get("hp", 0)
    stated["attributes.movement.walk"] = ours["derived"]["speed"]
    for coin in ["pp", "gp", "ep", "sp", "cp"]:
        purses = (at(one, f"system.currency.{coin}") or 0 for one in [actor, *actor["items"]])
        yield coin, sum(purses), ours["resources"][coin]
    has_shield = any(at(item, "system.type.value") == "shield" for item in actor["items"])
    if at(system, "attributes.ac.calc") in ("flat", "natural") and not has_shield:
        stated["attributes.ac.flat"] = ours["derived"]["armor_class"]
    for level in range(1, 10):
        if whole(at(system, f"spells.spell{level}.value")):
            stated[f"spells.spell{level}.value"] = ours["resources"].get(f"spell_slots_{level}")
    if whole(at(system, "spells.pact.value")):
        stated["spells.pact.value"] = ours["resources"].get("pact_slots")
    for path, number in stated.items():
        theirs = whole(at(system, path))
        if theirs is not None and ".".join(path.split(".")[:2]) not in changed:
            yield path, theirs, number


def item_numbers(actor: Json, ours: Json) -> Iterator[Comparison]:
    gear = [one for one in ours["sheet"].get("entries", []) if one["kind"] == "gear"]
    levels = {loose(spell["name"]): spell["level"] for spell in ours["spells"]}
    pieces = 0
    for item in actor["items"]:
        name = item["name"].strip()
        if item["type"] == "spell" and not at(item, "flags.dnd5e.cachedFor"):
            yield f"{name}: level", item["system"]["level"], levels.get(loose(name))
        elif item["type"] in GEAR and (name != "Unarmed Strike" or actor["type"] == "npc"):
            # An enchantment changes a name, so gear is matched by its place.
            held = gear[pieces].get("quantity", 1) if pieces < len(gear) else None
            yield f"{name}: quantity", item["system"]["quantity"], held
            pieces += 1


def attack_bonus(actor: Json, item: Json, attack: Json) -> int | None:
    """None if it has a formula."""
    system, own = actor["system"], item["system"]
    modifiers = {key: (score["value"] - 10) // 2 for key, score in system["abilities"].items()}
    bonus, magic = whole(attack.get("bonus") or 0), whole(own.get("magicalBonus") or 0)
    if attack.get("flat") or bonus is None or magic is None:
        return bonus if attack.get("flat") else None
    kind, ability = at(own, "type.value") or "", attack.get("ability") or ""
    if ability == "none":
        choices = []
    elif ability in modifiers:
        choices = [ability]
    elif "spell" in (ability[:5], at(attack, "type.classification")):
        choices = [system["attributes"]["spellcasting"]]
    elif "fin" in own["properties"] or kind == "natural":
        choices = ["str", "dex"]
    elif kind[-1:] in ("M", "R"):
        choices = ["dex" if kind.endswith("R") else "str"]
    else:
        choices = ["dex" if at(attack, "type.value") == "ranged" else "str"]
    rank = 1 if own.get("proficient") is None else own["proficient"]
    proficiency = 2 + (max(int(system["details"]["cr"] or 0), 1) - 1) // 4
    best = max((modifiers.get(one, 0) for one in choices), default=0)
    of_actor = whole(at(system, "bonuses.mwak.attack") or 0) or 0
    return int(best + rank * proficiency + bonus + magic + of_actor)


def action_numbers(actor: Json, item: Json, actions: Json) -> Iterator[Comparison]:
    name, own = item["name"], item["system"]
    ours = [one for one in actions if loose(one.get("name", "").split(":")[0]) == loose(name)]

    def among(key: str, number: Json) -> Json:
        found = [one.get(key) for one in ours]
        return number if number in found else found

    written = re.sub(r"\s", "", json.dumps([{**one, "text": ""} for one in ours]))
    activities = sorted(own.get("activities", {}).values(), key=lambda one: one.get("sort") or 0)
    firsts = {one["type"]: one for one in reversed(activities)}
    for kind, activity in firsts.items():
        parts = at(activity, "damage.parts") or []
        if kind == "attack":
            bonus = attack_bonus(actor, item, activity["attack"])
            if bonus is not None:
                yield f"{name}: attack", bonus, among("to_hit", bonus)
            if at(activity, "damage.includeBase") and at(own, "damage.base"):
                parts = [own["damage"]["base"], *parts]
        elif kind == "save" and not at(activity, "save.dc.calculation"):
            if (dc := whole(at(activity, "save.dc.formula"))) is not None:
                yield f"{name}: DC", dc, among("dc", dc)
        for part in parts if kind in ("attack", "save") else []:
            if part.get("number") and part.get("denomination") and not at(part, "custom.enabled"):
                dice = f"{part['number']}d{part['denomination']}"
                yield f"{name}: dice", dice, dice if f'"{dice}' in written else None
    for recovery in (at(own, "uses.recovery") or [])[:1]:
        if recovery["period"] == "recharge":
            least = whole(recovery.get("formula")) or 6  # As Foundry has it.
            yield f"{name}: recharge", least, among("recharge", least)
        elif (most := whole(own["uses"]["max"])) and activities:
            counts = [at(one, "uses.count") for one in ours]
            yield f"{name}: uses", most, most if most in counts else counts
    text = own["description"]["value"] or ""
    for pattern, key in [(r"spell save DC (\d+)", "dc"), (r"\+(\d+) to hit with spell", "to_hit")]:
        for number in re.findall(pattern, text)[:1]:
            yield f"{name}: spell {key}", int(number), among(key, int(number))


def monster_numbers(actor: Json, ours: Json) -> Iterator[Comparison]:
    system, block = actor["system"], ours["sheet"]["entries"][0]["copy"]
    if (rating := system["details"]["cr"]) is not None:
        yield "challenge", CHALLENGES.get(rating, str(rating)), block["monster"].get("challenge")
    if count := at(system, "resources.legact.max"):
        yield "legendary actions", count, block["monster"].get("legendary_actions")
    senses = system["attributes"]["senses"]
    for group, stored in [
        ("senses", senses.get("ranges", senses)),
        ("speeds", system["attributes"]["movement"]),
    ]:
        for key, feet in stored.items():
            if whole(feet) and key != "bonus" and key not in changed_keys(actor):
                yield f"{group}: {key}", whole(feet), at(block, f"grants.{group}.{key}")
    for item in actor["items"]:
        if item["type"] in ("feat", "weapon"):
            yield from action_numbers(actor, item, block.get("actions", []))


def imported(folder: Path, program: Path) -> Iterator[tuple[Path, Json, Json]]:
    """Each file, its actor, and what the program makes of that."""
    remaining = actors(folder)
    with tempfile.TemporaryDirectory() as home:
        while batch := list(islice(remaining, BATCH)):
            file = Path(home, "actors.json")
            file.write_text(json.dumps([actor for _, actor in batch], default=str))
            command = [str(program), "import", str(file), "--dry-run", "--json"]
            environment = {**os.environ, "XDG_DATA_HOME": home}
            done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True)
            for (path, actor), ours in zip(batch, json.loads(done.stdout), strict=True):
                yield path, actor, ours


def main(folder: Path, program: Path) -> int:
    count = compared = different = silent = 0
    for path, actor, ours in imported(folder, program):
        found = [*sheet_numbers(actor, ours), *item_numbers(actor, ours)]
        found += monster_numbers(actor, ours) if actor["type"] == "npc" else []
        count, compared = count + 1, compared + len(found)
        for what, theirs, number in (one for one in found if one[1] != one[2]):
            subject = "slots" if what.startswith("spells.") else what.split(":")[0]
            is_told = any(subject in note for note in ours["notes"])
            different, silent = different + 1, silent + (not is_told)
            remark = "" if is_told else ", with no notice"
            print(f"{path.relative_to(folder)}: {what} is {theirs}, ours {number}{remark}")
    print(f"{count} actors, {compared} numbers: {different} differ, {silent} with no notice.")
    return int(not count or silent > 0 or different * 100 >= compared)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2]) if sys.argv[2:] else PROGRAM))
