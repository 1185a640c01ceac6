"""The public functions, as a program uses them."""

import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

import deduce
from tests.deduce.oracle import drawn

LISTA_1 = [[-1, -1, -1, -1], [-1, -1, -1, -1], [-1, 1, 1, 1], [-1, 1, 0, 0]]
THREE_AND_MORE = [[-1, -1, -1], [-1, 3, -1], [-1, -1, -1], [-1, -1, -1]]


def test_lista_1():
    verdicts = deduce.classify(LISTA_1)
    assert (verdicts.mines, verdicts.safe) == ([(1, 3)], [(1, 0), (1, 1), (1, 2)])
    assert [verdicts[cell] for cell in [(1, 3), (1, 0), (0, 0), (3, 3)]] == [
        "mine",
        "safe",
        "unknown",
        None,
    ]
    with pytest.warns(deduce.AssumedCountWarning):
        chances = deduce.probabilities(LISTA_1)
    assert chances[0] == pytest.approx([1 / 5] * 4)
    assert chances[2:, 0] == pytest.approx([1 / 2] * 2)


def test_only_answers_that_rest_on_an_assumed_count_warn():
    with pytest.warns(deduce.AssumedCountWarning) as caught:
        assert deduce.classify(THREE_AND_MORE).by_count == [(3, 0), (3, 1), (3, 2)]
        deduce.explain(THREE_AND_MORE, (3, 0))
        deduce.hint(THREE_AND_MORE)
    assert [warning.filename for warning in caught] == [__file__] * 3
    assert deduce.classify(THREE_AND_MORE, mines=deduce.at_most(3)).by_count
    assert not deduce.classify(THREE_AND_MORE, mines=deduce.ANY).safe


@pytest.mark.parametrize(
    "grid",
    [
        [],
        [[]],
        [[1, 1], [1]],
        [[10]],
        [[-2]],
        [[0.5]],
        [[np.nan]],
        [[None]],
        "1 1",
        [[True]],
        [1, 2],
    ],
)
def test_bad_grids(grid):
    with pytest.raises(deduce.FormatError):
        deduce.classify(grid)


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (ValueError, lambda: deduce.classify(LISTA_1, mines=-1)),
        (TypeError, lambda: deduce.classify(LISTA_1, mines=2.5)),
        (ValueError, lambda: deduce.classify(LISTA_1, time_limit=float("nan"))),
        (IndexError, lambda: deduce.classify(LISTA_1)[-1, 0]),
        (IndexError, lambda: deduce.explain(LISTA_1, (4, 0))),
        (ValueError, lambda: deduce.explain(LISTA_1, (3, 3))),
        (ValueError, lambda: deduce.Position(LISTA_1, flags=[[True]])),
        (ValueError, lambda: deduce.Position(LISTA_1, mines=3, cropped=True)),
        (ValueError, lambda: deduce.Position(LISTA_1, cropped=["up"])),
        (ValueError, lambda: deduce.between(3, 2)),
        (ValueError, lambda: deduce.density(1)),
        (TypeError, lambda: deduce.density("0.2")),
        (ValueError, lambda: deduce.to_svg(np.full((201, 200), -1))),
        (ValueError, lambda: deduce.to_svg([[-1]], deduce.classify(LISTA_1))),
    ],
)
def test_bad_arguments(error, call):
    with pytest.raises(error):
        call()


def test_a_count_far_past_the_board():
    assert deduce.probabilities([[-1, -1]], mines=deduce.at_most(10**30)).tolist() == [[0.5, 0.5]]
    with pytest.raises(deduce.Contradiction):
        deduce.classify(LISTA_1, mines=10**30)


def test_results_and_errors_pickle():
    things = [deduce.Position(LISTA_1), deduce.classify(LISTA_1), deduce.hint(LISTA_1), deduce.ANY]
    for call in (
        lambda: deduce.classify([[1]]),
        lambda: deduce.parse("1 1\n9"),
        lambda: deduce.classify(LISTA_1, time_limit=0),
    ):
        with pytest.raises((ValueError, deduce.LimitReached)) as caught:
            call()
        things.append(caught.value)
    for thing in things:
        twin = pickle.loads(pickle.dumps(thing))
        assert (str(twin), repr(twin)) == (str(thing), repr(thing))
        assert len(repr(thing)) < 200


@pytest.mark.parametrize(
    ("rows", "cell", "words"),
    [
        (
            ["-1"],
            (0, 0),
            "The 1 at (0,1) needs 1 mine and has just 1 hidden cell left, so (0,0) is a mine.",
        ),
        (["*1-"], (0, 2), "The 1 at (0,1) already has its mine, so (0,2) is safe."),
        (
            ["---", "121"],
            (0, 0),
            "The 2 at (1,1) needs 2 mines, but the 1 at (1,2) allows only 1 among",
        ),
    ],
)
def test_reasons_in_words(rows, cell, words):
    assert words in str(deduce.explain(drawn(*rows), cell))


def test_a_cropped_window_keeps_only_what_its_edges_allow():
    rows = ["-----", "-121-", "-000-"]
    assert deduce.classify(drawn(*rows, cropped=True)).mines == [(0, 1), (0, 3)]
    assert deduce.classify(drawn("-1")).mines == [(0, 0)]
    assert deduce.classify(drawn("-1", cropped=True)).unknown == [(0, 0)]
    assert "7 cells beyond the edge" in str(deduce.hint(drawn("-8", cropped=True)))


def test_pictures_show_the_answer():
    def parts(svg, tag):
        return list(ElementTree.fromstring(svg).iter(f"{{http://www.w3.org/2000/svg}}{tag}"))

    position = deduce.Position(LISTA_1, mines=deduce.at_most(3))
    texts = [text.text for text in parts(deduce.classify(position)._repr_svg_(), "text")]
    assert [texts.count(sign) for sign in "MS?"] == [1 + 1, 3 + 1, 6 + 1]  # and one in the legend
    heat = deduce.to_svg(position, deduce.probabilities(position))
    assert [text.text for text in parts(heat._repr_svg_(), "text")].count("20%") == 4
    outlines = parts(deduce.explain(position, (1, 1))._repr_svg_(), "rect")
    assert sum(rect.get("fill") == "none" for rect in outlines) == 2 + 1
    assert deduce.Position(np.full((300, 300), -1))._repr_svg_() is None
