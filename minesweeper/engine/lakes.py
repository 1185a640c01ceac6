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
        nodes = self.count + sum(tile.pools.size for tile in tiles.values())
        first = self._of_pools.size
        self._of_pools = np.concatenate([self._of_pools, np.arange(self.count, nodes)])
        links = [np.empty((2, 0), np.intp)]
        for place, tile in tiles.items():
            self.tiles[place] = tile
            self._spans[place] = slice(first, first := first + tile.pools.size)
            for earlier, (down, across) in self._shores.pop(place, []):
                pair = (
                    self._at_gates(earlier, (down, across)),
                    self._at_gates(place, (-down, -across)),
                )
                links.append(np.array(pair))
            for down, across in tile.gates:
                if (beyond := (place[0] + down, place[1] + across)) not in self.tiles:
                    self._shores.setdefault(beyond, []).append((place, (down, across)))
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

    def _at_gates(self, place: Place, side: Side) -> Indices:
        return self.of_pools(place)[self.tiles[place].gates[side]]
