#!/usr/bin/env python3
"""Shane Arnott's 1995 comparison of node builders, repeated on three maps of Freedoom 2.

Needs Debian's freedoom, zdbsp and glbsp, and an idle machine.
"""

import resource
import tempfile
from pathlib import Path

from common import (IWADS, LEAF, NODELINE, Map, median_seconds, print_table, read_maps, records,
                    run, write_unbuilt)

IWAD = IWADS / "freedoom2.wad"
MAPS = ("MAP30", "MAP01", "MAP25")
VIEWS, ROUNDS = 2000, 9

# His weights. A builder scores its percentage gain over the worst on each measure.
WEIGHTS = {"rate": 5.9, "nodes": 3, "bytes": 1, "seconds": 0.1}


def floor_at(own: Map, points: list[tuple[int, int]]) -> list[int]:
    nodes, leaves = records("<4h16x2H", own["NODES"]), records("<2xH", own["SSECTORS"])
    segs, lines = records("<6x2H2x", own["SEGS"]), records("<10x2H", own["LINEDEFS"])
    sides, sectors = records("<28xH", own["SIDEDEFS"]), records("<h24x", own["SECTORS"])
    floors = []
    for x, y in points:
        at = len(nodes) - 1
        while not at & LEAF:
            left, bottom, dx, dy, *children = nodes[at]
            at = children[dx * (y - bottom) >= dy * (x - left)]
        line, side = segs[leaves[at - LEAF][0]]
        floors.append(sectors[sides[lines[line][side]][0]][0])
    return floors


def write_views(name: str, own: Map, path: Path) -> Path:
    """From each thing in turn, facing a golden angle further each time."""
    spots = [(x, y) for x, y in records("<hh6x", own["THINGS"])]
    floors = floor_at(own, spots)
    rows = [(name, *spots[i % len(spots)], floors[i % len(spots)] + 41, i * 0x9E3779B9 % 2**32, 1)
            for i in range(VIEWS)]
    path.write_text("".join("\t".join(map(str, row)) + "\n"
                            for row in [("map", "x", "y", "z", "angle", "things"), *rows]))
    return path


def frame_rate(wad: Path, views: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    run([NODELINE, "views", "--iwad", IWAD, wad, "--from", views, "--threads", 1])
    return VIEWS / (resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before)


def builders(source: Path, folder: Path) -> dict[str, list[object]]:
    """Each writes nodes, a BLOCKMAP and a REJECT of zeros."""
    choices = [("--picker", name) for name in ("doombsp", "deu", "bsp", "warm")]
    choices += [("--effort", name) for name in ("fast", "normal", "best")]
    return {**{name: [NODELINE, "build", source, "-o", folder / f"{name}.wad", "--reject", "zero",
                      flag, name] for flag, name in choices},
            "zdbsp": ["zdbsp", "-t", "-R", "-q", "-o", folder / "zdbsp.wad", source],
            "glbsp": ["glbsp", "-q", "-xp", "-normal", source, "-o", folder / "glbsp.wad"]}


def score(own: dict[str, float], everyone: list[dict[str, float]]) -> float:
    total = 0.0
    for measure, weight in WEIGHTS.items():
        worst = (min if measure == "rate" else max)(other[measure] for other in everyone)
        total += weight * 100 * abs(own[measure] - worst) / worst
    return total


def study(name: str, own: Map, folder: Path) -> list[list[object]]:
    commands = builders(write_unbuilt(folder / "in.wad", {name: own}), folder)
    views = write_views(name, own, folder / "views.tsv")
    results = {}
    for builder, seconds in zip(commands, median_seconds(list(commands.values()), ROUNDS)):
        # Of glBSP's output, the GL lumps are left out.
        built = read_maps(folder / f"{builder}.wad")[name]
        segs = records("<6x2H2x", built["SEGS"])
        results[builder] = {"segs": len(segs), "splits": len(segs) - len(set(segs)),
                            "nodes": len(built["NODES"]) // 28,
                            "bytes": sum(map(len, built.values())), "seconds": seconds, "rate": 0.0}
    for _ in range(ROUNDS):
        for builder, result in results.items():
            result["rate"] = max(result["rate"], frame_rate(folder / f"{builder}.wad", views))
    return [[f"{name} ({len(own['LINEDEFS']) // 14:,})", builder,
             *(int(r[measure]) for measure in ("segs", "splits", "nodes", "bytes")),
             f"{r['seconds'] * 1000:.0f}", int(r["rate"]), round(score(r, list(results.values())))]
            for builder, r in results.items()]


def main() -> None:
    maps = read_maps(IWAD)
    with tempfile.TemporaryDirectory() as folder:
        print_table(["Map (linedefs)", "Builder", "Segs", "Splits", "Nodes", "Bytes", "Build, ms",
                     "Frames/s", "Score"],
                    [row for name in MAPS for row in study(name, maps[name], Path(folder))])


if __name__ == "__main__":
    main()
