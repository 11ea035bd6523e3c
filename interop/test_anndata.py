"""Tables that anndata writes, converted by Ziggurat, and read by anndata again."""

import json
import warnings

import anndata
import h5py
import numpy as np
import pandas as pd
import zarr
from scipy import sparse

from support import Case

anndata.settings.allow_write_nullable_strings = True
ROWS, COLUMNS = 700, 500


def table():
    """Every kind of element that anndata has an encoding for, but awkward arrays."""
    random = np.random.default_rng(1)

    def matrix(rows, columns, layout, dtype="float32"):
        dense = (random.integers(1, 99, (rows, columns)) * (random.random((rows, columns)) < 0.3)).astype(dtype)
        return getattr(sparse, f"{layout}_matrix")(dense)

    def repeated(values, dtype=None):
        return pd.array((values * ROWS)[:ROWS], dtype=dtype)

    obs = pd.DataFrame({
        "kind": pd.Categorical(repeated(["T", None, "B", ""], object)),
        "grade": pd.Categorical(repeated([3, 1, 2]).to_numpy(int), [3, 2, 1, 0], ordered=True),
        "count": repeated([1, None, -2**40], "Int64"),
        "small": repeated([255, None], "UInt8"),
        "alive": repeated([True, None, False], "boolean"),
        "note": repeated(["a", None, "", "µ🔬"], "string"),
        "area µm²": random.random(ROWS) * np.where(np.arange(ROWS) % 5, 1, np.nan),
        "flag": random.random(ROWS) < 0.5,
        "id": np.arange(ROWS, dtype="uint64") + 2**63,
        "name": [f" {'x' * (row % 90)} {row}\n" for row in range(ROWS)],
    }, index=pd.Index([f"cell-{row}" for row in range(ROWS)], name="barcode"))
    var = pd.DataFrame(index=[f"gène {column}" for column in range(COLUMNS)])
    ranking = np.rec.fromarrays([np.array(["CD4", "β2m", ""], object), np.array([1.5, -2, np.nan], "float32")],
                                names="0,B cells")
    result = anndata.AnnData(
        random.random((ROWS, COLUMNS)), obs, var,
        layers={"csr": matrix(ROWS, COLUMNS, "csr"), "csc": matrix(ROWS, COLUMNS, "csc", "int16"),
                "zeros": np.zeros((ROWS, COLUMNS), "uint8"), "empty": sparse.csr_matrix((ROWS, COLUMNS))},
        obsm={"half": random.random((ROWS, 3)).astype("float16"), "crops": random.integers(0, 9, (ROWS, 5, 7)),
              "frame": obs[["kind", "flag"]]},
        varm={"loadings": np.asfortranarray(random.random((COLUMNS, 4)))},
        obsp={"near": matrix(ROWS, ROWS, "csr", "bool")}, varp={"near": matrix(COLUMNS, COLUMNS, "csc")},
        uns={"text": "µ", "blank": "", "long": "y" * 100_000, "none": None, "yes": True, "whole": -7, "part": np.float32(0.1),
             "deep": {"er": {"list": ["a", "bb"], "grid": np.array([["a", "b"], ["c", "d"]], object), "nothing": {}}},
             "no values": np.zeros((0, 3)), "ranking": ranking, "many": {str(key): key for key in range(20)},
             "frame": pd.DataFrame({"a": [1, 2]})})
    result.raw = anndata.AnnData(matrix(ROWS, 9, "csr"), obs[[]])
    return result


def read(path):
    return anndata.read_h5ad(path) if path.suffix == ".h5ad" else anndata.read_zarr(path)


def assert_equal(actual, expected, path=""):
    if isinstance(expected, anndata.AnnData):
        for name in "X obs var layers obsm varm obsp varp uns raw".split():
            assert_equal(getattr(actual, name), getattr(expected, name), f"{path}/{name}")
    elif isinstance(expected, anndata.Raw):
        for name in "X var varm".split():
            assert_equal(getattr(actual, name), getattr(expected, name), f"{path}/{name}")
    elif isinstance(expected, pd.DataFrame):
        pd.testing.assert_frame_equal(actual, expected, check_exact=True, obj=path)
    elif sparse.issparse(expected):
        assert actual.format == expected.format, path
        assert_equal(actual.toarray(), expected.toarray(), path)
    elif hasattr(expected, "keys"):
        assert set(actual) == set(expected), path
        for key in expected:
            assert_equal(actual[key], expected[key], f"{path}/{key}")
    elif getattr(getattr(expected, "dtype", None), "names", None):
        assert actual.dtype.names == expected.dtype.names, path
        for name in expected.dtype.names:
            assert_equal(actual[name], expected[name], f"{path}/{name}")
    else:
        is_text = np.asarray(expected).dtype.kind in "OUT"
        np.testing.assert_array_equal(actual, expected, err_msg=path, strict=not is_text)


