"""The kinds of argument that a step or a contradiction is made of, and the words for each.

An argument is data. One that decides cells has `mines` and `safe`, and every one has `clues`.
"""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, TypeAlias

from deduce.grid import Cell, Source
from deduce.wording import counted, listed, name

# How clues miss the mine count: they need more mines, leave room for fewer, or either.
Miss: TypeAlias = Literal["more", "fewer", "other"]
Cells: TypeAlias = frozenset[Cell]

# A longer argument is summed up, not told step by step.
MOST_TOLD = 16


class Clue(NamedTuple):
    """A clue or a region as a step finds it: it still needs `need` mines among `cells`."""

    source: Source
    number: int
    need: int
    cells: Cells
    title: str = ""  # of a region

    @property
    def has(self) -> str:
        return "holds" if self.title else "touches"

    def needs(self) -> str:
        return f"needs {counted(self.need, 'mine' if self.need == self.number else 'more mine')}"


class Naming(NamedTuple):
    """How to name the cells of a board whose first cell is called `origin`.

    The `subject` has just been named, so a supposition calls it "it".
    """

    shape: tuple[int, int]
    origin: Cell = (0, 0)
    subject: Cell | None = None

    def inside(self, cells: Collection[Cell]) -> list[Cell]:
        rows, cols = self.shape
        return sorted((row, col) for row, col in cells if 0 <= row < rows and 0 <= col < cols)

    def cell(self, cell: Cell) -> str:
        return name((cell[0] + self.origin[0], cell[1] + self.origin[1]))

    def cells(self, cells: Collection[Cell]) -> str:
        inside = self.inside(cells)
        names = _first_few([self.cell(cell) for cell in inside[:MOST_TOLD]], len(inside), "cell")
        if outside := len(cells) - len(inside):
            names.append(f"{counted(outside, 'cell')} beyond the edge")
        return listed(names)

    def clue(self, clue: Clue) -> str:
        if isinstance(clue.source, tuple):
            return f"the {clue.number} at {self.cell(clue.source)}"
        return clue.title

    def clues(self, clues: Sequence[Clue]) -> str:
        return listed(_first_few(list(map(self.clue, clues[:MOST_TOLD])), len(clues), "clue"))

    def decided(self, mines: Cells, safe: Cells) -> str:
        findings = [(mines, "is a mine", "are mines"), (safe, "is safe", "are safe")]
        return ", and ".join(
            f"{self.cells(cells)} {one if len(cells) == 1 else many}"
            for cells, one, many in findings
            if cells
        )


class OneClue(NamedTuple):
    """A clue that has all its mines, or no cell to spare."""

    clues: tuple[Clue]
    mines: Cells
    safe: Cells

    def words(self, naming: Naming) -> str:
        (clue,) = self.clues
        if self.mines:
            cause = f"{clue.needs()} and has just {counted(clue.need, 'hidden cell')} left"
        elif clue.number:
            cause = "already has its mine" + "s" * (clue.number > 1)
        else:
            cause = f"{clue.has} no mine"
        return f"{naming.clue(clue)} {cause}, so {naming.decided(self.mines, self.safe)}"


class TwoClues(NamedTuple):
    """The first clue needs all that the second allows in the cells that they share."""

    clues: tuple[Clue, Clue]
    mines: Cells
    safe: Cells

    def words(self, naming: Naming) -> str:
        big, small = self.clues
        among = f"among {naming.cells(big.cells & small.cells)}"
        if self.mines:
            cause = f", but {naming.clue(small)} allows only {small.need} {among}"
        else:
            cause = f" {among}, which is all that {naming.clue(small)} can take"
        decided = naming.decided(self.mines, self.safe)
        return f"{naming.clue(big)} {big.needs()}{cause}, so {decided}"


