"""The finding that no layout fits."""

from deduce.drawing.picture import Picture
from deduce.grid import HIDDEN, Cell
from deduce.position import Position, picture_of
from deduce.results.arguments import MissedCount, Naming, NoWay, Refutation, sentences


class Contradiction(ValueError):
    """No layout fits. `clues` clash, with the mine count if `uses_count`; none can be dropped."""

    def __init__(self, position: Position, clues: list[Cell], refutation: Refutation) -> None:
        super().__init__(position, clues, refutation)
        self.position, self.clues, self._refutation = position, clues, refutation
        self.uses_count = isinstance(refutation, MissedCount)

    def __str__(self) -> str:
        refutation, naming = self._refutation, Naming(self.position.shape)
        if isinstance(refutation, MissedCount):
            finding = "No layout fits the mine count, though the clues agree with each other"
            return f"{finding}: {refutation.words(naming)}.{self._on_the_count()}"
        if isinstance(refutation, NoWay):
            return f"No layout fits: {refutation.words(naming)}.{self._on_the_cells()}"
        return f"No layout fits. {sentences(refutation, naming)}{self._on_the_cells()}"

    def __repr__(self) -> str:
        return f"<Contradiction: {len(self.clues)} clues, uses_count={self.uses_count}>"

    def _on_the_count(self) -> str:
        return self.position.mine_limits.assumed * (
            " That count was only assumed. Give the real one with --mines N, or lift it with"
            " --max-mines any (in Python, mines=N or mines=deduce.ANY)."
        )

    def _on_the_cells(self) -> str:
        position, advice = self.position, ""
        if not (position.view == HIDDEN).any():
            advice += " No cell is hidden: if this is a layout of mines, give what the player sees."
        rows, cols = position.shape
        on_edge = any(row in (0, rows - 1) or col in (0, cols - 1) for row, col in self.clues)
        return advice + (on_edge and not position.cropped) * (
            " If this is only part of a larger board, use --cropped (in Python, cropped=True)."
        )

    def _picture(self) -> Picture:
        picture = picture_of(self.position)
        return picture._replace(outlined=self.clues, outline_means="clue that clashes")
