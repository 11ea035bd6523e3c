"""Runs the benchmarks on the working tree, with the races against the peers, or compares two commits.

Rows are race/WORKLOAD, convert/FORMAT, open/FORMAT, slice/FORMAT, close/FORMAT and kernel/NAME.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import table
from builds import BENCH, ROOT, Build, Failure, built, checked_out, resolve
from cases import Bench, Case, all_cases
from table import Sample


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="pipeline/bench/run", description=__doc__)
    parser.add_argument("commits", nargs="*", metavar="BEFORE AFTER")
    parser.add_argument("--quick", action="store_true", help="small inputs, short warm-ups and fewer rounds")
    parser.add_argument("--only", type=re.compile, default="", metavar="REGEX", help="only the rows that contain a match")
    parser.add_argument("--list", action="store_true", help="name the rows, and run nothing")
    parser.add_argument("--rounds", type=int, help="runs of each build: 10, or 5 with --quick")
    parser.add_argument("--peers", metavar="PEER,...", help="the peers to race; all by default")
    parser.add_argument("--keep", action="store_true", help="keep the commits' worktrees for the next run")
    parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir()) / "ziggurat-race",
                        help="where inputs are kept and outputs written")
    arguments = parser.parse_args()
    if arguments.rounds is None:
        arguments.rounds = 5 if arguments.quick else 10
    if len(arguments.commits) not in (0, 2):
        parser.error("give two commits, or none")
    if arguments.rounds < (3 if arguments.commits else 1):
        parser.error("--rounds takes at least 1, and at least 3 for a comparison")
    return arguments


def take_turns(case: Case, builds: list[Build], rounds: int) -> list[list[list[Sample]]]:
    """Samples by build, round and row. The builds take turns to go first, so neither gains by its place."""
    samples = [[] for _ in builds]
    sides = list(zip(builds, samples))
    try:
        for build in builds:
            case.warm_up(build)
        for turn in range(rounds):
            for build, taken in reversed(sides) if turn % 2 else sides:
                taken.append(case.measure(build))
    except Failure as failure:
        raise Failure(f"{', '.join(case.rows)} failed on {build.name}:\n{failure}") from None
    return samples


def measure(cases: list[Case], builds: list[Build], arguments: argparse.Namespace) -> bool:
    """Prints the table. A case that fails is left out of it, and the rest carry on."""
    results = [{} for _ in builds]
    complete = True
    for number, case in enumerate(cases, 1):
        print(f"[{number}/{len(cases)}] {', '.join(case.rows)}", file=sys.stderr)
        try:
            for result, rounds in zip(results, take_turns(case, builds, arguments.rounds)):
                result.update((row, list(samples)) for row, samples in zip(case.rows, zip(*rounds))
                              if arguments.only.search(row))
        except Failure as failure:
            print(failure, file=sys.stderr)
            complete = False
    if results[0]:
        print(f"\n{' against '.join(build.name for build in reversed(builds))}, {arguments.rounds} rounds"
              f"{', quick' if arguments.quick else ''}\n")
        print(table.comparison(*results) if len(builds) == 2 else table.single(*results))
    return complete


def race_peers(name: str, bench: Bench, build: Build, arguments: argparse.Namespace) -> bool:
    bench.workload(name).input(bench.inputs)
    print(f"\nrace/{name}\n", flush=True)
    peers = ["--only", arguments.peers] if arguments.peers else []
    return not subprocess.call([sys.executable, BENCH / "race.py", name, "--ziggurat", build.launcher,
                                "--runs", str(arguments.rounds), "--work", bench.inputs, *peers])


def main() -> bool:
    arguments = parse_arguments()
    work = arguments.work.resolve()
    bench = Bench(work / "quick" if arguments.quick else work, work / f"scratch-{os.getpid()}", arguments.quick)
    cases = [case for case in all_cases(bench) if any(map(arguments.only.search, case.rows))]
    rows = [row for case in cases for row in case.rows if arguments.only.search(row)]
    if not rows:
        raise Failure(f"No row matches {arguments.only.pattern}; --list names them all.")
    if arguments.list:
        print("\n".join(rows))
        return True

    commits = list(map(resolve, arguments.commits))
    bench.inputs.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        stack.callback(shutil.rmtree, bench.scratch, ignore_errors=True)
        if commits:
            builds = [stack.enter_context(checked_out(commit, work / "builds", arguments.keep)) for commit in commits]
            return measure(cases, builds, arguments)
        build = built("the working tree", ROOT)
        raced = [race_peers(row.removeprefix("race/"), bench, build, arguments) for row in rows if row.startswith("race/")]
        return measure([case for case in cases if not case.rows[0].startswith("race/")], [build], arguments) and all(raced)


if __name__ == "__main__":
    try:
        sys.exit(not main())
    except Failure as failure:
        sys.exit(str(failure))
    except KeyboardInterrupt:
        sys.exit(130)
