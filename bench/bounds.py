#!/usr/bin/env python3
"""Each job beside the bounds that memory and the number of instructions set.

    bench/bounds.py

Needs Debian's freedoom, valgrind, a C compiler and an idle machine. Valgrind has no AVX-512, so the
instructions are those of the AVX2 kernels, and the times are taken with those too.
"""

import ctypes
import os
import re
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from common import IWADS, NODELINE, print_table, read_maps, read_wad, records, run, write_unbuilt
from demos import TICS, write_demo

IWAD = IWADS / "freedoom2.wad"
INSTRUCTIONS_PER_CYCLE = 4  # What x86 processors since 2013 can all decode.
ADDITIONS = 10**6
TURNS = 64

# Each addition waits for the last, so it takes one cycle.
CHAIN = """void chain(long count) {
    for (long sum = 0, i = 0; i < count; i += 4)
        __asm__ volatile("add %0,%0; add %0,%0; add %0,%0; add %0,%0" : "+r"(sum));
}"""


def best_seconds(action: Callable[[], object], rounds: int) -> float:
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return min(times)


def cycles_per_second(folder: Path) -> float:
    (folder / "chain.c").write_text(CHAIN)
    run(["cc", "-O2", "-shared", "-fPIC", folder / "chain.c", "-o", folder / "chain.so"])
    chain = ctypes.CDLL(str(folder / "chain.so")).chain
    return ADDITIONS / best_seconds(lambda: chain(ctypes.c_long(ADDITIONS)), 500)


def filling_seconds(size: int) -> float:
    memory = ctypes.create_string_buffer(size)
    return best_seconds(lambda: ctypes.memset(memory, 1, size), 200)


def instructions(command: list[object], folder: Path) -> int:
    log = folder / "cachegrind.out"
    run(["valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={log}",
         *command])
    return int(re.findall(r"summary: (\d+)", log.read_text())[0])


def write_views(path: Path) -> int:
    """All round every fortieth thing of each map, at the height of a player on a floor at 0."""
    rows = [f"{name}\t{x}\t{y}\t41\t{turn * 2**32 // TURNS}\t0\n"
            for name, lumps in read_maps(IWAD).items()
            for x, y, *_ in records("<5h", lumps["THINGS"])[::40] for turn in range(TURNS)]
    path.write_text("map\tx\ty\tz\tangle\tthings\n" + "".join(rows))
    return len(rows)


def measure(folder: Path) -> None:
    demo, views = folder / "demo1.lmp", folder / "views.tsv"
    demo.write_bytes(dict(read_wad(IWAD))["DEMO1"])
    frames = (demo.stat().st_size - 14) // 4
    peak = INSTRUCTIONS_PER_CYCLE * cycles_per_second(folder)
    works: list[tuple[str, list[object], int, int]] = [
        (f"A frame of {width}x{height}",
         ["demo", demo, "--timedemo", "--no-hud", "--size", f"{width}x{height}"], frames,
         width * height) for width, height in ((320, 200), (1920, 1080))]
    works.append(("A view counted", ["views", "--from", views, "--counts"], write_views(views), 0))
    walker = write_demo(folder / "walker.lmp", 1, 12, TICS)
    works.append(("A tic of MAP12", ["demo", walker], TICS, 0))
    maps = read_maps(IWAD)
    lines = sum(len(lumps["LINEDEFS"]) // 14 for lumps in maps.values())
    build: list[object] = ["build", write_unbuilt(folder / "maps.wad", maps), "-o", folder / "out"]
    works.append(("A linedef built, without REJECT", [*build, "--reject", "zero"], lines, 0))
    works.append(("A linedef built", build, lines, 0))
    rows = []
    for name, words, count, size in works:
        command = [NODELINE, *words, "--threads", 1, *(["--iwad", IWAD] * (words[0] != "build"))]
        each = instructions(command, folder) / count
        seconds = best_seconds(lambda: run(command), 5) / count  # noqa: B023
        rows.append([name, f"{1e6 * seconds:.1f}", round(each), f"{1e6 * each / peak:.1f}",
                     f"{1e6 * filling_seconds(size):.1f}" if size else ""])
    rows.append(["1920x1080 in 32-bit colour", "", "", "",
                 f"{1e6 * filling_seconds(4 * 1920 * 1080):.1f}"])
    print_table(["Work, start-up included", "Microseconds", "Instructions",
                 f"At {INSTRUCTIONS_PER_CYCLE} a cycle", "Writing its pixels once"], rows)


def main() -> None:
    os.environ["NODELINE_NO_AVX512"] = "1"
    with tempfile.TemporaryDirectory() as name:
        measure(Path(name))


if __name__ == "__main__":
    main()
