"""One position and all that has been worked out about it. Every question goes through here.

Only what verdicts need is imported at the top, so that a command which asks no more starts quickly.
"""

from __future__ import annotations

import operator
import threading
from collections.abc import Callable, Hashable, Mapping
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex, TypeVar

import numpy as np

from deduce.core.groups import NoLayout
from deduce.core.knowledge import Knowledge
from deduce.core.proof import Proof
from deduce.core.rules import PROVEN_MINE, PROVEN_SAFE, UNDECIDED
from deduce.counting.mine_count import SMALL_COUNT, settle
from deduce.errors import LimitReached, warn_of_count
from deduce.grid import HIDDEN, HOLE, SHOWN_MINE, Cell, Chances, Mask, cells_of
from deduce.limits import checkpoint, collector_paused, watching
from deduce.position import (
    DEFAULT_DENSITY,
    Grid,
    Mines,
    as_position,
    assumes_density,
    checked_cell,
    checked_hidden_cell,
    with_shown,
)
from deduce.results.arguments import AlreadyShown
from deduce.results.contradiction import Contradiction
from deduce.results.move import Move
from deduce.results.reason import Reason
from deduce.results.verdicts import Verdicts

if TYPE_CHECKING:
    from deduce.explaining.reasons import Explainer
    from deduce.guessing.look_ahead import Outlook
    from deduce.guessing.strategies import Strategy

T = TypeVar("T")

# A larger group goes to the solver before it is counted, as its proven cells split it.
COUNTED_WHOLE = 60
# Past this many new cells, and a hundredth of the board, it is quicker to start afresh.
_FEW_REVEALED = 100
# From this size on, the garbage collector is paused while a question is worked out.
_HUGE_CELLS = 250_000
_NOTHING = nullcontext()


class _Inherited(NamedTuple):
    """The finished proof of an earlier position, and the codes shown since."""

    proof: Proof
    shown: dict[Cell, int]


