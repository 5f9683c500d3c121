#!/usr/bin/env python3
"""Compares `nodeline limits --estimate` with the exact search.

Usage: estimate.py [WAD...]    (default: Freedoom's three IWADs)

Prints tables for docs/benchmarks.md. The ratios are those that src/limits/estimate.c uses.
"""

import json
import math
import statistics
import sys
from pathlib import Path
from typing import Any

from common import IWADS, NODELINE, print_table, run

LIMITS = {"visplanes": 128, "drawsegs": 256}
RISKS = ("visplane_risk", "density_risk")

Pair = tuple[dict[str, Any], dict[str, int]]  # A map's estimate, and its exact peaks.


def measure(wad: Path) -> list[Pair]:
    source = ["--iwad", str(wad)] if wad.read_bytes().startswith(b"IWAD") else [str(wad)]
    command = [str(NODELINE), "limits", *source, "--json"]
    guessed, exact = (json.loads(run([*command, *more], (0, 1)))["maps"]
                      for more in (["--estimate"], list[str]()))
    peaks = {row["map"]: row["peaks"] for row in exact}
    pairs = [(row["estimate"], {name: peaks[row["map"]][name]["count"] for name in LIMITS})
             for row in guessed if row["map"] in peaks]
    return [pair for pair in pairs if all(pair[1].values())]


def agreement(pairs: list[Pair], risk: str, counter: str) -> list[object]:
    points = [(guess[risk]["risk"], exact[counter]) for guess, exact in pairs]
    correlation = statistics.correlation([math.log(x) for x, _ in points],
                                         [math.log(y) for _, y in points])
    ratio = statistics.median(y / x for x, y in points)
    return [risk.replace("_", " ").capitalize(), counter, f"{correlation:.2f}", f"{ratio:.2f}"]


def accuracy(pairs: list[Pair], counter: str) -> list[object]:
    points = [(guess[f"likely_{counter}"], exact[counter]) for guess, exact in pairs]
    errors = sorted(abs(guess / exact - 1) for guess, exact in points)
    over = [(guess > LIMITS[counter], exact > LIMITS[counter]) for guess, exact in points]
    return [counter, f"{statistics.median(errors):.0%}", f"{errors[len(errors) * 9 // 10]:.0%}",
            f"{over.count((True, True))} of {sum(exact for _, exact in over)}",
            f"{over.count((True, False))} of {sum(not exact for _, exact in over)}"]


def main() -> None:
    wads = [Path(name) for name in sys.argv[1:]]
    wads = wads or [IWADS / f"{game}.wad" for game in ("freedoom1", "freedoom2", "freedm")]
    pairs = [pair for wad in wads for pair in measure(wad)]
    if len(pairs) < 2:
        raise SystemExit("a comparison needs at least two maps")
    print(f"{len(pairs)} maps\n")
    print_table(["Peak of", "Against the exact peak of", "Correlation of logarithms",
                 "Median ratio"],
                (agreement(pairs, risk, counter) for risk in RISKS for counter in LIMITS))
    print_table(["Likely", "Median error", "90th percentile", "Overflows foreseen", "False alarms"],
                (accuracy(pairs, counter) for counter in LIMITS))


if __name__ == "__main__":
    main()
