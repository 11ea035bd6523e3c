#!/usr/bin/env python3
"""Makes the PNG, ICO and ICNS files from ziggurat.svg. Needs rsvg-convert (librsvg2-bin)."""

import struct
import subprocess
from pathlib import Path

HERE = Path(__file__).parent
PNG_SIDES = (16, 32, 48, 64, 128, 256, 512)
ICO_SIDES = (16, 24, 32, 48, 64, 256)
ICNS_SIDES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic13": 256,
              b"ic09": 512, b"ic14": 512, b"ic10": 1024}


def png(side: int) -> bytes:
    command = ["rsvg-convert", f"--width={side}", f"--height={side}", HERE / "ziggurat.svg"]
    return subprocess.check_output(command)


def ico() -> bytes:
    """A directory, then PNG images. A side of 256 is written as 0."""
    directory = struct.pack("<3H", 0, 1, len(ICO_SIDES))
    images = b""
    for side in ICO_SIDES:
        image = png(side)
        offset = 6 + 16 * len(ICO_SIDES) + len(images)
        directory += struct.pack("<4B2H2I", side % 256, side % 256, 0, 0, 1, 32, len(image), offset)
        images += image
    return directory + images


def icns_chunk(kind: bytes, body: bytes) -> bytes:
    return kind + struct.pack(">I", 8 + len(body)) + body


def icns() -> bytes:
    return icns_chunk(b"icns", b"".join(icns_chunk(k, png(side)) for k, side in ICNS_SIDES.items()))


if __name__ == "__main__":
    for each in PNG_SIDES:
        (HERE / f"ziggurat-{each}.png").write_bytes(png(each))
    (HERE / "ziggurat.ico").write_bytes(ico())
    (HERE / "ziggurat.icns").write_bytes(icns())
