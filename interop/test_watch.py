"""A real watcher, killed and restarted while files arrive slowly."""

import json
import random
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import tifffile
import zarr

from support import ROOT, Case, assert_same, noise

SETTLE, PAUSE, PATIENCE = 2, 0.25, 240


def write_slowly(path, planes):
    """After each plane the file is a sound TIFF, so only its growth shows that it is unfinished."""
    path.parent.mkdir(parents=True, exist_ok=True)
    for plane in planes:
        tifffile.imwrite(path, plane, append=True, metadata=None)
        time.sleep(PAUSE)


def write_slices_slowly(folder, planes):
    for z, plane in enumerate(planes):
        write_slowly(folder / f"z{z:02}.tif", [plane])


class Watch(Case):
    def start(self):
        command = [ROOT / "ziggurat", "watch", self.inputs, self.outputs, "--settle", str(SETTLE),
                   "--compression", "gzip:6"]
        process = self.enterContext(subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
        self.addCleanup(process.kill)
        return process

    def jobs(self):
        log = self.outputs / ".ziggurat-watch/jobs.jsonl"
        return [json.loads(line) for line in log.read_text().split("\n")[:-1]] if log.exists() else []

    def await_that(self, condition, process):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertIsNone(process.poll(), "The watcher has ended")
            self.assertLess(time.monotonic(), deadline, self.jobs())
            time.sleep(0.005)

    def test_each_good_input_ends_with_one_verified_output(self):
        self.inputs, self.outputs = self.folder / "in", self.folder / "in/converted"
        self.inputs.mkdir()
        depths = {"a": 8, "ann/b": 16, "ann/c": 24, "d": 48, "brain": 24}
        images = {name: noise((depth, 512, 512), seed=seed) % 2000 for seed, (name, depth) in enumerate(depths.items())}
        tifffile.imwrite(self.folder / "whole.tif", images["a"], metadata=None)
        damaged = (self.folder / "whole.tif").read_bytes()[:100_000]
        delays = random.Random(1)

        with ThreadPoolExecutor(len(images)) as pool:
            process = self.start()
            writers = [pool.submit(write_slices_slowly, self.inputs / name, image) if name == "brain"
                       else pool.submit(write_slowly, self.inputs / f"{name}.tif", image)
                       for name, image in images.items()]
            (self.inputs / "damaged.tif").write_bytes(damaged)
            for name in "a", "ann/c", "d":
                self.await_that((self.outputs / f"{name}.ome.zarr").exists, process)
                time.sleep(delays.uniform(0, 0.05))
                process.kill()
                process.wait()
                process = self.start()
            for writer in writers:
                writer.result()
        self.await_that(lambda: len({job["input"] for job in self.jobs()}) > len(images), process)
        time.sleep(2 * SETTLE)

        expected = {(str(self.outputs.resolve() / f"{name}.ome.zarr"), "verified") for name in images}
        expected.add((str(self.outputs.resolve() / "damaged.ome.zarr"), "failed"))
        self.assertCountEqual([(job["output"], job["status"]) for job in self.jobs()], expected)
        found = [path for folder in ("", "ann") for path in (self.outputs / folder).glob("[!.]*.*")]
        self.assertCountEqual(found, [self.outputs / f"{name}.ome.zarr" for name in images])
        for name, image in images.items():
            assert_same(np.squeeze(zarr.open_array(self.outputs / f"{name}.ome.zarr/0", mode="r")[:]), image)
            self.ziggurat("verify", self.outputs / f"{name}.ome.zarr")
