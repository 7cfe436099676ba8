"""Prints a gettext template with each `tr!` message, the `--help`, and the sheets' headings.

xgettext cannot do this: it reads Rust only from 0.24, and takes a plural or a context only as an
argument of its own. A message may be printed twice, so pass the result through msguniq.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
STRING = r'"(?:[^"\\]|\\.)*"'
CALL = re.compile(
    rf"\btr!\(\s*(?:(?P<msgctxt>{STRING})\s*=>\s*)?(?P<msgid>{STRING})?"
    rf"(?:\s*\|\s*(?P<msgid_plural>{STRING}))?",
    re.DOTALL,
)
# A type that clap reads arguments into. Its doc comments are the help.
ARGUMENTS = re.compile(
    r"^(?:///.*\n)*#\[derive\(.*\b(?:Parser|Subcommand|Args|ValueEnum)\b.*\n(?:.+\n)*?}",
    re.MULTILINE,
)
PARAGRAPH = re.compile(r"(?:^ */// .*\n)+", re.MULTILINE)
ESCAPE = re.compile(r"\\(?:u\{(\w+)\}|\n\s*|(.))")
HEADER = r"""msgid ""
msgstr ""
"Project-Id-Version: hearthside\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"""


def unescaped(escape: re.Match[str]) -> str:
    code, letter = escape.groups("")
    return chr(int(code, 16)) if code else {"n": "\n", "t": "\t"}.get(letter, letter)


def entry(place: str, words: dict[str, str], has_braces: bool = False) -> str:
    # Python's braces are close enough to Rust's for msgfmt to catch a mistyped name.
    lines = [f"#: {place}", *(["#, python-brace-format"] if has_braces else [])]
    lines += [
        f"{keyword} {json.dumps(text, ensure_ascii=False)}" for keyword, text in words.items()
    ]
    lines += ['msgstr[0] ""', 'msgstr[1] ""'] if "msgid_plural" in words else ['msgstr ""']
    return "\n".join(lines)


def calls(source: str, place: str) -> Iterator[str]:
    for call in CALL.finditer(source):
        if not call["msgid"]:
            sys.exit(f"{place}: a message must be a plain string literal")
        words = {
            key: ESCAPE.sub(unescaped, text[1:-1]) for key, text in call.groupdict().items() if text
        }
        yield entry(place, words, has_braces="{" in "".join(words.values()))


def help_texts(source: str, place: str) -> Iterator[str]:
    for arguments in ARGUMENTS.findall(source):
        for paragraph in PARAGRAPH.findall(arguments):
            text = " ".join(line.strip().removeprefix("/// ") for line in paragraph.splitlines())
            yield entry(place, {"msgctxt": "help", "msgid": text})


def headings(ruleset: str, place: str) -> Iterator[str]:
    for section in json.loads(ruleset)["sheet"]:
        for key in ["page", "title"]:
            if key in section:
                yield entry(place, {"msgctxt": "sheet heading", "msgid": section[key]})


def main() -> None:
    print(HEADER)
    for pattern, find in [
        ("src/**/*.rs", calls),
        ("src/cli/**/*.rs", help_texts),
        ("resources/rulesets/*.json", headings),
    ]:
        for path in sorted(PROJECT.glob(pattern)):
            for found in find(path.read_text(encoding="utf-8"), str(path.relative_to(PROJECT))):
                print(found, end="\n\n")


if __name__ == "__main__":
    main()
