"""All that the command found out about one position, and the same as JSON."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from deduce.console import as_json
from deduce.errors import LimitReached
from deduce.grid import Chances
from deduce.position import Position
from deduce.results.contradiction import Contradiction
from deduce.results.move import Move
from deduce.results.pictures import Drawable
from deduce.results.reason import Reason
from deduce.results.verdicts import Verdicts


@dataclass
class Answer:
    file: str
    position: Position | None = None
    verdicts: Verdicts | None = None
    probabilities: Chances | None = None
    wants_reason: Literal["explain", "hint", "next safe"] | None = None
    reason: Reason | None = None
    wants_move: bool = False
    best_move: Move | None = None
    failure: Contradiction | LimitReached | None = None
    error: str | None = None

    @property
    def exit_code(self) -> int:
        if self.error is not None:
            return 2
        return 0 if not self.failure else 1 if isinstance(self.failure, Contradiction) else 3

    def to_draw(self) -> Drawable:
        if isinstance(self.failure, Contradiction):
            return self.failure
        return self.reason or (self.verdicts if self.probabilities is None else self.probabilities)

    def as_json(self) -> dict[str, Any]:
        status = ["ok", "contradiction", "error", "incomplete"][self.exit_code]
        fields: dict[str, Any] = {"file": self.file, "status": status}
        position, failure = self.position, self.failure
        if self.error is not None or position is None:
            return fields | {"message": self.error}
        if isinstance(failure, Contradiction):
            return fields | as_json(failure)
        rows, cols = position.shape
        fields |= {"rows": rows, "cols": cols, "mine_limits": vars(position.mine_limits)}
        if self.verdicts:
            for key in ("mines", "safe", "unknown", "by_count", "wrong_flags"):
                fields[key] = getattr(self.verdicts, key)
        if failure:
            fields |= {key: getattr(failure, key) for key in ("mines", "safe", "undecided")}
            fields["message"] = str(failure)
        if self.probabilities is not None:
            chances = self.probabilities.astype(object)
            chances[np.isnan(self.probabilities)] = None
            fields["probabilities"] = chances.tolist()
        if self.reason or (self.wants_reason and not failure):
            fields["reason"] = self.reason and as_json(self.reason)
        if self.wants_move and not failure:
            fields["best_move"] = self.best_move and as_json(self.best_move)
        return fields
