"""BigDataViewer's HDF5, read by the HDF5 library through h5py."""

import json

import h5py
import numpy as np

from support import Case, assert_same, noise, pyramid


class Hdf5(Case):
    def test_every_level_raw_and_deflated(self):
        for codec, dtype in [("none", "uint16"), ("gzip", "uint16"), ("gzip", "float32"), ("none", "int8")]:
            with self.subTest(codec=codec, dtype=dtype):
                image = noise((2, 2, 9, 70, 101), dtype)
                output = self.convert(self.save(image), f"{codec}-{dtype}.h5", "--compression", codec,
                                      "--chunks", "4,16,32", "--levels", "3", "--downsample-axes", "xyz")
                self.check_bdv_xml(output, "hdf5", image.shape)
                with h5py.File(output) as file:
                    self.assertEqual(file["s01"].attrs["dataType"].decode(), dtype)
                    self.assertEqual(file["s01/resolutions"][:].tolist(), [[1] * 3, [2] * 3, [4] * 3])
                    self.assertEqual(file["s01/subdivisions"][0].tolist(), [32, 16, 4])
                    self.assertEqual(json.loads(file["ziggurat"][0].tobytes())["receiptVersion"], 2)
                    for level, expected in enumerate(pyramid(image, 3, 3)):
                        for time, channel in np.ndindex(2, 2):
                            assert_same(file[f"t{time:05}/s{channel:02}/{level}/cells"], expected[time, channel])

    def test_deep_trees_of_chunks_and_of_groups(self):
        for shape in [(1, 1, 3, 150, 150), (300, 1, 1, 2, 35)]:
            image = noise(shape, "float64")
            output = self.convert(self.save(image), f"{shape[0]}.h5", "--chunks", "1,2,4", "--levels", "1")
            with h5py.File(output) as file:
                self.assertEqual(len(list(file)), shape[0] + 2)
                for time in range(shape[0]):
                    assert_same(file[f"t{time:05}/s00/0/cells"], image[time, 0])

    def test_the_library_can_add_to_the_file(self):
        image = noise((20, 1, 3, 40, 50))
        output = self.convert(self.save(image), "out.h5", "--chunks", "1,4,4", "--levels", "1")
        with h5py.File(output, "r+") as file:
            file["mine"] = image
            file["t00003/s00/0/cells"][:] = 7
        with h5py.File(output) as file:
            assert_same(file["mine"], image)
            self.assertTrue((file["t00003/s00/0/cells"][:] == 7).all())
            assert_same(file["t00019/s00/0/cells"], image[19, 0])
