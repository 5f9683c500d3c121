#!/usr/bin/env python3
"""Times headless playback of the largest Boom, MBF and MBF21 demos against Debian's dsda-doom.

Usage: boom_demos.py FOLDER [ROUNDS]

FOLDER holds demos and an index.tsv with the columns name, iwad, pwad and tics. A pwad is "-", or is
in FOLDER or its parent. The five longest demos are timed, and those on the five largest WADs.
"""

import csv
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from common import IWADS, NODELINE, print_table, run
from demos import cpu_of_children

EACH = 5
Demo = dict[str, str]


def pwads(folder: Path, demo: Demo) -> list[Path]:
    return [p for p in (folder / demo["pwad"], folder.parent / demo["pwad"]) if p.is_file()][:1]


def seconds(engine: str, folder: Path, demo: Demo) -> float:
    """Zero if DSDA-Doom does not play it."""
    path, iwad, files = folder / f"{demo['name']}.lmp", IWADS / demo["iwad"], pwads(folder, demo)
    start = cpu_of_children()
    if engine == "nodeline":
        run([NODELINE, "demo", path, "--iwad", iwad, "--threads", 1,
             *(["--file", *files] if files else [])])
    else:
        command = [engine, "-iwad", iwad, "-nosound", "-nodraw", "-timedemo", path, "-file", *files]
        done = subprocess.run([str(word) for word in command], stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, check=False)
        if b"gametics" not in done.stdout:
            return 0
    return cpu_of_children() - start


def main() -> None:
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    folder, rounds = Path(sys.argv[1]).resolve(), int(sys.argv[2]) if len(sys.argv) > 2 else 5
    with open(folder / "index.tsv", newline="") as index:
        demos = list(csv.DictReader(index, delimiter="\t"))
    longest = sorted(demos, key=lambda demo: -int(demo["tics"]))[:EACH]
    largest = sorted((demo for demo in demos if demo not in longest),
                     key=lambda demo: -sum(p.stat().st_size for p in pwads(folder, demo)))[:EACH]
    rows = []
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(HOME=home, XDG_DATA_HOME=home, SDL_VIDEODRIVER="dummy")
        for demo in longest + largest:
            ours, theirs = (statistics.median(seconds(engine, folder, demo) for _ in range(rounds))
                            for engine in ("nodeline", "dsda-doom"))
            rows.append((demo["name"], demo["tics"], f"{ours:.2f}",
                         *((f"{theirs:.2f}", f"{theirs / ours:.1f}") if theirs else ("fails", ""))))
    print_table(("Demo", "Tics", "Nodeline, CPU seconds", "DSDA-Doom", "Ratio"), rows)


if __name__ == "__main__":
    main()
