"""Converts an OME-TIFF of 100,000 small planes with and without a time, an exposure and a position for each.

Usage: python many_planes.py LAUNCHER [ENDING...] [--runs N]
The difference is what the planes' metadata costs, with the smallest memory budget.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import tifffile

from race import remove, run

SHAPE = (1000, 2, 50, 16, 16)
PLANES = 100_000


def write_inputs(folder: Path) -> dict[str, Path]:
    rng = np.random.default_rng(1)
    voxels = rng.integers(0, 999, SHAPE, "uint16")
    planes = {"DeltaT": (np.arange(PLANES) * 0.137).round(3).tolist(), "ExposureTime": [0.05] * PLANES}
    for axis in "XYZ":
        planes[f"Position{axis}"] = (rng.random(PLANES) * 1000).round(3).tolist()
        planes[f"Position{axis}Unit"] = ["µm"] * PLANES
    inputs = {name: folder / f"{name}.ome.tif" for name in ("with", "without")}
    tifffile.imwrite(inputs["with"], voxels, ome=True, metadata={"axes": "TCZYX", "Plane": planes})
    tifffile.imwrite(inputs["without"], voxels, ome=True, metadata={"axes": "TCZYX"})
    return inputs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("launcher")
    parser.add_argument("endings", nargs="*", default=["ome.zarr", "ome.tif"])
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        inputs = write_inputs(Path(folder))
        for ending in arguments.endings:
            output = Path(folder, f"output.{ending}")
            runs = {name: [] for name in inputs}
            for _ in range(arguments.runs):
                for name, source in inputs.items():
                    remove(output)
                    runs[name].append(run([arguments.launcher, "convert", source, output, "--no-sync",
                                           "--memory", "16m", "--compression", "none"]))
            print(f"{ending}: " + ", ".join(
                f"{name} {min(each)[0]:.2f} s in {max(peak for _, peak in each):.0f} MiB" for name, each in runs.items()))


if __name__ == "__main__":
    main()
