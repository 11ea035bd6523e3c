"""Times each format on the `raw` workload's input, taking turns with the peer that writes the same format.

Usage: python write_rates.py LAUNCHER [--runs N] [--work FOLDER]
"""

import argparse
import os
import tempfile
from pathlib import Path

from race import contestants, remove, run
from workloads import WORKLOADS

PEERS = {"ome-zarr-0.4": "z5py", "ome-zarr-0.5": None, "n5": "z5py-n5", "hdf5": "h5py",
         "tiff-slices": "tiff-slices", "ome-tiff": "copy", "spatialdata": None}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("launcher")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir()) / "ziggurat-race")
    arguments = parser.parse_args()

    arguments.work.mkdir(parents=True, exist_ok=True)
    job = WORKLOADS["raw"]
    source, output = job.input(arguments.work), arguments.work / "output.zarr"
    peers = contestants(job, source, output, None)
    run(["cksum", source])

    def rate(command: list) -> float:
        os.sync()
        seconds = run(command)[0]
        remove(output)
        remove(output.with_suffix(".xml"))
        return source.stat().st_size / 1e6 / seconds

    print("| Format | Ziggurat, MB/s | Peer, MB/s |\n|---|---|---|")
    for name, peer in PEERS.items():
        chunks = [] if "tiff" in name else ["--chunks", ",".join(map(str, job.chunks))]
        ours = [arguments.launcher, "convert", source, output, "--format", name, "--no-sync", "--levels", 1,
                "--compression", "none", *chunks]
        turns = [(rate(ours), rate(peers[peer]) if peer else 0) for _ in range(arguments.runs)]
        best, theirs = map(max, zip(*turns))
        print(f"| `{name}` | {best:.0f} | {f'{peer}, {theirs:.0f}' if peer else ''} |", flush=True)


if __name__ == "__main__":
    main()
