"""Draws random programs. It proposes steps, and keeps those that the model can predict."""

import random
from dataclasses import replace

import program as ir
from model import Cell, Machine, Stopped, Undefined
from program import VARIABLES, Storage

ELEMENTS = ("int", "double", "char", "long", "float", "short")
TAGS = ("&tag", "&tag", "&gtag", "p", "q", "7")


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.machine = Machine()
        # Each program has a few variables and features, so that they meet often.
        self.pointers = ["p", *self.some(["q", "r"], 0.7), *self.some(["box.p", "gp", "sp"], 0.25)]
        self.scalars = ["x", *self.some(["y", "rec.f", "ks", "gs", "ss", "us"], 0.25)]
        self.arrays = self.some(["la", "rec.v", "ka", "ga", "sa", "ua"], 0.2)
        self.devices = self.random.choice(([0], [0], [1], [0, 1], [2, 3, 7]))
        self.signals, self.streams = self.chance(0.4), self.chance(0.15)
        self.slices, self.aliases = self.chance(0.5), self.chance(0.5)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def some(self, names: list[str], probability: float) -> list[str]:
        return [name for name in names if self.chance(probability)]

    def trial(self, step: ir.Step) -> Machine | None:
        machine = self.machine.fork()
        try:
            machine.step(step)
        except (Undefined, Stopped):
            return None
        return machine

    def keep(self, steps: list[ir.Step], step: ir.Step) -> bool:
        machine = self.trial(step)
        if machine:
            self.machine = machine
            steps.append(step)
        return machine is not None

    def bounds(self, name: str, device: int | None) -> tuple[int, int, bool]:
        """The indices that a name can reach, and whether a buffer holds them already."""
        if not VARIABLES[name].pointer:
            return 0, VARIABLES[name].length or 1, False
        base = self.machine.memory[self.machine.home(name)]
        assert isinstance(base, Cell)
        for entry in self.machine.table:
            if (entry.device, entry.block) == (device, base.block) and entry.end > base.at:
                return max(entry.begin - base.at, 0), entry.end - base.at, True
        return 0, (8 if base.block == "ga" else ir.HEAP_LENGTH) - base.at, False

    def span(self, name: str, begin: int, end: int, count: int | None = None) -> ir.Range:
        if count is None:
            count = end - begin if self.chance(0.5) else self.random.randint(1, end - begin)
        return ir.Range(name, self.random.randint(begin, max(begin, end - count)), count)

    def by_value(self, name: str) -> bool:
        """Whether to spare a variable the uses after which queued work may read it late."""
        travels = VARIABLES[name].storage in (Storage.LOCAL, Storage.UNMARKED)
        return travels and (self.signals or self.streams)

    def item(self, name: str, device: int, region: bool) -> ir.Item:
        variable, choose = VARIABLES[name], self.random.choice
        clauses = ["in", "in", "out"] + ["inout"] * region
        if variable.storage not in (Storage.LOCAL, Storage.UNMARKED):
            clauses.append("nocopy")
        item = ir.Item(choose(clauses), name)
        if self.by_value(name):
            return replace(item, clause=choose(("in", "inout")) if region else "in")
        begin, end, mapped = self.bounds(name, device)
        if variable.scalar or (not variable.pointer and self.chance(0.6)):
            return item
        extent = self.span(name, begin, end)
        sliced = begin > 0 or self.chance(0.5 if self.slices else 0.1) or not variable.pointer
        if not sliced:
            extent = replace(extent, start=0)
        elif self.slices and extent.count > 2 and self.chance(0.2):
            extent = replace(extent, count=(extent.count + 1) // 2, stride=2)
        item = replace(item, extent=extent, sliced=sliced)
        if variable.pointer:
            item = self.with_lifetime(item, mapped)
            if mapped and begin == 0 and self.chance(0.3):
                empty = None if item.clause == "nocopy" else ir.Range(name, 0, 0)
                return replace(item, extent=empty, sliced=False)
            if sliced and not mapped and self.chance(0.3):
                first = self.random.randint(0, extent.start)
                last = self.random.randint(extent.indices()[-1] + 1, end)
                return replace(item, alloc=ir.Range(name, first, last - first))
        other = choose(self.pointers + self.arrays)
        if item.clause in ("in", "out") and other != name and self.slices and self.chance(0.3):
            begin, end, _ = self.bounds(other, None)
            if end >= extent.count:
                host = self.span(other, begin, end, extent.count)
                if item.clause == "in":
                    return replace(item, name=other, extent=host, into=extent, sliced=True)
                return replace(item, into=host, sliced=True)
        return item

    def with_lifetime(self, item: ir.Item, mapped: bool) -> ir.Item:
        reuse, free, retain = (False, False), (False, True), (True, False)
        flags: list[tuple[bool | None, bool | None]] = [retain, (None, None)]
        if mapped:
            flags += [reuse] * 4 + [free, (False, None)]
        else:
            flags += [retain, (None, None), (None, False), (True, None), (True, True)]
        alloc_if, free_if = self.random.choice(flags)
        align = 64 if self.chance(0.05) else None
        return replace(item, alloc_if=alloc_if, free_if=free_if, align=align)

    def statement(self, spans: list[ir.Range]) -> ir.Statement:
        choose, roll = self.random.choice, self.random.random()
        scalar, salt = choose(self.scalars), self.random.randrange(100)
        pointers = [span.name for span in spans if VARIABLES[span.name].pointer]
        if roll < 0.08 and len(pointers) > 1:
            return ir.Swap(*self.random.sample(pointers, 2))
        if roll < 0.16 and ("gs" in self.scalars or "ga" in self.arrays):
            return ir.Stir(self.random.randrange(8))
        if roll < 0.24 and "gp" in self.pointers:
            return ir.Peek(scalar, self.random.randrange(3))
        if roll < 0.27 and len(self.devices) > 1:
            return ir.Locate(scalar)
        if not spans or roll > 0.88:
            shape = choose(("loop", "loop", "call"))
            return ir.Compute(ir.Range(scalar), None, choose(self.scalars), salt, shape)
        target, source = choose(spans), choose(spans)
        if roll < 0.45:
            return ir.Sum(scalar, source, "." not in scalar and self.chance(0.3))
        count = min(target.count, source.count)
        shape = choose(("loop", "loop", "parallel", "call"))
        return ir.Compute(
            replace(target, count=count),
            replace(source, count=count),
            scalar if self.chance(0.5) else None,
            salt,
            "loop" if shape == "call" and target.stride * source.stride > 1 else shape,
        )

    def directive(self) -> ir.Directive:
        choose = self.random.choice
        region, number = self.chance(0.68), choose(self.devices)
        device = number % ir.DEVICES
        streams = [name for name, owner in self.machine.streams.items() if owner == device]
        stream = choose(streams) if streams and self.chance(0.6) else None
        signal = choose(TAGS) if self.signals and self.chance(0.5) else None
        waits = tuple(tag for tag in self.known_tags(device) if self.chance(0.3))
        unnumbered = (stream or not device) and not signal and not waits and self.chance(0.4)
        names = self.some(self.pointers, 0.6) + self.some(self.scalars + self.arrays, 0.35)
        self.random.shuffle(names)
        items = [self.item(name, device, region) for name in names[:4]]
        directive = ir.Directive(
            "offload" if region else "offload_transfer",
            None if unnumbered else number,
            tuple(items),
            condition=self.chance(0.6) if self.chance(0.15) else None,
            signal=signal,
            waits=waits,
            stream=stream,
            status=not signal and not stream and self.chance(0.07),
            style=self.random.randrange(1 << 30),
        )
        return self.with_body(directive, device) if region else directive

    def with_body(self, directive: ir.Directive, device: int) -> ir.Directive:
        body: list[ir.Statement] = []
        spans = [ir.Range(name, 0, VARIABLES[name].length) for name in self.some(self.arrays, 0.4)]
        for item in directive.items:
            span = (item.into if item.clause == "in" else None) or item.extent
            begin, end, mapped = self.bounds(span.name if span else item.name, device)
            if item.clause == "nocopy" and item.name in self.pointers and self.chance(0.1):
                body.insert(0, ir.Allocate(item.name))
            if not span or not span.count:
                span = ir.Range(item.name, begin, end - begin)
            if item.clause in ("out", "nocopy") and not mapped and self.chance(0.85):
                body.append(ir.Compute(span, None, None, self.random.randrange(100)))
            if not VARIABLES[span.name].scalar:
                spans.append(self.span(span.name, begin, end) if mapped else span)
        if self.chance(0.04):
            spans.append(ir.Range(self.random.choice(self.pointers)))
        if (directive.signal or directive.stream) and self.chance(0.6):
            body.append(ir.Pause())
        directive = replace(directive, body=tuple(body))
        if self.trial(directive):
            for _ in range(self.random.randint(1, 4)):
                longer = replace(directive, body=(*directive.body, self.statement(spans)))
                if self.trial(longer):
                    directive = longer
        return directive

    def known_tags(self, device: int) -> list[str]:
        machine = self.machine
        return [tag for tag in sorted(set(TAGS)) if machine.tag(device, tag) in machine.tags]

    def drain(self, steps: list[ir.Step]) -> None:
        """Waits for all the pending work that this function can name."""
        style = self.random.randrange(1 << 30)
        for device in sorted({number % ir.DEVICES for number in self.devices}):
            busy = {phase.directive for phase in self.machine.pending}
            for (owner, value), work in self.machine.tags.items():
                if owner == device and work in busy and isinstance(value, Cell):
                    if value not in (self.machine.base("p"), self.machine.base("q")):
                        self.keep(steps, ir.Point("q", value.block, value.at))
                        self.keep(steps, ir.Directive("offload_wait", device, waits=("q",)))
            tags, machine = self.known_tags(device), self.machine
            tags = [tag for tag in tags if machine.tags[machine.tag(device, tag)] in busy]
            self.keep(steps, ir.Directive("offload_wait", device, waits=tuple(tags), style=style))
        for stream in self.machine.streams:
            if any(phase.queue == stream for phase in self.machine.pending):
                self.keep(steps, ir.Directive("offload_wait", None, stream=stream, style=style))

    def host_step(self) -> ir.Step:
        choose, roll = self.random.choice, self.random.random()
        if roll < 0.3 and self.aliases:
            block = choose([*ir.HEAPS, "h0", "ga" if "ga" in self.arrays else "h1"])
            return ir.Point(choose(self.pointers), block, choose((0, 0, 2, 5)))
        if roll < 0.5:
            return ir.Show(choose([*ir.HEAPS, *self.scalars, *self.arrays]))
        names = self.pointers + self.arrays
        return self.statement([self.span(name, *self.bounds(name, None)[:2]) for name in names])

    def function(self, directives: int, depth: int) -> list[ir.Step]:
        steps: list[ir.Step] = []
        while directives > 0:
            roll = self.random.random()
            if roll < 0.4:
                self.keep(steps, self.host_step())
            elif roll < 0.47 and self.machine.pending:
                self.drain(steps)
            elif roll < 0.55 and depth < 2:
                size = self.random.randint(1, min(directives, 3))
                steps.append(self.call(size, depth + 1))
                directives -= size
            else:
                directives -= 1
                for _ in range(12):
                    directive = self.directive()
                    if not directive.body and (directive.kind == "offload" or not directive.items):
                        continue
                    loop = ir.Repeat((directive, self.host_step()))
                    if self.chance(0.1) and self.keep(steps, loop) or self.keep(steps, directive):
                        break
        if self.machine.frame_in_use() or not depth:
            self.drain(steps)
        for name in self.scalars + self.arrays:
            self.keep(steps, ir.Show(name))
        return steps

    def call(self, directives: int, depth: int) -> ir.Call:
        arguments = tuple(self.random.choices(self.pointers, k=3)) if self.aliases else None
        call = ir.Call(self.random.randrange(2), arguments or ir.PARAMETERS, ())
        caller = self.machine.call(call.file, call.arguments)
        steps: list[ir.Step] = []
        self.point_globals(steps)
        steps += self.function(directives, depth)
        self.machine.leave(caller)
        return replace(call, steps=tuple(steps))

    def point_globals(self, steps: list[ir.Step]) -> None:
        for name in self.pointers:
            if self.machine.memory[self.machine.home(name)] is None:
                self.keep(steps, ir.Point(name, self.random.choice(ir.HEAPS), 0))

    def inspect_devices(self, steps: list[ir.Step]) -> None:
        """Prints what the devices still hold, and that they hold nothing else."""
        for entry in self.machine.table:
            if entry.count and entry.block in ir.HEAPS:
                self.keep(steps, ir.Probe(entry.device, entry.block, entry.begin))
                extent = ir.Range("r", 0, entry.end - entry.begin)
                item = ir.Item("out", "r", extent, alloc_if=False, free_if=False)
                self.keep(steps, ir.Point("r", entry.block, entry.begin))
                if self.keep(steps, ir.Directive("offload_transfer", entry.device, (item,))):
                    self.keep(steps, ir.Show(entry.block))
        for block in ir.HEAPS:
            self.keep(steps, ir.Probe(self.devices[0] % ir.DEVICES, block, 5))

    def misuse(self, steps: list[ir.Step]) -> None:
        """Ends with a directive that Intel's runtime refused, if one turns up."""
        for _ in range(8):
            extent = ir.Range("p", 0, self.random.choice((0, 4, 11, 16)))
            item = ir.Item(self.random.choice(("in", "out")), "p", extent)
            item = self.with_lifetime(item, True)
            directive = ir.Directive("offload_transfer", self.devices[0], (item,))
            if self.chance(0.5):
                directive = replace(directive, kind="offload", body=(ir.Locate("x"),))
            if self.chance(0.1):
                directive = ir.Directive("offload_wait", self.devices[0], waits=("&gtag",))
            try:
                self.machine.fork().step(directive)
            except Stopped:
                steps.append(replace(directive, style=self.random.randrange(1 << 30)))
                return
            except Undefined:
                continue

    def steps(self) -> list[ir.Step]:
        steps: list[ir.Step] = []
        self.point_globals(steps)
        for name in ("s0", "s1") if self.streams else ():
            self.keep(steps, ir.CreateStream(name, self.random.choice(self.devices) % ir.DEVICES))
        steps += self.function(self.random.randint(3, 7), 0)
        if self.machine.pending:
            raise Undefined
        for block in ir.HEAPS:
            self.keep(steps, ir.Show(block))
        self.inspect_devices(steps)
        if self.chance(0.08):
            self.misuse(steps)
        return steps


def generate(seed: int) -> ir.Program:
    attempt = 0
    while True:
        try:
            steps = Generator(seed + (attempt << 32)).steps()
            return ir.Program(seed, ELEMENTS[seed % len(ELEMENTS)], tuple(steps))
        except Undefined:
            attempt += 1
