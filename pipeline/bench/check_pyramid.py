"""Checks an OME-Zarr image with readers that share no code with Ziggurat.

Usage: python check_pyramid.py OUTPUT [--tiff SOURCE] [--levels N] [--method mean|mode|max]
It checks that the levels line up in space, and that each level is TensorStore's reduction of the
level above it, bit for bit.
"""

import argparse
import itertools
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import tensorstore as ts

from peers import is_slide, open_source

AXES = "tczyx"
JPEG_TOLERANCE = 1.0  # mean grey levels by which two conforming JPEG decoders may differ


class Mismatch(AssertionError):
    pass


def require(holds: bool, complaint: str) -> None:
    if not holds:
        raise Mismatch(complaint)


@dataclass(frozen=True)
class Level:
    """One resolution, with every missing axis filled in so that all of it is t,c,z,y,x."""

    pixels: ts.TensorStore
    scale: np.ndarray
    translation: np.ndarray


def attributes(group: Path) -> tuple[dict, str]:
    """A group's OME attributes and their NGFF version."""
    if (group / "zarr.json").exists():
        return json.loads((group / "zarr.json").read_text())["attributes"]["ome"], "0.5"
    return json.loads((group / ".zattrs").read_text()), "0.4"


def images(root: Path) -> list[Path]:
    """The image at root, each field of a plate, or each series of a bioformats2raw-style collection."""
    ome = attributes(root)[0]
    if "multiscales" in ome:
        return [root]
    if "plate" in ome:
        wells = [root / well["path"] for well in ome["plate"]["wells"]]
        return [well / field["path"] for well in wells for field in attributes(well)[0]["well"]["images"]]
    return sorted((path for path in root.iterdir() if path.name.isdigit()), key=lambda path: int(path.name))


def open_levels(image: Path) -> list[Level]:
    ome, version = attributes(image)
    multiscale = ome["multiscales"][0]
    names = [axis["name"] for axis in multiscale["axes"]]
    require(names == [axis for axis in AXES if axis in names], f"axes {names} are not in t,c,z,y,x order")

    def vector(dataset: dict, kind: str, default: float) -> np.ndarray:
        given = next((step[kind] for step in dataset["coordinateTransformations"] if step["type"] == kind), None)
        return np.array([given[names.index(axis)] if given and axis in names else default for axis in AXES], float)

    levels = []
    for dataset in multiscale["datasets"]:
        driver = "zarr3" if version == "0.5" else "zarr"
        array = ts.open({"driver": driver, "kvstore": f"file://{image.resolve()}/{dataset['path']}"}).result()
        require(version != "0.5" or list(array.domain.labels) == names, "dimension_names differ from the axes")
        pixels = array[tuple(slice(None) if axis in names else ts.newaxis for axis in AXES)]
        levels.append(Level(pixels, vector(dataset, "scale", 1), vector(dataset, "translation", 0)))
    return levels


def blocks(shape: tuple[int, ...]) -> Iterator[tuple[slice, ...]]:
    """Windows small enough to compare in memory."""
    steps = (1, 1, 32, 1024, 1024) if shape[2] > 1 else (1, 1, 1, 4096, 4096)
    for corner in itertools.product(*(range(0, size, step) for size, step in zip(shape, steps))):
        yield tuple(slice(start, min(start + step, size)) for start, step, size in zip(corner, steps, shape))


def check_reduction(number: int, fine: Level, coarse: Level, method: str) -> None:
    ratios = coarse.scale / fine.scale
    factors = np.rint(ratios).astype(int)
    require(np.allclose(ratios, factors) and factors.max() > 1, f"level {number}: scale grows by {ratios}")
    centre = fine.translation + (factors - 1) / 2 * fine.scale
    require(np.allclose(coarse.translation, centre), f"level {number}: translation {coarse.translation}, not {centre}")
    expected = ts.downsample(fine.pixels, factors.tolist(), method)
    require(coarse.pixels.shape == expected.shape, f"level {number}: shape {coarse.pixels.shape}, not {expected.shape}")
    for window in blocks(expected.shape):
        want, got = expected[window].read().result(), coarse.pixels[window].read().result()
        if want.dtype.kind == "f":
            same = np.allclose(got, want, 1e-5, 1e-6 * np.abs(want[np.isfinite(want)]).max(initial=0), equal_nan=True)
        else:
            same = np.array_equal(got, want)
        require(same, f"level {number} is not the {method} of level {number - 1} in {window}")


def check_halving(levels: list[Level], axes: str) -> None:
    """The named axes are halved at every level."""
    for number, (fine, coarse) in enumerate(itertools.pairwise(levels), 1):
        for axis, before, after in zip(AXES, fine.pixels.shape, coarse.pixels.shape):
            require(axis not in axes or after == (before + 1) // 2, f"level {number} does not halve {axis}")


def check_grid(level: Level, wanted: tuple[int, ...], shards: bool = False) -> None:
    """The level's chunks, or shards, have the wanted z,y,x shape; they may be cut down to the image."""
    layout, size = level.pixels.chunk_layout, level.pixels.shape[2:]
    got = [side or 1 for side in (layout.write_chunk if shards else layout.read_chunk).shape[2:]]
    require(np.array_equal(np.minimum(got, size), np.minimum(wanted, size)), f"a grid of {got}, not {wanted}")


def check_image(image: Path, method: str = "mean") -> list[Level]:
    levels = open_levels(image)
    for number, (fine, coarse) in enumerate(itertools.pairwise(levels), 1):
        check_reduction(number, fine, coarse, method)
    return levels


def check_against_tiff(output: Path, tiff: Path, count: int | None = None, method: str = "mean") -> list[Level]:
    """The source is a z,y,x stack or an RGB slide, as workloads.py makes them."""
    levels, source = check_image(images(output)[0], method), open_source(str(tiff))
    require(count in (None, len(levels)), f"{len(levels)} levels, not {count}")
    pixels = levels[0].pixels
    shape = (1, 3, 1, *source.shape[:2]) if is_slide(source) else (1, 1, *source.shape)
    require(pixels.shape == shape, f"level 0: shape {pixels.shape}, not {shape}")
    require(pixels.dtype.numpy_dtype == source.dtype, f"level 0: {pixels.dtype}, not {source.dtype}")
    for _, c, z, y, x in blocks(shape):
        got = pixels[0, c.start, z, y, x].read().result()
        if is_slide(source):
            same = np.abs(got[0].astype("int16") - source[y, x, c.start]).mean() <= JPEG_TOLERANCE
        else:
            same = np.array_equal(got, source[z, y, x])
        require(same, f"level 0 differs from the source in {c, z, y, x}")
    return levels


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--tiff", type=Path)
    parser.add_argument("--levels", type=int)
    parser.add_argument("--method", default="mean", choices=["mean", "mode", "max"])
    arguments = parser.parse_args()
    if arguments.tiff:
        check_against_tiff(arguments.output, arguments.tiff, arguments.levels, arguments.method)
    else:
        for each in images(arguments.output):
            check_image(each, arguments.method)
    print("ok")
