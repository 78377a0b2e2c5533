"""A measured ratio with its target, and how a list of them is shown."""

import math
from dataclasses import dataclass
from html import escape
from typing import Iterable, Optional


@dataclass
class Result:
    """Own and peer are costs in one unit: seconds, or else bytes."""

    case: str
    beside: str
    own: float
    peer: float
    at_least: Optional[float] = None  # A target for the speed, peer / own.
    at_most: Optional[float] = None  # A target for the cost, own / peer.
    unit: str = "s"

    @property
    def speed(self) -> float:
        return self.peer / self.own

    @property
    def needed_speed(self) -> Optional[float]:
        return 1 / self.at_most if self.at_most else self.at_least

    @property
    def missed(self) -> bool:
        if self.at_most:
            return round(1 / self.speed, 2) > self.at_most
        return round(self.speed, 2) < (self.at_least or 0)

    @property
    def ratio(self) -> str:
        if self.at_least:
            return f"{self.speed:.2f}x the speed"
        return f"{1 / self.speed:.2f}x the {'time' if self.unit == 's' else 'memory'}"


TABLE_HEAD = "| Case | Beside | leo2omp | Peer | Ratio | Target |\n|---|---|--:|--:|---|---|"


def quantity(value: float, unit: str) -> str:
    power = math.floor(math.log10(float(f"{value:.3g}")) / 3)
    return f"{value / 1000**power:.3g} {'nµm kMG'[power + 3].strip()}{unit}"


def table_row(r: Result) -> str:
    target = f"≥ {r.at_least:g}" if r.at_least else f"≤ {r.at_most:g}" if r.at_most else ""
    cells = [r.case, r.beside, quantity(r.own, r.unit), quantity(r.peer, r.unit), r.ratio]
    return "| " + " | ".join([*cells, target + (", **missed**" if r.missed else "")]) + " |"


def chart(groups: Iterable[tuple[str, list[Result]]]) -> str:
    """An SVG bar for each result that is a time beside a peer, on a logarithmic scale."""
    labels, octave, line, lowest, highest = 400, 70, 18, -2, 4

    def x(speed: float) -> int:
        return round(labels + octave * (min(max(math.log2(speed), lowest), highest) - lowest))

    marks, y = [], 60
    for title, results in groups:
        y += line + 6
        marks.append(f'<text x="8" y="{y}" font-weight="bold">{escape(title)}</text>')
        for r in results:
            if r.unit != "s" or r.beside == "itself":
                continue
            y += line
            left, right = sorted((x(1), x(r.speed)))
            marks += [
                f'<text x="20" y="{y}">{escape(r.case.replace("`", ""))}</text>',
                f'<rect x="{left}" y="{y - 10}" width="{max(right - left, 1)}" height="12" '
                f'fill="{"#d1603d" if r.missed else "#3b7ea1"}"/>',
                f'<text x="{labels - 12}" y="{y}" text-anchor="end">{r.speed:.2f}</text>',
            ]
            if r.needed_speed:
                marks.append(f'<path d="M{x(r.needed_speed)} {y - 12}v16" stroke="#000" '
                             'stroke-width="2"/>')
    grid = [
        f'<path d="M{x(2**power)} 66V{y + 8}" stroke="#ddd"/>'
        f'<text x="{x(2**power)}" y="60" text-anchor="middle">{2**power:g}x</text>'
        for power in range(lowest, highest + 1)
    ]
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{x(2**highest) + 24}" height="{y + 16}" '
        'font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        '<text x="8" y="20" font-size="15" font-weight="bold">Speed beside the peer</text>',
        '<text x="8" y="38">Right is faster. A black tick is the target, and an orange bar '
        "misses it.</text>",
        *grid, *marks, "</svg>\n",
    ])
