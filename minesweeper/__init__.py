"""A NumPy Minesweeper engine that stays fast on huge fields."""

__all__ = ["GameStatus", "Minesweeper"]

# They load on first use, so that the command can take charge of Ctrl-C before NumPy loads.
TYPE_CHECKING = False  # as typing's, which is slow to import
if TYPE_CHECKING:
    from minesweeper.engine.game import Minesweeper
    from minesweeper.engine.rules import GameStatus
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from minesweeper.engine import game, rules

        globals().update(Minesweeper=game.Minesweeper, GameStatus=rules.GameStatus)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__})
