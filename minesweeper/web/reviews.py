"""A replay as the Review screen shows it, and the summary of many."""

import base64
import hashlib
import json
from collections import Counter
from dataclasses import asdict

import numpy as np

from deduce import FormatError
from deduce.formats.kinds import is_picture
from deduce.wording import listed, name
from minesweeper import replays, review
from minesweeper.replays.choosing import entries_of, label
from minesweeper.replays.clicks import Click
from minesweeper.review.figure_words import WASTES
from minesweeper.review.summary import NOT_EXPLAINED, WRONG_FLAGS, Case, added
from minesweeper.review.words import CAUSES, VERDICTS
from minesweeper.web.boards import FLAG, SYMBOLS, Json, board_of, check_size


def opened(data: bytes, file: str) -> Json:
    """The `game`, or the `parts` of a set to be sent one by one, or why the file is `foreign`."""
    if is_picture(data):
        return {"foreign": "it is a picture, and no replay; open it by itself to analyse it"}
    if len(entries := entries_of(data, file)) > 1:
        parts = [(label(file, each.game), base64.b64encode(each.data).decode()) for each in entries]
        return {"parts": parts}
    try:
        return {"game": _game(entries[0].read())}
    except FormatError as refusal:
        if replays.recognises(data):
            raise
        return {"foreign": str(refusal)}


def summary(tallies: list[Json]) -> Json:
    """The sum of games that were reviewed one at a time, so that the server need keep none.

    Each of its `lists` has the `cases` of a pattern or of a cause of loss, as [game, move].
    """
    for tally in tallies:
        for key in ("loss_cases", "pattern_cases"):
            tally[key] = {k: [Case(*it) for it in v] for k, v in tally[key].items()}
    total = added(review.Summary(**tally) for tally in tallies)
    lists = [
        _list(pattern, pattern, total.pattern_cases[pattern])
        | {"hasDrills": pattern not in (WRONG_FLAGS, NOT_EXPLAINED)}
        for pattern in total.patterns
    ]
    lists += [
        _list(loss, f"lost, {why}" if loss == "unjudged" else f"lost {why}", total.loss_cases[loss])
        for loss, why in CAUSES.items()
        if loss in total.losses
    ]
    return {"sentences": review.sentences(total), "lists": lists}


def _list(key: str, title: str, cases: list[Case]) -> Json:
    return {"key": key, "title": title, "cases": [(case.report, case.moves[0]) for case in cases]}


def id_of(replay: replays.Replay) -> str:
    """The same for two files only if they hold the same game. The page stores a review under it."""
    masks = [replay.layout, *(replay.earlier or ())]
    moves = [(kind, int(row), int(col), seconds) for kind, (row, col), seconds in replay.moves]
    facts = [replay.layout.shape, moves, replay.mode, replay.player]
    content = json.dumps(facts).encode() + np.packbits(masks).tobytes()
    return f"g{hashlib.sha256(content).hexdigest()[:20]}"


def _game(replay: replays.Replay) -> Json:
    check_size(*replay.layout.shape)
    report = review.review(replay)
    wasted = [click for click in report.wasted if click.waste != "mine"]  # which is a moment
    return review.as_json(report) | {
        "id": id_of(replay),
        "start": board_of(report.position(0)),
        "changes": _changes(report),
        "tally": asdict(review.summarise([report])),
        "verdict": report.loss and VERDICTS[report.loss],
        "wasted": [_wasted(click) for click in wasted],
        "waste_sentences": _on_waste(wasted) if report.click_kinds else [],
    }


def _changes(report: review.Report) -> list[dict[int, str]]:
    """For each move, the new symbol of each cell that it changed, by the cell's index."""
    changes = []
    for move in report.moves:
        symbols = {cell: SYMBOLS[number] for cell, number in move.shown.items()}
        if move.kind in ("flag", "unflag"):
            symbols[move.cell] = FLAG if move.kind == "flag" else "-"
        changes.append(symbols)
    if exploded := report.replay.exploded:
        changes[-1][exploded] = "*"
    return [{r * report.cols + c: symbol for (r, c), symbol in each.items()} for each in changes]


def _wasted(click: Click) -> Json:
    """With a title like that of a moment."""
    assert click.waste
    when = "A wasted click" + ("" if click.seconds is None else f", {click.seconds:.1f} s")
    where = f"at {name(click.cell)}" if click.cell else "off the board"
    title = f"{when}: a {WASTES[click.waste][0]}, {where}"
    return {"index": click.index, "cell": click.cell, "title": title}


def _on_waste(wasted: list[Click]) -> list[str]:
    counts = Counter(click.waste for click in wasted if click.waste).most_common()
    kinds = [f"{count} {WASTES[waste][count > 1]}" for waste, count in counts]
    return [f"Wasted: {listed(kinds)}." if kinds else "No click was wasted."]
