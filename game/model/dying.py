"""The clock of the house rule `bleed-out`. Only a unit's own side knows how long it has."""

from dataclasses import dataclass

from game.model.extras import component


@component("dying")
@dataclass(frozen=True, slots=True)
class Dying:
    turns: int
    """It dies as the last of these ends, this one included."""
