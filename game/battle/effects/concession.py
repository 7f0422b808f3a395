"""Concession: a side gives the battle up."""

from game.battle.effects import departures
from game.battle.effects.schedule import awaited_teams
from game.battle.world import World
from game.model.events import Outcome
from game.model.mission import Conceded


def concede(world: World, side: int) -> Outcome | None:
    """The outcome, if one team is left. Otherwise the side's units leave the field, and the rest fight on."""
    world.tell_teams(range(len(world.views)), Conceded(side))
    standing = {world.team_of(unit.side) for unit in world.units.values() if unit.awake and unit.side != side}
    if len(fighting := standing | awaited_teams(world)) < 2 and world.team_of(side) not in fighting:
        return Outcome.of(min(fighting, default=None), "conceded")
    for id in sorted(world.units):
        if (unit := world.units[id]).side == side and unit.up and not unit.has("captive"):
            departures.depart(world, id, withdrew=True)
    return None
