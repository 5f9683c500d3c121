#!/usr/bin/env python3
"""`nodeline play` from tic to screen, and from the command to the first frame.

    bench/play.py [ROUNDS]    the best of this many runs (default: 5)

Needs Debian's freedoom and an idle machine. SDL's dummy drivers stand in for the screen and the
sound card, so the upload to a graphics card is left out.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import IWADS, NODELINE, print_table, read_wad, run

IWAD = IWADS / "freedoom2.wad"
SIZES = ("640x400", "1920x1080")
LONGEST_START = 20


def milliseconds(command: list[object], rounds: int) -> float:
    """For a frame, by the rate that the command prints."""
    return min(1000 / float(re.findall(r"([\d.]+) a second", run(command))[-1])
               for _ in range(rounds))


def first_frame_seconds(options: list[str], folder: Path) -> float:
    """The dummy driver saves each frame that it is given, so the first file marks the moment."""
    with tempfile.TemporaryDirectory(dir=folder) as name:
        start = time.perf_counter()
        with subprocess.Popen([NODELINE, "play", "-iwad", IWAD, "-window", *options], cwd=name,
                              stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                              env=os.environ | {"SDL_VIDEO_DUMMY_SAVE_FRAMES": "1"}) as game:
            while not os.listdir(name) and time.perf_counter() - start < LONGEST_START:
                time.sleep(0.0005)
            took = time.perf_counter() - start
            game.kill()
        if not os.listdir(name):
            raise SystemExit("nodeline play showed no frame")
    return took


def measure(folder: Path, rounds: int) -> None:
    config = folder / "settings.cfg"
    config.write_text("format = 1\nresolution = 0\nvsync = off\nwipe = off\n")
    demo = folder / "demo1.lmp"
    demo.write_bytes(dict(read_wad(IWAD))["DEMO1"])
    rows = []
    for size, threads in ((size, threads) for size in SIZES for threads in (1, 2)):
        drawn = milliseconds([NODELINE, "demo", demo, "--iwad", IWAD, "--timedemo", "--size", size,
                              "--threads", threads], rounds)
        shown = milliseconds([NODELINE, "play", "-iwad", IWAD, "-timedemo", demo, "-config", config,
                              "-window", "-geometry", size, "-nosound", "--threads", threads],
                             rounds)
        rows.append([size, threads, f"{drawn:.2f}", f"{shown:.2f}"])
    print_table(["Size", "Threads", "Tic to indexed frame, ms", "Tic to screen, ms"], rows)

    starts: dict[str, list[str]] = {"The title": [], "MAP15": ["-warp", "15"],
                                    "MAP15, -nosound": ["-warp", "15", "-nosound"]}
    common = ["-config", str(config), "-geometry", SIZES[-1]]
    print_table([f"At {SIZES[-1]}", "Command to first frame, ms"],
                [[name, round(1000 * min(first_frame_seconds(common + options, folder)
                                         for _ in range(rounds)))]
                 for name, options in starts.items()])


def main() -> None:
    if not re.fullmatch(r"([1-9]\d*)?", " ".join(sys.argv[1:])):
        raise SystemExit(__doc__)
    with tempfile.TemporaryDirectory() as name:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", XDG_CONFIG_HOME=name,
                          XDG_DATA_HOME=name)
        measure(Path(name), int(sys.argv[1]) if sys.argv[1:] else 5)


if __name__ == "__main__":
    main()
