"""The coach. It gets a Sight, which is only what the player sees, and never the game."""

import threading
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

import deduce
from deduce.limits import watching
from deduce.wording import name, percent
from minesweeper.engine.neighbours import HIDDEN, MINE, Cell, Mask
from minesweeper.play.sight import Sight

Chances: TypeAlias = NDArray[np.float64]

TIME_LIMIT = 10.0
NO_ODDS = "On a field this big the coach sees only the part around you, so it has no exact odds."


class Advice(NamedTuple):
    text: str
    cell: Cell | None = None
    verdict: deduce.Verdict = deduce.Verdict.UNKNOWN
    clues: frozenset[Cell] = frozenset()
    played: frozenset[Cell] = frozenset()  # what a move that is looked back on opened


class Turn(NamedTuple):
    """Moves for the bot to make. With none, it has stopped."""

    text: str
    to_open: list[Cell]
    to_flag: list[Cell]


class Coach:
    """Answers from one Analysis a position, which builds on the last. Any thread may ask."""

    def __init__(self) -> None:
        self._last: tuple[Sight, deduce.Analysis] | None = None
        self._lock = threading.Lock()

    def hint(self, sight: Sight) -> Advice:
        if sight.any_cell_is_safe:
            return Advice("Open any cell: the first click is safe.")
        with watching(TIME_LIMIT):
            if advice := self.next_safe(sight):
                return advice
            if sight.mines is None:
                return Advice(f"No cell here is proven safe. {NO_ODDS}")
            move = self._analysis(sight).best_move()
        return Advice(f"No cell is proven safe. {move}", move.cell)

    def next_safe(self, sight: Sight) -> Advice | None:
        analysis = self._analysis(sight)
        with watching(TIME_LIMIT):
            # Flags that are proven right count as mines, as they do for the player.
            if sight.flags.any() and (right := _cells(analysis.verdicts().is_mine & sight.flags)):
                analysis = analysis.reveal(dict.fromkeys(right, MINE))
            if not (reason := analysis.next_safe()):
                return None
        wrong = f" The flag at {name(sight.on_field(reason.cell))} is wrong."
        text = reason.describe(origin=sight.corner) + wrong * bool(sight.flags[reason.cell])
        clues = frozenset(map(sight.on_field, reason.clues))
        return Advice(text, sight.on_field(reason.cell), reason.verdict, clues)

    def odds(self, sight: Sight) -> Chances:
        return self._analysis(sight).probabilities(time_limit=TIME_LIMIT)

    def bot_turn(self, sight: Sight) -> Turn:
        if sight.any_cell_is_safe:
            return Turn("The bot opens a corner.", [sight.corner], [])
        analysis = self._analysis(sight)
        with watching(TIME_LIMIT):
            verdicts = analysis.verdicts()
            to_open = [sight.on_field(cell) for cell in verdicts.safe]
            to_flag = [sight.on_field(cell) for cell in _cells(verdicts.is_mine & ~sight.flags)]
            if to_open or to_flag:
                return Turn("The bot plays what is proven.", to_open, to_flag)
            if sight.mines is None:
                return Turn(f"The bot stops: nothing more can be proven here. {NO_ODDS}", [], [])
            move = analysis.best_move()
        text = f"The bot guesses {name(move.cell)}, at {percent(move.risk)} risk."
        return Turn(text, [move.cell], [])

    def _analysis(self, sight: Sight) -> deduce.Analysis:
        with self._lock:
            if self._last and _follows(sight, self._last[0]):
                earlier, analysis = self._last
                if opened := _cells(sight.view != earlier.view):
                    analysis = analysis.reveal({cell: sight.view[cell] for cell in opened})
            else:
                cropped = sight.mines is None
                position = deduce.Position(sight.view, mines=sight.mines, cropped=cropped)
                analysis = deduce.Analysis(position)
            self._last = sight, analysis
            return analysis


def _follows(sight: Sight, earlier: Sight) -> bool:
    """Whether it shows all that the earlier one did, of the same part of such a field."""
    frames = {(s.corner, s.view.shape, s.mines) for s in (sight, earlier)}
    return len(frames) == 1 and bool(
        ((earlier.view == HIDDEN) | (earlier.view == sight.view)).all()
    )


def _cells(mask: Mask) -> list[Cell]:
    return [(row, col) for row, col in np.argwhere(mask).tolist()]
