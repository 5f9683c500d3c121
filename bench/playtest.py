#!/usr/bin/env python3
"""`playtest` on Freedoom's 68 maps, without monsters and with, and each failure's cause.

Usage: bench/playtest.py [--iwad IWAD] [WAD...]. With WADs, it plays those instead, without
monsters. With only an IWAD, such as Blasphemer, it plays that, without monsters and with.
Verdicts and work are the same on any machine.
"""

import argparse
import json
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

from common import IWADS, NODELINE, print_table, run

Entry = dict[str, Any]


def playtest(wad: Path, options: list[str]) -> list[Entry]:
    with tempfile.TemporaryDirectory() as folder:
        report = run([NODELINE, "playtest", wad, *options, "--demos", folder, "--json"], (0, 1, 2))
    return [entry | {"wad": wad.name} for entry in json.loads(report)["maps"]] if report else []


def cause(entry: Entry) -> str:
    if entry["error"]:
        return str(entry["error"])
    obstacle = entry["obstacle"]
    return (f"{obstacle['text']}, at ({obstacle['x']}, {obstacle['y']})"
            + ("; certain" if entry["certain"] else ""))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--iwad", type=Path)
    parser.add_argument("paths", nargs="*", type=Path)
    args = parser.parse_args()
    iwads = [args.iwad] if args.iwad else [IWADS / "freedoom1.wad", IWADS / "freedoom2.wad"]
    wads = args.paths or iwads
    base = ["--iwad", str(args.iwad)] if args.iwad and args.paths else []
    totals: list[list[object]] = []
    failures: list[list[object]] = []
    modes: list[list[str]] = [[]] if args.paths else [[], ["--monsters"]]
    for options in modes:
        monsters, start = "Yes" if options else "No", time.perf_counter()
        entries = [entry for wad in wads for entry in playtest(wad, base + options)]
        seconds = time.perf_counter() - start
        finished = [entry for entry in entries if entry["verdict"] == "finished"]
        totals.append([monsters, f"{len(finished)} of {len(entries)}",
                       f"{seconds / len(entries):.1f}",
                       f"{statistics.median(entry['work'] for entry in entries):.2f}"])
        failures += [[f"{entry['wad']} {entry['map']}", monsters, cause(entry)]
                     for entry in entries if entry["verdict"] != "finished"]
    print_table(["Monsters", "Finished", "Seconds a map", "Median work"], totals)
    if failures:
        print_table(["Unfinished", "Monsters", "Cause"], failures)


if __name__ == "__main__":
    main()