class AnnData(Case):
    def setUp(self):
        super().setUp()
        self.enterContext(warnings.catch_warnings(action="ignore"))

    def round_trips(self, source, *outputs):
        expected = read(source)
        for name, *options in outputs:
            with self.subTest(source=source.name, output=name):
                assert_equal(read(self.convert(source, f"{source.stem}-{name}", "--verify", *options)), expected)

    def test_h5ad_into_each_container(self):
        source = table()
        source.obs["CD4/CD8"] = np.arange(ROWS)  # anndata itself writes such a name only to H5AD.
        source.write_h5ad(self.folder / "plain.h5ad", convert_strings_to_categoricals=False)
        self.round_trips(self.folder / "plain.h5ad", ["3.zarr"], ["2.zarr", "--zarr-version", "2"], ["copy.h5ad"],
                         ["gzip.h5ad", "--compression", "gzip"], ["zstd.zarr", "--compression", "zstd"])
        self.assertEqual([zarr.open_group(self.folder / f"plain-{n}.zarr").metadata.zarr_format for n in (2, 3)], [2, 3])

    def test_compressed_h5ad(self):
        for codec in "gzip", "lzf":
            table().write_h5ad(self.folder / f"{codec}.h5ad", compression=codec, convert_strings_to_categoricals=False)
            self.round_trips(self.folder / f"{codec}.h5ad", ["out.zarr"], ["out.h5ad"])

    def test_the_newest_structures_of_hdf5(self):
        with h5py.File(self.folder / "latest.h5ad", "w", libver="latest") as file:
            anndata.io.write_elem(file, "/", table(), dataset_kwargs={"compression": "gzip"})
        self.round_trips(self.folder / "latest.h5ad", ["out.zarr"])

    def test_zarr_of_both_versions_with_and_without_shards(self):
        for name, version, shards in ("2", 2, False), ("3", 3, False), ("shards", 3, True):
            with anndata.settings.override(zarr_write_format=version, auto_shard_zarr_v3=shards):
                table().write_zarr(self.folder / f"{name}.zarr", convert_strings_to_categoricals=False)
            self.round_trips(self.folder / f"{name}.zarr", ["out.h5ad"], ["gzip.h5ad", "--compression", "gzip:1"])

    def test_strings_in_several_chunks_of_a_shard(self):
        path = self.folder / "chunks.zarr"
        with anndata.settings.override(zarr_write_format=3):
            anndata.AnnData(shape=(3, 2)).write_zarr(path)
        texts = zarr.open_group(path, use_consolidated=False)["uns"].create_array(
            "texts", shape=(50,), chunks=(4,), shards=(16,), dtype=str, fill_value="none",
            attributes={"encoding-type": "string-array", "encoding-version": "0.2.0"})
        texts[10:30] = ["z" * 50_000 + str(row) for row in range(20)]
        zarr.consolidate_metadata(path)
        self.round_trips(path, ["out.h5ad"])

    def test_tables_without_rows_columns_or_matrix(self):
        for name, empty in ("rows", anndata.AnnData(np.zeros((0, 3)))), ("x", anndata.AnnData(shape=(4, 0))):
            empty.write_h5ad(self.folder / f"{name}.h5ad")
            self.round_trips(self.folder / f"{name}.h5ad", ["out.zarr"], ["out.h5ad"])

    def test_the_layout_of_anndata_0_7(self):
        path = self.folder / "early.h5ad"
        with h5py.File(path, "w") as file:
            file["X"] = np.arange(6, dtype=">f4").reshape(3, 2)
            for name, index, columns in ("obs", ["a", "b", "c"], ["kind"]), ("var", ["x", "y"], []):
                frame = file.create_group(name)
                frame["_index"] = np.array(index, h5py.string_dtype())
                frame.attrs.update({"encoding-type": "dataframe", "encoding-version": "0.1.0", "_index": "_index",
                                    "column-order": columns})
            file["obs/kind"] = np.array([1, -1, 0], "int8")
            file["obs/__categories/kind"] = np.array(["B", "T"], h5py.string_dtype())
            file["obs/__categories/kind"].attrs["ordered"] = True
            file["obs/kind"].attrs["categories"] = file["obs/__categories/kind"].ref
            file["uns/fixed"] = np.array([b"ab", b"c"])
        result = read(self.convert(path, "out.zarr"))
        assert_equal(result.obs, read(path).obs)
        assert_equal(result.X, np.arange(6, dtype="float32").reshape(3, 2))
        self.assertEqual(list(result.uns["fixed"]), ["ab", "c"])

    def test_anndata_slices_and_changes_our_h5ad_in_place(self):
        table().write_zarr(self.folder / "in.zarr")
        source = read(self.folder / "in.zarr")
        for codec in "none", "gzip":
            output = self.convert(self.folder / "in.zarr", f"{codec}.h5ad", "--compression", codec)
            backed = anndata.read_h5ad(output, backed="r")
            assert_equal(backed.X[100:300], source.X[100:300])
            backed.file.close()
            with h5py.File(output, "r+") as file:
                anndata.io.write_elem(file["uns/deep/er/nothing"], "added", "text")
                anndata.io.write_elem(file["uns/many"], "added", np.arange(3))
            changed = read(output)
            self.assertEqual(changed.uns["deep"]["er"]["nothing"], {"added": "text"})
            self.assertEqual(len(changed.uns["many"]), 21)
            assert_equal(changed.obs, source.obs)

    def test_info_gives_each_element(self):
        table().write_h5ad(self.folder / "in.h5ad")
        described = json.loads(self.ziggurat("info", self.folder / "in.h5ad", "--json"))
        elements = {each["path"]: (each["kind"], each["dtype"], each["shape"]) for each in described["elements"]}
        self.assertEqual(elements["layers/csc"], ("csc", "int16", [ROWS, COLUMNS]))
        self.assertEqual(elements["obs/count"], ("nullable", "int64", [ROWS]))
        self.assertEqual(elements["obsm/half"], ("dense", "float16", [ROWS, 3]))
