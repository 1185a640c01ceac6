"""Reasons and contradictions in plain words."""

from deduce.advice import Move
from deduce.errors import Miss
from deduce.grid import HIDDEN, SHOWN_MINE, Cell
from deduce.position import Position
from deduce.report.steps import Walk, title
from deduce.wording import counted, listed, name, percent

# A longer argument is summed up, not told step by step.
MOST_CLUES_TOLD = 16


def reason_in_words(
    position: Position, cell: Cell, verdict: str, clues: list[Cell], miss: Miss | None
) -> str:
    if verdict == "unknown":
        return (
            f"{name(cell)} is unknown: one layout that fits has a mine there, and another has none."
        )
    is_mine = verdict == "mine"
    claim = f"{name(cell)} is {'a mine' if is_mine else 'safe'}."
    opposite = "were safe" if is_mine else "were a mine"
    if miss:
        return f"{claim} If it {opposite}, {_missing_the_count(position, clues, miss)}."
    if len(clues) <= MOST_CLUES_TOLD:
        direct = Walk(position, clues, cell)
        if direct.run():
            return " ".join([claim, *direct.sentences])
        indirect = Walk(position, clues)
        indirect.learn(frozenset([cell]), not is_mine)
        if indirect.run():
            steps = " ".join(indirect.sentences)
            return f"{claim} Suppose it {opposite}. {steps} That cannot be."
    return f"{claim} If it {opposite}, {_no_way(position, clues)}."


def count_in_words(position: Position) -> str:
    limits = position.mine_limits
    note = " (cropped)" if position.cropped else " (assumed)" if limits.assumed else ""
    return f"Mine count: {limits}{note}"


def move_in_words(move: Move) -> str:
    if not move.risk:
        return f"Best move: open {name(move.cell)}, which is proven safe."
    return f"Best move: guess {name(move.cell)}. Its chance of a mine is {percent(move.risk)}."


def contradiction_in_words(position: Position, clues: list[Cell], miss: Miss | None) -> str:
    if miss:
        cause = _missing_the_count(position, clues, miss)
        text = f"No layout fits the mine count, though the clues agree with each other: {cause}."
        if position.mine_limits.assumed:
            text += (
                " That count was only assumed. Give the real one with --mines N, or lift it with"
                " --max-mines any (in Python, mines=N or mines=deduce.ANY)."
            )
        return text
    walk = Walk(position, clues[:MOST_CLUES_TOLD])
    if len(clues) <= MOST_CLUES_TOLD and walk.run():
        text = " ".join(["No layout fits.", *walk.sentences])
    else:
        text = f"No layout fits: {_no_way(position, clues)}."
    rows, cols = position.shape
    if not (position.view == HIDDEN).any():
        text += " No cell is hidden: if this is a layout of mines, give what the player sees."
    if not position.cropped and any(r in (0, rows - 1) or c in (0, cols - 1) for r, c in clues):
        text += " If this is only part of a larger board, use --cropped (in Python, cropped=True)."
    return text


def _titles(position: Position, clues: list[Cell]) -> str:
    titles = [title(position, clue) for clue in clues[:MOST_CLUES_TOLD]]
    if len(clues) > MOST_CLUES_TOLD:
        titles.append(counted(len(clues) - MOST_CLUES_TOLD, "more clue"))
    return listed(titles)


def _no_way(position: Position, clues: list[Cell]) -> str:
    return f"no way of placing mines would satisfy {_titles(position, clues)} together"


def _missing_the_count(position: Position, clues: list[Cell], miss: Miss) -> str:
    limits = position.mine_limits
    shown = int((position.view == SHOWN_MINE).sum())
    count = f"{limits}{', assumed' * limits.assumed}{f', of which {shown} shown' * bool(shown)}"
    subject = f"with {_titles(position, clues)} satisfied, the board" if clues else "the board"
    outcome = {
        "more": "would hold more mines than the count",
        "fewer": "would have room for fewer mines than the count",
        "other": "could not hold the count of mines",
    }[miss]
    return f"{subject} {outcome} ({count})"
