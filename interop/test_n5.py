"""N5, read by TensorStore and z5py."""

import numpy as np
import tensorstore
import z5py

from support import VOXEL_ZYX, Case, assert_same, noise, pyramid

GRID = ["--chunks", "4,32,32", "--levels", "3", "--downsample-axes", "xyz"]


def read(dataset):
    return tensorstore.open({"driver": "n5", "kvstore": dataset.as_uri() + "/"}).result().read().result().T


class N5(Case):
    def test_n5_viewer_in_every_codec(self):
        for codec, dtype in [("none", "uint16"), ("gzip", "float32"), ("bzip2", "uint8"), ("zstd", "int32"),
                             ("blosc-lz4", "uint16"), ("blosc-zstd", "int16")]:
            with self.subTest(codec):
                image = noise((1, 2, 9, 70, 101), dtype)
                output = self.convert(self.save(image), f"{codec}.n5", "--compression", codec, *GRID)
                container = z5py.File(str(output), "r")
                for level, expected in enumerate(pyramid(image, 3, 3)):
                    for channel in range(2):
                        path = f"c{channel}/s{level}"
                        assert_same(read(output / path), expected[0, channel])
                        if codec != "zstd":  # z5py has no zstd for N5.
                            assert_same(container[path][:], expected[0, channel])
                            attributes = container[path].attrs
                            self.assertEqual(attributes["downsamplingFactors"], [2**level] * 3)
                            self.assertEqual(attributes["pixelResolution"],
                                             {"dimensions": list(VOXEL_ZYX[::-1]), "unit": "um"})

    def test_n5_viewer_has_time_as_a_fourth_dimension(self):
        image = noise((3, 1, 9, 40, 50))
        output = self.convert(self.save(image), "out.n5", *GRID)
        for level, expected in enumerate(pyramid(image, 3, 3)):
            assert_same(read(output / f"c0/s{level}"), expected[:, 0])

    def test_bigdataviewer(self):
        image = noise((2, 2, 9, 70, 101))
        output = self.convert(self.save(image), "out.n5", "--preset", "bigdataviewer", *GRID)
        self.check_bdv_xml(output, "n5", image.shape)
        setup = z5py.File(str(output), "r")["setup1"].attrs
        self.assertEqual(setup["dataType"], "uint16")
        self.assertEqual(setup["downsamplingFactors"], [[1, 1, 1], [2, 2, 2], [4, 4, 4]])
        for level, expected in enumerate(pyramid(image, 3, 3)):
            for time, channel in np.ndindex(2, 2):
                assert_same(read(output / f"setup{channel}/timepoint{time}/s{level}"), expected[time, channel])
