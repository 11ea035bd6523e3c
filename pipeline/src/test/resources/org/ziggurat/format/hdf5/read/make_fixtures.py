"""Writes the gzipped HDF5 files in this folder with h5py, so that the tests read what the HDF5 library writes.

Usage: python make_fixtures.py
"""

import gzip
import io
from contextlib import contextmanager
from pathlib import Path

import h5py
import imagecodecs
import numpy as np

FILL = 9


def ramp(*shape: int, dtype: str = "u2") -> np.ndarray:
    """The values that the tests expect: each voxel's index, times 7, modulo 101."""
    return (np.arange(np.prod(shape)) * 7 % 101).reshape(shape).astype(dtype)


@contextmanager
def fixture(name: str, **options):
    image = io.BytesIO()
    with h5py.File(image, "w", **options) as file:
        yield file
    Path(__file__).with_name(name + ".gz").write_bytes(gzip.compress(image.getvalue(), mtime=0))


def sparse(file: h5py.File, name: str, shape: tuple[int, int], **options) -> None:
    """A chunk for each voxel, of which only those on the diagonal are written."""
    dataset = file.create_dataset(name, shape, "u1", chunks=(1, 1), fillvalue=FILL, **options)
    values = ramp(*shape)
    for i in range(min(shape)):
        dataset[i, i] = values[i, i]


def spell(group: h5py.Group, **facts) -> None:
    group.attrs.update({key: np.frombuffer(str(fact).encode(), "S1") for key, fact in facts.items()})


with fixture("filters.h5", userblock_size=512) as file:
    for name, dtype, options in [
        ("gzip", ">i4", dict(compression="gzip", shuffle=True, fletcher32=True)),
        ("lzf", "u2", dict(compression="lzf")),
        ("scaleoffset-integer", ">i2", dict(scaleoffset=0)),
        ("scaleoffset-float", "f4", dict(scaleoffset=0)),
        ("half", "f2", {}),
    ]:
        file.create_dataset(name, data=ramp(5, 20, 21, dtype=dtype), chunks=(4, 16, 16), **options)
    file["contiguous"] = ramp(5, 20, 21, dtype="f8")
    dataset = file.create_dataset("bitshuffle", (5, 20, 21), "u2", chunks=(5, 20, 21), compression=32008,
                                  compression_opts=(0, 4, 2, 1024, 0), allow_unknown_filter=True)
    values = ramp(5, 20, 21).ravel()
    shuffled = imagecodecs.bitshuffle_encode(values, blocksize=1024)
    dataset.id.write_direct_chunk((0, 0, 0), bytes(shuffled))
    dataset = file.create_dataset("filter-skipped", (5, 20, 21), "u2", chunks=(5, 20, 21), compression="gzip")
    dataset.id.write_direct_chunk((0, 0, 0), values.tobytes(), filter_mask=1)

with fixture("old-index.h5") as file:
    sparse(file, "tree", (150, 150))

with fixture("new-indexes.h5", libver="latest") as file:
    sparse(file, "fixed", (20, 20), maxshape=(25, 30), compression="gzip")
    sparse(file, "fixed-paged", (40, 60), maxshape=(70, 70))
    sparse(file, "extensible", (40, 40), maxshape=(50, None), fletcher32=True)
    sparse(file, "extensible-paged", (3, 3), maxshape=(None, 70_000))
    sparse(file, "tree", (150, 150), maxshape=(None, None))

with fixture("described.h5", libver="latest") as file:
    file["a/probabilities"] = ramp(6, 7, 2)
    file["a/probabilities"].attrs.update(
        axistags='{"axes": [{"key": "y"}, {"key": "x"}, {"key": "c"}]}', element_size_um=np.float32([2, 0.1, 0.3]),
        flag=True, **{f"other {i}": i for i in range(12)})
    file["mask"] = ramp(6, 7) % 2 == 1
    file["same"] = h5py.SoftLink("/a/probabilities")
    file["times"] = np.arange(5)
    file["a/up"] = file["/"]

with fixture("szip.h5") as file:
    file.create_dataset("cells", data=ramp(32, 32), compression="szip")

