"""Checks that converting 2 GiB in 512 MiB of memory reads each stored byte once.

Usage: python read_once.py LAUNCHER [--only NAME,...] [--folder FOLDER]
Needs numpy, tensorstore, h5py and tifffile, and about 3 GiB of disk. Each input is written by another program,
converted, and deleted. A case passes if sourceBytesRead is within 2% of the stored size of the input's voxels,
and a corner of the output, through all its planes, equals the input.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import h5py
import numpy as np
import tensorstore as ts
import tifffile

SHAPE = (256, 2048, 2048)
TOLERANCE = 0.02
# Bytes are counted, not timed, so the image is cheap: bands of noise that move by one row with each plane.
ROWS = np.random.default_rng(0).integers(100, 164, (SHAPE[0] + SHAPE[1], SHAPE[2]), dtype=np.uint16)
NOISE = ROWS[::16].repeat(16, axis=0)
IMAGE = np.lib.stride_tricks.as_strided(NOISE, SHAPE, (NOISE.strides[0], *NOISE.strides), writeable=False)
CHECKED = np.s_[:, 1700:, 1700:]

Shape = tuple[int, int, int]


def parts(cell: Shape) -> Iterator[tuple[slice, slice]]:
    """Bands of whole cells, so that no writer holds much of the image."""
    for z in range(0, SHAPE[0], cell[0]):
        for y in range(0, SHAPE[1], cell[1]):
            yield slice(z, min(z + cell[0], SHAPE[0])), slice(y, min(y + cell[1], SHAPE[1]))


def size_of_chunks(folder: Path) -> int:
    metadata = {".zarray", "zarr.json", "attributes.json"}
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file() and file.name not in metadata)


def write_store(path: Path, driver: str, metadata: dict, cell: Shape) -> int:
    x_first = driver == "n5"
    spec = {"driver": driver, "kvstore": {"driver": "file", "path": str(path)}, "metadata": metadata,
            "context": {"file_io_sync": False}}
    array = ts.open(spec, create=True, dtype="uint16", shape=SHAPE[::-1] if x_first else SHAPE).result()
    for part in parts(cell):
        (array.T if x_first else array)[part] = IMAGE[part]
    return size_of_chunks(path)


def zarr2(chunks: Shape, path: Path) -> int:
    return write_store(path, "zarr", {"chunks": chunks, "compressor": {"id": "blosc", "cname": "lz4"}}, chunks)


def zarr3(chunks: Shape, shards: Shape, path: Path) -> int:
    inner = [{"name": "bytes", "configuration": {"endian": "little"}},
             {"name": "blosc", "configuration": {"cname": "lz4", "clevel": 5, "shuffle": "shuffle"}}]
    metadata = {"chunk_grid": {"name": "regular", "configuration": {"chunk_shape": shards}},
                "codecs": [{"name": "sharding_indexed", "configuration": {"chunk_shape": chunks, "codecs": inner}}]}
    return write_store(path, "zarr3", metadata, shards)


def n5(chunks: Shape, path: Path) -> int:
    compression = {"type": "blosc", "cname": "lz4", "clevel": 5, "shuffle": 1}
    return write_store(path, "n5", {"blockSize": chunks[::-1], "compression": compression}, chunks)


def hdf5(chunks: Shape | None, path: Path) -> int:
    with h5py.File(path, "w") as file:
        dataset = file.create_dataset("image", SHAPE, "uint16", chunks=chunks, compression=chunks and "lzf")
        for part in parts(chunks or (1, *SHAPE[1:])):
            dataset[part] = IMAGE[part]
        return dataset.id.get_storage_size()


def tiff_slices(path: Path) -> int:
    path.mkdir()
    for z, plane in enumerate(IMAGE):
        tifffile.imwrite(path / f"slice_z{z:03}.tif", plane, compression="zstd", rowsperstrip=100,
                         compressionargs={"level": 1})
    return size_of_chunks(path)


CASES: dict[str, Callable[[Path], int]] = {
    "zarr-aligned": partial(zarr2, (32, 256, 256)),
    "zarr-planes": partial(zarr2, (1, 2048, 2048)),
    "zarr-unaligned": partial(zarr2, (100, 100, 100)),
    "zarr-sharded-unaligned": partial(zarr3, (25, 300, 300), (50, 900, 900)),
    "n5-unaligned": partial(n5, (96, 96, 96)),
    "hdf5-unaligned": partial(hdf5, (37, 211, 333)),
    "hdf5-contiguous": partial(hdf5, None),
    "tiff-slices": tiff_slices,
}


def is_exact(output: Path) -> bool:
    first = json.loads((output / "zarr.json").read_text())["attributes"]["ome"]["multiscales"][0]["datasets"][0]
    level = ts.open({"driver": "zarr3", "kvstore": {"driver": "file", "path": str(output / first["path"])}}).result()
    return np.array_equal(level[0, 0][CHECKED].read().result(), IMAGE[CHECKED])


def passes(name: str, launcher: str, parent: Path | None) -> bool:
    with tempfile.TemporaryDirectory(dir=parent) as folder:
        source, output, report = (Path(folder, part) for part in ("input", "output.zarr", "report.json"))
        stored = CASES[name](source)
        subprocess.run([launcher, "convert", source, output, "--memory", "512m", "--compression", "blosc-lz4",
                        "--no-sync", "--report", report], check=True, stdout=subprocess.DEVNULL)
        read = json.loads(report.read_text())["sourceBytesRead"]
        exact = is_exact(output)
    print(f"{name:24} stored {stored:>13,}  read {read:>13,}  ratio {read / stored:.4f}  "
          f"{'exact' if exact else 'WRONG VOXELS'}", flush=True)
    return exact and abs(read / stored - 1) <= TOLERANCE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("launcher")
    parser.add_argument("--only", type=lambda names: names.split(","), default=list(CASES), help=", ".join(CASES))
    parser.add_argument("--folder", type=Path, help="where to write; by default the temporary folder")
    arguments = parser.parse_args()
    sys.exit(not all([passes(name, arguments.launcher, arguments.folder) for name in arguments.only]))


if __name__ == "__main__":
    main()
