"""Stops real conversions in the ways that nights do, and checks that each resumes to the exact result.

Usage: python kill_resume.py LAUNCHER [--kills N] [--seed N] [--formats NAME,...] [--only NAME,...]
Needs numpy and Linux. The full disk is a tmpfs, so that check needs the right to mount and is skipped without it.
A result is exact if it has the files of an unbroken run, and either their bytes or the approval of `ziggurat verify`.
"""

import argparse
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from sources import repeating_tiff

ENDINGS = {"ome-zarr-0.5": ".zarr", "ome-zarr-0.4": ".zarr", "n5": ".n5", "ome-tiff": ".ome.tif", "hdf5": ".h5",
           "tiff-slices": "", "spatialdata": ".zarr"}
PLANES, SIDE = 6, 2048


def require(condition: bool, failure: str) -> None:
    if not condition:
        sys.exit(f"FAILED: {failure}")


def names(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def contents(folder: Path) -> dict[Path, bytes]:
    """The files in and beside an output, leaving out unfinished work."""
    return {name: (folder / name).read_bytes() for name in names(folder) if not name.parts[0].endswith(".partial")}


class Trial:
    """Conversions of one source, which makes several tasks, to one output in a folder of its own."""

    def __init__(self, launcher: str, source: Path, folder: Path, output_format: str):
        self.launcher, self.source, self.folder, self.format = launcher, source, folder, output_format
        self.output = folder / f"output{ENDINGS[output_format]}"
        folder.mkdir(exist_ok=True)

    def start(self, *options: str) -> subprocess.Popen:
        command = [self.launcher, "convert", self.source, self.output, "--format", self.format, *options]
        if self.format == "spatialdata":
            command += ["--element", "image"]  # There, --overwrite replaces an element and never the store.
        # A shell starts background jobs with Ctrl-C ignored.
        return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True,
                                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))

    def start_writing(self, *options: str) -> subprocess.Popen:
        """Returns once the conversion has claimed its output."""
        process = self.start(*options)
        while process.poll() is None and not self.journal_bytes():
            time.sleep(0.002)
        return process

    def journal_bytes(self) -> int:
        try:
            return sum(path.stat().st_size for path in self.folder.glob("*/.ziggurat/journal"))
        except FileNotFoundError:
            return 0

    def convert(self, *options: str) -> None:
        process = self.start(*options)
        message = process.communicate()[1]
        require(process.returncode == 0, f"{self.format} {options}: {message}")

    def succeeds(self, *arguments: str | Path) -> bool:
        return subprocess.run([self.launcher, *arguments], capture_output=True, check=False).returncode == 0

    def is_exact(self) -> bool:
        return self.succeeds("verify", self.source, self.output)

    def opens(self) -> bool:
        return self.output.exists() and self.succeeds("info", self.output)

    def resume(self, *options: str) -> None:
        self.convert("--resume", *options)
        require(self.is_exact(), f"{self.format} resumed to another result")

    def clear(self) -> None:
        shutil.rmtree(self.folder)
        self.folder.mkdir()


def kills(trial: Trial, other_source: Path, count: int, chance: random.Random) -> None:
    earlier = Trial(trial.launcher, other_source, trial.folder.with_name(f"{trial.format}-earlier"), trial.format)
    earlier.convert()
    process = trial.start_writing()
    start = time.monotonic()
    require(process.wait() == 0, f"{trial.format} does not convert")
    seconds, expected = time.monotonic() - start, contents(trial.folder)
    require(trial.is_exact(), f"{trial.format} is wrong without a kill")
    outcomes: Counter[str] = Counter()
    while outcomes["killed"] < count:
        trial.clear()
        options = ["--overwrite"] * (outcomes["killed"] % 2)
        if options:
            shutil.copytree(earlier.folder, trial.folder, dirs_exist_ok=True)
        process = trial.start_writing(*options)
        empty_journal = trial.journal_bytes()
        # Much of so short a run is warming up, so half of the kills first wait for a task to be journalled.
        is_late = chance.random() < 0.5
        while is_late and process.poll() is None and trial.journal_bytes() <= empty_journal:
            time.sleep(0.002)
        time.sleep(chance.uniform(0, seconds / 4 if is_late else seconds))
        process.kill()
        if process.wait() != -signal.SIGKILL:
            seconds *= 0.8
            continue
        outcomes["killed"] += 1
        outcomes["with tasks journalled"] += trial.journal_bytes() > empty_journal
        if options and contents(trial.folder) == contents(earlier.folder):
            outcomes["earlier output intact"] += 1
        elif options and not trial.output.exists():
            require(any(trial.folder.glob("*.replaced")), f"{trial.format} lost the earlier output")
        elif options or trial.opens():
            require(trial.is_exact(), f"{trial.format} looks finished, but is not")
            outcomes["already whole"] += 1
        trial.convert("--resume", *options)
        found = contents(trial.folder)
        require(names(trial.folder) == set(expected), f"{trial.format} differs in {set(found) ^ set(expected)}")
        # Chunks lie in a shard in the order in which they were finished, so equal outputs can differ in their bytes.
        require(found == expected or trial.is_exact(), f"{trial.format} resumed to another result")
    print(f"{trial.format}: {dict(outcomes)}; all resumed exactly", flush=True)


