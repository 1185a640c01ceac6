"""What all questions about a position share: the time limit, the errors and the warning."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from deduce.core.groups import NoLayout
from deduce.core.knowledge import Knowledge
from deduce.core.rules import MINE, SAFE, UNDECIDED
from deduce.errors import AssumedCountWarning, Contradiction, LimitReached
from deduce.evidence import Evidence
from deduce.grid import HIDDEN
from deduce.limits import watching
from deduce.position import Position


@contextmanager
def inquiry(position: Position, time_limit: float | None) -> Iterator[Knowledge]:
    """Fresh knowledge to work on. Failures leave as Contradiction or LimitReached."""
    with watching(time_limit):
        knowledge = Knowledge(position)
        finding = ""
        try:
            try:
                yield knowledge
            except NoLayout as failure:
                finding = "no layout fits, but before the clues at fault were found "
                raise _contradiction(position, failure.near) from None
        except LimitReached as stop:
            hidden = position.view == HIDDEN
            masks = (knowledge.where(state) & hidden for state in (MINE, SAFE, UNDECIDED))
            raise LimitReached(f"{finding}{stop}", *masks) from None


def warn_if_assumed(position: Position) -> None:
    """For a public function whose answer rests on the count."""
    if position.mine_limits.assumed:
        warnings.warn(
            f"this answer rests on an assumed mine count ({position.mine_limits}); "
            "pass mines=N, deduce.at_most(n) or deduce.ANY",
            AssumedCountWarning,
            stacklevel=3,
        )


def refuse_cropped(position: Position, wanted: str) -> None:
    if position.cropped:
        raise ValueError(f"a cropped position has no {wanted}: that takes the whole board")


def _contradiction(position: Position, near: list[int]) -> Contradiction:
    evidence = Evidence(position)
    if near:
        return Contradiction(position, evidence.cells(evidence.local_clash(near[0], {})), None)
    clues, miss = evidence.count_clash({})
    return Contradiction(position, evidence.cells(clues), miss)
