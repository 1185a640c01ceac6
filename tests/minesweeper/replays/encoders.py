"""Games as mouse events, and a small writer for each replay format."""

import io
import struct
from math import cos, sin, sqrt
from typing import NamedTuple

import numpy as np

from minesweeper import GameStatus, Minesweeper, tatham
from minesweeper.engine.record import Record
from minesweeper.engine.three_bv import three_bv

PRESSES = {"open": ["lc", "lr"], "flag": ["rc", "rr"], "unflag": ["rc", "rr"]}
CHORDS = [["lc", "rc", "lr", "rr"], ["rc", "lc", "rr", "lr"], ["mc", "mr"]]
CODES = {"mv": 1, "lc": 2, "lr": 3, "rc": 4, "rr": 5, "mc": 6, "mr": 7}


class Game(NamedTuple):
    engine: Minesweeper
    events: list  # of (milliseconds, action, x, y), with 16 pixels a cell

    @property
    def layout(self):
        return self.engine.mines

    @property
    def won(self):
        return self.engine.get_game_status() is GameStatus.VICTORY

    @property
    def moves(self):
        return [move[:2] for move in self.engine.record.moves]

    @property
    def millis(self):
        return self.events[-1][0]


def drawn(*rows):
    return np.array([[sign == "*" for sign in row] for row in rows])


def random_game(seed, rows=8, cols=9, mines=9, slips=0.03):
    """A finished game of the engine, by a player who peeks but sometimes slips."""
    rng = np.random.default_rng(seed)
    engine = Minesweeper(rows, cols, mines, seed=seed, first_click="safe")
    engine.record = Record()
    engine.open_cell(rng.integers(rows), cols - 1)
    while engine.get_game_status() is GameStatus.IN_PROGRESS:
        row, col = rng.integers((rows, cols))
        slip = rng.random() < slips
        if engine.opened[row, col]:
            engine.chord(row, col)
        elif engine.flags[row, col]:
            if slip or not engine.mines[row, col]:
                engine.mark_cell(row, col)
        elif engine.mines[row, col] != slip:
            # Programs differ at a flag that a flood can reach, so there is none.
            if engine.mines[row, col] or not _in_an_opening(engine.mines, row, col):
                engine.mark_cell(row, col)
        else:
            engine.open_cell(row, col)
    return with_events(engine, rng)


def with_events(engine, rng):
    events = []
    for index, (kind, (row, col), _) in enumerate(engine.record.moves):
        actions = PRESSES.get(kind) or CHORDS[rng.integers(3)]
        x, y = 16 * col + int(rng.integers(16)), 16 * row + int(rng.integers(16))
        events += [(370 * index, action, x, y) for action in ["mv"] * bool(index) + actions]
    while events[-2][1] in ("lr", "rr"):  # a recording ends with the release that ends the game
        events.pop()
    return Game(engine, events)


def _in_an_opening(layout, row, col):
    near = np.argwhere(np.ones_like(layout))
    near = near[np.abs(near - (row, col)).max(axis=1) <= 1]
    return any(not layout[max(r - 1, 0) : r + 2, max(c - 1, 0) : c + 2].any() for r, c in near)


