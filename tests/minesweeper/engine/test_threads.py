import multiprocessing
import os
import threading
import time
from unittest import mock

import numpy as np
import pytest

from minesweeper import Minesweeper
from minesweeper.engine.threads import in_parallel, thread_count

HUGE = 10**9


def test_pieces_run_at_once_and_come_back_in_order(cores):
    cores(3)
    together = threading.Barrier(3, timeout=20)

    def work(piece):
        together.wait()
        return -piece

    assert in_parallel(work, range(9), HUGE) == [-piece for piece in range(9)]


@pytest.mark.parametrize(
    ("error", "on_caller"), [(KeyboardInterrupt, True), (MemoryError, True), (MemoryError, False)]
)
def test_an_error_stops_the_work_and_leaves_none_under_way(cores, error, on_caller):
    cores(2)
    together, begun, ended = threading.Barrier(2, timeout=20), [], []

    def work(piece):
        begun.append(piece)
        if piece < 2:
            together.wait()
        if (threading.current_thread() is threading.main_thread()) == on_caller:
            raise error
        time.sleep(0.02)
        ended.append(piece)

    with pytest.raises(error):
        in_parallel(work, range(100), HUGE)
    assert len(ended) == len(begun) - 1 < 50


def test_the_caller_does_it_all_where_no_thread_can_start(cores):
    cores(4)
    with mock.patch("threading.Thread.start", side_effect=RuntimeError("can't start new thread")):
        assert in_parallel(str, range(3), HUGE) == ["0", "1", "2"]


def test_a_modest_field_starts_no_thread():
    with (
        mock.patch("minesweeper.engine.threads.usable_cores", return_value=64),
        mock.patch("threading.Thread.start") as start,
    ):
        assert Minesweeper(2000, 2000, 0).open_cell(0, 0) == 4_000_000
        assert thread_count(5000 * 5000) > 1
    start.assert_not_called()


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs processor affinity")
def test_threads_are_limited_to_the_cores_that_the_process_may_use():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        assert thread_count(HUGE) == 1
    finally:
        os.sched_setaffinity(0, allowed)


@pytest.mark.parametrize("mines", [5, 3000, 9000])
def test_a_seed_gives_one_layout_on_any_number_of_cores(cores, monkeypatch, mines):
    monkeypatch.setattr("minesweeper.engine.placement.STREAM_CELLS", 1000)
    monkeypatch.setattr("minesweeper.engine.placement.BATCH_DRAWS", 7)
    layouts = []
    for count in (1, 2, 5):
        cores(count)
        layouts.append(Minesweeper(100, 100, mines, seed=3).mines)
    assert all(np.array_equal(layout, layouts[0]) for layout in layouts)
    assert layouts[0].sum() == mines
    # Stretches that shared a stream would agree nearly everywhere.
    first, second = layouts[0].reshape(10, -1)[:2]
    assert mines == 5 or (first != second).mean() > 0.1


def test_the_size_of_a_block_does_not_change_a_layout(monkeypatch):
    whole = Minesweeper(101, 103, 2000, seed=3).mines
    monkeypatch.setattr("minesweeper.engine.placement.BLOCK_CELLS", 64)
    assert np.array_equal(Minesweeper(101, 103, 2000, seed=3).mines, whole)


def flood_with_threads():
    assert Minesweeper(1500, 1500, 0).open_cell(750, 750) == 1500 * 1500


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_can_use_threads_again(cores):
    cores(2)
    flood_with_threads()
    child = multiprocessing.get_context("fork").Process(target=flood_with_threads, daemon=True)
    child.start()
    child.join(30)
    assert child.exitcode == 0
