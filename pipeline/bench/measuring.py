"""Checks what measuring objects costs, in time, in bytes read and in memory.

Usage: python measuring.py LAUNCHER [--only NAME,...] [--folder FOLDER] [--repeats N]
Needs Linux, numpy, scipy and tifffile, and about 4 GiB of disk.

  tissue  convert --measure takes at most 1.3 times the same conversion without it, and reads no more bytes.
  plane   ziggurat measure keeps ten million objects, each touching four others, within 4 GiB.
  volume  The same for ten million objects that each touch six.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
import tifffile
from scipy import ndimage

MOST_TIME = 1.3
# The process also reads its own classes, of which measuring needs a few more.
MOST_READ = 1.002
MOST_MEMORY = 4 << 30


class Run(NamedTuple):
    seconds: float
    bytes_read: int
    peak_bytes: int


def run(*command: object) -> Run:
    """Bytes are those of every read call of the process, cached or not."""
    start = time.perf_counter()
    process = subprocess.Popen([str(word) for word in command], stdout=subprocess.DEVNULL)
    os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
    seconds = time.perf_counter() - start
    counters = dict(line.split(": ") for line in Path(f"/proc/{process.pid}/io").read_text().splitlines())
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return Run(seconds, int(counters["rchar"]), usage.ru_maxrss << 10)


def save(folder: Path, image: np.ndarray, mask: np.ndarray) -> list[object]:
    tifffile.imwrite(folder / "image.ome.tif", image, photometric="minisblack", metadata={"axes": "CZYX"})
    tifffile.imwrite(folder / "mask.tif", mask, photometric="minisblack", metadata=None)
    return [folder / "image.ome.tif", "--labels", f"cells={folder}/mask.tif"]


def save_tissue(folder: Path) -> list[object]:
    """Eight channels of 8192 x 8192, with a camera's noise, and 150,000 round cells of which many touch."""
    random = np.random.default_rng(0)
    count = 150_000 // 64
    seeds = np.zeros((1024, 1024), "uint32")
    seeds.flat[random.choice(seeds.size, count, replace=False)] = np.arange(1, count + 1)
    distance, nearest = ndimage.distance_transform_edt(seeds == 0, return_indices=True)
    cells = np.where(distance <= 9, seeds[tuple(nearest)], 0)
    mask = np.block([[np.where(cells, cells + (8 * y + x) * count, 0) for x in range(8)] for y in range(8)])
    brightness = random.integers(200, 4000, (8, count + 1))
    brightness[:, 0] = 100
    image = np.tile(random.poisson(brightness[:, cells]).astype("uint16"), (1, 8, 8))
    return save(folder, image[:, None], mask.astype("uint32"))


def tissue(launcher: str, folder: Path, repeats: int) -> bool:
    source = save_tissue(folder)
    os.sync()
    runs: dict[bool, list[Run]] = {False: [], True: []}
    source_bytes = {}
    for measures in [False, True] * repeats:
        output, report = folder / "out.ome.zarr", folder / "report.json"
        runs[measures].append(run(launcher, "convert", *source, output, "--report", report, *["--measure"] * measures))
        source_bytes[measures] = json.loads(report.read_text())["sourceBytesRead"]
        shutil.rmtree(output)
    seconds = {key: statistics.median(each.seconds for each in runs[key]) for key in runs}
    read = {key: statistics.median(each.bytes_read for each in runs[key]) for key in runs}
    print(f"tissue: {seconds[True]:.2f} s with --measure and {seconds[False]:.2f} s without, "
          f"{seconds[True] / seconds[False]:.2f} times; {source_bytes[True]:,} and {source_bytes[False]:,} bytes of "
          f"the source, and {read[True] / read[False]:.4f} times the bytes of all read calls")
    return (seconds[True] <= MOST_TIME * seconds[False] and source_bytes[True] <= source_bytes[False]
            and read[True] <= MOST_READ * read[False])


def ten_million(name: str, launcher: str, folder: Path, grid: tuple[int, int, int], cell: tuple[int, int, int]) -> bool:
    """Boxes that fill the image, with labels in no order that reach four billion, in three channels."""
    random = np.random.default_rng(0)
    mask = ((random.permutation(np.prod(grid)) + 1) * 400).astype("uint32").reshape(grid)
    for axis, side in enumerate(cell):
        mask = mask.repeat(side, axis)
    source = save(folder, random.integers(0, 4096, (3, *mask.shape), "uint16"), mask)
    del mask
    result = run(launcher, "measure", *source, folder / "cells.zarr", "--no-sync")
    rows = json.loads((folder / "cells.zarr/X/zarr.json").read_text())["shape"][0]
    print(f"{name}: {rows:,} objects in {result.seconds:.0f} s, with a peak of {result.peak_bytes / 2**30:.2f} GiB")
    return rows == np.prod(grid) and result.peak_bytes <= MOST_MEMORY


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("launcher")
    parser.add_argument("--only", default="tissue,plane,volume")
    parser.add_argument("--folder")
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    cases = {
        "tissue": lambda folder: tissue(arguments.launcher, folder, arguments.repeats),
        "plane": lambda folder: ten_million("plane", arguments.launcher, folder, (1, 2500, 4000), (1, 3, 3)),
        "volume": lambda folder: ten_million("volume", arguments.launcher, folder, (100, 250, 400), (2, 2, 2)),
    }
    passed = []
    for name in arguments.only.split(","):
        with tempfile.TemporaryDirectory(dir=arguments.folder) as folder:
            passed.append(cases[name](Path(folder)))
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
