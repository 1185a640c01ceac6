import pytest


@pytest.fixture
def cores(monkeypatch):
    """Sets how many cores there seem to be, and makes a small field worth their threads."""
    monkeypatch.setattr("minesweeper.engine.threads.THREAD_CELLS", 1)

    def use(count):
        monkeypatch.setattr("minesweeper.engine.threads.usable_cores", lambda: count)

    return use


@pytest.fixture(
    params=[(1 << 20, 200, 1, 100), (1 << 20, 200, 1, 8), (400, 15, 1, 5), (900, 9, 3, 3)],
    ids=["bitboard", "one tile", "small tiles", "threads"],
)
def tilings(request, monkeypatch, cores):
    """Tiny tiles put many seams in a small field."""
    cells, rows, count, reach = request.param
    cores(count)
    monkeypatch.setattr("minesweeper.engine.tiles.TILE_CELLS", cells)
    monkeypatch.setattr("minesweeper.engine.tiles.TILE_ROWS", rows)
    monkeypatch.setattr("minesweeper.engine.neighbours.BLOCK_CELLS", cells // 4)
    monkeypatch.setattr("minesweeper.engine.flood.HANDOVER_CELLS", 10)
    monkeypatch.setattr("minesweeper.engine.flood.BIT_REACH", reach)
    monkeypatch.setattr("minesweeper.engine.three_bv.SMALL_CELLS", reach**2)
