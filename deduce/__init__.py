"""Prove which hidden cells of a Minesweeper position are mines, safe or unknown."""

# ruff: noqa: F403, F405
__all__ = [
    "ANY",
    "Analysis",
    "AssumedCountWarning",
    "Contradiction",
    "FormatError",
    "LimitReached",
    "Move",
    "Position",
    "Reason",
    "Region",
    "Step",
    "Verdict",
    "Verdicts",
    "at_most",
    "best_move",
    "between",
    "classify",
    "density",
    "explain",
    "from_image",
    "hint",
    "next_safe",
    "parse",
    "probabilities",
    "read",
    "read_all",
    "to_dimacs",
    "to_svg",
    "to_text",
]

# They load on first use, so that a command can take charge of Ctrl-C before NumPy and PySAT load.
TYPE_CHECKING = False  # as typing's, which is slow to import
if TYPE_CHECKING:
    from deduce.public import *
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from deduce import public

        globals().update({each: getattr(public, each) for each in __all__})
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__})
