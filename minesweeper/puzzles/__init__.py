"""What can be set as a task with an exact answer? Puzzles, exercises and drills."""

from minesweeper.puzzles.making import from_report, make
from minesweeper.puzzles.task import Task

__all__ = ["Task", "from_report", "make"]
