"""The connected components of a graph, by hooking and pointer jumping on whole arrays."""

import numpy as np

from minesweeper.engine.neighbours import Indices, pick


def components(nodes: int, low: Indices, high: Indices) -> tuple[int, Indices]:
    """How many components there are, and each node's, from 0. Link i joins `low[i] <= high[i]`."""
    number = np.arange(nodes)
    if not low.size:
        return nodes, number
    # Hooking to the least neighbour, not just any, is what keeps the rounds few.
    parent = number.copy()
    np.minimum.at(parent, high, low)
    [roots] = (parent == number).nonzero()
    [unused] = (pick(parent, high) != low).nonzero()
    while ((grandparent := pick(parent, parent)) != parent).any():
        parent = pick(grandparent, grandparent)

    # Each tree is one node of the next round, whose links are those between two trees.
    number[roots] = np.arange(roots.size)
    one, other = number[parent[low[unused]]], number[parent[high[unused]]]
    [between] = (one != other).nonzero()
    one, other = one[between], other[between]
    count, number[roots] = components(roots.size, np.minimum(one, other), np.maximum(one, other))
    return count, pick(number, parent)
