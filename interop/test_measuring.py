"""Measured tables, read by anndata, pandas and SpatialData, and compared with NumPy."""

import anndata
import numpy as np
import pandas as pd
import spatialdata
from spatialdata._io.format import SpatialDataContainerFormatV01, SpatialDataContainerFormatV02
from spatialdata.datasets import blobs

from support import CHANNELS, VOXEL_ZYX, Case, noise

IMAGE = noise((1, 2, 1, 70, 101))
MASK = (noise((1, 1, 1, 70, 101), "uint32") % 5) * np.uint32(1000)
LABELS = [1000, 2000, 3000, 4000]
PIXELS = [IMAGE[0, :, 0][:, MASK.squeeze() == label] for label in LABELS]


class Measuring(Case):
    def measured(self, name, *options, mask=MASK):
        return self.convert(self.save(IMAGE), name, "--labels", f"cells={self.save(mask, 'mask')}", "--measure",
                            "--chunks", "1,32,32", *options)

    def check(self, table):
        self.assertEqual(list(table.obs_names), list(map(str, LABELS)))
        self.assertEqual(list(table.var_names), CHANNELS)
        np.testing.assert_array_equal(table.layers["sum"], [each.sum(1) for each in PIXELS])
        np.testing.assert_allclose(table.layers["std"], [each.std(1) for each in PIXELS])
        centres = [np.argwhere(MASK.squeeze() == label).mean(0)[::-1] * VOXEL_ZYX[-1] for label in LABELS]
        np.testing.assert_allclose(table.obsm["spatial"], centres)

    def check_joined(self, path):
        store = spatialdata.read_zarr(path)
        elements, table = spatialdata.join_spatialelement_table(
            sdata=store, spatial_element_names="cells", table_name="cells_table", how="left")
        self.assertEqual(list(spatialdata.get_element_instances(elements["cells"])), list(table.obs["label"]))
        self.check(table)
        means = spatialdata.get_values(CHANNELS[1], sdata=store, element_name="cells", table_name="cells_table")
        np.testing.assert_allclose(means.squeeze(), [each[1].mean() for each in PIXELS])

    def test_a_new_store_joins_the_table_to_its_labels(self):
        self.check_joined(self.measured("out.sdata.zarr"))

    def test_both_generations_of_store_take_a_table_and_its_replacement(self):
        for generation in SpatialDataContainerFormatV01(), SpatialDataContainerFormatV02():
            with self.subTest(str(generation)):
                path = self.folder / f"{type(generation).__name__}.zarr"
                blobs(length=64, n_points=20).write(path, sdata_formats=generation)
                self.measured(path.name, mask=MASK * 0)
                self.assertEqual(len(spatialdata.read_zarr(path)["cells_table"]), 0)
                self.measured(path.name, "--overwrite", "--verify")
                self.check_joined(path)
                self.assertEqual(set(spatialdata.read_zarr(path).tables), {"table", "cells_table"})

    def test_both_versions_of_ome_zarr_hold_anndata(self):
        for version in "0.4", "0.5":
            output = self.measured(f"{version}.zarr", "--format", f"ome-zarr-{version}")
            self.check(anndata.read_zarr(output / "tables/cells"))

    def test_a_table_by_itself(self):
        for name in "cells.h5ad", "cells.zarr", "cells.csv":
            self.ziggurat("measure", self.save(IMAGE), "--labels", f"cells={self.save(MASK, 'mask')}", self.folder / name)
        self.check(anndata.read_h5ad(self.folder / "cells.h5ad"))
        self.check(anndata.read_zarr(self.folder / "cells.zarr"))
        frame = pd.read_csv(self.folder / "cells.csv", index_col="label")
        self.assertEqual(list(frame.index), LABELS)
        np.testing.assert_array_equal(frame[[f"sum_{name}" for name in CHANNELS]], [each.sum(1) for each in PIXELS])
