#!/usr/bin/env python3
"""`build --fit-limits` on the maps of Freedoom that are just over 128 visplanes.

Needs Debian's freedoom and freedm. The counts are the same on any machine.
"""

import json
import statistics
import tempfile
from pathlib import Path
from typing import Any

from common import IWADS, NODELINE, print_table, read_maps, run, write_unbuilt

MAPS = {"freedoom1": ("E1M5", "E1M7", "E2M2", "E2M6", "E2M9", "E3M9", "E4M1", "E4M7"),
        "freedoom2": ("MAP02", "MAP11", "MAP18", "MAP29"), "freedm": ("MAP16", "MAP22")}
COUNTERS = ("visplanes", "drawsegs")
EVERYWHERE = ("--anywhere", "--static", "--json")


def counts(limits: dict[str, Any]) -> list[int]:
    return [limits["peaks"][counter]["count"] for counter in COUNTERS]


def fit_game(game: str, folder: Path) -> list[tuple[str, list[list[int]]]]:
    """For each map, the counts of the shipped, the usual and the fitted tree."""
    iwad, maps = IWADS / f"{game}.wad", read_maps(IWADS / f"{game}.wad")
    source = write_unbuilt(folder / "in.wad", {name: maps[name] for name in MAPS[game]})
    chosen = [word for name in MAPS[game] for word in ("--map", name)]
    shipped = run([NODELINE, "limits", iwad, *chosen, "--effort", 200, *EVERYWHERE], (0, 1))
    built = run([NODELINE, "build", source, "-o", folder / "out.wad", "--iwad", iwad,
                 "--fit-limits", *EVERYWHERE], (0, 1))
    return [(f"{game} {old['map']}",
             [counts(old), counts(new["fit"]["before"]), counts(new["fit"]["after"])])
            for old, new in zip(json.loads(shipped)["maps"], json.loads(built)["maps"])]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        results = [result for game in MAPS for result in fit_game(game, Path(folder))]
    cells = [(counter, tree) for counter in range(len(COUNTERS)) for tree in range(3)]
    means = [statistics.geometric_mean(trees[t][c] / trees[0][c] for _, trees in results)
             for c, t in cells]
    print_table(["Map", "Visplanes: shipped", "usual", "fitted", "Drawsegs: shipped", "usual",
                 "fitted"],
                [*([name, *(trees[t][c] for c, t in cells)] for name, trees in results),
                 ["Geometric mean", *(f"{mean:.1%}" for mean in means)]])


if __name__ == "__main__":
    main()
