"""What does each cell mean? Among the readings that the pixels allow, the one that is legal."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deduce.grid import HIDDEN, SHOWN_MINE, Cell, Mask, View
from deduce.screenshots import looks, rules
from deduce.screenshots.blanks import Blanks
from deduce.screenshots.cells import CERTAIN, Cells
from deduce.screenshots.glyphs import BLANK, FLAG, GLYPHS, MINE, OTHER

_POSSIBLE, _LIKELY = 0.04, 0.25  # chances of a glyph
_UNSURE = GLYPHS  # in place of a glyph
_REPAIRS = 4  # looks that a clash may put in doubt
_TRIALS = 30  # unsure looks that are tried against the rules


class Reading(NamedTuple):
    view: View
    flags: Mask
    doubtful: Mask
    cut: rules.Cut
    clash: list[Cell] | None  # clues that make it illegal

    @property
    def hidden(self) -> Mask:
        """The cells that were seen to be hidden, and bear no flag."""
        plain: Mask = (self.view == HIDDEN) & ~self.flags & ~self.doubtful
        return plain


def reading_of(cells: Cells, cut: rules.Cut) -> Reading:
    sure = cells.sure.copy()
    for _ in range(_REPAIRS):
        reading = _from_glyphs(cells, np.where(sure, cells.glyph, _UNSURE), cut)
        if reading.clash is None or (suspect := _suspect(cells, sure, reading.clash)) is None:
            break
        sure &= cells.look != suspect
    if reading.clash is not None:
        return reading
    fuller = _with_unsure(cells, reading)
    if (settled := reading.doubtful & ~fuller.doubtful).any():
        # The blank cells are told apart by the clues, so they are read again beside the new ones.
        glyph = np.where(settled, np.where(fuller.flags, FLAG, fuller.view), cells.glyph)
        reading = _from_glyphs(cells, np.where(sure | settled, glyph, _UNSURE), cut)
    return _flooded(_flags_checked(cells, _mines_checked(cells, reading)))


def cautious(cells: Cells, reading: Reading) -> Reading:
    """Without the digits that only the rules vouch for, where those cannot.

    A wrong digit on a whole board all but always clashes. On a part, mines beyond it make it fit.
    """
    if not reading.cut or reading.clash is not None or rules.clash(reading.view) is None:
        return reading
    digits = rules.is_clue(reading.view) & (cells.look >= 0)
    chances = np.take_along_axis(cells.chances, reading.view.clip(0)[..., None], axis=2)[..., 0]
    unproven = digits & (chances < CERTAIN)
    return _with(reading, unproven, HIDDEN)._replace(doubtful=reading.doubtful | unproven)


def _from_glyphs(cells: Cells, glyph: NDArray[np.intp], cut: rules.Cut) -> Reading:
    view = np.where(glyph <= MINE, glyph, HIDDEN).astype(np.int8)
    flags, marked = glyph == FLAG, (cells.glyph == OTHER) & (glyph > FLAG)
    plain = marked | (cells.glyph == BLANK)
    hidden, zeros = Blanks(cells.soft, view, plain, marked, flags, cut).hidden_and_zeros()
    view[zeros] = 0
    # A digit on a hidden cell is no clue, but a note of the player's or of some solver's.
    notes = _on_cover(cells, view, hidden) & rules.is_clue(view)
    view[notes] = HIDDEN
    if notes.sum() > max(2, hidden.sum() / 4):  # or else that look was not hidden after all
        hidden[:] = False
    doubtful = (view == HIDDEN) & ~hidden & ~flags
    return Reading(view, flags, doubtful, cut, rules.clash(view, cut))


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
    """With the unsure glyphs read, where the rules leave them a single likely meaning."""
    named = cells.chances[..., : FLAG + 1]
    unsure = reading.doubtful & (cells.look >= 0)
    by_glyph = np.where(unsure & (named.max(axis=2) > _LIKELY), named.argmax(axis=2), -1)
    # All that seem to be one glyph are tried together, as they are more evidence. Then each look.
    for kinds in (by_glyph, np.where(unsure, cells.look, -1)):
        labels, sizes = np.unique(kinds[kinds >= 0], return_counts=True)
        for label in labels[np.argsort(-sizes)][:_TRIALS]:
            these = reading.doubtful & (kinds == label)
            if these.any() and (glyph := _only_meaning(cells, reading, these)) is not None:
                reading = _with(reading, these, glyph)
    return reading


def _only_meaning(cells: Cells, reading: Reading, these: Mask) -> int | None:
    view, chances = reading.view, cells.chances[these].mean(axis=0)
    rims, clues = looks.rims(cells.soft), rules.is_clue(view)
    to_clues, to_hidden = (
        np.median(looks.nearest(rims[these], rims[kind]))
        for kind in (clues, reading.hidden | reading.flags)
    )

    def is_legal(glyph: int) -> bool:
        option = _with(reading, these, glyph)
        if glyph == FLAG:
            return bool(to_clues > 0.5 * to_hidden or to_hidden == looks.FARTHEST)
        suits = _is_lost(option) if glyph == MINE else to_hidden > 0.5 * to_clues or not clues.any()
        return bool(suits) and rules.clash(option.view, option.cut) is None

    likely = np.flatnonzero(chances[: FLAG + 1] > max(_POSSIBLE, chances[: FLAG + 1].max() / 8))
    legal = [glyph for glyph in map(int, likely) if is_legal(glyph)]
    if len(legal) != 1:
        return None
    # Each cell that could have clashed is evidence: a digit among clues, or a flag on a sure mine.
    if legal[0] < MINE:
        evidence = np.clip((these & (rules.around(clues | these) > 1)).sum(), 0.5, 8)
    else:
        full = clues & (rules.room(view, reading.cut) == view)
        evidence = np.clip((these & (rules.around(full) > 0)).sum(), 1, 4)
    return (
        legal[0] if chances[legal[0]] * evidence > max(0.3, 2 * chances[FLAG + 1 :].sum()) else None
    )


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
    """Without flags that may be clues, such as one on an open cell, unlike the rest."""
    rims, flags = looks.rims(cells.soft), reading.flags.copy()
    covered = rims[flags | reading.hidden]
    if len(covered) > 1:
        to_cover = np.partition(looks.distances(rims[flags], covered), 1)[:, 1]  # after itself
        to_clues = looks.nearest(rims[flags], rims[rules.is_clue(reading.view)])
        flags[flags] = to_clues >= 0.5 * to_cover - 3
    # A flag beside a zero is a wrong one, and no player plants many. That look is some clue.
    if (wrong := flags & (rules.around(reading.view == 0) > 0)).sum() > max(2, flags.sum() / 5):
        flags &= ~np.isin(cells.look, cells.look[wrong])
    return reading._replace(flags=flags, doubtful=reading.doubtful | (reading.flags & ~flags))


def _flooded(reading: Reading) -> Reading:
    """With the zeros under a pointer: a cell beside a zero is safe, and here has no mine around."""
    has_no_room = rules.room(reading.view, reading.cut) == 0
    return _with(reading, reading.doubtful & (rules.around(reading.view == 0) > 0) & has_no_room, 0)
