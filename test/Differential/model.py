"""Predicts what a program printed on a Xeon Phi. It shares nothing with the translator.

Memory is a table of cells. Asynchronous work takes effect when it is issued, and the cells it
touches stay reserved until something waits for it; a program that touches them sooner has a
race, and so no prediction. Nor has one that reads a cell which nothing wrote.
"""

from __future__ import annotations

import copy
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import program as ir
from program import VARIABLES, Storage


class Undefined(Exception):
    """LEO does not say what the program does."""


class Stopped(Exception):
    """Intel's runtime ended the program with an error."""


class Cell(NamedTuple):
    block: str
    at: int

    def plus(self, offset: int) -> Cell:
        return Cell(self.block, self.at + offset)


Value = int | Cell | None


@dataclass(frozen=True)
class Entry:
    """A row of a device's address table. Its buffer is indexed as the host's block is."""

    device: int
    block: str
    begin: int
    end: int
    buffer: str
    count: int | None  # None for a marked global, which is never released.


@dataclass
class Phase:
    """Part of a directive's work: its copies in, its region, or its copies out."""

    directive: int = 0
    queue: str | None = None  # Later work that follows this queue comes after the phase.
    follows: str | None = None
    reads: set[Cell] = field(default_factory=set)
    writes: set[Cell] = field(default_factory=set)


def mix(a: int, b: int, c: int) -> int:
    return (a * 3 + b * 5 + c) % 101


def require(condition: object) -> None:
    if not condition:
        raise Undefined


