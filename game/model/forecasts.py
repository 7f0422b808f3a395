"""The event that notes what a blast should do on average. Only the referee learns of it."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class BlastForecast:
    """The mean damage of an explosive to each figure: before its scatter or, with a fuse, where it goes off."""

    attacker: int
    victims: tuple[int, ...]
    expected: tuple[int, ...]
    """In hundredths of a point."""
    kind: Literal["blast_forecast"] = "blast_forecast"
