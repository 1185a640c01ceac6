"""A whole position worked through in words, as for an answer key."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deduce.core.knowledge import Knowledge
from deduce.core.proof import Proof
from deduce.core.rules import PROVEN_SAFE, UNDECIDED
from deduce.counting.mine_count import settle
from deduce.explaining.needed_clues import ClueFinder
from deduce.explaining.steps import knowing, next_step, prove, read_clues
from deduce.grid import Cell, cells_of
from deduce.limits import checkpoint
from deduce.position import Position
from deduce.results.arguments import Cells, Clue, Deduction, Miss, Naming, Supposition, sentences

# The shortest argument is sought among this many cells.
_CANDIDATES = 40
_MOST_UNDER_A_CLUE = 8


class Told(NamedTuple):
    """A step in words, and the cells that it decides."""

    words: str
    mines: list[Cell]
    safe: list[Cell]


def solution(position: Position) -> Iterator[Told]:
    """Steps that reach every verdict. Each takes the earlier ones as known, and is an easiest."""
    settled, known = settle(Proof.begin(Knowledge(position))), Knowledge(position)
    naming = Naming(position.shape)
    clues = read_clues(position, known, [*known.open_clues()[0].tolist(), *known.open_regions()])
    while left := cells_of(known.where(UNDECIDED) & ~settled.where(UNDECIDED)):
        checkpoint()
        if not known.mines_left()[1]:
            rest = "the last cell is" if len(left) == 1 else "all the remaining cells are"
            yield Told(f"No mine is left to find, so {rest} safe.", [], left)
            return
        easy = next_step(clues)
        for step in [easy] if easy else _hard_steps(position, clues, known, settled, left):
            words, mines, safe = sentences([step], naming), step.mines, step.safe
            if isinstance(step, Supposition) and (alike := _alike(step, left)):
                others = naming.cells(alike)
                if len(alike) > _MOST_UNDER_A_CLUE:
                    others = f"each undecided cell{' away from those clues' * bool(step.clues)}"
                words += f" The same goes for {others}."
                mines, safe = (mines | alike, safe) if mines else (mines, safe | alike)
            yield Told(words, sorted(mines), sorted(safe))
            known.mark({known.index(cell): cell in mines for cell in mines | safe})
            clues = [clue for clue in knowing(clues, mines, safe) if clue.cells]


def _alike(step: Supposition, left: list[Cell]) -> Cells:
    """The other cells that lie under just the same of the step's clues, and so share its proof."""
    (cell,) = step.mines | step.safe
    return frozenset(
        other
        for other in left
        if other != cell
        and all((other in clue.cells) == (cell in clue.cells) for clue in step.clues)
    )


def _hard_steps(
    position: Position, clues: list[Clue], known: Knowledge, settled: Knowledge, left: list[Cell]
) -> Sequence[Deduction]:
    """Decide the cell that takes the fewest clues, and without the count if any cell can be."""
    finder, groups = ClueFinder(known), known.groups()
    proof = Proof(known.copy(), groups, known.budget(groups))
    proof.prove()
    indices = list(map(known.index, left))
    by_clues = [index for index in indices if proof.knowledge.state[index] != UNDECIDED]

    def basis(index: int) -> tuple[list[int], Miss | None]:
        opposite = {index: bool(settled.state[index] == PROVEN_SAFE)}
        if by_clues:
            return finder.local_clash(index, opposite), None
        return finder.count_clash(opposite)

    bases = {index: basis(index) for index in (by_clues or indices)[:_CANDIDATES]}
    target = min(bases, key=lambda index: len(bases[index][0]))
    needed, miss = bases[target]
    sources = set(map(known.source, needed))
    used = [clue for clue in clues if clue.source in sources]
    return prove(position, used, known.cell(target), settled.state[target] != PROVEN_SAFE, miss)
