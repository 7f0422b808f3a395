"""Blasts: who and what an explosion reaches, and the cloud that it leaves."""

from collections.abc import Mapping

from game.battle.ecs.scheduler import Processor
from game.battle.effects import conditions, structures, vehicle_parts
from game.battle.effects.forecasts import note_forecast
from game.battle.requests import Detonating, Hit
from game.battle.world import World
from game.grid.tiles import BREAKABLE, SOLID
from game.model.components import Charge, Cloud, Inventory, Position, Thrower
from game.model.events import Exploded
from game.model.snapshots import Figure, Unit
from game.rules.damage import DamageSpec
from game.rules.rolls import RollTable
from game.tactics.combat import explosives
from game.tactics.combat.armour import immune_to_effect
from game.tactics.combat.hulls import can_damage
from game.tactics.combat.shots import vulnerable
from game.tactics.preview.orders import blast_victims
from game.tactics.status import can_dodge


class BlastProcessor(Processor):
    query = (Detonating, Charge, Position, Thrower)

    def run(
        self, world: World, blast_id: int, request: Detonating, charge: Charge, position: Position, source: Thrower
    ) -> None:
        if blast_id in world.markers:
            world.delete_marker(blast_id)
        else:
            world.entities.delete(blast_id)
        terrain, explosive = world.terrain, world.catalogue.explosives[charge.item]
        centre = position.square
        blast = explosives.blast_at(world, charge, centre, request.spared)
        immediate, secondary, _ = blast
        if source.unit is not None and not request.forecast:
            note_forecast(world, source.unit, blast_victims(world, charge, source, blast))
        world.report(
            Exploded(charge.item, centre, tuple(terrain.squares(immediate)), tuple(terrain.squares(secondary)))
        )
        caught, shaken = (_within(world, world.units, blast, zone) for zone in ("immediate", "secondary"))
        for id in caught:
            _immediate(world, world.units[id], charge, source)
        for id in shaken:
            _secondary(world, world.units[id], charge, source)
        points = explosives.blast_structure(world, charge)
        for id in _within(world, world.vehicles, blast, "immediate"):
            if explosive.crushes_screens:
                vehicle_parts.break_part(world, id, "screen")
            world.hit(id, Hit(DamageSpec(charge.item), source.unit, "blast", points=points))
        against = terrain.bit(charge.against) if charge.against else 0
        for square in terrain.squares((immediate | against) & terrain.where(BREAKABLE)):
            if can_damage(world, charge, square):
                structures.damage_structure(world, square, points)
        if explosive.cloud:
            squares = tuple(terrain.squares(immediate & ~terrain.where(SOLID)))
            world.add_marker(centre, Cloud(explosive.cloud, squares, world.turn + explosive.cloud_turns))


def _within(world: World, figures: Mapping[int, Figure], blast: explosives.Blast, zone: str) -> list[int]:
    inside = (
        f for f in figures.values() if vulnerable(world, f) and blast.zone(explosives.region_of(world, f)) == zone
    )
    return sorted(figure.id for figure in inside)


def _harmless(world: World, charge: Charge, faces: RollTable) -> bool:
    return not world.rulebook.harm(faces, explosives.blast_damage(world, charge), ()).exact_mean


def _immediate(world: World, unit: Unit, charge: Charge, source: Thrower) -> None:
    explosive = world.catalogue.explosives[charge.item]
    if explosive.crushes_screens and unit.kit.screen:
        world.notify("screen-down", unit.id, thing=unit.kit.screen)
        world.update(unit.id, Inventory, screen="")
    faces = explosives.blast_roll(world, charge, source, unit)
    if not _harmless(world, charge, faces):
        verdict, roll = world.attempt(faces)
        rolls = (roll,) if len(faces.stage.weighted) > 1 else ()
        if verdict.impact:
            world.hit(unit.id, Hit(explosives.blast_damage(world, charge), source.unit, "blast", verdict.impact, rolls))
    elif explosive.effect is None:
        return
    elif not immune_to_effect(world, unit, explosive):
        conditions.apply_effect(world, unit.id, explosive)
    conditions.check_attacked(world, unit)


def _secondary(world: World, unit: Unit, charge: Charge, source: Thrower) -> None:
    faces = explosives.secondary_roll(world)
    if _harmless(world, charge, faces):
        return
    if can_dodge(unit):
        verdict, roll = world.attempt(explosives.duck_roll(world, unit))
        world.notify("check", unit.id, "blast-edge", roll=roll)
        if verdict.hit:
            return
    verdict, roll = world.attempt(faces)
    state = world.numbers.throwing.secondary_states[verdict.grade]
    if verdict.impact:
        blow = explosives.blast_damage(world, charge)
        world.hit(unit.id, Hit(blow, source.unit, "blast", verdict.impact, (roll,), with_effect=False, leaves=state))
    else:
        conditions.leave_in(world, unit.id, state, roll)
    conditions.check_attacked(world, unit)
