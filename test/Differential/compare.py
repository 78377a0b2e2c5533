#!/usr/bin/env python3
"""Compares generated LEO programs, as leo2omp translates them, with the model's predictions.

leo2omp and leo-cc must be on the path. A batch that fails stays in the work folder.
"""

import argparse
import difflib
import shutil
import sys
from pathlib import Path

import routes
from generator import generate
from model import predict
from program import Program
from shrinker import shrink


def report(program: Program, printed: list[str]) -> None:
    for line in difflib.unified_diff(predict(program), printed, "model", "run", n=0, lineterm=""):
        print(f"  {line}")


def reduce(program: Program, route: str, language: str, folder: Path) -> None:
    def failing(programs: list[Program]) -> list[bool]:
        results = routes.run(programs, route, language, folder)
        return [printed != predict(each) for each, printed in zip(programs, results)]

    small = shrink(program, failing)
    print(f"shrunk to {folder / 'leo'}")
    report(small, routes.run([small], route, language, folder)[0])


def compare(programs: list[Program], language: str, options: argparse.Namespace) -> int:
    """Returns the number of runs that differ from the model."""
    mismatches, expected = 0, [predict(program) for program in programs]
    for route in options.route or routes.ROUTES:
        folder = options.work.resolve() / f"{programs[0].seed}-{route}"
        try:
            results = routes.run(programs, route, language, folder)
        except routes.BuildFailure as failure:
            print(f"{folder} does not build:\n{failure}")
            mismatches += len(programs)
            continue
        for program, printed, predicted in zip(programs, results, expected):
            if printed != predicted:
                mismatches += 1
                print(f"seed {program.seed} differs ({route}, {language})")
                report(program, printed)
                if options.shrink:
                    reduce(program, route, language, folder.with_name(f"{program.seed}-small"))
        if results == expected:
            shutil.rmtree(folder)
    return mismatches


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder to build in")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--batch", type=int, default=100, help="programs in one executable")
    parser.add_argument("--route", action="append", choices=routes.ROUTES, help="default: all")
    parser.add_argument("--language", choices=("c", "c++"), help="default: alternate by batch")
    parser.add_argument("--shrink", action="store_true", help="reduce each failing program")
    options = parser.parse_args()

    mismatches, end = 0, options.first + options.count
    for number, first in enumerate(range(options.first, end, options.batch)):
        programs = [generate(seed) for seed in range(first, min(first + options.batch, end))]
        mismatches += compare(programs, options.language or ("c", "c++")[number % 2], options)
        print(f"{programs[-1].seed + 1 - options.first} programs, {mismatches} mismatches")
        sys.stdout.flush()
    return 1 if mismatches else 0


if __name__ == "__main__":
    sys.exit(main())
