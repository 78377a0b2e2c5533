"""The shape of a generated LEO program, shared by the generator, the model and the printer.

Every program has the same variables. It is a list of steps, and any step can be removed,
which is how a failure shrinks.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

HEAPS = ("h0", "h1", "h2")
HEAP_LENGTH = 16
DEVICES = 4


class Storage(Enum):
    LOCAL = auto()  # Travels by value, and never relies on the device's frame.
    KEPT = auto()  # A local whose device copy lasts for the call.
    MARKED = auto()  # A global with target(mic), shared by the files.
    STATIC = auto()  # The same, but each file has its own.
    UNMARKED = auto()


@dataclass(frozen=True)
class Variable:
    storage: Storage
    length: int = 0  # Of an array.
    pointer: bool = False

    @property
    def scalar(self) -> bool:
        return not self.length and not self.pointer


VARIABLES = {
    "x": Variable(Storage.LOCAL),
    "y": Variable(Storage.LOCAL),
    "la": Variable(Storage.LOCAL, 8),
    "rec.f": Variable(Storage.LOCAL),
    "rec.v": Variable(Storage.LOCAL, 4),
    "ks": Variable(Storage.KEPT),
    "ka": Variable(Storage.KEPT, 8),
    "gs": Variable(Storage.MARKED),
    "ga": Variable(Storage.MARKED, 8),
    "ss": Variable(Storage.STATIC),
    "sa": Variable(Storage.STATIC, 8),
    "us": Variable(Storage.UNMARKED),
    "ua": Variable(Storage.UNMARKED, 8),
    "p": Variable(Storage.KEPT, pointer=True),
    "q": Variable(Storage.KEPT, pointer=True),
    "r": Variable(Storage.KEPT, pointer=True),
    "box.p": Variable(Storage.KEPT, pointer=True),
    "gp": Variable(Storage.MARKED, pointer=True),
    "sp": Variable(Storage.STATIC, pointer=True),
}
PARAMETERS = ("p", "q", "r")


def first_value(name: str, index: int) -> int:
    """What a variable or a heap block holds before the program changes it."""
    return (sum(name.encode()) * 7 + index * 13) % 101


@dataclass(frozen=True)
class Range:
    """Elements of an array or of a pointer's target. A scalar has just element 0."""

    name: str
    start: int = 0
    count: int = 1
    stride: int = 1

    def indices(self) -> range:
        return range(self.start, self.start + self.count * self.stride, self.stride)


@dataclass(frozen=True)
class Compute:
    """target[i] = mix(source[i], scalar, salt + i), as a loop, a parallel loop or a call."""

    target: Range
    source: Range | None
    scalar: str | None
    salt: int
    shape: str = "loop"


@dataclass(frozen=True)
class Sum:
    target: str
    source: Range
    parallel: bool


@dataclass(frozen=True)
class Stir:
    """Calls a function that changes gs and ga[index], which the caller does not mention."""

    index: int


@dataclass(frozen=True)
class Peek:
    """Calls a function that reads gp[index]."""

    target: str
    index: int


@dataclass(frozen=True)
class Swap:
    first: str
    second: str


@dataclass(frozen=True)
class Allocate:
    """Points at new, filled memory on the side that runs it."""

    name: str


@dataclass(frozen=True)
class Locate:
    """Stores the number of the device that runs it."""

    target: str


@dataclass(frozen=True)
class Pause:
    """Sleeps, so that work which should wait for this region would overtake it."""


Statement = Compute | Sum | Stir | Peek | Swap | Allocate | Locate | Pause


@dataclass(frozen=True)
class Item:
    """One variable of a data clause. With no extent, the clause gives just the name."""

    clause: str
    name: str
    extent: Range | None = None
    sliced: bool = False  # name[start:count], and not length(count).
    alloc_if: bool | None = None
    free_if: bool | None = None
    alloc: Range | None = None
    into: Range | None = None
    align: int | None = None


@dataclass(frozen=True)
class Directive:
    kind: str  # offload, offload_transfer or offload_wait
    device: int | None
    items: tuple[Item, ...] = ()
    body: tuple[Statement, ...] = ()
    condition: bool | None = None
    signal: str | None = None
    waits: tuple[str, ...] = ()
    stream: str | None = None
    status: bool = False
    style: int = 0  # Seeds the spelling: order, macros, constant or run-time operands.


@dataclass(frozen=True)
class Point:
    name: str
    block: str
    offset: int


@dataclass(frozen=True)
class Show:
    name: str


@dataclass(frozen=True)
class Probe:
    """Prints the reference count of the buffer that holds an element of a heap block."""

    device: int
    block: str
    offset: int


@dataclass(frozen=True)
class CreateStream:
    name: str
    device: int


@dataclass(frozen=True)
class Repeat:
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Call:
    """Runs the steps in a function of their own, in one of two files."""

    file: int
    arguments: tuple[str, ...]
    steps: tuple[Step, ...]


Step = Statement | Directive | Point | Show | Probe | CreateStream | Repeat | Call


@dataclass(frozen=True)
class Program:
    seed: int
    element: str
    steps: tuple[Step, ...]


def mentioned(statement: Statement) -> list[str]:
    """The variables that a statement's text names."""
    match statement:
        case Compute(target, source, scalar):
            return [name for name in (target.name, source and source.name, scalar) if name]
        case Sum(name, summed):
            return [name, summed.name]
        case Peek(name) | Allocate(name) | Locate(name):
            return [name]
        case Swap(first, second):
            return [first, second]
    return []
