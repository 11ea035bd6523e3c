"""Ziggurat on a Windows Java under Wine. The Linux build and other programs' readers judge what it writes."""

import subprocess

import numpy as np
import tifffile
import zarr

from support import ROOT, Case, assert_same, noise
from test_kills import OPTIONS, kill_after_first_task

ON_LINUX = ROOT / "ziggurat"


def level_0(path):
    return zarr.open_array(path / "0", mode="r")[:]


class Windows(Case):
    launcher = ROOT / "interop/windows"

    def verify_on_linux(self, source, output):
        result = subprocess.run([ON_LINUX, "verify", source, output], capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_every_codec_is_read(self):
        grey = noise((96, 80))
        rgb = (np.indices((96, 80, 3)).sum(0) + noise((96, 80, 3), "uint8") % 16).astype("uint8")
        inputs = {
            "lzw": (grey, "lzw", {}), "deflate": (grey, "zlib", {}), "zstd": (grey, "zstd", {}),
            "jpeg": (rgb, "jpeg", {}), "jpeg2000": (grey, "jpeg2000", {}),
            "lossy-jpeg2000": (rgb, "jpeg2000", {"level": 40, "reversible": False}), "webp": (rgb, "webp", {}),
            "jpegxr": (grey, "jpegxr", {}),
        }
        for name, (image, codec, options) in inputs.items():
            tifffile.imwrite(self.folder / f"{name}.tif", image, compression=codec, compressionargs=options,
                             tile=(64, 64), metadata=None)
        self.ziggurat("convert", self.folder / "*.tif", self.folder / "out")
        for name in inputs:
            with self.subTest(name):
                expected = tifffile.imread(self.folder / f"{name}.tif")
                planes = np.moveaxis(np.atleast_3d(expected), -1, 0)
                assert_same(level_0(self.folder / f"out/{name}.ome.zarr")[0, :, 0], planes)

    def test_a_damaged_jpeg_is_refused(self):
        source = self.folder / "damaged.tif"
        tifffile.imwrite(source, noise((256, 256, 3), "uint8"), compression="jpeg", tile=(256, 256))
        content = bytearray(source.read_bytes())
        content[-20_000:-19_000] = b"\xff\xd9" * 500
        source.write_bytes(content)
        result = self.attempt("convert", source, self.folder / "out.zarr")
        self.assertEqual(result.returncode, 1)
        self.assertIn("JPEG", result.stderr)

    def test_every_format_and_codec_is_written_and_read_back(self):
        source = self.save(noise((1, 2, 5, 300, 280), "uint8"))
        for name, *options in [
            ("a.ome.zarr",), ("b.ome.zarr", "--format=ome-zarr-0.4", "--compression=blosc-lz4"),
            ("c.n5", "--compression=bzip2"), ("d.n5", "--format=bdv-n5", "--compression=zstd"), ("e.h5",),
            ("f.ome.tif", "--compression=jpeg"), ("g.slices", "--compression=lzw"),
            ("h.sdata.zarr", "--compression=gzip"),
        ]:
            with self.subTest(name):
                self.ziggurat("convert", source, self.folder / name, "--verify", *options)
                self.verify_on_linux(source, self.folder / name)

    def test_folders_and_files_are_overwritten(self):
        first, second = (self.save(noise((1, 1, 3, 70, 90), seed=seed), f"image{seed}") for seed in (1, 2))
        for name in ("out.ome.zarr", "out.h5"):
            with self.subTest(name):
                self.convert(first, name)
                self.ziggurat("verify", second, self.convert(second, name, "--overwrite"))
        self.assertEqual(sorted(path.name for path in self.folder.glob("out*")), ["out.h5", "out.ome.zarr", "out.xml"])

    def test_a_killed_conversion_resumes(self):
        source = self.save(noise((1, 1, 64, 1024, 1024)) % 2000)
        for name in ("out.n5", "out.ome.tif"):
            with self.subTest(name):
                kill_after_first_task(self, source, name)
                self.verify_on_linux(source, self.convert(source, name, "--resume", *OPTIONS))

    def test_names_with_spaces_and_other_scripts_in_a_long_path(self):
        image = noise((1, 1, 2, 40, 50))
        # Java's launcher turns the first name into a wildcard that matches the second.
        source = self.save(image, "célula µ 細胞")
        self.save(image // 2, "célula µ ab")
        deep = self.folder.joinpath(*["a long folder's name " * 3 + "é"] * 4)
        deep.mkdir(parents=True)
        self.ziggurat("convert", source, deep / "細胞 1.ome.zarr", "--verify")
        assert_same(level_0(deep / "細胞 1.ome.zarr"), image)

    def test_names_that_windows_cannot_have_get_a_sentence(self):
        source = self.save(noise((1, 1, 1, 40, 50)))
        for name, cause in {"nul.ome.zarr": "Windows reserves", "a|b.ome.zarr": "not a path"}.items():
            with self.subTest(name):
                self.assertIn(cause, self.attempt("convert", source, self.folder / name).stderr)
