"""What a player missed in a game, why, and whether the result was luck.

`review(replay)` gives a `Report`, which is plain data. A front end needs nothing else:

- `report.moves` has each move's judgement, its risk and the clues that it uncovered;
- `report.position(i)` is the board before move `i`, and `position(len(moves))` the last one;
- `report.moments` are the guesses and mistakes in order, and `report.pauses` the longest waits.
  Each is a `Moment`, with its `position`, its `cells`, and its `reason` or `best` move;
- `summarise(reports)` gives a `Summary` of several games, with the cases behind each count.

`sentences(x)` tells a report, a moment or a summary in words, and `as_json(x)` gives it as JSON,
words included. A moment also has a `title(moment)`, and for a list `in_brief(moment)`. Under
`deduce.limits.watching`, a review reports its progress and can be stopped.
"""

from minesweeper.review.findings import JudgedMove, Moment, Report
from minesweeper.review.judge import TIME_LIMIT
from minesweeper.review.reviewing import review
from minesweeper.review.summary import Summary, summarise
from minesweeper.review.to_json import as_json
from minesweeper.review.words import in_brief, sentences, title

__all__ = [
    "TIME_LIMIT",
    "JudgedMove",
    "Moment",
    "Report",
    "Summary",
    "as_json",
    "in_brief",
    "review",
    "sentences",
    "summarise",
    "title",
]
