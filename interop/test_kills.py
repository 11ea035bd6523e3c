"""Real processes, killed half way and resumed."""

import subprocess
import time

import h5py
import numpy as np
import tifffile
import zarr

from support import Case, assert_same, noise
from test_n5 import read as read_n5

READERS = {
    "out.n5": lambda path: read_n5(path / "c0/s0"),
    "out.ome.tif": tifffile.imread,
    "out.h5": lambda path: h5py.File(path)["t00000/s00/0/cells"][:],
    "out.slices": lambda path: np.stack([tifffile.imread(file) for file in sorted(path.glob("*.tif"))]),
    "out.ozx": lambda path: zarr.open_array(zarr.storage.ZipStore(path), path="0", mode="r")[0, 0],
    "out.sdata.zarr": lambda path: zarr.open_array(path / "images/image/0", mode="r")[0],
}
OPTIONS = ["--compression", "gzip:1", "--threads", "1", "--downsample-axes", "xy"]


def has_task(journal):
    """Whether a journal has a third record, since the first two are its head."""
    content = journal.read_bytes()
    end = content.find(b"\n") + 1
    for _ in range(3):
        end += 8 + int.from_bytes(content[end : end + 4], "big")
    return end <= len(content)


def kill_after_first_task(case, source, name):
    command = [case.launcher, "convert", source, case.folder / name, *OPTIONS]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        while not any(map(has_task, case.folder.glob(f"{name}*/.ziggurat/journal"))):
            case.assertIsNone(process.poll(), "It ended before it could be killed")
            time.sleep(0.005)
        process.kill()


class Kills(Case):
    def test_every_format_resumes_to_the_exact_result(self):
        image = noise((1, 1, 64, 1024, 1024)) % 2000
        source = self.save(image)
        for name, read in READERS.items():
            with self.subTest(name):
                kill_after_first_task(self, source, name)
                with self.assertRaises((OSError, ValueError)):
                    read(self.folder / name)
                output = self.convert(source, name, "--resume", "--verify", *OPTIONS)
                assert_same(read(output), image[0, 0])
