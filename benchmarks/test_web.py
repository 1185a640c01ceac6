"""From a key press in Chromium to the frame that shows the whole answer, by the page's clock.

With TEST_SITE=DIR these time that build of the site, and not the server.
"""

import statistics

import numpy as np
import pytest

from benchmarks import workloads
from tests.minesweeper.web.browser import hash_of, launched, page_under_test

_ANSWERED = "() => document.getElementById('answer').ariaBusy === 'false'"
_TIME_AN_EDIT = """async ([arrows, symbol]) => {
  const [board, answer] = ["board", "answer"].map((id) => document.getElementById(id));
  const press = (key) => board.dispatchEvent(new KeyboardEvent("keydown", { key }));
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  for (const arrow of arrows) press(arrow);
  await painted();
  const start = performance.now();
  press(symbol);
  await new Promise((done) => {
    const observer = new MutationObserver(() => answer.ariaBusy === "false" && done());
    observer.observe(answer, { attributes: true });
  });
  await painted();
  return (performance.now() - start) / 1000;
}"""


@pytest.fixture(scope="module")
def new_page():
    with page_under_test() as address, launched() as browser:
        yield lambda: browser.new_page(base_url=address, viewport={"width": 1440, "height": 900})


@pytest.fixture(scope="module")
def page(new_page):
    return new_page()


def test_the_first_answer(race, new_page):
    """On a first visit, with nothing stored, from a host on this machine."""

    def answered(page):
        with page:
            page.goto("#mines=0-3&board=----/----/-111/-100")
            page.get_by_text("Open (1,0)").wait_for(timeout=120_000)
            times.append(page.evaluate("performance.now()") / 1000)

    times = []
    race.ours(answered, lambda: [new_page()])
    race.note(f"median {statistics.median(times):.2f} s, worst {max(times):.2f} s")


def arrows(start, end):
    down, right = np.subtract(end, start).tolist()
    keys = {"ArrowDown": down, "ArrowUp": -down, "ArrowRight": right, "ArrowLeft": -right}
    return [key for key, presses in keys.items() for _ in range(presses)]


@pytest.mark.parametrize(
    ("size", "boards"), [((16, 30, 99), 8), ((200, 200, 7000), 1)], ids=["expert", "200x200"]
)
@pytest.mark.parametrize("odds", [False, True], ids=["verdicts", "odds"])
def test_an_edit_in_the_browser(race, small, page, size, boards, odds):
    size, boards = ((9, 9, 10), 1) if small else (size, boards)

    def edits(seed):
        """Types the true clues of five cells beside the open ones."""
        view, layout = workloads.midgame(*size, seed)
        page.goto("about:blank")
        page.goto(hash_of(view, size[2]))
        page.set_checked("#odds", odds)
        page.wait_for_function(_ANSWERED, timeout=120_000)
        beside = np.argwhere(workloads.touching(view >= 0) & (view < 0) & ~layout)
        clues, cursor = workloads.box_counts(layout), (0, 0)
        for cell in map(tuple, beside[:5].tolist()):
            yield page.evaluate(_TIME_AN_EDIT, [arrows(cursor, cell), str(clues[cell])])
            assert page.inner_text("#answer h2").startswith(("Open", "Try", "No cell is left"))
            cursor = divmod(min(cell[0] * size[1] + cell[1] + 1, view.size - 1), size[1])

    times = race.ours(lambda: [time for seed in range(boards) for time in edits(seed)], rounds=1)
    median, worst = statistics.median(times) * 1e3, max(times) * 1e3
    race.note(f"median {median:.0f} ms, worst {worst:.0f} ms, of {len(times)} edits")
