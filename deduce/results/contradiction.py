"""The finding that no layout fits."""

from typing import NamedTuple

from deduce.drawing.picture import Picture
from deduce.grid import HIDDEN, SIDES, Cell, Source, clues_and_regions
from deduce.neighbours import NEIGHBOURS
from deduce.position import Position, picture_of
from deduce.regions import titled
from deduce.results.arguments import Naming, Refutation, sentences
from deduce.wording import counted


class Allowed(NamedTuple):
    """The mines that the clues allow on the whole board, or if not `is_exact` bounds on them."""

    fewest: int
    most: int
    is_exact: bool


class Contradiction(ValueError):
    """No layout fits. `clues` and `regions` clash, with the mine count if `uses_count`.

    None of them can be dropped, unless the count is at fault on a large position.
    """

    def __init__(
        self,
        position: Position,
        sources: list[Source],
        refutation: Refutation | None,
        allowed: Allowed | None = None,
    ) -> None:
        super().__init__(position, sources, refutation, allowed)
        self.position, self.uses_count = position, allowed is not None
        self.clues, self.regions = clues_and_regions(sources)
        self._refutation, self._allowed = refutation, allowed

    @property
    def named_clues(self) -> list[Cell]:
        """The clues that are worth showing: none, where it takes many to refute the count."""
        return self.clues if self._refutation else []

    @property
    def named_regions(self) -> list[int]:
        return self.regions if self._refutation else []

    @property
    def finding(self) -> str:
        """What is wrong, without the advice on options that `str()` adds."""
        refutation, naming = self._refutation, Naming(self.position.shape)
        if isinstance(refutation, list):
            return f"No layout fits. {sentences(refutation, naming)}"
        words = refutation.words(naming) if refutation else ""
        if not self._allowed:
            return f"No layout fits: {words}."
        return self._against(self._allowed) + f" W{words[1:]}." * bool(
            self.named_clues or self.named_regions
        )

    @property
    def may_be_cropped(self) -> bool:
        """Whether a clue that clashes is on a closed side, where cells may have been cut off."""
        (rows, cols), kind = self.position.shape, NEIGHBOURS[self.position.neighbours]
        return not (self.uses_count or kind.wraps) and any(
            gap < kind.reach and side not in self.position.cut
            for row, col in self.clues
            for side, gap in zip(SIDES, (row, rows - 1 - row, col, cols - 1 - col), strict=True)
        )

    def __str__(self) -> str:
        text = self.finding
        if self.uses_count and self.position.mine_limits.assumed:
            text += (
                " That count was only assumed. Give the real one with --mines N, or lift it with"
                " --max-mines any (in Python, mines=N or mines=deduce.ANY)."
            )
        if not (self.uses_count or (self.position.view == HIDDEN).any()):
            text += " No cell is hidden: if this is a layout of mines, give what the player sees."
        return text + self.may_be_cropped * (
            " If this is only part of a larger board, use --cropped (in Python, cropped=True)."
        )

    def __repr__(self) -> str:
        regions = f"{len(self.regions)} regions, " * bool(self.regions)
        return f"<Contradiction: {len(self.clues)} clues, {regions}uses_count={self.uses_count}>"

    def _against(self, allowed: Allowed) -> str:
        limits, (fewest, most, is_exact) = self.position.mine_limits, allowed
        too_high = limits.min > most
        too_low = limits.max is not None and limits.max < fewest
        if is_exact:
            span = f"from {fewest:,} to {most:,} mines" if fewest < most else counted(most, "mine")
            room = f"allow {'only ' * (fewest == most)}{span}"
        elif too_low:
            room = f"need at least {counted(fewest, 'mine')}"
        else:
            room = f"leave room for at most {counted(most, 'mine')}"
        clues = "clues and regions" if self.position.regions else "clues"
        fault = ", which is too high" * too_high + ", which is too low" * too_low
        gap = "" if fault else f", but not {limits.min:,}"
        if gap and limits.min != limits.max:
            gap += f" to {limits.max:,}"
        return (
            f"No layout fits the mine count ({limits}){fault}. "
            f"The {clues} agree with each other, and {room}{gap}."
        )

    def _picture(self) -> Picture:
        picture = picture_of(self.position)
        return picture._replace(
            outlined=self.named_clues,
            outline_means="clue that clashes",
            regions=titled(self.position.regions, self.named_regions),
        )
