import json
import re

import numpy as np
import pytest

import deduce
from deduce.command.main import main
from minesweeper import layouts

VIEW = [[-1, 1, -1], [-1, -1, -1], [9, -1, 0]]
HEXAGONS = "? ? ?\n 1 _ ?\n? ? ?\n"


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"mines": 2, "flags": np.eye(3, dtype=bool)},
        {"mines": deduce.between(1, 3), "neighbours": "torus"},
        {"mines": deduce.density(0.3), "cropped": ["top"], "neighbours": "knight"},
        {"cropped": True},
        {"holes": np.eye(3, dtype=bool)},
        {"regions": [deduce.Region([(0, 0), (2, 0)], 1, "grün\n"), deduce.Region([], 0)]},
    ],
)
def test_json_holds_any_position(options):
    position = deduce.Position(VIEW, **options)
    text = deduce.to_text(position, "json")
    assert deduce.parse(text) == deduce.parse(json.dumps(json.loads(text), indent=2)) == position


@pytest.mark.parametrize("format", ["grid", "list", "mine", "symbols", "puzzlink"])
def test_no_other_format_drops_what_it_cannot_hold(format):
    with pytest.raises(ValueError, match="cannot hold hex neighbours; use the format json"):
        deduce.to_text(deduce.Position([[-1, 1]], mines=1, neighbours="hex"), format)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"view": None, "holes": []}, 'no "view"'),
        ({"view": [[1], [1, 1]]}, 'bad "view"'),
        ({"view": [[1, 12]]}, 'bad "view"'),
        ({"holes": [[3, 0]]}, 'bad "holes"'),
        ({"flags": [[0, -1]]}, 'bad "flags"'),
        ({"neighbours": "hexagon"}, 'bad "neighbours"'),
        ({"mine_count": 1.5}, 'bad "mine_count"'),
        ({"mine_limits": {"min": 3, "max": 1}}, 'bad "mine_limits"'),
        ({"cut": ["top"], "neighbours": "torus"}, "a torus has no sides"),
        ({"regions": [{"cells": [], "mines": 0}, {"cells": [[0, 0]]}]}, "region 1"),
        ({"regions": [{"cells": [[0, True]], "mines": 0}]}, "region 0"),
    ],
)
def test_bad_json_names_the_key_or_the_region(fields, cause):
    with pytest.raises(deduce.FormatError, match=re.escape(cause)):
        deduce.parse(json.dumps({"view": VIEW} | fields))


def test_no_wrapping_or_spelling_makes_a_board_square():
    position = deduce.Position(VIEW, mines=2, neighbours="hex")
    text = deduce.to_text(position, "json")
    respelled = text.replace("neighbours", "neighbors").replace("mine_count", "mines")
    for same in f"```json\n{text}```", f"# my board\n{text}", respelled:
        assert deduce.parse(same) == position
    for other in f"[{text}]", f"board = {text}", text.replace('"', "'"):
        with pytest.raises(deduce.FormatError, match="JSON"):
            deduce.parse(other)


def test_indented_text_is_hexagonal_only_as_it_is_drawn():
    options = {"symbols": {"hole": "_"}}
    position = deduce.parse(HEXAGONS, neighbours="hex", **options)
    assert position.view.tolist() == [[-1, -1, -1], [1, -2, -1], [-1, -1, -1]]
    assert position == deduce.parse(HEXAGONS.replace("\n ", "\n"), neighbours="hex", **options)
    for neighbours in "hex-even", "torus", None:
        with pytest.raises(deduce.FormatError, match="--neighbours hex`"):
            deduce.parse(HEXAGONS, neighbours=neighbours, **options)
    with pytest.raises(deduce.FormatError, match="other indents"):
        deduce.parse(HEXAGONS + "? ? ?", neighbours="hex", **options)


def test_symbols_are_judged_by_the_grid_that_is_given():
    """The dots touch hidden cells only at their corners."""
    position = deduce.parse("X1.\n1.1\n.1X", neighbours="orthogonal")
    assert position.view.tolist() == [[-1, 1, 0], [1, 0, 1], [0, 1, -1]]
    assert position.mine_limits.max is None


def test_an_answer_or_a_layout_of_another_grid_is_never_taken_for_square(tmp_path, capsys):
    (path := tmp_path / "board.txt").write_text("? ? ?\n1 1 1")
    assert main([str(path), "--neighbours", "orthogonal"]) == 0
    answer = capsys.readouterr().out
    assert "Mines (3)" in answer
    with pytest.raises(deduce.FormatError, match="another grid"):
        deduce.parse(answer)
    path.write_text('{"rows": 2, "cols": 2, "mines": [], "neighbours": "hex"}')
    with pytest.raises(deduce.FormatError, match="another grid"):
        layouts.read(path)
