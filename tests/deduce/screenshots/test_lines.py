import numpy as np
import pytest
from scipy import ndimage

from deduce.screenshots.lines import _outlines


@pytest.mark.parametrize("share", [0, 0.1, 0.4, 0.6, 1])
def test_outlines_are_the_connected_sets_that_scipy_finds(share):
    mask = np.random.default_rng(0).random((60, 80)) < share
    sets = ndimage.find_objects(ndimage.label(mask, np.ones((3, 3)))[0])
    boxes = [[cols.start, rows.start, cols.stop, rows.stop] for rows, cols in sets]
    assert sorted(_outlines(mask, longest=99).tolist()) == sorted(boxes)
