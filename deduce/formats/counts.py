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
_LEFT = r"left|remaining|to go|unflagged"
_TOTAL = r"total|count|num(?:ber)?(?: of)?|no\. of|n|in all|altogether"
_QUALIFIER = rf"(?:{_LEFT}|{_TOTAL})"
_NUMBER = r"(?P<number>-?[0-9]{1,9})(?:\s?(?:/|of)\s?(?P<whole>[0-9]{1,9}))?(?![0-9%x]|[.,][0-9])"
_BOUND = r"(?:(?P<bound>at most|up to|at least) )?"
# "Mines left: 7" and "7 mines left", each as a clause of its own and not amid a sentence.
_NOUN_FIRST = re.compile(
    rf"(?i)(?<![a-z])(?:{_QUALIFIER}[ _]?){{0,2}}{_MINES}(?:[ _]?\(?{_QUALIFIER}\)?){{0,2}}"
    r"""[*"']*+(?:\s*+[:=]|\s++(?:is|be)\b|(?=\s++[0-9]++\s*+(?:$|[,;|)])))[\s*"']*+"""
    rf"{_BOUND}{_NUMBER}"
)
_NUMBER_FIRST = re.compile(
    r"(?i)(?:^|[^\w\s]|\s\s|[0-9]\s|\b(?:with|has|are|is|contains|and|board|grid|total of)\s)\s?"
    rf"{_BOUND}(?<![\w.]){_NUMBER}\s?(?:(?:{_QUALIFIER}|hidden) )?{_MINES}"
    rf"(?: (?:are |in )?{_QUALIFIER})?"
    r"(?=\s*+(?:$|[^\w\s])|\s\s|\s(?:and|on (?:the|this) (?:board|grid|field))\b)"
)
_OTHER_COUNT = re.compile(
    r"(?i)(?:found|flagged|marked|adjacent|neighbou?ring|hit|max|min|per)[ _]$"
)


class Statement(NamedTuple):
    """`kind` is total, left, bare (which may be either), at most or at least."""

    line: Line
    number: int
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
    for line, number, kind in chain.from_iterable(map(_statements_in, words)):
        low, high = {
            "total": (number, number),
            "left": (number + placed, number + placed),
            "bare": (number, number + flags),
            "at most": (0, number),
            "at least": (number, position.view.size),
        }[kind]
        least, most = max(least, low), high if most is None else min(most, high)
        if least > most or least > position.view.size:
            expected = f"one count that {position.view.size} cells can hold; correct or remove it"
            raise line.error(f"the count in {quoted(line.text.strip(), 40)}", expected)
        notes.append(f"Line {line.number} gives the mine count: {MineLimits(least, most)}.")
        if kind == "left" and placed:
            notes[-1] += f" That is the {number} left and the {placed} marked."
        elif least < most and kind == "bare":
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
        if match["whole"]:
            yield Statement(line, int(match["whole"]), "total")
            continue
        is_total = re.search(r"total|count|num|no\. |\bn ?mine|in all|altog", words)
        is_total = is_total or re.search(r"[0-9] ?[x×] ?[0-9]", text)  # noqa: RUF001
        kind = "left" if re.search(_LEFT, words) else "total" if is_total else "bare"
        bound = (match["bound"] or "").lower().replace("up to", "at most")
        yield Statement(line, int(match["number"]), bound or kind)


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
