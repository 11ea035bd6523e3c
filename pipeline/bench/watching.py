"""What a watched folder costs: processor time with 100,000 converted files, and memory over 1,000 jobs."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import tifffile

MOST_OF_A_CORE = 0.02
MOST_GROWTH = 1.1
MODIFIED_MS = 1_700_000_000_000


def mix(first: int, second: int) -> int:
    """SeenFolder.mix."""
    mixed = (first * 0x9E3779B97F4A7C15 ^ second) * 0xBF58476D1CE4E5B9 % 2**64
    mixed = (mixed ^ mixed >> 31) * 0x94D049BB133111EB % 2**64
    return mixed ^ mixed >> 29


def java_hash(text: str) -> int:
    value = 0
    for character in text:
        value = (value * 31 + ord(character)) % 2**32
    return value - 2**32 * (value >= 2**31)


def lay_out_converted(inputs: Path, outputs: Path, count: int) -> None:
    """Empty files, and the state that converting them would leave. Any that the watch opened would fail."""
    (outputs / ".ziggurat-watch").mkdir(parents=True)
    with open(outputs / ".ziggurat-watch/state.jsonl", "w") as state:
        print(json.dumps({"watchVersion": 1, "folder": str(inputs)}), file=state)
        for number in range(count):
            stem = f"user{number // 5000}/day{number // 100}/image{number}"
            path = inputs / f"{stem}.czi"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
            os.utime(path, ns=(MODIFIED_MS * 10**6,) * 2)
            fingerprint = mix(java_hash(f"{stem}.czi"), mix(0, MODIFIED_MS))
            print(json.dumps({"input": f"{stem}.czi", "fingerprint": f"{fingerprint:016x}", "condition": "OPENS",
                              "output": f"{stem}.ome.zarr", "status": "VERIFIED", "options": "00000001"}), file=state)


def processor_seconds(process: subprocess.Popen) -> float:
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def resident_mib(process: subprocess.Popen) -> float:
    return int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20


def live_heap_mib(process: subprocess.Popen) -> float:
    """What is left after a full collection, which the histogram begins with."""
    jcmd = Path(f"/proc/{process.pid}/exe").resolve().with_name("jcmd")
    histogram = subprocess.check_output([jcmd, str(process.pid), "GC.class_histogram"], text=True)
    return int(histogram.split()[-1]) / 2**20


def idle(launcher: str, work: Path, files: int, seconds: int) -> bool:
    lay_out_converted(work / "in", work / "out", files)
    with subprocess.Popen([launcher, "watch", work / "in", work / "out"], stdout=subprocess.PIPE) as process:
        time.sleep(100)  # Until the files have settled, and have been matched with the state.
        start = processor_seconds(process)
        time.sleep(seconds)
        share, resident = (processor_seconds(process) - start) / seconds, resident_mib(process)
        process.terminate()
        if process.stdout.read():
            sys.exit("The watch did not take the files as converted")
    print(f"{files:,} converted files: {start:.1f} s to start, then {share:.2%} of a core, in {resident:.0f} MiB")
    return share < MOST_OF_A_CORE


def busy(launcher: str, work: Path, jobs: int) -> bool:
    """Files arrive in ten batches."""
    (work / "in").mkdir(parents=True)
    image = np.random.default_rng(0).integers(0, 2000, (5, 256, 256), dtype="uint16")
    resident = []
    print("| jobs | resident MiB | live heap MiB | open files | threads |\n|---|---|---|---|---|")
    command = [launcher, "watch", work / "in", work / "out", "--settle", "1", "--no-sync"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            for batch in range(10):
                for number in range(jobs // 10):
                    tifffile.imwrite(work / f"in/image{batch}-{number}.tif", image)
                for _ in range(jobs // 10):
                    if (job := json.loads(process.stdout.readline()))["status"] != "verified":
                        sys.exit(str(job))
                resident.append(resident_mib(process))
                handles, threads = (len(os.listdir(f"/proc/{process.pid}/{name}")) for name in ("fd", "task"))
                print(f"| {(batch + 1) * jobs // 10} | {resident[-1]:.0f} | {live_heap_mib(process):.1f} "
                      f"| {handles} | {threads} |", flush=True)
        finally:
            process.terminate()
    return max(resident[5:]) <= MOST_GROWTH * max(resident[:5])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("launcher")
    parser.add_argument("--only", choices=["idle", "busy"])
    parser.add_argument("--files", type=int, default=100_000)
    parser.add_argument("--seconds", type=int, default=300, help="for how long to measure the idle watch")
    parser.add_argument("--jobs", type=int, default=1000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder).resolve()
        passed = [arguments.only == "busy" or idle(arguments.launcher, work / "idle", arguments.files, arguments.seconds),
                  arguments.only == "idle" or busy(arguments.launcher, work / "busy", arguments.jobs)]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
