"""Builds a batch of programs with leo2omp, runs it, and returns what each printed."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import printer
from program import Program

ROUTES = ("folded", "unfolded", "wrapper")


class BuildFailure(Exception):
    pass


def tool(folder: Path, *command: str) -> str:
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if result.returncode:
        errors = [line for line in result.stderr.splitlines() if "error" in line]
        raise BuildFailure("\n".join(errors[:20]) or result.stderr)
    return result.stdout


def printed(text: str) -> list[str]:
    """A program's lines. One that is stopped must say why, but the words are not predicted."""
    lines = text.splitlines()
    if lines[-1] != "stopped":
        return lines
    if "offload error: " not in text:
        return [*lines, "with no message"]
    return [line for line in lines if line and not re.search("omptarget|offload error", line)]


def run(programs: list[Program], route: str, language: str, folder: Path) -> list[list[str]]:
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "leo").mkdir(parents=True)
    for name, text in printer.sources(programs, "c" if language == "c" else "cpp").items():
        (folder / "leo" / name).write_text(text)
    names = sorted(path.name for path in (folder / "leo").glob("*.c*"))
    if route == "wrapper":
        compiler = "leo-cc" if language == "c" else "leo-c++"
        tool(folder, compiler, "-O0", "-w", *(f"leo/{name}" for name in names))
    else:
        tool(folder, "leo2omp", "leo", "-o", "omp", "-j1", *["--no-fold"] * (route == "unfolded"))
        flags = shlex.split(tool(folder, "leo2omp", "--cflags", "--libs"))
        tool(folder, "clang-22", "-w", *(f"omp/{name}" for name in names), *flags)
    # Idle OpenMP threads would spin, and the programs are too short to gain from that.
    environment = os.environ | {"OMP_NUM_THREADS": "2", "KMP_BLOCKTIME": "0"}
    output = subprocess.check_output(
        [folder / "a.out"], env=environment, stderr=subprocess.STDOUT, text=True
    )
    results = [printed(text) for text in output.split("\n--\n")[:-1]]
    assert len(results) == len(programs)
    return results
