"""Certificates for expert positions from real play, each of which must take under 2 s."""

import statistics
import time

import pytest

import deduce
from benchmarks.games import finding, played
from benchmarks.workloads import midgame
from deduce.working.certificate import certify


def edges(view):
    """The least and the most mines that the clues allow, and one past each."""
    fewest, most = finding(view, 0)._allowed.fewest, finding(view, view.size)._allowed.most
    return fewest - 1, fewest, most, most + 1


CASES = {
    "as played": lambda views: [(view, 99) for view in views[::10]],
    "resting on the count": lambda views: [(v, 99) for v in views if finding(v, 99).by_count],
    "count at an edge": lambda views: [(v, mines) for v in views[5::50] for mines in edges(v)],
}


@pytest.mark.parametrize("kind", CASES)
def test_expert_certificates(race, small, kind):
    views = [view for seed in range(4 if small else 40) for view in played(16, 30, 99, seed)]
    cases, seconds = CASES[kind](views), []

    def certify_each():
        for view, mines in cases:
            start = time.perf_counter()
            if certify(finding(view, mines)):
                seconds.append(time.perf_counter() - start)

    race.ours(certify_each, rounds=1)
    median, worst = 1e3 * statistics.median(seconds), 1e3 * max(seconds)
    race.note(f"{len(seconds)} positions; median {median:.3g} ms; worst {worst:.3g} ms")


def test_dimacs_with_a_large_count(race, small):
    side = 20 if small else 100
    view, layout = midgame(side, side, side * side // 5, 0)
    text = race.ours(lambda: deduce.to_dimacs(view, mines=int(layout.sum())), rounds=3)
    race.note(f"{race.seconds * 1e3:.3g} ms for {len(text) / 1e6:.2g} MB")