with fixture("padded.ims") as file:
    spell(file.create_group("DataSetInfo/Image"), Unit="µm", ExtMin0=10, ExtMax0="20,5", ExtMin1=0, ExtMax1=5,
          ExtMin2=0, ExtMax2=10)
    spell(file.create_group("DataSetInfo/Channel 1"), Name="GFP", Color="0.000 1.000 0.200")
    spell(file.create_group("DataSetInfo/TimeInfo"), TimePoint1="2020-01-01 23:59:59.000",
          TimePoint2="2020-01-02 00:00:01.500")
    for level, image in enumerate([ramp(2, 2, 5, 20, 21), ramp(2, 2, 5, 10, 10)]):
        for t, c in np.ndindex(2, 2):
            group = file.create_group(f"DataSet/ResolutionLevel {level}/TimePoint {t}/Channel {c}")
            spell(group, ImageSizeZ=5, ImageSizeY=image.shape[3], ImageSizeX=image.shape[4])
            padded = np.zeros((8, 32, 32), "u2")
            padded[:5, :image.shape[3], :image.shape[4]] = image[t, c]
            data = group.create_dataset("Data", padded.shape, "u2", chunks=padded.shape, compression=32004,
                                        allow_unknown_filter=True)
            data.id.write_direct_chunk((0, 0, 0), imagecodecs.lz4h5_encode(padded.tobytes(), blocksize=5000))

with fixture("acquired.ims") as file:
    spell(file.create_group("DataSetInfo/Image"), Unit="nm", ExtMin0=3000, ExtMax0=0, ExtMin1=0, ExtMax1=1000,
          ExtMin2=0, ExtMax2=2000, LensPower="63x", NumericalAperture=1.4, Description="Biopsy of Jane Roe")
    spell(file.create_group("DataSetInfo/Channel 0"), Name="DAPI", ColorRange="12.5 194", RefractionIndexImmersion=1.518,
          LSMExcitationWavelength="405 nm", LSMEmissionWavelength="430-470", ColorMode="TableColor",
          ColorTable="0 0 0 " * 30 + "0 0.2 1 ")
    spell(file.create_group("DataSetInfo/TimeInfo"), TimePoint1="2020-01-01 12:00:00.000",
          TimePoint2="2020-01-01 12:00:01.500", TimePoint3="2020-01-01 12:01:00.000")
    for t in range(3):
        group = file.create_group(f"DataSet/ResolutionLevel 0/TimePoint {t}/Channel 0")
        spell(group, ImageSizeZ=2, ImageSizeY=4, ImageSizeX=6)
        group["Data"] = ramp(2, 4, 6)

with fixture("placed.h5") as file:
    for name, attributes in {
        "resolution": dict(resolution=[40, 8, 4], offset=[80, 0, -12], units=["nm"] * 3),
        "unitless": dict(resolution=[40.0, 8, 4]),
        "mirrored": dict(element_size_um=[2, -0.5, 0.25], offset=[0, 10, 0]),
        "viewer": dict(pixelResolution='{"unit": "um", "dimensions": [0.25, 0.5, 2]}'),
        "cosem": dict(transform='{"axes": ["z", "y", "x"], "scale": [2, 0.5, 0.25], "translate": [4, 0, 0],'
                                ' "units": ["um", "um", "um"]}'),
        "malformed": dict(transform="{scale"),
        "group/member": {},
    }.items():
        file.create_dataset(name, data=ramp(2, 4, 6)).attrs.update(attributes)
    file["group"].attrs["element_size_um"] = [2, 0.5, 0.25]

with fixture("views.h5") as file:
    for setup in range(3):
        file[f"s{setup:02}/resolutions"] = [[1.0, 1, 1], [2, 2, 1]]
    for t in range(2):
        file[f"t{t:05}"] = h5py.ExternalLink("part.h5", f"/t{t:05}")

with fixture("part.h5") as file:
    for level, image in enumerate([ramp(2, 3, 2, 4, 6), ramp(2, 3, 2, 2, 3)]):
        for t, setup in np.ndindex(2, 3):
            if (t, setup) != (1, 2):
                file[f"t{t:05}/s{setup:02}/{level}/cells"] = (image[t, setup] + 40_000).view("i2")

with fixture("ends-in-tree.h5") as file:
    file["image"] = ramp(4, 6)
    for i in range(132):
        file[f"n{i:04}"] = np.int32(i)

with fixture("large-heaps.h5", libver="latest") as file:
    # The names outgrow the heap's direct blocks, and the first of those are then freed.
    names = [f"{i:03}" + "x" * 3000 for i in range(250)]
    file["number"] = 1
    for name in names:
        file[name] = file["number"]
    file["image"] = ramp(4, 6)
    for name in names[:20]:
        del file[name]
    file["image"].attrs.update({f"long {i}": np.bytes_(str(i) * 5000) for i in range(10)})
