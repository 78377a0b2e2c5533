"""Makes a failing program small, by removing parts while the model can still predict it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeVar

import program as ir
from model import Undefined, predict

Part = TypeVar("Part")
Steps = tuple[ir.Step, ...]
CHAIN = 12


def without_each(parts: tuple[Part, ...]) -> Iterator[tuple[Part, tuple[Part, ...]]]:
    for i in reversed(range(len(parts))):
        yield parts[i], parts[:i] + parts[i + 1 :]


def simpler(step: ir.Step) -> Iterator[tuple[object, ir.Step]]:
    """Each smaller form of a step, after the part that it lacks."""
    if isinstance(step, (ir.Call, ir.Repeat)):
        yield from ((part, replace(step, steps=rest)) for part, rest in smaller(step.steps))
    elif isinstance(step, ir.Directive):
        yield from ((part, replace(step, body=rest)) for part, rest in without_each(step.body))
        yield from ((part, replace(step, items=rest)) for part, rest in without_each(step.items))
        yield ("waits", step.style), replace(step, waits=())
        yield ("queue", step.style), replace(step, signal=None, stream=None)
        yield ("condition", step.style), replace(step, condition=None, status=False)


def smaller(steps: Steps) -> Iterator[tuple[object, Steps]]:
    for part, rest in without_each(steps):
        yield getattr(part, "style", 0) or part, rest
    for i, step in enumerate(steps):
        for lost, other in simpler(step):
            if other != step:
                yield lost, (*steps[:i], other, *steps[i + 1 :])


def remove_one(program: ir.Program, needed: set[object]) -> tuple[object, ir.Program] | None:
    ending = predict(program)[-1]
    for part, steps in smaller(program.steps):
        try:
            if part not in needed and predict(replace(program, steps=steps))[-1] == ending:
                return part, replace(program, steps=steps)
        except Undefined:
            continue
    return None


def shrink(program: ir.Program, failing: Callable[[list[ir.Program]], list[bool]]) -> ir.Program:
    """Each round builds a chain of ever smaller programs at once, and keeps the last that fails."""
    needed: set[object] = set()
    while True:
        parts, chain = [], [program]
        while len(chain) <= CHAIN and (removal := remove_one(chain[-1], needed)):
            parts.append(removal[0])
            chain.append(removal[1])
        if not parts:
            return program
        last = max(i for i, fails in enumerate([True, *failing(chain[1:])]) if fails)
        program = chain[last]
        needed.update(parts[last : last + 1])
