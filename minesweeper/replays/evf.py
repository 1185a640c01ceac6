"""EVF 0 to 4, the replays of Metasweeper, and its sets of them."""

from contextlib import suppress

import numpy as np

from deduce import FormatError
from minesweeper.engine.neighbours import Mask
from minesweeper.replays.board import Flood
from minesweeper.replays.mouse import Event
from minesweeper.replays.recording import Recording, damaged
from minesweeper.replays.stream import Stream

_COMPLETED, _TRANSCODED = 0x80, 0x08
_ACTIONS = dict(enumerate(("lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m"), 2))
_END, _MOVED, _RESTART, _NUMBER, _TEXT, _PAUSE = 0, 1, 81, 200, 201, 255
_END_WITHOUT_CHECKSUM = 255  # before version 4
_GAME_EVENTS, _BOARD_EVENTS = range(81, 100), range(100, 200)


def recognises(data: bytes) -> bool:
    """There is no signature, so the header must make sense, and not as that of an MBF layout."""
    if len(data) < 10 or data[0] > 4 or data[1] & 0x07:
        return False
    as_mbf = int.from_bytes(data[2:4])
    if as_mbf <= data[0] * data[1] and len(data) == 4 + 2 * as_mbf:
        return False
    has_settings = data[0] >= 3
    if has_settings and data[2] & 0x1F:
        return False
    rows, cols, mines, cell_pixels, mode = Stream(data, 2 + has_settings).numbers("BBHBB")
    return mines < rows * cols and cell_pixels >= 5 and mode in (0, 255)


def is_set(data: bytes) -> bool:
    """Whether the first name and size in it are followed by a game."""
    name_end = data.find(0, 3, 1000)
    return data[:1] == b"\0" and name_end > 0 and recognises(data[name_end + 5 : name_end + 15])


def games_of_set(data: bytes) -> list[bytes]:
    stream, games = Stream(data), []
    (checksum,) = stream.numbers("xH")
    while stream.left:
        stream.until_zero()  # its name
        games.append(stream.read(stream.number(4)))
        stream.read(checksum)
    return games


def parse(data: bytes) -> Recording:
    if data[0] == 4:
        return _version_4(data)
    if data[0] < 2:
        # ms_toollib writes version 2, with its eighth string, and calls it version 0.
        with suppress(FormatError):
            return _before_version_4(data, strings=7)
    return _before_version_4(data, strings=8)


def _before_version_4(data: bytes, strings: int) -> Recording:
    stream = Stream(data, 2 + (data[0] == 3))
    rows, cols, count, cell_pixels, mode, three_bv = stream.numbers("BBHBHH")
    millis = stream.number(3)
    _, player, *_ = [stream.until_zero() for _ in range(strings)]
    layout, events = _layout(stream, rows, cols, count), []
    while (code := stream.read(1)[0]) not in (_END, _END_WITHOUT_CHECKSUM):
        if code == _MOVED:
            stream.read(7)
        elif code in _ACTIONS:
            seconds, (x, y) = stream.number(3) / 1000, stream.numbers("HH")
            events.append(Event(_ACTIONS[code], (y // cell_pixels, x // cell_pixels), seconds))
        else:
            raise damaged("an event is unreadable")
    stream.read(32 * (code == _END))
    # Only its end tells a misplaced reading, or a damaged code, from a game that was given up.
    if stream.left and not (events and data[1] & _COMPLETED):
        raise damaged("it goes on after its last event")
    return _recording(data[1], layout, events, player, mode, three_bv, millis)


def _version_4(data: bytes) -> Recording:
    stream = Stream(data)
    summary, rows, cols, count, cell_pixels = stream.numbers("xBxBBHB")
    mode, three_bv, millis = stream.numbers("HHI18x")
    for _ in range(3 if summary & _TRANSCODED else 1):  # the program, converter and encoding
        stream.until_zero()
    # The player, competition and unique name end in a zero; the draft specification differs.
    player, _, _ = (stream.until_zero() for _ in range(3))
    stream.read(stream.number(2))  # the device
    layout = _layout(stream, rows, cols, count)
    for _ in range(stream.number(2)):  # the names of its own measures
        stream.until_zero()
    events = _events(stream, cell_pixels)
    stream.read(stream.number(2))  # the checksum
    return _recording(summary, layout, events, player, mode, three_bv, millis)


def _recording(
    summary: int,
    layout: Mask,
    events: list[Event],
    player: bytes,
    mode: int,
    three_bv: int,
    millis: int,
) -> Recording:
    """Metasweeper has no question marks, whatever its settings byte says of them.

    A game that was restarted need not be marked as one, so only a win is sure to be over.
    """
    won = True if summary & _COMPLETED else None
    floods: tuple[Flood, ...] = "stops", "passes", "clears"
    return Recording(
        layout, events, floods, player, mode, three_bv=three_bv, won=won, seconds=millis / 1000
    )


def _layout(stream: Stream, rows: int, cols: int, count: int) -> Mask:
    bits = np.frombuffer(stream.read(-(-rows * cols // 8)), np.uint8)
    layout = np.unpackbits(bits, count=rows * cols).reshape(rows, cols).astype(bool)
    if np.count_nonzero(layout) != count:
        raise damaged("its layout does not hold the mines that it states")
    return layout


def _events(stream: Stream, cell_pixels: int) -> list[Event]:
    """Times and places are each given as a change from the event before."""
    events, restarted = [], False
    millis = x = y = 0
    while (code := stream.read(1)[0]) != _END:
        if code == _MOVED or code in _ACTIONS or code in _BOARD_EVENTS:
            wait, right, down = stream.numbers("Bhh")
            millis, x, y = millis + wait, x + right, y + down
            if code in _ACTIONS and not restarted:
                cell = y // cell_pixels, x // cell_pixels
                events.append(Event(_ACTIONS[code], cell, millis / 1000))
            continue
        millis += stream.number(2 if code == _PAUSE else 1)
        restarted |= code == _RESTART
        if code == _NUMBER:
            stream.read(10)
        elif code == _TEXT:
            stream.read(2)
            stream.until_zero()
        elif code != _PAUSE and code not in _GAME_EVENTS:
            raise damaged("an event is unreadable")
    return events
