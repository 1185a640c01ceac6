"""The save files of Simon Tatham's Mines: lines of `KEY :LENGTH:VALUE`."""

import re

from deduce import FormatError
from minesweeper import tatham
from minesweeper.engine.neighbours import Cell
from minesweeper.engine.record import Kind, Move
from minesweeper.replays.board import Board
from minesweeper.replays.recording import checked_size, cut_off, damaged
from minesweeper.replays.replay import Replay

_LINE = re.compile(r"([A-Z]+) *:([0-9]{1,9}):(.*)")
_SIZE = re.compile(r"([0-9]{1,9})(?:x([0-9]{1,9}))?")
_MOVE = re.compile(r"([OFC])([0-9]{1,9}),([0-9]{1,9})")
_STATES = ("MOVE", "SOLVE", "RESTART")


def recognises(data: bytes) -> bool:
    return data[:100].removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"SAVEFILE:")


def parse(data: bytes) -> Replay:
    entries = _entries(data.decode("utf-8-sig", "replace"))
    facts = dict(entries)
    if facts.get("GAME", "Mines") != "Mines":
        raise FormatError(f"a save file of {facts['GAME'][:30]!r}", "one of Mines")
    states = [(key, value) for key, value in entries if key in _STATES]
    if {"CPARAMS", "DESC", "STATEPOS"} - set(facts) or facts.get("NSTATES") != str(len(states) + 1):
        raise cut_off()
    size, kept = _SIZE.match(facts["CPARAMS"]), facts["STATEPOS"]
    if not size or kept not in map(str, range(1, len(states) + 2)):
        raise damaged("its size or its place among the moves is unreadable")
    rows, cols = int(size[2] or size[1]), int(size[1])
    checked_size(rows, cols)
    # A game begun from an ID has no private description, and its first click is made for it.
    layout, start = tatham.decode(rows, cols, facts.get("PRIVDESC", facts["DESC"]))
    public, first_click = tatham.decode(rows, cols, facts["DESC"])
    if (public != layout).any():
        raise damaged("it describes two layouts")
    states, notes = states[: int(kept) - 1], []
    keys = [key for key, _ in states]
    if "RESTART" in keys:
        after = len(keys) - keys[::-1].index("RESTART")
        states, keys, start = states[after:], keys[after:], first_click
        notes.append("The game was restarted, and only the last attempt is kept.")
    if "SOLVE" in keys:
        states = states[: keys.index("SOLVE")]
        notes.append("The moves end where the program was asked to solve the game.")
    moves = _moves(Board(layout, "stops"), start, [value for _, value in states])
    replay = Replay(layout, moves, notes=notes)
    deaths = re.match(r"D([0-9]{1,9})", facts.get("UI", ""))
    if deaths and (undone := int(deaths[1]) - replay.lost) > 0:
        losses = "loss was" if undone == 1 else "losses were"
        replay.notes.append(f"{undone} earlier {losses} taken back.")
    return replay


def _entries(text: str) -> list[tuple[str, str]]:
    entries = []
    for number, line in enumerate(text.splitlines(), 1):
        if line := line.strip():
            parts = _LINE.fullmatch(line)
            if not parts or len(parts[3]) != int(parts[2]):
                raise FormatError(repr(line[:30]), "a whole line of KEY:LENGTH:VALUE", number, 1)
            entries.append((parts[1], parts[3]))
    return entries


def _moves(board: Board, start: Cell | None, lines: list[str]) -> list[Move]:
    moves = []
    if start:
        lines = [f"O{start[1]},{start[0]}", *lines]
    for text in (text for line in lines for text in line.split(";")):
        parts = _MOVE.fullmatch(text)
        if not parts or not board.holds(cell := (int(parts[3]), int(parts[2]))):
            raise damaged(f"{text[:30]!r} is no move on its board")
        mark: Kind = "unflag" if board.flags[cell] else "flag"
        moves.append(
            Move("open" if parts[1] == "O" else "chord" if parts[1] == "C" else mark, cell)
        )
        board.play(moves[-1])
    return moves
