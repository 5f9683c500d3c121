"""What the benchmarks share: programs and data, timing, tables, and a little WAD handling."""

import os
import statistics
import struct
import subprocess
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

NODELINE = Path(os.environ.get("NODELINE", Path(__file__).resolve().parents[1] / "build/nodeline"))
IWADS = Path(os.environ.get("DOOMWADDIR", "/usr/share/games/doom"))
os.environ["PATH"] += os.pathsep + "/usr/games"

MAP_LUMPS = ("THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS",
             "REJECT", "BLOCKMAP")
BUILT_LUMPS = ("SEGS", "SSECTORS", "NODES", "REJECT", "BLOCKMAP")
LEAF = 0x8000

Lumps = list[tuple[str, bytes]]
Map = dict[str, bytes]


def run(command: Sequence[object], fine: Iterable[int] = (0,)) -> str:
    """Returns what the command printed. Stops the benchmark if it fails."""
    words = [str(word) for word in command]
    done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True,
                          errors="replace", check=False)
    if done.returncode not in fine:
        raise SystemExit(f"{' '.join(words)}: exit {done.returncode}: {done.stderr[-300:]}")
    return done.stdout


def median_seconds(commands: Sequence[Sequence[object]], rounds: int) -> list[float]:
    """Wall-clock times. The commands take turns, so that a busy spell falls on all alike."""
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(rounds):
        for command, own in zip(commands, times):
            start = time.perf_counter()
            run(command)
            own.append(time.perf_counter() - start)
    return [statistics.median(own) for own in times]


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """As Markdown, ready for the docs."""
    for row in (header, ["---"] * len(header), *rows):
        cells = (f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
    print()


def records(layout: str, data: bytes) -> list[tuple[Any, ...]]:
    return list(struct.iter_unpack(layout, data))


def read_wad(path: Path) -> Lumps:
    data = path.read_bytes()
    count, start = struct.unpack_from("<II", data, 4)
    return [(name.partition(b"\0")[0].decode("latin1"), data[offset:offset + size])
            for offset, size, name in records("<II8s", data[start:start + 16 * count])]


def write_wad(path: Path, lumps: Lumps) -> Path:
    directory, offset = [], 12
    for name, data in lumps:
        directory.append(struct.pack("<II8s", offset, len(data), name.encode("latin1")))
        offset += len(data)
    header = struct.pack("<4sII", b"PWAD", len(lumps), offset)
    path.write_bytes(b"".join([header, *(data for _, data in lumps), *directory]))
    return path


def read_maps(path: Path) -> dict[str, Map]:
    """The Doom-format maps of a tidy WAD."""
    lumps = read_wad(path)
    return {lumps[at - 1][0]: dict(lumps[at:at + len(MAP_LUMPS)])
            for at, (name, _) in enumerate(lumps) if name == "THINGS"}


def write_unbuilt(path: Path, maps: dict[str, Map]) -> Path:
    """The maps as an editor hands them to a builder."""
    lumps: Lumps = []
    for name, own in maps.items():
        last = max(max(ends) for ends in records("<HH10x", own["LINEDEFS"]))
        source = {**own, **dict.fromkeys(BUILT_LUMPS, b""),
                  "VERTEXES": own["VERTEXES"][:4 * (last + 1)]}
        lumps += [(name, b""), *((lump, source[lump]) for lump in MAP_LUMPS)]
    return write_wad(path, lumps)
