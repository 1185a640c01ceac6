"""EVF 3 and 4, the replays of Metasweeper."""

import numpy as np

from minesweeper.replays.mouse import Event
from minesweeper.replays.recording import Recording, damaged, layout_of, other_rules
from minesweeper.replays.stream import Stream, mouse_events, parsed_by

_COMPLETED, _TRANSCODED = 0x80, 0x08
_RECURSIVE_MODES = range(11, 17)
_ACTIONS = dict(enumerate(("lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m"), 2))
_END, _MOVED, _NUMBER, _TEXT, _PAUSE = 0, 1, 200, 201, 255
_GAME_EVENTS, _BOARD_EVENTS = range(81, 100), range(100, 200)


def recognises(data: bytes) -> bool:
    """There is no signature, so the header must make sense, and not as that of an MBF layout."""
    if len(data) < 10 or data[0] not in (3, 4) or data[1] & 0x07 or data[2] & 0x1F:
        return False
    as_mbf = int.from_bytes(data[2:4])
    if as_mbf <= data[0] * data[1] and len(data) == 4 + 2 * as_mbf:
        return False
    rows, cols, mines, cell_pixels = Stream(data[3:8]).numbers("BBHB")
    return mines < rows * cols and cell_pixels >= 5 and data[8] in (0, 255)


def parse(data: bytes) -> Recording:
    if int.from_bytes(data[8:10]) in _RECURSIVE_MODES:
        raise other_rules("recursive chords or flags")
    recording = _version_3(data) if data[0] == 3 else _version_4(data)
    # Metasweeper has no question marks, whatever its settings byte says of them.
    recording.won = True if data[1] & _COMPLETED else None
    recording.over = True
    return recording


def _version_3(data: bytes) -> Recording:
    from sweeping_view.evf import EVFReplay

    parsed = parsed_by(EVFReplay, data)
    return Recording(
        layout_of(parsed.rows, parsed.cols, parsed.mines),
        mouse_events(parsed, parsed.cell_size),
        ("stops", "passes", "clears"),
        player=parsed.user_identifier,
        three_bv=parsed.bbbv,
        seconds=parsed.timeth / 1000,
    )


def _version_4(data: bytes) -> Recording:
    stream = Stream(data)
    summary, rows, cols, count, cell_pixels, stated, millis = stream.numbers("xBxBBHB2xHI18x")
    for _ in range(3 if summary & _TRANSCODED else 1):  # the program, converter and encoding
        stream.until_zero()
    # The player, competition and unique name end in a zero; the draft specification differs.
    player, _, _ = (stream.until_zero() for _ in range(3))
    stream.read(*stream.numbers("H"))  # the device
    bits = np.frombuffer(stream.read(-(-rows * cols // 8)), np.uint8)
    layout = np.unpackbits(bits, count=rows * cols).reshape(rows, cols).astype(bool)
    if np.count_nonzero(layout) != count:
        raise damaged("its layout does not hold the mines that it states")
    for _ in range(*stream.numbers("H")):  # the names of its own measures
        stream.until_zero()
    events = _events(stream, cell_pixels)
    stream.read(*stream.numbers("H"))  # the checksum
    return Recording(
        layout,
        events,
        ("stops", "passes", "clears"),
        player=player.decode("utf-8", "replace"),
        three_bv=stated,
        seconds=millis / 1000,
    )


def _events(stream: Stream, cell_pixels: int) -> list[Event]:
    """Times and places are each given as a change from the event before."""
    events = []
    millis = x = y = 0
    while (code := stream.read(1)[0]) != _END:
        millis += int.from_bytes(stream.read(2 if code == _PAUSE else 1))
        if code == _MOVED or code in _ACTIONS or code in _BOARD_EVENTS:
            right, down = stream.numbers("hh")
            x, y = x + right, y + down
            if code in _ACTIONS:
                cell = y // cell_pixels, x // cell_pixels
                events.append(Event(_ACTIONS[code], cell, millis / 1000))
        elif code == _NUMBER:
            stream.read(10)
        elif code == _TEXT:
            stream.read(2)
            stream.until_zero()
        elif code != _PAUSE and code not in _GAME_EVENTS:
            raise damaged("an event is unreadable")
    return events
