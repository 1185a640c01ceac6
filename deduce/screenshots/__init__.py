"""What position does this picture show?

    picture, pixels             the upright pixels; only the first needs Pillow
    edges, pitches, lattice     where cells repeat, as a `grid`
    seams, field, extent        how far the cells reach
    search                      those in turn, within any box
    sides                       whether the board ends there
    glyphs, looks, cells        what each tile shows
    rules, blanks, meaning      the reading that is a legal position
    lines, lettering, numbers   what is written around the board
    counter, count              how many mines there are
    reading, refusal            all of that in turn, with its notes and refusals

They load on the first call, and Pillow not at all for an array.
"""

from typing import TYPE_CHECKING

import numpy as np

from deduce.position import Cropped, sides_of

if TYPE_CHECKING:
    from PIL.Image import Image

    from deduce.position import Box, Position
    from deduce.screenshots.picture import Picture

__all__ = ["from_clipboard", "from_image", "opened"]


def from_image(
    picture: "Picture",
    *,
    box: "Box | None" = None,
    shape: tuple[int, int] | None = None,
    cropped: Cropped = False,
    whole: bool = False,
) -> "Position":
    """The position in a screenshot: a Pillow image, an RGB array or a file's bytes.

    `box` is (left, top, right, bottom) of the cells in pixels, and `shape` is (rows, cols). Cells
    that cannot be told are read as hidden, and listed in the position's `doubtful`. Raises
    FormatError where there is no board, or no sure reading of it.

    A side with no frame or margin in view counts as cut. `cropped` names the cut sides instead,
    and `whole` says that there are none.
    """
    from deduce.screenshots.pixels import rgb
    from deduce.screenshots.reading import position_in

    cut = sides_of(cropped)
    if cut and whole:
        raise ValueError("a board is either whole or cropped; give only one of the two")
    pixels = rgb(picture if isinstance(picture, np.ndarray) else np.asarray(opened(picture)))
    return position_in(pixels, box, shape, cut if cut or whole else None)


def opened(picture: "Picture") -> "Image":
    """The picture upright and in RGB. Raises FormatError if it is damaged or too large."""
    from deduce.screenshots.picture import opened

    return opened(picture)


def from_clipboard() -> "Image":
    """The picture, or the picture file, on the clipboard. Raises OSError or ValueError if none."""
    from deduce.screenshots.picture import from_clipboard

    return from_clipboard()