class Machine:
    def __init__(self) -> None:
        self.memory: dict[Cell, Value] = {}
        self.table: list[Entry] = []
        self.pending: list[Phase] = []
        self.tags: dict[tuple[int, object], int] = {}
        self.streams: dict[str, int] = {}
        self.output: list[str] = []
        self.serial = self.frame = self.file = 0
        self.phase = Phase()
        for name in ir.HEAPS:
            self.create(name, name, ir.HEAP_LENGTH)
        for self.file in (1, 0):
            for name, variable in VARIABLES.items():
                if variable.storage not in (Storage.LOCAL, Storage.KEPT):
                    self.define(name)
        self.enter([Cell(name, 0) for name in ir.HEAPS])

    def fork(self) -> Machine:
        other = copy.copy(self)
        other.memory, other.table = dict(self.memory), list(self.table)
        other.pending, other.output = list(self.pending), list(self.output)
        other.tags, other.streams = dict(self.tags), dict(self.streams)
        return other

    # Memory.

    def fresh(self) -> int:
        self.serial += 1
        return self.serial

    def create(self, block: str, name: str, length: int) -> None:
        for i in range(length):
            self.memory[Cell(block, i)] = ir.first_value(name, i)

    def home(self, name: str, device: int | None = None) -> Cell:
        """Where the host keeps a variable, or where a device keeps its own copy."""
        storage = VARIABLES[name].storage
        if storage in (Storage.LOCAL, Storage.KEPT):
            name += f"@{self.frame}"
        elif storage is Storage.STATIC:
            name += f"#{self.file}"
        return Cell(name if device is None else f"{name}:{device}", 0)

    def define(self, name: str) -> None:
        variable, host = VARIABLES[name], self.home(name)
        if variable.pointer:
            self.memory[host] = None
            return
        self.create(host.block, name, variable.length or 1)
        if variable.storage in (Storage.MARKED, Storage.STATIC):
            for device in range(ir.DEVICES):
                buffer = self.home(name, device).block
                self.create(buffer, name, variable.length or 1)
                if name == "ga":
                    self.table.append(Entry(device, name, 0, variable.length, buffer, None))

    def check_order(self, cell: Cell, writing: bool) -> None:
        for other in self.pending:
            if cell in other.writes or (writing and cell in other.reads):
                require(other.queue and other.queue == self.phase.follows)

    def read(self, cell: Cell) -> Value:
        require(cell in self.memory)
        self.check_order(cell, False)
        self.phase.reads.add(cell)
        return self.memory[cell]

    def write(self, cell: Cell, value: Value) -> None:
        require(cell in self.memory)
        self.check_order(cell, True)
        self.phase.writes.add(cell)
        self.memory[cell] = value

    def number(self, cell: Cell) -> int:
        value = self.read(cell)
        if not isinstance(value, int):
            raise Undefined
        return value

    def address(self, cell: Cell) -> Cell:
        value = self.read(cell)
        if not isinstance(value, Cell):
            raise Undefined
        return value

    def base(self, name: str) -> Cell:
        """The host's address of element 0."""
        home = self.home(name)
        return self.address(home) if VARIABLES[name].pointer else home

    def find(self, device: int, cell: Cell) -> Entry | None:
        for entry in self.table:
            if (entry.device, entry.block) == (device, cell.block):
                if entry.begin <= cell.at < entry.end:
                    return entry
        return None

    # Statements, on either side.

    def execute(self, statement: ir.Statement, scope: dict[str, Cell], device: int | None) -> None:
        def cells(span: ir.Range) -> list[Cell]:
            first = scope[span.name]
            if VARIABLES[span.name].pointer:
                first = self.address(first)
            return [first.plus(i) for i in span.indices()]

        match statement:
            case ir.Compute(target, source, scalar, salt, shape):
                targets, sources = cells(target), cells(source) if source else []
                if shape == "parallel":
                    require(targets == sources or not set(targets) & set(sources))
                b = self.number(scope[scalar]) if scalar else 0
                for i, cell in enumerate(targets):
                    self.write(cell, mix(self.number(sources[i]) if sources else 0, b, salt + i))
            case ir.Sum(name, summed):
                total = sum(self.number(cell) for cell in cells(summed))
                self.write(scope[name], self.number(scope[name]) + total)
            case ir.Stir(index):
                gs, ga = self.home("gs", device), self.home("ga", device).plus(index)
                self.write(gs, mix(self.number(gs), self.number(ga), 1))
                self.write(ga, mix(self.number(ga), self.number(gs), 2))
            case ir.Peek(name, index):
                cell = self.address(self.home("gp", device)).plus(index)
                self.write(scope[name], self.number(cell))
            case ir.Swap(first, second):
                one, other = self.address(scope[first]), self.address(scope[second])
                self.write(scope[first], other)
                self.write(scope[second], one)
            case ir.Allocate(name):
                block = f"new{self.fresh()}"
                self.create(block, "new", ir.HEAP_LENGTH)
                self.write(scope[name], Cell(block, 0))
            case ir.Locate(name):
                self.write(scope[name], 0 if device is None else device + 1)

    def execute_on_host(self, statement: ir.Statement) -> None:
        self.execute(statement, {name: self.home(name) for name in ir.mentioned(statement)}, None)

    # Steps of the host.

    def enter(self, arguments: list[Cell]) -> None:
        self.frame = self.fresh()
        for name, variable in VARIABLES.items():
            if variable.storage in (Storage.LOCAL, Storage.KEPT):
                self.define(name)
        for name, value in zip((*ir.PARAMETERS, "box.p"), (*arguments, arguments[0])):
            self.memory[self.home(name)] = value

    def call(self, file: int, arguments: tuple[str, ...]) -> tuple[int, int]:
        caller, values = (self.frame, self.file), [self.base(name) for name in arguments]
        self.file = file
        self.enter(values)
        return caller

    def frame_in_use(self) -> bool:
        """Whether pending work needs a local of this call, or is known by a local's address."""
        mark = f"@{self.frame}"
        busy = {phase.directive for phase in self.pending}
        if any(tag == f"&tag{mark}" and work in busy for (_, tag), work in self.tags.items()):
            return True
        return any(
            cell.block.endswith(mark) or (f"{mark}:" in cell.block and cell.block[0] == "k")
            for phase in self.pending
            for cell in phase.reads | phase.writes
        )

    def leave(self, caller: tuple[int, int]) -> None:
        require(not self.frame_in_use())
        self.frame, self.file = caller

    def step(self, step: ir.Step) -> None:
        self.phase = Phase()
        match step:
            case ir.Directive():
                self.directive(step)
            case ir.Point(name, block, offset):
                self.write(self.home(name), Cell(block, offset))
            case ir.Show(name):
                heap = name in ir.HEAPS
                first = Cell(name, 0) if heap else self.home(name)
                length = ir.HEAP_LENGTH if heap else VARIABLES[name].length or 1
                values = (str(self.number(first.plus(i))) for i in range(length))
                self.output.append(" ".join((name, *values)))
            case ir.Probe(device, block, offset):
                entry = self.find(device, Cell(block, offset))
                self.output.append(f"count {entry.count if entry else 0}")
            case ir.CreateStream(name, device):
                require(name not in self.streams)
                self.streams[name] = device
            case ir.Repeat(steps):
                for inner in steps * 2:
                    self.step(inner)
            case ir.Call(file, arguments, steps):
                caller = self.call(file, arguments)
                for inner in steps:
                    self.step(inner)
                self.leave(caller)
            case _:
                self.execute_on_host(step)

    # Directives.

    def tag(self, device: int, text: str) -> tuple[int, object]:
        """A tag is the value of its expression, on one device."""
        if text in VARIABLES:
            return device, self.base(text)
        return device, f"{text}@{self.frame}" if text == "&tag" else text

    def complete(self, work: int) -> None:
        """Ends a directive, and with it what its queue had to finish first."""
        queues = {phase.follows for phase in self.pending if phase.directive == work} - {None}
        self.pending = [
            phase
            for phase in self.pending
            if phase.directive > work or (phase.directive < work and phase.queue not in queues)
        ]

    def directive(self, directive: ir.Directive) -> None:
        named = [item.name for item in directive.items]
        named += [item.into.name for item in directive.items if item.into]
        require(len(set(named)) == len(named))
        require(directive.kind != "offload_wait" or directive.waits or directive.stream)
        require(directive.stream is None or directive.stream in self.streams)
        if directive.signal or directive.waits:
            require(directive.device is not None and directive.device >= 0)
        if directive.condition is False:
            for statement in directive.body:
                self.execute_on_host(statement)
            if directive.status:
                self.output.append("status 1 -1")
            return

        device = max(directive.device or 0, 0) % ir.DEVICES
        if directive.stream:
            require(directive.device is None or device == self.streams[directive.stream])
            device = self.streams[directive.stream]
        for text in directive.waits:
            if self.tag(device, text) not in self.tags:
                raise Stopped
            self.complete(self.tags[self.tag(device, text)])
        if directive.kind == "offload_wait":
            if directive.stream:
                self.pending = [p for p in self.pending if p.queue != directive.stream]
        else:
            tag = self.tag(device, directive.signal) if directive.signal else None
            require(not tag or all(p.directive != self.tags.get(tag) for p in self.pending))
            try:
                work = Offload(self, directive, device).run()
            except Stopped:
                # Queued work may stop the program later than Intel's runtime did.
                require(not tag and not directive.stream)
                raise
            if tag:
                self.tags[tag] = work
            elif not directive.stream:
                self.complete(work)
        if directive.status:
            require(not directive.signal and not directive.stream)
            self.output.append(f"status 0 {device}")


