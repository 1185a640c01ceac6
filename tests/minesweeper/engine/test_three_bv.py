import numpy as np
import pytest
from scipy import ndimage

from benchmarks import workloads
from minesweeper.engine.three_bv import three_bv


def by_scipy(layout, opened):
    labels, count = ndimage.label(workloads.box_counts(layout) == 0, workloads.BOX)
    unfinished = set(labels[~opened].tolist()) - {0}
    return count - len(unfinished) + (opened & ~layout & ~workloads.touching(labels > 0)).sum()


@pytest.mark.parametrize("shape", [(1, 1), (16, 30), (61, 47), (1, 300), (300, 1), (90, 2)])
@pytest.mark.parametrize("density", [0, 0.03, 0.1, 0.2, 1])
def test_it_counts_as_scipy_labels(tilings, shape, density):
    rng = np.random.default_rng(1)
    layout = rng.random(shape) < density
    assert three_bv(layout) == by_scipy(layout, np.ones(shape, bool))
    for share in (0, 0.8, 0.99):
        opened = rng.random(shape) < share
        assert three_bv(layout, opened) == by_scipy(layout, opened)
