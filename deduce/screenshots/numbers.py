"""Which numbers stand around the board, and beside which signs?"""

import collections
import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deduce.screenshots import lettering
from deduce.screenshots.grid import Grid
from deduce.screenshots.lettering import CLOCK, HEIGHT, ICON, MINE
from deduce.screenshots.lines import Boxes, lines_around
from deduce.screenshots.pixels import Pixels, resized, size_of

# Lengths along a line are in digits' heights.
_MOST_READ = 250  # of all lines together, which bounds the time
_SIGN_REACH = 5  # from a number's end to the middle of its sign
_LETTER_STEP, _DIGIT_STEP = 0.9, 1.4  # the most from one character of a word to the next
_ZOOMS = 0.85, 0.95, 0.78  # the digits' share of their outlines' height, at each look
_SIGNS = MINE + CLOCK + ICON
_NUMBER = re.compile(r"(?:.*:)?(\d+)/(\d+)|-?\d+")  # after a label's colon, "?:06" may be a time


class Number(NamedTuple):
    value: int
    over: int | None  # the 40 of "3/40"
    sign: str | None  # MINE or CLOCK, if one belongs to it
    is_display: bool  # of three or more seven-segment digits
    x: float  # the middle of its first digit, in the picture's pixels
    top: int
    height: int


class _Word(NamedTuple):
    text: str
    start: float  # the middles of its first and last characters, from the line's left end
    end: float
    has_segments: bool


def numbers_around(image: Pixels, grid: Grid) -> list[Number]:
    """A number may be listed more than once, as lines overlap."""
    by_edges, by_colour = lines_around(image, grid)
    displays = by_colour[(_lengths(by_colour) > 1) & (_lengths(by_colour) < 3)]
    lit = [number for number in _numbers(image, displays, by_colour=True) if number.is_display]
    return [*_numbers(image, by_edges, by_colour=False), *lit]


def _lengths(lines: Boxes) -> NDArray[np.float64]:
    return (lines[:, 2] - lines[:, 0]) / (lines[:, 3] - lines[:, 1])


def _numbers(image: Pixels, lines: Boxes, by_colour: bool) -> Iterator[Number]:
    """Those that read the same at two sizes of three. A sign, too, must be seen twice."""
    lines = lines[np.cumsum(_lengths(lines) + 2) < _MOST_READ]
    # Most lines are words, which a glance without their surroundings shows.
    glances = _read(image, lines, by_colour, _DIGIT_STEP, _ZOOMS[0])
    has_digits = [any(_has_digits(word.text) for word in words) for words in glances]
    lines, margin = lines[has_digits], 2 if by_colour else _SIGN_REACH + 2
    looks = (_read(image, lines, by_colour, margin, zoom) for zoom in _ZOOMS)
    for line, *readings in zip(lines, *looks, strict=True):
        seen = collections.defaultdict(list)
        for words in readings:
            for number in _in_line(words, line, size_of(image)):
                seen[number.value, number.over].append(number)
        for alike in seen.values():
            signs = [number.sign for number in alike]
            sign = CLOCK if CLOCK in signs else MINE if signs.count(MINE) > 1 else None
            if len(alike) > 1:
                yield alike[-1]._replace(sign=sign)


def _in_line(words: list[_Word], line: Boxes, size: tuple[int, int]) -> Iterator[Number]:
    left, top, right, bottom = line.tolist()
    height = bottom - top
    for at, word in enumerate(words):
        start, end = left + word.start * height, left + word.end * height
        is_display = word.has_segments and len(word.text) >= 3 and "/" not in word.text
        # The picture's edge may have taken a digit, or a part of each.
        is_whole = is_display or height < start <= end < size[0] - height
        is_whole &= top > 1 and bottom < size[1]
        if (match := _NUMBER.fullmatch(word.text)) and start < right and left < end and is_whole:
            value, over = (int(match[1]), int(match[2])) if match[1] else (int(match[0]), None)
            yield Number(value, over, _sign_of(words, at), is_display, start, top, height)


def _has_digits(text: str) -> bool:
    return any(map(str.isdigit, text))


def _read(
    image: Pixels, lines: Boxes, by_colour: bool, margin: float, zoom: float
) -> Iterator[list[_Word]]:
    """The words of each line and its margins. The strips go through the network as one."""
    if not len(lines):
        return
    strips = []
    for left, top, right, bottom in lines:
        height, middle = (bottom - top) * zoom, (top + bottom - 1) / 2
        box = left - margin * height, middle - height, right + margin * height, middle + height
        strips.append(resized(image, (round((box[2] - box[0]) / height * HEIGHT), 2 * HEIGHT), box))
    ends = np.cumsum([0] + [strip.shape[1] for strip in strips]) / HEIGHT
    strip = np.concatenate(strips, axis=1)
    if by_colour:  # as red on black, with no grey frame to outshine the lit segments
        strip = np.ptp(strip, axis=2, keepdims=True) * np.array([1, 0, 0], np.uint8)
    characters = lettering.characters(strip)
    for start, end in itertools.pairwise(ends):
        yield _words(
            [c._replace(x=(c.x - start - margin) * zoom) for c in characters if start < c.x < end]
        )


def _words(characters: list[lettering.Character]) -> list[_Word]:
    words: list[_Word] = []
    for symbol, x, has_segments in characters:
        if words and _goes_on(words[-1].text, symbol, x - words[-1].end):
            last = words.pop()
            words.append(
                _Word(last.text + symbol, last.start, x, last.has_segments or has_segments)
            )
        else:
            words.append(_Word(symbol, x, x, has_segments))
    return words


def _goes_on(text: str, symbol: str, step: float) -> bool:
    """Digits join even across a space, since half a number would be a wrong one."""
    if text in _SIGNS or symbol in _SIGNS or text.endswith(f"{lettering.LETTER}:"):
        return False
    return step < (_LETTER_STEP if lettering.LETTER in (text[-1], symbol) else _DIGIT_STEP)


def _sign_of(words: list[_Word], at: int) -> str | None:
    """Signs stand all before their numbers or all after them, so in "clock 14 mine 99" the 14 is
    the clock's. A number has a sign only if what stands on its other side is spoken for."""

    def beside(at: int, way: int) -> str:
        first = min(at, at + way)
        is_near = (
            0 <= first < len(words) - 1 and words[first + 1].start - words[first].end < _SIGN_REACH
        )
        return words[at + way].text if is_near else ""

    for way in (-1, 1):
        sign, rival = beside(at, way), beside(at, -way)
        if sign in (MINE, CLOCK) and (
            not rival or _has_digits(rival) or _has_digits(beside(at - way, -way))
        ):
            return sign
    return None