def avf(game, name=b"Ann"):
    codes = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65}
    (rows, cols), count = game.layout.shape, game.layout.sum()
    data = b"4\1\5\20\27\6" + struct.pack(">BBH", cols - 1, rows - 1, count)
    data += bytes((np.argwhere(game.layout) + 1).ravel().tolist()) + b"\7" * 18 + b"\x7f9"
    data += f"[3|W{cols}H{rows}M{count}|3.9.2025.17:00:08:6660|3.17:00:14:081|".encode()
    data += f"B{three_bv(game.layout)}T{game.millis / 1000 + 1:.2f}]\14\n\14\7\6".encode()
    for millis, action, x, y in [*game.events, (-1000, "mv", 0, 0)]:
        second, hundredths = divmod(millis // 10 + 100, 100)
        data += bytes([codes[action], x >> 8, second & 255, x & 255, hundredths])
        data += bytes([y >> 8, second >> 8, y & 255])
    data += b"\34\10\rcs=" + bytes(range(40, 56))
    data += f"\rRealTime: {game.millis / 1000:.2f}\rSkin: 3.1\r".encode()
    return (
        data
        + name
        + b"\rMinesweeper Arbiter 0.52.3. Copyright \xa9 2005-2006 Dmitriy I. Sukhomlynov"
    )


def rmv(game, name=b"Ann", version=1, shown=(), mode=0, bv=None):
    (rows, cols), bv = game.layout.shape, three_bv(game.layout) if bv is None else bv
    result = b"\nLEVEL:Custom#SCORE:1#NAME:%s#NICK:x#3BV:%d#NF:0#TIMESTAMP:1354964250#\n"
    result = result % (name, bv) if version == 1 else b""
    program, player = b"Vienna Minesweeper.", b"\0\1" + bytes([len(name)]) + name
    board = struct.pack(">IBBH", 1354964250, cols, rows, game.layout.sum())
    board += bytes(np.argwhere(game.layout)[:, ::-1].ravel().tolist())
    properties = bytes([0, 0, mode, 3]) + (b"" if version == 1 else struct.pack("<HB", bv, 16))
    left, top = (12, 56) if version == 1 else (0, 0)
    video = b"".join(
        bytes([CODES[action]]) + millis.to_bytes(3) + struct.pack(">xHH", x + left, y + top)
        for millis, action, x, y in game.events[1:]  # the first press is not recorded
    )
    video += b"".join(bytes([18 + clue, col, row]) for (row, col), clue in shown)
    video += bytes([16 if game.won else 15]) + game.millis.to_bytes(3)
    extensions = b"" if version == 1 else b"\0\0"
    parts = [result, program, player, board, b"\0\0", properties, extensions]
    sizes = [len(part) for part in (parts[:-1] if version == 1 else parts[1:])]
    body = struct.pack(">6HIH", *sizes, len(video), 18) + b"".join(parts) + video + bytes(18)
    start = b"*rmv\0\1" if version == 1 else b"*rmv\0\2\1\5"
    return start + (len(start) + 4 + len(body)).to_bytes(4) + body


def rmv2(game, name=b"Ann", **options):
    return rmv(game, name, version=2, **options)


def _evf_header(game, version, mode):
    facts = *game.layout.shape, game.layout.sum(), 16, mode, three_bv(game.layout)
    return struct.pack(">BBBBBHBHH", version, 0x80 * game.won, 0x80, *facts)


def evf3(game, name=b"Ann", mode=0, version=3, device=True):
    header = _evf_header(game, version, mode)
    data = (header if version == 3 else header[:2] + header[3:]) + game.millis.to_bytes(3)
    strings = [b"Meta", name, b"", b"", b"1000000", b"2000000", b"CN", *[b"id"] * device]
    data += b"\0".join([*strings, b""])
    data += np.packbits(game.layout).tobytes()
    for millis, action, x, y in game.events:
        data += bytes([CODES[action]]) + millis.to_bytes(3) + struct.pack(">HH", x, y)
    return data + b"\xff"


def evf0(game, name=b"Ann"):
    return evf3(game, name, version=0, device=False)


def evf1(game, name=b"Ann"):
    return evf3(game, name, version=1, device=False)[:-1] + b"\0" + bytes(range(32))


def evf2(game, name=b"Ann"):
    return evf3(game, name, version=2)


def evf2_called_0(game, name=b"Ann"):
    return evf3(game, name, version=0)


def evfs(*files):
    entries = (b"game\0" + len(data).to_bytes(4) + data + bytes(32) for data in files)
    return b"\0\0\x20" + b"".join(entries)


def set_of_one(game, name=b"Ann"):
    return evfs(evf4(game, name))


def evf4(game, name=b"Ann", mode=0):
    data = _evf_header(game, 4, mode) + struct.pack(">I2sQQ", game.millis, b"CN", 10**6, 2 * 10**6)
    data += b"Meta\0" + name + b"\0\0\0" + b"\0\2id" + np.packbits(game.layout).tobytes() + b"\0\0"
    before = (0, "", 0, 0)
    for event in game.events:
        wait = event[0] - before[0]
        data += struct.pack(">BH", 255, wait) * (wait > 255)
        step = wait * (wait <= 255), event[2] - before[2], event[3] - before[3]
        data += struct.pack(">BBhh", CODES[event[1]], *step)
        before = event
    return data + b"\0\0\0"


def _states(game):
    """The buttons that are down after each event, with its time and place."""
    down = set()
    for millis, action, x, y in game.events:
        if action != "mv":
            down ^= {action[0]}
        yield millis, "l" in down, "r" in down, "m" in down, x, y


def _scrambled(fields, key, size):
    a, b = sqrt(key), sqrt(key + 1000)
    c, d = sqrt(a + 1000), sqrt(b + 1000)
    values = [cos(c + 1000), sin(sqrt(b)), cos(c), sin(sqrt(a) + 1000), cos(d), sin(d)][:size]
    digits = "".join(str(round(abs(value) * 1e8)).zfill(8) for value in values)
    places = [place for digit in "0123456789" for place, it in enumerate(digits) if it == digit]
    bits = [value >> bit & 1 for value, width in fields for bit in range(width)]
    return sum(bit << place for bit, place in zip(bits, places, strict=False)).to_bytes(
        size, "little"
    )


def mvf(game, name=b"Ann", year=5, mode=1):
    """Version 0.97, unless the year in the signature is 6 or 7. Without a year, no signature."""
    (rows, cols), key, late = game.layout.shape, 4711, year in (6, 7)
    data = (
        (b"\x11Minesweeper Clone\t2004-200%d" % year).ljust(71 if late else 74)
        if year
        else bytes(7)
    )
    data += struct.pack(">BBHBBBBB", 5, 22, 2013, 15, 12, 19, 4, mode)
    bv = three_bv(game.layout)
    score = struct.pack(">HBHH6x", *divmod(game.millis // 10, 100), bv, bv * game.won)
    data += game.millis.to_bytes(3) if late else score
    data += struct.pack(">xBBH", cols, rows, game.layout.sum())
    data += bytes((np.argwhere(game.layout)[:, ::-1] + 1).ravel().tolist())
    data += bytes([len(name)]) + name + key.to_bytes(2) + len(game.events).to_bytes(3)
    for millis, left, right, middle, x, y in _states(game):
        x, y, (seconds, hundredths) = int(x), int(y), divmod(millis // 10, 100)
        fields = [(y, 9), (x, 9), (hundredths, 7), (seconds, 10)]
        fields = [(y + 32, 11), (x + 32, 11), (millis, 22)] if late else fields
        data += _scrambled([(right, 1), (middle, 1), (left, 1), *fields], key, 5 + late)
    return data + bytes(range(32))


def mvf_2007(game, name=b"Ann"):
    return mvf(game, name, year=7)


def mvf_without_signature(game, name=b"Ann"):
    return mvf(game, name, year=None)


def old_mvf(game, version="0.96"):
    data = struct.pack(">BBH", *game.layout.shape[::-1], game.layout.sum())
    data += bytes(np.argwhere(game.layout)[:, ::-1].ravel().tolist()) + b"\0\0"
    for millis, left, right, middle, x, y in _states(game):
        buttons = left + 2 * middle + 4 * right
        data += struct.pack(">BBBHHx", *divmod(millis // 10, 100), buttons, x, y)
    data += b"\0\5\7\1\xba\0\0\0\3" + struct.pack(">HB", *divmod(game.millis // 10, 100))
    data += b"Ann".ljust(100) * (version != "0.75")
    return data + (b"\0" + bytes(range(200, 220)) + b"\0" if version == "0.96" else b"0123456789")


def rawvf(game, name=b"Ann"):
    options = {"Player": name.decode("latin-1"), "Time": f"{game.millis / 1000:.3f}"}
    events = [
        f"{millis / 1000:.3f} {action} {x // 16 + 1} {y // 16 + 1} ({x} {y})"
        for millis, action, x, y in game.events
    ]
    return rawvf_text(game.layout, events, **options).encode("latin-1")


def rawvf_text(layout, events, **options):
    options = {"Width": layout.shape[1], "Height": len(layout), "Mines": layout.sum()} | options
    lines = [f"{key}: {value}" for key, value in options.items()]
    rows = ["".join("0*"[int(mine)] for mine in row) for row in layout]
    return "\n".join([*lines, "", "Board:", *rows, "Events:", *events, ""])


def tatham_save(game):
    letters = {"open": "O", "chord": "C", "flag": "F", "unflag": "F"}
    states = [("MOVE", f"{letters[kind]}{col},{row}") for kind, (row, col) in game.moves]
    return tatham_text(game.layout, game.moves[0][1], states).encode()


def tatham_text(layout, start, states, kept=None, from_id=False, game="Mines", deaths=0):
    size = f"{layout.shape[1]}x{len(layout)}n{layout.sum()}"
    entries = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        *[("VERSION", "1"), ("GAME", game), ("PARAMS", size), ("CPARAMS", size)],
        ("DESC", tatham.encode(layout, start)),
        *[("PRIVDESC", tatham.encode(layout, None))] * (not from_id),
        ("UI", f"D{deaths}"),
        ("NSTATES", str(len(states) + 1)),
        ("STATEPOS", str((len(states) if kept is None else kept) + 1)),
        *states,
    ]
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in entries)


def saved_game(game):
    game.engine.save(stream := io.BytesIO())
    return stream.getvalue()


BINARY = [avf, rmv, rmv2, evf0, evf1, evf2, evf2_called_0, evf3, evf4, set_of_one]
TIMED = [*BINARY, mvf, mvf_2007, mvf_without_signature, rawvf]
ALL = [*TIMED, tatham_save, saved_game]
