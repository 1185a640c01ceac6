"""How does a learning agent play? Importing this registers `Minesweeper-v0` with Gymnasium."""

from minesweeper.extras import MissingExtra

try:
    import gymnasium
except ImportError:
    raise MissingExtra("minesweeper.gym", "gym") from None

from minesweeper.gym.single import MinesweeperEnv
from minesweeper.gym.vector import MinesweeperVectorEnv

__all__ = ["MinesweeperEnv", "MinesweeperVectorEnv"]

gymnasium.register(
    "Minesweeper-v0",
    entry_point="minesweeper.gym:MinesweeperEnv",
    vector_entry_point="minesweeper.gym:MinesweeperVectorEnv",
)
