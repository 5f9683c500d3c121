#!/usr/bin/env python3
"""Nodeline's builder beside ZDBSP: Freedoom's maps, and UDMF maps of growing size.

Needs Debian's freedoom, freedm and zdbsp, and an idle machine.
"""

import itertools
import tempfile
from pathlib import Path

from common import (IWADS, LEAF, NODELINE, Map, median_seconds, print_table, read_maps, records,
                    write_unbuilt, write_wad)


def depth_sum(own: Map) -> int:
    """Of all the subsectors."""
    children = records("<24x2H", own["NODES"])
    total, level, depth = 0, [len(children) - 1], 0
    while level:
        depth += 1
        below = [child for node in level for child in children[node]]
        level = [child for child in below if not child & LEAF]
        total += depth * (len(below) - len(level))
    return total


def tree_figures(wad: Path) -> list[object]:
    maps = read_maps(wad).values()
    subsectors = sum(len(own["SSECTORS"]) // 4 for own in maps)
    return [sum(len(own["SEGS"]) // 12 for own in maps), subsectors,
            f"{sum(map(depth_sum, maps)) / subsectors:.2f}"]


def compare_on(game: str, folder: Path) -> list[list[object]]:
    source = write_unbuilt(folder / "in.wad", read_maps(IWADS / f"{game}.wad"))
    ours = {"fast": ("--effort", "fast", "--reject", "zero"), "normal": ("--reject", "zero"),
            "normal, full REJECT": (), "best": ("--effort", "best", "--reject", "zero")}
    commands: dict[str, list[object]] = {
        "ZDBSP": ["zdbsp", "-t", "-R", "-o", folder / "ZDBSP.wad", source],
        **{name: [NODELINE, "build", source, "-o", folder / f"{name}.wad", *options]
           for name, options in ours.items()}}
    *quick, slow = commands.values()
    times = median_seconds(quick, 9) + median_seconds([slow], 1)
    return [[game, name, f"{took:.3f}", f"{times[0] / took:.1f}",
             *tree_figures(folder / f"{name}.wad")] for name, took in zip(commands, times)]


def tiled(tile: Map, copies: int, path: Path) -> Path:
    """One UDMF map made of copies of a map, in a square."""
    lines = records("<2H6x2h", tile["LINEDEFS"])
    points = records("<hh", tile["VERTEXES"])[:1 + max(max(line[:2]) for line in lines)]
    sides, sectors = records("<28xH", tile["SIDEDEFS"]), len(tile["SECTORS"]) // 26
    low = [min(axis) for axis in zip(*points)]
    pitch = [max(axis) - least + 67 for axis, least in zip(zip(*points), low)]
    across = next(n for n in itertools.count() if n * n >= copies)
    text = ['namespace = "zdoom";']
    for n in range(copies):
        # Each copy is nudged, so that its walls are not in line with its neighbours'.
        dx = n % across * pitch[0] - across * pitch[0] // 2 - low[0] + n // across
        dy = n // across * pitch[1] - across * pitch[1] // 2 - low[1] + n % across
        text += [f"vertex {{ x = {x + dx}.0; y = {y + dy}.0; }}" for x, y in points]
        for v1, v2, front, back in lines:
            behind = f" sideback = {back + n * len(sides)}; twosided = true;" if back >= 0 else ""
            text.append(f"linedef {{ v1 = {v1 + n * len(points)}; v2 = {v2 + n * len(points)};"
                        f" sidefront = {front + n * len(sides)};{behind} }}")
        text += [f"sidedef {{ sector = {sector + n * sectors}; }}" for sector, in sides]
        text += ['sector { texturefloor = "FLAT1"; textureceiling = "FLAT1"; }'] * sectors
    return write_wad(path, [("MAP01", b""), ("TEXTMAP", "\n".join(text).encode()), ("ENDMAP", b"")])


def scale_row(copies: int, folder: Path) -> list[object]:
    tile = read_maps(IWADS / "freedoom2.wad")["MAP25"]
    source, out = tiled(tile, copies, folder / "tiled.wad"), folder / "out.wad"
    ours, theirs = median_seconds([[NODELINE, "build", source, "-o", out],
                                   ["zdbsp", "-t", "-r", "-X", "-x", "-o", out, source]], 3)
    return [copies * len(tile["LINEDEFS"]) // 14, f"{ours:.2f}", f"{theirs:.2f}",
            f"{theirs / ours:.1f}"]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print_table(["Maps", "Builder", "Seconds", "Times ZDBSP's speed", "Segs", "Subsectors",
                     "Mean depth"],
                    [row for game in ("freedoom2", "freedoom1", "freedm")
                     for row in compare_on(game, folder)])
        print_table(["Linedefs", "Nodeline, s", "ZDBSP, s", "Times ZDBSP's speed"],
                    [scale_row(copies, folder) for copies in (6, 21)])


if __name__ == "__main__":
    main()
