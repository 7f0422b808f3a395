"""What a hit does to a unit: armour, health, and falling."""

from dataclasses import replace

from game.battle.systems import conditions
from game.battle.world import World
from game.model.components import Aboard, Conditions, Health, Held, TurnLog
from game.model.events import Fell, HarmCause, Harmed, Roll
from game.rules.damage import ArmourLayer, DamageSpec, Wound
from game.rules.rolls import Impact
from game.tactics.combat.armour import immune_to_effect, layers_against, reduce_damage
from game.tactics.status import ability_check


def hit(
    world: World,
    id: int,
    blow: DamageSpec,
    impact: Impact,
    attacker: int | None,
    cause: HarmCause,
    *rolls: Roll,
    with_effect: bool = True,
) -> None:
    """Roll a hit's damage through the unit's armour, and leave the weapon's state."""
    unit, source = world.units[id], world.catalogue.harmful[blow.source]
    if not unit.up:
        return
    layers, immune = layers_against(world, unit, source), immune_to_effect(world, unit, source)
    ruling = world.book.ruling(reduce_damage(world, unit, blow), impact, layers)
    faces = [world.roll(stage) for stage in ruling.stages]
    wound = ruling.wound(*faces)
    if wound.dealt or source.effect is None:
        told = (*rolls, *ruling.told(*faces))
        world.report(Harmed(id, attacker, blow.source, cause, wound.dealt, wound.taken, told, wound.vital))
    for layer, points in zip(layers, wound.absorbed, strict=True):
        _wear(world, id, layer, points)
    if cause != "hazard":
        world.amend(id, TurnLog, hurt=True)
    set_health(world, id, world.book.suffer(unit.health, wound), attacker)
    if with_effect and not immune:
        conditions.apply_effect(world, id, source)


def bruise(world: World, id: int, points: int, roll: Roll) -> None:
    """Damage from a crash, which no armour stops."""
    world.report(Harmed(id, None, "", "crash", points, points, (roll,)))
    set_health(world, id, world.book.suffer(world.units[id].health, Wound(points)), None)


def annihilate(world: World, id: int, source: str, attacker: int) -> None:
    """An anti-vehicle gun kills, unless Luck leaves the victim unconscious."""
    unit = world.units[id]
    verdict, roll = world.attempt(ability_check(world, unit, "luck"))
    points = unit.health.points
    world.report(Harmed(id, attacker, source, "shot", points, points, (replace(roll, text=f"Luck {roll.text}"),)))
    health = world.book.suffer(unit.health, Wound(points))
    set_health(world, id, health if verdict.hit else replace(health, fate="dead", body=0, bleeding=0), attacker)


def _wear(world: World, id: int, layer: ArmourLayer, points: int) -> None:
    kit, armour = world.units[id].kit, world.catalogue.armour[layer.name]
    drawn = armour.seu_per_hit + (-(-points // armour.points_per_seu) if armour.points_per_seu else 0)
    after = replace(kit, power=max(0, kit.power - drawn))
    if armour.use == "suit":
        worn = min(armour.wear, kit.worn + points) if armour.wear else 0
        after = replace(after, worn=worn, soaked=kit.soaked + points)
        if armour.wear and worn == armour.wear:
            world.deed("suit-ruined", id, f"loses the {armour.title} to wear")
    elif drawn and after.power < max(1, armour.seu_per_hit):
        world.deed("screen-down", id, f"has no power left for the {armour.title}")
    world.put(id, after)


def set_health(world: World, id: int, health: Health, attacker: int | None) -> None:
    unit = world.units[id]
    if health.fate == unit.health.fate:
        world.put(id, health)
        return
    world.report(Fell(id, attacker, unit.square, health.fate))
    retire(world, id, health)


def retire(world: World, id: int, health: Health) -> None:
    """Take a unit off the field of battle: it gives up its square, its seat and all that it was doing."""
    conditions.go_limp(world, id)
    unit = world.units[id]
    world.put_together(
        [
            (id, health),
            (id, replace(unit.position, prone=True, moving=False)),
            (id, Conditions((), unit.states.tried_rage)),
        ],
        ((id, Aboard), (id, Held)),
    )
