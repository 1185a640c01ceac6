"""The mine count that a text states, in our own last line or in the words around a board."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from deduce.formats.lines import Line, quoted
from deduce.formats.passages import Passage
from deduce.grid import SHOWN_MINE
from deduce.position import SIDES, MineLimits, Position, density, with_limits

_OWN = re.compile(
    r"# mine count: (?:no limit|(?P<kind>exactly|at most|at least) (?P<n>[0-9]{1,18})"
    r"|(?P<low>[0-9]{1,18}) to (?P<high>[0-9]{1,18})|density (?P<density>[-0-9.e]{1,30})"
    r"|(?=cropped))(?P<rest>, assumed|cropped| \([a-z:, ]+\)|)\s*$"
)
_MINES = r"(?:mines?|bombs?|💣)"
_LEFT = r"left|remain(?:ing)?|to go|unflagged"
_TOTAL = r"total|count|num(?:ber)?(?: of)?|no\. of|n|in all|altogether"
_QUALIFIER = rf"(?:{_LEFT}|{_TOTAL})"
_DIGITS = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9})"
# One number, a range, or a part of the whole.
_NUMBER = (
    rf"(?P<number>-?{_DIGITS})(?:(?:-| to | or )(?P<upper>{_DIGITS})"
    rf"|\s?(?:/|of)\s?(?P<whole>{_DIGITS}))?+(?![0-9%x]|[.,][0-9]| (?:cells|squares|tiles)\b(?!:))"
)
_BOUND = r"(?:(?P<bound>at most|up to|no more than|at least) )?"
# "Mines left: 7" and "7 mines left", each as a clause of its own and not amid a sentence.
_NOUN_FIRST = re.compile(
    rf"(?i)(?<![a-z])(?:{_QUALIFIER}[ _]?){{0,2}}{_MINES}(?:[ _]?\(?{_QUALIFIER}\)?){{0,2}}"
    r"""[*"']*+(?:\s*+[:=]|\s++(?:is|be)\b|(?=\s++[0-9]++\s*+(?:$|[,;|)])))[\s*"']*+"""
    rf"{_BOUND}{_NUMBER}"
)
_NUMBER_FIRST = re.compile(
    r"(?i)(?:^|[^\w\s]|\s\s|[0-9]\s|"
    r"(?<![0-9] )\b(?:with|has|are|is|contains|and|board|grid|total of|find (?:the|all))\s)\s?"
    rf"{_BOUND}(?<![\w.]){_NUMBER}\s?(?:(?:{_QUALIFIER}|hidden) )?{_MINES}"
    rf"(?: (?:are |in )?(?:{_QUALIFIER}|hidden))?"
    r"(?=\s*+(?:$|[^\w\s])|\s\s|\s(?:and|[io]n (?:the|this) (?:board|grid|field))\b)"
)
_OTHER_COUNT = re.compile(
    r"(?i)(?:found|flagged|marked|adjacent|neighbou?ring|hit|max|min|per)[ _]$"
)


class Statement(NamedTuple):
    """`kind` is total, left, or bare, which may be either. `high` is None for no upper end."""

    line: Line
    low: int
    high: int | None
    kind: str


def words_by_board(passages: list[Passage], below: list[Line]) -> list[list[Line]]:
    """The words that may give each board's count. Between two boards, they go with the lower one,
    unless they are our own last line, or the first board has no count above it and the last has
    one below."""
    are_below = not any(map(is_statement, passages[0].above)) and any(map(is_statement, below))
    found = [[*passage.within] for passage in passages]
    for index, passage in enumerate(passages):
        for line in passage.above:
            is_beside = line.number == passage.lines[0].number
            goes_up = index and not is_beside and (are_below or _OWN.match(line.text))
            found[index - bool(goes_up)].append(line)
    found[-1] += below
    return found


def is_statement(line: Line) -> bool:
    return bool(_OWN.match(line.text)) or any(_statements_in(line))


def with_stated_count(position: Position, words: Sequence[Line]) -> Position:
    """The position under all that the words say of its count, each with a note."""
    if own := [line for line in words if _OWN.match(line.text)]:
        return _with_own(position, own[-1])
    flags = int(np.count_nonzero(position.flags))
    placed = flags + int(np.count_nonzero(position.view == SHOWN_MINE))
    limits, notes = position.mine_limits, []
    least, most = (0, None) if limits.assumed else (limits.min, limits.max)
    added = {"total": (0, 0), "left": (placed, placed), "bare": (0, flags)}
    for line, number, high, kind in chain.from_iterable(map(_statements_in, words)):
        low = number + added[kind][0]
        high = position.view.size if high is None else high + added[kind][1]
        least, most = max(least, low), high if most is None else min(most, high)
        if least > most or least > position.view.size:
            expected = f"one count that {position.view.size} cells can hold; correct or remove it"
            raise line.error(f"the count in {quoted(line.text.strip(), 40)}", expected)
        notes.append(f"Line {line.number} gives the mine count: {MineLimits(least, most)}.")
        if kind == "left" and placed and low == high:
            notes[-1] += f" That is the {number} left and the {placed} marked."
        elif least < most and kind == "bare" and flags:
            notes[-1] += " It may be the total, or what the flags leave; --mines N settles that."
    if notes:
        position = with_limits(position, MineLimits(least, most), False)
        position.notes += list(dict.fromkeys(notes))
    return position


def _statements_in(line: Line) -> Iterator[Statement]:
    text = line.text.strip()[:1000]
    if not re.search(_MINES, text, re.IGNORECASE):
        return
    found = [m for m in _NOUN_FIRST.finditer(text) if not _OTHER_COUNT.search(text[: m.start()])]
    for match in found or _NUMBER_FIRST.finditer(text):
        words = match[0].lower().replace("_", " ")
        low = int((match["whole"] or match["number"]).replace(",", ""))
        high = int(match["upper"].replace(",", "")) if match["upper"] else low
        is_total = re.search(r"total|count|num|no\. |\bn ?mine|in all|altog", words)
        is_total = is_total or re.search(r"[0-9] ?[x×] ?[0-9]", text)  # noqa: RUF001
        is_left = re.search(_LEFT, words) and not match["whole"]
        kind = (
            "left"
            if is_left
            else "total"
            if is_total or match["whole"] or match["bound"]
            else "bare"
        )
        if "at least" in words:
            yield Statement(line, low, None, kind)
        else:
            yield Statement(line, 0 if match["bound"] else low, high, kind)


def _with_own(position: Position, line: Line) -> Position:
    own = _OWN.match(line.text)
    assert own
    sides = [side for side in SIDES if side in own["rest"] or "cropped" in own["rest"]]
    least = 0 if own["kind"] == "at most" else int(own["n"] or own["low"] or 0)
    most = None if own["kind"] == "at least" else own["n"] or own["high"]
    try:
        limits = MineLimits(least, None if most is None else int(most), "assumed" in own["rest"])
        if limits.max is not None and limits.max < least:
            raise ValueError("the lower end comes first")
        limits = density(float(own["density"])) if own["density"] else limits
        return with_limits(position, limits, sides)
    except ValueError as error:
        raise line.error(quoted(line.text, 60), f"a mine count; {error}") from None
