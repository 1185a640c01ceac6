import numpy as np
import pytest
from scipy import ndimage

from benchmarks import workloads
from minesweeper.engine.ponds import Ponds
from minesweeper.engine.strips import Strips


def check_ponds(walls):
    expected, count = ndimage.label(~walls, workloads.BOX)
    ponds = Ponds(Strips(walls.view(np.int8)), np.array((~walls).nonzero()))
    pairs = set(zip(ponds.of_cells.tolist(), expected[~walls].tolist(), strict=True))
    assert ponds.count == count == len(pairs)
    assert {ours for ours, _ in pairs} == set(range(count))
    for parity in (0, 1):
        chosen = np.arange(count) % 2 == parity
        cells = np.isin(expected, [theirs for ours, theirs in pairs if chosen[ours]])
        assert np.array_equal(ponds.around(chosen), workloads.touching(cells))


@pytest.mark.parametrize("shape", [(1, 1), (9, 63), (8, 64), (65, 129), (3, 3000), (200, 5)])
@pytest.mark.parametrize("share", [0, 0.1, 0.6, 0.8, 1])
def test_random_walls_part_a_tile_as_scipy_labels_it(shape, share):
    check_ponds(np.random.default_rng(0).random(shape) < share)


def test_runs_may_span_many_words():
    walls = np.zeros((6, 700), bool)
    walls[2:4] = walls[:, 300] = walls[:, 639] = True
    check_ponds(walls)


def test_upright_lanes_are_labelled_on_their_side():
    walls = np.random.default_rng(0).random((70, 131)) < 0.02
    walls[:, 1::2] = True
    check_ponds(walls)
