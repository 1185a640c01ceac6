"""A position as plain CNF, for a logic course or another solver."""

import io
import textwrap
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from deduce.core.cnf import Clause, direct_clauses, direct_count
from deduce.core.sat import Total
from deduce.grid import HIDDEN, MOST_NEIGHBOURS, SHOWN_MINE
from deduce.limits import checkpoint
from deduce.position import Grid, Mines, Position, as_position, variant_of
from deduce.wording import counted, name
from deduce.working.knowledge_base import KnowledgeBase, knowledge_base
from deduce.working.sums import Counter, Digits, Sum, Tree, clauses_for_sums

MOST_DIRECT_CLAUSES = 5000
MOST_COUNT_CLAUSES = 20_000_000
_LONGEST_COMMENT = 700  # drat-trim refuses a line of 1,024 bytes


def to_dimacs(position: Grid, *, mines: Mines = None) -> str:
    """DIMACS text with one model for each layout that fits.

    Variables from 1 are the hidden cells in reading order, true for a mine. Comments name them,
    say which clauses belong to which clue, and define any higher variables that the count needs.
    """
    position = as_position(position, mines)
    refuse_vast_count(position)
    cnf = Cnf(knowledge_base(position))
    cnf.add_count(range(1, len(cnf.base.cells) + 1))
    return cnf.text()


def refuse_vast_count(position: Position) -> None:
    hidden, shown = (int(np.count_nonzero(position.view == code)) for code in (HIDDEN, SHOWN_MINE))
    limits = position.mine_limits
    if not limits.has_count:
        return
    total = limits.min - shown, hidden if limits.max is None else limits.max - shown
    if not _is_direct(hidden, total) and clauses_for_sums(hidden, total) > MOST_COUNT_CLAUSES:
        raise ValueError(
            f"a count over {hidden:,} hidden cells takes too many clauses for DIMACS; "
            "leave it out with --max-mines any (in Python, mines=deduce.ANY)"
        )


def _runs(numbers: Iterable[int]) -> str:
    """Rising numbers, as in `1-4 7`."""
    spans: list[list[int]] = []
    for number in numbers:
        if spans and spans[-1][1] == number - 1:
            spans[-1][1] = number
        else:
            spans.append([number, number])
    return " ".join([f"{first}-{last}" if first < last else str(first) for first, last in spans])


class Cnf:
    """The clues' clauses, and any that are added. They are kept as text, which is smallest."""

    def __init__(self, base: KnowledgeBase) -> None:
        self.base = base
        self._comments, self._body = io.StringIO(), io.StringIO()
        self._variables, self._clauses = len(base.cells), 0
        self._number_of: dict[str, int] = {}
        position = base.position
        (rows, cols), limits = position.shape, position.mine_limits
        assumed = " (assumed)" * limits.assumed
        size = ", ".join([f"{rows}x{cols}", *variant_of(position)])
        self.comment(f"Minesweeper position {size}, mines: {limits}{assumed}")
        self.comment("The cells come first, as `variable (row,col)`. True means a mine.")
        for variable, cell in enumerate(base.cells, 1):
            self.comment(f"{variable} {name(cell)}")
        if position.cropped:
            self.comment("The position is cropped, so the cells just outside it are variables too.")
        self.comment("Clauses count from 1. One that several constraints share is written once.")
        for done, (source, (need, variables)) in enumerate(base.clues.items()):
            checkpoint("writing clauses", done, len(base.clues))
            if len(variables) <= MOST_NEIGHBOURS:
                clauses = self._add_once(direct_clauses(variables, need, need))
            else:
                clauses = self._add_bounds(variables, (need, need), variables)
            clue, among = "clue " * isinstance(source, tuple), " ".join(map(str, variables))
            self.comment(
                f"{clue}{base.stated(source)[0]}, so exactly {need} of {{{among}}}: {clauses}"
            )

    def comment(self, text: str) -> None:
        checkpoint()
        lines = [text] if len(text) <= _LONGEST_COMMENT else textwrap.wrap(text, _LONGEST_COMMENT)
        self._comments.writelines(f"c {line}\n" for line in lines)

    def add(self, clauses: Iterable[Clause]) -> str:
        """Write the clauses, and say which numbers they got."""
        before = self._clauses
        for clause in clauses:
            self._write(_line(clause))
        return _clause_numbers(range(before + 1, self._clauses + 1))

    def add_count(self, tree: Tree) -> None:
        """The mine count, if there is one. `tree` is the order in which to add up the cells."""
        size, total = len(self.base.cells), self.base.total
        if not self.base.position.mine_limits.has_count:
            return
        clauses = self._add_bounds(range(1, size + 1), total, tree)
        bound = self.base.total_in_words()
        self.comment(f"count: {bound} of the {counted(size, 'hidden cell')}: {clauses}")

    def clauses(self) -> Iterator[list[int]]:
        self._body.seek(0)
        return ([*map(int, line.split()[:-1])] for line in self._body)

    def text(self) -> str:
        header = f"p cnf {self._variables} {self._clauses}\n"
        return "".join([self._comments.getvalue(), header, self._body.getvalue()])

    def _add_bounds(self, variables: Sequence[int], total: Total, tree: Tree) -> str:
        """Hold the variables to a total: directly if that is short, or else by partial sums."""
        size, done = len(variables), 0
        if _is_direct(size, total):
            return self._add_once(direct_clauses(variables, *total))
        if clauses_for_sums(size, total) > MOST_COUNT_CLAUSES:
            raise ValueError(f"a region of {size:,} hidden cells takes too many clauses for DIMACS")

        def write(step: Sum) -> None:
            nonlocal done
            checkpoint("writing the mine count", done := done + 1, size)
            carries = f", carrying {_digits(step.carries)}" if step.carries else ""
            self.comment(
                f"sum {_digits(step.digits)} = {_digits(step.left)} + {_digits(step.right)}"
                f"{carries}: {self.add(step.clauses)}"
            )

        counter = Counter(size, total, self._variables, write)
        what = "safe cells" if counter.counts_safe else "mines"
        top = self._variables
        self.comment(f"Variables above {top} add up the {what}. Each [list] below is a number:")
        self.comment(
            "its k-th literal is true if the number is at least k."
            if counter.is_unary
            else "its literals are the binary digits, lowest first."
        )
        digits, _ = counter.add_up(tree)
        self._variables = counter.top
        return f"{self.add(counter.bounds(digits))}, on the last sum"

    def _add_once(self, clauses: Iterable[Clause]) -> str:
        numbers = set()
        for line in map(_line, clauses):
            if line not in self._number_of:
                self._write(line)
                self._number_of[line] = self._clauses
            numbers.add(self._number_of[line])
        return _clause_numbers(sorted(numbers))

    def _write(self, line: str) -> None:
        if not self._clauses % 4096:
            checkpoint()
        self._body.write(line)
        self._clauses += 1


def _is_direct(size: int, total: Total) -> bool:
    """Whether the count's direct clauses are few, or no more than one a cell."""
    low, high = total
    return high <= 0 or low >= size or direct_count(size, low, high) <= MOST_DIRECT_CLAUSES


def _line(clause: Clause) -> str:
    return "%d " * len(clause) % clause + "0\n"


def _clause_numbers(numbers: Sequence[int]) -> str:
    return f"clause{'s' * (len(numbers) > 1)} {_runs(numbers)}" if numbers else "no clauses"


def _digits(digits: Digits) -> str:
    return f"[{_runs(digits)}]"
