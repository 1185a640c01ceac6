"""A picture laid out as shapes. Blue and orange tell safe from mine, and a sign repeats it."""

import math
from typing import NamedTuple, TypeAlias

import numpy as np

from deduce.drawing.picture import Picture, check_drawable
from deduce.grid import HIDDEN, HOLE, SHOWN_MINE, Cell, Mask
from deduce.wording import percent

SIDE, MARGIN, PAPER = 32, 30, "#ffffff"
_LEGEND_LINE = 24
_INK, _LABEL, _OUTLINE, _DOUBT = "#1a1a1a", "#666666", "#5b2a86", "#d6007f"
# For each of the first few regions. Its outline lies further in than those before it.
_REGION_INKS = "#00795c", "#c2185b", "#8a6d00", "#3949ab"
_HEXAGON_ROW = SIDE * math.sqrt(3) / 2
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
    fill: str | None
    stroke: str
    width: float = 1


Shape: TypeAlias = Square | Text | Polygon


class _Style(NamedTuple):
    fill: str
    text: str = ""
    ink: str = _INK


_CLOSED = _Style("#c9ced6")
_MINE, _SAFE = _Style("#b34700", "M", PAPER), _Style("#0072b2", "S", PAPER)


class Sheet:
    """The `shapes` of a picture, on paper of `width` by `height`.

    `over_screenshot` leaves out what the player's own picture shows, and insets the rest.
    """

    def __init__(self, picture: Picture, over_screenshot: bool = False) -> None:
        check_drawable(picture.view)
        self._picture, self._over_screenshot = picture, over_screenshot
        self._legend: dict[str, tuple[_Style, str]] = {}
        self.shapes: list[Shape] = []
        rows, cols = picture.view.shape
        for col in range(cols):
            self.shapes.append(Text(MARGIN + (col + 0.5) * SIDE, MARGIN - 12, str(col), 11, _LABEL))
        for row in range(rows):
            middle = self._corner((row, 0))[1] + SIDE / 2
            self.shapes.append(Text(MARGIN - 14, middle, str(row), 11, _LABEL))
            for col in range(cols):
                self._cell((row, col))
        for cell in picture.doubtful:
            self._mark(cell, "doubt", "doubtful, read as hidden")
        for cell in picture.outlined:
            self._mark(cell, "outline", picture.outline_means, _Style(PAPER))
        self._outline_regions()
        width = MARGIN + cols * SIDE + (0 if picture.shifted is None else SIDE // 2)
        longest = max(map(len, [picture.caption, *self._legend]))
        self.width = max(width + 10, MARGIN + 7 * longest + 30, 300)
        self.height = self._footer(round(self._corner((rows - 1, 0))[1]) + SIDE + 12)

    def _corner(self, cell: Cell) -> tuple[float, float]:
        """The top left of a cell, or of the square of its width about a hexagon's middle."""
        (row, col), shifted = cell, self._picture.shifted
        if shifted is None:
            return MARGIN + col * SIDE, MARGIN + row * SIDE
        return MARGIN + (col + (row % 2 == shifted) / 2) * SIDE, MARGIN + round(
            row * _HEXAGON_ROW, 2
        )

    def _border(
        self, x: float, y: float, side: float, fill: str | None, stroke: str, width: float = 1
    ) -> Shape:
        if self._picture.shifted is None:
            return Square(x, y, side, fill, stroke, width)
        radius, turns = side / math.sqrt(3), [turn * math.pi / 3 for turn in range(6)]
        x, y = x + side / 2, y + side / 2
        corners = [(x + radius * math.sin(turn), y + radius * math.cos(turn)) for turn in turns]
        return Polygon([(round(x, 2), round(y, 2)) for x, y in corners], fill, stroke, width)

    def _outline_regions(self) -> None:
        """The first few each get an ink of their own, and the rest share the last."""
        regions, last = list(self._picture.regions), len(_REGION_INKS) - 1
        if len(regions) > len(_REGION_INKS):
            rest = sorted({cell for _, cells in regions[last:] for cell in cells})
            regions[last:] = [(f"{len(regions) - last} more regions", rest)]
        for place, (title, cells) in enumerate(regions):
            while title in self._legend:  # names need not differ
                title += " "
            for cell in cells:
                self._mark(cell, f"region {place}", title, _Style(PAPER))

    def _cell(self, cell: Cell) -> None:
        picture, (x, y) = self._picture, self._corner(cell)
        if (code := picture.view[cell]) == HOLE:
            return
        style = self._hidden(cell) if code == HIDDEN else _revealed(code)
        is_flagged_mine = picture.flags[cell] and style.fill == _MINE.fill
        if not self._over_screenshot:
            self._tile(x, y, SIDE, style)
            if code == SHOWN_MINE or style == _CLOSED:
                self._legend["hidden" if code == HIDDEN else "shown mine"] = style, ""
        elif code == HIDDEN and style.fill != _CLOSED.fill and not is_flagged_mine:
            self._tile(x + 2, y + 2, SIDE - 4, style)
        else:
            return
        if picture.flags[cell]:
            sign = "wrong flag" if _is_set(picture.safe, cell) else "flag"
            self._mark(cell, sign, sign, ink=style.ink)
        if _is_set(picture.by_count, cell):
            self._mark(cell, "dot", "rests on the mine count", ink=style.ink)

    def _hidden(self, cell: Cell) -> _Style:
        picture = self._picture
        if picture.chances is not None:
            for chance, meaning in (0, "safe"), (0.1, "low risk"), (0.9, "high risk"), (1, "mine"):
                self._legend[meaning] = _heat(chance)._replace(text=""), ""
            return _heat(float(picture.chances[cell]))
        for cells, meaning, style in (
            (picture.mines, "mine", _MINE),
            (picture.safe, "safe", _SAFE),
            (picture.unknown, "unknown", _CLOSED._replace(text="?")),
        ):
            if _is_set(cells, cell):
                if not (self._over_screenshot and meaning == "unknown"):
                    self._legend[meaning] = style, ""
                return style
        return _CLOSED

    def _footer(self, y: int) -> int:
        """Add the legend and the caption from this height on; return where they end."""
        x = MARGIN
        for meaning, (style, sign) in sorted(self._legend.items(), key=lambda entry: entry[1][1]):
            length = 40 + 7 * len(meaning)
            if x > MARGIN and x + length > self.width:
                x, y = MARGIN, y + _LEGEND_LINE
            self._tile(x, y, 18, style)
            self.shapes += self._sign(sign, x, y, 18, _INK)
            self.shapes.append(Text(x + 24, y + 9, meaning, 12, _INK, starts=True))
            x += length
        y += _LEGEND_LINE * bool(self._legend)
        if caption := self._picture.caption:
            self.shapes.append(Text(MARGIN, y + 9, caption, 12, _LABEL, starts=True))
            y += _LEGEND_LINE
        return y

    def _tile(self, x: float, y: float, side: int, style: _Style) -> None:
        self.shapes.append(self._border(x, y, side, style.fill, "#9aa0a8"))
        if style.text:
            size = side // 2 if len(style.text) == 1 else 10
            self.shapes.append(Text(x + side / 2, y + side / 2, style.text, size, style.ink))

    def _mark(
        self, cell: Cell, sign: str, meaning: str, style: _Style = _CLOSED, ink: str = _INK
    ) -> None:
        self.shapes += self._sign(sign, *self._corner(cell), SIDE, ink)
        self._legend[meaning] = style, sign

    def _sign(self, sign: str, x: float, y: float, side: int, ink: str) -> list[Shape]:
        if sign == "outline":
            return [self._border(x + 1, y + 1, side - 2, None, _OUTLINE, 3)]
        if sign.startswith("region"):
            place = int(sign.split()[1])
            inset = (2 + 2 * place) * side / SIDE
            return [
                self._border(x + inset, y + inset, side - 2 * inset, None, _REGION_INKS[place], 2)
            ]
        if self._picture.shifted is None:
            return _corner_sign(sign, x, y, side, ink, (x + 3, y + 3))
        inset = side // 8  # clear of the slanting sides, and the flag is in the tip, above any text
        tip = x + side / 2 - 3, y + 1
        return _corner_sign(sign, x + inset, y + inset, side - 2 * inset, ink, tip)


def _is_set(cells: Mask | None, cell: Cell) -> bool:
    return cells is not None and bool(cells[cell])


def _revealed(code: int) -> _Style:
    if code == SHOWN_MINE:
        return _Style(_INK, "*", PAPER)
    return _Style(PAPER, str(code), _INK if code else _LABEL)


def _heat(chance: float) -> _Style:
    if chance in (0, 1):
        return (_MINE if chance else _SAFE)._replace(text=percent(chance))
    red, green, blue = (_HEAT_LOW + (_HEAT_HIGH - _HEAT_LOW) * chance).astype(int)
    return _Style(f"#{red:02x}{green:02x}{blue:02x}", percent(chance))


def _corner_sign(
    sign: str, x: float, y: float, side: int, ink: str, pole: tuple[float, float]
) -> list[Shape]:
    (left, top), right, bottom = pole, x + side, y + side
    flag = Polygon([(left, top + 10), pole, (left + 7, top + 3), (left, top + 6)], ink, ink)
    signs: dict[str, list[Shape]] = {
        "": [],
        "doubt": [
            Square(x + 1, y + 1, side - 2, None, _DOUBT, 2),
            Polygon([(right - 10, y + 1), (right - 1, y + 1), (right - 1, y + 10)], _DOUBT, _DOUBT),
        ],
        "dot": [Square(right - 8, bottom - 8, 4, ink, ink)],
        "flag": [flag],
        "wrong flag": [flag, Polygon([(x, bottom), (right, y)], None, ink, 1.5)],
    }
    return signs[sign]
