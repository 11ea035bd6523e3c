"""What is measured. Every sample comes from a process of its own, so samples are independent."""

import itertools
import json
import os
import re
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from builds import SOURCES, Build, Failure, output_of
from race import contestants, run
from table import Sample
from workloads import WORKLOADS, Workload, make_lightsheet

FORMATS = {"ome-zarr-0.5": ".ome.zarr", "ome-zarr-0.4": ".ome.zarr", "n5": ".n5", "bdv-n5": ".n5", "hdf5": ".h5",
           "ome-tiff": ".ome.tif", "tiff-slices": ".slices", "spatialdata": ".sdata.zarr"}
PHASES = ["open", "slice", "close"]


@dataclass(frozen=True)
class Case:
    """One process, which gives a sample for each of its rows. `warm_up` is its first, untimed run."""

    rows: list[str]
    measure: Callable[[Build], list[Sample]]
    warm_up: Callable[[Build], object]


@dataclass(frozen=True)
class Bench:
    """Where and at what size the cases run."""

    inputs: Path
    scratch: Path
    quick: bool

    def workload(self, name: str) -> Workload:
        job = WORKLOADS[name]
        small = {"height": 4096, "width": 6144} if name == "slide" else {"depth": 32}
        return replace(job, make=partial(job.make, **small)) if self.quick else job

    def stack(self) -> Path:
        """The formats' input, which is smaller than the races' because gzip is most formats' default."""
        depth = 4 if self.quick else 64
        job = replace(WORKLOADS["stack"], file=f"lightsheet-{depth}.ome.tif", make=partial(make_lightsheet, depth=depth))
        return job.input(self.inputs)

    def emptied(self, name: str) -> Path:
        folder = self.scratch / name
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        return folder


def conversion(row: str, bench: Bench, command: Callable[[Build, Path], list]) -> Case:
    """The whole process. The untimed run's output is verified, since a wrong result has no speed."""

    def measure(build: Build) -> list[Sample]:
        arguments = command(build, bench.emptied("output"))
        os.sync()
        try:
            return [Sample(*run(arguments))]
        except SystemExit as stop:
            raise Failure(stop.code) from None

    def warm_up(build: Build) -> None:
        launcher, _, source, output, *_ = arguments = command(build, bench.emptied("output"))
        output_of(*arguments)
        output_of(launcher, "verify", source, output)

    return Case([row], measure, warm_up)


def race(name: str, bench: Bench) -> Case:
    def command(build: Build, folder: Path) -> list:
        job = bench.workload(name)
        return contestants(job, job.input(bench.inputs), folder / "image.zarr", str(build.launcher))["ziggurat"]

    return conversion(f"race/{name}", bench, command)


def writing(name: str, bench: Bench, build: Build, folder: Path) -> list:
    return [build.launcher, "convert", bench.stack(), folder / f"image{FORMATS[name]}", "--format", name, "--no-sync"]


def browsing(name: str, bench: Bench) -> Case:
    """Every build reads the same files, which the first build writes."""
    image = bench.scratch / "image" / name / f"image{FORMATS[name]}"

    def warm_up(build: Build) -> None:
        if not image.exists():
            bench.emptied("image")
            output_of(*writing(name, bench, build, bench.emptied(f"image/{name}")))
        measure(build)

    def measure(build: Build) -> list[Sample]:
        lines = output_of(*build.java(), "org.ziggurat.benchmarks.Browsing", image, 5 if bench.quick else 9)
        found = {phase: Sample(float(seconds), float(mib)) for phase, seconds, mib in map(str.split, lines.splitlines())}
        return [found[phase] for phase in PHASES]

    return Case([f"{phase}/{name}" for phase in PHASES], measure, warm_up)


def kernel(source: str, method: str, parameters: dict[str, str], bench: Bench) -> Case:
    """One JMH fork."""
    pace = ["-wi", 3, "-w", "300ms", "-i", 2, "-r", "200ms"] if bench.quick else ["-wi", 4, "-w", "1s", "-i", 3, "-r", "1s"]

    def measure(build: Build) -> list[Sample]:
        result = bench.emptied("output") / "jmh.json"
        output_of(*build.java(), "org.openjdk.jmh.Main", rf"\.{source}\.{method}$", "-f", 1, *pace,
                  "-bm", "avgt", "-tu", "s", "-foe", "true", "-rf", "json", "-rff", result,
                  *(f"-p={name}={value}" for name, value in parameters.items()))
        return [Sample(json.loads(result.read_text())[0]["primaryMetric"]["score"], None)]

    return Case(["/".join(["kernel", method, *parameters.values()])], measure, Build.java)


def kernels(bench: Bench) -> Iterator[Case]:
    """Each benchmark method with each combination of its class's parameters, read from the sources."""
    for file in sorted(SOURCES.rglob("*.java")):
        text = file.read_text()
        choices = {name: re.findall(r'"([^"]+)"', values)
                   for values, name in re.findall(r"@Param\(([^)]*)\)\s+public \w+ (\w+)", text)}
        for method in re.findall(r"@Benchmark\s+public \w+ (\w+)\(", text):
            for values in itertools.product(*choices.values()):
                yield kernel(file.stem, method, dict(zip(choices, values)), bench)


def all_cases(bench: Bench) -> list[Case]:
    return [*(race(name, bench) for name in WORKLOADS),
            *(conversion(f"convert/{name}", bench, partial(writing, name, bench)) for name in FORMATS),
            *(browsing(name, bench) for name in FORMATS),
            *kernels(bench)]
