"""Why a cell is what it is: a list of steps, from which the sentences are made."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from deduce.drawing.picture import Picture
from deduce.drawing.svg import for_notebook
from deduce.grid import Cell, Mask, Source, clues_and_regions
from deduce.position import Position, picture_of
from deduce.regions import titled
from deduce.results.arguments import Deduction, MissedCount, Naming, Supposition, sentences
from deduce.results.verdicts import Verdict
from deduce.wording import counted


@dataclass(frozen=True)
class Step:
    """`mines` and `safe` follow from `clues`, `regions`, what is revealed and the earlier steps.

    They take the mine count too if `uses_count`.
    """

    clues: list[Cell]
    mines: list[Cell]
    safe: list[Cell]
    uses_count: bool
    regions: list[int]
    _deductions: list[Deduction] = field(repr=False, compare=False)
    _naming: Naming = field(repr=False, compare=False)

    def __str__(self) -> str:
        return sentences(self._deductions, self._naming)

    def __repr__(self) -> str:
        decided = f"{counted(len(self.mines), 'mine')} and {len(self.safe)} safe"
        return f"<Step: {decided}{_basis(self)}>"


@dataclass(frozen=True, eq=False, repr=False)
class Reason:
    """`clues` and `regions` prove the verdict, with the count if `uses_count`.

    A region is given by its place in the position's list. The last of `steps` decides the cell. An
    unknown cell has no clues or steps, but two whole layouts that fit and differ on it.
    """

    position: Position
    cell: Cell
    verdict: Verdict
    clues: list[Cell]
    with_mine: Mask | None = None
    without_mine: Mask | None = None
    steps: list[Step] = field(default_factory=list)
    regions: list[int] = field(default_factory=list)

    @property
    def uses_count(self) -> bool:
        return any(step.uses_count for step in self.steps)

    def describe(self, origin: Cell = (0, 0)) -> str:
        """The reason in words. For a window of a larger board, `origin` is its first cell."""
        deductions = [deduction for step in self.steps for deduction in step._deductions]
        naming = Naming(self.position.shape, origin, self.cell if len(deductions) == 1 else None)
        cell = naming.cell(self.cell)
        if self.verdict == Verdict.UNKNOWN:
            return (
                f"{cell} is unknown: one layout that fits has a mine there, and another has none."
            )
        claim = "a mine" if self.verdict == Verdict.MINE else "safe"
        return f"{cell} is {claim}. {sentences(deductions, naming)}"

    def __str__(self) -> str:
        return self.describe()

    def __repr__(self) -> str:
        basis = "" if self.with_mine is not None else _basis(self)
        return f"<Reason: {self.cell} {self.verdict}{basis}>"

    def _picture(self) -> Picture:
        """The cell, and the cells that the steps decide on the way to it."""
        cells = {verdict: np.zeros(self.position.shape, bool) for verdict in Verdict}
        cells[self.verdict][self.cell] = True
        mines, safe, unknown = cells.values()
        for step in self.steps[:-1]:
            for cell in step.mines:
                mines[cell] = True
            for cell in step.safe:
                safe[cell] = True
        return picture_of(self.position)._replace(
            mines=mines,
            safe=safe,
            unknown=unknown,
            outlined=self.clues,
            regions=titled(self.position.regions, self.regions),
            outline_means="clue of the reason",
        )

    def _repr_svg_(self) -> str | None:
        return for_notebook(self._picture())


def steps_of(deductions: Sequence[Deduction], shape: tuple[int, int]) -> list[Step]:
    """A step for each deduction.

    A step cannot list a cell beyond the edge of a cropped position. So the clues that decided
    one count among those of the later steps, and a deduction of only such cells joins the next.
    """
    naming, steps = Naming(shape), []
    beyond_the_edge: set[Source] = set()
    told: list[Deduction] = []
    for deduction in deductions:
        told.append(deduction)
        clues = beyond_the_edge | {clue.source for clue in deduction.clues}
        mines, safe = naming.inside(deduction.mines), naming.inside(deduction.safe)
        if len(mines + safe) < len(deduction.mines | deduction.safe):
            beyond_the_edge = clues
        if mines or safe:
            cells, regions = clues_and_regions(clues)
            steps.append(Step(cells, mines, safe, _uses_count(deduction), regions, told, naming))
            told = []
    return steps


def _uses_count(deduction: Deduction) -> bool:
    return isinstance(deduction, Supposition) and isinstance(deduction.refutation, MissedCount)


def _basis(why: Step | Reason) -> str:
    regions = f", {counted(len(why.regions), 'region')}" * bool(why.regions)
    return f" by {counted(len(why.clues), 'clue')}{regions}{' and the count' * why.uses_count}"
