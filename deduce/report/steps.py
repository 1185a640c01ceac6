"""Retells a minimal set of clues as the steps that a player would take, one or two clues each."""

from itertools import permutations
from typing import NamedTuple

from deduce.grid import HIDDEN, SHOWN_MINE, Cell
from deduce.position import Position
from deduce.wording import counted, listed, name


class _Clue(NamedTuple):
    title: str
    number: int
    need: int
    cells: frozenset[Cell]

    def needs(self) -> str:
        return f"needs {counted(self.need, 'mine' if self.need == self.number else 'more mine')}"


def title(position: Position, clue: Cell) -> str:
    return f"the {position.view[clue]} at {name(clue)}"


class Walk:
    """`known` grows with each step, and `sentences` says why."""

    def __init__(self, position: Position, clues: list[Cell], target: Cell | None = None) -> None:
        self.position, self.target = position, target
        self.clues = [self._read(clue) for clue in clues]
        self.known: dict[Cell, bool] = {}
        self.sentences: list[str] = []

    def run(self) -> bool:
        """Step until the target is known or the clues clash; False if the steps run out first."""
        while self.target not in self.known:
            if clash := self._clash():
                self._say(clash)
                return True
            if not self._one_clue_step() and not self._two_clue_step():
                return False
        return True

    def learn(self, cells: frozenset[Cell], is_mine: bool) -> None:
        self.known.update(dict.fromkeys(cells, is_mine))
        self.clues = [
            clue._replace(
                need=clue.need - is_mine * len(clue.cells & cells), cells=clue.cells - cells
            )
            for clue in self.clues
        ]

    def _read(self, clue: Cell) -> _Clue:
        box = [(clue[0] + r, clue[1] + c) for r in (-1, 0, 1) for c in (-1, 0, 1)]
        beyond = HIDDEN if self.position.cropped else 0
        codes = {cell: self.position.view[cell] if self._inside(cell) else beyond for cell in box}
        number = int(self.position.view[clue])
        shown = [*codes.values()].count(SHOWN_MINE)
        hidden = frozenset(cell for cell in box if codes[cell] == HIDDEN)
        return _Clue(title(self.position, clue), number, number - shown, hidden)

    def _inside(self, cell: Cell) -> bool:
        rows, cols = self.position.shape
        return 0 <= cell[0] < rows and 0 <= cell[1] < cols

    def _names(self, cells: frozenset[Cell]) -> str:
        names = [name(cell) for cell in sorted(cells) if self._inside(cell)]
        if outside := len(cells) - len(names):
            names.append(f"{counted(outside, 'cell')} beyond the edge")
        return listed(names)

    def _say(self, sentence: str) -> None:
        self.sentences.append(f"{sentence[0].upper()}{sentence[1:]}.")

    def _conclude(self, cause: str, mines: frozenset[Cell], safe: frozenset[Cell]) -> None:
        self.learn(mines, True)
        self.learn(safe, False)
        results = []
        if mines:
            results.append(
                f"{self._names(mines)} {'is a mine' if len(mines) == 1 else 'are mines'}"
            )
        if safe:
            results.append(f"{self._names(safe)} {'is' if len(safe) == 1 else 'are'} safe")
        self._say(f"{cause}, so {', and '.join(results)}")

    def _clash(self) -> str | None:
        for clue in self.clues:
            if clue.need < 0:
                return f"{clue.title} touches {counted(clue.number - clue.need, 'mine')}, too many"
            if clue.need > len(clue.cells):
                left = f"only {self._names(clue.cells)}" if clue.cells else "no hidden cell"
                return f"{clue.title} {clue.needs()} but has {left} left"
        for big, small in permutations(self.clues, 2):
            shared = big.cells & small.cells
            least = big.need - len(big.cells - shared)
            if least > small.need:
                wanted = "a mine at" if len(shared) == 1 else f"{counted(least, 'mine')} among"
                allowed = f"allows only {small.need} there" if small.need else "forbids it"
                return (
                    f"{big.title} needs {wanted} {self._names(shared)}, and {small.title} {allowed}"
                )
        return None

    def _one_clue_step(self) -> bool:
        nothing: frozenset[Cell] = frozenset()
        for clue in self.clues:
            if clue.cells and not clue.need:
                cause = "already has its mine" + "s" * (clue.number > 1)
                cause = cause if clue.number else "touches no mine"
                self._conclude(f"{clue.title} {cause}", nothing, clue.cells)
                return True
            if clue.cells and clue.need == len(clue.cells):
                cause = f"{clue.needs()} and has just {counted(clue.need, 'hidden cell')} left"
                self._conclude(f"{clue.title} {cause}", clue.cells, nothing)
                return True
        return False

    def _two_clue_step(self) -> bool:
        for big, small in permutations(self.clues, 2):
            shared = big.cells & small.cells
            mines, safe = big.cells - shared, small.cells - shared
            if not shared or not (mines or safe) or big.need - small.need != len(mines):
                continue
            among = f"among {self._names(shared)}"
            if mines:
                cause = (
                    f"{big.title} {big.needs()}, but {small.title} allows only {small.need} {among}"
                )
            else:
                cause = (
                    f"{big.title} {big.needs()} {among}, which is all that {small.title} can take"
                )
            self._conclude(cause, mines, safe)
            return True
        return False
