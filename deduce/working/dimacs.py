"""A position as plain CNF, for a logic course or another solver."""

import math

import numpy as np

from deduce.core.cnf import at_most_clauses
from deduce.core.knowledge import Knowledge
from deduce.core.rules import UNDECIDED
from deduce.position import Grid, Mines, as_position
from deduce.wording import name

# The count takes a few clauses for each hidden cell times the square root of its bound.
MOST_COUNT_WORK = 3_000_000


def to_dimacs(position: Grid, *, mines: Mines = None) -> str:
    """DIMACS text whose models, seen on the cell variables, are exactly the layouts that fit.

    Variables from 1 are the hidden cells in reading order, true for a mine, and comments name
    them. Higher variables belong to the encoding of the count.
    """
    position = as_position(position, mines)
    seen = Knowledge(position)
    hidden = np.flatnonzero(seen.state == UNDECIDED).tolist()
    variable_of = {index: variable for variable, index in enumerate(hidden, 1)}
    low, high = seen.mines_left()
    binding = [bound for bound in (high, len(hidden) - low) if 0 < bound < len(hidden)]
    if len(hidden) * math.sqrt(max(binding, default=0)) > MOST_COUNT_WORK:
        raise ValueError(
            f"a count over {len(hidden):,} hidden cells takes too many clauses for DIMACS; "
            "leave it out with --max-mines any (in Python, mines=deduce.ANY)"
        )
    lines: list[str] = []
    top = len(hidden)

    def between(variables: list[int], least: int, most: int) -> None:
        nonlocal top
        for literals, bound in (variables, most), ([-v for v in variables], len(variables) - least):
            for clause in at_most_clauses(literals, bound, top):
                top = max(top, *map(abs, clause))
                lines.append(" ".join(map(str, clause)) + " 0")

    for clue in seen.open_clues()[0].tolist():
        need, cells = seen.constraint(clue)
        between([variable_of[cell] for cell in cells], need, need)
    between(list(variable_of.values()), low, high)
    rows, cols = position.shape
    limits = position.mine_limits
    comments = [
        f"c Minesweeper position {rows}x{cols}, mines: {limits}{' (assumed)' * limits.assumed}",
        "c Each line below is `variable (row,col)`; the variable is true for a mine.",
        *(f"c {variable} {name(seen.cell(index))}" for index, variable in variable_of.items()),
    ]
    return "\n".join([*comments, f"p cnf {top} {len(lines)}", *lines, ""])
