"""The flood: a deque of cells, which hands over to `tile_flood` once an opening proves large."""

from collections import deque
from functools import lru_cache

from minesweeper.engine.field import Field
from minesweeper.engine.tile_flood import flood_tiles

# By this many cells, the deque has spent about what the smallest tile costs.
HANDOVER_CELLS = 1000


def flood(field: Field, start: int) -> int:
    """Spread from a zero that has just been opened; return how many more cells that opens."""
    count_at, opened_at, flag_at = field.count_at, field.opened_at, field.flag_at
    cols = field.cols
    last_col, last_row_start = cols - 1, (field.rows - 1) * cols
    steps = _steps(cols)
    inland = steps[1][1][1][1]
    frontier = deque([start])
    done: list[int] = []
    opened = 0
    while frontier:
        if opened > HANDOVER_CELLS:
            # Closed again, these zeros are part of one region, which floods from the start.
            zeros = [*done, *frontier]
            field.opened.put(zeros, False)
            return opened - len(zeros) + flood_tiles(field, divmod(start, cols))
        zero = frontier.popleft()
        done.append(zero)
        col = zero % cols
        if 0 < col < last_col and cols <= zero < last_row_start:
            around = inland
        else:
            around = steps[zero >= cols][zero < last_row_start][col > 0][col < last_col]
        for step in around:
            cell = zero + step
            if not opened_at[cell] and not flag_at[cell]:
                opened_at[cell] = 1
                opened += 1
                if not count_at[cell]:
                    frontier.append(cell)
    return opened


@lru_cache(maxsize=16)
def _steps(cols: int) -> list[list[list[list[list[int]]]]]:
    """Flat steps to the neighbours, by whether the field goes on above, below, left and right."""

    def steps(above: int, below: int, left: int, right: int) -> list[int]:
        rows, columns = range(-above, below + 1), range(-left, right + 1)
        return [row * cols + col for row in rows for col in columns if row or col]

    both = (0, 1)
    return [[[[steps(a, b, c, d) for d in both] for c in both] for b in both] for a in both]
