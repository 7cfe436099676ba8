"""A made-up language, and the words that may stay in English in any language."""

import json
import re
import subprocess
import sys
from functools import cache

from driver import PROJECT

PLAIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
ACCENTED = str.maketrans(PLAIN, "áƀçðéƒĝĥíĵķĺɱñóþʠŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ")
# A name in braces, a mnemonic and an escape must stay as they are.
KEPT = re.compile(r"(\{\w*\}|_\w|\\.)")
WORD = re.compile(r"(?<![^\W\d_])[A-Za-z]{3,}(?![^\W\d_])")
RUN = re.compile(rf"{WORD.pattern}(?: [A-Za-z]+(?![^\W\d_]))*")
# The keys whose values name something in a game.
NAMING = {"name", "short", "options", "damage_types", "school", "type", "tags", "kind", "size"}
NAMING |= {"alignment", "prerequisite"}


def template():
    """Every message, as the translators get them."""
    script = [sys.executable, PROJECT / "scripts/messages.py"]
    messages = subprocess.run(script, capture_output=True, check=True).stdout
    unique = ["msguniq", "--no-wrap"]
    return subprocess.run(unique, input=messages, capture_output=True, check=True).stdout.decode()


def pseudo(message):
    """The message with no plain letter in it, and each word a third longer."""
    parts = KEPT.split(message)

    def longer(word):
        return (word[0] + word[0][-1] * ((len(word[0]) + 1) // 3)).translate(ACCENTED)

    parts[::2] = [re.sub("[A-Za-z]+", longer, part) for part in parts[::2]]
    return "".join(parts)


def write_pseudo_language(path):
    header, *entries = template().replace('"\n"', "").split("\n\n")

    def translate(entry):
        found = dict(re.findall(r'^(msgid\w*) "(.*)"$', entry, re.MULTILINE))
        one, several = (pseudo(found.get(key, "")) for key in ["msgid", "msgid_plural"])
        for key, words in [("msgstr", one), ("msgstr[0]", one), ("msgstr[1]", several)]:
            entry = entry.replace(f'\n{key} ""', f'\n{key} "{words}"')
        return entry

    path.write_text("\n\n".join([header, *map(translate, entries)]))
    return path


@cache
def content():
    """The words in every name that a ruleset, a pack or a board has, and all their other text."""
    names, texts = set(), []

    def gather(value, key=""):
        if isinstance(value, dict):
            for inner, item in value.items():
                gather(item, inner)
        elif isinstance(value, list):
            for item in value:
                gather(item, key)
        elif isinstance(value, str) and key not in ["title", "page"]:
            texts.append(value.lower())
            if key in NAMING:
                names.update(WORD.findall(value.lower()))

    # A board names its cards under several keys.
    for path in PROJECT.glob("resources/boards/*.json"):
        gather(json.loads(path.read_text()))
    names.update(WORD.findall(" ".join(texts)))
    for path in PROJECT.glob("resources/[pr]*/**/*.json"):
        gather(json.loads(path.read_text()))
    return names, "\n".join(texts)


def left_in_english(shown, also=()):
    """The runs of English words in `shown` that are neither content nor in `also`."""
    names, texts = content()
    known = names | {word.lower() for word in also}

    def is_content(run):
        words = WORD.findall(run.lower())
        return set(words) <= known or (len(words) > 1 and run.lower() in texts)

    # A sentence of the content has digits and commas between its runs.
    sentences = re.split(r"\S*[^\x00-\x7f]\S*|[\n.]", shown)
    rest = [one for one in sentences if one.count(" ") < 3 or one.strip().lower() not in texts]
    return [run for one in rest for run in RUN.findall(one) if not is_content(run)]
