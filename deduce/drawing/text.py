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


class Frame(NamedTuple):
    """A grid's size. Of hexagons, the rows of the `shifted` parity are indented by half a cell."""

    rows: int
    cols: int
    shifted: int | None = None

    def pitch(self, characters: int) -> int:
        """The width of a cell that needs so many. To have a half, it must be even."""
        return characters + (characters % 2 if self.shifted is not None else 0)

    def room(self, screen: Screen, text_width: int) -> int:
        """The screen's columns, less the row labels and any indent."""
        indent = 0 if self.shifted is None else text_width // 2 + 2
        return screen.columns - len(str(self.rows - 1)) - 1 - indent


def plain(text: str, style: str = "") -> TextLine:
    return [(text, style)]


def as_text(lines: list[TextLine]) -> str:
    return "\n".join("".join(text for text, _ in line).rstrip() for line in lines)


def fits(frame: Frame, screen: Screen, text_width: int = 1) -> bool:
    panels = 1 if text_width == 1 else _MOST_PANELS
    per_panel = frame.room(screen, text_width) // frame.pitch(text_width + 1)
    return frame.rows <= screen.rows and frame.cols <= panels * per_panel


def labelled_grid(
    frame: Frame,
    mark_of: Callable[[Cell], Mark],
    screen: Screen,
    text_width: int = 1,
    focus: Cell = (0, 0),
) -> list[TextLine]:
    """The whole grid if it fits, in panels if its cells are wide; else the part around `focus`."""
    rows, cols = range(frame.rows), range(frame.cols)
    room = max(frame.room(screen, text_width), text_width + 2)
    lines = []
    if not fits(frame, screen, text_width):
        rows = _around(rows, focus[0], _EXCERPT)
        cols = _around(cols, focus[1], min(room // (text_width + 2), 2 * _EXCERPT))
        part = f"rows {rows[0]}-{rows[-1]}, columns {cols[0]}-{cols[-1]}"
        lines.append(plain(f"Too big to show whole. This is {part}:", "dim"))
    roomy = text_width == 1 and len(cols) * frame.pitch(3) <= room
    per_panel = room // frame.pitch(text_width + 1)
    for first in range(0, len(cols), per_panel):
        lines += [[]] * bool(first)
        lines += _panel(frame, rows, cols[first : first + per_panel], mark_of, text_width, roomy)
    return lines


def _around(whole: range, centre: int, size: int) -> range:
    first = max(min(centre - size // 2, len(whole) - size), 0)
    return whole[first : first + size]


def _panel(
    frame: Frame,
    rows: range,
    cols: range,
    mark_of: Callable[[Cell], Mark],
    text_width: int,
    roomy: bool,
) -> list[TextLine]:
    pitch = frame.pitch(roomy + text_width + 1)
    margin, width, digits = len(str(rows[-1])), pitch - 1, len(str(cols[-1]))
    # A label too wide for its column reads downwards.
    parts = [slice(None)] if digits <= width else [slice(d, d + 1) for d in range(digits)]
    lines = []
    for part in parts:
        labels = " ".join(str(col).rjust(digits)[part].rjust(width) for col in cols)
        lines.append(plain(f"{'':{margin}} {labels}", "dim"))
    for row in rows:
        indent = " " * (pitch // 2) * (row % 2 == frame.shifted)
        line = plain(f"{row:{margin}} {indent}", "dim")
        for col in cols:
            mark = mark_of((row, col))
            line.append(((mark.left * roomy + mark.text + mark.right).rjust(pitch), mark.style))
        lines.append(line)
    return lines
