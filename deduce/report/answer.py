"""All that the command found out about one file, and the same as JSON."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from deduce.advice import Move
from deduce.errors import Contradiction, LimitReached
from deduce.grid import Chances
from deduce.position import Position
from deduce.reasons import Reason
from deduce.verdicts import Verdicts


@dataclass
class Answer:
    file: str
    position: Position | None = None
    verdicts: Verdicts | None = None
    probabilities: Chances | None = None
    wants_reason: bool = False
    reason: Reason | None = None
    best_move: Move | None = None
    wants_move: bool = False
    failure: Contradiction | LimitReached | None = None
    error: str | None = None

    @property
    def exit_code(self) -> int:
        if self.error is not None:
            return 2
        return 0 if not self.failure else 1 if isinstance(self.failure, Contradiction) else 3

    def as_json(self) -> dict[str, Any]:
        status = ["ok", "contradiction", "error", "incomplete"][self.exit_code]
        fields: dict[str, Any] = {"file": self.file, "status": status}
        if self.error is not None or self.position is None:
            return fields | {"message": self.error}
        if isinstance(self.failure, Contradiction):
            return fields | _basis(self.failure)
        rows, cols = self.position.shape
        fields |= {"rows": rows, "cols": cols, "mine_limits": vars(self.position.mine_limits)}
        if self.failure:
            # Finished verdicts hold more than the step that was cut short had proven.
            proven = self.verdicts or self.failure
            rest = self.verdicts.unknown if self.verdicts else self.failure.undecided
            fields |= {"mines": proven.mines, "safe": proven.safe, "undecided": rest}
            fields["message"] = str(self.failure)
        else:
            for key in ("mines", "safe", "unknown", "by_count", "wrong_flags"):
                fields[key] = getattr(self.verdicts, key)
        if self.probabilities is not None:
            chances = self.probabilities.astype(object)
            chances[np.isnan(self.probabilities)] = None
            fields["probabilities"] = chances.tolist()
        if self.reason:
            fields["reason"] = reason_as_json(self.reason)
        elif self.wants_reason and not self.failure:
            fields["reason"] = None
        if self.wants_move and not self.failure:
            fields["best_move"] = vars(self.best_move) if self.best_move else None
        return fields


def reason_as_json(reason: Reason) -> dict[str, Any]:
    return {"cell": reason.cell, "verdict": reason.verdict} | _basis(reason)


def _basis(finding: Reason | Contradiction) -> dict[str, Any]:
    return {"clues": finding.clues, "uses_count": finding.uses_count, "message": str(finding)}
