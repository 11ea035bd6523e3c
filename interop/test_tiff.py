"""OME-TIFF and TIFF slices, read by tifffile and by libtiff through libvips."""

import subprocess
import sys
import xml.etree.ElementTree as ElementTree
import zipfile
from pathlib import Path

import numpy as np
import tifffile

from support import CHANNELS, ROOT, VOXEL_ZYX, Case, assert_same, noise, pyramid
from test_zarr import write_plate

PROGRAMS = Path(sys.executable).parent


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
