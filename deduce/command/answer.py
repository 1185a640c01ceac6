"""All that the command found out about one position, and the same as JSON."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np

from deduce.console import as_json
from deduce.errors import LimitReached
from deduce.grid import Chances, cells_of
from deduce.position import Position, density_of
from deduce.results.contradiction import Contradiction
from deduce.results.move import Move
from deduce.results.pictures import Drawable
from deduce.results.reason import Reason
from deduce.results.verdicts import Verdicts

if TYPE_CHECKING:
    from deduce.working.queries import Working


class CertificateFiles(NamedTuple):
    cnf: str
    drat: str
    uses_count: bool


@dataclass
class Answer:
    file: str
    position: Position | None = None
    is_one_of_several: bool = False
    verdicts: Verdicts | None = None
    probabilities: Chances | None = None
    wants_reason: Literal["explain", "hint", "next safe"] | None = None
    reason: Reason | None = None
    wants_move: bool = False
    best_move: Move | None = None
    working: "Working | None" = None
    dimacs: str = ""  # for standard output
    is_exported: bool = False
    is_certified: bool = False  # with no certificate, if there was nothing to prove
    certificate: CertificateFiles | None = None
    failure: Contradiction | LimitReached | None = None
    error: str | None = None

    @property
    def exit_code(self) -> int:
        if self.error is not None:
            return 2
        return 0 if not self.failure else 1 if isinstance(self.failure, Contradiction) else 3

    @property
    def title(self) -> str:
        name = self.position and self.position.name
        return f"{self.file}, {name}" if name else self.file

    def to_draw(self) -> Drawable:
        if isinstance(self.failure, Contradiction):
            return self.failure
        return self.reason or (self.verdicts if self.probabilities is None else self.probabilities)

    def as_json(self) -> dict[str, Any]:
        status = ["ok", "contradiction", "error", "incomplete"][self.exit_code]
        fields: dict[str, Any] = {"file": self.file, "status": status}
        position = self.position
        if position and (position.name or self.is_one_of_several):
            fields["name"] = position.name
        if self.error is not None or position is None:
            return fields | {"message": self.error}
        return fields | self._findings(position) | self._working() | _as_read(position)

    def _findings(self, position: Position) -> dict[str, Any]:
        failure = self.failure
        if isinstance(failure, Contradiction):
            return as_json(failure)
        rows, cols = position.shape
        fields: dict[str, Any] = {"rows": rows, "cols": cols}
        fields["mine_limits"] = vars(position.mine_limits) | {"density": density_of(position)}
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

    def _working(self) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        if self.working:
            fields["queries"] = [query._asdict() for query in self.working.queries]
        if self.is_certified:
            fields["certificate"] = self.certificate and self.certificate._asdict()
        return fields


def _as_read(position: Position) -> dict[str, Any]:
    fields: dict[str, Any] = {"notes": position.notes, "cut": position.cut}
    if position.box:
        fields |= {"view": position.view.tolist(), "flags": cells_of(position.flags)}
        fields["doubtful"] = position.doubtful
    return fields
