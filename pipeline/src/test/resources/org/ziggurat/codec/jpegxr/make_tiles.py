"""Writes tiles.txt: small JPEG XR pictures, each with the CRC-32 of the planes that imagecodecs decodes.

It needs numpy, tifffile, imagecodecs, and jxrlib's JxrEncApp for the options that imagecodecs lacks.
"""

import base64
import subprocess
import tempfile
import zlib
from pathlib import Path

import imagecodecs
import numpy as np
import tifffile

# Samples, their type, and JxrEncApp's number for them.
TYPES = {"gray8": (1, "u1", 2), "gray16": (1, "u2", 3), "float": (1, "f4", 8),
         "rgb24": (3, "u1", 9), "rgb48": (3, "u2", 10), "rgba32": (4, "u1", 22)}

# The type, the width and height, and imagecodecs' level or JxrEncApp's options: -q is the quantiser,
# -l the overlap, -d the chroma (1 is 4:2:0), -f spatial order, -U tiles, -F and -s what is left out,
# and -a 3 interleaved alpha. "old" marks the stream as HD Photo's, which no encoder here writes.
TILES = [
    *[(name, 21, 18, level) for name in TYPES for level in (1.0, 0.6)],
    ("gray8", 1, 1, 1.0),
    ("gray8", 300, 40, "-q 30 -l 0 -f"),
    ("gray16", 70, 50, "-q 120 -l 2 -U 2 2"),
    ("gray16", 40, 36, "-q 60 -F 3"),
    ("gray16", 40, 36, "-q 60 -s 1 -f"),
    ("rgb24", 290, 36, "-q 50 -l 1 -d 3"),
    ("rgb24", 70, 50, "-q 40 -l 2 -d 3 -f -U 2 2"),
    ("rgb24", 90, 70, "-q 30 -l 2 -d 1"),
    ("rgb24", 90, 70, "-q 30 -l 2 -d 2 -f"),
    ("rgb24", 40, 36, "-q 30 -l 0 -d 1 -p"),
    ("rgb24", 40, 36, "-q 30 -d 0"),
    ("rgb24", 70, 50, "-q 10 -d 2 -s 2"),
    ("rgb24", 70, 50, "-q 10 -d 1 -s 3"),
    ("rgba32", 40, 36, "-q 40 -a 3 -Q 40"),
    ("rgba32", 40, 36, "-q 40 -a 3 -Q 40 -f -U 2 2"),
    ("gray16", 40, 36, "-q 130 -l 1 old"),
    ("rgb24", 70, 50, "-q 50 -l 2 -d 1 old"),
]


def picture(width: int, height: int, samples: int, dtype: str) -> np.ndarray:
    """Stripes in both directions, flat parts and noise, so that every kind of prediction is used."""
    y, x, s = np.mgrid[:height, :width, :samples]
    across, down = np.sin(x / (4 + s)) * (x % 96 < 50), np.sin(y / (7 - s)) * (x % 96 > 30)
    noise = np.random.default_rng(1).standard_normal(x.shape) * ((x + 2 * y) % 90 < 20)
    values = 0.5 + 0.2 * across + 0.2 * down + 0.04 * noise
    values = values - 0.5 if dtype == "f4" else values.clip(0, 1) * np.iinfo(dtype).max
    return values.astype(dtype).reshape((height, width, samples)[:2 + (samples > 1)])


def encode(pixels: np.ndarray, number: int, options: float | str) -> bytes:
    if isinstance(options, float):
        return imagecodecs.jpegxr_encode(pixels, level=options, hasalpha=number == 22)
    with tempfile.TemporaryDirectory() as folder:
        source, coded = Path(folder, "a.tif"), Path(folder, "a.jxr")
        tifffile.imwrite(source, pixels, photometric="rgb" if pixels.ndim == 3 else None, metadata=None)
        subprocess.run(["JxrEncApp", "-i", source, "-o", coded, "-c", str(number),
                        *options.removesuffix("old").split()], check=True)
        stream = coded.read_bytes()
    return stream.replace(b"WMPHOTO\0\x11", b"WMPHOTO\0\x10") if options.endswith("old") else stream


with Path(__file__).with_name("tiles.txt").open("w") as out:
    for name, width, height, options in TILES:
        samples, dtype, number = TYPES[name]
        coded = encode(picture(width, height, samples, dtype), number, options)
        planes = np.moveaxis(imagecodecs.jpegxr_decode(coded).reshape(height, width, samples), 2, 0)
        print(f"{name} {options}", width, height, samples, planes.itemsize, zlib.crc32(planes.tobytes()),
              base64.b64encode(coded).decode(), sep=",", file=out)
