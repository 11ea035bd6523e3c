"""Opens and converts a generated plate of 384 wells, 9 fields and 4 channels, as each vendor lays it out.

Usage: python plates.py LAUNCHER [--only KIND,...] [--convert] [--folder FOLDER]
Needs numpy and Linux. It fails if `info` takes 5 s or more, from start to exit, or with --convert if a conversion's
resident memory exceeds --memory 16m by more than 350 MiB.
"""

import argparse
import itertools
import os
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

MOST_SECONDS = 5
MOST_MIB = 16 + 350
SIDE = 64
PIXEL_UM = 0.65
DYES = {"DAPI": 450, "GFP": 525, "Cy3": 590, "Cy5": 680}


class Plane(NamedTuple):
    row: int
    column: int
    field: int
    channel: int

    @property
    def well(self) -> str:
        return f"{chr(64 + self.row)}{self.column:02}"

    @property
    def x(self) -> float:
        return (self.field - 1) % 3 * SIDE * PIXEL_UM

    @property
    def y(self) -> float:
        return (self.field - 1) // 3 * SIDE * PIXEL_UM

    @property
    def dye(self) -> str:
        return list(DYES)[self.channel - 1]


def planes() -> Iterator[Plane]:
    return itertools.starmap(Plane, itertools.product(range(1, 17), range(1, 25), range(1, 10), range(1, 5)))


# Values of every magnitude, as a real image has, fill many of a histogram's bins.
PIXELS = (2 ** np.random.default_rng(0).uniform(4, 16, SIDE * SIDE)).astype("<u2").tobytes()


def write_tiff(path: Path, description: str = "plane") -> None:
    text = description.encode() + b"\0"
    tags = [(256, 4, 1, SIDE), (257, 4, 1, SIDE), (258, 3, 1, 16), (262, 3, 1, 1), (270, 2, len(text), 8 + len(PIXELS)),
            (273, 4, 1, 8), (279, 4, 1, len(PIXELS))]
    path.write_bytes(b"II*\0" + struct.pack("<I", 8 + len(PIXELS) + len(text)) + PIXELS + text
                     + struct.pack("<H", len(tags)) + b"".join(struct.pack("<HHII", *tag) for tag in tags) + bytes(4))


def harmony(folder: Path) -> None:
    """With as many elements for each image as version 5 writes."""
    (folder / "Images").mkdir()
    others = "".join(f"      <OtherSetting{n}>Epifluorescence</OtherSetting{n}>\n" for n in range(18))
    with open(folder / "Images" / "Index.idx.xml", "w") as index:
        index.write('<EvaluationInputData xmlns="http://www.perkinelmer.com/PEHH/HarmonyV5"><Images>\n')
        for plane in planes():
            name = f"r{plane.row:02}c{plane.column:02}f{plane.field:02}p01-ch{plane.channel}sk1fk1fl1.tiff"
            write_tiff(folder / "Images" / name)
            plain = {"URL": name, "Row": plane.row, "Col": plane.column, "FieldID": plane.field, "PlaneID": 1,
                     "TimepointID": 0, "ChannelID": plane.channel, "ChannelName": plane.dye,
                     "MainEmissionWavelength": DYES[plane.dye], "ExposureTime": 0.02,
                     "AbsTime": "2024-01-02T10:00:00.5+01:00"}
            lengths = {"ImageResolutionX": PIXEL_UM, "ImageResolutionY": PIXEL_UM, "PositionX": plane.x,
                       "PositionY": -plane.y, "PositionZ": 0}
            index.write("    <Image>\n" + "".join(f"      <{key}>{value}</{key}>\n" for key, value in plain.items())
                        + "".join(f'      <{key} Unit="m">{um / 1e6}</{key}>\n' for key, um in lengths.items())
                        + others + "    </Image>\n")
        index.write("</Images></EvaluationInputData>")


