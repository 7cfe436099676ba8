"""Prints a gettext template with every `tr!` message in the Rust files that are named.

xgettext cannot do this: it reads Rust only from 0.24, and takes a plural or a context only as an
argument of its own.
"""

import json
import re
import sys
from pathlib import Path

STRING = r'"(?:[^"\\]|\\.)*"'
CALL = re.compile(
    rf"\btr!\(\s*(?:(?P<msgctxt>{STRING})\s*=>\s*)?(?P<msgid>{STRING})?"
    rf"(?:\s*\|\s*(?P<msgid_plural>{STRING}))?",
    re.DOTALL,
)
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


def entry(call: re.Match[str], place: str) -> str:
    if not call["msgid"]:
        sys.exit(f"{place}: a message must be a plain string literal")
    # Python's braces are close enough to Rust's for msgfmt to catch a mistyped name.
    lines = [f"#: {place}", "#, python-brace-format"]
    for keyword, literal in call.groupdict().items():
        if literal:
            text = ESCAPE.sub(unescaped, literal[1:-1])
            lines.append(f"{keyword} {json.dumps(text, ensure_ascii=False)}")
    lines += ['msgstr[0] ""', 'msgstr[1] ""'] if call["msgid_plural"] else ['msgstr ""']
    return "\n".join(lines)


def main() -> None:
    print(HEADER)
    for name in sys.argv[1:]:
        source = Path(name).read_text(encoding="utf-8")
        for call in CALL.finditer(source):
            line = source.count("\n", 0, call.start()) + 1
            print(entry(call, f"{name}:{line}"), end="\n\n")


if __name__ == "__main__":
    main()
