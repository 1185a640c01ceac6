"""RAWVF, the text format that converters and recorders write."""

import re

import numpy as np

from deduce import FormatError
from minesweeper.engine.neighbours import Mask
from minesweeper.replays import modes
from minesweeper.replays.mouse import Event
from minesweeper.replays.recording import Recording, checked_size, cut_off, damaged, other_rules

_SIGNS = re.compile(rb"(?:^|\r|\xef\xbb\xbf)[ \t]*(rawvf_version|width|board|events):", re.I | re.M)
_TIME = r"-?[0-9]{1,9}(?:[.,][0-9]{1,9})?"
_PLACE = r"(-?[0-9]{1,9}) (-?[0-9]{1,9})"
# The cell before the pixels is optional, and only repeats them.
_MOUSE = re.compile(rf"({_TIME}) ([lrm][cr]|sc|mv)[-0-9 ]*\( ?{_PLACE} ?\)(?: ?\([lrm]*\))?")
_CLUE = re.compile(rf"(?:{_TIME} )?number([0-8]) {_PLACE}")
_OTHER = re.compile(
    rf"(?:({_TIME}) )?(mt|start|won|lost|boom|blast|nonstandard|s[xy]"
    r"|closed|flag|pressed|questionmark|pressedqm)(?: [-0-9 ()lrm]*)?"
)
_OTHER_RULES = ("Autoflag", "Lawnmower", "ElmarTechnique", "NonoMouse", "SuperFlag")
_ENDINGS = {"won": True, "win": True, "lost": False, "loss": False, "boom": False, "blast": False}
_MODES = {"": 0, "classic": 0, "normal": 0, "standard": 0, "upk": 1, "cheat": 2, "density": 3}

Line = tuple[int, str]


def recognises(data: bytes) -> bool:
    signs = {sign.lower() for sign in _SIGNS.findall(data[:200_000])}
    return b"rawvf_version" in signs or (b"board" in signs and len(signs) > 1)


def parse(data: bytes) -> Recording:
    text = data.decode("utf-8-sig", "replace")
    lines = [(n, " ".join(line.split())) for n, line in enumerate(text.splitlines(), 1)]
    lines = [(number, line) for number, line in lines if line]
    titles = [line.lower() for _, line in lines]
    if "board:" not in titles:
        raise cut_off()
    board_at = titles.index("board:")
    # Some recorders leave out the line `Events:`. The first event then ends the board.
    after = range(board_at + 1, len(lines))
    events_at = next((at for at in after if re.search("events:|[0-9] [a-z]", titles[at])), 0)
    if not events_at:
        raise cut_off()
    options = _Options(lines[:board_at])
    for rule in _OTHER_RULES:
        if options.is_on(rule):
            raise other_rules(f"{rule} on")
    if (options.number("Lives") or 1) > 1:
        raise other_rules("several lives")
    stated_3bv, won = options.figure("BBBV"), _ENDINGS.get(options.text("Status").lower())
    recording = Recording(
        _layout(lines[board_at + 1 : events_at], options),
        [],
        ("passes", "clears", "stops"),
        player=options.text("Player").encode(),
        mode=_MODES.get(options.text("Mode").lower(), modes.NO_RULE),
        question_marks=options.is_on("Marks"),
        left_chords=options.is_on("SuperClick"),
        three_bv=None if stated_3bv is None else int(stated_3bv),
        won=won,
        seconds=options.figure("Time"),
        notes=options.notes,
        slack=1.1,  # some programs start their clock at 1, and web sites time it themselves
    )
    events = lines[events_at + (titles[events_at] == "events:") :]
    marks = _add_events(recording, events, options.number("SquareSize") or 16)
    if "nonstandard" in marks:  # it was given up
        recording.over = False
    elif "start" in marks or recording.won is not None or options.text("Time"):
        recording.over = True
    return recording


class _Options:
    def __init__(self, lines: list[Line]) -> None:
        parts = [(number, *line.partition(":")) for number, line in lines]
        self._given = {key.strip().lower(): (n, value.strip()) for n, key, _, value in parts}
        self.notes: list[str] = []

    def text(self, key: str) -> str:
        return self._given.get(key.lower(), (0, ""))[1]

    def is_on(self, key: str) -> bool:
        return self.text(key).lower() == "on"

    def figure(self, key: str) -> float | None:
        """A number that the moves give too, and so can be done without."""
        try:
            return self.number(key)
        except FormatError:
            self.notes.append(f"The file's {key} is no number, so that of its moves is used.")
            return None

    def number(self, key: str) -> float | None:
        if not (value := self.text(key)):
            return None
        if value.startswith("-") or not re.fullmatch(_TIME, value):
            line = self._given[key.lower()][0]
            raise FormatError(repr(value[:30]), f"a number after {key}:", line, 1)
        return _decimal(value)


def _decimal(text: str) -> float:
    return float(text.replace(",", "."))


def _layout(lines: list[Line], options: _Options) -> Mask:
    cols = len(lines[0][1]) if lines else 0
    checked_size(len(lines), cols)
    for number, row in lines:
        if len(row) != cols or row.strip("*0"):
            raise FormatError(repr(row[:30]), f"a row of {cols} cells, each * or 0", number, 1)
    layout = np.array([[sign == "*" for sign in row] for _, row in lines])
    for key, actual in (("Height", len(lines)), ("Width", cols), ("Mines", layout.sum())):
        if options.number(key) not in (None, actual):
            raise damaged(f"it states {key}: {options.text(key)}, but its board has {actual}")
    return layout


def _add_events(recording: Recording, lines: list[Line], cell_pixels: float) -> set[str]:
    """Fill in the events, the clues shown and the result. Give the names of the other lines."""
    marks = set()
    for number, line in lines:
        line = line.lower()
        if mouse := _MOUSE.fullmatch(line):
            time, action, x, y = mouse.groups()
            cell = int(int(y) // cell_pixels), int(int(x) // cell_pixels)
            if action != "mv":
                recording.events.append(Event(action, cell, _decimal(time)))
        elif clue := _CLUE.fullmatch(line):
            recording.shown[int(clue[3]) - 1, int(clue[2]) - 1] = int(clue[1])
        elif other := _OTHER.fullmatch(line):
            recording.won = _ENDINGS.get(other[2], recording.won)
            marks.add(other[2])
            if other[2] == "mt":
                recording.events.append(Event("mt", (0, 0), 0.0))
        else:
            raise FormatError(repr(line[:30]), "an event such as 1.25 lc 3 1 (36 6)", number, 1)
    return marks
