"""A long line of bits in 64-bit words, lowest first, so that one operation handles 64 cells."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from minesweeper.engine.neighbours import Indices, Mask, pick

Bits: TypeAlias = NDArray[Any]  # of WORD; NumPy's stubs lose the type in a shift

WORD = np.dtype("<u8")
WORD_BITS = 64

# A one in each byte. Times this, each byte of a word becomes the sum of the bytes up to it.
EACH_BYTE = 0x0101010101010101


def packed(values: NDArray[Any]) -> Bits:
    """A bit for each value, set where that is not zero."""
    return np.packbits(values, bitorder="little").view(WORD)


def unpacked(bits: NDArray[Any]) -> Mask:
    return np.unpackbits(bits.view(np.uint8), bitorder="little").view(bool)


def moved_on(bits: Bits) -> Bits:
    """Each bit one place further along the line."""
    moved = bits << 1
    moved[1:] |= bits[:-1] >> 63
    return moved


def widened(bits: Bits) -> Bits:
    """Each set bit with the two beside it."""
    wide = bits | moved_on(bits) | bits >> 1
    wide[:-1] |= bits[1:] << 63
    return wide


def run_starts(bits: Bits) -> Bits:
    return bits & ~moved_on(bits)


def without_runs(bits: Bits, runs: Indices) -> Bits:
    """The line with some of its runs of set bits cleared. Runs are numbered from 0."""
    if not runs.size:
        return bits
    starts = np.zeros(bits.size * WORD_BITS, bool)
    starts[places_of(run_starts(bits), runs)] = True
    # One added at the start of a run carries right through it.
    total: Bits = bits + packed(starts)
    # A word of all ones passes on the carry of the last word before it that is not.
    source = np.maximum.accumulate(np.arange(total.size) * (~total != 0))
    total[1:] += pick(total < bits, source[:-1])
    total &= bits
    return total


def places_of(bits: Bits, which: Indices | slice = slice(None)) -> Indices:
    """Where the set bits are: all of them, or those of the given ranks."""
    # NumPy searches a mask several times faster if over a tenth is set, so drop the empty bytes.
    octets = bits.view(np.uint8)
    [kept] = (octets != 0).nonzero()
    found = unpacked(pick(octets, kept)).nonzero()[0][which]
    kept *= 8
    places = pick(kept, found >> 3)
    found &= 7
    places |= found
    return places


class Ranks:
    """For any place in the line, the rank from 0 of the last set bit up to it."""

    def __init__(self, bits: Bits) -> None:
        up_to_byte = _set_in_each_byte(bits) * EACH_BYTE
        self._before_word = np.empty(bits.size + 1, np.intp)
        self._before_word[0], self._before_word[1:] = -1, up_to_byte >> 56
        np.cumsum(self._before_word, out=self._before_word)
        self.count = int(self._before_word[-1]) + 1
        # Unpacked, a byte is a word. Its first place takes on the count of the bytes before it.
        eights = unpacked(bits).view(WORD)
        eights += (up_to_byte << 8).view(np.uint8)
        eights *= EACH_BYTE
        self._within_word = eights.view(np.uint8)

    def at(self, places: Indices, words_on: int = 0) -> Indices:
        """The ranks at these places, or so many words further along the line."""
        ranks = pick(self._before_word[words_on:], places >> 6)
        ranks += pick(self._within_word[words_on * WORD_BITS :], places)
        return ranks


def _set_in_each_byte(bits: Bits) -> Bits:
    """Each byte's count of set bits, summed in twos, fours and eights."""
    twos = bits - (bits >> 1 & 0x55 * EACH_BYTE)
    fours = (twos & 0x33 * EACH_BYTE) + (twos >> 2 & 0x33 * EACH_BYTE)
    eights: Bits = (fours + (fours >> 4)) & 0x0F * EACH_BYTE
    return eights
