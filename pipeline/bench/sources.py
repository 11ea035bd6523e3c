"""Inputs for the benchmarks, which take little disk and little time to write whatever their size."""

import json
import struct
import zlib
from pathlib import Path

import numpy as np

WIDTH, HEIGHT, BITS, COMPRESSION, PHOTOMETRIC, DESCRIPTION = 256, 257, 258, 259, 262, 270
STRIP_OFFSETS, ROWS_PER_STRIP, STRIP_BYTE_COUNTS = 273, 278, 279
TILE_WIDTH, TILE_HEIGHT, TILE_OFFSETS, TILE_BYTE_COUNTS = 322, 323, 324, 325
DISTINCT_BLOCKS = 7


def repeating_tiff(path: Path, shape: tuple[int, int, int], block: tuple[int, int], *, description: str = "",
                   deflate: bool = False) -> Path:
    """A uint16 BigTIFF whose strips or tiles point, in turn, at a few stored blocks that are not background."""
    pages, height, width = shape
    count = -(-height // block[0]) * -(-width // block[1])
    random = np.random.default_rng(0)
    with path.open("wb") as file:
        def put(data: bytes) -> int:
            offset = file.tell()
            file.write(data)
            return offset

        def entry(tag: int, values: list[int]) -> bytes:
            value = values[0] if len(values) == 1 else put(np.array(values, "<u8").tobytes())
            return struct.pack("<HHQQ", tag, 16, len(values), value)

        link = put(struct.pack("<2sHHHQ", b"II", 43, 8, 0, 0)) + 8
        stored = []
        for _ in range(DISTINCT_BLOCKS):
            # Rows that repeat compress quickly, and keep the outputs small.
            data = random.integers(100, 164, (block[0], 16), "<u2").repeat(-(-block[1] // 16), axis=1)
            data = data[:, :block[1]].tobytes()
            data = zlib.compress(data, 1) if deflate else data
            stored.append((put(data), len(data)))
        for page in range(pages):
            offsets, sizes = (list(each) for each in zip(*(stored[(page + i) % len(stored)] for i in range(count))))
            tags = {WIDTH: [width], HEIGHT: [height], BITS: [16], COMPRESSION: [8 if deflate else 1], PHOTOMETRIC: [1]}
            if block[1] == width:
                tags |= {STRIP_OFFSETS: offsets, ROWS_PER_STRIP: [block[0]], STRIP_BYTE_COUNTS: sizes}
            else:
                tags |= {TILE_WIDTH: [block[1]], TILE_HEIGHT: [block[0]], TILE_OFFSETS: offsets, TILE_BYTE_COUNTS: sizes}
            entries = {tag: entry(tag, values) for tag, values in tags.items()}
            if description and page == 0:
                text = description.encode() + b"\0"
                entries[DESCRIPTION] = struct.pack("<HHQQ", DESCRIPTION, 2, len(text), put(text))
            start = put(struct.pack("<Q", len(entries)) + b"".join(entries[tag] for tag in sorted(entries)))
            end = put(bytes(8))
            file.seek(link)
            file.write(struct.pack("<Q", start))
            file.seek(0, 2)
            link = end
    return path


def repeated_planes(path: Path, planes: np.ndarray, count: int) -> Path:
    """A uint16 BigTIFF whose pages point, in turn, at some stored planes, and so compress as those do."""
    _, height, width = planes.shape
    start = 4096
    with path.open("wb") as file:
        file.write(struct.pack("<2sHHHQ", b"II", 43, 8, 0, start + planes.nbytes).ljust(start, b"\0"))
        for plane in planes:
            file.write(plane.astype("<u2").tobytes())
        for page in range(count):
            tags = {WIDTH: width, HEIGHT: height, BITS: 16, COMPRESSION: 1, PHOTOMETRIC: 1, ROWS_PER_STRIP: height,
                    STRIP_OFFSETS: start + page % len(planes) * planes[0].nbytes, STRIP_BYTE_COUNTS: planes[0].nbytes}
            file.write(struct.pack("<Q", len(tags)))
            file.writelines(struct.pack("<HHQQ", tag, 16, 1, tags[tag]) for tag in sorted(tags))
            file.write(struct.pack("<Q", file.tell() + 8 if page + 1 < count else 0))
    return path


def time_series(path: Path, count: int, side: int) -> Path:
    return repeating_tiff(path, (count, side, side), (side, side),
                          description=f"ImageJ=1.54f\nimages={count}\nframes={count}\n")


def plate(path: Path, rows: int, columns: int, fields: int, side: int) -> Path:
    """An OME-TIFF plate with two channels in each image."""
    wells, images = [], []
    for well in range(rows * columns):
        numbers = range(well * fields, (well + 1) * fields)
        samples = "".join(f'<WellSample Index="{n}"><ImageRef ID="Image:{n}"/></WellSample>' for n in numbers)
        wells.append(f'<Well Row="{well // columns}" Column="{well % columns}">{samples}</Well>')
        images += [f'<Image ID="Image:{n}"><Pixels DimensionOrder="XYCZT" Type="uint16" SizeX="{side}" SizeY="{side}" '
                   f'SizeZ="1" SizeC="2" SizeT="1"><TiffData IFD="{2 * n}" PlaneCount="2"/></Pixels></Image>'
                   for n in numbers]
    xml = ('<?xml version="1.0"?><OME xmlns="http://www.openmicroscopy.org/Schemas/OME/2016-06">'
           f'<Plate ID="Plate:0" Rows="{rows}" Columns="{columns}">{"".join(wells)}</Plate>{"".join(images)}</OME>')
    return repeating_tiff(path, (2 * len(images), side, side), (side, side), description=xml)


def sparse_zarr(path: Path, shape: list[int], chunks: list[int]) -> Path:
    """A compressed uint16 array with no chunk stored."""
    path.mkdir()
    (path / ".zarray").write_text(json.dumps({"zarr_format": 2, "shape": shape, "chunks": chunks, "dtype": "<u2",
                                              "order": "C", "fill_value": 1, "compressor": {"id": "zlib"}}))
    return path
