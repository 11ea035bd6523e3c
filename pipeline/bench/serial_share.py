"""Measures the shares of a conversion that only one thread can do at a time, and predicts its speed on many cores.

Usage: python serial_share.py LAUNCHER [--cores 16,64] [--planes N] [--locks] [--work FOLDER] [-- OPTION...]
Needs Linux, a C compiler, and disk for the output: 10 GiB by default. The JVM is told that it has so many cores, and
so plans and starts threads as it would there. Every figure is processor time, so the machine may have far fewer.

  main     The main thread, which starts the JVM, plans, and writes the metadata.
  pauses   The thread that collects garbage while all others stand still.
  files    A file system lets one thread at a time into a file. The run is cut into spans of about two chunks' work for
           each core, and each span counts the writes to its busiest file.
  locks    With --locks, from a second run under the flight recorder, whose `jfr` must be on PATH: the samples in the
           synchronized methods of the busiest class, as if all its objects had one lock.

Files and locks are held side by side, so the serial share is the larger of them plus the first two. The prediction is
Amdahl's law. It leaves out the speed of the disk and of the memory, and that the JIT needs time on any machine.
"""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

import tifffile

from sources import repeated_planes
from workloads import PLANE, WORKLOADS

SPAN_SECONDS = 0.02  # for each core
SERIAL_THREADS = {"java": "main", "VM Thread": "pauses"}
SYNCHRONIZED = 0x20


def watch(process: subprocess.Popen) -> tuple[float, Counter]:
    """Waits for the end. Returns the processor seconds of the process, and of its serial threads."""
    threads, seconds = {}, {}
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        with suppress(OSError):  # A thread has ended.
            if "pauses" not in threads.values():
                names = {task: (task / "comm").read_text().strip() for task in Path(f"/proc/{process.pid}/task").iterdir()}
                threads = {task: SERIAL_THREADS[name] for task, name in names.items() if name in SERIAL_THREADS}
            for task in threads:
                if (task / "comm").read_text().strip() in SERIAL_THREADS:  # A new thread starts with its parent's name.
                    seconds[task] = (threads[task], int((task / "schedstat").read_text().split()[0]) / 1e9)
        time.sleep(0.02)
    _, status, usage = ended
    if status:
        raise SystemExit("The conversion failed.")
    serial = Counter()
    for name, spent in seconds.values():
        serial[name] += spent
    return usage.ru_utime + usage.ru_stime, serial


def write_seconds(log: Path, cores: int) -> tuple[float, float]:
    """The processor seconds of all writes, and of those to the busiest file of each span."""
    spans = defaultdict(Counter)
    for line in log.read_text().splitlines():
        file, when, spent = map(int, line.split())
        spans[int(when / 1e9 / (SPAN_SECONDS * cores))][file] += spent / 1e9
    return sum(span.total() for span in spans.values()), sum(max(span.values()) for span in spans.values())


def busiest_lock(recording: Path) -> tuple[str, float]:
    """The class in whose synchronized methods most samples lie, and their share of all."""
    printed = subprocess.run(["jfr", "print", "--json", "--stack-depth", "64", "--events", "jdk.CPUTimeSample", recording],
                             capture_output=True, check=True).stdout
    events = json.loads(printed)["recording"]["events"]
    samples = Counter()
    for event in events:
        methods = [frame["method"] for frame in (event["values"]["stackTrace"] or {"frames": []})["frames"]]
        samples.update({method["type"]["name"] for method in methods
                        if method["modifiers"] & SYNCHRONIZED and method["type"]["name"].startswith("org/ziggurat/")})
    name, count = max(samples.items(), key=lambda each: each[1], default=("none", 0))
    return name.rpartition("/")[2], count / len(events)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("launcher")
    parser.add_argument("options", nargs="*", help="for the conversion")
    parser.add_argument("--cores", type=lambda counts: list(map(int, counts.split(","))), default=[16, 64])
    parser.add_argument("--planes", type=int, default=2560, help="of 8 MiB each")
    parser.add_argument("--locks", action="store_true")
    parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir()) / "ziggurat-race")
    arguments = parser.parse_intermixed_args()

    arguments.work.mkdir(parents=True, exist_ok=True)
    planes = tifffile.memmap(WORKLOADS["archive"].input(arguments.work), mode="r")[:64]
    gigabytes = arguments.planes * PLANE * PLANE * 2 / 1e9
    print("| cores | processor s | all writes | main | pauses | files | locks | serial | speed-up | GB/s |\n" + "|---" * 10 + "|")
    with tempfile.TemporaryDirectory(dir=arguments.work) as name:
        folder = Path(name)
        source = repeated_planes(folder / "stack.tif", planes, arguments.planes)
        shim, log, recording, output = (folder / each for each in ("shim.so", "writes.log", "run.jfr", "output"))
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-o", shim, Path(__file__).with_name("write_times.c")], check=True)

        def convert(cores: int, jvm: str = "", **environment: str) -> tuple[float, Counter]:
            environment["JDK_JAVA_OPTIONS"] = f"-XX:ActiveProcessorCount={cores} {jvm}"
            output.mkdir()
            command = [arguments.launcher, "convert", source, output / "stack.zarr", *arguments.options]
            figures = watch(subprocess.Popen(command, env=os.environ | environment, stdout=subprocess.DEVNULL))
            shutil.rmtree(output)
            return figures

        for cores in arguments.cores:
            log.unlink(missing_ok=True)
            total, serial = convert(cores, LD_PRELOAD=str(shim), WRITE_TIMES=str(log))
            writes, files = write_seconds(log, cores)
            lock, locks = "", 0.0
            if arguments.locks:
                convert(cores, f"-XX:StartFlightRecording:settings=none,filename={recording},+jdk.CPUTimeSample#enabled=true,"
                               "+jdk.CPUTimeSample#throttle=10ms,+jdk.CPUTimeSample#stackTrace=true")
                lock, locks = busiest_lock(recording)
            share = serial.total() / total + max(files / total, locks)
            speedup = 1 / (share + (1 - share) / cores)
            shares = " | ".join(f"{each / total:.2%}" for each in (writes, serial["main"], serial["pauses"], files))
            print(f"| {cores} | {total:.1f} | {shares} | {f'{locks:.2%}, {lock}' if lock else ''} | {share:.2%} "
                  f"| {speedup:.1f} | {gigabytes / total * speedup:.1f} |", flush=True)


if __name__ == "__main__":
    main()
