"""One layout of a large formula, changed a window at a time.

A query to one solver pays for every variable, and a total over a wide group is a pigeonhole
problem. But most cells can be flipped, and most totals reached, by solving a few dozen cells again
with the rest held still, at a cost that does not grow with the group.
"""

from collections.abc import Iterator, Set
from contextlib import contextmanager
from typing import NamedTuple

from deduce.core import sat
from deduce.core.sat import Backbone, Formula, Model, PartlyProven, Solver, Total
from deduce.errors import LimitReached
from deduce.limits import checkpoint

WINDOW = 40
# Holding a window's edge still can make it far harder than the whole group, so it gets this many.
_CONFLICTS = 60


class _Window(NamedTuple):
    """The solver's variable v is `variables[v - 1]`. The first `free` may change."""

    solver: Solver
    variables: list[int]
    free: int
    held: list[int]  # the literals that the other variables have now

    def answers(self, assumptions: list[int]) -> bool | None:
        """Whether a model fits; None if that is hard to tell, and a larger window can be tried."""
        if not self.held:
            return sat.solve(self.solver, self.free, assumptions) is not None
        return self.answers_soon(assumptions)

    def answers_soon(self, assumptions: list[int]) -> bool | None:
        sat.set_budget(self.solver, conflicts=_CONFLICTS)
        found: bool | None = self.solver.solve_limited(assumptions, expect_interrupt=True)
        return found


class Walk:
    """`model` always fits the clues, and has `total` mines."""

    def __init__(self, formula: Formula, model: Model) -> None:
        self.formula, self.model, self.total = formula, [*model], sat.mines_in(model)
        self._clues_of: list[list[int]] = [[] for _ in range(formula.size + 1)]
        for clue, (_, variables) in enumerate(formula.clues):
            for variable in variables:
                self._clues_of[variable].append(clue)
        self._fixed: set[int] = set()
        self._next_seed = 0

    def flip(self, variable: int, unseen: Set[int]) -> list[int] | None:
        """Change a variable, and with it as many as will go to literals in `unseen`.

        Return the variables that changed, or None if no layout has the other value.
        """
        size = WINDOW
        while True:
            with self._window(variable, size) as window:
                other_way = -1 if self.model[variable - 1] > 0 else 1
                now = [self.model[each - 1] for each in window.variables[: window.free]]
                wanted = [-literal if -literal in unseen else literal for literal in now]
                window.solver.set_phases(_signed_like(wanted))
                if window.answers([other_way, *window.held]):
                    return self._take(window)
                # What the window's clues rule out by themselves, all the clues do.
                if window.answers([other_way]) is False:
                    self._fixed.add(variable)
                    return None
            checkpoint()
            size *= 3

    def steer(self, total: Total, keep: int = 0) -> list[int] | None:
        """Bring the total into a range without changing `keep`, and return what changed.

        None if a round of windows, and then one of wider ones, gets no nearer. That proves nothing.
        """
        changed, idle, stride = [], 0, WINDOW // 3 + 1
        while not total[0] <= self.total <= total[1]:
            if idle >= 2 * self.formula.size:
                return None
            checkpoint()
            self._next_seed = (self._next_seed + stride) % self.formula.size
            size = WINDOW if idle < self.formula.size else 3 * WINDOW
            step = self._step_towards(total, self._next_seed + 1, size, keep)
            changed += step
            idle = 0 if step else idle + stride
        return changed

    def _step_towards(self, total: Total, seed: int, size: int, keep: int) -> list[int]:
        sign = 1 if self.total < total[0] else -1
        room = total[1] - self.total if sign > 0 else self.total - total[0]
        with self._window(seed, size) as window:
            solver, free = window.solver, window.variables[: window.free]
            literals = [sign * local for local in range(1, window.free + 1)]
            have = sum([sign * self.model[variable - 1] > 0 for variable in free])
            if have == window.free:
                return []
            solver.add_atmost([-literal for literal in literals], window.free - have - 1)
            solver.add_atmost(literals, have + room)
            if keep in free:
                solver.add_clause(
                    [(free.index(keep) + 1) * (1 if self.model[keep - 1] > 0 else -1)]
                )
            solver.set_phases(literals)
            return self._take(window) if window.answers_soon(window.held) else []

    @contextmanager
    def _window(self, seed: int, size: int) -> Iterator[_Window]:
        """About so many variables around the seed, with all the clues that hold them."""
        variables, local, met, clues = [seed], {seed: 1}, set(), []
        for free, variable in enumerate(variables, 1):
            for clue in self._clues_of[variable]:
                if clue not in met:
                    met.add(clue)
                    mines, held = self.formula.clues[clue]
                    for other in held:
                        if other not in local:
                            variables.append(other)
                            local[other] = len(variables)
                    clues.append((mines, tuple([local[other] for other in held])))
            if free == size:
                break
        now = _signed_like([self.model[variable - 1] for variable in variables])
        with sat.encode(Formula(len(variables), tuple(clues))) as solver:
            for variable in self._fixed.intersection(variables):
                solver.add_clause([now[local[variable] - 1]])
            yield _Window(solver, variables, free, now[free:])

    def _take(self, window: _Window) -> list[int]:
        changed, model = [], window.solver.get_model()
        for variable, literal in zip(window.variables[: window.free], model, strict=False):
            if (literal > 0) != (self.model[variable - 1] > 0):
                self.model[variable - 1] *= -1
                self.total += 1 if literal > 0 else -1
                changed.append(variable)
        return changed


def entailed_by_walking(formula: Formula) -> Backbone | None:
    """What `sat.entailed` gives with no count, in time that grows only as the formula does."""
    if (model := sat.model_of(formula)) is None:
        return None
    walk, proven = Walk(formula, model), []
    unseen, totals = {-literal for literal in model}, 1 << walk.total
    try:
        for literal in model:
            if -literal in unseen:
                checkpoint("proving cells", formula.size - len(unseen), formula.size)
                if (changed := walk.flip(abs(literal), unseen)) is None:
                    proven.append(literal)
                    unseen.remove(-literal)
                else:
                    unseen.difference_update([walk.model[variable - 1] for variable in changed])
                    totals |= 1 << walk.total
    except LimitReached as limit:
        raise PartlyProven(str(limit), proven) from None
    return Backbone(proven, totals)


def shows_both_ways(walk: Walk, total: Total) -> bool:
    """Whether layouts within this total were found that have each variable each way."""
    if walk.steer(total) is None:
        return False
    unseen = {-literal for literal in walk.model}
    for variable in range(1, walk.formula.size + 1):
        if -walk.model[variable - 1] in unseen:
            checkpoint("weighing the mine count", variable, walk.formula.size)
            flipped = walk.flip(variable, unseen)
            if flipped is None or (steered := walk.steer(total, keep=variable)) is None:
                return False
            unseen.difference_update([walk.model[other - 1] for other in flipped + steered])
    return True


def _signed_like(literals: list[int]) -> list[int]:
    """1, 2, 3 and so on, each with the sign of the literal at its place."""
    return [local if literal > 0 else -local for local, literal in enumerate(literals, 1)]
