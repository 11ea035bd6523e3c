"""Checks Ziggurat's JPEG XR decoder against imagecodecs', and races the two on one thread.

Usage: python jpegxr.py [--java JAVA] [--classes FOLDER] [--rounds N] [--at-least RATIO]
Each figure is the least processor time of the rounds, so the Java decoder has been compiled by then.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import imagecodecs
import numpy as np
from scipy import ndimage

ROOT = Path(__file__).resolve().parents[2]
DRIVER = ROOT / "pipeline/bench/src/main/java/org/ziggurat/benchmarks/JpegXrBenchmark.java"
SIDE = 1536

# Samples in a pixel, their type, the brightest value, and imagecodecs' level, where 1 is lossless.
CASES = {
    "Gray8 lossless": (1, "u1", 255, 1.0),
    "Gray16 lossless": (1, "u2", 4095, 1.0),
    "Gray16 lossy": (1, "u2", 16383, 0.85),
    "Gray32Float": (1, "f4", 1, 1.0),
    "Bgr24 lossless": (3, "u1", 255, 1.0),
    "Bgr24 lossy": (3, "u1", 255, 0.85),
    "Bgr24 lossy, 4:2:0": (3, "u1", 255, 0.4),
    "Bgr48 lossy": (3, "u2", 4095, 0.85),
}


def tissue(samples: int, dtype: str, brightest: int) -> np.ndarray:
    """Blobs at two scales, under a camera's noise."""
    random = np.random.default_rng(1)
    blobs = sum(ndimage.gaussian_filter(random.standard_normal((SIDE, SIDE)), size) * size for size in (2, 12))
    colours = (0.5 + 0.4 * blobs)[..., None] * np.linspace(1, 0.6, samples)
    noisy = colours + 0.008 * random.standard_normal(colours.shape)
    return (noisy.clip(0, 1) * brightest).astype(dtype).squeeze()


def seconds_to_decode(coded: bytes, into: np.ndarray) -> float:
    start = time.thread_time()
    imagecodecs.jpegxr_decode(coded, out=into)
    return time.thread_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--java", default="java", help="of JDK 25")
    parser.add_argument("--classes", default=str(ROOT / "pipeline/target/classes"))
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--at-least", type=float, default=0)
    arguments = parser.parse_args()

    command = [arguments.java, f"@{ROOT / 'config/jvm.args'}", "-cp", arguments.classes, str(DRIVER)]
    command += [str(arguments.rounds), str(SIDE)]
    theirs = []
    with tempfile.TemporaryDirectory() as folder:
        for number, (samples, dtype, brightest, level) in enumerate(CASES.values()):
            coded = imagecodecs.jpegxr_encode(tissue(samples, dtype, brightest), level=level)
            pixels = imagecodecs.jpegxr_decode(coded)
            theirs.append(min(seconds_to_decode(coded, pixels) for _ in range(arguments.rounds)))
            file = Path(folder, f"{number}.jxr")
            file.write_bytes(coded)
            Path(f"{file}.raw").write_bytes(np.moveaxis(np.atleast_3d(pixels), 2, 0).tobytes())
            command += [str(file), str(samples), str(pixels.itemsize)]
        ours = [float(line) for line in subprocess.check_output(command, text=True).split()]

    print("| Tile | Ziggurat, Mpixel/s | imagecodecs, Mpixel/s | Ratio |\n|---|---|---|---|")
    for name, own, other in zip(CASES, ours, theirs, strict=True):
        print(f"| {name} | {SIDE**2 / own / 1e6:.0f} | {SIDE**2 / other / 1e6:.0f} | {other / own:.2f} |")
    if min(other / own for own, other in zip(ours, theirs)) < arguments.at_least:
        sys.exit(f"A ratio is under {arguments.at_least}.")


if __name__ == "__main__":
    main()
