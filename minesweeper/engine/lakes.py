"""Lakes: the ponds of many tiles, joined at their gates."""

import numpy as np

from minesweeper.engine.components import components
from minesweeper.engine.neighbours import Indices
from minesweeper.engine.tiles import Side, Slot, Tile


class Lakes:
    """The `count` lakes, numbered from 0, that the pools of the tiles added so far make up.

    Adding tiles numbers the lakes anew.
    """

    def __init__(self) -> None:
        self.count = 0
        self.tiles: dict[Slot, Tile] = {}
        self._of_pools: Indices = np.empty(0, np.intp)
        self._spans: dict[Slot, slice] = {}
        # The sides that face a tile not yet added, by that tile's slot.
        self._shores: dict[Slot, list[tuple[Slot, Side]]] = {}

    def add(self, tiles: dict[Slot, Tile]) -> None:
        # The nodes of the graph are the lakes so far, and then each new pool.
        nodes = self.count + sum(tile.pools.size for tile in tiles.values())
        first = self._of_pools.size
        self._of_pools = np.concatenate([self._of_pools, np.arange(self.count, nodes)])
        links = [np.empty((2, 0), np.intp)]
        for slot, tile in tiles.items():
            self.tiles[slot] = tile
            self._spans[slot] = slice(first, first + tile.pools.size)
            first += tile.pools.size
            links += self._meet_neighbours(slot)
        low, high = np.concatenate(links, axis=1)
        self.count, joined = components(nodes, low, high)
        self._of_pools = joined[self._of_pools]

    def of_pools(self, slot: Slot) -> Indices:
        """The lake of each pool of a tile."""
        return self._of_pools[self._spans[slot]]

    def beyond(self, lake: int) -> list[Slot]:
        """The tiles not yet added into which a lake runs on."""
        return [
            slot
            for slot, shores in self._shores.items()
            if any(lake in self._at_gates(*shore) for shore in shores)
        ]

    def _meet_neighbours(self, slot: Slot) -> list[Indices]:
        """A new tile's links to those added before it. Its other sides become shores."""
        for down, across in self.tiles[slot].gates:
            if (beyond := (slot[0] + down, slot[1] + across)) not in self.tiles:
                self._shores.setdefault(beyond, []).append((slot, (down, across)))
        return [
            np.array([self._at_gates(earlier, side), self._at_gates(slot, (-side[0], -side[1]))])
            for earlier, side in self._shores.pop(slot, [])
        ]

    def _at_gates(self, slot: Slot, side: Side) -> Indices:
        return self.of_pools(slot)[self.tiles[slot].gates[side]]
