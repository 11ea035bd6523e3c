"""OME-TIFF and TIFF slices, read by tifffile and by libtiff through libvips."""

import subprocess
import sys
import xml.etree.ElementTree as ElementTree
import zipfile
from pathlib import Path

import numpy as np
import tifffile

from support import CHANNELS, ROOT, VOXEL_ZYX, Case, assert_same, mean, noise, pyramid
from test_zarr import write_plate

PROGRAMS = Path(sys.executable).parent


def stored_tiles(path):
    content = path.read_bytes()
    with tifffile.TiffFile(path) as file:
        page = file.pages[0]
        return [content[start : start + count] for start, count in zip(page.dataoffsets, page.databytecounts)]


class Tiff(Case):
    def vips(self, path, like, options=""):
        raw = self.folder / "vips.raw"
        subprocess.run([PROGRAMS / "vips", "rawsave", f"{path}[{options}]", raw], check=True)
        return np.fromfile(raw, like.dtype).reshape(like.shape)

    def valid_ome_xml(self, path):
        with zipfile.ZipFile(ROOT / "target/interop/specification.jar") as jar:
            schema = jar.extract("released-schema/2016-06/ome.xsd", self.folder)
        with tifffile.TiffFile(path) as file:
            xml = file.ome_metadata
        result = subprocess.run([PROGRAMS / "xmllint", "--nonet", "--noout", "--schema", schema, "-"],
                                input=xml, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)
        return ElementTree.fromstring(xml)

    def test_ome_tiff_in_every_lossless_codec(self):
        for codec, dtype in [("none", "uint16"), ("lzw", "uint16"), ("lzw", "float32"), ("deflate", "int16"),
                             ("zstd", "uint8")]:
            with self.subTest(codec=codec, dtype=dtype):
                image = noise((2, 2, 3, 150, 301), dtype)
                output = self.convert(self.save(image), f"{codec}-{dtype}.ome.tif", "--compression", codec,
                                      "--chunks", "1,32,256", "--levels", "4")
                with tifffile.TiffFile(output) as file:
                    self.assertTrue(file.is_bigtiff)
                    self.assertEqual(len(file.pages), 12)
                    self.assertEqual(len(file.series[0].levels), 4)
                    for level, expected in enumerate(pyramid(image, 4, 2)):
                        assert_same(file.series[0].levels[level].asarray(), expected)
                        last = expected[-1, -1, -1]
                        assert_same(self.vips(output, last, f"page=11,subifd={level - 1}"), last)
                pixels = self.valid_ome_xml(output).find(".//{*}Pixels")
                self.assertEqual(tuple(float(pixels.get(f"PhysicalSize{axis}")) for axis in "ZYX"), VOXEL_ZYX)
                self.assertEqual([channel.get("Name") for channel in pixels.findall("{*}Channel")], CHANNELS)

    def test_one_level_is_a_plain_bigtiff(self):
        image = noise((1, 1, 4, 40, 50))
        with tifffile.TiffFile(self.convert(self.save(image), "out.tif", "--levels", "1")) as file:
            self.assertNotIn("SubIFDs", file.pages[0].tags)
            assert_same(file.asarray(), image[0, 0])

    def test_rgb_slide_exact_and_as_jpeg(self):
        y, x = np.mgrid[:300, :421]
        image = np.stack([40 + y // 2, 220 - x // 3, 60 + (x + y) // 5]).astype("uint8")
        source = self.folder / "slide.tif"
        tifffile.imwrite(source, np.moveaxis(image, 0, -1), photometric="rgb")
        for codec, tolerance in [("lzw", 0), ("jpeg", 8)]:
            output = self.convert(source, f"{codec}.ome.tif", "--compression", codec, "--chunks", "1,128,128")
            self.valid_ome_xml(output)
            for level, planes in enumerate(pyramid(image, 3, 2)):
                expected = np.moveaxis(planes, 0, -1)
                for actual in tifffile.imread(output, level=level), self.vips(output, expected, f"subifd={level - 1}"):
                    np.testing.assert_allclose(actual.astype(int), expected, atol=tolerance, rtol=0)

    def test_a_slides_tiles_are_copied(self):
        y, x = np.mgrid[:300, :421]
        image = np.stack([40 + y // 2, 220 - x // 3, 60 + (x + y) // 5], -1).astype("uint8")
        cases = {
            "ycbcr-420": (image, {"compression": "jpeg", "subsampling": (2, 2)}),
            "ycbcr-422": (image, {"compression": "jpeg", "subsampling": (2, 1)}),
            "ycbcr-444": (image, {"compression": "jpeg", "subsampling": (1, 1)}),
            "rgb": (image, {"compression": "jpeg", "subsampling": (1, 1), "compressionargs": {"outcolorspace": "rgb"}}),
            "grey": (image[..., 0], {"compression": "jpeg"}),
            "jpeg-2000": (image[..., 0].astype("uint16") * 200, {"compression": "jpeg2000"}),
        }
        for name, (pixels, options) in cases.items():
            with self.subTest(name):
                source = self.folder / f"{name}.tif"
                tifffile.imwrite(source, pixels, tile=(128, 128), metadata=None, **options)
                output = self.convert(source, f"{name}.ome.tif", "--verify")
                self.valid_ome_xml(output)
                self.assertEqual(stored_tiles(output), stored_tiles(source))
                full = tifffile.imread(source)
                assert_same(tifffile.imread(output), full)
                assert_same(self.vips(output, full), full)
                half = np.moveaxis(mean(np.moveaxis(np.atleast_3d(full), -1, 0), 2), 0, -1).squeeze()
                for actual in tifffile.imread(output, level=1), self.vips(output, half, "subifd=0"):
                    # tifffile's black padding tints the source's last pixels, an edge that JPEG smooths.
                    self.assertLess(np.abs(actual.astype(int) - half).mean(), 2)

    def test_an_absent_tile_leaves_shared_jpeg_tables_alone(self):
        """libtiff has one decoder for a page, so a blank tile's tables must not outlast it."""
        raw = self.folder / "raw.tif"
        tifffile.imwrite(raw, noise((256, 384, 3), "uint8"), photometric="rgb", metadata=None)
        source = self.folder / "slide.tif"
        subprocess.run([PROGRAMS / "vips", "tiffsave", raw, source, "--tile", "--compression", "jpeg"], check=True)
        expected = tifffile.imread(source)
        with tifffile.TiffFile(source, mode="r+") as file:
            self.assertIsNotNone(file.pages[0].jpegtables)
            counts = file.pages[0].tags["TileByteCounts"]
            counts.overwrite((counts.value[0], 0, *counts.value[2:]))
        expected[:128, 128:256] = 0
        output = self.convert(source, "slide.ome.tif", "--verify")
        self.assertEqual(stored_tiles(output)[2:], stored_tiles(source)[2:])
        assert_same(tifffile.imread(output), expected)
        assert_same(self.vips(output, expected), expected)

    def test_plate_as_ome_tiff(self):
        wells = write_plate(self.folder / "plate.zarr")
        output = self.convert(self.folder / "plate.zarr", "plate.ome.tif")
        self.assertEqual(len(self.valid_ome_xml(output).findall(".//{*}WellSample")), len(wells))
        for series, image in enumerate(wells.values()):
            assert_same(tifffile.imread(output, series=series), image.squeeze())

    def test_slices(self):
        image = noise((2, 2, 2, 700, 1001))
        source = self.save(image)
        for codec in "none", "lzw", "gzip", "zstd":
            with self.subTest(codec):
                output = self.convert(source, codec, "--format", "tiff-slices", "--compression", codec)
                files = sorted(output.glob("*.tif"))
                assert_same(np.stack([tifffile.imread(file) for file in files]).reshape(image.shape), image)
                assert_same(self.vips(files[-1], image[-1, -1, -1]), image[-1, -1, -1])
                with tifffile.TiffFile(files[0]) as file:
                    self.assertEqual((file.imagej_metadata["spacing"], file.imagej_metadata["unit"]), (0.75, "um"))
                    self.assertEqual(file.pages[0].resolution, (2, 2))
                    self.assertEqual(file.pages[0].is_contiguous, codec == "none")
