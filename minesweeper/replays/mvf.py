"""MVF, the replays of Minesweeper Clone, which hold the state of the mouse and not its events."""

from math import cos, sin, sqrt
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from deduce import FormatError
from minesweeper.replays.board import Flood
from minesweeper.replays.mouse import Event
from minesweeper.replays.recording import Recording, cut_off, damaged, layout_of
from minesweeper.replays.stream import Stream

# A row for each state: the left, right and middle button, x, y and the milliseconds.
States: TypeAlias = NDArray[np.int64]

_SIGNATURE, _NO_SIGNATURE = b"\x11M", b"\0\0"
# By the last digit of the year in the signature: where the body begins, and an event's bytes.
_VERSIONS = {b"5": (74, 5), b"8": (74, 5), b"6": (71, 6), b"7": (71, 6)}
_MODIFIED = b"8"  # which shows the layout beforehand, whatever mode it states
_MODES = {1: 0, 2: 3, 3: 1, 4: 2}  # classic, density, UPK and cheat, by the numbers of EVF
_UPK = 3
_OLD_SIZES = (b"\x08\x08", b"\x10\x10", b"\x1e\x10")
_FLOODS: tuple[Flood, ...] = ("passes", "stops", "clears")
_CELL_PIXELS = 16
_CHECKSUM = 32


def recognises(data: bytes) -> bool:
    if data.startswith(_SIGNATURE):
        return data[27:28] in _VERSIONS or data.startswith(b"\x11Minesweeper Clone")
    if data.startswith(_NO_SIGNATURE) and len(data) >= 16:
        month, day, hour, minute, second, mode = Stream(data, 7).numbers("BB2xBBBxB")
        return month <= 12 and day <= 31 and hour < 24 and max(minute, second) < 60 and 0 < mode < 5
    # The oldest begin just as an MBF layout does, but go on with a state in their first second.
    events = 6 + 2 * int.from_bytes(data[2:4])
    first = data[events : events + 8]
    is_state = len(first) == 8 and first[0] <= 1 and first[1] < 100 and first[2] < 8
    return data[:2] in _OLD_SIZES and is_state and len(data) >= events + 8 + 13


def parse(data: bytes) -> Recording:
    if data.startswith(_NO_SIGNATURE):
        return _body(Stream(data, 7), 5, b"")
    if not data.startswith(_SIGNATURE):
        return _headerless(data)
    if (year := Stream(data, 27).read(1)) not in _VERSIONS:
        raise FormatError("an MVF replay of an unknown version", "one of 2007 or earlier")
    start, event_size = _VERSIONS[year]
    return _body(Stream(data, start), event_size, year)


def _body(stream: Stream, event_size: int, year: bytes) -> Recording:
    (mode,) = stream.numbers("8xB")
    if mode not in _MODES:
        raise damaged("its mode is unreadable")
    three_bv = won = None
    if event_size == 5:
        seconds, hundredths, three_bv, solved = stream.numbers("HBHH6x")
        millis, won = 1000 * seconds + 10 * hundredths, 0 < three_bv == solved or None
    else:
        millis = stream.number(3)
    marks, cols, rows, count = stream.numbers("BBBH")
    layout = layout_of(rows, cols, stream.cells(count, first=1))
    player, key = stream.read(stream.number()), stream.number(2)
    scrambled = np.frombuffer(stream.read(event_size * stream.number(3)), np.uint8)
    if 0 < stream.left < _CHECKSUM and year not in (b"", _MODIFIED):
        raise cut_off()
    return Recording(
        layout,
        _events(_unscrambled(scrambled.reshape(-1, event_size), key)),
        _FLOODS,
        player,
        _MODES[_UPK if year == _MODIFIED else mode],
        question_marks=bool(marks),
        three_bv=three_bv,
        won=won,
        over=True,
        seconds=millis / 1000,
        clock_starts_at_press=True,
    )


def _unscrambled(events: NDArray[np.uint8], key: int) -> States:
    """The key gives a digit to each bit of an event, and the bits belong in the digits' order."""
    a, b = sqrt(key), sqrt(key + 1000)
    c, d = sqrt(a + 1000), sqrt(b + 1000)
    values = cos(c + 1000), sin(sqrt(b)), cos(c), sin(sqrt(a) + 1000), cos(d), sin(d)
    size = events.shape[1]
    digits = "".join(f"{round(abs(value) * 10**8):08}"[-8:] for value in values[:size])
    bits = np.unpackbits(events, axis=1, bitorder="little")
    bits = bits[:, sorted(range(8 * size), key=digits.__getitem__)]
    widths = (1, 1, 1, 9, 9, 7, 10) if size == 5 else (1, 1, 1, 11, 11, 22)
    fields = np.split(bits, np.cumsum(widths), axis=1)[:-1]
    right, middle, left, y, x, *time = (
        field @ (1 << np.arange(field.shape[1], dtype=np.int64)) for field in fields
    )
    if size == 5:
        return np.column_stack([left, right, middle, x, y, 10 * time[0] + 1000 * time[1]])
    return np.column_stack([left, right, middle, x - 32, y - 32, time[0]])


def _headerless(data: bytes) -> Recording:
    """Of 0.96 and before. Nothing counts the states, and the game's time is found from the end."""
    stream = Stream(data)
    cols, rows, count = stream.numbers("BBH")
    layout = layout_of(rows, cols, stream.cells(count))
    (marks,) = stream.numbers("Bx")
    if not (data[-1:].isdigit() or data[-22:-21].isdigit()):
        tail = 125
    else:
        tail = 113 if data[-13:-10] == b"   " else 13
    if stream.left < tail + 8:
        raise cut_off()
    table = np.frombuffer(stream.read(stream.left - tail), np.uint8)
    seconds, hundredths = stream.numbers("HB")
    player = stream.read(100).rstrip(b" ") if tail > 100 else b""
    rows_of_8 = table[: table.size // 8 * 8].reshape(-1, 8).astype(np.int64)
    second, hundredth, buttons, x_high, x, y_high, y, _ = rows_of_8.T
    millis, stated = 1000 * second + 10 * hundredth, 1000 * seconds + 10 * hundredths
    pressed = buttons & 1, buttons >> 2 & 1, buttons >> 1 & 1
    states = np.column_stack([*pressed, x_high << 8 | x, y_high << 8 | y, millis])
    states = states[
        np.logical_and.accumulate((np.diff(millis, prepend=0) >= 0) & (millis <= stated))
    ]
    # In a file that lacks its end, other bytes are taken for the time.
    if not len(states) or stated - states[-1, -1] > 1000:
        raise cut_off()
    return Recording(
        layout,
        _events(states),
        _FLOODS,
        player,
        question_marks=bool(marks),
        over=True,
        seconds=stated / 1000,
        clock_starts_at_press=True,
    )


def _events(states: States) -> list[Event]:
    changes = np.diff(states[:, :3], axis=0, prepend=0)
    presses_then_releases = np.hstack([changes > 0, changes < 0])
    places, actions = presses_then_releases.nonzero()
    names = "lc", "rc", "mc", "lr", "rr", "mr"
    return [
        Event(names[action], (y // _CELL_PIXELS, x // _CELL_PIXELS), millis / 1000)
        for action, (x, y, millis) in zip(
            actions.tolist(), states[places, 3:].tolist(), strict=True
        )
    ]
