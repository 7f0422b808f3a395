"""Damage: rolls each hit through armour, and takes it off a unit's health or a vehicle's hull."""

from game.battle.ecs.scheduler import Processor
from game.battle.effects import conditions, pinning
from game.battle.effects.casualties import set_health
from game.battle.effects.placement import nearest_footing
from game.battle.requests import Hit, Hits
from game.battle.world import World
from game.grid.tiles import Tile
from game.model.components import Aboard, Health, Hull, Motion, Position, TurnLog
from game.model.copying import replace
from game.model.events import Harmed
from game.rules.damage import ArmourLayer, Wound
from game.tactics.combat.armour import after_wear, immune_to_effect, layers_against, reduce_damage
from game.tactics.status import ability_check


class DamageProcessor(Processor):
    query = (Hits, Health)

    def run(self, world: World, id: int, hits: Hits, health: Health) -> None:
        hit = _next_hit(world, id, hits)
        if hit.cause != "hazard":
            pinning.cease_fire(world, id)
        if hit.deadly:
            _kill(world, id, hit.blow.source, hit.attacker)
        elif hit.points:
            world.report(Harmed(id, hit.attacker, hit.blow.source, hit.cause, hit.points, hit.points, hit.rolls))
            set_health(world, id, world.rulebook.suffer(health, Wound(hit.points)), hit.attacker)
        elif health.fate in ("up", "unconscious"):
            _wound(world, id, hit)
        left = world.units[id].health
        if (left.points, left.body) != (health.points, health.body) or hit.cause not in ("crash", "hazard"):
            conditions.check_concentration(world, id)
        conditions.leave_in(world, id, hit.leaves, *hit.rolls[:1])


class VehicleDamageProcessor(Processor):
    query = (Hits, Hull)

    def run(self, world: World, id: int, hits: Hits, hull: Hull) -> None:
        hit = _next_hit(world, id, hits)
        vehicle, points, attacker = world.vehicles[id], hit.points, hit.attacker
        if not points or vehicle.wrecked:
            return
        world.report(Harmed(id, attacker, hit.blow.source, hit.cause, points, points, hit.rolls))
        hull = replace(hull, points=max(0, hull.points - points))
        if hull.points:
            world.put(id, hull)
            return
        world.notify("wrecked", id)
        world.put_all([(id, hull), (id, Motion())])
        for rider in world.crew(id):
            conditions.interrupt(world, rider.id)
            square = nearest_footing(world, world.terrain.region(vehicle.squares))
            if square is None:
                # With no room anywhere on the map, it is trapped in the wreck.
                set_health(world, rider.id, world.rulebook.suffer(rider.health, Wound(rider.health.points)), attacker)
            else:
                position = Position(square, rider.position.facing, prone=world.terrain[square] is not Tile.WATER)
                world.put_all([(rider.id, position)], ((rider.id, Aboard),))


def _next_hit(world: World, id: int, hits: Hits) -> Hit:
    if len(hits.pending) == 1:
        world.entities.drop(id, Hits)
    return hits.pending.pop(0)


def _wound(world: World, id: int, hit: Hit) -> None:
    blow, attacker, cause = hit.blow, hit.attacker, hit.cause
    unit, source = world.units[id], world.catalogue.harmful[blow.source]
    layers, immune = layers_against(world, unit, source), immune_to_effect(world, unit, source)
    ruling = world.rulebook.ruling(reduce_damage(world, unit, blow), hit.impact, layers)
    faces = [world.roll(stage) for stage in ruling.stages]
    wound = ruling.wound(*faces)
    if wound.dealt or source.effect is None:
        told = (*hit.rolls, *ruling.told(*faces))
        world.report(Harmed(id, attacker, blow.source, cause, wound.dealt, wound.taken, told, wound.vital))
    for layer, points in zip(layers, wound.absorbed, strict=True):
        _wear(world, id, layer, points)
    if cause != "hazard":
        world.update(id, TurnLog, hurt=True)
    set_health(world, id, world.rulebook.suffer(unit.health, wound), attacker)
    if hit.with_effect and not immune:
        conditions.apply_effect(world, id, source)


def _kill(world: World, id: int, source: str, attacker: int | None) -> None:
    """An anti-vehicle gun kills, unless Luck leaves the victim unconscious."""
    unit = world.units[id]
    verdict, roll = world.attempt(ability_check(world, unit, "luck"))
    points = max(0, unit.health.points)
    world.report(Harmed(id, attacker, source, "shot", points, points, (replace(roll, luck=True),)))
    health = world.rulebook.suffer(unit.health, Wound(points))
    set_health(world, id, health if verdict.hit else replace(health, fate="dead", body=0, bleeding=0), attacker)


def _wear(world: World, id: int, layer: ArmourLayer, points: int) -> None:
    kit, armour = world.units[id].kit, world.catalogue.armour[layer.name]
    after = after_wear(world, kit, layer, points)
    if armour.use == "suit":
        if armour.wear and after.worn == armour.wear:
            world.notify("suit-ruined", id, thing=layer.name)
    elif after.power < kit.power and after.power < max(1, armour.seu_per_hit):
        world.notify("screen-down", id, "no-power", thing=layer.name)
    world.put(id, after)