def full_disk(trial: Trial) -> None:
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=50m", "tmpfs", trial.folder], check=False).returncode != 0:
        print("full disk: skipped, since a tmpfs cannot be mounted")
        return
    try:
        refused = trial.start("--compression", "none").communicate()[1]
        require("free space" in refused and not names(trial.folder), f"no check of free space: {refused}")
        process = trial.start("--compression", "none", "--ignore-free-space")
        message = process.communicate()[1]
        require(process.returncode == 1 and "No space left" in message, f"a full disk gave: {message}")
        require(not trial.opens(), "an output on a full disk looks finished")
        kept = trial.journal_bytes()
        subprocess.run(["mount", "-o", "remount,size=200m", trial.folder], check=True)
        trial.resume("--compression", "none")
        print(f"full disk: refused, failed when forced, and resumed exactly from a journal of {kept} bytes", flush=True)
    finally:
        subprocess.run(["umount", trial.folder], check=True)


def interrupt(trial: Trial) -> None:
    process = trial.start_writing("--compression", "gzip:9")
    time.sleep(0.3)
    start = time.monotonic()
    process.send_signal(signal.SIGINT)
    status, seconds = process.wait(), time.monotonic() - start
    require(status == 130 and seconds < 1, f"Ctrl-C gave status {status} after {seconds:.2f} s")
    require(not trial.opens(), "an interrupted output looks finished")
    trial.resume("--compression", "gzip:9")
    print(f"Ctrl-C: status 130 after {seconds:.2f} s, and resumed exactly", flush=True)


def rivals(trial: Trial) -> None:
    first = trial.start_writing()
    first.send_signal(signal.SIGSTOP)
    try:
        for option in ("--resume", "--overwrite"):
            message = trial.start(option).communicate()[1]
            require("Another conversion" in message, f"a second conversion with {option} gave: {message}")
    finally:
        first.send_signal(signal.SIGCONT)
    require(first.wait() == 0 and trial.is_exact(), "the first of two conversions was harmed")
    print("two conversions: the second was refused, and the first is exact", flush=True)


def main() -> None:
    checks = {"full-disk": full_disk, "interrupt": interrupt, "rivals": rivals}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("launcher")
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--formats", default="ome-zarr-0.5,ome-zarr-0.4")
    parser.add_argument("--only", default=",".join(["kills", *checks]))
    arguments = parser.parse_args()
    formats, chosen = arguments.formats.split(","), arguments.only.split(",")
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        source = repeating_tiff(work / "input.tif", (PLANES, SIDE, SIDE), (64, SIDE),
                                description=f"ImageJ=1.54f\nimages={PLANES}\nchannels={PLANES}\n")
        other = repeating_tiff(work / "other.tif", (1, 64, 64), (64, 64))
        for index, each in enumerate(formats if "kills" in chosen else []):
            trial = Trial(arguments.launcher, source, work / each, each)
            count = len(range(index, arguments.kills, len(formats)))
            kills(trial, other, count, random.Random(f"{arguments.seed} {each}"))
        for each in filter(checks.__contains__, chosen):
            checks[each](Trial(arguments.launcher, source, work / each, formats[0]))


if __name__ == "__main__":
    main()
