#!/usr/bin/env python3
"""How fast views are counted, and how close the limit search comes to a much longer one.

Usage: bench/limits.py [IWAD]   (default: Freedoom 2). Takes a few minutes.
"""

import json
import resource
import statistics
import sys
import tempfile
from pathlib import Path

from common import IWADS, NODELINE, print_table, read_maps, records, run

COUNTERS = ("visplanes", "drawsegs", "openings", "vissprites", "solidsegs")
LONG_EFFORT = 400
TURNS = 64

Peaks = dict[str, dict[str, dict[str, int]]]


def timed(*words: object) -> tuple[str, float]:
    """What nodeline printed, and its CPU seconds."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    text = run([NODELINE, *words], fine=(0, 1))
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return text, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def search(iwad: Path, *options: object) -> tuple[Peaks, int, float]:
    text, seconds = timed("limits", "--iwad", iwad, "--json", *options)
    maps = json.loads(text)["maps"]
    return {m["map"]: m["peaks"] for m in maps}, sum(m["views"] for m in maps), seconds


def compare_efforts(iwad: Path) -> Peaks:
    """Each counter's mean and least share of the highest peak that any effort found."""
    runs = {effort: search(iwad, "--anywhere", "--static", "--effort", effort)
            for effort in (20, 100, LONG_EFFORT)}
    rows = []
    for effort, (peaks, views, seconds) in runs.items():
        row: list[object] = [effort, views, f"{seconds:.1f}"]
        for counter in COUNTERS:
            shares = [max(own[counter]["count"], 1)
                      / max(1, *(other[name][counter]["count"] for other, _, _ in runs.values()))
                      for name, own in peaks.items()]
            row.append(f"{statistics.mean(shares):.1%} / {min(shares):.0%}")
        rows.append(row)
    print_table(["Effort", "Views", "CPU s", *COUNTERS], rows)
    return runs[100][0]


def counting_rate(iwad: Path, peaks: Peaks) -> None:
    """A full turn from each map's visplane peak, and from where its things stand."""
    places: dict[str, list[tuple[object, ...]]] = {
        "Things": [(name, x, y, peaks[name]["visplanes"]["z"])
                   for name, lumps in read_maps(iwad).items()
                   for x, y in records("<hh6x", lumps["THINGS"])[::4]],
        "Visplane peaks": [(name, *(own["visplanes"][axis] for axis in "xyz"))
                           for name, own in peaks.items()] * 16}
    rows = []
    with tempfile.NamedTemporaryFile("w", suffix=".tsv") as table:
        for label, eyes in places.items():
            views = ["\t".join(map(str, (*eye, turn * 2**32 // TURNS, 0)))
                     for eye in eyes for turn in range(TURNS)]
            Path(table.name).write_text("\n".join(["map\tx\ty\tz\tangle\tthings", *views]))
            seconds = min(timed("views", "--iwad", iwad, "--counts", "--from", table.name)[1]
                          for _ in range(3))
            rows.append([label, len(views), round(len(views) / seconds)])
    print_table(["Eye at", "Views", "Views a CPU second"], rows)


def main() -> None:
    iwad = Path(sys.argv[1]) if len(sys.argv) > 1 else IWADS / "freedoom2.wad"
    counting_rate(iwad, compare_efforts(iwad))
    _, views, seconds = search(iwad)
    print(f"With reach and moving sectors: {views:,} views, {seconds:.1f} CPU seconds")


if __name__ == "__main__":
    main()
