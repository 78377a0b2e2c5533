"""leo2omp on real code: a folder that holds one project in each subfolder."""

import re
import subprocess
from pathlib import Path
from typing import Iterator

from harness import Bench, Command, race, run
from results import Result

DIRECTIVE = re.compile(rb"^\s*#\s*pragma\s+offload", re.MULTILINE)
FILES_PER_PROJECT = 5


def sources_with_leo(project: Path, suffix: str) -> list[Path]:
    return [
        path
        for path in sorted(project.rglob("*" + suffix))
        if path.is_file() and DIRECTIVE.search(path.read_bytes())
    ]


def reaches_a_directive(parser: Command, path: Path) -> bool:
    """Some files lie wholly under an #if, and Clang would be timed on nothing."""
    return bool(DIRECTIVE.search(subprocess.check_output([*parser, "-E", path])))


def single_files(bench: Bench, projects: list[Path], suffix: str) -> tuple[int, float, float]:
    """The number of files that Clang parses as they are, and the two total times."""
    parser: Command = ["clang-22", "-fsyntax-only", "-w", *bench.flags("--cflags")]
    # With a device named, Clang would parse each file twice.
    parser = [word for word in parser if not str(word).startswith("-fopenmp-targets")]
    times = [
        race([bench.tool("leo2omp"), "--check", path], [*parser, path], rounds=3, worst_status=1)
        for project in projects
        for path in sources_with_leo(project, suffix)[:FILES_PER_PROJECT]
        if run([*parser, path]).status == 0 and reaches_a_directive(parser, path)
    ]
    return len(times), sum(t[0].seconds for t in times), sum(t[1].seconds for t in times)


def measure(bench: Bench) -> Iterator[Result]:
    if not bench.corpus:
        return
    projects = sorted(path for path in bench.corpus.iterdir() if path.is_dir())
    for language, suffix, target in (("C", ".c", 2.5), ("C++", ".cpp", 0.8)):
        count, own, peer = single_files(bench, projects, suffix)
        if count:
            case = f"{count} {language} files, one at a time"
            yield Result(case, "`clang-22 -fsyntax-only`", own, peer, at_most=target)

    check: Command = [bench.tool("leo2omp"), "--check"]
    times = [
        race([*check, "-j2", path], [*check, "-j1", path], rounds=1, worst_status=1)
        for path in projects
    ]
    two, one = (sum(cost.seconds for cost in costs) for costs in zip(*times))
    yield Result(f"{len(projects)} whole projects with `-j2`", "`-j1`", two, one, at_least=1.8)
