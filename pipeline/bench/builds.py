"""Builds a commit or the working tree, and compiles this checkout's Java benchmarks against it."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

BENCH = Path(__file__).resolve().parent
ROOT = BENCH.parents[1]
SOURCES = BENCH / "src/main/java"


class Failure(Exception):
    """A command failed. The message is the end of what it printed."""


def output_of(*command, cwd: Path = ROOT) -> str:
    result = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    if result.returncode:
        raise Failure((result.stdout + result.stderr).strip()[-1500:])
    return result.stdout


def jdk_tool(name: str) -> Path:
    return Path(os.environ["JAVA_HOME"], "bin", name)


@cache
def jmh_jars() -> str:
    folder = BENCH / "target/jmh"
    if not folder.exists() or folder.stat().st_mtime < (BENCH / "pom.xml").stat().st_mtime:
        shutil.rmtree(folder, ignore_errors=True)
        output_of(ROOT / "mvnw", "--quiet", "--batch-mode", "-Dquick", "-Dmaven.test.skip", "--file", BENCH / "pom.xml",
                  "dependency:copy-dependencies", f"-DoutputDirectory={folder}")
    return os.pathsep.join(map(str, sorted(folder.glob("*.jar"))))


@dataclass(frozen=True)
class Build:
    """A built tree, which runs with its own launcher, JVM options and start-up cache."""

    name: str
    tree: Path

    @property
    def launcher(self) -> Path:
        return self.tree / "ziggurat"

    def java(self) -> list:
        """The command that starts a JVM with the benchmarks on its class path."""
        return [jdk_tool("java"), f"@{self.tree}/config/jvm.args", "--add-modules=jdk.incubator.vector",
                "-cp", class_path(self)]


@cache
def class_path(build: Build) -> str:
    classes = build.tree / "app/target/benchmarks"
    libraries = os.pathsep.join([str(build.tree / "app/target/ziggurat.jar"), jmh_jars()])
    shutil.rmtree(classes, ignore_errors=True)
    output_of(jdk_tool("javac"), "-J-XX:TieredStopAtLevel=1", "-nowarn", "-cp", libraries, "-processorpath", jmh_jars(),
              "-d", classes, *SOURCES.rglob("*.java"))
    return os.pathsep.join([libraries, str(classes)])


def built(name: str, tree: Path) -> Build:
    print(f"Building {name}", file=sys.stderr)
    output_of(tree / "ziggurat", "--version")
    return Build(name, tree)


def resolve(commit: str) -> str:
    try:
        return output_of("git", "rev-parse", "--verify", "--quiet", "--short=10", "--end-of-options",
                         f"{commit}^{{commit}}").strip()
    except Failure:
        raise Failure(f"{commit} is not a commit of this repository.") from None


@contextmanager
def checked_out(commit: str, folder: Path, keep: bool) -> Iterator[Build]:
    """A commit, built in a worktree of its own. One that an earlier run kept is used again."""
    tree = folder / commit
    if not tree.exists():
        output_of("git", "worktree", "add", "--force", "--detach", tree, commit)
    try:
        yield built(commit, tree)
    finally:
        if not keep and tree.exists():
            output_of("git", "worktree", "remove", "--force", tree)
