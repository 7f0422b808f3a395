"""Explosions: who and what they reach, and what they leave behind."""

from game.battle.systems import conditions, hulls, structures, wounds
from game.battle.world import World
from game.grid.geometry import Region, Square
from game.grid.tiles import BREAKABLE, SOLID
from game.model.components import Charge, Cloud, Fuse, Inventory, Mine, Position, Thrower
from game.model.events import Exploded
from game.model.snapshots import Unit
from game.rules.rolls import RollTable
from game.tactics.combat import explosives
from game.tactics.combat.armour import immune_to_effect
from game.tactics.combat.shots import targetable
from game.tactics.status import ability_check


def burn_fuses(world: World) -> None:
    for id, fuse in world.entities.each(Fuse):
        if fuse.turn <= world.turn:
            set_off(world, id)


def set_off(world: World, id: int) -> None:
    """Explode a live charge or a mine."""
    marker = world.markers[id]
    thing = marker.thing
    charge = Charge(thing.item, 1, thing.side, placed=True) if isinstance(thing, Mine) else thing
    if isinstance(charge, Charge):
        world.delete_marker(id)
        detonate(world, charge, marker.square, marker.source or explosives.default_thrower(world))


def detonate(world: World, charge: Charge, centre: Square, source: Thrower, spared: Square | None = None) -> None:
    """Whoever is at `spared` is unharmed: the mark of a missile that went wide."""
    terrain, explosive = world.terrain, world.catalogue.explosives[charge.item]
    immediate, secondary = explosives.blast_areas(world, charge, centre)
    world.report(Exploded(charge.item, centre, tuple(terrain.squares(immediate)), tuple(terrain.squares(secondary))))
    exempt = terrain.bit(spared) if spared else 0

    def inside(id: int, area: Region) -> bool:
        figure = world.figure(id)
        where = explosives.region_of(world, figure) if figure and targetable(world, figure) else 0
        return bool(where & area) and not where & exempt

    caught = [id for id in sorted(world.units) if inside(id, immediate)]
    shaken = [id for id in sorted(world.units) if id not in caught and inside(id, secondary)]
    for id in caught:
        _catch(world, world.units[id], charge, source)
    for id in shaken:
        _shake(world, world.units[id], charge, source)
    points = explosives.blast_structure(world, charge)
    for id in [id for id in sorted(world.vehicles) if inside(id, immediate)]:
        if explosive.crushes_screens:
            hulls.break_fitting(world, id, "screen")
        hulls.dent(world, id, points, charge.item, source.unit, "blast")
    against = terrain.bit(charge.against) if charge.against else 0
    for square in terrain.squares((immediate | against) & terrain.where(BREAKABLE)):
        structures.batter(world, square, points)
    if explosive.cloud:
        squares = tuple(terrain.squares(immediate & ~terrain.where(SOLID)))
        world.add_marker(centre, Cloud(explosive.cloud, squares, world.turn + explosive.cloud_turns))


def _harmless(world: World, charge: Charge, faces: RollTable) -> bool:
    return not world.book.harm(faces, explosives.blast_damage(world, charge), ()).exact_mean


def _catch(world: World, unit: Unit, charge: Charge, source: Thrower) -> None:
    explosive = world.catalogue.explosives[charge.item]
    if explosive.crushes_screens and unit.kit.screen:
        world.deed("screen-down", unit.id, f"loses the {world.catalogue.title(unit.kit.screen)}")
        world.amend(unit.id, Inventory, screen="")
    faces = explosives.blast_roll(world, charge, source, unit)
    if not _harmless(world, charge, faces):
        verdict, roll = world.attempt(faces)
        if verdict.impact:
            wounds.hit(
                world, unit.id, explosives.blast_damage(world, charge), verdict.impact, source.unit, "blast", roll
            )
    elif explosive.effect is None:
        return
    elif not immune_to_effect(world, unit, explosive):
        conditions.apply_effect(world, unit.id, explosive)
    conditions.disturb(world, unit.id)


def _shake(world: World, unit: Unit, charge: Charge, source: Thrower) -> None:
    """The secondary area."""
    faces = explosives.secondary_roll(world)
    if _harmless(world, charge, faces):
        return
    verdict, roll = world.attempt(ability_check(world, unit, "reaction"))
    world.deed("check", unit.id, "ducks the blast" if verdict.hit else "is caught by the blast's edge", roll)
    if verdict.hit:
        return
    verdict, roll = world.attempt(faces)
    if verdict.impact:
        blow = explosives.blast_damage(world, charge)
        wounds.hit(world, unit.id, blow, verdict.impact, source.unit, "blast", roll, with_effect=False)
    state, unit = world.numbers.throwing.secondary_states[verdict.grade], world.units[unit.id]
    if state == "stunned":
        conditions.afflict(world, unit.id, "stunned", 1)
    elif state == "prone" and unit.on_foot:
        world.deed("afflicted", unit.id, "is knocked down", roll)
        world.amend(unit.id, Position, prone=True)
    conditions.disturb(world, unit.id)
