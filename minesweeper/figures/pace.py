"""STNB: a score for speed that lets games on easy and hard boards be compared."""

import math

# Those of ms_toollib, by rows, columns and mines. The community's documents give others.
_CONSTANTS = {(8, 8, 10): 36, (16, 16, 40): 162, (16, 30, 99): 435}


def stnb(size: tuple[int, int, int], three_bv: int, solved: int, seconds: float) -> float | None:
    if size not in _CONSTANTS:
        return None
    return _CONSTANTS[size] * solved / math.pow(seconds, 1.7) * math.sqrt(solved / three_bv)
