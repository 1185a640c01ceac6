import pytest

from minesweeper import replays
from minesweeper.replays.board import Board
from minesweeper.replays.mouse import Event, Mouse
from tests.minesweeper.replays.encoders import drawn, rawvf_text

LAYOUT = drawn("*...", "....", "..**")
CELLS = {"mine": (0, 0), "clue": (0, 1), "safe": (1, 0), "off": (-1, 1)}


@pytest.mark.parametrize(
    ("events", "moves", "clicks", "options"),
    [
        ("lc mine, lr safe", "open safe", 1, {}),
        ("lc safe, lr off", "", 1, {}),
        ("lr safe", "", 0, {}),
        ("l safe, l safe", "open safe", 1, {}),
        ("rc mine, rr safe, lc mine, lr mine", "flag mine", 2, {}),
        ("pf mine, lc clue, rc clue, rr clue, lr safe", "flag mine, chord clue", 2, {}),
        ("pf mine, rc clue, lc clue, lr clue, rr clue", "flag mine, chord clue", 2, {}),
        ("rc mine, lc clue, lr clue, rr clue", "flag mine, chord clue", 2, {}),
        ("rc mine, cc clue, lr clue, rr clue", "flag mine, chord clue", 2, {}),
        ("pf mine, sc clue, lr clue", "flag mine, chord clue", 2, {}),
        ("pf mine, m safe, m clue", "flag mine, chord clue", 2, {}),
        ("lc safe, rc safe, rr safe, lr safe", "", 1, {}),
        ("mc clue, mr clue", "", 1, {}),
        ("pf mine, lc clue, lr clue", "flag mine", 2, {}),
        ("pf mine, lc clue, lr clue", "flag mine, chord clue", 2, {"left_chords": True}),
        ("r mine, r mine, " * 2 + "r mine", "flag mine, unflag mine, flag mine", 3, {}),
        ("r mine, r mine, " * 2 + "r mine", "flag mine, unflag mine", 3, {"question_marks": True}),
        ("mt off, pf safe, " + "r safe, " * 3 + "r safe", "flag safe, unflag safe", 3, {}),
    ],
)
def test_events_become_moves(events, moves, clicks, options):
    options = {"question_marks": False, "left_chords": False} | options
    mouse = Mouse(Board(LAYOUT, "stops"), **options)
    for event in ["lr clue", *events.split(", ")]:
        action, cell = event.split()
        mouse.feed(Event(action, CELLS[cell], 0.0))
    expected = [(move.split()[0], CELLS[move.split()[1]]) for move in moves.split(", ") if move]
    assert ([move[:2] for move in mouse.moves[1:]], len(mouse.tries) - 1) == (expected, clicks)


def after_a_flood_at_a_flag(*later, **options):
    events = ["0 rc (16 0)", "0 rr (16 0)", "0 lc (0 0)", "0 lr (0 0)", *later]
    return replays.from_bytes(rawvf_text(drawn("....*.*"), events, **options).encode())


def test_what_a_flood_did_at_a_flag_is_inferred_from_the_rest_of_the_game():
    last = ["5 lc (80 0)", "5 lr (80 0)"]
    unflag_and_open = ["1 rc (16 0)", "1 rr (16 0)", "2 lc (16 0)", "2 lr (16 0)"]
    cleared = after_a_flood_at_a_flag(*last)
    assert (cleared.won, cleared.flood) == (True, "clears")
    left = after_a_flood_at_a_flag(*unflag_and_open, *last)
    assert (left.won, left.flood, len(left.moves)) == (True, "passes", 5)
    stopped = after_a_flood_at_a_flag("number0 1 1")
    assert (stopped.opened.sum(), stopped.flood) == (1, "stops")
    assert not any("flood" in note for note in stopped.notes)
    unsure = after_a_flood_at_a_flag()
    assert unsure.opened.sum() == 3 and "go round" in unsure.notes[0]
