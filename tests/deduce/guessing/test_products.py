import numpy as np
import pytest

from deduce.guessing.products import product


@pytest.mark.parametrize(
    ("left", "cols"), [((3, 4), 5), ((901, 30), 20), ((30, 20), 901), ((2, 9, 1501), 40)]
)
def test_a_product_in_slices_is_the_whole_product(left, cols):
    rng = np.random.default_rng(0)
    ours, theirs = rng.integers(9, size=left), rng.integers(9, size=(left[-1], cols))
    assert np.array_equal(product(ours.astype(float), theirs.astype(float)), ours @ theirs)
