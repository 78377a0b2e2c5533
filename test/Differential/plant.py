#!/usr/bin/env python3
"""Plants faults in a copy of a build, and checks that generated programs expose each one.

All are compiled in at once, and the variable LEO_FAULT switches one on.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import routes
from generator import generate
from model import predict

SOURCE = Path(__file__).resolve().parents[2]
SWITCH = """#include <cstdlib>
#define FAULT(N) (std::getenv("LEO_FAULT") && std::atoi(std::getenv("LEO_FAULT")) == (N))
"""
BATCH, MOST = 25, 400


class Fault(NamedTuple):
    name: str
    file: str
    sound: str
    faulty: str  # ON is true while the fault is switched on, and @ is the sound text.


STEPS, FOLDS = "Emit/Steps.cpp", "Analysis/Simplify.cpp"
FAULTS = (
    Fault("enter data lacks always", STEPS, '"map(always, to: "', '(ON ? "map(to: " : @)'),
    Fault("exit data lacks always", STEPS, '"map(always, " +', '(ON ? "map(" : "map(always, ") +'),
    Fault("free_if deletes", STEPS, '"release: "', '(ON ? "delete: " : @)'),
    Fault("queued work reads a value late", STEPS, '"close, "', '(ON ? "" : @)'),
    Fault("a global pointer is not set", STEPS, "!M.Attach)", "ON || @"),
    Fault(
        "an unnamed scalar is not copied back",
        STEPS,
        "M.In && !M.Out &&",
        "M.In && (!M.Out || (ON && !M.IsNamed)) &&",
    ),
    Fault(
        "a fold ignores free_if(0)",
        FOLDS,
        "M.Alloc.isTrue() && M.Free.isTrue()",
        "M.Alloc.isTrue() && (ON || M.Free.isTrue())",
    ),
    Fault("a wait does not wait", "Runtime/Tags.cpp", "Found->wait()", "ON ? void() : @"),
    Fault("a stride is ignored", "Runtime/Sections.cpp", "Stride == long(S.element)", "ON || @"),
    Fault(
        "a pointer loses its offset",
        "Runtime/Variables.cpp",
        "uintptr_t(Host) - uintptr_t(Anchor)",
        "(ON ? 0 : @)",
    ),
)


def plant(build: Path, copy: Path) -> None:
    """Compiles the files that change, and links the translator and the runtime again."""
    for folder in ("bin", "include", "libexec"):
        shutil.copytree(build / folder, copy / folder, symlinks=True)
    (copy / "lib").mkdir()
    for library in build.glob("lib/*.so*"):
        shutil.copy(library, copy / "lib")
    database = json.loads((build / "compile_commands.json").read_text())
    objects: dict[str, str] = {}
    for file in sorted({fault.file for fault in FAULTS}):
        original = SOURCE / "lib" / file
        text = original.read_text()
        for number, fault in enumerate(FAULTS):
            if fault.file == file:
                assert text.count(fault.sound) == 1, f"the place for '{fault.name}' has changed"
                faulty = fault.faulty.replace("ON", f"FAULT({number})").replace("@", fault.sound)
                text = text.replace(fault.sound, faulty)
        planted = copy / original.name
        planted.write_text(SWITCH + text)
        command = shlex.split(next(e["command"] for e in database if e["file"] == str(original)))
        output = command.index("-o")
        objects[command[output + 1]] = f"{planted}.o"
        options = ["-O0", "-w", "-c", str(planted), "-o", f"{planted}.o"]
        subprocess.run(command[:output] + options, cwd=build, check=True)
    for target in ("bin/leo2omp", "lib/libleo.so"):
        line = subprocess.check_output(["ninja", "-t", "commands", "-s", target], cwd=build)
        command = [objects.get(word, word) for word in shlex.split(line.decode())[2:-2]]
        command[command.index("-o") + 1] = str(copy / target)
        if target.startswith("bin"):
            # An object on the line takes the place of a library's member.
            command[1:1] = [new for old, new in objects.items() if "Runtime" not in old]
        subprocess.run(command, cwd=build, check=True)


def first_exposure(folder: Path) -> int | None:
    for first in range(0, MOST, BATCH):
        programs = [generate(seed) for seed in range(first, first + BATCH)]
        for program, printed in zip(programs, routes.run(programs, "folded", "c", folder)):
            if printed != predict(program):
                return program.seed
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="leo2omp's build folder, made with Ninja")
    build = parser.parse_args().build.resolve()
    copy = build / "planted"
    shutil.rmtree(copy, ignore_errors=True)
    plant(build, copy)
    os.environ["PATH"] = f"{copy / 'bin'}:{os.environ['PATH']}"
    missed = 0
    for number, fault in enumerate(FAULTS):
        os.environ["LEO_FAULT"] = str(number)
        seed = first_exposure(copy / "work")
        missed += seed is None
        print(f"{fault.name}: {'MISSED' if seed is None else f'seed {seed}'}", flush=True)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
