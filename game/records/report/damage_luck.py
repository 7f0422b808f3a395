"""Luck in damage: what each attack should have done on average, and what it did."""

from typing import NamedTuple

from game.model import events
from game.model.events import Event
from game.model.forecasts import BlastForecast


class DamageRoll(NamedTuple):
    """An attack states its mean in one event, and its harm in another."""

    attacker: int | None
    target: int | None
    taken: int = 0
    expected: float = 0


class DamageRolls:
    """Reads a journal's events in order."""

    def __init__(self) -> None:
        # Blasts join these at the first forecast, which older records lack.
        self._causes = {"shot", "melee", "ram"}

    def of(self, event: Event) -> list[DamageRoll]:
        match event:
            case events.Shot() | events.Struck() | events.Rammed():
                return [DamageRoll(event.attacker, event.target, expected=event.expected / 100)]
            case BlastForecast(attacker, victims, expected):
                self._causes.add("blast")
                return [DamageRoll(attacker, id, 0, mean / 100) for id, mean in zip(victims, expected, strict=False)]
            case events.Harmed(target, attacker, _, cause) if cause in self._causes:
                return [DamageRoll(attacker, target, event.taken)]
        return []
