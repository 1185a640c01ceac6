"""Small sets of clashing constraints: minimal unsatisfiable subsets, found by deletion."""

from collections.abc import Iterable, Sequence

from deduce.core.sat import Constraint, Solver, new_solver, solve
from deduce.core.symmetry import bunches_of, has_large_region, mines_first
from deduce.limits import checkpoint

# Up to this many constraints, it is cheap to try several orders of deletion and keep the best.
_FEW = 200


def shared_range(clue: Constraint, shared: int) -> tuple[int, int]:
    """The least and the most mines that a clue allows in `shared` of its cells."""
    mines, cells = clue
    return max(mines - (len(cells) - shared), 0), min(mines, shared)


def easy_clash(constraints: Sequence[Constraint]) -> list[int] | None:
    """The place of one constraint that is impossible, or else of two that clash."""
    for place, (mines, cells) in enumerate(constraints):
        if not 0 <= mines <= len(cells):
            return [place]
    earlier_at: dict[int, list[int]] = {}
    for place, clue in enumerate(constraints):
        checkpoint()
        overlaps: dict[int, int] = {}
        for cell in clue[1]:
            for other in earlier_at.setdefault(cell, []):
                overlaps[other] = overlaps.get(other, 0) + 1
            earlier_at[cell].append(place)
        for other, shared in overlaps.items():
            least, most = shared_range(clue, shared)
            other_least, other_most = shared_range(constraints[other], shared)
            if least > other_most or other_least > most:
                return [other, place]
    return None


def minimal_clash(constraints: Sequence[Constraint]) -> list[int] | None:
    """The places of a minimal clashing subset, favouring small and early ones; None if all fit."""
    if clash := easy_clash(constraints):
        return clash
    places = range(len(constraints))
    with _selectable(constraints) as solver:
        if (core := _core(solver, places)) is None:
            return None
        if len(constraints) <= _FEW:
            cores = [core, list(places), _core(solver, places[::-1]) or core]
            return min((_shrink(solver, core) for core in cores), key=len)
    # A model costs time for every variable, so a solver of the core alone is much quicker.
    with _selectable([constraints[place] for place in core]) as solver:
        return [core[place] for place in _shrink(solver, list(range(len(core))))]


def _selectable(constraints: Sequence[Constraint]) -> Solver:
    """A solver in which variable p + 1 switches on the constraint at place p.

    Native constraints have no selector. So "at most b of n" gets n - b padding literals, which
    the selector makes true, and the bound n, which without them says nothing.
    """
    solver = new_solver()
    cells = dict.fromkeys(cell for _, held in constraints for cell in held)
    variable_of = {cell: number for number, cell in enumerate(cells, len(constraints) + 1)}
    top = len(constraints) + len(cells)
    for selector, (mines, held) in enumerate(constraints, 1):
        checkpoint()
        for sign, bound in ((1, mines), (-1, len(held) - mines)):
            if padding := list(range(top + 1, top + 1 + len(held) - bound)):
                top = padding[-1]
                solver.append_formula([[-selector, pad] for pad in padding])
                solver.add_atmost([sign * variable_of[cell] for cell in held] + padding, len(held))
    for bunch in bunches_of(constraints).values() if has_large_region(constraints) else ():
        solver.append_formula(mines_first([variable_of[cell] for cell in bunch]))
    return solver


def _core(solver: Solver, places: Iterable[int]) -> list[int] | None:
    if solve(solver, solver.nof_vars(), [place + 1 for place in places]) is not None:
        return None
    return sorted(selector - 1 for selector in solver.get_core())


def _shrink(solver: Solver, untested: list[int]) -> list[int]:
    needed: list[int] = []
    untested = untested.copy()
    while untested:
        checkpoint("finding the clues that matter", len(needed), len(needed) + len(untested))
        place = untested.pop()
        if (core := _core(solver, needed + untested)) is None:
            needed.append(place)
        elif len(untested) > _FEW:
            untested = sorted(set(core).intersection(untested))
    return sorted(needed)
