#!/usr/bin/env python3
"""Times leo2omp beside its peers, and prints the tables of docs/performance.md."""

import argparse
import tempfile
from pathlib import Path
from typing import Callable, Iterator

import builds
import dialect
import offloads
import projects
import translation
from harness import Bench
from results import TABLE_HEAD, Result, chart, table_row

GROUPS: dict[str, tuple[str, Callable[[Bench], Iterator[Result]]]] = {
    "c": ("Offloads from C", offloads.from_c),
    "fortran": ("Offloads from Fortran", offloads.from_fortran),
    "dialect": ("Intel's dialect", dialect.measure),
    "translation": ("Translation", translation.measure),
    "projects": ("Real code", projects.measure),
    "builds": ("Builds", builds.measure),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="leo2omp's build folder")
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=list(GROUPS))
    parser.add_argument("--corpus", type=Path, help="a folder with a project in each subfolder")
    parser.add_argument("--chart", type=Path, help="an SVG file to write")
    args = parser.parse_args()

    measured = []
    for title, measure in map(GROUPS.__getitem__, args.only):
        results: list[Result] = []
        with tempfile.TemporaryDirectory() as scratch:
            for result in measure(Bench(args.build.resolve(), Path(scratch), args.corpus)):
                if not results:
                    print(f"\n## {title}\n\n{TABLE_HEAD}")
                    measured.append((title, results))
                results.append(result)
                print(table_row(result), flush=True)
    if args.chart:
        args.chart.write_text(chart(measured))


if __name__ == "__main__":
    main()
