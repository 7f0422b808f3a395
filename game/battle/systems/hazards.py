"""What the ground and the air do to units: mines, fire, cables, spilt fluid, poison and vacuum."""

from game.battle.systems import blasts, conditions, wounds
from game.battle.world import World
from game.grid.geometry import Square, steps_apart
from game.model.components import Cloud, Health, Mine
from game.rules.damage import DamageSpec
from game.rules.rolls import Impact
from game.tactics.combat.armour import sealed
from game.tactics.combat.shots import targetable
from game.tactics.status import ability_check


def trip_mines(world: World, squares: tuple[Square, ...]) -> None:
    for id, _ in world.entities.each(Mine) if world.markers else ():
        if id in world.markers and world.markers[id].square in squares:
            blasts.set_off(world, id)


def tread(world: World, id: int, came_from: Square) -> None:
    """A unit on foot has arrived on a square."""
    square = world.units[id].square
    trip_mines(world, (square,))
    if world.in_cloud("fire", square):
        _ignite(world, id)
    if world.in_cloud("cable", square) and not world.in_cloud("cable", came_from):
        _suffer(world, id, world.numbers.care.cable)


def slips(world: World, id: int, came_from: Square) -> bool:
    """Whether a runner who has stepped into spilt fluid loses its feet."""
    unit = world.units[id]
    if unit.tempo.effort != "quick" or not world.in_cloud("fluid", unit.square) or world.in_cloud("fluid", came_from):
        return False
    verdict, roll = world.attempt(ability_check(world, unit, "reaction"))
    world.deed("check", id, "keeps its feet" if verdict.hit else "slips and falls", roll)
    return not verdict.hit


def finds_mine(world: World, id: int) -> bool:
    """An Intuition check for each hidden mine next to the unit. Its side never learns of a failed one."""
    unit, found = world.units[id], False
    for mine, _ in world.entities.each(Mine) if world.markers else ():
        marker = world.markers[mine]
        if mine not in world.views[unit.side].markers and steps_apart(marker.square, unit.square) == 1:
            verdict, roll = world.attempt(ability_check(world, unit, "intuition"))
            if verdict.hit and world.terrain.in_reach(marker.square, unit.square):
                world.confide("mine-found", unit, "spots a mine", roll)
                world.sight.survey.reveal(unit.side, marker)
                found = True
    return found


def _ignite(world: World, id: int) -> None:
    unit = world.units[id]
    if unit.up and not unit.has("burning"):
        world.deed("afflicted", id, "is burning")
        conditions.grant(world, id, "burning", world.turn)


def _suffer(world: World, id: int, hazard: str) -> None:
    wounds.hit(world, id, DamageSpec(hazard), Impact(), None, "hazard")


def take_toll(world: World) -> None:
    """At the end of a turn."""
    care, vacuum = world.numbers.care, world.vacuum
    for id, health in world.entities.each(Health):
        if health.bleeding:
            wounds.set_health(world, id, world.book.linger(health), None)
        unit = world.units[id]
        if not unit.up:
            continue
        in_the_open = targetable(world, unit)
        if in_the_open and world.in_cloud("fire", unit.square):
            _ignite(world, id)
        tolls = (
            (care.burning, world.units[id].has("burning")),
            (care.poisoned, unit.has("poisoned")),
            (care.cable, unit.on_foot and world.in_cloud("cable", unit.square)),
            (care.vacuum, in_the_open and world.terrain.has(vacuum, unit.square) and not sealed(world, unit)),
        )
        for hazard, due in tolls:
            if due:
                _suffer(world, id, hazard)


def disperse(world: World) -> None:
    for id, cloud in world.entities.each(Cloud):
        if cloud.until <= world.turn:
            world.delete_marker(id)
