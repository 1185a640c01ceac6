"""Reading binary replays."""

import struct

from minesweeper.replays.recording import cut_off


class Stream:
    """Bytes, read from the front. To read past their end means that the file is cut off."""

    def __init__(self, data: bytes, place: int = 0) -> None:
        self._data, self.place = data, place

    @property
    def left(self) -> int:
        return len(self._data) - self.place

    def read(self, size: int) -> bytes:
        self.place += size
        if self.place > len(self._data):
            raise cut_off()
        return self._data[self.place - size : self.place]

    def number(self, size: int = 1) -> int:
        return int.from_bytes(self.read(size))

    def numbers(self, layout: str) -> tuple[int, ...]:
        return struct.unpack(f">{layout}", self.read(struct.calcsize(f">{layout}")))

    def until_zero(self) -> bytes:
        if (end := self._data.find(0, self.place)) < 0:
            raise cut_off()
        return self.read(end + 1 - self.place)[:-1]

    def cells(self, count: int, first: int = 0) -> list[tuple[int, int]]:
        """So many, each stored as a column and a row that are counted from `first`."""
        places = [place - first for place in self.read(2 * count)]
        return list(zip(places[1::2], places[::2], strict=True))
