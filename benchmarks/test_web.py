"""From a key or a click in Chromium to the frame that shows the answer, by the page's clock.

With TEST_SITE=DIR these time that build of the site, and not the server.
"""

import statistics

import numpy as np
import pytest

import deduce
from benchmarks import workloads
from tests.minesweeper.web.browser import hash_of, launched, page_under_test
from tests.minesweeper.web.playing.player import Player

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
# The page tells a screen reader of a move in the same task in which it shows the engine's answer.
_TIME_A_CLICK = """async ([clientX, clientY]) => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const send = (type, buttons) => document.getElementById("field")
    .dispatchEvent(new MouseEvent(type, { clientX, clientY, buttons, bubbles: true }));
  send("mousedown", 1);
  await painted();
  await new Promise((done) => setTimeout(done, 17 * Math.random())); // at any time in a frame
  const answered = new Promise((done) => new MutationObserver((_, observer) => {
    observer.disconnect();
    done();
  }).observe(document.getElementById("spoken"), { childList: true }));
  const start = performance.now();
  send("mouseup", 0);
  await answered;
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


@pytest.mark.parametrize("mode", ["Classic", "Kind", "Strict"])
def test_a_click_in_the_browser(race, small, new_page, mode):
    """Through a whole game, by a player who never hits a mine. The first click is timed too."""
    level, mines = ("Beginner", 10) if small else ("Expert", 99)

    def clicks():
        with new_page() as page, Player(page, "") as player:
            player.start("#play", "classic")
            page.select_option("#level", label=level)
            page.select_option("#mode", label=mode)
            at = player.places()
            while (~(game := player.game()).opened).sum() > mines:
                verdicts = deduce.classify(game.view(), mines=mines)
                lucky = (cell for cell in verdicts.unknown if not game.mines[cell])
                cell = verdicts.safe[0] if verdicts.safe else next(lucky)
                yield page.evaluate(_TIME_A_CLICK, at(*cell))
            player.reads("#advice", "You won")

    times = np.multiply(race.ours(lambda: list(clicks()), rounds=1), 1e3)
    median, most, worst = np.percentile(times, [50, 95, 100])
    race.note(
        f"median {median:.0f} ms, 95% within {most:.0f} ms, worst {worst:.0f} ms, "
        f"first {times[0]:.0f} ms, of {len(times)} clicks"
    )
