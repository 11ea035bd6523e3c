"""Times race.py's stack into an .ozx beside the same conversion into a folder, and fails past 1.15 times as long."""

import argparse
import os
import statistics
import sys
import tempfile
from pathlib import Path

from race import contestants, remove, run, size_in_mib
from workloads import WORKLOADS

LONGEST = 1.15


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("launcher")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir()) / "ziggurat-race")
    arguments = parser.parse_args()

    arguments.work.mkdir(parents=True, exist_ok=True)
    job = WORKLOADS["stack"]
    source, output = job.input(arguments.work), arguments.work / "output"
    command = contestants(job, source, output, arguments.launcher)["ziggurat"]
    runs, sizes = {"ome-zarr-0.4": [], "ome-zarr-0.5": [], "ozx": []}, {}
    run(["cksum", source])
    for _ in range(arguments.runs):
        for name, seconds in runs.items():
            remove(output)
            os.sync()
            command[command.index("--format") + 1] = name
            seconds.append(run(command)[0])
            sizes[name] = size_in_mib(output)
    run([arguments.launcher, "verify", source, output])
    remove(output)

    print("| format | fastest s | median s | output MiB |\n|---|---|---|---|")
    for name, seconds in runs.items():
        print(f"| {name} | {min(seconds):.2f} | {statistics.median(seconds):.2f} | {sizes[name]:.0f} |")
    ratio = min(runs.pop("ozx")) / min(map(min, runs.values()))
    print(f"An .ozx takes {ratio:.2f} times as long as the faster folder")
    sys.exit(ratio > LONGEST)


if __name__ == "__main__":
    main()
