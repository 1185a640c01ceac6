"""Lakes: the regions of many tiles, joined at their gates."""

import numpy as np

from minesweeper.engine.components import components
from minesweeper.engine.neighbours import Indices
from minesweeper.engine.tiles import Place, Side, Tile


class Lakes:
    """The `count` lakes, numbered from 0, that the pools of the tiles added so far make up.

    Adding tiles numbers the lakes anew.
    """

    def __init__(self) -> None:
        self.count = 0
        self.tiles: dict[Place, Tile] = {}
        self._of_pools: Indices = np.empty(0, np.intp)
        self._spans: dict[Place, slice] = {}
        # The sides that face a tile not yet added, by that tile's place.
        self._shores: dict[Place, list[tuple[Place, Side]]] = {}

    def add(self, tiles: dict[Place, Tile]) -> None:
        # The nodes of the graph are the lakes so far, and then each new pool.
        nodes = self.count + sum(tile.pools.size for tile in tiles.values())
        first = self._of_pools.size
        self._of_pools = np.concatenate([self._of_pools, np.arange(self.count, nodes)])
        links = [np.empty((2, 0), np.intp)]
        for place, tile in tiles.items():
            self.tiles[place] = tile
            self._spans[place] = slice(first, first + tile.pools.size)
            first += tile.pools.size
            links += self._meet_neighbours(place)
        low, high = np.concatenate(links, axis=1)
        self.count, joined = components(nodes, low, high)
        self._of_pools = joined[self._of_pools]

    def of_pools(self, place: Place) -> Indices:
        """The lake of each pool of a tile."""
        return self._of_pools[self._spans[place]]

    def beyond(self, lake: int) -> list[Place]:
        """The tiles not yet added into which a lake runs on."""
        return [
            place
            for place, shores in self._shores.items()
            if any(lake in self._at_gates(*shore) for shore in shores)
        ]

    def _meet_neighbours(self, place: Place) -> list[Indices]:
        """A new tile's links to those added before it. Its other sides become shores."""
        for down, across in self.tiles[place].gates:
            if (beyond := (place[0] + down, place[1] + across)) not in self.tiles:
                self._shores.setdefault(beyond, []).append((place, (down, across)))
        return [
            np.array([self._at_gates(earlier, side), self._at_gates(place, (-side[0], -side[1]))])
            for earlier, side in self._shores.pop(place, [])
        ]

    def _at_gates(self, place: Place, side: Side) -> Indices:
        return self.of_pools(place)[self.tiles[place].gates[side]]
