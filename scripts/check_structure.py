#!/usr/bin/env python3
"""Checks layers, type names and tests of a game's name, and that the library has no writable
statics, printing or exits.

Usage: check_structure.py LIBRARY.a
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

PROGRAM_FOLDERS = {"play", "cli", "web"}

# Within a folder: these subfolders never include those.
KEPT_APART = [
    (r"sim/(core|physics|specials|actors)/", r"sim/(doom|boom|heretic)/"),
    (r"render/visibility/", r"render/draw/"),
    (r"catalog/fingerprints/", r"catalog/(scan|lineage|site)/"),
]

# The profiles, and the file that chooses among them.
MAY_NAME_GAMES = r"src/defs/|src/assets/identify\.c"

SYSTEM_HEADERS = r"#include <(sys/\w+|unistd|fcntl|dirent|pthread|sched|signal|iconv|windows)\.h>"

FORBIDDEN_CALLS = {"exit", "_exit", "abort", "printf", "__printf_chk", "vprintf", "puts", "putchar",
                   "perror", "stdout", "stderr", "stdin", "rand", "strtok", "setlocale"}


def read_layers() -> tuple[dict[str, int], dict[str, str]]:
    """From the table in the docs: each folder's row, and each public header's folder."""
    rows, owners = {}, {}
    for line in (ROOT / "docs/architecture.md").read_text().splitlines():
        if match := re.match(r"\| (\d+) \| `(?:src|app)/(\w+)` \|(.*?)\|", line):
            rows[match[2]] = int(match[1])
            owners.update(dict.fromkeys(re.findall(r"`(\w+\.h)`", match[3]), match[2]))
    return rows, owners


def sources() -> Iterator[tuple[Path, str]]:
    for top in ("include", "src", "app"):
        for path in sorted(ROOT.glob(f"{top}/**/*.[ch]")):
            yield path.relative_to(ROOT), path.read_text()


def layer_faults() -> Iterator[str]:
    rows, owners = read_layers()
    for name, text in sources():
        is_public = name.parts[0] == "include"
        folder = owners.get(name.name, "") if is_public else name.parts[1]
        if folder not in rows:
            yield f"{name}: belongs to no layer in docs/architecture.md"
            continue
        if name.parts[0] == "src" and folder != "platform" and re.search(SYSTEM_HEADERS, text):
            yield f"{name}: calls the system, which only src/platform may"
        for first, rest in re.findall(r'#include "([^/"]+)/([^"]+)"', text):
            used = owners.get(rest, "") if first == "nodeline" else first
            is_private = first != "nodeline" and first not in PROGRAM_FOLDERS
            if is_private and (is_public or folder in PROGRAM_FOLDERS):
                yield f"{name}: includes the private header {first}/{rest}"
            elif used != folder and rows.get(used, rows[folder]) >= rows[folder]:
                yield f"{name}: includes {first}/{rest}, which is not on a lower row"
            elif any(re.match(f"src/{inner}", name.as_posix())
                     and re.match(outer, f"{first}/{rest}") for inner, outer in KEPT_APART):
                yield f"{name}: includes {first}/{rest}, which its subfolder must not know"


def name_faults() -> Iterator[str]:
    """A name that two headers define keeps any one file from including both."""
    seen: dict[str, Path] = {}
    for name, text in sources():
        types = re.findall(r"\b(?:struct|enum|union) (ndl_\w+) \{", text)
        macros = re.findall(r"^#define (NDL_\w+) ", text, re.MULTILINE)
        code = re.sub(r"//.*", "", text)
        enums = ",".join(re.findall(r"\benum (?:\w+ )?\{(.*?)\}", code, re.DOTALL))
        for word in sorted({*types, *macros, *re.findall(r"(?:^|,)\s*(NDL_\w+)", enums)}):
            if seen.setdefault(word, name) != name:
                yield f"{name}: defines {word}, as {seen[word]} does"


def game_faults() -> Iterator[str]:
    """Code asks the profile what a game does, and not which game it is."""
    game = r"NDL_(?:GAME_(?:DOOM|HERETIC)|(?:COMPLEVEL|TARGET|DIALECT)_HERETIC)\b"
    test = re.compile(rf"(?:[=!<>]=|[<>]|\bcase)\s*{game}|{game}\s*(?:[=!]=|[<>])")
    for name, text in sources():
        if not re.match(MAY_NAME_GAMES, name.as_posix()):
            for match in test.finditer(text):
                line = text.count("\n", 0, match.start()) + 1
                yield f"{name}:{line}: tests the game's name; use a quirk, or a table by game"


def symbol_faults(library: str) -> Iterator[str]:
    listing = subprocess.run(["nm", "--format=sysv", "--print-file-name", library],
                             check=True, capture_output=True, text=True).stdout
    for line in listing.splitlines():
        fields = [field.strip() for field in line.split("|")]
        if len(fields) != 7:
            continue
        place, kind, section = fields[0].removeprefix(f"{library}:"), fields[2], fields[6]
        symbol = place.rpartition(":")[2]
        if re.match(r"\.t?data(?!\.rel\.ro)|\.t?bss|\*COM\*", section):
            yield f"{place} is a writable static"
        elif kind == "U" and symbol in FORBIDDEN_CALLS:
            yield f"{place} is not for a library to use"
        elif kind in "TRD" and not symbol.startswith("ndl_"):
            yield f"{place} is visible outside its file, but lacks the ndl_ prefix"


def main() -> int:
    if len(sys.argv) != 2:
        print(__doc__, file=sys.stderr)
        return 2
    faults = [*layer_faults(), *name_faults(), *game_faults(), *symbol_faults(sys.argv[1])]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
