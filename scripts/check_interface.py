#!/usr/bin/env python3
"""Compares the headers, symbols, flags, rule names and JSON with the record in interface/.

Usage: check_interface.py NODELINE [--record]

A line that no longer holds breaks programs that rely on it. --record adds new lines, and never
removes one. Needs clang and Freedoom.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from header_interface import Headers

ROOT = Path(__file__).resolve().parent.parent

# Between them, these print every JSON member. They run in order, in an empty folder.
JSON_COMMANDS = """
wad extract --iwad freedm.wad --map MAP22 -o a.wad
wad list a.wad
wad merge MAP01=a.wad --iwad freedm.wad -o merged.wad
wad which a.wad PLAYPAL --iwad freedm.wad
build a.wad -o b.wad --gl-nodes auto --effort fast
build a.wad -o c.wad --iwad freedm.wad --fit-limits --budget 1
render a.wad --iwad freedm.wad --map MAP22 --size 320x200 -o a.png
map a.wad --iwad freedm.wad --map MAP22 -o a.svg
views --iwad freedm.wad --from views.tsv
limits --iwad freedoom2.wad --map MAP01 --effort 10
limits a.wad --estimate
check --iwad freedoom2.wad --map MAP02
check --list-rules
demo DEMO1 --iwad freedoom2.wad
diff a.wad b.wad --iwad freedm.wad --no-limits
playtest --iwad freedoom2.wad --map MAP01 --budget 2
demo DEMO1 --iwad freedm.wad --timedemo --size 64x40
catalog add a.wad b.wad --db a.db --iwad freedm.wad --no-limits
catalog related --db a.db
catalog search a --db a.db
catalog site -o site --db a.db --iwad freedm.wad
catalog merge a.db --db b.db
"""
VIEWS = "map\tx\ty\tz\tangle\tthings\nMAP01\t544\t-128\t-27\t0\t1\n"


def output_of(*command: str, folder: str = ".") -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        raise SystemExit(f"{' '.join(command)}: {done.stderr}")
    return done.stdout


def symbols(program: str) -> Iterator[str]:
    """What the public headers declare and the library defines."""
    text = "".join(path.read_text() for path in ROOT.glob("include/nodeline/*.h"))
    declared = set(re.findall(r"\bndl_\w+", re.sub(r"//.*", "", text)))
    defined = output_of("nm", "--defined-only", "--extern-only", "--format=just-symbols",
                        str(Path(program).with_name("libnodeline.a")))
    return (name for name in defined.split() if name in declared)


def flags(program: str) -> Iterator[str]:
    for command in re.findall(r"^  (\w+)  ", output_of(program, "--help"), re.MULTILINE):
        yield command
        help_text = output_of(program, command, "--help").partition("\nExamples:")[0]
        for listed in re.findall(r"^ {2,6}(-\S.*?)(?:  |$)", help_text, re.MULTILINE):
            for flag in re.findall(r"(?<![\w-])--?\w[\w-]*", listed):
                yield f"{command} {flag}"


def rules(program: str) -> Iterator[str]:
    listing = json.loads(output_of(program, "check", "--list-rules", "--json"))
    return (rule["rule"] for rule in listing["rules"])


def members_of(value: object, path: str) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from members_of(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, member in value.items():
            # The five counters have the same members wherever they stand.
            name = "COUNTER" if path.endswith(".peaks") else key
            yield f"{path}.{key}"
            yield from members_of(member, f"{path}.{name}")


def json_members(program: str) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "views.tsv").write_text(VIEWS)
        for words in map(str.split, JSON_COMMANDS.strip().splitlines()):
            name = " ".join(words[:2] if words[0] in ("wad", "catalog") else words[:1])
            report = json.loads(output_of(program, *words, "--json", folder=folder))
            yield from members_of(report, f"{name} ")


def main() -> int:
    if len(sys.argv) < 2 or sys.argv[2:] not in ([], ["--record"]):
        print(__doc__, file=sys.stderr)
        return 2
    program, faults = str(Path(sys.argv[1]).resolve()), 0
    headers = Headers(ROOT / "include")
    records = {find.__name__: set(find(program)) for find in (symbols, flags, rules, json_members)}
    for declared in (headers.signatures, headers.constants, headers.struct_members):
        records[declared.__name__] = set(declared())
    for record, found in records.items():
        path = ROOT / "interface" / f"{record}.txt"
        recorded = {line if line in found else headers.with_new_names(line)
                    for line in path.read_text().splitlines()}
        if sys.argv[2:]:
            recorded |= found
            path.write_text("".join(f"{line}\n" for line in sorted(recorded)))
        for line in sorted(recorded ^ found):
            verdict = "no longer holds" if line in recorded else "is new; add it with --record"
            print(f"interface/{path.name}: '{line}' {verdict}")
            faults += 1
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
