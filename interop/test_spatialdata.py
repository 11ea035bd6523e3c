"""SpatialData stores, read by its own library."""

import numpy as np
import spatialdata
from spatialdata._io.format import SpatialDataContainerFormatV01, SpatialDataContainerFormatV02
from spatialdata.datasets import blobs
from spatialdata.transformations import get_transformation

from support import CHANNELS, VOXEL_ZYX, Case, assert_same, mode, noise, pyramid
from test_anndata import assert_equal, read


def levels(element):
    return [element[scale]["image"] for scale in element] if hasattr(element, "children") else [element]


class SpatialData(Case):
    def check(self, element, expected, axes, origin=(0, 0, 0)):
        for actual, level in zip(levels(element), expected, strict=True):
            assert_same(actual, level)
        matrix = get_transformation(element, "global").to_affine_matrix(tuple(axes), tuple(axes))
        np.testing.assert_allclose(matrix.diagonal()[:-1], VOXEL_ZYX[-len(axes):])
        np.testing.assert_allclose(matrix[:-1, -1], origin[-len(axes):])

    def test_new_store_of_a_volume_and_its_mask(self):
        image = noise((1, 2, 6, 70, 101))
        mask = noise((1, 1, 6, 70, 101), "uint32") % 4
        output = self.convert(self.save(image), "out.sdata.zarr", "--labels", f"my cells={self.save(mask, 'mask')}",
                              "--levels", "3", "--downsample-axes", "xyz", "--crop", "x=10:")
        store = spatialdata.read_zarr(output)
        self.check(store["image"], pyramid(image[0, ..., 10:], 3, 3), "zyx", (0, 0, 5))
        self.check(store["my_cells"], pyramid(mask[0, 0, ..., 10:], 3, 3, mode), "zyx", (0, 0, 5))
        self.assertEqual(list(levels(store["image"])[0].c.values), CHANNELS)

    def test_new_elements_in_both_generations_of_store(self):
        image = noise((1, 2, 1, 70, 101))
        mask = noise((1, 1, 1, 70, 101), "uint16") % 4
        for generation in SpatialDataContainerFormatV01(), SpatialDataContainerFormatV02():
            with self.subTest(str(generation)):
                path = self.folder / f"{type(generation).__name__}.zarr"
                original = blobs(length=64, n_points=20)
                original.write(path, sdata_formats=generation)
                before = {file: file.read_bytes() for file in path.glob("*/*/**/*") if file.is_file()}

                self.convert(self.save(image), path.name, "--element", "added", "--levels", "2",
                             "--labels", f"cells={self.save(mask, 'mask')}")

                self.assertEqual({file: file.read_bytes() for file in before}, before)
                store = spatialdata.read_zarr(path)
                self.check(store["added"], pyramid(image[0, :, 0], 2, 2), "yx")
                self.check(store["cells"], pyramid(mask[0, 0, 0], 2, 2, mode), "yx")
                names = {name for _, name, _ in store.gen_elements()}
                self.assertEqual(names, {name for _, name, _ in original.gen_elements()} | {"added", "cells"})

    def test_tables_carry_over_whole_and_still_annotate_their_labels(self):
        source = self.folder / "in.zarr"
        blobs(length=64, n_points=20).write(source)
        expected = spatialdata.read_zarr(source)["table"]
        store = spatialdata.read_zarr(self.convert(source, "out.sdata.zarr"))
        assert_equal(store["table"], expected)
        self.assertIn(store["table"].uns["spatialdata_attrs"]["region"], store.labels)
        older = self.convert(source, "out.ome.zarr", "--format", "ome-zarr-0.4")
        assert_equal(read(older / "tables/table"), expected)
        assert_equal(read(self.convert(source / "tables/table", "table.h5ad")), expected)
