"""Ranged attacks: rolls one shot or burst, and finds what a miss strikes."""

from game.battle.ecs.scheduler import Processor
from game.battle.effects import conditions, overwatch, ship, structures, vehicle_parts, weapons
from game.battle.requests import Firing, Hit
from game.battle.world import World
from game.grid.geometry import bearing
from game.model.components import HeldShots, Inventory
from game.model.copying import replace
from game.model.events import Shot
from game.model.orders import Order
from game.model.snapshots import Unit, Vehicle
from game.rules.dice import Distribution
from game.rules.rolls import RollResult
from game.tactics.combat.attacks import Attack
from game.tactics.combat.hulls import breaches_hulls
from game.tactics.combat.weapons import ammo_available, find_weapon, shot_cost


class AttackProcessor(Processor):
    query = (Firing, Inventory)

    def run(self, world: World, id: int, firing: Firing, _: Inventory) -> None:
        world.entities.drop(id, Firing)
        _roll(world, id, firing)
        if firing.cause != "attack" and not world.rulebook.declares_orders and not world.entities.get(id, HeldShots):
            overwatch.publish(world, Order(id))


def _roll(world: World, id: int, firing: Firing) -> None:
    held, attacks, cause = firing.held, firing.attacks, firing.cause
    shooter, first, weapon = world.units[id], attacks[0], world.catalogue.weapons[held.weapon]
    arm = find_weapon(world, shooter, held.weapon, held.off_hand)
    cost = 0 if firing.paid else shot_cost(world, weapon, arm.power, first.blow.burst > 0)
    if cost > ammo_available(world, shooter, arm):
        return
    verdict, roll = world.attempt(first.trial.faces)
    for attack in attacks:
        aim, blow = attack.target.square, attack.blow
        flight = attack.origin, aim, bearing(attack.origin, aim)
        details = blow.burst > 0, blow.power, attack.harm.hundredths
        world.report(Shot(id, attack.target.id, *flight, weapon.name, verdict.hit, roll, cause, *details))
    if verdict.fumble and not weapon.primitive:
        weapons.jam(world, id, weapon.name)
        return
    weapons.expend(world, id, arm, cost)
    for attack in attacks:
        structures.break_windows(world, attack.origin, attack.target.square, breaches_hulls(weapon))
        if verdict.hit:
            apply_hit(world, attack, verdict)
        conditions.check_attacked(world, attack.target)
    if not verdict.hit:
        _miss(world, first, verdict)


def apply_hit(world: World, attack: Attack, verdict: RollResult) -> None:
    target, attacker = attack.target, attack.attacker.id
    if isinstance(target, Vehicle):
        vehicle_parts.shot_hits(world, attack, target.id, attack.trial.faces, verdict)
    elif attack.instant_kill:
        world.hit(target.id, Hit(attack.blow, attacker, "shot", deadly=True))
    elif verdict.impact:
        world.hit(target.id, Hit(attack.blow, attacker, "shot", verdict.impact))


def _miss(world: World, attack: Attack, verdict: RollResult) -> None:
    shooter, weapon = attack.attacker, world.catalogue.weapons[attack.blow.source]
    vehicle = world.vehicle_of(attack.target) if isinstance(attack.target, Unit) else None
    if vehicle and attack.uncovered and (glancing := attack.glancing(verdict)):
        world.notify("check", vehicle.id, "takes-shot")
        vehicle_parts.shot_hits(world, attack, vehicle.id, attack.uncovered, glancing)
        return
    if attack.crowd and _strays(world, attack):
        return
    if not weapon.primitive:
        ship.note_miss(world, attack.origin, attack.target.square, attack.heavy)
    elif verdict.fumble:
        ship.fumbled(world, shooter.square)


def _strays(world: World, attack: Attack) -> bool:
    """A miss into a crowd rolls again at the worst odds, against one of it at random."""
    victim = world.units[world.roll(Distribution((id, 1) for id in attack.crowd))]
    verdict, roll = world.attempt(world.rulebook.worst_odds)
    stray = replace(attack, target=victim, trial=attack.trial._replace(faces=world.rulebook.worst_odds))
    flight = attack.origin, victim.square, bearing(attack.origin, victim.square)
    details = False, attack.blow.power, stray.harm.hundredths
    world.report(Shot(attack.attacker.id, victim.id, *flight, attack.blow.source, verdict.hit, roll, "stray", *details))
    if verdict.hit:
        apply_hit(world, stray, verdict)
        conditions.check_attacked(world, victim)
    return verdict.hit
