"""Writes tiles.txt: small streams from libjpeg-turbo, CharLS and OpenJPH, with what those decode them to.

Each line has a name, the shape as c,y,x, the bytes of a sample, the stream in base64, and the planar
samples: their CRC-32, or all of them in base64 where decoders may differ by one count.
"""

import base64
import zlib
from pathlib import Path

import imagecodecs
import numpy as np

random = np.random.default_rng(1)
lines = []


def picture(bits, samples, height=13, width=21):
    """Waves with noise, flat patches that make runs, and jumps over the whole range."""
    top = 2**bits - 1
    y, x, c = np.ogrid[:height, :width, :samples]
    values = top * (0.5 + 0.3 * np.sin(x / 5 + c) * np.cos(y / 4)) + random.normal(0, 1.5, (height, width, samples))
    values[2:6, 4:] = top // 3
    values[8:, : width // 2] = 0
    values[7, 2:8:2] = top
    values[7, 3:9:2] = 0
    values[10, 5] = (top + 1) // 2
    return values.clip(0, top).astype(np.uint8 if bits <= 8 else np.uint16).squeeze()


def add(name, stream, decoded, exact=True):
    planes = np.ascontiguousarray(np.atleast_3d(decoded).transpose(2, 0, 1))
    expected = str(zlib.crc32(planes)) if exact else base64.b64encode(planes).decode()
    shape = ",".join(map(str, planes.shape))
    lines.append("\t".join([name, shape, str(planes.itemsize), base64.b64encode(stream).decode(), expected]))


def lossless(bits, samples, predictor):
    pixels = picture(bits, samples)
    colour = {"colorspace": "RGB", "outcolorspace": "RGB"} if samples == 3 else {}
    stream = imagecodecs.jpeg8_encode(pixels, lossless=True, predictor=predictor, bitspersample=bits, **colour)
    add(f"lossless {bits}x{samples} predictor {predictor}", stream, pixels)


for predictor in range(1, 8):
    lossless(16, 1, predictor)
for bits, samples in [(8, 1), (8, 3), (12, 1), (16, 3), (5, 1)]:
    lossless(bits, samples, 1)

for bits, samples, near, size in [(8, 1, 0, ()), (8, 3, 0, ()), (16, 1, 0, ()), (16, 3, 0, ()), (8, 1, 2, ()),
                                  (8, 3, 3, ()), (16, 1, 5, ()), (8, 1, 0, (90, 70)), (8, 3, 1, (60, 70))]:
    stream = imagecodecs.jpegls_encode(picture(bits, samples, *size), level=near)
    add(f"ls {bits}x{samples} near {near}{' large' if size else ''}", stream, imagecodecs.jpegls_decode(stream))

for bits, level in [(12, 95), (12, 30), (8, 90)]:
    stream = imagecodecs.jpeg8_encode(picture(bits, 1), level=level, bitspersample=bits)
    add(f"extended {bits}x1 quality {level}", stream, imagecodecs.jpeg8_decode(stream), exact=False)

for bits, samples in [(16, 1), (8, 3)]:
    pixels = picture(bits, samples)
    add(f"j2k {bits}x{samples}", imagecodecs.jpeg2k_encode(pixels, codecformat="j2k", reversible=True), pixels)
    add(f"htj2k {bits}x{samples}", imagecodecs.htj2k_encode(pixels, reversible=True), pixels)

Path(__file__).with_name("tiles.txt").write_text("\n".join(lines) + "\n")
