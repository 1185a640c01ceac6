"""The state machine that turns mouse events into moves, for every format."""

from typing import NamedTuple

from minesweeper.engine.neighbours import Cell
from minesweeper.engine.record import Kind, Move
from minesweeper.replays.board import Board


class Event(NamedTuple):
    """`action` has its RAWVF or EVF name.

    `lc`, `rc` and `mc` press the left, right and middle button, `lr`, `rr` and `mr` release it,
    and `l`, `r` and `m` do whichever is due. `cc` presses the second of two buttons, `sc` is a
    left press with Shift, `pf` a flag from before the game, and `mt` switches question marks.
    """

    action: str
    cell: Cell  # may lie off the board
    seconds: float


class Mouse:
    """A right press flags, a left release opens, and the first release of two buttons chords."""

    def __init__(self, board: Board, question_marks: bool, left_chords: bool) -> None:
        self.moves: list[Move] = []
        self.tries: list[Move] = []  # one for each click, even off the board
        self._board, self._question_marks, self._left_chords = board, question_marks, left_chords
        self._down: set[str] = set()
        self._chording = False
        self._chorded = False  # the left button is still down from a chord, and opens nothing
        self._idle_right: Move | None = None  # a press that did nothing may be half of a chord
        self._questioned: set[Cell] = set()

    def feed(self, event: Event) -> None:
        action = event.action
        if action in ("l", "r", "m"):
            action += "r" if action in self._down else "c"
        if action == "mt":
            self._question_marks = not self._question_marks
        elif action == "pf":
            self._click("flag", event)
        elif action == "cc":
            self._down |= {"l", "r"}
            self._chording = True
        elif action == "sc":
            self._down.add("l")
            self._chording = True
        elif action in ("lc", "rc", "mc"):
            self._press(action[0], event)
        else:
            self._release(action[0], event)

    def _press(self, button: str, event: Event) -> None:
        self._down.add(button)
        if self._down >= {"l", "r"}:
            self._chording = True
        elif button == "l":
            self._chorded = False
        elif button == "r" and self._down == {"r"}:
            self._idle_right = None if self._mark(event) else self.tries[-1]

    def _release(self, button: str, event: Event) -> None:
        # Some recordings begin with the release of the first click.
        pressed = button in self._down or not self._board.opened.any()
        self._down.discard(button)
        if self._chording or button == "m":
            if self._idle_right and self._idle_right is self.tries[-1]:
                self.tries.pop()
            self._chording, self._chorded = False, "l" in self._down
            self._click("chord", event)
        elif button == "l" and pressed and not self._chorded and not self._down:
            on_clue = self._board.holds(event.cell) and self._board.opened[event.cell]
            self._click("chord" if on_clue and self._left_chords else "open", event)
        self._idle_right = None

    def _mark(self, event: Event) -> bool:
        """Step a hidden cell from blank to flag, to question mark if they are on, to blank."""
        if event.cell in self._questioned and not self._board.opened[event.cell]:
            self._questioned.remove(event.cell)
            self._click("unflag", event)  # which changes nothing, as there is no flag
            return True
        flagged = self._board.holds(event.cell) and self._board.flags[event.cell]
        if flagged and self._question_marks:
            self._questioned.add(event.cell)
        return self._click("unflag" if flagged else "flag", event)

    def _click(self, kind: Kind, event: Event) -> bool:
        self.tries.append(move := Move(kind, event.cell, event.seconds))
        if changed := self._board.holds(move.cell) and self._board.play(move):
            self.moves.append(move)
        return changed
