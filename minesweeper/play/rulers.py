"""The board with its row and column numbers, since the coach speaks in coordinates."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, HorizontalGroup, VerticalGroup
from textual.geometry import Size
from textual.widgets import Static

from minesweeper.play.board import CELL_WIDTH, Board

_AT_CURSOR = "bold reverse"


class RuledBoard(Container):
    DEFAULT_CSS = """
    RuledBoard { height: 1fr; align: center middle; }
    RuledBoard VerticalGroup, RuledBoard HorizontalGroup { width: auto; }
    RuledBoard Static { color: $text-muted; text-wrap: nowrap; text-overflow: clip; }
    """

    def __init__(self, board: Board) -> None:
        super().__init__()
        self.board, self.top, self.left = board, Static(), Static()

    def compose(self) -> ComposeResult:
        yield VerticalGroup(self.top, HorizontalGroup(self.left, self.board))

    def on_mount(self) -> None:
        for moving in ("scroll_x", "scroll_y", "cursor"):
            self.watch(self.board, moving, self._draw, init=False)

    def on_resize(self) -> None:
        self.fit()

    def fit(self) -> None:
        margin = self._margin()
        room = Size(max(self.size.width - margin, 1), max(self.size.height - 1, 1))
        width, height = self.board.fit(room)
        self.top.styles.width, self.top.styles.height = margin + width, 1
        self.left.styles.width, self.left.styles.height = margin, height
        self.call_after_refresh(self._draw)

    def _margin(self) -> int:
        return len(str(self.board.game.shape[0] - 1)) + 1

    def _draw(self) -> None:
        board, margin = self.board, self._margin()
        rows, cols = (
            range(n)[part] for n, part in zip(board.game.shape, board.window(), strict=True)
        )
        numbers = (Text(f"{r:{margin - 1}}", _AT_CURSOR * (r == board.cursor[0])) for r in rows)
        self.left.update(Text("\n").join(numbers), layout=False)
        top = _column_numbers(cols, board.cursor[1])[board.scroll_offset.x % CELL_WIDTH :]
        self.top.update(Text(" " * margin) + top, layout=False)


def _column_numbers(cols: range, cursor: int) -> Text:
    """Each ends above its column. Long ones leave columns out, so as not to run together."""
    step = 1 if cols.stop <= 10 else 2 if cols.stop <= 1000 else 5
    line = ""
    for col in cols:
        room = (col - cols.start + 1) * CELL_WIDTH - len(line)
        if col % step == 0 and len(str(col)) <= room:
            line += f"{col:{room}}"
    text = Text(line.ljust(len(cols) * CELL_WIDTH))
    if cursor in cols:
        at = (cursor - cols.start) * CELL_WIDTH
        text.stylize(_AT_CURSOR, at, at + CELL_WIDTH)
    return text
