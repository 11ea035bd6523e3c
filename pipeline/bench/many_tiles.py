"""Stitches mosaics of 1,000 and of 10,000 tiles, and compares their peak resident memory.

Usage: python many_tiles.py LAUNCHER [--mosaic MODE] [--folder FOLDER]
Needs numpy, tifffile, Linux and 3 GiB of disk. It fails if a tile is misplaced, or if each further tile takes more
memory than its entry in the list of tiles may. Its voxels alone would take 128 KiB.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import tifffile

GRIDS = ((25, 40), (100, 100))
SIDE, STEP, STAGE_ERROR = 256, 216, 4
PERIOD = 1009
ENTRY_KIB = 6


def write_tiles(folder: Path, rows: int, columns: int) -> np.ndarray:
    """Writes the tiles and their list, and returns their true y,x positions."""
    rng = np.random.default_rng(1)
    texture = np.pad(rng.integers(100, 356, (PERIOD, PERIOD), "uint16"), (0, SIDE), "wrap")
    stage = np.indices((rows, columns)).reshape(2, -1).T * STEP
    true = stage + rng.integers(-STAGE_ERROR, STAGE_ERROR, stage.shape, endpoint=True)
    for number, (y, x) in enumerate(true % PERIOD):
        tifffile.imwrite(folder / f"{number}.tif", texture[y:y + SIDE, x:x + SIDE], metadata=None)
    lines = (f"{number}.tif; ; ({x}, {y})" for number, (y, x) in enumerate(stage))
    (folder / "TileConfiguration.txt").write_text("\n".join(["dim = 2", *lines]))
    return true


def measure(launcher: str, mode: str, grid: tuple[int, int], folder: str | None) -> float:
    """The peak resident KiB of one conversion."""
    with tempfile.TemporaryDirectory(dir=folder) as name:
        work = Path(name)
        true = write_tiles(work, *grid)
        start = time.monotonic()
        process = subprocess.Popen(
            [launcher, "convert", work / "TileConfiguration.txt", work / "out.zarr", "--mosaic", mode, "--memory", "1g",
             "--threads", "2", "--no-sync", "--report", work / "report.json"], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.monotonic() - start
        if status != 0:
            sys.exit(f"{len(true)} tiles failed")
        (mosaic,) = json.loads((work / "report.json").read_text())["mosaics"]
    found = np.array([tile["position"][1:] for tile in mosaic["tiles"]])
    if mode == "stitch" and not np.array_equal(found, true - true.min(0)):
        sys.exit(f"some of {len(true)} tiles are misplaced")
    cpu = usage.ru_utime + usage.ru_stime
    print(f"{len(true):6} tiles {seconds:6.1f} s {cpu:6.1f} s of CPU {usage.ru_maxrss / 1024:5.0f} MiB", flush=True)
    return usage.ru_maxrss


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("launcher")
    parser.add_argument("--mosaic", choices=("place", "stitch"), default="stitch")
    parser.add_argument("--folder")
    arguments = parser.parse_args()
    # The launcher may have to build first, which is not to be measured.
    subprocess.run([arguments.launcher, "--version"], check=True)
    few, many = (measure(arguments.launcher, arguments.mosaic, grid, arguments.folder) for grid in GRIDS)
    each = (many - few) / (np.prod(GRIDS[1]) - np.prod(GRIDS[0]))
    print(f"Each further tile took {each:.1f} KiB.")
    return 0 if each <= ENTRY_KIB else 1


if __name__ == "__main__":
    sys.exit(main())
