"""A picture laid out as shapes. Blue and orange tell safe from mine, and a sign repeats it."""

from typing import NamedTuple, TypeAlias

import numpy as np

from deduce.drawing.picture import Picture, check_drawable
from deduce.grid import HIDDEN, SHOWN_MINE, Cell, Mask
from deduce.wording import percent

SIDE, MARGIN, PAPER = 32, 30, "#ffffff"
_LEGEND_LINE = 24
_INK, _LABEL, _OUTLINE, _DOUBT = "#1a1a1a", "#666666", "#5b2a86", "#d6007f"
_HEAT_LOW, _HEAT_HIGH = np.array([255, 247, 214]), np.array([240, 140, 50])


class Square(NamedTuple):
    x: float
    y: float
    side: float
    fill: str | None
    stroke: str
    width: float = 1


class Text(NamedTuple):
    """Centred on `y`, and on `x` unless it `starts` there."""

    x: float
    y: float
    text: str
    size: int
    ink: str
    starts: bool = False


class Polygon(NamedTuple):
    points: list[tuple[float, float]]
    ink: str
    width: float = 1


Shape: TypeAlias = Square | Text | Polygon


class _Look(NamedTuple):
    fill: str
    text: str = ""
    ink: str = _INK


_CLOSED = _Look("#c9ced6")
_MINE, _SAFE = _Look("#b34700", "M", PAPER), _Look("#0072b2", "S", PAPER)


class Sheet:
    """The `shapes` of a picture, on paper of `width` by `height`.

    `over_screenshot` leaves out what the player's own picture shows, and insets the rest.
    """

    def __init__(self, picture: Picture, over_screenshot: bool = False) -> None:
        check_drawable(picture.view)
        self._picture, self._over_screenshot = picture, over_screenshot
        self._legend: dict[str, tuple[_Look, str]] = {}
        self.shapes: list[Shape] = []
        rows, cols = picture.view.shape
        for col in range(cols):
            self.shapes.append(Text(MARGIN + (col + 0.5) * SIDE, MARGIN - 12, str(col), 11, _LABEL))
        for row in range(rows):
            self.shapes.append(Text(MARGIN - 14, MARGIN + (row + 0.5) * SIDE, str(row), 11, _LABEL))
            for col in range(cols):
                self._cell((row, col))
        for cell in picture.doubtful:
            self._mark(cell, "doubt", "doubtful, read as hidden")
        for cell in picture.outlined:
            self._mark(cell, "outline", picture.outline_means, _Look(PAPER))
        self.width = max(MARGIN + cols * SIDE + 10, 300)
        self.height = self._footer(MARGIN + rows * SIDE + 12)

    def _cell(self, cell: Cell) -> None:
        picture, (x, y) = self._picture, _corner(cell)
        code = picture.view[cell]
        look = self._hidden(cell) if code == HIDDEN else _revealed(code)
        is_flagged_mine = picture.flags[cell] and look.fill == _MINE.fill
        if not self._over_screenshot:
            self._square(x, y, SIDE, look)
            if code == SHOWN_MINE or look == _CLOSED:
                self._legend["hidden" if code == HIDDEN else "shown mine"] = look, ""
        elif code == HIDDEN and look.fill != _CLOSED.fill and not is_flagged_mine:
            self._square(x + 2, y + 2, SIDE - 4, look)
        else:
            return
        if picture.flags[cell]:
            sign = "wrong flag" if _is_set(picture.safe, cell) else "flag"
            self._mark(cell, sign, sign, ink=look.ink)
        if _is_set(picture.by_count, cell):
            self._mark(cell, "dot", "rests on the mine count", ink=look.ink)

    def _hidden(self, cell: Cell) -> _Look:
        picture = self._picture
        if picture.chances is not None:
            for chance, meaning in (0, "safe"), (0.1, "low risk"), (0.9, "high risk"), (1, "mine"):
                self._legend[meaning] = _heat(chance)._replace(text=""), ""
            return _heat(float(picture.chances[cell]))
        for cells, meaning, look in (
            (picture.mines, "mine", _MINE),
            (picture.safe, "safe", _SAFE),
            (picture.unknown, "unknown", _CLOSED._replace(text="?")),
        ):
            if _is_set(cells, cell):
                if not (self._over_screenshot and meaning == "unknown"):
                    self._legend[meaning] = look, ""
                return look
        return _CLOSED

    def _footer(self, y: int) -> int:
        """Add the legend and the caption from this height on; return where they end."""
        x = MARGIN
        for meaning, (look, sign) in sorted(self._legend.items(), key=lambda entry: entry[1][1]):
            length = 40 + 7 * len(meaning)
            if x > MARGIN and x + length > self.width:
                x, y = MARGIN, y + _LEGEND_LINE
            self._square(x, y, 18, look)
            self.shapes += _sign(sign, x, y, 18, _INK)
            self.shapes.append(Text(x + 24, y + 9, meaning, 12, _INK, starts=True))
            x += length
        y += _LEGEND_LINE * bool(self._legend)
        if caption := self._picture.caption:
            self.shapes.append(Text(MARGIN, y + 9, caption, 12, _LABEL, starts=True))
            y += _LEGEND_LINE
        return y

    def _square(self, x: int, y: int, side: int, look: _Look) -> None:
        self.shapes.append(Square(x, y, side, look.fill, "#9aa0a8"))
        if look.text:
            size = side // 2 if len(look.text) == 1 else 10
            self.shapes.append(Text(x + side / 2, y + side / 2, look.text, size, look.ink))

    def _mark(
        self, cell: Cell, sign: str, meaning: str, look: _Look = _CLOSED, ink: str = _INK
    ) -> None:
        self.shapes += _sign(sign, *_corner(cell), SIDE, ink)
        self._legend[meaning] = look, sign


def _is_set(cells: Mask | None, cell: Cell) -> bool:
    return cells is not None and bool(cells[cell])


def _corner(cell: Cell) -> tuple[int, int]:
    return MARGIN + cell[1] * SIDE, MARGIN + cell[0] * SIDE


def _revealed(code: int) -> _Look:
    if code == SHOWN_MINE:
        return _Look(_INK, "*", PAPER)
    return _Look(PAPER, str(code), _INK if code else _LABEL)


def _heat(chance: float) -> _Look:
    if chance in (0, 1):
        return (_MINE if chance else _SAFE)._replace(text=percent(chance))
    red, green, blue = (_HEAT_LOW + (_HEAT_HIGH - _HEAT_LOW) * chance).astype(int)
    return _Look(f"#{red:02x}{green:02x}{blue:02x}", percent(chance))


def _sign(sign: str, x: int, y: int, side: int, ink: str) -> list[Shape]:
    right, bottom = x + side, y + side
    flag = Polygon([(x + 3, y + 13), (x + 3, y + 3), (x + 10, y + 6), (x + 3, y + 9)], ink)
    signs: dict[str, list[Shape]] = {
        "": [],
        "outline": [Square(x + 1, y + 1, side - 2, None, _OUTLINE, 3)],
        "doubt": [
            Square(x + 1, y + 1, side - 2, None, _DOUBT, 2),
            Polygon([(right - 10, y + 1), (right - 1, y + 1), (right - 1, y + 10)], _DOUBT),
        ],
        "dot": [Square(right - 8, bottom - 8, 4, ink, ink)],
        "flag": [flag],
        "wrong flag": [flag, Polygon([(x, bottom), (right, y)], ink, 1.5)],
    }
    return signs[sign]
