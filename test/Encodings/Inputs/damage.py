"""Writes sources that are cut short, nest without end or crash Clang, beside a sound one.

Usage: damage.py SOURCE FOLDER
"""

import sys
from pathlib import Path

sample, folder = Path(sys.argv[1]).read_text(), Path(sys.argv[2])
DEEP = 100_000


def region(statement: str, clause: str = "") -> str:
    return f"void f(int *p, int x) {{\n#pragma offload target(mic) {clause}\n{statement}\n}}\n"


def cut_after(text: str) -> str:
    return sample[: sample.index(text) + len(text)]


doubling = "#define M0 1+\n" + "".join(f"#define M{i + 1} M{i} M{i}\n" for i in range(40))
files = {
    "sound": sample,
    "cut-in-clause": cut_after("in(p : length(n"),
    "cut-after-pragma": cut_after("free_if(n > 1))"),
    "cut-in-comment": cut_after("/* NO"),
    "cut-in-region": cut_after("p[2] = tw"),
    "cut-after-region": cut_after("twice(n); // NOTE\n  }\n"),
    "deep-arms": "#if A\n" * DEEP + region("x++;") + "#endif\n" * DEEP,
    "deep-blocks": region("{" * DEEP + "}" * DEEP),
    "deep-clause": region("x++;", f"in(p : length({'(' * DEEP}1{')' * DEEP}))"),
    "deep-macros": doubling + region("x++;", "in(p : length(M40 1))"),
    "deep-operators": region(f"x = {'!' * 10 * DEEP}x;"),
    "deep-sections": region(f"p[0:4] = {'p[' * DEEP}0:4{']' * DEEP};"),
    "crash": "#pragma clang __debug parser_crash\n" + region("x++;"),
}
folder.mkdir(parents=True)
for name, text in files.items():
    (folder / f"{name}.c").write_text(text)
