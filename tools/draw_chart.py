"""Draws the headline rows of the benchmark's table as an SVG bar chart.

Usage: draw_chart.py TABLE.md CHART.svg
"""

import math
import re
import sys
from html import escape
from pathlib import Path
from typing import NamedTuple

HEADLINE = re.compile(r"polygons, (.+), medium")
LEFT, DECADE, ROW = 290, 220, 22
TICKS = (0.25, 1, 4, 16)


class Bar(NamedTuple):
    name: str
    time: str
    baseline: str
    ratio: float


def read_bars(table: str) -> list[Bar]:
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()]
    return [
        Bar(match[1], row[1], row[2], float(row[4].rstrip("x")))
        for row in rows
        if row and (match := HEADLINE.fullmatch(row[0]))
    ]


def draw_chart(bars: list[Bar]) -> str:
    bottom = 40 + ROW * len(bars)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="860" height="{bottom + 30}"'
        ' font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        '<text x="10" y="22" font-weight="bold">Speed-up of exact pixels over polygons in parry,'
        " on medium sprites (log scale)</text>",
    ]
    for tick in TICKS:
        x = LEFT + round(DECADE * math.log10(tick))
        parts.append(f'<path d="M{x} 34V{bottom}" stroke="#e4e4e4"/>')
        parts.append(f'<text x="{x}" y="{bottom + 18}" text-anchor="middle">{tick}x</text>')
    for i, bar in enumerate(bars):
        top = 38 + ROW * i
        width = round(DECADE * math.log10(max(bar.ratio, TICKS[0])))
        color = "#3465c4" if "parts" in bar.baseline else "#e08a1e"
        label = "" if i > 0 and bars[i - 1].name == bar.name else f"{bar.name}: {bar.time}"
        parts += [
            f'<text x="10" y="{top + 14}">{escape(label)}</text>',
            f'<rect x="{LEFT + min(width, 0)}" y="{top}" width="{abs(width)}" height="17"'
            f' fill="{color}"/>',
            f'<text x="{LEFT + max(width, 0) + 6}" y="{top + 14}"><tspan font-weight="bold">'
            f"{bar.ratio:.2g}x</tspan> {escape(bar.baseline)}</text>",
        ]
    return "\n".join([*parts, "</svg>\n"])


if __name__ == "__main__":
    headline = read_bars(Path(sys.argv[1]).read_text(encoding="utf-8"))
    if headline:
        Path(sys.argv[2]).write_text(draw_chart(headline), encoding="utf-8")
