"""A labelled grid of text that fits the screen."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from deduce.grid import Cell

# Text, and the rich style that it gets on a terminal.
Span: TypeAlias = tuple[str, str]
TextLine: TypeAlias = list[Span]

_MOST_PANELS = 3
_EXCERPT = 16


class Screen(NamedTuple):
    """The largest grid to print whole. The default is for a file or a pipe."""

    columns: int = 1000
    rows: int = 200


class Mark(NamedTuple):
    """A cell's text, with a sign on either side. A tight grid drops the left one."""

    text: str
    style: str = ""
    left: str = " "
    right: str = " "


def plain(text: str, style: str = "") -> TextLine:
    return [(text, style)]


def as_text(lines: list[TextLine]) -> str:
    return "\n".join("".join(text for text, _ in line).rstrip() for line in lines)


def fits(shape: tuple[int, int], screen: Screen, text_width: int = 1) -> bool:
    panels = 1 if text_width == 1 else _MOST_PANELS
    room = (screen.columns - len(str(shape[0] - 1)) - 1) // (text_width + 1)
    return shape[0] <= screen.rows and shape[1] <= panels * room


def labelled_grid(
    shape: tuple[int, int],
    mark_of: Callable[[Cell], Mark],
    screen: Screen,
    text_width: int = 1,
    focus: Cell = (0, 0),
) -> list[TextLine]:
    """The whole grid if it fits, in panels if its cells are wide; else the part around `focus`."""
    rows, cols = range(shape[0]), range(shape[1])
    room = max(screen.columns - len(str(shape[0] - 1)) - 1, text_width + 2)
    lines = []
    if not fits(shape, screen, text_width):
        rows = _around(rows, focus[0], _EXCERPT)
        cols = _around(cols, focus[1], min(room // (text_width + 2), 2 * _EXCERPT))
        part = f"rows {rows[0]}-{rows[-1]}, columns {cols[0]}-{cols[-1]}"
        lines.append(plain(f"Too big to show whole. This is {part}:", "dim"))
    roomy = text_width == 1 and len(cols) * 3 <= room
    per_panel = room // (text_width + 1)
    for first in range(0, len(cols), per_panel):
        lines += [[]] * bool(first)
        lines += _panel(rows, cols[first : first + per_panel], mark_of, text_width, roomy)
    return lines


def _around(whole: range, centre: int, size: int) -> range:
    first = max(min(centre - size // 2, len(whole) - size), 0)
    return whole[first : first + size]


def _panel(
    rows: range, cols: range, mark_of: Callable[[Cell], Mark], text_width: int, roomy: bool
) -> list[TextLine]:
    margin, width, digits = len(str(rows[-1])), text_width + roomy, len(str(cols[-1]))
    # A label too wide for its column reads downwards.
    parts = [slice(None)] if digits <= width else [slice(d, d + 1) for d in range(digits)]
    lines = []
    for part in parts:
        labels = " ".join(str(col).rjust(digits)[part].rjust(width) for col in cols)
        lines.append(plain(f"{'':{margin}} {labels}", "dim"))
    for row in rows:
        line = plain(f"{row:{margin}} ", "dim")
        for col in cols:
            mark = mark_of((row, col))
            line.append((mark.left * roomy + mark.text.rjust(text_width) + mark.right, mark.style))
        lines.append(line)
    return lines
