"""OME-Zarr's labels and plates, read by ome-zarr-py, and plain arrays, read by xarray."""

import numpy as np
import xarray
import zarr
from ome_zarr import writer
from ome_zarr.io import parse_url
from ome_zarr.reader import Reader

from support import VOXEL_ZYX, Case, assert_same, mode, noise, pyramid


def write_plate(path):
    """Returns the image of each well."""
    wells = {name: noise((1, 1, 1, 40, 50), seed=seed) for seed, name in enumerate(["A/1", "A/2", "B/1", "B/2"])}
    root = zarr.open_group(path, mode="w")
    writer.write_plate_metadata(root, ["A", "B"], ["1", "2"], list(wells))
    for name, image in wells.items():
        well = root.require_group(name)
        writer.write_well_metadata(well, ["0"])
        field = well.require_group("0")
        field.create_array("0", data=image, dimension_names=list("tczyx"))
        dataset = {"path": "0", "coordinateTransformations": [{"type": "scale", "scale": [1.0] * 5}]}
        writer.write_multiscales_metadata(field, [dataset], axes=list("tczyx"))
    return wells


class Zarr(Case):
    def test_labels_have_the_images_levels(self):
        image = noise((1, 2, 6, 70, 101))
        mask = noise((1, 1, 6, 70, 101), "uint32") % 4
        for version in "0.4", "0.5":
            with self.subTest(version):
                output = self.convert(self.save(image), f"{version}.zarr", "--format", f"ome-zarr-{version}",
                                      "--labels", f"nuclei={self.save(mask, 'mask')}", "--levels", "3",
                                      "--chunks", "2,32,32", "--downsample-axes", "xyz")
                nodes = [node for node in Reader(parse_url(output))() if node.data]
                for node, levels in zip(nodes, [pyramid(image, 3, 3), pyramid(mask, 3, 3, mode)], strict=True):
                    for actual, expected in zip(node.data, levels, strict=True):
                        assert_same(actual, expected)
                    self.assertEqual(node.metadata["coordinateTransformations"][0][0]["scale"][2:], list(VOXEL_ZYX))

    def test_plate(self):
        wells = list(write_plate(self.folder / "plate.zarr").values())
        output = self.convert(self.folder / "plate.zarr", "out.zarr", "--levels", "2")
        stitched = next(Reader(parse_url(output))()).data
        for level in range(2):
            tiles = [pyramid(well, 2, 2)[level] for well in wells]
            assert_same(stitched[level], np.block([tiles[:2], tiles[2:]]))

    def test_xarray_opens_one_level_in_bzip2(self):
        image = noise((2, 2, 3, 40, 50))
        output = self.convert(self.save(image), "out.zarr", "--format", "ome-zarr-0.4", "--levels", "1",
                              "--compression", "bzip2")
        array = xarray.open_zarr(output, consolidated=False, mask_and_scale=False)["0"]
        self.assertEqual(array.dims, tuple("tczyx"))
        assert_same(array, image)
