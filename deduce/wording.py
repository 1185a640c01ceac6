"""How cells, counts and chances are spelled everywhere."""

from collections.abc import Sequence

from deduce.grid import Cell


def name(cell: Cell) -> str:
    return f"({cell[0]},{cell[1]})"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[str]) -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} and {items[-1]}"


def percent(chance: float) -> str:
    """Whole percents, where 0% and 100% are kept for what is proven."""
    whole = round(round(100 * chance, 7))  # two ways to sum 12.5% must not round apart
    if whole in (0, 100) and 0 < chance < 1:
        return ">99%" if whole else "<1%"
    return f"{whole}%"


def printable(text: str) -> str:
    """Outside text with its control characters spelled out, so that it stays text."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
