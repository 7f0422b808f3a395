"""Initiative and surprise: the order of a turn."""

from itertools import groupby

from game.battle.effects import conditions
from game.battle.fog.projection import visible_initiative
from game.battle.world import World
from game.content.schema.catalogue import Trooper
from game.model.components import Attributes, TurnState
from game.model.events import REFEREE, Group, Initiative, audience_of
from game.model.snapshots import Unit
from game.tactics.environment import surprise_roll
from game.tactics.turn_order import InitiativeRoll, by_initiative, initiative_roll, next_momentum, rolls_by_side


def roll_surprise(world: World) -> None:
    for id, sheet in world.entities.each(Attributes):
        if world.map.sides[sheet.side].ambushed:
            verdict, roll = world.attempt(surprise_roll(world, world.units[id]))
            world.notify("check", id, "ambushed", roll=roll)
            if not verdict.hit:
                conditions.grant(world, id, "surprised", world.turn)


def roll_initiative(world: World) -> list[Group]:
    """Those who act together, the winner first."""
    units = [world.units[id] for id, _ in world.entities.each(Attributes) if world.units[id].awake]
    if not rolls_by_side(world):
        for unit in units:
            world.update(unit.id, TurnState, initiative=0 if unit.has("surprised") else _roll(world, [unit])[0])
        ranked = by_initiative(world, (world.units[unit.id] for unit in units))
        return [Group(unit.side, unit.tempo.initiative, (unit.id,)) for unit in ranked]
    # A side with nobody on the field rolls too, or the list would tell of unseen arrivals and losses.
    playing = (side for side in range(len(world.views)) if side not in world.mission.conceded)
    squads = {side: [unit for unit in units if unit.side == side] for side in playing}
    sides = tuple(_rank_sides(world, squads))
    _announce(world, sides)
    # Whoever sees a unit sees this, so it holds the side's rank and not its total.
    for rank, group in enumerate(reversed(sides), 1):
        for unit in squads[group.side]:
            world.update(unit.id, TurnState, initiative=rank)
    return [
        Group(group.side, group.total, tuple(unit.id for unit in by_initiative(world, squads[group.side])))
        for group in sides
    ]


def _announce(world: World, sides: tuple[Group, ...]) -> None:
    versions = {Initiative(sides): REFEREE}
    for side, view in enumerate(world.views):
        version = visible_initiative(sides, view)
        versions[version] = versions.get(version, 0) | audience_of(side)
    for version, audience in versions.items():
        world.journal.tell(audience, version)


def _roll(world: World, units: list[Unit], bonus: int = 0) -> tuple[int, int]:
    """The total, and the tie-breaker, of the best among these units."""
    stage, penalty, tie_breaker = _best_roll(world, units)
    return world.roll(stage) + penalty + bonus, tie_breaker


def _best_roll(world: World, units: list[Unit]) -> InitiativeRoll:
    if units:
        return initiative_roll(world, units)
    dice, tie_breaker = world.rulebook.initiative(Trooper.model_fields["reaction"].default)
    return InitiativeRoll(dice, 0, tie_breaker)


def _rank_sides(world: World, squads: dict[int, list[Unit]]) -> list[Group]:
    """Sides that tie on total and modifier roll again among themselves."""
    momentum = {side: next_momentum(world.views[side], side) for side in squads}
    keys = {
        side: (not any(unit.has("surprised") for unit in units), *_roll(world, units, momentum[side]))
        for side, units in squads.items()
    }
    ranked = []
    for key, tied in groupby(sorted(keys, key=keys.__getitem__, reverse=True), keys.__getitem__):
        sides = list(tied)
        if len(sides) > 1 and len(sides) == len(squads) and _can_differ(world, squads):
            return _rank_sides(world, squads)
        if len(sides) > 1 and _can_differ(world, squads):
            sides = [group.side for group in _rank_sides(world, {side: squads[side] for side in sides})]
        ranked += [Group(side, key[1], surprised=not key[0], momentum=momentum[side]) for side in sides]
    return ranked


def _can_differ(world: World, squads: dict[int, list[Unit]]) -> bool:
    """A mod may make the initiative die one-sided, and then no second roll would help."""
    return all(len(_best_roll(world, units).dice.weighted) > 1 for units in squads.values())
