"""Converts the 2 GiB light-sheet stack under the conditions that users have, taking turns.

Usage: python conditions.py LAUNCHER [--only NAME,...] [--runs N] [--work FOLDER]
Needs Linux, a C compiler and 4 GiB of disk. The rows that end in "fixed" give one thread for each core and no more,
which shows what the extra threads for slow storage are worth.
"""

import argparse
import os
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from workloads import WORKLOADS

FIXED = ("--threads", str(len(os.sched_getaffinity(0))))
ARCHIVE = ("--format", "ome-zarr-0.4", "--chunks", "32,256,256", "--compression", "blosc-zstd:1", "--levels", "4")


@dataclass(frozen=True)
class Condition:
    options: tuple[str, ...] = ()
    cold: bool = False
    slow: bool = False


CONDITIONS = {
    "archive": Condition((*ARCHIVE, "--no-sync")),
    "default": Condition(("--no-sync",)),
    "one-thread": Condition(("--no-sync", "--threads", "1")),
    "two-threads": Condition(("--no-sync", "--threads", "2")),
    "sync": Condition(),
    "cold": Condition(cold=True),
    "cold-fixed": Condition(FIXED, cold=True),
    "share": Condition(slow=True),
    "share-fixed": Condition(FIXED, slow=True),
}


def set_cache(source: Path, cold: bool) -> None:
    with source.open("rb", buffering=0) as file:
        if cold:
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        while not cold and file.read(1 << 24):
            pass


def measure(launcher: str, condition: Condition, source: Path, shim: Path) -> tuple[float, float, float]:
    """Elapsed seconds, processor seconds and peak resident MiB of one conversion."""
    output = source.with_name("conditions.zarr")
    shutil.rmtree(output, ignore_errors=True)
    os.sync()
    set_cache(source, condition.cold)
    slow = {"LD_PRELOAD": str(shim), "SLOW_STORE": str(source.parent)} if condition.slow else {}
    start = time.perf_counter()
    process = subprocess.Popen([launcher, "convert", source, output, *condition.options], env=os.environ | slow,
                               stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    errors = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        raise SystemExit(errors.decode())
    shutil.rmtree(output)
    return seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("launcher")
    parser.add_argument("--only", type=lambda names: names.split(","), default=list(CONDITIONS))
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir()) / "ziggurat-race")
    arguments = parser.parse_args()

    arguments.work.mkdir(parents=True, exist_ok=True)
    source = WORKLOADS["archive"].input(arguments.work.resolve())
    runs = {name: [] for name in arguments.only}
    with tempfile.TemporaryDirectory() as folder:
        shim = Path(folder, "slow_store.so")
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-o", shim, Path(__file__).with_name("slow_store.c")],
                       check=True)
        for _ in range(arguments.runs):
            for name in runs:
                runs[name].append(measure(arguments.launcher, CONDITIONS[name], source, shim))
    print("| condition | fastest s | slowest s | processor s | peak MiB |\n|---|---|---|---|---|")
    for name, figures in runs.items():
        seconds, processor, peak = min(figures)
        print(f"| {name} | {seconds:.2f} | {max(figures)[0]:.2f} | {processor:.2f} | {peak:.0f} |")


if __name__ == "__main__":
    main()
