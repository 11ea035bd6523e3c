"""Makes inputs, runs Ziggurat on them, and says what each level should hold."""

import subprocess
import tempfile
import unittest
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import numpy as np
import tifffile

ROOT = Path(__file__).resolve().parent.parent
VOXEL_ZYX = (0.75, 0.5, 0.5)
CHANNELS = ["<a&b>", "µ-tubulin"]


def noise(shape, dtype="uint16", seed=0):
    """Values over the type's whole range, with a corner of background."""
    random = np.random.default_rng(seed)
    if np.dtype(dtype).kind == "f":
        image = random.integers(-1000, 1000, shape).astype(dtype) / 4
    else:
        limits = np.iinfo(dtype)
        image = random.integers(limits.min, limits.max, shape, dtype=dtype, endpoint=True)
    image[..., :32, :32] = 0
    return image


def windows(image, axes):
    """Each 2-voxel window along the last axes, padded with NaN, as one more axis at the end."""
    padding = [(0, 0)] * (image.ndim - axes) + [(0, size % 2) for size in image.shape[-axes:]]
    padded = np.pad(image.astype("float64"), padding, constant_values=np.nan)
    corners = np.ndindex(*[2] * axes)
    return np.stack([padded[(..., *[slice(start, None, 2) for start in corner])] for corner in corners], -1)


def mean(image, axes):
    means = np.nanmean(windows(image, axes), -1)
    return (means if image.dtype.kind == "f" else np.rint(means)).astype(image.dtype)


def mode(image, axes):
    values = np.sort(windows(image, axes), -1)
    counts = (values[..., None] == values[..., None, :]).sum(-1)
    return np.take_along_axis(values, counts.argmax(-1)[..., None], -1)[..., 0].astype(image.dtype)


def pyramid(image, levels, axes, reduce=mean):
    """The levels that halving the last `axes` axes gives."""
    result = [image]
    while len(result) < levels:
        result.append(reduce(result[-1], axes))
    return result


def assert_same(actual, expected):
    actual = np.asarray(actual)
    np.testing.assert_array_equal(actual.astype(actual.dtype.newbyteorder("=")), expected, strict=True)


class Case(unittest.TestCase):
    launcher = ROOT / "ziggurat"

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def save(self, tczyx, name="image"):
        """Saves an image as calibrated OME-TIFF."""
        path = self.folder / f"{name}.ome.tif"
        metadata = {"axes": "TCZYX", "Name": name, "Channel": {"Name": CHANNELS[: tczyx.shape[1]]}}
        metadata |= {f"PhysicalSize{axis}": size for axis, size in zip("ZYX", VOXEL_ZYX)}
        tifffile.imwrite(path, tczyx, ome=True, photometric="minisblack", metadata=metadata)
        return path

    def attempt(self, *arguments):
        return subprocess.run([self.launcher, *map(str, arguments)], capture_output=True, text=True)

    def ziggurat(self, *arguments):
        result = self.attempt(*arguments)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def convert(self, source, name, *options):
        self.ziggurat("convert", source, self.folder / name, "--no-sync", *options)
        return self.folder / name

    def check_bdv_xml(self, container, loader, shape):
        xml = ElementTree.parse(container.with_suffix(".xml"))
        self.assertEqual(xml.findtext(f".//ImageLoader[@format='bdv.{loader}']/{loader}"), container.name)
        self.assertEqual([name.text for name in xml.findall(".//Channel/name")], CHANNELS)
        self.assertEqual(int(xml.findtext(".//Timepoints/last")), shape[0] - 1)
        self.assertEqual(len(xml.findall(".//ViewRegistration")), shape[0] * shape[1])
        for setup in xml.findall(".//ViewSetup"):
            assert_same(np.array(setup.findtext("size").split(), int), np.array(shape[:1:-1]))
            assert_same(np.array(setup.findtext("voxelSize/size").split(), float), np.array(VOXEL_ZYX[::-1]))
        affine = np.array(xml.findtext(".//affine").split(), float).reshape(3, 4)
        assert_same(affine.diagonal(), np.array(VOXEL_ZYX[::-1]))