class Offload:
    """One offload or transfer: allocate, copy in, set pointers, run, copy out, free."""

    def __init__(self, machine: Machine, directive: ir.Directive, device: int) -> None:
        self.machine, self.directive, self.device = machine, directive, device
        self.work = machine.fresh()
        self.earlier_buffers = {entry.buffer for entry in machine.table}
        self.scope: dict[str, Cell] = {}
        self.captures: list[tuple[Cell, Cell]] = []  # Each is (from, to).
        self.read_early: list[Cell] = []
        self.copies_in: list[tuple[Cell, Cell]] = []
        self.copies_out: list[tuple[Cell, Cell]] = []
        self.unnamed: list[list[tuple[Cell, Cell]]] = []
        self.pointers: dict[Cell, Cell] = {}
        self.releases: list[Cell] = []
        self.runs_code = directive.kind == "offload"

    def run(self) -> int:
        machine, directive = self.machine, self.directive
        for item in directive.items:
            self.set_up(item)
        self.set_up_unnamed()

        # A stream orders everything. Otherwise only regions queue, and copies may overtake.
        stream = directive.stream
        queue = stream or (f"device {self.device}" if directive.kind == "offload" else None)
        self.copy(self.captures)
        for cell in self.read_early:
            machine.read(cell)
        before = machine.phase = Phase(self.work, queue, stream)
        self.copy(self.copies_in)
        region = machine.phase = Phase(self.work, queue, queue)
        if self.runs_code:
            for variable, value in self.pointers.items():
                if machine.memory.setdefault(variable, None) != value:
                    machine.write(variable, value)
        for statement in directive.body:
            machine.execute(statement, self.scope, self.device)
        after = machine.phase = Phase(self.work, stream, queue)
        for copies in self.unnamed:
            if any(source in region.writes for source, _ in copies):
                self.copies_out += copies
        require(all(machine.memory.get(source) is not None for source, _ in self.copies_out))
        self.copy(self.copies_out)
        for cell in self.releases:
            self.release(cell)
        machine.pending += [before, region, after]
        return self.work

    def copy(self, copies: list[tuple[Cell, Cell]]) -> None:
        sources: dict[Cell, Cell] = {}
        for source, target in copies:
            require(sources.setdefault(target, source) == source)
            self.machine.write(target, self.machine.read(source))

    def set_up_unnamed(self) -> None:
        """A variable that the region names and no clause does is inout."""
        items = self.directive.items
        host_only = {i.name if i.clause == "in" else i.into.name for i in items if i.into}
        fields = any(name.startswith("rec.") for name in (*self.scope, *host_only))
        for statement in self.directive.body:
            for name in ir.mentioned(statement):
                if name in self.scope:
                    continue
                require(name not in host_only and name != "box.p")
                require(not (fields and name.startswith("rec.")))
                if VARIABLES[name].pointer:
                    # The order of unnamed items is unknown, so none may share a block.
                    block = self.machine.base(name).block
                    others = (self.machine.memory[self.machine.home(n)] for n in self.scope)
                    require(not any(isinstance(o, Cell) and o.block == block for o in others))
                    self.set_up(ir.Item("inout", name))
                    continue
                first = len(self.copies_out)
                for part in ("rec.f", "rec.v") if name.startswith("rec.") else (name,):
                    self.set_up(ir.Item("inout", part))
                self.unnamed.append(self.copies_out[first:])
                del self.copies_out[first:]

    def set_up(self, item: ir.Item) -> None:
        machine = self.machine
        host = remote = item.extent or ir.Range(item.name, 0, VARIABLES[item.name].length or 1)
        if item.into and item.clause == "in":
            remote = item.into
        elif item.into:
            host = item.into
        variable = VARIABLES[remote.name]
        own = machine.home(remote.name, self.device)
        if variable.storage in (Storage.LOCAL, Storage.UNMARKED):
            require(item.clause != "nocopy")
            own = Cell(f"value{machine.fresh()}", 0)
        self.scope[remote.name] = own
        if variable.pointer:
            first = self.set_up_pointer(item, remote, own)
        else:
            first = own
            for i in range(variable.length or 1):
                machine.memory.setdefault(own.plus(i), None)
            if variable.storage not in (Storage.MARKED, Storage.STATIC):
                self.runs_code = True
        if item.clause == "nocopy":
            return
        base = machine.base(host.name)
        pairs = [(base.plus(i), first.plus(j)) for i, j in zip(host.indices(), remote.indices())]
        if item.clause != "out":
            by_value = not item.into and variable.storage is Storage.LOCAL
            (self.captures if by_value else self.copies_in).extend(pairs)
            # Intel's compiler may have read a variable that it keeps at issue, or later.
            source = VARIABLES[host.name]
            if not source.pointer and source.storage not in (Storage.MARKED, Storage.STATIC):
                self.read_early += [here for here, _ in pairs]
        if item.clause != "in":
            self.copies_out += [(there, here) for here, there in pairs]

    def set_up_pointer(self, item: ir.Item, span: ir.Range, own: Cell) -> Cell:
        """Finds or makes the buffer, and returns the device's address of element 0."""
        machine, default = self.machine, item.clause != "nocopy"
        allocates = default if item.alloc_if is None else item.alloc_if
        frees = default if item.free_if is None else item.free_if
        base = machine.base(span.name)
        if not (default or allocates or frees):
            if machine.memory.get(own) is None and VARIABLES[span.name].storage is Storage.KEPT:
                # LEO gave this local no value, so leo2omp promises to look the host's up.
                entry = machine.find(self.device, base)
                require(not entry or entry.buffer in self.earlier_buffers)
                self.scope[span.name] = found = Cell(f"found{machine.fresh()}", 0)
                machine.memory[found] = Cell(entry.buffer, base.at) if entry else None
                # It may do so only once in a call.
                first = machine.memory.setdefault(own.plus(-1), machine.memory[found])
                if first != machine.memory[found]:
                    machine.memory[found] = None
                body = self.directive.body
                if any(isinstance(s, (ir.Swap, ir.Allocate)) for s in body):
                    require(not any(isinstance(s, ir.Swap) for s in body))
                    require(body[0] == ir.Allocate(span.name))
                    self.scope[span.name] = own
                    machine.memory[own] = None
            return own
        needed = item.alloc or span
        begin = base.at + needed.start
        end = begin + max((needed.count - 1) * needed.stride + 1, 0)
        require(Cell(base.block, max(begin, end - 1)) in machine.memory)
        entry = machine.find(self.device, Cell(base.block, begin))
        if not entry and allocates:
            require(end > begin)
            entry = self.allocate(base.block, begin if item.alloc else base.at, end)
        if not entry or end > entry.end:
            # Other memory follows a global, so what running past its end meets is unknown.
            require(base.block != "ga")
            raise Stopped
        if entry.count is not None:
            if allocates:
                self.recount(entry, entry.count + 1)
            if frees:
                self.releases.append(Cell(base.block, begin))
            self.runs_code |= allocates or frees
        self.pointers[own] = Cell(entry.buffer, base.at)
        return self.pointers[own]

    def allocate(self, block: str, begin: int, end: int) -> Entry:
        machine = self.machine
        if any(machine.find(self.device, Cell(block, i)) for i in range(begin, end)):
            raise Stopped
        entry = Entry(self.device, block, begin, end, f"buffer{machine.fresh()}", 0)
        machine.table.append(entry)
        machine.memory.update({Cell(entry.buffer, i): None for i in range(begin, end)})
        return entry

    def recount(self, entry: Entry, count: int) -> None:
        self.machine.table.remove(entry)
        if count:
            self.machine.table.append(replace(entry, count=count))

    def release(self, cell: Cell) -> None:
        entry = self.machine.find(self.device, cell)
        if not entry or not entry.count:
            raise Undefined
        self.recount(entry, entry.count - 1)
        if entry.count == 1:
            for i in range(entry.begin, entry.end):
                self.machine.write(Cell(entry.buffer, i), None)
                del self.machine.memory[Cell(entry.buffer, i)]


def predict(program: ir.Program) -> list[str]:
    """The lines that a program prints, and then how it ends. Raises Undefined."""
    machine = Machine()
    try:
        for step in program.steps:
            machine.step(step)
    except Stopped:
        require(not machine.pending)
        return [*machine.output, "stopped"]
    require(not machine.pending)
    return [*machine.output, "finished"]
