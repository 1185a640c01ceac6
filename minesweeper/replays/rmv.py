"""RMV 1 and 2, the replays of Viennasweeper."""

import re

from deduce import FormatError
from minesweeper.replays.mouse import Event
from minesweeper.replays.recording import Recording, cut_off, damaged, layout_of
from minesweeper.replays.stream import Stream

_ACTIONS = dict(enumerate(("lc", "lr", "rc", "rr", "mc", "mr"), 2))
_TIMESTAMP, _MOVED, _NUDGED = 0, 1, 28
_LOST, _WON, _GIVEN_UP = 15, 16, 17
_CLUES = range(18, 27)
_OTHER_SQUARES = (*range(9, 15), 27)
_BOARD_IN_WINDOW = 12, 56  # version 1 gives places in the window, not on the board


def recognises(data: bytes) -> bool:
    return data.startswith(b"*rmv")


def parse(data: bytes) -> Recording:
    stream = Stream(data)
    (version,) = stream.numbers("4xH")
    if version not in (1, 2):
        raise FormatError(f"RMV version {version}", "version 1 or 2")
    length, *sizes, _, checksum = stream.numbers("I6HIH" if version == 1 else "2xI6HIH")
    if len(data) < length:
        raise cut_off()
    parts = [stream.read(size) for size in sizes]
    # Version 1 begins with the result as text, and version 2 ends with a program's own settings.
    result = parts.pop(0 if version == 1 else -1)
    _, names, board, preflags, settings = map(Stream, parts)
    cols, rows, count = board.numbers("4xBBH")
    flags = preflags.cells(preflags.number(2)) if preflags.left else []
    marks, mode = settings.numbers("BxBx")
    if version == 1:
        stated = re.findall(rb"#3BV:([0-9]{1,9})#", result)
        three_bv, cell_pixels, corner = int(stated[-1]) if stated else 0, 16, _BOARD_IN_WINDOW
    else:
        three_bv, cell_pixels = int.from_bytes(settings.read(2), "little"), settings.number()
        corner = 0, 0
    if not cell_pixels:
        raise damaged("its cells have no size")
    recording = Recording(
        layout_of(rows, cols, board.cells(count)),
        [Event("pf", cell, 0.0) for cell in flags],
        ("stops", "passes", "clears"),
        player=names.read(names.number()) if names.number(2) else b"",
        mode=mode,
        question_marks=bool(marks),
        three_bv=three_bv,
    )
    ending = _add_events(recording, stream, corner, cell_pixels)
    recording.won, recording.over = ending == _WON, ending != _GIVEN_UP
    recording.seconds = stream.number(3) / 1000
    stream.read(checksum)
    return recording


def _add_events(
    recording: Recording, stream: Stream, corner: tuple[int, int], cell_pixels: int
) -> int:
    """Fill in the events and the clues shown, and give the code that ends them."""
    while (code := stream.read(1)[0]) not in (_LOST, _WON, _GIVEN_UP):
        if code == _MOVED:
            stream.read(8)
        elif code in _ACTIONS:
            millis, (x, y) = stream.number(3), stream.numbers("xHH")
            cell = (y - corner[1]) // cell_pixels, (x - corner[0]) // cell_pixels
            recording.events.append(Event(_ACTIONS[code], cell, millis / 1000))
        elif code in _CLUES:
            col, row = stream.read(2)
            recording.shown[row, col] = code - _CLUES.start
        elif code == _NUDGED or code in _OTHER_SQUARES:
            stream.read(2)
        elif code == _TIMESTAMP:
            stream.read(4)
        else:
            raise damaged("an event is unreadable")
    return code
