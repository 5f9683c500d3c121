#!/usr/bin/env python3
"""Frames a second beside Debian's engines: Freedoom 2's DEMO1, and MAP12's heaviest views.

    bench/drawing.py [ROUNDS]    the best of this many runs (default: 3)

Needs Debian's freedoom, libsdl2-dev, chocolate-doom, crispy-doom, woof-doom and dsda-doom, and an
idle machine. An engine that is not installed is left out.
"""

import json
import re
import shutil
import struct
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from common import IWADS, NODELINE, print_table, read_wad, records, run, write_wad

IWAD = IWADS / "freedoom2.wad"
SIZES = ("320x200", "640x400", "1920x1080", "3840x2160")
HEAVY_MAP = 12
STILL_TICS = 175


class Engine(NamedTuple):
    name: str
    program: str
    sizes: Sequence[str]
    threads: int = 0  # Nodeline's only.


OURS = [Engine("Nodeline, 1 thread", str(NODELINE), SIZES, 1),
        Engine("Nodeline, 2 threads", str(NODELINE), SIZES[1:], 2)]
DSDA = Engine("DSDA-Doom", "dsda-doom", SIZES)
PEERS = [Engine("Chocolate Doom", "chocolate-doom", SIZES[:1]),
         Engine("Crispy Doom", "crispy-doom", SIZES[:2]), Engine("Woof", "woof", SIZES[:2]), DSDA]


def rate(engine: Engine, size: str, iwad: Path, demo: Path) -> float:
    if not engine.threads:
        return float(run(["sh", Path(__file__).with_name("peer-fps.sh"), engine.program,
                          *size.split("x"), iwad, demo]))
    printed = run([engine.program, "demo", demo, "--iwad", iwad, "--timedemo", "--no-hud",
                   "--size", size, "--threads", engine.threads])
    return float(re.findall(r"([\d.]+) a second", printed)[-1])


def best_rates(engines: Sequence[Engine], size: str, iwad: Path, demo: Path,
               rounds: int) -> list[object]:
    """The engines take turns, so that a busy spell falls on all alike."""
    runs = [[rate(engine, size, iwad, demo) if size in engine.sizes else 0 for engine in engines]
            for _ in range(rounds)]
    return [round(max(own)) or "" for own in zip(*runs)]


def stand_at(peak: dict[str, Any], monsters: bool, folder: Path) -> tuple[Path, Path]:
    """A copy of the IWAD with the start moved there, and a demo that turns and then keeps still."""
    lumps = read_wad(IWAD)
    at = [name for name, _ in lumps].index(f"MAP{HEAVY_MAP}") + 1
    things = [(round(peak["x"]), round(peak["y"]), 0, *thing[3:]) if thing[3] == 1 else thing
              for thing in records("<5h", lumps[at][1])]
    lumps[at] = ("THINGS", b"".join(struct.pack("<5h", *thing) for thing in things))
    iwad = write_wad(folder / IWAD.name, lumps)
    with iwad.open("r+b") as file:
        file.write(b"IWAD")
    header = bytes([109, 3, 1, HEAVY_MAP, 0, 0, 0, not monsters, 0, 1, 0, 0, 0])  # Skill 4.
    turn = bytes([0, 0, round(peak["angle"] / 2**24) % 256, 0])
    demo = folder / "still.lmp"
    demo.write_bytes(header + turn + bytes(4 * STILL_TICS) + b"\x80")
    return iwad, demo


def compare_in_demo(engines: Sequence[Engine], folder: Path, rounds: int) -> None:
    demo = folder / "demo1.lmp"
    demo.write_bytes(dict(read_wad(IWAD))["DEMO1"])
    columns = [best_rates(engines, size, IWAD, demo, rounds) for size in SIZES]
    print_table(["Engine", *SIZES], list(zip((engine.name for engine in engines), *columns)))


def compare_in_heavy_views(engines: Sequence[Engine], folder: Path, rounds: int) -> None:
    found = run([NODELINE, "limits", "--iwad", IWAD, "--map", f"MAP{HEAVY_MAP}", "--static",
                 "--json"], fine=(0, 1))
    peaks = json.loads(found)["maps"][0]["peaks"]
    rows = []
    for counter in ("visplanes", "drawsegs", "vissprites"):
        # Monsters are left out unless they are the point, or they would kill the player.
        iwad, demo = stand_at(peaks[counter], counter == "vissprites", folder)
        rows.append([f"{peaks[counter]['count']:,} {counter}",
                     *best_rates(engines, "1920x1080", iwad, demo, rounds)])
    print_table([f"MAP{HEAVY_MAP} at 1920x1080", *(engine.name for engine in engines)], rows)


def main() -> None:
    if not re.fullmatch(r"([1-9]\d*)?", " ".join(sys.argv[1:])):
        raise SystemExit(__doc__)
    rounds = int(sys.argv[1]) if sys.argv[1:] else 3
    peers = [peer for peer in PEERS if shutil.which(peer.program)]
    with tempfile.TemporaryDirectory() as name:
        compare_in_demo(OURS + peers, Path(name), rounds)
        compare_in_heavy_views(OURS + [DSDA] * (DSDA in peers), Path(name), rounds)


if __name__ == "__main__":
    main()
