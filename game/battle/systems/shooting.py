"""Shots: making them ready, and firing them at figures and structures."""

from typing import Literal

from game.battle.systems import arms, conditions, hulls, ship, structures, wounds
from game.battle.world import World
from game.grid.geometry import Square, bearing
from game.model.components import HeldShot, HeldShots, Position
from game.model.copying import replace
from game.model.events import Roll, Shot
from game.model.orders import Fire
from game.model.snapshots import Figure, Unit, Vehicle
from game.rules.dice import Distribution
from game.rules.rolls import RollResult
from game.tactics.combat.attacks import Attack
from game.tactics.combat.shots import faces_towards, target_priority, targetable, volley
from game.tactics.combat.weapons import GunOrder, ammo_available, find_weapon, held_shots_for, is_only_shot, shot_cost
from game.tactics.line_of_sight import distance_squared

Cause = Literal["attack", "reaction", "opportunity"]


def make_ready(world: World, id: int, action: GunOrder) -> None:
    unit = world.units[id]
    arm = find_weapon(world, unit, action.weapon)
    ready = held_shots_for(world, unit, action)
    only = is_only_shot(world, arm, action.power, ready.burst, ready.aimed)
    arms.wield(world, id, arm, action.power)
    world.put_together([(id, ready), (id, replace(unit.conduct, fired=True, spent=only))])


def fire_remaining(world: World, id: int) -> None:
    """Each shot left goes to its named target or, failing that, to the best in the field of fire."""
    chosen: tuple[int, ...] = ()
    while (ready := world.entities.get(id, HeldShots)) and ready.area is None:
        held = ready.shots[0]
        attacks = _at_named(world, id, held, ready)
        if not attacks:
            # Having picked its own target, it keeps to it.
            attacks = _at_named(world, id, replace(held, targets=chosen), ready) or _at_best(world, id, held, ready)
            chosen = tuple(attack.target.id for attack in attacks)
        if attacks:
            discharge(world, id, held, attacks, "attack")
        else:
            _keep(world, id, tuple(other for other in ready.shots if other != held))


def _at_named(world: World, id: int, held: HeldShot, ready: HeldShots) -> list[Attack]:
    in_sight = [
        target for named in held.targets if (target := world.figure(named)) and id in world.sight.seen_by[named]
    ]
    standing = [target for target in in_sight if targetable(world, target)]
    spread = world.numbers.shooting.burst_spread**2
    targets = [target for target in standing if distance_squared(world, standing[0], target) <= spread]
    attacks = volley(world, world.units[id], held, ready, targets)
    if attacks and not faces_towards(world, world.units[id], attacks[0].target):
        turn_to(world, id, attacks[0].target.square)
    return attacks


def _at_best(world: World, id: int, held: HeldShot, ready: HeldShots) -> list[Attack]:
    shooter = world.units[id]
    options = [
        attack
        for target in hostile_figures(world, shooter)
        if faces_towards(world, shooter, target)
        for attack in volley(world, shooter, held, ready, [target])
    ]
    return [max(options, key=target_priority)] if options else []


def hostile_figures(world: World, unit: Unit) -> list[Figure]:
    """The enemies that a unit sees, and the vehicles that they are aboard."""
    seen = [other for other in world.units.values() if unit.id in world.sight.seen_by[other.id] and other.up]
    ridden = {vehicle.id: vehicle for other in seen if (vehicle := world.vehicle_of(other))}
    return [*seen, *ridden.values()]


def turn_to(world: World, id: int, square: Square) -> None:
    position = world.units[id].position
    if square != position.square:
        world.amend(id, Position, facing=bearing(position.square, square))


def _keep(world: World, id: int, shots: tuple[HeldShot, ...]) -> None:
    if shots:
        world.amend(id, HeldShots, shots=shots)
    else:
        world.drop(id, HeldShots)


def discharge(world: World, id: int, held: HeldShot, attacks: list[Attack], cause: Cause) -> None:
    """Fire one held shot. A burst has an attack for each target, and one roll for all."""
    shooter, first = world.units[id], attacks[0]
    ready, weapon = shooter.readiness, world.catalogue.weapons[held.weapon]
    arm = find_weapon(world, shooter, held.weapon, held.off_hand)
    cost = shot_cost(world, weapon, arm.power, first.blow.burst > 0)
    left = list(ready.shots if ready else (held,))
    left.remove(held)
    _keep(world, id, tuple(left))
    if cost > ammo_available(world, shooter, arm):
        return
    verdict, roll = world.attempt(first.trial.faces)
    for attack in attacks:
        aim, blow = attack.target.square, attack.blow
        flight = attack.origin, aim, bearing(attack.origin, aim)
        details = blow.burst > 0, blow.power, attack.harm.hundredths
        world.report(Shot(id, attack.target.id, *flight, weapon.name, verdict.hit, roll, cause, *details))
    if verdict.fumble and not weapon.primitive:
        jam(world, id, weapon.title)
        return
    arms.expend(world, id, arm, cost)
    for attack in attacks:
        structures.break_windows(world, attack.origin, attack.target.square)
        if verdict.hit:
            land(world, attack, verdict)
        conditions.disturb(world, attack.target.id)
    if not verdict.hit:
        _miss(world, first, verdict)


def jam(world: World, id: int, weapon: str, roll: Roll | None = None) -> None:
    world.deed("malfunction", id, f"cannot get the {weapon} to fire", roll)
    world.put_together([(id, replace(world.units[id].conduct, jammed=True))], ((id, HeldShots),))


def land(world: World, attack: Attack, verdict: RollResult) -> None:
    target, attacker = attack.target, attack.attacker.id
    if isinstance(target, Vehicle):
        hulls.shot_lands(world, attack, target.id, attack.trial.faces, verdict)
    elif attack.instant_kill:
        wounds.annihilate(world, target.id, attack.blow.source, attacker)
    elif verdict.impact:
        wounds.hit(world, target.id, attack.blow, verdict.impact, attacker, "shot")


def _miss(world: World, attack: Attack, verdict: RollResult) -> None:
    shooter, weapon = attack.attacker, world.catalogue.weapons[attack.blow.source]
    vehicle = world.vehicle_of(attack.target) if isinstance(attack.target, Unit) else None
    by_cover_alone = attack.uncovered and not attack.trial.faces.hit_on(verdict.face)
    if vehicle and attack.uncovered and by_cover_alone and (glancing := attack.uncovered.hit_on(verdict.face)):
        world.deed("check", vehicle.id, "takes the shot meant for its crew")
        hulls.shot_lands(world, attack, vehicle.id, attack.uncovered, glancing)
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
    verdict, roll = world.attempt(world.book.worst_odds)
    stray = replace(attack, target=victim, trial=attack.trial._replace(faces=world.book.worst_odds))
    flight = attack.origin, victim.square, bearing(attack.origin, victim.square)
    details = False, attack.blow.power, stray.harm.hundredths
    world.report(Shot(attack.attacker.id, victim.id, *flight, attack.blow.source, verdict.hit, roll, "stray", *details))
    if verdict.hit:
        land(world, stray, verdict)
    return verdict.hit


def fire(world: World, id: int, action: Fire) -> None:
    make_ready(world, id, action)
    fire_remaining(world, id)
