"""What every group of benchmarks needs: the tools, a scratch folder and a stopwatch."""

import os
import shlex
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Optional, Sequence, Union

Command = Sequence[Union[str, Path]]
HERE = Path(__file__).resolve().parent


@dataclass
class Bench:
    build: Path
    scratch: Path
    corpus: Optional[Path]

    @property
    def has_fortran(self) -> bool:
        return any(self.build.glob("**/mic_lib.mod"))

    def tool(self, name: str) -> Path:
        return self.build / "bin" / name

    def flags(self, *queries: str) -> list[str]:
        return shlex.split(output([self.tool("leo2omp"), *queries]))

    def write(self, name: str, text: str) -> Path:
        path = self.scratch / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path


class Cost(NamedTuple):
    seconds: float
    peak_bytes: int
    status: int


def output(command: Command) -> str:
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        sys.exit(f"failed: {shlex.join(map(str, command))}\n{result.stderr}")
    return result.stdout


def run(command: Command) -> Cost:
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return Cost(time.perf_counter() - start, usage.ru_maxrss * 1024, child.returncode)


def race(*commands: Command, rounds: int = 5, worst_status: int = 0) -> list[Cost]:
    """The best cost of each command, from runs that take turns."""
    runs = [[run(command) for command in commands] for _ in range(rounds)]
    for command, cost in zip(commands, runs[0]):
        if not 0 <= cost.status <= worst_status:
            sys.exit(f"status {cost.status} from {shlex.join(map(str, command))}")
    return [min(costs) for costs in zip(*runs)]
