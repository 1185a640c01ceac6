"""Positions that solvers often get wrong. M is a mine, S safe and u unknown."""

from fractions import Fraction

import numpy as np
import pytest

import deduce
from tests.deduce.oracle import drawn

CASES = {
    "count clears cells off the frontier": ("1uS uuS SSS", 1, "1/3 0 1/3 1/3 0 0 0 0"),
    "summary includes count only safe cells": ("S1M1SSS", 1, "0 1 0 0 0"),
    "do not stop at first easy move": ("0Suuuu SSSMSM uuS121", None, ""),
    "islands share one budget": ("S1M1SS1M1S", 2, "0 1 0 0 1 0"),
    "two clues beat a guess": ("SMMS 1221", None, ""),
    "wrong flag is not a fact": ("MSM 121", None, ""),
    "weight layouts by the rest of the board": ("u1u1uuuuuu", 3, "1/3 2/3 1/3 1/3 1/3 1/3 1/3 1/3"),
    "explain shared mine": ("uuSu 11Su", None, ""),
    "wide board": ("0SuM3 SSuMM", None, ""),
    "forced coin toss": ("uu 11 00", 1, "1/2 1/2"),
}


@pytest.mark.parametrize("case", CASES)
def test_verdicts_and_chances(case):
    picture, mines, chances = CASES[case]
    rows = picture.translate(str.maketrans("MSu", "---")).split()
    position = drawn(*rows, mines=deduce.ANY if mines is None else mines)
    verdicts = deduce.classify(position)
    letters = np.array([list(row) for row in picture.split()])
    assert np.array_equal(verdicts.is_mine, letters == "M")
    assert np.array_equal(verdicts.is_safe, letters == "S")
    assert np.array_equal(verdicts.is_unknown, letters == "u")
    assert f"Safe ({picture.count('S')})" in str(verdicts)
    if chances:
        expected = [float(Fraction(chance)) for chance in chances.split()]
        assert deduce.probabilities(position)[position.view == -1] == pytest.approx(expected)


def test_a_wrong_flag_is_not_a_fact():
    assert deduce.classify(drawn("-?-", "121")).wrong_flags == [(0, 1)]


def test_an_invalid_position_names_its_clues():
    with pytest.raises(deduce.Contradiction) as caught:
        deduce.classify(drawn("-------", "131-111"))
    assert caught.value.clues in ([(1, 0), (1, 1)], [(1, 1), (1, 2)])
    assert not caught.value.uses_count


def test_a_position_invalid_only_by_its_total_blames_the_total():
    with pytest.raises(deduce.Contradiction, match="fewer mines than the count") as caught:
        deduce.classify(drawn("---", "121"), mines=3)
    assert caught.value.uses_count


def test_two_clues_explain_a_shared_mine():
    assert deduce.explain(drawn("----", "11--"), (0, 2)).clues == [(1, 0), (1, 1)]
