"""Regular expressions that are compiled when first used, since a plain grid needs few of them."""

import re
from typing import cast


class _Pending:
    def __init__(self, source: str, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> object:
        """Keeps each method that is asked for, so later calls cost nothing extra."""
        value = vars(self)[name] = getattr(re.compile(self._source, self._flags), name)
        return value


def pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    return cast("re.Pattern[str]", _Pending(source, flags))
