"""How long `nodeline walk` takes from the end of a save to showing the new map.

Usage: python3 bench/walk.py. It needs Freedoom, and no display.
"""

import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from common import IWADS, MAP_LUMPS, NODELINE, print_table, read_maps, write_unbuilt, write_wad

IWAD = IWADS / "freedoom2.wad"
SAVES = 7
LINEDEF_SIZE = 14
START_SECONDS, REST_SECONDS = 1.0, 0.113


def reload_milliseconds(wad: Path) -> int:
    """The median. The news of a reload is printed after its first frame is presented."""
    data, times = wad.read_bytes(), []
    settings = {"SDL_VIDEODRIVER": "dummy", "XDG_CONFIG_HOME": str(wad.parent)}
    with subprocess.Popen([NODELINE, "walk", wad, "--iwad", IWAD], stderr=subprocess.PIPE,
                          text=True, env=os.environ | settings) as walk:
        assert walk.stderr
        time.sleep(START_SECONDS)
        for _ in range(SAVES):
            time.sleep(REST_SECONDS)
            wad.write_bytes(data)
            start = time.perf_counter()
            if not any(line.startswith("Reloaded") for line in walk.stderr):
                raise SystemExit("nodeline walk ended early")
            times.append(time.perf_counter() - start)
        walk.terminate()
    return round(1000 * statistics.median(times))


def main() -> None:
    maps = sorted(read_maps(IWAD).items(), key=lambda item: len(item[1]["LINEDEFS"]))
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        wad = Path(folder) / "map.wad"
        for name, lumps in (maps[len(maps) // 2], maps[-1]):
            built = [(name, b""), *((lump, lumps[lump]) for lump in MAP_LUMPS)]
            rows.append((name, len(lumps["LINEDEFS"]) // LINEDEF_SIZE,
                         reload_milliseconds(write_unbuilt(wad, {name: lumps})),
                         reload_milliseconds(write_wad(wad, built))))
    print_table(("Map", "Linedefs", "Saved without nodes, ms", "Saved with nodes, ms"), rows)


if __name__ == "__main__":
    main()
