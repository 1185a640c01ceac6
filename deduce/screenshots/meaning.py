"""What does each cell mean? Among the readings that the pixels allow, the one that is legal."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deduce.grid import HIDDEN, SHOWN_MINE, Cell, Mask, View
from deduce.screenshots import looks, rules
from deduce.screenshots.blanks import Blanks
from deduce.screenshots.cells import CERTAIN, Cells
from deduce.screenshots.glyphs import BLANK, FLAG, GLYPHS, MINE, OTHER

_POSSIBLE = 0.04  # chance of a glyph
_UNSURE = GLYPHS  # in place of a glyph
_REPAIRS = 4  # looks that a clash may put in doubt
_TRIALS = 30  # unsure looks that are tried against the rules


class Reading(NamedTuple):
    view: View
    flags: Mask
    doubtful: Mask
    cropped: bool
    clash: list[Cell] | None  # clues that make it illegal

    @property
    def hidden(self) -> Mask:
        """The cells that were seen to be hidden, and bear no flag."""
        plain: Mask = (self.view == HIDDEN) & ~self.flags & ~self.doubtful
        return plain


def reading_of(cells: Cells, cropped: bool) -> Reading:
    sure = cells.sure.copy()
    for _ in range(_REPAIRS):
        reading = _from_glyphs(cells, np.where(sure, cells.glyph, _UNSURE), cropped)
        if reading.clash is None or (suspect := _suspect(cells, sure, reading.clash)) is None:
            break
        sure &= cells.look != suspect
    if reading.clash is not None:
        return reading
    fuller = _with_unsure(cells, reading)
    if (settled := reading.doubtful & ~fuller.doubtful).any():
        # The blank cells are told apart by the clues, so they are read again beside the new ones.
        glyph = np.where(settled, np.where(fuller.flags, FLAG, fuller.view), cells.glyph)
        reading = _from_glyphs(cells, np.where(sure | settled, glyph, _UNSURE), cropped)
    return _flooded(_flags_checked(cells, _mines_checked(cells, reading)))


def _from_glyphs(cells: Cells, glyph: NDArray[np.intp], cropped: bool) -> Reading:
    view = np.where(glyph <= MINE, glyph, HIDDEN).astype(np.int8)
    flags, marked = glyph == FLAG, (cells.glyph == OTHER) & (glyph > FLAG)
    plain = marked | (cells.glyph == BLANK)
    hidden, zeros = Blanks(cells.soft, view, plain, marked, flags, cropped).hidden_and_zeros()
    view[zeros] = 0
    # A digit on a hidden cell is no clue, but a note of the player's or of some solver's.
    notes = _on_cover(cells, view, hidden) & rules.is_clue(view)
    view[notes] = HIDDEN
    if notes.sum() > max(2, hidden.sum() / 4):  # or else that look was not hidden after all
        hidden[:] = False
    doubtful = (view == HIDDEN) & ~hidden & ~flags
    return Reading(view, flags, doubtful, cropped, rules.clash(view, cropped))


def _on_cover(cells: Cells, view: View, hidden: Mask) -> Mask:
    """Cells that have the background of a hidden cell, and not that of most clues."""
    rims = looks.rims(cells.soft).reshape(view.size, -1)
    to_hidden = looks.nearest(rims, rims[hidden.ravel()]).reshape(view.shape)
    clues = rules.is_clue(view)
    covered: Mask = to_hidden < (0.25 * np.median(to_hidden[clues]) if clues.any() else 0)
    return covered


def _suspect(cells: Cells, sure: Mask, clash: list[Cell]) -> int | None:
    """The look likeliest to be misread in or beside a clash, unless all are beyond doubt."""
    among = np.zeros_like(sure)
    for cell in clash:
        among[cell] = True
    among |= (rules.around(among) > 0) & (cells.glyph <= MINE)
    certainty = np.where(among & sure & (cells.look >= 0), cells.chances.max(axis=2), 1)
    return int(cells.look.flat[certainty.argmin()]) if certainty.min() < CERTAIN else None


def _with_unsure(cells: Cells, reading: Reading) -> Reading:
    """With each unsure look read, where the rules leave it a single likely meaning."""
    covered = _on_cover(cells, reading.view, reading.hidden)
    unsure, sizes = np.unique(cells.look[reading.doubtful & (cells.look >= 0)], return_counts=True)
    for look in unsure[np.argsort(-sizes)][:_TRIALS]:
        these = reading.doubtful & (cells.look == look)
        chances = cells.chances[these].mean(axis=0)
        likely = np.flatnonzero(chances[: FLAG + 1] > _POSSIBLE).tolist()
        options = {
            glyph: _with(reading, these, glyph)
            for glyph in likely
            if glyph >= MINE or not covered[these].all()
        }
        legal = [
            glyph
            for glyph, option in options.items()
            if (glyph != MINE or _is_lost(option))
            and (glyph == FLAG or rules.clash(option.view, option.cropped) is None)
        ]
        if len(legal) == 1:
            # Each further cell that fits is evidence. A flag fits anywhere, but best on a mine.
            full = rules.is_clue(reading.view) & (
                rules.room(reading.view, reading.cropped) == reading.view
            )
            fitting = these & (rules.around(full) > 0) if legal[0] >= MINE else these
            evidence = np.clip(fitting.sum(), 1, 4 if legal[0] >= MINE else 8)
            if chances[legal[0]] * evidence > max(0.3, 2 * chances[FLAG + 1 :].sum()):
                reading = options[legal[0]]
    return reading


def _with(reading: Reading, these: Mask, glyph: int) -> Reading:
    reading = reading._replace(doubtful=reading.doubtful & ~these)
    if glyph == FLAG:
        return reading._replace(flags=reading.flags | these)
    return reading._replace(view=np.where(these, np.int8(glyph), reading.view))


def _is_lost(reading: Reading) -> bool:
    """Whether every mine that the clues count is shown or flagged, as at the end of a lost game."""
    view = reading.view
    mines = view == SHOWN_MINE
    unmet = rules.is_clue(view) & (rules.around(mines | reading.flags | reading.doubtful) < view)
    return bool(mines.sum() > 2 and not unmet.any())


def _mines_checked(cells: Cells, reading: Reading) -> Reading:
    """Without shown mines, unless the game is lost: they may be flags, which can be wrong."""
    mines = reading.view == SHOWN_MINE
    # Some programs show only the mine that was hit, on red. Any other blob may be paint.
    red, green, blue = np.median(
        looks.rims(cells.soft[mines]).reshape(mines.sum(), looks.RIM_PIXELS, 3), axis=1
    ).T
    is_hit = mines.sum() <= 2 and (red > np.maximum(green, blue) + 50).any()
    if is_hit or _is_lost(reading):
        return reading
    return _with(reading, mines, HIDDEN)._replace(doubtful=reading.doubtful | mines)


def _flags_checked(cells: Cells, reading: Reading) -> Reading:
    """Without any flag that stands on an open cell, unlike the rest: it is a pointer on a clue."""
    rims, flags = looks.rims(cells.soft), reading.flags.copy()
    apart = looks.distances(rims[flags], rims[flags]) + looks.FARTHEST * np.eye(flags.sum())
    to_cover = np.minimum(
        looks.nearest(rims[flags], rims[reading.hidden]), apart.min(axis=1, initial=looks.FARTHEST)
    )
    flags[flags] = (
        looks.nearest(rims[flags], rims[rules.is_clue(reading.view)]) >= 0.5 * to_cover - 3
    )
    return reading._replace(flags=flags, doubtful=reading.doubtful | (reading.flags & ~flags))


def _flooded(reading: Reading) -> Reading:
    """With the zeros under a pointer: a cell beside a zero is safe, and here has no mine around."""
    has_no_room = rules.room(reading.view, reading.cropped) == 0
    return _with(reading, reading.doubtful & (rules.around(reading.view == 0) > 0) & has_no_room, 0)
