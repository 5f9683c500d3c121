#!/usr/bin/env python3
"""Times headless demo playback against Debian's chocolate-doom and dsda-doom.

Usage: demos.py [ROUNDS]

The demos are ten minutes each of a seeded random walker that shoots. Each engine is also timed on a
demo of one tic, and that start-up time is taken off for the last column.
"""

import os
import random
import resource
import statistics
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from common import IWADS, NODELINE, print_table, run

TICS = 21_000
GAMES = [("freedoom1.wad", 2, 7), ("freedoom2.wad", 1, 12), ("freedoom2.wad", 1, 15)]
VERSION, SKILL_4, END_MARKER = 109, 3, 0x80
FIRE, USE = 1, 2


def write_demo(path: Path, episode: int, level: int, tics: int) -> Path:
    chance = random.Random(level)
    commands = b""
    while len(commands) < 4 * tics:
        command = struct.pack("<3bB", chance.choice((50, 50, 25, -25)), chance.choice((0, 40, -40)),
                              chance.randint(-4, 4), chance.choice((0, FIRE, USE)))
        commands += command * chance.randint(3, 25)
    header = bytes((VERSION, SKILL_4, episode, level, 0, 0, 0, 0, 0, 1, 0, 0, 0))
    path.write_bytes(header + commands[:4 * tics] + bytes((END_MARKER,)))
    return path


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds(engine: str, iwad: str, demo: Path) -> float:
    start = cpu_of_children()
    if engine == "nodeline":
        run([NODELINE, "demo", demo, "--iwad", IWADS / iwad, "--threads", 1])
    else:  # The exit status of a timed demo means nothing, so look for the engine's own figure.
        done = subprocess.run([engine, "-iwad", IWADS / iwad, "-nosound", "-nodraw", "-timedemo",
                               demo, *(["-nogui"] if engine == "chocolate-doom" else [])],
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
        if b"gametics" not in done.stdout:
            raise SystemExit(f"{engine} did not play the demo: {done.stdout[-300:]!r}")
    return cpu_of_children() - start


def main() -> None:
    rounds = int(sys.argv[1]) if len(sys.argv) > 1 else 5
    engines = ("nodeline", "chocolate-doom", "dsda-doom")
    times: dict[tuple[str, int], list[float]] = {}
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(HOME=folder, XDG_DATA_HOME=folder, SDL_VIDEODRIVER="dummy")
        for tics in (1, TICS):
            demos = [(iwad, write_demo(Path(folder, f"{level}.lmp"), episode, level, tics))
                     for iwad, episode, level in GAMES]
            for _ in range(rounds):
                for engine in engines:
                    took = sum(seconds(engine, iwad, demo) for iwad, demo in demos)
                    times.setdefault((engine, tics), []).append(took)
    rows = []
    for engine in engines:
        start, whole = (statistics.median(times[engine, tics]) for tics in (1, TICS))
        rate = round(len(GAMES) * TICS / (whole - start) / 1000) * 1000
        rows.append((engine, f"{whole:.2f}", f"{start:.2f}", rate))
    print_table(("Engine", "CPU seconds", "Of which start-up", "Tics a second after that"), rows)


if __name__ == "__main__":
    main()
