"""A position with any of its answers, as a picture."""

from typing import TypeAlias

import numpy as np

from deduce.drawing.picture import Picture
from deduce.drawing.svg import Svg, as_svg
from deduce.grid import Chances
from deduce.position import Grid, Mines, Position, as_position, picture_of
from deduce.results.contradiction import Contradiction
from deduce.results.reason import Reason
from deduce.results.verdicts import Verdicts

Drawable: TypeAlias = Verdicts | Chances | Reason | Contradiction | None


def to_svg(position: Grid, answer: Drawable = None, *, mines: Mines = None) -> Svg:
    """Draw a position with its verdicts, probabilities, a reason or a contradiction.

    Refuses more than 40,000 cells with a ValueError.
    """
    return as_svg(picture_with(as_position(position, mines), answer))


def picture_with(position: Position, answer: Drawable) -> Picture:
    bare = picture_of(position)
    if answer is None:
        return bare
    if isinstance(answer, Verdicts | Reason | Contradiction):
        if not np.array_equal(answer.position.view, position.view):
            raise ValueError("this answer is about another position")
        return answer._picture()._replace(flags=position.flags)
    if np.shape(answer) != position.shape:
        raise ValueError(f"probabilities must have the position's shape, {position.shape}")
    # A bare array of probabilities does not say which count it was made with.
    caption = "" if position.mine_limits.assumed else bare.caption
    return bare._replace(chances=np.asarray(answer), caption=caption)
