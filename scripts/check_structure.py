#!/usr/bin/env python3
"""Checks the layers, and that the library has no writable statics and never prints or exits.

Usage: check_structure.py LIBRARY.a
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# A folder includes only itself and folders on lower rows.
ROWS = [
    ["base"],
    ["wad", "defs", "lockstep"],
    ["map", "assets"],
    ["nodes", "render", "sim", "audio"],
    ["limits"],
    ["check", "fit", "game"],
    ["report"],
    ["catalog"],
    ["play"],
    ["cli"],
]
ROW_OF = {folder: row for row, folders in enumerate(ROWS) for folder in folders}
PROGRAM_FOLDERS = {"play", "cli"}

FORBIDDEN_CALLS = {"exit", "_exit", "abort", "printf", "__printf_chk", "vprintf", "puts", "putchar",
                   "perror", "stdout", "stderr", "stdin", "rand", "strtok", "setlocale"}


def public_header_folders() -> dict[str, str]:
    """The folder that each public header belongs to, from the table of layers in the docs."""
    owners = {}
    for line in (ROOT / "docs/architecture.md").read_text().splitlines():
        if match := re.match(r"\| \d \| `src/(\w+)` \|(.*?)\|", line):
            owners.update(dict.fromkeys(re.findall(r"`(\w+\.h)`", match[2]), match[1]))
    return owners


def layer_faults() -> Iterator[str]:
    owners = public_header_folders()
    paths = [path for top in ("src", "app", "include") for path in ROOT.glob(f"{top}/**/*.[ch]")]
    for path in sorted(paths):
        name = path.relative_to(ROOT)
        is_public = name.parts[0] == "include"
        folder = owners.get(path.name, "") if is_public else name.parts[1]
        if folder not in ROW_OF:
            yield f"{name}: belongs to no layer in docs/architecture.md"
            continue
        for first, rest in re.findall(r'#include "([^/"]+)/([^"]+)"', path.read_text()):
            used = owners.get(rest, "") if first == "nodeline" else first
            is_private = first != "nodeline" and first not in PROGRAM_FOLDERS
            if is_private and (is_public or folder in PROGRAM_FOLDERS):
                yield f"{name}: includes the private header {first}/{rest}"
            elif used != folder and ROW_OF.get(used, len(ROWS)) >= ROW_OF[folder]:
                yield f"{name}: includes {first}/{rest}, which is not on a lower row"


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
    faults = [*layer_faults(), *symbol_faults(sys.argv[1])]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
