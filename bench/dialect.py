"""Intel's dialect beside explicitly vectorised loops."""

from typing import Iterator

from harness import HERE, Bench, output
from results import Result


def measure(bench: Bench) -> Iterator[Result]:
    program = bench.scratch / "dialect"
    output([bench.tool("leo-cc"), "-O2", "-xHost", "-qopenmp", HERE / "dialect.c", "-o", program])
    for line in output([program]).splitlines():
        case, own, peer = line.split("\t")
        yield Result(case, "explicit", float(own), float(peer), at_least=0.9)
