"""Blast forecasts: what an explosive should do on average, noted for the report's measure of luck."""

from collections.abc import Iterable

from game.battle.world import World
from game.model.events import REFEREE
from game.model.forecasts import BlastForecast
from game.tactics.preview.orders import BlastVictim


def note_forecast(world: World, attacker: int, caught: Iterable[BlastVictim]) -> None:
    """Only the referee learns of it, since it names the hidden too."""
    means = {each.figure.id: sum(points * chance for points, chance in each.damage.items()) for each in caught}
    if hundredths := {id: round(100 * mean) for id, mean in sorted(means.items()) if mean}:
        world.journal.tell(REFEREE, BlastForecast(attacker, tuple(hundredths), tuple(hundredths.values())))