def cellvoyager(folder: Path) -> None:
    space = 'xmlns:bts="http://www.yokogawa.co.jp/BTS/BTSSchema/1.0"'
    sizes = "".join(f'<bts:MeasurementChannel bts:Ch="{channel}" bts:HorizontalPixelDimension="{PIXEL_UM}" '
                    f'bts:VerticalPixelDimension="{PIXEL_UM}"/>' for channel in range(1, 5))
    (folder / "MeasurementDetail.mrf").write_text(f"<bts:MeasurementDetail {space}>{sizes}</bts:MeasurementDetail>")
    with open(folder / "MeasurementData.mlf", "w") as index:
        index.write(f"<bts:MeasurementData {space}>\n")
        for plane in planes():
            name = f"screen_{plane.well}_T0001F{plane.field:03}L01A01Z01C{plane.channel:02}.tif"
            write_tiff(folder / name)
            facts = {"Type": "IMG", "Time": "2024-01-02T10:00:00.5+01:00", "Column": plane.column, "Row": plane.row,
                     "TimePoint": 1, "FieldIndex": plane.field, "ZIndex": 1, "TimelineIndex": 1, "ActionIndex": 1,
                     "Action": "2D", "X": plane.x, "Y": -plane.y, "Z": 0, "Ch": plane.channel}
            attributes = " ".join(f'bts:{key}="{value}"' for key, value in facts.items())
            index.write(f"<bts:MeasurementRecord {attributes}>{name}</bts:MeasurementRecord>\n")
        index.write("</bts:MeasurementData>")


def imagexpress(folder: Path) -> None:
    """With as many properties in each file as MetaXpress 6 writes."""
    (folder / "screen.HTD").write_text('"HTSInfoFile", Version 1.0\n"XWells", 24\n"YWells", 16\n"EndFile"\n')
    for plane in planes():
        facts = {f"other-setting-{n}": "Closed" for n in range(80)} | {
            "spatial-calibration-state": "on", "spatial-calibration-x": PIXEL_UM, "spatial-calibration-y": PIXEL_UM,
            "spatial-calibration-units": "um", "acquisition-time-local": "20240102 10:00:00.500",
            "stage-position-x": plane.x, "stage-position-y": plane.y, "z-position": 0, "_IllumSetting_": plane.dye,
            "Exposure Time": "20 ms"}
        properties = "".join(f'<prop id="{key}" type="string" value="{value}"/>\r\n' for key, value in facts.items())
        write_tiff(folder / f"screen_{plane.well}_s{plane.field}_w{plane.channel}.TIF",
                   f"<MetaData>{properties}</MetaData>")


def names(folder: Path) -> None:
    """No index: only the names hold the wells."""
    for plane in planes():
        write_tiff(folder / f"Well{plane.well}_Field{plane.field}_{plane.dye}.tif")


KINDS = {write.__name__: write for write in (harmony, cellvoyager, imagexpress, names)}


def run(*command: str | Path) -> tuple[float, float, float]:
    """The seconds, the seconds of CPU and the peak resident MiB of a command."""
    start = time.monotonic()
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    if status != 0:
        sys.exit(f"{command} failed")
    return time.monotonic() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("launcher")
    parser.add_argument("--only", default=",".join(KINDS))
    parser.add_argument("--convert", action="store_true")
    parser.add_argument("--folder")
    arguments = parser.parse_args()
    run(arguments.launcher, "--version")  # The launcher may have to build first.
    passed = True
    for kind in arguments.only.split(","):
        with tempfile.TemporaryDirectory(dir=arguments.folder) as work:
            plate = Path(work, "screen")
            plate.mkdir()
            KINDS[kind](plate)
            seconds, cpu, peak = run(arguments.launcher, "info", plate)
            print(f"{kind:12} opens    in {seconds:5.1f} s, {cpu:5.1f} s of CPU, {peak:4.0f} MiB", flush=True)
            passed &= seconds < MOST_SECONDS
            if arguments.convert:
                seconds, cpu, peak = run(arguments.launcher, "convert", plate, Path(work, "out.zarr"), "--memory", "16m",
                                         "--no-sync")
                print(f"{kind:12} converts in {seconds:5.1f} s, {cpu:5.1f} s of CPU, {peak:4.0f} MiB", flush=True)
                passed &= peak <= MOST_MIB
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
