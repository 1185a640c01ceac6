"""Times our code with pytest-benchmark and a peer in the same run, then prints both."""

import statistics
import time

import pytest

REPORT = []


def pytest_addoption(parser):
    parser.addoption(
        "--small", action="store_true", help="run each benchmark once, at a small size"
    )


def pytest_terminal_summary(terminalreporter, config):
    if REPORT and not config.getoption("--small"):  # a small run's figures mean nothing
        terminalreporter.section("beside the peers")
        for line in REPORT:
            terminalreporter.line(line)


@pytest.fixture
def small(request):
    return request.config.getoption("--small")


@pytest.fixture
def race(benchmark, request, small):
    return Race(benchmark, request.node.name.removeprefix("test_"), small)


class Race:
    """`setup` makes the arguments of each round and is not timed. Times are medians."""

    def __init__(self, benchmark, name, small):
        self.benchmark, self.name, self.small = benchmark, name, small

    def ours(self, work, setup=tuple, rounds=5):
        rounds = 1 if self.small else rounds
        result = self.benchmark.pedantic(work, setup=lambda: (setup(), {}), rounds=rounds)
        self.seconds = self.benchmark.stats.stats.median if self.benchmark.stats else float("nan")
        return result

    def peer(self, name, work, setup=tuple, rounds=3):
        times = []
        for _ in range(1 if self.small else rounds):
            arguments = setup()
            start = time.perf_counter()
            result = work(*arguments)
            times.append(time.perf_counter() - start)
        self.compare(name, statistics.median(times))
        return result

    def compare(self, name, theirs, ours=None):
        ours = self.seconds if ours is None else ours
        self.note(f"{ours * 1e3:.4g} ms; {name} {theirs * 1e3:.4g} ms; ratio {theirs / ours:.3g}")

    def note(self, text):
        self.benchmark.extra_info.setdefault("notes", []).append(text)
        REPORT.append(f"{self.name}: {text}")
