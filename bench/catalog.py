#!/usr/bin/env python3
"""How `catalog add`, `related` and `site` grow with the collection.

Usage: catalog.py FOLDER [--site] [COUNT...]

Generates in FOLDER, unless they are there already, zips that each hold a map with its nodes and a
text file. One map in ten is a turned, mirrored or cropped copy of another. Then measures the first
COUNT of them: by default 2,000 and 20,000, which take 1.2 GB with their catalogue.
"""

import json
import os
import random
import shutil
import struct
import subprocess
import sys
import tempfile
import time
import zipfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from common import MAP_LUMPS, NODELINE, Lumps, print_table, read_maps, run, write_wad

BATCH = 50  # Maps that are built together, and put in one folder.
COPY_EVERY = 10
CELLS = 22
NO_SIDE = 0xFFFF

Cell = tuple[int, int]


def make_map(seed: int, is_copy: bool) -> Lumps:
    """Rooms on an uneven grid. Few sizes are used, so that unrelated maps share common shapes."""
    dice = random.Random(seed)
    axes = [[0], [0]]
    for axis in axes:
        for _ in range(CELLS):
            axis.append(axis[-1] + dice.choice((64, 64, 128, 128, 192, 256)))
    nudges = (0, 0, 0, 0, 0, 0, 8, -8, 16, -16)
    corners = {(i, j): (x + dice.choice(nudges), y + dice.choice(nudges))
               for i, x in enumerate(axes[0]) for j, y in enumerate(axes[1])}
    cells = [(i, j) for i in range(CELLS) for j in range(CELLS) if dice.random() < 0.55]
    if is_copy and seed % 3 == 0:
        corners = {key: (-y, x) for key, (x, y) in corners.items()}
    elif is_copy and seed % 3 == 1:
        corners = {(CELLS - i, j): (-x, y) for (i, j), (x, y) in corners.items()}
        cells = [(CELLS - 1 - i, j) for i, j in cells]
    elif is_copy:
        cells = cells[:len(cells) // 2]

    vertices: dict[Cell, int] = {}
    lines: dict[tuple[Cell, Cell], list[int]] = {}  # The sectors at the front and the back.
    things = []
    for sector, (i, j) in enumerate(cells):
        ring = [(i, j), (i, j + 1), (i + 1, j + 1), (i + 1, j)]
        for start, end in zip(ring, ring[1:] + ring[:1]):
            vertices.setdefault(start, len(vertices))
            lines.setdefault((end, start) if (end, start) in lines else (start, end), []
                             ).append(sector)
        x, y = (sum(corners[corner][axis] for corner in ring) // 4 for axis in (0, 1))
        if sector % 2 == 0:
            kind = dice.choice((3001, 3004, 9, 2007, 2011, 2014)) if sector else 1
            things.append(struct.pack("<5h", x, y, 0, kind, 7))

    linedefs: list[bytes] = []
    sidedefs: list[bytes] = []
    for (start, end), sectors in lines.items():
        is_open = len(sectors) == 2
        linedefs.append(struct.pack("<7H", vertices[start], vertices[end], 4 if is_open else 1, 0,
                                    0, len(sidedefs), len(sidedefs) + 1 if is_open else NO_SIDE))
        look = (b"STARTAN2", b"STARTAN2", b"-") if is_open else (b"-", b"-", b"STARTAN2")
        sidedefs += [struct.pack("<4x8s8s8sH", *look, sector) for sector in sectors]
    made = {"THINGS": things, "LINEDEFS": linedefs, "SIDEDEFS": sidedefs,
            "VERTEXES": [struct.pack("<hh", *corners[corner]) for corner in vertices],
            "SECTORS": [struct.pack("<hh8s8sh4x", dice.choice((0, 8, 16)), 128, b"FLAT1", b"FLAT1",
                                    160) for _ in cells]}
    return [(name, b"".join(made.get(name, []))) for name in MAP_LUMPS]


def make_batch(folder: Path, batch: int) -> Path:
    done = folder / f"{batch:04}"
    if done.exists():
        return done
    work = Path(tempfile.mkdtemp(dir=folder))
    lumps: Lumps = []
    for number in range(batch * BATCH, (batch + 1) * BATCH):
        is_copy = number % COPY_EVERY == 1
        lumps += [(f"M{number}", b""), *make_map(number - is_copy, is_copy)]
    wad = write_wad(work / "all.wad", lumps)
    run([NODELINE, "build", wad, "-o", wad, "--effort", "fast", "--reject", "zero", "--threads", 1])
    for name, own in read_maps(wad).items():
        write_wad(wad, [("MAP01", b""), *own.items()])
        with zipfile.ZipFile(work / f"{name}.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as z:
            z.write(wad, f"{name}.wad")
            z.writestr(f"{name}.txt", f"Title : Map {name}\nAuthor : bench/catalog.py\n"
                                      "Description : Rooms on a grid.\n")
    wad.unlink()
    return work.rename(done)


def measure(*arguments: object) -> tuple[float, float, int, str]:
    """Wall-clock and CPU seconds, peak memory in MB, and what it printed."""
    start = time.perf_counter()
    with tempfile.TemporaryFile("w+") as output:
        # A child's peak would include this program's, so GNU time stands between them.
        done = subprocess.run(["time", "-f", "%U %S %M", NODELINE, "catalog", *map(str, arguments)],
                              stdout=output, stderr=subprocess.PIPE, text=True, check=True)
        took = time.perf_counter() - start
        user, system, kilobytes = map(float, done.stderr.split()[-3:])
        output.seek(0)
        return took, user + system, round(kilobytes / 1000), output.read()


def planted_and_false(report: str) -> tuple[int, int]:
    pairs = [sorted(int(Path(pair[side]["file"]).stem[1:]) for side in "ab")
             for pair in json.loads(report)["pairs"]]
    planted = sum(a % COPY_EVERY == 0 and b == a + 1 for a, b in pairs)
    return planted, len(pairs) - planted


def main() -> None:
    words = [word for word in sys.argv[1:] if word != "--site"]
    if not words or not shutil.which("time"):
        raise SystemExit(__doc__ if not words else "This needs GNU time.")
    folder, counts = Path(words[0]), [int(word) for word in words[1:]] or [2000, 20000]
    folder.mkdir(parents=True, exist_ok=True)
    batches = range(max(counts) // BATCH)
    with ProcessPoolExecutor() as pool:
        parts = list(pool.map(make_batch, [folder] * len(batches), batches))

    rows = []
    for count in counts:
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            db = Path(scratch) / "catalog.db"
            add = ["add", *parts[:count // BATCH], "--no-limits", "--quiet"]
            steps: dict[str, list[object]] = {
                "add": add, "add, unchanged": add, "related": ["related", "--json"],
                "related FILE": ["related", parts[0] / "M0.zip"]}
            if "--site" in sys.argv:
                steps["site"] = ["site", "-o", Path(scratch) / "site"]
            for name, arguments in steps.items():
                took, cpu, memory, printed = measure(*arguments, "--db", db)
                rows.append((count, name, f"{took:.1f}", f"{cpu:.1f}", round(count / took), memory))
                if name == "related":
                    planted, false = planted_and_false(printed)
                    print(f"{count:,} maps: {planted} of {count // COPY_EVERY} copies traced, "
                          f"{false} false pairs; {os.path.getsize(db) / 1e6:.0f} MB of catalogue")
    print_table(["Maps", "Step", "Seconds", "CPU seconds", "Maps a second", "Peak MB"], rows)


if __name__ == "__main__":
    main()