class Analysis:
    """A position, with answers that are worked out when asked for, and never twice.

    Each question raises Contradiction if no layout fits, and LimitReached after `time_limit`
    seconds; asked again, it goes on from the work that was finished. Threads take turns.
    """

    def __init__(self, position: Grid, mines: Mines = None) -> None:
        self.position = as_position(position, mines)
        self._inherited: _Inherited | None = None
        self._done: dict[Hashable, Any] = {}
        self._turn = threading.Lock()

    def verdicts(self, *, time_limit: float | None = None) -> Verdicts:
        """Prove each hidden cell a mine, safe or unknown."""
        verdicts = self._ask("verdicts", self._verdicts, time_limit)
        self._warn_if(self.position.mine_limits.assumed and verdicts.is_by_count.any())
        return verdicts

    def probabilities(self, *, time_limit: float | None = None) -> Chances:
        """The share of the layouts that fit in which each cell is a mine; NaN on revealed cells.

        A density weighs each layout by its mines. Exact to 1e-9, and 0 or 1 only for a proven cell.
        Counting stops at 2 GB.
        """
        chances = self._ask("chances", self._chances, time_limit)
        self._warn_if(True)
        return np.where(self.position.view == HIDDEN, chances, np.nan)

    def explain(self, cell: Cell, *, time_limit: float | None = None) -> Reason:
        """The reason for a hidden cell's verdict: a small set of clues, and a nearby one."""
        cell = checked_hidden_cell(self.position, cell)
        reason = self._ask(("explain", cell), lambda: self._explainer().explain(cell), time_limit)
        self._warn_if(reason.uses_count)
        return reason

    def hint(self, *, time_limit: float | None = None) -> Reason | None:
        """The reason for an easiest proven cell that is not rightly flagged, if there is one."""
        reason = self._ask("hint", lambda: self._explainer().hint(), time_limit)
        self._warn_if(reason and reason.uses_count)
        return reason

    def next_safe(self, *, time_limit: float | None = None) -> Reason | None:
        """The reason for the proven safe cell that takes the least thought, if there is one."""
        reason = self._ask("next safe", lambda: self._explainer().next_safe(), time_limit)
        self._warn_if(reason and reason.uses_count)
        return reason

    def best_move(self, strategy: Strategy = "strong", *, time_limit: float | None = None) -> Move:
        """A proven safe cell if there is one, else the guess that the strategy likes best.

        Raises ValueError if no hidden cell can be safe.
        """
        from deduce.guessing.strategies import check_strategy

        check_strategy(strategy)
        move = self._ask(("best move", strategy), lambda: self._best_move(strategy), time_limit)
        self._warn_if(move.risk or self._by_count()[move.cell])
        return move

    def guess(self, cell: Cell, *, time_limit: float | None = None) -> Move:
        """The risk and the prospects of opening any hidden cell."""
        from deduce.guessing.prospects import appraised

        cell = checked_hidden_cell(self.position, cell)
        move = self._ask(("guess", cell), lambda: appraised(self._outlook(), cell), time_limit)
        self._warn_if(True)
        return move

    def sample(
        self, seed: int | np.random.Generator | None = None, *, time_limit: float | None = None
    ) -> Mask:
        """A layout that fits, true at each mine, drawn with the odds of `probabilities`."""
        rng = np.random.default_rng(seed)
        layout = self._ask(None, lambda: self._outlook().sample(rng), time_limit)
        self._warn_if(True)
        return layout

    def reveal(self, shown: Mapping[Cell, SupportsIndex]) -> Analysis:
        """The analysis once these cells show these numbers, or 9 for a mine. This one stays.

        A number that cannot be there raises Contradiction, at the latest at the next question.
        """
        news = self._news_in(shown)
        later = Analysis(with_shown(self.position, news))
        proof = self._done.get("proof")
        earlier = _Inherited(proof, {}) if proof and not proof.waiting else self._inherited
        most = max(_FEW_REVEALED, self.position.view.size // 100)
        if earlier and len(earlier.shown) + len(news) <= most:
            later._inherited = _Inherited(earlier.proof, earlier.shown | news)
        return later

    def __repr__(self) -> str:
        return f"<Analysis of {repr(self.position)[1:]}"

    def __reduce__(self) -> tuple[Any, ...]:
        return Analysis, (self.position,)

    def _ask(self, question: Hashable, work: Callable[[], T], time_limit: float | None) -> T:
        """Do the work, only once unless the question is None, and raise the public errors."""
        finding = ""
        with (
            _NOTHING if time_limit is None else watching(time_limit),
            _NOTHING if self.position.view.size < _HUGE_CELLS else collector_paused(),
        ):
            while not self._turn.acquire(timeout=0.05):
                checkpoint()
            try:
                if "clash" not in self._done:
                    try:
                        return work() if question is None else self._once(question, work)
                    except NoLayout as clash:
                        self._done["clash"] = clash.near
                finding = "no layout fits, but before the clues at fault were found "
                raise self._once("contradiction", self._contradiction)
            except LimitReached as limit:
                raise self._partial_answer(f"{finding}{limit}") from None
            finally:
                self._turn.release()

    def _once(self, key: Hashable, work: Callable[[], T]) -> T:
        if key not in self._done:
            self._done[key] = work()
        result: T = self._done[key]
        return result

    def _proof(self) -> Proof:
        return self._once("proof", self._begin_proof)

    def _begin_proof(self) -> Proof:
        if not self._inherited:
            return Proof.begin(self._knowledge())
        earlier, shown = self._inherited
        proof = earlier.after({earlier.knowledge.index(cell): code for cell, code in shown.items()})
        self._done["knowledge"] = proof.knowledge
        return proof

    def _knowledge(self) -> Knowledge:
        """What the clues alone have proven so far."""
        return self._once("knowledge", lambda: Knowledge(self.position))

    def _settled(self) -> Knowledge:
        """All that the clues and the count prove."""
        return self._once("settled", lambda: settle(self._proof()))

    def _explainer(self) -> Explainer:
        from deduce.explaining.reasons import Explainer

        settled = self._settled()
        return self._once("explainer", lambda: Explainer(self.position, self._knowledge(), settled))

    def _outlook(self) -> Outlook:
        from deduce.guessing.look_ahead import Outlook

        return self._once("outlook", lambda: Outlook(self._settled()))

    def _by_count(self) -> Mask:
        by_clues, settled = self._knowledge(), self._settled()
        if settled is by_clues:
            return np.zeros(self.position.shape, bool)
        return by_clues.where(UNDECIDED) & ~settled.where(UNDECIDED)

    def _hidden_cells(self, knowledge: Knowledge) -> tuple[Mask, Mask, Mask]:
        """Those proven mines, those proven safe, and the rest."""
        hidden = self.position.view == HIDDEN
        state = knowledge.on_board(knowledge.state).copy()  # one piece is quicker to compare
        return (state == PROVEN_MINE) & hidden, (state == PROVEN_SAFE) & hidden, state == UNDECIDED

    def _verdicts(self) -> Verdicts:
        return Verdicts(self.position, *self._hidden_cells(self._settled()), self._by_count())

    def _chances(self) -> Chances:
        from deduce.counting.odds import chances_by_index, odds_of
        from deduce.counting.small_odds import small_chances

        proof = self._proof()
        knowledge = proof.knowledge
        if "settled" in self._done or knowledge.mines_left()[1] <= SMALL_COUNT:
            return knowledge.on_board(self._outlook().risk)
        # Counting finds the proven cells by itself, so most groups need no solver.
        proof.prove(larger_than=COUNTED_WHOLE)
        groups, budget = proof.open_groups()
        if (chances := small_chances(knowledge, groups, budget)) is None:
            chances = chances_by_index(
                knowledge, groups, odds_of(groups, budget, knowledge.density)
            )
        return knowledge.on_board(chances)

    def _best_move(self, strategy: Strategy) -> Move:
        from deduce.guessing.prospects import appraised, safe_move
        from deduce.guessing.strategies import move_by

        settled = self._settled()
        safe = settled.where(PROVEN_SAFE) & (self.position.view == HIDDEN)
        if first := cells_of(safe & ~self._by_count(), 1) or cells_of(safe, 1):
            return safe_move(settled, first[0], self._outlook)
        if not settled.where(UNDECIDED).any():
            raise ValueError("there is no move left: no hidden cell can be safe")
        outlook = self._outlook()
        return appraised(outlook, settled.cell(move_by(strategy, outlook)), chosen=True)

    def _contradiction(self) -> Contradiction:
        from deduce.explaining.reasons import clash_of_clues, wrong_count

        near: list[int] = self._done["clash"]
        if not near or self._inherited:
            # Clues may clash too, and an inherited proof can show that far from those at fault.
            try:
                proof = Proof.begin(Knowledge(self.position)) if self._inherited else self._proof()
                proof.prove()
                return wrong_count(self.position, proof)
            except NoLayout as clash:
                near = clash.near
        return clash_of_clues(self.position, near[0])

    def _partial_answer(self, cause: str) -> LimitReached:
        settled = self._done.get("settled")
        limit = LimitReached(cause, *self._hidden_cells(settled or self._knowledge()))
        if settled:
            limit.is_unknown, limit.is_undecided = limit.is_undecided, limit.is_unknown
            limit.is_by_count = self._by_count()
        return limit

    def _news_in(self, shown: Mapping[Cell, SupportsIndex]) -> dict[Cell, int]:
        """The cells that were hidden. Showing a cell again as it is changes nothing."""
        news = {}
        for given, number in shown.items():
            cell, code = checked_cell(self.position, given), operator.index(number)
            if not 0 <= code <= SHOWN_MINE:
                raise ValueError(f"a cell shows 0-8, or 9 for a mine, not {code} as at {cell}")
            if (before := self.position.view.item(cell)) == HOLE:
                raise ValueError(f"cell {cell} is a hole, which shows nothing")
            if before == HIDDEN:
                news[cell] = code
            elif before != code:
                raise Contradiction(self.position, [], AlreadyShown(cell, before, code))
        return news

    def _warn_if(self, rests_on_the_count: object) -> None:
        limits = self.position.mine_limits
        if limits.assumed and rests_on_the_count:
            warn_of_count(
                f"this answer rests on an assumed mine count ({limits}); "
                "pass mines=N, deduce.at_most(n) or deduce.ANY"
            )
        elif assumes_density(self.position) and rests_on_the_count:
            warn_of_count(
                f"this answer rests on an assumed density of mines ({DEFAULT_DENSITY}); "
                "pass mines=deduce.density(p)"
            )
