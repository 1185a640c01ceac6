import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

import deduce
from deduce.core.groups import Budget
from deduce.counting.totals import Sums, members, room_for
from deduce.limits import watching


@given(st.lists(st.tuples(st.integers(1, 255), st.integers(0, 2)), max_size=3))
def test_sums_are_those_of_every_choice(sets):
    choices = [list(members(totals)) for totals, copies in sets for _ in range(copies)]
    expected = {sum(choice) for choice in itertools.product(*choices)}
    assert {total for total in range(50) if Sums(sets).reach(total, total)} == expected


def test_weighing_the_totals_meets_the_deadline():
    with watching(0), pytest.raises(deduce.LimitReached):
        room_for([0b101] * 1000, Budget(0, 1000, 1000))
