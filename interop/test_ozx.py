"""Zipped OME-Zarr, read in place by zarr-python and TensorStore, and tested by Info-ZIP's unzip."""

import json
import os
import subprocess
import unittest
import zipfile

import numpy as np
import tensorstore
import tifffile
import zarr

from support import Case, assert_same, mean, mode, noise, pyramid
from test_zarr import write_plate


def open_arrays(archive, path):
    """An array as each of the two readers opens it."""
    store = {"driver": "zip", "base": archive.as_uri(), "path": path + "/"}
    return [zarr.open_array(zarr.storage.ZipStore(archive), path=path, mode="r"),
            tensorstore.open({"driver": "zarr3", "kvstore": store}).result()]


class Ozx(Case):
    def check_archive(self, archive):
        result = subprocess.run(["unzip", "-tq", archive], capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stderr), (0, ""), result.stdout)
        with zipfile.ZipFile(archive) as opened:
            self.assertEqual(json.loads(opened.comment)["ome"]["version"], "0.5")
            self.assertEqual((opened.infolist()[0].filename, opened.infolist()[0].header_offset), ("zarr.json", 0))

    def check_levels(self, archive, group, levels):
        root = zarr.open_group(zarr.storage.ZipStore(archive), path=group, mode="r")
        datasets = root.attrs["ome"]["multiscales"][0]["datasets"]
        for dataset, expected in zip(datasets, levels, strict=True):
            for array in open_arrays(archive, f"{group}/{dataset['path']}".lstrip("/")):
                assert_same(array[...], expected)

    def test_image_and_labels(self):
        image = noise((2, 2, 6, 70, 101))
        mask = noise((2, 1, 6, 70, 101), "uint32") % 4
        for number, shards in enumerate([[], ["--shards", "none"], ["--shards", "4,64,64"]]):
            with self.subTest(shards):
                output = self.convert(self.save(image), f"{number}.ozx", "--labels", f"nuclei={self.save(mask, 'mask')}",
                                      "--levels", "3", "--chunks", "2,32,32", "--downsample-axes", "xyz", *shards)
                self.check_archive(output)
                self.check_levels(output, "", pyramid(image, 3, 3))
                self.check_levels(output, "labels/nuclei", pyramid(mask, 3, 3, mode))

    def test_plate(self):
        wells = write_plate(self.folder / "plate.zarr")
        output = self.convert(self.folder / "plate.zarr", "out.ozx", "--levels", "2")
        self.check_archive(output)
        for name, image in wells.items():
            self.check_levels(output, f"{name}/0", pyramid(image, 2, 2))

    @unittest.skipUnless(os.environ.get("ZIGGURAT_LONG_TESTS"), "it takes minutes and 10 GiB of disk")
    def test_past_4_gib(self):
        depth, side = 520, 2048
        base = noise((side, side))
        source = self.folder / "large.tif"
        tifffile.imwrite(source, (base + np.uint16(z) for z in range(depth)), shape=(depth, side, side),
                         dtype="uint16", bigtiff=True, ome=True, metadata={"axes": "ZYX"})
        output = self.convert(source, "out.ozx", "--compression", "none", "--levels", "3", "--downsample-axes", "xy",
                              "--shards", "4,2048,2048")
        source.unlink()
        self.check_archive(output)
        with zipfile.ZipFile(output) as opened:
            late = {entry.filename[0] for entry in opened.infolist() if entry.header_offset > 1 << 32}
        self.assertLessEqual(set("012"), late)
        arrays = [open_arrays(output, str(level)) for level in range(3)]
        for z in [0, 257, depth - 2, depth - 1]:
            for readers, expected in zip(arrays, pyramid(base + np.uint16(z), 3, 2, mean), strict=True):
                for array in readers:
                    assert_same(array[0, 0, z], expected)
