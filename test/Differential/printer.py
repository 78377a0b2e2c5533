"""Prints programs as LEO source. Many share two files and a header, as compiling costs most."""

import random
import re

import program as ir
from program import VARIABLES, Storage

PRELUDE = """\
#include <offload.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define MIC __attribute__((target(mic)))
#define ALLOC alloc_if(1) free_if(0)
#define REUSE alloc_if(0) free_if(0)
#define FREE alloc_if(0) free_if(1)
#define MIX(a, b, c) (((long)(a) * 3 + (long)(b) * 5 + (c)) % 101)

extern int number[32], evaluations;
int counted(int value);
void probe(int device, const void *address);
MIC void assign(long *target, long value);
"""

HELPERS = """\
int number[32], evaluations;
int counted(int value) { return ++evaluations, value; }
void probe(int device, const void *address) {
  void *base, *buffer;
  uint64_t length, offset;
  int is_static;
  printf("count %d\\n", _Offload_find_associated_mic_memory(device, address, &base, &length,
                                                           &buffer, &offset, &is_static));
}
MIC void assign(long *target, long value) { *target = value; }
"""

# Each of these is defined for each element type T.
TYPED_HELPERS = {
    "MIC void compute_T(T *target, const T *source, long scalar, int salt, int count)": """
  for (int i = 0; i < count; i++)
    target[i] = MIX(source[i], scalar, salt + i);""",
    "MIC T *make_T(int first)": f"""
  T *block = (T *)malloc({ir.HEAP_LENGTH} * sizeof(T));
  for (int i = 0; i < {ir.HEAP_LENGTH}; i++)
    block[i] = (first + i * 13) % 101;
  return block;""",
    "void show_T(const char *name, const T *values, int count)": """
  printf("%s", name);
  for (int i = 0; i < count; i++)
    printf(" %ld", (long)values[i]);
  printf("\\n");""",
}

# Each program runs in a child process, with devices that nothing has used.
MAIN = """\
int main(int argc, char **argv) {
  setvbuf(stdout, NULL, _IOLBF, 0);
  for (int i = 0; i < 32; i++)
    number[i] = i;
  for (unsigned i = 0; i < sizeof programs / sizeof *programs; i++) {
    int status;
    if (fork() == 0) {
      alarm(60);
      programs[i]();
      exit(0);
    }
    wait(&status);
    if (status == 0)
      printf("finished\\n--\\n");
    else if (WIFEXITED(status) || WTERMSIG(status) == SIGABRT)
      printf("stopped\\n--\\n");
    else
      printf("signal %d\\n--\\n", WTERMSIG(status));
  }
  return 0;
}
"""

GLOBALS = re.compile(r"(?<![\w\"])(g[sap]|s[sap01]|u[sa]|h[012]|gtag|stir|peek)\b")
LIFETIMES = {(True, False): "ALLOC", (False, False): "REUSE", (False, True): "FREE"}


def indent(lines: list[str]) -> list[str]:
    return [line if line.startswith("#") else f"  {line}" for line in lines]


def initializer(name: str) -> str:
    length = VARIABLES[name].length
    values = ", ".join(str(ir.first_value(name, i)) for i in range(length or 1))
    return f"{{{values}}}" if length else values


class Pragma:
    """Spells one directive, in a way that its style decides."""

    def __init__(self, directive: ir.Directive) -> None:
        self.directive, self.random = directive, random.Random(directive.style)
        self.run_time = self.random.choice((0, 0, 0.3, 0.8)) if directive.style else 0
        self.evaluations = 0

    def operand(self, value: int) -> str:
        if self.random.random() >= self.run_time:
            return str(int(value))
        # Whether clauses are evaluated under a false condition is unknown.
        if self.directive.condition is not False and self.random.random() < 0.15:
            self.evaluations += 1
            return f"counted({int(value)})"
        return self.random.choice(("number[{}]", "number[{}]", "number[1] * {}")).format(int(value))

    def section(self, span: ir.Range) -> str:
        stride = f":{self.operand(span.stride)}" if span.stride > 1 else ""
        return f"{span.name}[{self.operand(span.start)}:{self.operand(span.count)}{stride}]"

    def item(self, item: ir.Item) -> str:
        reference, modifiers = item.name, []
        if item.extent and item.sliced:
            reference = self.section(item.extent)
        elif item.extent:
            modifiers.append(f"length({self.operand(item.extent.count)})")
        flags = {"alloc_if": item.alloc_if, "free_if": item.free_if}
        macro = next((m for f, m in LIFETIMES.items() if f == tuple(flags.values())), None)
        if macro and self.random.random() < 0.4:
            modifiers.append(macro)
        else:
            modifiers += [f"{k}({self.operand(v)})" for k, v in flags.items() if v is not None]
        for word, span in (("alloc", item.alloc), ("into", item.into)):
            if span:
                modifiers.append(f"{word}({self.section(span)})")
        if item.align:
            modifiers.append(f"align({item.align})")
        self.random.shuffle(modifiers)
        text = f"{reference} : {' '.join(modifiers)}" if modifiers else reference
        if item.clause == "inout" and not item.extent and self.random.random() < 0.2:
            return f"in({text}) out({text})"
        return f"{item.clause}({text})"

    def text(self) -> str:
        directive = self.directive
        clauses = [self.item(item) for item in directive.items]
        others = []
        if directive.condition is not None:
            others.append(f"if({self.operand(directive.condition)})")
        if directive.signal:
            others.append(f"signal({directive.signal})")
        if directive.waits:
            others.append(f"wait({', '.join(directive.waits)})")
        if directive.stream:
            others.append(f"stream({directive.stream})")
        if directive.status:
            others.append("status(status)")
        if self.random.random() < 0.08:
            others.append(self.random.choice(("mandatory", "optional")))
            if any(item.into for item in directive.items):
                others.pop()
        for clause in others:
            clauses.insert(self.random.randint(0, len(clauses)), clause)
        number = "" if directive.device is None else f":{self.operand(directive.device)}"
        separator = self.random.choice((" ", " ", ", ", " \\\n    "))
        return f"#pragma {directive.kind} " + separator.join([f"target(mic{number})", *clauses])


