"""The look-ahead's figures, and the tosses, against every layout of small positions."""

import math
from collections import Counter

import numpy as np
import pytest

import deduce
from deduce.guessing import endgame, outcomes, scoring, strategies, tosses
from deduce.guessing.candidates import Candidates, promising, safest
from deduce.guessing.forming_tosses import relief_of
from deduce.guessing.next_scores import next_score
from minesweeper import bot
from tests.deduce.oracle import drawn, layouts, numbers, stuck_positions


def outlook_of(position):
    return deduce.Analysis(position)._outlook()


def case_of(position, found):
    """The outlook, and what each undecided cell shows in each layout."""
    ahead, shown = outlook_of(position), numbers(found)
    return ahead, {i: shown[:, *ahead.knowledge.cell(i)] for i in ahead.undecided.tolist()}


@pytest.fixture(scope="module")
def stuck():
    return [case_of(*each) for each in stuck_positions(150)]


def risks_after(cell, shows):
    """For each number that the cell can show: its chance, and each other cell's risk."""
    for number in sorted(set(shows[cell].tolist()) - {9}):
        fits = shows[cell] == number
        yield fits.mean(), {other: (shows[other][fits] == 9).mean() for other in shows}


def check_outcomes(ahead, shows):
    found = outcomes.outcomes_of(ahead, list(shows))
    for place, cell in enumerate(shows):
        expected, (numbers,) = list(risks_after(cell, shows)), found.chance[place].nonzero()
        for number, (chance, risks) in zip(numbers, expected, strict=True):
            ours = dict.fromkeys(shows, found.far[place, number])
            ours |= dict.fromkeys(ahead.around(cell), found.beside[place, number]) | {cell: 0}
            ours |= zip(ahead.grouped.tolist(), found.grouped[place, number], strict=True)
            got = [found.chance[place, number], *ours.values()]
            assert np.abs(np.subtract(got, [chance, *risks.values()])).max() < 1e-9


@pytest.mark.parametrize("limit", [None, "_FEW_ROWS", "_MOST_ROWS"])
def test_every_outcome_is_exact_by_each_method(stuck, monkeypatch, limit):
    if limit:
        monkeypatch.setattr(outcomes, limit, 0.5)
    for ahead, shows in stuck[:40] if limit else stuck:
        check_outcomes(ahead, shows)


@pytest.mark.parametrize("mines", [5, deduce.at_most(5), deduce.ANY])
def test_groups_that_a_cell_does_not_touch_still_feel_the_count(monkeypatch, mines):
    monkeypatch.setattr(outcomes, "_FEW_ROWS", 0.5)
    position = drawn("-1-1---1-1--1--1-1-", mines=mines)
    check_outcomes(*case_of(position, layouts(position)))


def score(ahead, cell, shows):
    """The formula in docs/bot.md, a cell at a time."""
    after = list(risks_after(cell, shows))
    if len(after) == 1:
        return 0
    total = -0.008 * (cell not in ahead.group_of)
    for chance, risk in after:
        seen = {*ahead.group_of, *ahead.around(cell)} - {cell}
        far = [risk[other] for other in shows.keys() - seen - {cell}]
        living, no_opening = [], 1
        for other in seen:
            around = [risk[each] for each in ahead.around(other)]
            if all(abs(x - round(x)) > 1e-9 for x in (sum(around), sum(around) + risk[other])):
                living.append(risk[other])
                clear = math.prod(1 - each for each in around if each < 1)
                no_opening *= 1 - max(1 - risk[other] / 0.2, 0) ** 2 * clear
        most = min(2 * sum(each * (1 - each) for each in risk.values()), 0.5)
        lowest = np.minimum(sorted([*living, *far, *[1] * 9])[:4], most)
        doubt = sum(risk[c] * (1 - risk[c]) - ahead.risk[c] * (1 - ahead.risk[c]) for c in seen)
        total += chance * (
            1
            - lowest @ [0.54, 0.25, 0.13, 0.05]
            + 0.85 * 0.1 * (1 - lowest[0])
            + 0.05 * (1 - no_opening)
            - 0.025 * math.tanh(doubt)
        )
    return total


def test_the_scores_are_exact_and_the_best_is_taken(stuck):
    dead = 0
    for ahead, shows in stuck[:80]:
        cells = list(shows)
        candidates = Candidates(np.array(cells), np.full(len(cells), 0.1))
        expected = [score(ahead, cell, shows) for cell in cells]
        assert scoring.scores(ahead, *candidates) == pytest.approx(expected)
        best = strategies._best(ahead, candidates)
        assert expected[cells.index(best)] == pytest.approx(max(expected))
        dead += expected.count(0)
    assert dead > 50


def test_the_positions_that_follow_a_guess(stuck):
    for ahead, shows in stuck[:30]:
        for cell in list(shows)[::3]:
            pairs = zip(ahead.following(cell), risks_after(cell, shows), strict=True)
            for (chance, after), (expected, risks) in pairs:
                assert [chance, *after.risk[list(shows)]] == pytest.approx(
                    [expected, *risks.values()]
                )
                assert after.undecided.tolist() == [c for c in shows if c != cell and risks[c] < 1]


