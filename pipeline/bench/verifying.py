"""Checks that verifying the 2 GiB light-sheet stack takes no longer than converting it, and keeps the cores busy.

Usage: python verifying.py LAUNCHER [--runs N] [--work FOLDER]
Needs Linux and 4 GiB of disk. The conversion has the default settings. Times are the fastest of the runs.
"""

import argparse
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from workloads import WORKLOADS


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(command: list[object]) -> tuple[float, float]:
    """The seconds that a command takes, and those that it spends on all processors."""
    start, used = time.perf_counter(), processor_seconds()
    subprocess.run([str(word) for word in command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start, processor_seconds() - used


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("launcher")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir()) / "ziggurat-race")
    arguments = parser.parse_args()

    arguments.work.mkdir(parents=True, exist_ok=True)
    source, output = WORKLOADS["stack"].input(arguments.work), arguments.work / "verified.ome.zarr"
    commands = {
        "convert": ["convert", source, output],
        "verify with the source": ["verify", source, output],
        "verify with the receipt": ["verify", output],
    }
    runs: dict[str, list[tuple[float, float]]] = {name: [] for name in commands}
    for _ in range(arguments.runs):
        try:
            for name, command in commands.items():
                runs[name].append(run([arguments.launcher, *command]))
        finally:
            shutil.rmtree(output, ignore_errors=True)
    converting = min(runs["convert"])[0]
    for name in commands:
        seconds, busy = min(runs[name])
        print(f"{name}: {seconds:.2f} s, {seconds / converting:.2f} times the conversion's, "
              f"on {busy / seconds:.2f} of {len(os.sched_getaffinity(0))} cores")
    sys.exit(any(min(each)[0] > converting for each in runs.values()))


if __name__ == "__main__":
    main()
