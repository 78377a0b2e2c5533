"""Prints a trace's spans in order, each indented by those that enclose it."""

import json
import sys

with open(sys.argv[1], encoding="utf-8") as file:
    spans = [event for event in json.load(file) if event["ph"] == "X"]
open_until: list[float] = []
for span in sorted(spans, key=lambda span: float(span["ts"])):
    open_until = [end for end in open_until if end > span["ts"]]
    name = "".join(c if c.isascii() else f"\\u{ord(c):04x}" for c in span["name"])
    print("  " * len(open_until) + name)
    open_until.append(span["ts"] + span["dur"])
