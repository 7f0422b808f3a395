"""Melee attacks: blows, wrestling and disarming, one a tick."""

from game.battle.actions.melee import count_attack, engage
from game.battle.ecs.scheduler import Processor
from game.battle.effects import conditions, ship, vehicle_parts, weapons
from game.battle.requests import Hit, Striking
from game.battle.world import World
from game.content.vocabulary import Ability
from game.model.components import Dropped, Held, HeldShots, LongAction, Position, TurnLog
from game.model.copying import replace
from game.model.events import NoticeDetail, Rammed, Struck
from game.model.orders import Strike
from game.model.snapshots import Figure, Unit, Vehicle
from game.rules.damage import DamageSpec
from game.rules.rolls import RollResult
from game.tactics.combat import melee
from game.tactics.combat.attacks import Attack
from game.tactics.combat.shots import targetable
from game.tactics.combat.weapons import find_weapon, shot_cost
from game.tactics.movement.driving import ram_dodge_roll, speed_band
from game.tactics.status import ability_check


class MeleeProcessor(Processor):
    query = (Striking, Position)

    def run(self, world: World, id: int, striking: Striking, _: Position) -> None:
        action = striking.action
        if not striking.done:
            if action.weapon:
                weapons.wield(world, id, find_weapon(world, world.units[id], action.weapon))
            engage(world, id, action)
        unit, target = world.units[id], world.figure(action.target)
        due = unit.able and striking.done < striking.count
        attack = melee.melee_attack(world, unit, target, action) if target and due else None
        if isinstance(attack, Attack) and (not striking.done or targetable(world, attack.target)):
            striking.done += 1
            count_attack(world, id, action.target)
            weapons.turn_to(world, id, attack.target.square)
            _blow(world, attack, action)
            return
        world.entities.drop(id, Striking)
        if striking.uses_turn:
            world.update(id, TurnLog, struck=action.target)


def _blow(world: World, attack: Attack, action: Strike) -> None:
    id, target = attack.attacker.id, attack.target
    verdict, roll = world.attempt(attack.trial.faces)
    told = None if attack.trial.faces is melee.AUTO_HIT else roll
    source, expected = attack.blow.source, attack.harm.hundredths
    world.report(Struck(id, target.id, target.square, source, action.style, verdict.hit, told, expected))
    if action.weapon:
        arm = find_weapon(world, world.units[id], action.weapon)
        weapons.expend(world, id, arm, shot_cost(world, world.catalogue.weapons[arm.name], arm.power))
    if verdict.hit:
        _connect(world, attack, action, verdict)
    elif isinstance(target, Unit) and (vehicle := world.vehicle_of(target)) and attack.glancing(verdict):
        world.notify("check", vehicle.id, "takes-blow")
        _seek_weak_spot(world, attack.attacker, vehicle, armed=bool(action.weapon))
    elif verdict.fumble:
        ship.fumbled(world, attack.attacker.square)
    conditions.check_attacked(world, target)
    _risk_vehicle_hit(world, world.units[id], target)


def _connect(world: World, attack: Attack, action: Strike, verdict: RollResult) -> None:
    attacker, target = attack.attacker, attack.target
    if isinstance(target, Vehicle):
        _seek_weak_spot(world, attacker, target, armed=bool(action.weapon))
    elif action.style == "wrestle":
        conditions.interrupt(world, target.id)
        world.put(target.id, Held(attacker.id))
    elif action.style == "disarm":
        arm, *rest = target.kit.arms
        world.notify("drop", target.id, thing=arm.name)
        kit = replace(target.kit, arms=tuple(rest), holstered=bool(rest))
        world.put_all([(target.id, kit)], ((target.id, HeldShots), (target.id, LongAction)))
        world.add_marker(target.square, Dropped(arm))
    elif verdict.impact:
        knockout = "asleep" if verdict.knockout else None
        world.hit(target.id, Hit(attack.blow, attacker.id, "melee", verdict.impact, leaves=knockout))


def _seek_weak_spot(world: World, attacker: Unit, vehicle: Vehicle, armed: bool) -> None:
    if not armed:
        return
    failures: dict[Ability, NoticeDetail] = {"intuition": "weak-spot", "strength": "dent"}
    for ability, failure in failures.items():
        verdict, roll = world.attempt(ability_check(world, attacker, ability))
        if not verdict.hit:
            world.notify("check", attacker.id, failure, roll=roll)
            return
    vehicle_parts.break_part(world, vehicle.id)


def _risk_vehicle_hit(world: World, attacker: Unit, target: Figure) -> None:
    """One who strikes at a moving vehicle from the ground may be struck by it."""
    vehicle = target if isinstance(target, Vehicle) else world.vehicle_of(target)
    if vehicle is None or melee.nearly_still(world, vehicle) or not attacker.on_foot:
        return
    speed = vehicle.motion.speed
    hazard, leap = speed_band(world, speed).ram, ram_dodge_roll(world, attacker, speed)
    if hazard and leap:
        verdict, roll = world.attempt(leap)
        world.report(Rammed(vehicle.id, None, attacker.id, attacker.square, speed, not verdict.hit, (roll,)))
        if not verdict.hit:
            world.hit(attacker.id, Hit(DamageSpec(hazard), None, "ram"))
