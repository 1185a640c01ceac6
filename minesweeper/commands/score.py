"""Score replies to the tasks of `minesweeper puzzles --json`."""

import argparse
import json
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

import deduce
from deduce import console
from deduce.playing import GRADES
from deduce.wording import counted
from minesweeper.bot.intervals import wilson
from minesweeper.puzzles import Task

EXAMPLES = "  minesweeper score tasks.jsonl replies.jsonl"
_MOST_NAMED = 20


class _Line(NamedTuple):
    number: int
    fields: dict[str, Any]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("tasks", metavar="TASKS.jsonl", help="the lines of minesweeper puzzles --json")
    add("replies", metavar="REPLIES.jsonl", help='a line {"id": ..., "reply": ...} for each')
    add("--json", action="store_true", help="print the result as JSON")


def run(options: argparse.Namespace) -> int:
    tasks, replies = _lines_by_id(options.tasks), _replies(options.replies)
    if not tasks:
        raise ValueError(f"{options.tasks}: it holds no task")
    if unknown := [repr(name) for name in replies if name not in tasks]:
        more = f" and {len(unknown) - _MOST_NAMED:,} more" * (len(unknown) > _MOST_NAMED)
        named = ", ".join(unknown[:_MOST_NAMED])
        console.complain("minesweeper", f"left out, as no task has the id: {named}{more}")
    counts: dict[str, Counter[str]] = {}
    with console.progress_bar() as bar:
        for done, (name, line) in enumerate(tasks.items()):
            reply = replies.get(name)
            try:
                task = Task.from_json(line.fields)
                right = int(task.score(reply))
            except (ValueError, TypeError, deduce.Contradiction) as error:
                raise ValueError(f"{options.tasks}, line {line.number}: {error}") from None
            count = counts.setdefault(task.difficulty, Counter())
            count.update(tasks=1, answered=int(reply is not None), right=right)
            if bar:
                bar("scoring", done, len(tasks))
    grades: dict[str, Any] = {grade: _figures(counts[grade]) for grade in GRADES if grade in counts}
    whole = _figures(sum(counts.values(), Counter()))
    if options.json:
        print(json.dumps(whole | {"by_difficulty": grades}))
    else:
        print("\n".join(_as_text(*row) for row in {"all": whole, **grades}.items()))
    return 0


def _figures(count: Counter[str]) -> dict[str, Any]:
    return {
        "tasks": count["tasks"],
        "answered": count["answered"],
        "accuracy": count["right"] / count["tasks"],
        "interval": wilson(count["right"], count["tasks"]),
    }


def _as_text(title: str, figures: dict[str, Any]) -> str:
    low, high = figures["interval"]
    return (
        f"{title:<7}{figures['accuracy']:>6.1%} right (95% interval {low:.1%} to {high:.1%}) "
        f"of {counted(figures['tasks'], 'task')}, {figures['answered']:,} answered"
    )


def _replies(path: str) -> dict[str, str | None]:
    lines = _lines_by_id(path)
    for number, fields in lines.values():
        if not isinstance(fields.get("reply", 0), str | None):
            raise ValueError(f'{path}, line {number}: "reply" must be there, as text or null')
    return {name: line.fields["reply"] for name, line in lines.items()}


def _lines_by_id(path: str) -> dict[str, _Line]:
    lines: dict[str, _Line] = {}
    for number, text in enumerate(Path(path).read_text("utf-8-sig", "replace").split("\n"), 1):
        if not text.strip():
            continue
        where = f"{path}, line {number}"
        try:
            fields = json.loads(text)
        except (ValueError, RecursionError):
            raise ValueError(f"{where}: expected one JSON object on each line, in UTF-8") from None
        if not isinstance(fields, dict) or not isinstance(name := fields.get("id"), str):
            raise ValueError(f'{where}: expected an object with an "id" in quotes')
        if name in lines:
            raise ValueError(f"{where}: the id {name!r} is repeated from line {lines[name].number}")
        lines[name] = _Line(number, fields)
    return lines
