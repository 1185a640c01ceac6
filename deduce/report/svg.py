"""The answer as a picture. Blue and orange tell safe from mine, and a sign always repeats it."""

from typing import NamedTuple, TypeAlias
from xml.etree import ElementTree

import numpy as np

from deduce.errors import Contradiction
from deduce.grid import HIDDEN, SHOWN_MINE, Cell, Chances
from deduce.position import Grid, Mines, Position, as_position
from deduce.reasons import Reason
from deduce.report.words import count_in_words
from deduce.verdicts import Verdict, Verdicts
from deduce.wording import percent

MOST_CELLS = 40_000

Drawable: TypeAlias = Verdicts | Chances | Reason | Contradiction | None

_SIDE, _MARGIN, _LEGEND_LINE = 32, 30, 24
_INK, _PAPER, _LABEL, _OUTLINE = "#1a1a1a", "#ffffff", "#666666", "#5b2a86"
_HEAT_LOW, _HEAT_HIGH = np.array([255, 247, 214]), np.array([240, 140, 50])


class _Look(NamedTuple):
    fill: str
    text: str = ""
    ink: str = _INK


_CLOSED = _Look("#c9ced6")
_LOOKS = {
    Verdict.MINE: _Look("#b34700", "M", _PAPER),
    Verdict.SAFE: _Look("#0072b2", "S", _PAPER),
    Verdict.UNKNOWN: _CLOSED._replace(text="?"),
}


class Svg(str):
    """SVG text that draws itself in Jupyter."""

    def _repr_svg_(self) -> str:
        return str(self)


def to_svg(position: Grid, answer: Drawable = None, *, mines: Mines = None) -> Svg:
    """Draw a position with its verdicts, probabilities, a reason or a contradiction.

    Refuses more than 40,000 cells with a ValueError.
    """
    position = as_position(position, mines)
    check_drawable(position)
    if isinstance(answer, Verdicts | Reason | Contradiction):
        if not np.array_equal(answer.position.view, position.view):
            raise ValueError("this answer is about another position")
    elif answer is not None and np.shape(answer) != position.shape:
        raise ValueError(f"probabilities must have the position's shape, {position.shape}")
    return _Picture(position, answer).finish()


def check_drawable(position: Position) -> None:
    if position.view.size > MOST_CELLS:
        raise ValueError(
            f"a picture holds at most {MOST_CELLS:,} cells, and this position has "
            f"{position.view.size:,}; draw a cropped part"
        )


def notebook_picture(position: Position, answer: Drawable) -> str | None:
    """None makes Jupyter fall back on the repr."""
    return str(to_svg(position, answer)) if position.view.size <= MOST_CELLS else None


def _heat(chance: float) -> _Look:
    if chance in (0, 1):
        return _LOOKS[Verdict.MINE if chance else Verdict.SAFE]._replace(text=percent(chance))
    red, green, blue = (_HEAT_LOW + (_HEAT_HIGH - _HEAT_LOW) * chance).astype(int)
    return _Look(f"#{red:02x}{green:02x}{blue:02x}", percent(chance))


