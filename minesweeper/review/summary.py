"""Several games together: what keeps going wrong, and where to see it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from minesweeper.review.findings import Loss, Moment, Report

# The mistakes that have no one proof, so that the patterns add up to all of them.
WRONG_FLAGS, NOT_EXPLAINED = "wrong flags", "not explained"


class Case(NamedTuple):
    """`moves`, by their index, in the game at place `report` among those that were summed up."""

    report: int
    file: str | None
    game: int | None
    moves: list[int]


@dataclass(frozen=True)
class Summary:
    """`losses` counts the games by cause, and `patterns` the `mistakes`, most first.

    A deduction that is overlooked move after move is one mistake, and one case with all those
    moves. Each count has as many cases, in `loss_cases` or `pattern_cases`.
    """

    games: int
    wins: int
    losses: dict[Loss, int]
    mistakes: int
    patterns: dict[str, int]
    loss_cases: dict[Loss, list[Case]] = field(default_factory=dict, repr=False)
    pattern_cases: dict[str, list[Case]] = field(default_factory=dict, repr=False)

    @property
    def avoidable_share(self) -> float | None:
        """Of the losses that were judged."""
        judged = sum(self.losses.values()) - self.losses.get("unjudged", 0)
        return self.losses.get("avoidable", 0) / judged if judged else None


def summarise(reports: Iterable[Report]) -> Summary:
    return added(map(_of_one, reports))


def added(summaries: Iterable[Summary]) -> Summary:
    """The summary of all their games, in order, so that no report need be kept until the end."""
    games = wins = 0
    losses, patterns = Counter[Loss](), Counter[str]()
    loss_cases: dict[Loss, list[Case]] = {}
    pattern_cases: dict[str, list[Case]] = {}
    for summary in summaries:
        for loss, cases in summary.loss_cases.items():
            loss_cases.setdefault(loss, []).extend(_after(games, cases))
        for pattern, cases in summary.pattern_cases.items():
            pattern_cases.setdefault(pattern, []).extend(_after(games, cases))
        losses.update(summary.losses)
        patterns.update(summary.patterns)
        games, wins = games + summary.games, wins + summary.wins
    in_order = dict(patterns.most_common())
    return Summary(games, wins, dict(losses), patterns.total(), in_order, loss_cases, pattern_cases)


def _after(games: int, cases: list[Case]) -> list[Case]:
    return [case._replace(report=games + case.report) for case in cases]


def _of_one(report: Report) -> Summary:
    by_first_move: dict[int, Case] = {}
    cases: dict[str, list[Case]] = {}
    for moment in report.moments:
        if moment.repeats is not None:
            by_first_move[moment.repeats].moves.append(moment.index)
        elif moment.mistake:
            case = by_first_move[moment.index] = Case(0, report.file, report.game, [moment.index])
            cases.setdefault(_what_was_missed(moment), []).append(case)
    last = Case(0, report.file, report.game, [len(report.moves) - 1])
    lost = {report.loss: [last]} if report.loss else {}
    counts = {pattern: len(found) for pattern, found in cases.items()}
    losses = dict.fromkeys(lost, 1)
    return Summary(1, int(report.won), losses, len(by_first_move), counts, lost, cases)


def _what_was_missed(moment: Moment) -> str:
    return moment.pattern or (WRONG_FLAGS if moment.complete else NOT_EXPLAINED)
