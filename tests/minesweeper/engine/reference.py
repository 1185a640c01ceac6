"""The rules, one cell at a time, with sets and no NumPy."""


class NaiveGame:
    def __init__(self, rows, cols, mines):
        self.rows, self.cols, self.mines = rows, cols, set(mines)
        self.cells = {(r, c) for r in range(rows) for c in range(cols)}
        self.opened, self.flags = set(), set()
        self.status = "NOT_STARTED"

    def around(self, row, col):
        box = {(row + r, col + c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c}
        return box & self.cells

    def number(self, cell):
        return len(self.around(*cell) & self.mines)

    def open_cell(self, *cell):
        return self._open({cell})

    def chord(self, *cell):
        ready = cell in self.opened and len(self.around(*cell) & self.flags) == self.number(cell)
        return self._open(self.around(*cell)) if ready else 0

    def mark_cell(self, *cell):
        if self.status in ("NOT_STARTED", "IN_PROGRESS") and cell not in self.opened:
            self.status = "IN_PROGRESS"
            self.flags ^= {cell}

    def _open(self, cells):
        if self.status in ("VICTORY", "DEFEAT"):
            return 0
        before, self.status = len(self.opened), "IN_PROGRESS"
        if (cells - self.flags) & self.mines:
            self.opened, self.status = set(self.cells), "DEFEAT"
        while cells := cells - self.flags - self.opened:
            self.opened |= cells
            cells = {near for cell in cells if not self.number(cell) for near in self.around(*cell)}
        if self.opened and self.opened == self.cells - self.mines:
            self.status = "VICTORY"
        return len(self.opened) - before

    def symbol(self, cell):
        if cell not in self.opened:
            return "?" if cell in self.flags else "-"
        return "*" if cell in self.mines else ".12345678"[self.number(cell)]

    def render_field(self):
        return ["".join(self.symbol((r, c)) for c in range(self.cols)) for r in range(self.rows)]