class Printer:
    def __init__(self, program: ir.Program, index: int) -> None:
        self.program, self.index, self.type = program, index, program.element
        self.header: list[str] = []
        self.files: tuple[list[str], list[str]] = ([], [])
        self.functions = 0

    def loop(self, count: int, text: str, pragma: str | None) -> list[str]:
        return [*([pragma] if pragma else []), f"for (int i = 0; i < {count}; i++)", f"  {text}"]

    def statement(self, statement: ir.Statement) -> list[str]:
        def element(span: ir.Range) -> str:
            index = f"{span.stride} * i" if span.stride > 1 else "i"
            return f"{span.name}[{f'{span.start} + ' if span.start else ''}{index}]"

        match statement:
            case ir.Compute(target, source, scalar, salt, shape):
                if VARIABLES[target.name].scalar:
                    value = f"MIX(0, {scalar or 0}, {salt})"
                    if shape == "call":
                        return [f"assign(&{target.name}, {value});"]
                    return [f"{target.name} = {value};"]
                if shape == "call" and source:
                    arrays = f"{target.name} + {target.start}, &{source.name}[{source.start}]"
                    numbers = f"{scalar or 0}, {salt}, {target.count}"
                    return [f"compute_{self.type}({arrays}, {numbers});"]
                value = f"MIX({element(source) if source else 0}, {scalar or 0}, {salt} + i)"
                pragma = "#pragma omp parallel for" if shape == "parallel" else None
                return self.loop(target.count, f"{element(target)} = {value};", pragma)
            case ir.Sum(name, summed, parallel):
                pragma = f"#pragma omp parallel for reduction(+ : {name})" if parallel else None
                return self.loop(summed.count, f"{name} += (long){element(summed)};", pragma)
            case ir.Stir(index):
                return [f"stir({index});"]
            case ir.Peek(name, index):
                return [f"{name} = peek({index});"]
            case ir.Swap(a, b):
                return [f"{{ {self.type} *t = {a}; {a} = {b}; {b} = t; }}"]
            case ir.Allocate(name):
                return [f"{name} = make_{self.type}({ir.first_value('new', 0)});"]
            case ir.Locate(name):
                return [f"{name} = _Offload_get_device_number() + 1;"]
        return ["usleep(3000);"]

    def directive(self, directive: ir.Directive) -> list[str]:
        pragma = Pragma(directive)
        lines = [pragma.text()]
        body = [line for statement in directive.body for line in self.statement(statement)]
        if len(directive.body) == 1 and directive.style % 3:
            lines += body
        elif directive.kind == "offload":
            lines += ["{", *indent(body), "}"]
        if directive.status:
            lines.insert(0, "status.result = OFFLOAD_DISABLED, status.device_number = -1;")
            lines.append('printf("status %d %d\\n", status.result, status.device_number);')
        if pragma.evaluations:
            lines.insert(0, "evaluations = 0;")
            lines.append(f'if (evaluations != {pragma.evaluations}) puts("miscounted");')
        return lines

    def step(self, step: ir.Step) -> list[str]:
        match step:
            case ir.Directive():
                return self.directive(step)
            case ir.Point(name, block, offset):
                return [f"{name} = {block} + {offset};"]
            case ir.Show(name):
                length = ir.HEAP_LENGTH if name in ir.HEAPS else VARIABLES[name].length
                if not length:
                    return [f'printf("%s %ld\\n", "{name}", {name});']
                return [f'show_{self.type}("{name}", {name}, {length});']
            case ir.Probe(device, block, offset):
                return [f"probe({device}, {block} + {offset});"]
            case ir.CreateStream(name, device):
                return [f"{name} = _Offload_stream_create({device}, 1);"]
            case ir.Repeat(steps):
                return ["for (int turn = 0; turn < 2; turn++) {", *indent(self.steps(steps)), "}"]
            case ir.Call(file, arguments, steps):
                return [f"{self.function(file, steps)}({', '.join(arguments)});"]
        return self.statement(step)

    def steps(self, steps: tuple[ir.Step, ...]) -> list[str]:
        return [line for step in steps for line in self.step(step)]

    def declarator(self, name: str) -> str:
        variable = VARIABLES[name]
        if variable.scalar:
            return f"long {name}"
        return f"{self.type} {f'*{name}' if variable.pointer else f'{name}[{variable.length}]'}"

    def definition(self, name: str) -> str:
        value = "" if VARIABLES[name].pointer else f" = {initializer(name)}"
        return f"{self.declarator(name)}{value};"

    def function(self, file: int, steps: tuple[ir.Step, ...]) -> str:
        body, self.functions = self.steps(steps), self.functions + 1
        name = f"f{self.functions}_{self.index}"
        local = {name: self.definition(name) for name in ("x", "y", "la", "ks", "ka")} | {
            "rec": f"struct {{ long f; {self.type} v[4]; }} rec = "
            f"{{{initializer('rec.f')}, {initializer('rec.v')}}};",
            "box": f"struct {{ int size; {self.type} *p; }} box = {{1, p}};",
            "tag": "char tag;",
            "status": "_Offload_status status;",
        }
        words = set(re.findall(r"\w+", " ".join(body)))
        head = f"void {name}({', '.join(self.declarator(name) for name in ir.PARAMETERS)})"
        self.header.append(f"{head};")
        declarations = [text for word, text in local.items() if word in words]
        self.files[file].extend([f"{head} {{", *indent(declarations + body), "}"])
        return name

    def define_globals(self) -> None:
        words = set(re.findall(r"\w+", " ".join(self.files[0] + self.files[1])))
        helpers = {
            "stir": (
                "MIC void stir(int i)",
                "gs = MIX(gs, ga[i], 1); ga[i] = MIX(ga[i], gs, 2);",
                {"gs", "ga"},
            ),
            "peek": ("MIC long peek(int i)", "return gp[i];", {"gp"}),
        }
        for name, (head, body, uses) in helpers.items():
            if name in words:
                words |= uses
                self.header.append(f"{head};")
                self.files[self.program.seed % 2].append(f"{head} {{ {body} }}")
        for name, variable in VARIABLES.items():
            if name in words and variable.storage is Storage.STATIC:
                for file in self.files:
                    file.insert(0, f"static MIC {self.definition(name)}")
            elif name in words and variable.storage in (Storage.MARKED, Storage.UNMARKED):
                mark = "MIC " if variable.storage is Storage.MARKED else ""
                self.header.append(f"extern {mark}{self.declarator(name)};")
                self.files[0].insert(0, mark + self.definition(name))
        for text in (f"{self.type} *h0, *h1, *h2;", "char gtag;", "_Offload_stream s0, s1;"):
            if words & set(GLOBALS.findall(text)):
                self.header.append(f"extern {text}")
                self.files[0].insert(0, text)

    def texts(self) -> list[str]:
        """The program's part of the header and of each file."""
        first = self.function(0, self.program.steps)
        heaps = [f"{name} = make_{self.type}({ir.first_value(name, 0)});" for name in ir.HEAPS]
        body = indent([*heaps, f"{first}({', '.join(ir.HEAPS)});"])
        self.files[0].extend([f"static void run_{self.index}(void) {{", *body, "}"])
        self.define_globals()
        return [
            f"\n// Seed {self.program.seed}\n"
            + GLOBALS.sub(rf"\1_{self.index}", "".join(f"{line}\n" for line in lines))
            for lines in (self.header, *self.files)
        ]


def sources(programs: list[ir.Program], extension: str) -> dict[str, str]:
    """The files of an executable that runs each program, by name."""
    include = '#include "programs.h"\n'
    texts = [PRELUDE, f"{include}#include <sys/wait.h>\n", include + HELPERS]
    for element in sorted({program.element for program in programs}):
        for head, body in TYPED_HELPERS.items():
            texts[0] += f"{head};\n".replace("T", element)
            texts[2] += f"{head} {{{body}\n}}\n".replace("T", element)
    for index, program in enumerate(programs):
        texts = [old + new for old, new in zip(texts, Printer(program, index).texts())]
    table = ", ".join(f"run_{index}" for index in range(len(programs)))
    texts[1] += f"\nstatic void (*programs[])(void) = {{{table}}};\n{MAIN}"
    return dict(zip(("programs.h", f"first.{extension}", f"second.{extension}"), texts))
