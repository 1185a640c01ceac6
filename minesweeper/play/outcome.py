"""The words for a game: what kind it is, and how it ended."""

from deduce.wording import listed, name
from minesweeper.engine.game import Minesweeper
from minesweeper.engine.record import Aid, Record
from minesweeper.engine.three_bv import three_bv
from minesweeper.play.sight import is_huge

_AIDS: dict[Aid, str] = {"bot": "the bot", "hints": "hints", "odds": "the odds", "undo": "undo"}
_RULES = {
    "kind": "In this kind game, a guess that has to be made survives.",
    "strict": "In this strict game, a guess that has to be made survives, and any other loses.",
}


def rules_of(game: Minesweeper) -> str:
    """Nothing for a standard game."""
    return _RULES.get((game.record or Record()).mode, "")


def label(game: Minesweeper) -> str:
    record = game.record or Record()
    rules = record.mode if record.terms else "no-guess" * record.no_guess
    kind = f"{game.shape[0]}x{game.shape[1]}", record.difficulty, rules
    terms = f"try {record.attempt}" * (record.attempt > 1), "assisted" * record.assisted
    return ", ".join(filter(None, [" ".join(filter(None, kind)), *terms]))


def result(game: Minesweeper) -> str:
    """How a finished game ended. Only a win with no help is called the player's."""
    record, seconds = game.record or Record(), game.get_game_time()
    aids = [words for aid, words in _AIDS.items() if aid in record.aids]
    assisted = f", assisted by {listed(aids)}" if aids else ""
    if game.exploded:
        mine = f"mine at {name(game.exploded)}"
        return f"The {mine} went off." if "bot" in record.aids else f"You hit the {mine}."
    again = f" on try {record.attempt}" * (record.attempt > 1)
    mode = f" a {record.mode} game" * bool(record.terms)
    text = f"{'Cleared' if aids else 'You won'}{mode} in {seconds:.1f} s{again}{assisted}."
    if is_huge(game):
        return text
    clicks = three_bv(game.mines)
    # The clock starts with the first click, so a win by that click has no speed.
    speed = f", at {clicks / seconds:.2f} 3BV/s" if seconds > 0 and clicks > 1 else ""
    return f"{text} 3BV {clicks}{speed}."
