"""Each step of a reason is true, and so is what its words claim."""

import itertools
import re

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import deduce
from benchmarks import workloads
from tests.deduce.oracle import drawn, is_minimal, layouts, positions

CELL = r"\((\d+),(\d+)\)"
CLAIM = re.compile(rf"((?:{CELL}(?:, | and )?)+) (is a mine|are mines|is safe|are safe)")


def cells_in(text):
    return [(int(row), int(col)) for row, col in re.findall(CELL, text)]


def check_steps(reason):
    position, known = reason.position, {}
    for step in reason.steps:
        found = layouts(position, step.clues, step.uses_count)
        for cell, is_mine in known.items():
            found = found[found[:, *cell] == is_mine]
        decided = dict.fromkeys(step.mines, True) | dict.fromkeys(step.safe, False)
        assert decided and decided.keys().isdisjoint(known)
        assert all((found[:, *cell] == is_mine).all() for cell, is_mine in decided.items())
        assert set(step.clues) <= set(reason.clues)
        if not position.cropped:
            check_words(str(step), decided)
        known |= decided
    assert decided[reason.cell] == (reason.verdict == "mine")
    opposite = "a mine" if reason.verdict == "safe" else "safe"
    assert set(re.findall(r" were (safe|a mine)", str(reason))) <= {opposite}


def check_words(words, decided):
    """Leaving aside what is said under a supposition, the words claim just what is decided."""
    claimed = {}
    for match in CLAIM.finditer(words.rpartition("That cannot be")[2]):
        claimed |= dict.fromkeys(cells_in(match[1]), "mine" in match[4])
    assert claimed == decided


@settings(max_examples=250)
@given(positions(most_hidden=10))
def test_every_step_follows_from_its_clues_and_the_earlier_steps(position):
    assume(len(layouts(position)))
    analysis = deduce.Analysis(position)
    for cell in analysis.verdicts().mines + analysis.verdicts().safe:
        check_steps(analysis.explain(cell))
    assert all(not analysis.explain(cell).steps for cell in analysis.verdicts().unknown)


@given(st.sampled_from([(1, 2), (1, 3), (2, 1)]), st.data())
def test_steps_hold_beyond_the_edge_of_a_cropped_position(shape, data):
    codes = st.tuples(*[st.sampled_from([-1, 0, 1, 2, 3, 4, 7, 8])] * (shape[0] * shape[1]))
    position = deduce.Position(np.reshape(data.draw(codes), shape), cropped=True)
    assume(len(layouts(position)))
    analysis = deduce.Analysis(position)
    for cell in analysis.verdicts().mines + analysis.verdicts().safe:
        check_steps(analysis.explain(cell))


def easiest(position, cell):
    """1 or 2 if so few clues clear the cell once the plain mines are shown, else 3."""
    clues = np.argwhere((position.view >= 0) & (position.view < 9)).tolist()
    view = position.view.copy()
    for clue in clues:
        if len(alone := layouts(position, [clue], False)):
            view[alone.all(axis=0)] = 9
    shown = deduce.Position(view, mines=deduce.ANY)
    for size in (1, 2):
        for some in itertools.combinations(clues, size):
            if not layouts(shown, some, False)[:, *cell].any():
                return size
    return 3


@settings(max_examples=250)
@given(positions(most_hidden=9))
def test_next_safe_is_an_easiest_safe_cell_whatever_the_flags(position):
    assume(len(layouts(position)))
    reason, safe = deduce.next_safe(position), deduce.classify(position).safe
    assert (reason is None) == (not safe)
    if not reason:
        return
    assert reason.cell in safe
    check_steps(reason)
    assert easiest(position, reason.cell) == min(easiest(position, cell) for cell in safe)
    assert str(reason) == str(deduce.next_safe(position.view, mines=position.mine_limits))
    if not reason.uses_count:
        assert is_minimal(
            reason.clues, lambda c: not layouts(position, c, False)[:, *reason.cell].any()
        )


def test_next_safe_names_the_mines_that_it_rests_on():
    position = drawn("1-1-", "111-")
    assert str(deduce.next_safe(position)) == (
        "(0,3) is safe. (0,1) is a mine, as the 1 at (0,0) has no cell to spare. "
        "The 1 at (0,2) already has its mine, so (0,3) and (1,3) are safe."
    )
    assert deduce.hint(position).cell == (0, 1)


@pytest.mark.parametrize("seed", range(3))
def test_next_safe_alone_plays_as_far_as_logic_goes(seed):
    view, layout = workloads.midgame(9, 12, 22, seed)
    analysis, counts = deduce.Analysis(view, 22), workloads.box_counts(layout)
    while reason := analysis.next_safe():
        assert all(layout[cell] for step in reason.steps for cell in step.mines)
        assert not any(layout[cell] for step in reason.steps for cell in step.safe)
        analysis = analysis.reveal({reason.cell: counts[reason.cell]})
    assert not deduce.classify(analysis.position).safe


def test_a_supposition_is_the_opposite_of_the_verdict():
    assert str(deduce.explain(drawn("-1-1-", mines=1), (0, 2))).startswith(
        "(0,2) is a mine. If it were safe, with the 1 at (0,1) and the 1 at (0,3) satisfied, "
        "the board would hold more mines than the count"
    )
    assert str(deduce.explain(drawn("-1-1-", mines=2), (0, 2))).startswith(
        "(0,2) is safe. If it were a mine, with the 1 at (0,1) and the 1 at (0,3) satisfied, "
        "the board would have room for fewer mines than the count"
    )


def test_a_window_is_described_in_the_cells_of_its_board():
    reason = deduce.explain(drawn("---", "121"), (0, 1))
    moved = [(row + 100, col + 7) for row, col in cells_in(str(reason))]
    assert cells_in(reason.describe(origin=(100, 7))) == moved


def test_a_step_takes_in_the_clues_that_decided_cells_beyond_the_edge():
    reason = deduce.explain(drawn("-30", cropped=True), (0, 0))
    assert [(step.clues, step.mines) for step in reason.steps] == [([(0, 1), (0, 2)], [(0, 0)])]
    check_steps(reason)


def test_of_equally_easy_cells_a_hint_is_a_safe_one():
    assert deduce.hint(drawn("-100-")).cell == (0, 4)


def test_next_safe_rests_on_as_few_mines_as_it_can():
    assert deduce.next_safe(drawn("1-1--0")).cell == (0, 4)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (["*1*"], "The 1 at (0,1) touches 2 mines, too many."),
        (["-3-"], "The 3 at (0,1) needs 3 mines but has only (0,0) and (0,2) left."),
        (
            ["----", "-61-", "----"],
            "The 6 at (1,1) needs 3 mines among (0,1), (0,2), (2,1) and (2,2), "
            "and the 1 at (1,2) allows only 1 there.",
        ),
    ],
)
def test_a_contradiction_in_words(rows, words):
    with pytest.raises(deduce.Contradiction) as caught:
        deduce.classify(drawn(*rows))
    assert caught.value.finding == f"No layout fits. {words}"
    assert ("--cropped" in str(caught.value)) == (len(rows) == 1)
