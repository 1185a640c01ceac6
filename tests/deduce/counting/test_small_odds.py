import numpy as np
import pytest
from hypothesis import assume, given

import deduce
from benchmarks import workloads
from deduce.core.groups import NoLayout
from deduce.core.knowledge import Knowledge
from deduce.counting.odds import chances_by_index, odds_of
from deduce.counting.small_odds import small_chances
from tests.deduce.oracle import layouts, positions


def counted_from(knowledge):
    groups = knowledge.groups()
    return knowledge, groups, knowledge.budget(groups)


@given(positions())
def test_the_short_cut_agrees_with_brute_force(position):
    assume(position.mine_limits.min == position.mine_limits.max)
    knowledge = Knowledge(position)
    if len(found := layouts(position)):
        chances = knowledge.on_board(small_chances(*counted_from(knowledge)))
        assert np.array_equal(chances, found.mean(axis=0))
    else:
        with pytest.raises(NoLayout):
            small_chances(*counted_from(knowledge))


def test_the_short_cut_agrees_with_the_sweep_or_declines():
    taken = 0
    for seed in range(40):
        knowledge = Knowledge(deduce.Position(workloads.midgame(16, 30, 99, seed)[0], mines=99))
        knowledge.apply_rules()
        _, groups, budget = counted_from(knowledge)
        if (chances := small_chances(knowledge, groups, budget)) is not None:
            taken += 1
            expected = chances_by_index(knowledge, groups, odds_of(groups, budget))
            np.testing.assert_allclose(chances, expected, rtol=1e-9)
            assert np.array_equal(chances == 1, expected == 1)
    assert taken > 30
    capped = Knowledge(deduce.Position([[-1, 1, -1, -1]], mines=deduce.at_most(2)))
    assert small_chances(*counted_from(capped)) is None