def test_scores_choose_nearly_as_well_as_a_perfect_search(stuck):
    def loss(choose):
        """The mean chance of a win that the first move throws away."""
        searches = [(ahead, ahead.endgame(endgame.FEW)) for ahead, _ in stuck]
        return np.mean(
            [(s.wins(s.best_cell()) - s.wins(choose(a))) / s.layouts for a, s in searches if s]
        )

    by_risk = loss(lambda ahead: int(safest(ahead).cells[0]))
    by_score = loss(lambda ahead: strategies._best(ahead, promising(ahead)))
    assert loss(strategies._best_rival) < by_score < by_risk / 3


def test_the_next_score_is_nearer_to_the_chance_to_win_than_safety_is(stuck):
    errors = []
    for ahead, shows in stuck[:60]:
        if search := ahead.endgame(endgame.FEW):
            cell = search.best_cell()
            estimates = [next_score(ahead, cell), (shows[cell] != 9).mean()]
            errors.append(np.abs(np.subtract(estimates, search.wins(cell) / search.layouts)))
    further, safety = np.mean(errors, axis=0)
    assert further < safety / 2


def possible_tosses(ahead, shows):
    """For each pair or block that may become a toss: where each cell fits one half of it."""
    width, clues = ahead.knowledge.width, ahead.knowledge.clues
    for cell in shows:
        for mines, safe, most in (
            ([cell], [cell + 1], 3),
            ([cell], [cell + width], 3),
            ([cell, cell + width + 1], [cell + 1, cell + width], 2),
        ):
            if not shows.keys() >= {*mines, *safe}:
                continue
            seen = Counter(c + step for c in mines for step in ahead.knowledge.steps)
            seen.subtract(c + step for c in safe for step in ahead.knowledge.steps)
            telling = {c for c in seen if seen[c]} - {*mines, *safe}
            mines += (missing := telling & shows.keys())
            if len(missing) <= most and all(clues[c] > 8 for c in telling):
                yield {c: shows[c] == 9 for c in mines} | {c: shows[c] != 9 for c in safe}


def test_relief_is_exact_within_each_group(stuck):
    from_afar = 0
    for ahead, shows in stuck:
        expected = dict.fromkeys(shows, 0)
        for toss in possible_tosses(ahead, shows):
            parts = {}  # each free cell stands alone
            for cell, fits in toss.items():
                part = ahead.group_of.get(cell, -cell)
                parts[part] = parts.get(part, True) & fits
            loss = math.prod(fits.mean() for fits in parts.values())
            for cell in shows:
                left = 0 if cell in toss else loss
                if left and (fits := parts.get(ahead.group_of.get(cell))) is not None:
                    left *= fits[shows[cell] != 9].mean() / fits.mean()
                    from_afar += abs(left - loss) > 0.01
                expected[cell] += (1 - left) / (1 - loss) - 1
        assert relief_of(ahead)[list(shows)] == pytest.approx(list(expected.values()))
    assert from_afar > 20


def test_relief_of_free_cells():
    # The block in the corner is a toss if (2,2) is a mine, and a pair there needs two mines.
    ahead = outlook_of(deduce.Position(np.full((9, 9), -1), mines=27))
    block, pair = (1 / 3) ** 3 * (2 / 3) ** 2, (1 / 3) ** 3 * (2 / 3)
    relief = ahead.knowledge.on_board(relief_of(ahead))
    assert relief[0, 0] == pytest.approx(block / (1 - block) + 2 * pair / (1 - pair))
    assert relief[4, 4] == 0


def seen_from_outside(cells, shows):
    """For each layout: the mines among `cells`, and what every other cell shows."""
    table = np.array(list(shows.values())).T
    inside = np.isin(list(shows), cells)
    return [(tuple(row[inside] == 9), tuple(row[~inside])) for row in table]


def test_nothing_tells_twins_apart(stuck):
    pairs = [(pair, shows) for ahead, shows in stuck for pair in tosses.twins(ahead)]
    assert len(pairs) > 10
    for pair, shows in pairs:
        seen = set(seen_from_outside(pair, shows))
        assert all(not all(mines) and (mines[::-1], rest) in seen for mines, rest in seen)


def test_nothing_informs_a_sealed_group(stuck):
    groups = [(group, shows) for ahead, shows in stuck for group in tosses.sealed_groups(ahead)]
    assert len(groups) > 10
    for (cells, own_layouts), shows in groups:
        seen = seen_from_outside(cells, shows)
        inside, outside = map(set, zip(*seen, strict=True))
        assert len(inside) == len(own_layouts) and len(seen) == len(inside) * len(outside)


def test_twins_are_taken_before_a_safer_cell():
    # The 5 has one mine left for four cells. Nothing can ever tell the two at the wall apart.
    position = drawn(*(row.ljust(14, "-") for row in ["--*", "*5*", "--*", *[""] * 4]), mines=14)
    move = deduce.best_move(position)
    assert move.cell[0] == 0 and move.risk == pytest.approx(1 / 4)
    assert deduce.best_move(position, strategy="fast").risk < 1 / 8


def test_the_expert_win_rate_holds():
    # The true rate is about 41%, and a look-ahead that takes its worst candidate wins 31%.
    assert bot.study(16, 30, 99, games=400, seed=0).win_rate > 0.36
