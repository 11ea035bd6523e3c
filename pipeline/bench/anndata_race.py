"""Races Ziggurat's tables against anndata's backed mode, and prints time and peak memory side by side.

Usage: python anndata_race.py [--jdk FOLDER] [--classpath PATH] [--rounds N] [--density D] [--only TEXT]
It needs anndata, which the environment of interop/environment-spatialdata.yml has, and a build by ./ziggurat.
Each row runs in a process of its own on files in the page cache. Neither side forces what it writes to the disk.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import anndata
import numpy as np
import pandas as pd
from scipy import sparse

ROOT = Path(__file__).resolve().parents[2]
DRIVER = ROOT / "pipeline/bench/src/main/java/org/ziggurat/benchmarks/TableBenchmark.java"
SIDE = 10_000

# The task and its input, by the row's title.
ROWS = {
    "Read, plain": ("read", "plain"),
    "Read, gzip": ("read", "gzip"),
    "Write, plain": ("write none", "plain"),
    "Write, gzip": ("write gzip:4", "plain"),
    "Rows `0:1000`": ("0:1000", "square"),
    "Rows `0:9000`": ("0:9000", "square"),
    "Rows `::-2`": ("::-2", "square"),
    "A list of 1,000 rows": ("list", "square"),
    "An alternating mask": ("mask", "square"),
    "Open and close 100 times": ("open", "square"),
}


def write_inputs(folder: Path, density: float) -> None:
    random = np.random.default_rng(1)
    square = sparse.random_array((SIDE, SIDE), density=density, format="csr", dtype="float32", rng=random)
    anndata.AnnData(sparse.csr_matrix(square)).write_h5ad(folder / "square.h5ad")
    cells = 100_000
    counts = sparse.random_array((cells, 2000), density=0.05, format="csr", dtype="float32", rng=random)
    counts.data = np.ceil(-3 * np.log1p(-counts.data))
    obs = pd.DataFrame({"type": pd.Categorical.from_codes(random.integers(0, 4, cells), list("abcd")),
                        "area": random.random(cells)}, index=[f"cell-{row}" for row in range(cells)])
    table = anndata.AnnData(sparse.csr_matrix(counts), obs, obsm={"X_pca": random.random((cells, 50), "float32")})
    table.write_h5ad(folder / "plain.h5ad")
    table.write_h5ad(folder / "gzip.h5ad", compression="gzip")


def peer_task(name: str, file: str, output: str):
    def read():
        table = anndata.read_h5ad(file, backed="r")
        return table.to_memory().X

    def write():
        table = anndata.read_h5ad(file, backed="r")
        table.write_h5ad(output, compression="gzip" if "gzip" in name else None)
        table.file.close()

    def reopen():
        for _ in range(100):
            anndata.read_h5ad(file, backed="r").file.close()

    if name.split()[0] in ("read", "write", "open"):
        return {"read": read, "write": write, "open": reopen}[name.split()[0]]
    rows = {"0:1000": slice(0, 1000), "0:9000": slice(0, 9000), "::-2": slice(None, None, -2),
            "list": np.arange(1000) * 7919 % SIDE, "mask": np.arange(SIDE) % 2 == 0}[name]
    table = anndata.read_h5ad(file, backed="r")
    matrix = table.X
    return lambda keep_open=table: matrix[rows]


def peer(name: str, file: str, output: str, rounds: str) -> None:
    """anndata's half, which prints what TableBenchmark prints."""
    task = peer_task(name, file, output)
    for _ in range(int(rounds)):
        Path(output).unlink(missing_ok=True)
        result = None
        start = time.perf_counter()
        result = task()
        print(time.perf_counter() - start)
    filled = [] if result is None else np.flatnonzero(np.diff(result.indptr))
    print(0 if result is None else result.nnz + (filled * result.indices[result.indptr[filled]]).sum())


def run(command: list) -> tuple[float, float, float, int]:
    """Milliseconds of the first round and their median, peak resident MiB, and the result's fingerprint."""
    with tempfile.NamedTemporaryFile() as usage:
        printed = subprocess.run(["time", "-f", "%M", "-o", usage.name, *map(str, command)], capture_output=True, text=True)
        if printed.returncode:
            sys.exit(printed.stderr[-2000:])
        *seconds, fingerprint = printed.stdout.split()
        return 1000 * float(seconds[0]), 1000 * np.median(np.array(seconds, float)), int(usage.read()) / 1024, int(fingerprint)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jdk", default=os.environ.get("JAVA_HOME", "/usr"), help="the folder of JDK 25")
    parser.add_argument("--classpath", default=str(ROOT / "app/target/ziggurat.jar"))
    parser.add_argument("--rounds", type=int, default=5, help="a slice gets twenty times as many")
    parser.add_argument("--density", type=float, default=0.01, help="of the square matrix")
    parser.add_argument("--only", default="", help="a part of the titles of the rows to run")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        folder, programs = Path(name), Path(arguments.jdk, "bin")
        subprocess.run([programs / "javac", "-cp", arguments.classpath, "-d", folder, DRIVER], check=True)
        java = [programs / "java", f"@{ROOT / 'config/jvm.args'}", "-cp", f"{arguments.classpath}{os.pathsep}{folder}",
                "org.ziggurat.benchmarks.TableBenchmark"]
        write_inputs(folder, arguments.density)
        print("| Task | Ziggurat, ms | anndata, ms | Ziggurat, MiB | anndata, MiB | First round, ms |\n|---|---|---|---|---|---|")
        for title, (task, source) in ROWS.items():
            if arguments.only not in title:
                continue
            source, output = folder / f"{source}.h5ad", folder / "output.h5ad"
            rounds = arguments.rounds * (20 if source.stem == "square" and task != "open" else 1)
            ours = run([*java, task, source, output, rounds])
            if task.startswith("write") and (anndata.read_h5ad(output).X != anndata.read_h5ad(source).X).nnz:
                sys.exit(f"{title}: the output differs from the input.")
            theirs = run([sys.executable, __file__, "--peer", task, source, output, rounds])
            if ours[3] != theirs[3]:
                sys.exit(f"{title}: the two results differ.")
            print(f"| {title} | {ours[1]:.1f} | {theirs[1]:.1f} | {ours[2]:.0f} | {theirs[2]:.0f} "
                  f"| {ours[0]:.0f} against {theirs[0]:.0f} |", flush=True)


if __name__ == "__main__":
    peer(*sys.argv[2:]) if sys.argv[1:2] == ["--peer"] else main()