class PlainMines(NamedTuple):
    """Mines that a player sees at a glance, as each has a clue with no cell to spare."""

    clues: tuple[Clue, ...]
    mines: Cells
    safe: Cells = frozenset()

    def words(self, naming: Naming) -> str:
        have = "has" if len(self.clues) == 1 else "have"
        clues = naming.clues(self.clues)
        return f"{naming.decided(self.mines, self.safe)}, as {clues} {have} no cell to spare"


class Clash(NamedTuple):
    """One clue that cannot be met, or a first that needs more than a second allows."""

    clues: tuple[Clue] | tuple[Clue, Clue]

    def words(self, naming: Naming) -> str:
        big, small = self.clues[0], self.clues[-1]
        if big is not small:
            shared = big.cells & small.cells
            least = big.need - len(big.cells - shared)
            wanted = "a mine at" if len(shared) == 1 else f"{counted(least, 'mine')} among"
            allowed = f"allows only {small.need} there" if small.need else "forbids it"
            objection = f"{naming.clue(small)} {allowed}"
            return f"{naming.clue(big)} needs {wanted} {naming.cells(shared)}, and {objection}"
        if big.need < 0:
            return (
                f"{naming.clue(big)} {big.has} {counted(big.number - big.need, 'mine')}, too many"
            )
        left = f"only {naming.cells(big.cells)}" if big.cells else "no hidden cell"
        return f"{naming.clue(big)} {big.needs()} but has {left} left"


class NoWay(NamedTuple):
    """Clues that clash in a way that steps of one or two clues do not reach."""

    clues: tuple[Clue, ...]

    def words(self, naming: Naming) -> str:
        return f"no way of placing mines would satisfy {naming.clues(self.clues)} together"


class MissedCount(NamedTuple):
    """Clues that cannot be met together with the mine count, which `limits` spells out."""

    clues: tuple[Clue, ...]
    miss: Miss
    limits: str

    def words(self, naming: Naming) -> str:
        given = f"with {naming.clues(self.clues)} satisfied, " if self.clues else ""
        outcome = {
            "more": "would hold more mines than the count",
            "fewer": "would have room for fewer mines than the count",
            "other": "could not hold the count of mines",
        }[self.miss]
        return f"{given}the board {outcome} ({self.limits})"


class AlreadyShown(NamedTuple):
    """An open cell that was said to show something else."""

    cell: Cell
    shown: int
    said: int

    def words(self, naming: Naming) -> str:
        return f"{naming.cell(self.cell)} already shows {self.shown}, so it cannot show {self.said}"


# Why nothing fits: steps that end in a Clash, or one argument that sums it up.
Refutation: TypeAlias = list[OneClue | TwoClues | Clash] | NoWay | MissedCount | AlreadyShown


class Supposition(NamedTuple):
    """One cell, decided by refuting its opposite."""

    clues: tuple[Clue, ...]
    mines: Cells
    safe: Cells
    refutation: Refutation

    def words(self, naming: Naming) -> str:
        (cell,) = self.mines | self.safe
        is_subject = cell == naming.subject
        supposed = f"{'it' if is_subject else naming.cell(cell)} were "
        supposed += "safe" if self.mines else "a mine"
        decided = "" if is_subject else naming.decided(self.mines, self.safe)
        if not isinstance(self.refutation, list):
            return f"if {supposed}, {self.refutation.words(naming)}{decided and f'. So {decided}'}"
        steps = sentences(self.refutation, naming)
        return f"suppose {supposed}. {steps} That cannot be{decided and f', so {decided}'}"


Deduction: TypeAlias = OneClue | TwoClues | PlainMines | Supposition


def sentences(arguments: Sequence[Deduction | Clash], naming: Naming) -> str:
    told = (argument.words(naming) for argument in arguments)
    return " ".join(f"{words[0].upper()}{words[1:]}." for words in told)


def _first_few(names: list[str], count: int, noun: str) -> list[str]:
    return names + [counted(count - len(names), f"more {noun}")] * (count > len(names))
