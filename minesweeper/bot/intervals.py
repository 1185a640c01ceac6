"""Means and rates, with their 95% intervals."""

import math
from fractions import Fraction

_Z_95 = 1.959963984540054


class Sample:
    """The sums are exact, so the order in which games finish changes no digit."""

    def __init__(self) -> None:
        self.size, self.total, self.squares = 0, Fraction(0), Fraction(0)

    def add(self, value: float) -> None:
        self.size += 1
        self.total += Fraction(value)
        self.squares += Fraction(value * value)

    @property
    def mean(self) -> float:
        return float(self.total / self.size)

    def interval(self, least: float, most: float) -> list[float]:
        """The normal interval, after adding two made-up games at each extreme (Agresti and Coull).

        Without them, a sample that has not yet met a rare large value would look certain.
        """
        size = self.size + 4
        centre = (float(self.total) + 2 * (least + most)) / size
        variance = (float(self.squares) + 2 * (least**2 + most**2)) / size - centre**2
        spread = _Z_95 * math.sqrt(variance / size)
        low, high = min(centre - spread, self.mean), max(centre + spread, self.mean)
        return [max(low, float(least)), min(high, float(most))]


def wilson(wins: int, games: int) -> list[float]:
    spread = _Z_95 * math.sqrt(wins * (games - wins) / games + _Z_95**2 / 4)
    low, high = ((wins + _Z_95**2 / 2 + side) / (games + _Z_95**2) for side in (-spread, spread))
    return [low if wins else 0.0, high if wins < games else 1.0]