class _Picture:
    def __init__(self, position: Position, answer: Drawable) -> None:
        self.position, self.answer = position, answer
        self.root = ElementTree.Element(
            "svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "sans-serif"}
        )
        self._add("rect", width="100%", height="100%", fill=_PAPER)
        self.legend: dict[str, tuple[_Look, str]] = {}
        rows, cols = position.shape
        for col in range(cols):
            self._text(_MARGIN + (col + 0.5) * _SIDE, _MARGIN - 12, str(col), 11, _LABEL)
        for row in range(rows):
            self._text(_MARGIN - 14, _MARGIN + (row + 0.5) * _SIDE, str(row), 11, _LABEL)
            for col in range(cols):
                self._cell((row, col))
        if isinstance(answer, Reason | Contradiction):
            meaning = "clue of the reason" if isinstance(answer, Reason) else "clue that clashes"
            for clue in answer.clues:
                self._sign("outline", *self._corner(clue), _SIDE)
                self.legend[meaning] = _Look(_PAPER), "outline"

    def finish(self) -> Svg:
        rows, cols = self.position.shape
        width = max(_MARGIN + cols * _SIDE + 10, 300)
        x, y = _MARGIN, _MARGIN + rows * _SIDE + 12
        for meaning, (look, sign) in sorted(self.legend.items(), key=lambda entry: entry[1][1]):
            length = 40 + 7 * len(meaning)
            if x > _MARGIN and x + length > width:
                x, y = _MARGIN, y + _LEGEND_LINE
            self._square(x, y, 18, look, sign)
            self._text(x + 24, y + 9, meaning, 12, _INK, "start")
            x += length
        y += _LEGEND_LINE * bool(self.legend)
        # A bare array of probabilities does not say which count it was made with.
        source = getattr(self.answer, "position", self.position)
        if not (isinstance(self.answer, np.ndarray) and source.mine_limits.assumed):
            self._text(_MARGIN, y + 9, count_in_words(source), 12, _LABEL, "start")
            y += _LEGEND_LINE
        self.root.attrib |= {"width": str(width), "height": str(y), "viewBox": f"0 0 {width} {y}"}
        return Svg(ElementTree.tostring(self.root, encoding="unicode"))

    def _cell(self, cell: Cell) -> None:
        code, (x, y) = self.position.view[cell], self._corner(cell)
        if code == SHOWN_MINE:
            look = _Look(_INK, "*", _PAPER)
            self.legend["shown mine"] = look, ""
        else:
            look = (
                self._hidden(cell)
                if code == HIDDEN
                else _Look(_PAPER, str(code), _INK if code else _LABEL)
            )
        self._square(x, y, _SIDE, look)
        verdicts = self.answer if isinstance(self.answer, Verdicts) else None
        if self.position.flags[cell]:
            wrong = verdicts is not None and verdicts.is_safe[cell]
            meaning, sign = ("wrong flag", "wrong flag") if wrong else ("flag", "flag")
            self._sign(sign, x, y, _SIDE, look.ink)
            self.legend[meaning] = _CLOSED, sign
        if verdicts and verdicts.is_by_count[cell]:
            self._sign("dot", x, y, _SIDE, look.ink)
            self.legend["rests on the mine count"] = _CLOSED, "dot"

    def _hidden(self, cell: Cell) -> _Look:
        answer = self.answer
        if isinstance(answer, Verdicts) or (isinstance(answer, Reason) and cell == answer.cell):
            verdict = answer.verdict if isinstance(answer, Reason) else answer[cell]
            assert verdict
            self.legend[verdict] = _LOOKS[verdict], ""
            return _LOOKS[verdict]
        if answer is None or isinstance(answer, Reason | Contradiction):
            self.legend["hidden"] = _CLOSED, ""
            return _CLOSED
        for chance, meaning in (0, "safe"), (0.1, "low risk"), (0.9, "high risk"), (1, "mine"):
            self.legend[meaning] = _heat(chance)._replace(text=""), ""
        return _heat(float(answer[cell[0]][cell[1]]))

    def _corner(self, cell: Cell) -> tuple[int, int]:
        return _MARGIN + cell[1] * _SIDE, _MARGIN + cell[0] * _SIDE

    def _square(self, x: int, y: int, side: int, look: _Look, sign: str = "") -> None:
        self._add("rect", x=x, y=y, width=side, height=side, fill=look.fill, stroke="#9aa0a8")
        if look.text:
            size = side // 2 if len(look.text) == 1 else 10
            self._text(x + side / 2, y + side / 2, look.text, size, look.ink)
        self._sign(sign, x, y, side)

    def _sign(self, sign: str, x: int, y: int, side: int, ink: str = _INK) -> None:
        if sign == "outline":
            box = {"x": x + 1, "y": y + 1, "width": side - 2, "height": side - 2}
            self._add("rect", **box, fill="none", stroke=_OUTLINE, stroke_width=3)
        if sign == "dot":
            self._add("circle", cx=x + side - 5, cy=y + side - 5, r=2.5, fill=ink)
        if sign.endswith("flag"):
            self._add("path", d=f"M{x + 3} {y + 13}v-10l7 3l-7 3", fill=ink, stroke=ink)
        if sign == "wrong flag":
            self._add("path", d=f"M{x} {y + side}l{side} {-side}", stroke=ink, stroke_width=1.5)

    def _text(
        self, x: float, y: float, text: str, size: int, ink: str, anchor: str = "middle"
    ) -> None:
        attributes = {"x": x, "y": y + 0.35 * size, "font_size": size, "text_anchor": anchor}
        self._add("text", **attributes, fill=ink).text = text

    def _add(self, tag: str, /, **attributes: object) -> ElementTree.Element:
        spelled = {key.replace("_", "-"): str(value) for key, value in attributes.items()}
        return ElementTree.SubElement(self.root, tag, spelled)
