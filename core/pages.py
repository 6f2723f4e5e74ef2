"""Small HTML reports with plots, which need no script and no network."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape

import numpy as np

from .arrays import Floats
from .errors import Message

_COLOURS = ("#0b72d9", "#e0620d")
_WIDTH, _HEIGHT, _MARGIN = 480, 300, 56
_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; max-width: 640px; margin: 2em auto; padding: 0 1em }
table { border-collapse: collapse; margin: 1em 0 }
th, td { padding: .25em .9em; border-bottom: 1px solid #ccc; text-align: right }
th:first-child, td:first-child { text-align: left; padding-left: 0 }
svg { font-size: 12px; max-width: 100% }
"""

Text = Message | str


class Page:
    def __init__(self, title: Text, translate: Callable[[str], str] = str) -> None:
        self._translate = translate
        self._title = self._words(title)
        self._parts = [f"<h1>{self._title}</h1>"]

    @property
    def html(self) -> str:
        head = f'<meta charset="utf-8"><title>{self._title}</title><style>{_STYLE}</style>'
        return "\n".join(["<!DOCTYPE html>", head, *self._parts])

    def paragraph(self, text: Text) -> None:
        self._parts.append(f"<p>{self._words(text)}</p>")

    def table(self, header: Sequence[Text], rows: Iterable[Sequence[Text]]) -> None:
        lines = ["".join(f"<th>{self._words(cell)}</th>" for cell in header)]
        lines += ["".join(f"<td>{self._words(cell)}</td>" for cell in row) for row in rows]
        self._parts.append("<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>")

    def plot(
        self, lines: Mapping[Text, Floats], across: Text, up: Text, limits: Floats | None = None
    ) -> None:
        """Each line is rows of (x, y). `limits` is the least and the greatest of each."""
        lines = {name: points[np.isfinite(points).all(axis=1)] for name, points in lines.items()}
        if limits is None:
            everything = np.concatenate(list(lines.values()))
            limits = np.array([everything.min(axis=0, initial=0), everything.max(0, initial=1e-3)])
        low, high = limits
        marks = []
        for share in np.linspace(0, 1, 6):
            x, y = share * _WIDTH, (1 - share) * _HEIGHT
            x_value, y_value = low + share * (high - low)
            marks += [
                f'<path d="M{x} 0V{_HEIGHT}M0 {y}H{_WIDTH}" stroke="#ddd"/>',
                _label(x, _HEIGHT + 18, f"{x_value:.3g}", "middle"),
                _label(-6, y + 4, f"{y_value:.3g}", "end"),
            ]
        for index, (name, points) in enumerate(lines.items()):
            placed = (points - low) / (high - low) * (_WIDTH, -_HEIGHT) + (0, _HEIGHT)
            # The first point is drawn twice, so that a line of one point shows as a dot.
            path = " ".join(f"{x:.1f},{y:.1f}" for x, y in [*placed[:1], *placed])
            colour, width = _COLOURS[index], 2.5 if len(placed) > 1 else 9
            marks += [
                (
                    f'<polyline points="{path}" fill="none" stroke="{colour}" '
                    f'stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round"/>'
                ),
                _label(140 * index, -12, self._words(name), "start", f'fill="{colour}"'),
            ]
        marks += [
            _label(_WIDTH / 2, _HEIGHT + 40, self._words(across), "middle"),
            _label(-_HEIGHT / 2, -44, self._words(up), "middle", 'transform="rotate(-90)"'),
        ]
        box = f"-{_MARGIN} -30 {_WIDTH + _MARGIN + 20} {_HEIGHT + 80}"
        self._parts.append(f'<svg role="img" viewBox="{box}">{"".join(marks)}</svg>')

    def _words(self, text: Text) -> str:
        return escape(text.render(self._translate) if isinstance(text, Message) else text)


def _label(x: float, y: float, words: str, anchor: str, more: str = "") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" {more}>{words}</text>'


def percent(share: float) -> str:
    return "–" if np.isnan(share) else f"{100 * share:.2f}"
