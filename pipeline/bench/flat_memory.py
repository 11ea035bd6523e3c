"""Converts images of very different sizes and shapes with --memory 1g, and reports time and resident memory.

Usage: python flat_memory.py LAUNCHER [--only NAME,...] [--folder FOLDER]
Needs numpy, Linux and a few GiB of disk. It fails if a peak exceeds the budget by more than 350 MiB, or if the
20 GiB stack takes more than 11 times the time, or 10% more memory, than the 2 GiB one.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from sources import plate, repeating_tiff, time_series

BUDGET_MIB = 1024
ALLOWANCE_MIB = 350
CASES: dict[str, tuple[Callable[[Path], Path], list[str]]] = {
    "stack-2g": (lambda path: repeating_tiff(path, (256, 2048, 2048), (64, 2048)), []),
    "stack-20g": (lambda path: repeating_tiff(path, (2560, 2048, 2048), (64, 2048)), []),
    "wide-strips": (lambda path: repeating_tiff(path, (64, 20_000, 20_000), (16, 20_000)), ["--chunks", "64,64,64"]),
    "huge-plane": (lambda path: repeating_tiff(path, (1, 100_000, 100_000), (512, 512)), []),
    "time-points": (lambda path: time_series(path, 100_000, 16), []),
    "plate": (lambda path: plate(path, 16, 24, 9, 128), []),
    "spill": (lambda path: repeating_tiff(path, (64, 4096, 4096), (4096, 4096), deflate=True),
              ["--chunks", "64,64,64"]),
}


def measure(launcher: str, name: str, folder: str | None) -> tuple[float, float]:
    """The seconds and the peak resident MiB of one conversion."""
    write, options = CASES[name]
    with tempfile.TemporaryDirectory(dir=folder) as work:
        source = write(Path(work, "input.tif"))
        command = [launcher, "convert", source, Path(work, "output.zarr"), "--memory", f"{BUDGET_MIB}m", *options]
        start = time.monotonic()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.monotonic() - start
        if status != 0:
            sys.exit(f"{name} failed")
        peak = usage.ru_maxrss / 1024
        print(f"{name:12} {seconds:7.1f} s {usage.ru_utime + usage.ru_stime:7.1f} s of CPU {peak:6.0f} MiB", flush=True)
        return seconds, peak


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("launcher")
    parser.add_argument("--only", default=",".join(CASES))
    parser.add_argument("--folder")
    arguments = parser.parse_args()
    # The launcher may have to build first, which is not to be measured.
    subprocess.run([arguments.launcher, "--version"], check=True)
    results = {name: measure(arguments.launcher, name, arguments.folder) for name in arguments.only.split(",")}
    passed = all(peak <= BUDGET_MIB + ALLOWANCE_MIB for _, peak in results.values())
    if {"stack-2g", "stack-20g"} <= results.keys():
        slower, larger = (big / small for big, small in zip(results["stack-20g"], results["stack-2g"]))
        print(f"Ten times the voxels took {slower:.1f} times the time and {larger:.2f} times the memory.")
        passed &= slower <= 11 and larger <= 1.1
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
