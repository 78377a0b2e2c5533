"""Saves a source as editors do. Each copy must translate as the plain one does.

Usage: resave.py SOURCE FOLDER
"""

import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

Change = Callable[[bytes], bytes]

# Each of these must come out as it went in, in new lines too.
KEPT: dict[str, Change] = {
    "plain": lambda text: text,
    "crlf": lambda text: text.replace(b"\n", b"\r\n"),
    "cr": lambda text: text.replace(b"\n", b"\r"),
    "bom": lambda text: b"\xef\xbb\xbf" + text,
    "bom and crlf": lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"),
    "latin-1": lambda text: text.replace(b"NOTE", "größe à".encode("latin-1")),
    # The second byte of the first character is a backslash.
    "gbk": lambda text: text.replace(b"NOTE", "誠 设备".encode("gbk")),
    "utf-8": lambda text: text.replace(b"NOTE", "設備 π".encode()),
    "données d'été/a file": lambda text: text,
}
# Each of these may change the layout, but no word.
REFLOWED: dict[str, Change] = {
    "tabs": lambda text: text.replace(b"  ", b"\t").replace(b"a offload", b"a\toffload"),
    "no final newline": lambda text: text.rstrip(),
    "blanks after a backslash": lambda text: text.replace(b"\\\n", b"\\ \t\n"),
    "blanks and crlf": lambda text: text.replace(b"\n", b" \r\n"),
    "form feeds": lambda text: text.replace(b"\n\n", b"\n\f\n"),
}


def words(text: bytes) -> list[list[bytes]]:
    joined = re.sub(rb"\\[ \t\r]*\n", b" ", text)
    return [line.split() for line in joined.split(b"\n") if line.split()]


def main() -> None:
    plain, folder = Path(sys.argv[1]).read_bytes(), Path(sys.argv[2])
    for name, change in (KEPT | REFLOWED).items():
        path = folder / "in" / f"{name}.c"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(change(plain))
    subprocess.run(["leo2omp", folder / "in", "-o", folder / "out"], check=True)

    def result(name: str) -> bytes:
        return (folder / "out" / f"{name}.c").read_bytes()

    assert b"#pragma omp target" in result("plain")
    wrong = [name for name, change in KEPT.items() if result(name) != change(result("plain"))]
    wrong += [name for name in REFLOWED if words(result(name)) != words(result("plain"))]
    assert not wrong, wrong
    assert b"\tint sum" in result("tabs")
    assert not re.search(rb"[^\r]\n", result("blanks and crlf"))


main()
