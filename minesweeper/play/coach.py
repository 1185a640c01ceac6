"""The coach. It gets a Sight, which is only what the player sees, and never the game."""

import re
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

import deduce
from deduce.grid import SHOWN_MINE, cells_of
from deduce.wording import name, percent
from minesweeper.engine.neighbours import Cell, Mask
from minesweeper.play.sight import Sight

Chances: TypeAlias = NDArray[np.float64]
TIME_LIMIT = 10.0
NO_ODDS = "On a field this big the coach sees only the part around you, so it has no exact odds."


def _position(sight: Sight, shown: Mask | None = None) -> deduce.Position:
    view = sight.view if shown is None else np.where(shown, np.int8(SHOWN_MINE), sight.view)
    return deduce.Position(view, flags=sight.flags, mines=sight.mines, cropped=sight.mines is None)


def _verdicts(sight: Sight) -> deduce.Verdicts:
    return deduce.classify(_position(sight), time_limit=TIME_LIMIT)


class Advice(NamedTuple):
    text: str
    cell: Cell | None = None
    verdict: deduce.Verdict = deduce.Verdict.UNKNOWN
    clues: frozenset[Cell] = frozenset()


class Turn(NamedTuple):
    """Moves for the bot to make. With none, it has stopped."""

    text: str
    to_open: list[Cell]
    to_flag: list[Cell]


def hint(sight: Sight) -> Advice:
    if sight.any_cell_is_safe:
        return Advice("Open any cell: the first click is safe.")
    # Flags that are proven right count as mines, as they do for the player: reasons stay short.
    position = _position(sight, shown=_verdicts(sight).is_mine & sight.flags)
    if reason := deduce.hint(position, time_limit=TIME_LIMIT):
        wrong = " Its flag is wrong." * bool(sight.flags[reason.cell])
        return _advice(sight, reason, after=wrong)
    if sight.mines is None:
        return Advice(f"Nothing can be proven here. {NO_ODDS}")
    move = deduce.best_move(position, time_limit=TIME_LIMIT)
    risk = f"where the chance of a mine is {percent(move.risk)}"
    return Advice(f"Nothing can be proven. The best guess is {name(move.cell)}, {risk}.", move.cell)


def odds(sight: Sight) -> Chances:
    return deduce.probabilities(_position(sight), time_limit=TIME_LIMIT)


def bot_turn(sight: Sight) -> Turn:
    verdicts = _verdicts(sight)
    to_open = [sight.on_field(cell) for cell in verdicts.safe]
    to_flag = [sight.on_field(cell) for cell in cells_of(verdicts.is_mine > sight.flags)]
    if to_open or to_flag:
        return Turn("The bot plays what is proven.", to_open, to_flag)
    if sight.any_cell_is_safe:
        return Turn("The bot opens a corner.", [sight.corner], [])
    if sight.mines is None:
        return Turn(f"The bot stops: nothing more can be proven here. {NO_ODDS}", [], [])
    move = deduce.best_move(_position(sight), time_limit=TIME_LIMIT)
    return Turn(
        f"The bot guesses {name(move.cell)}, at {percent(move.risk)} risk.", [move.cell], []
    )


class Coach:
    hint, odds, bot_turn = staticmethod(hint), staticmethod(odds), staticmethod(bot_turn)


def post_mortem(sight: Sight, exploded: Cell) -> Advice:
    """Whether the loss could have been avoided, from the sight before the last move."""
    verdicts = _verdicts(sight)
    cell = exploded[0] - sight.corner[0], exploded[1] - sight.corner[1]
    known = f"{name(exploded)} was a proven mine. " * bool(verdicts.is_mine[cell])
    if verdicts.safe:
        nearest = min(verdicts.safe, key=lambda c: abs(c[0] - cell[0]) + abs(c[1] - cell[1]))
        position = _position(sight, shown=verdicts.is_mine & sight.flags)
        reason = deduce.explain(position, nearest, time_limit=TIME_LIMIT)
        return _advice(sight, reason, before=f"{known}A safe move existed: ")
    if sight.mines is None:
        return Advice(f"{known}No cell nearby was proven safe. {NO_ODDS}")
    if not verdicts.is_unknown.any():
        return Advice("Every closed cell was a mine.")
    chances, best = odds(sight), deduce.best_move(_position(sight), time_limit=TIME_LIMIT)
    text = f"{known}No cell was proven safe." if known else "Bad luck: no cell was proven safe."
    text += "" if known else f" Your risk was {percent(chances[cell])}."
    if chances[cell] < best.risk + 0.005:
        return Advice(text)
    return Advice(
        f"{text} The best guess was {name(best.cell)}, at {percent(best.risk)}.", best.cell
    )


def _advice(sight: Sight, reason: deduce.Reason, before: str = "", after: str = "") -> Advice:
    def renamed(match: re.Match[str]) -> str:
        return name(sight.on_field((int(match[1]), int(match[2]))))

    # A reason names cells by their place in the window.
    words = re.sub(r"\((\d+),(\d+)\)", renamed, str(reason))
    clues = frozenset(map(sight.on_field, reason.clues))
    return Advice(before + words + after, sight.on_field(reason.cell), reason.verdict, clues)
