"""Checks that each example of a page translates to the block that follows it.

Usage: check-mapping.py PAGE SCRATCH [--update]
"""

import re
import subprocess
import sys
from pathlib import Path

PAIR = re.compile(r"```(c|cpp)\n((?:(?!```).)*?)```\nbecomes\n```\1\n(.*?)```", re.S)
WHOLE_FILE = re.compile(r"^(void|template|struct|#define|#ifdef)|attribute|declspec", re.M)
# What the page says is in scope of an example that is a run of statements.
OPENING = """#include <offload.h>
void work();
void example(float *a, float *b, int n, int k, int first, int last, int card) {
float sum, table[8], grid[4][4], *rows[4];
char done;
_Offload_status st;
_Offload_stream lane;
// start
"""
CLOSING = "// end\n}\n"


def translate(example: str, source: Path) -> str:
    is_whole = WHOLE_FILE.search(example)
    source.write_text(example if is_whole else OPENING + example + CLOSING)
    text = subprocess.check_output(["leo2omp", source], text=True)
    if is_whole:
        return text.replace("#include <leo.h>\n", "")
    return text.split("// start\n")[1].split(CLOSING)[0]


def main() -> int:
    page, scratch = Path(sys.argv[1]), Path(sys.argv[2])
    text = page.read_text()

    def current(pair: re.Match[str]) -> str:
        result = translate(pair[2], scratch.with_suffix("." + pair[1]))
        if result != pair[3]:
            print(f"{pair[2]}becomes\n{result}and not\n{pair[3]}")
        return pair.string[pair.start() : pair.start(3)] + result + "```"

    updated, count = PAIR.subn(current, text)
    if "--update" in sys.argv:
        page.write_text(updated)
    return int(updated != text or count == 0 or count != text.count("\nbecomes\n"))


if __name__ == "__main__":
    sys.exit(main())
