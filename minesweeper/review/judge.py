"""What a move was, by what was visible before it. Reviews and kind games both ask here."""

import math
from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

import deduce
from deduce.limits import watching
from deduce.playing import is_toss
from minesweeper.engine.neighbours import HIDDEN, MINE, Cell, Mask, Numbers

Judgement: TypeAlias = Literal[
    "first", "proven", "forced_guess", "needless_guess", "blunder", "unjudged"
]

TIME_LIMIT = 5.0


class Judged(NamedTuple):
    """`risk` is the exact chance to hit a mine. Only a guess is `unavoidable` or not."""

    judgement: Judgement
    risk: float | None = None
    unavoidable: bool | None = None

    @property
    def had_to_be_made(self) -> bool:
        """Whether it is a guess that no better play could have done without."""
        return self.judgement == "forced_guess" or bool(self.unavoidable)

    @property
    def was_a_gamble(self) -> bool:
        """Whether it is a guess that could have waited for a cell that was proven safe."""
        return self.judgement == "needless_guess" and not self.unavoidable


class Judge:
    """Follows a game's view, and asks the solver only about moves that are not yet proven safe."""

    def __init__(self, view: Numbers, mines: int, time_limit: float | None) -> None:
        self._time_limit = time_limit
        self._latest = deduce.Analysis(view, mines=mines)
        self._news: dict[Cell, int] = {}
        self._proven_safe: Mask = np.zeros(view.shape, bool)
        self._started = bool((view != HIDDEN).any())

    @property
    def analysis(self) -> deduce.Analysis:
        if self._news:
            self._latest, self._news = self._latest.reveal(self._news), {}
        return self._latest

    def see(self, shown: Mapping[Cell, int]) -> None:
        """Take in the clues that a move uncovered."""
        self._news |= shown
        self._started |= bool(shown)

    def judged(self, cells: list[Cell], flags: list[Cell]) -> Judged:
        """Of opening these cells at once: a single one, or a chord's, which trusts these flags."""
        if not self._started:
            return Judged("first", 0.0)
        try:
            with watching(self._time_limit):
                return self._judged(cells, flags)
        except deduce.LimitReached:
            return Judged("unjudged")

    def riskiest(self, cells: list[Cell]) -> Cell:
        chances = self.analysis.probabilities()
        return max(cells, key=lambda cell: chances[cell])

    def _judged(self, cells: list[Cell], flags: list[Cell]) -> Judged:
        if self._are_proven_safe(cells):
            return Judged("proven", 0.0)
        verdicts = self.analysis.verdicts()
        if any(verdicts.is_mine[cell] for cell in cells):
            return Judged("blunder", 1.0)
        riskiest = self.riskiest(cells)
        risk = risk_alone = float(self.analysis.probabilities()[riskiest])
        if len(cells) > 1:
            # A chord is safe exactly if all its flags are right.
            if not (chance := self._chance_of_all_mines(flags)):
                return Judged("blunder", 1.0)
            risk = 1 - chance
        # A chord is a mere toss only if it risks no more than that one cell does.
        toss = math.isclose(risk, risk_alone) and is_toss(self.analysis, riskiest)
        return Judged("needless_guess" if verdicts.is_safe.any() else "forced_guess", risk, toss)

    def _are_proven_safe(self, cells: list[Cell]) -> bool:
        if not all(self._proven_safe[cell] for cell in cells):
            try:
                self._proven_safe = self.analysis.verdicts().is_safe
            except deduce.LimitReached as limit:
                # One hard corner must not leave every easy move beside it unjudged.
                self._proven_safe = self._proven_safe | limit.is_safe
                if not all(self._proven_safe[cell] for cell in cells):
                    raise
        return all(self._proven_safe[cell] for cell in cells)

    def _chance_of_all_mines(self, cells: list[Cell]) -> float:
        """By the chain rule: each cell's chance, given that those before it are mines."""
        analysis, chance = self.analysis, 1.0
        for cell in cells:
            if chance and (given := float(analysis.probabilities()[cell])) < 1:
                analysis, chance = analysis.reveal({cell: MINE}), chance * given
        return chance
