"""Blows, holds and disarming."""

from dataclasses import replace

from game.battle.systems import arms, conditions, hulls, ship, shooting, wounds
from game.battle.world import World
from game.content.vocabulary import Ability
from game.model.components import Dropped, Held, HeldShots, Inventory, LongAction, TurnLog, TurnState
from game.model.events import Rammed, Struck
from game.model.orders import Order, PickUp, Strike
from game.model.snapshots import Figure, Unit, Vehicle
from game.rules.damage import DamageSpec
from game.rules.dice import uniform
from game.rules.rolls import Impact, RollResult
from game.tactics.combat import melee
from game.tactics.combat.attacks import Attack, damage_odds
from game.tactics.combat.shots import target_priority
from game.tactics.combat.weapons import find_weapon, shot_cost, shots_allowed
from game.tactics.forecast import melee_target
from game.tactics.movement.driving import ram_dodge_roll, speed_band
from game.tactics.status import ability_check


def engage(world: World, id: int, action: Strike) -> None:
    if (foe := melee_target(world, Order(id, action=action))) is not None:
        world.amend(id, TurnState, foe=foe)


def best_strike(world: World, id: int, action: Strike) -> Strike | None:
    """The order as given if its target is still there, or else at the best enemy in reach."""
    unit = world.units[id]
    named = world.figure(action.target)
    if named and isinstance(melee.melee_attack(world, unit, named, action), Attack):
        return action
    tried = [melee.melee_attack(world, unit, target, action) for target in shooting.hostile_figures(world, unit)]
    attacks = [attack for attack in tried if isinstance(attack, Attack)]
    return replace(action, target=max(attacks, key=target_priority).target.id) if attacks else None


def strike(world: World, id: int, action: Strike) -> None:
    blows(world, id, action, melee.strikes_per_turn(world.units[id], action))
    world.amend(id, TurnLog, struck=action.target)


def free_blow(world: World, id: int, favourite: int) -> None:
    """A spring's extra attack, with a melee weapon if the unit has one."""
    unit = world.units[id]
    weapons = world.catalogue.weapons
    blade = next(
        (a.name for a in unit.kit.arms if weapons[a.name].use == "melee" and shots_allowed(world, unit, a)), ""
    )
    if not unit.has("surprised") and (action := best_strike(world, id, Strike(favourite, blade))):
        blows(world, id, action, 1)


def blows(world: World, id: int, action: Strike, count: int) -> None:
    if action.weapon:
        arms.wield(world, id, find_weapon(world, world.units[id], action.weapon))
    engage(world, id, action)
    for _ in range(count):
        unit, target = world.units[id], world.figure(action.target)
        attack = melee.melee_attack(world, unit, target, action) if target and unit.able else None
        if not isinstance(attack, Attack):
            return
        shooting.turn_to(world, id, attack.target.square)
        _blow(world, attack, action)


def _blow(world: World, attack: Attack, action: Strike) -> None:
    id, target = attack.attacker.id, attack.target
    verdict, roll = world.attempt(attack.trial.faces)
    told = None if attack.trial.faces is melee.AUTO_HIT else roll
    source, expected = attack.blow.source, attack.harm.hundredths
    world.report(Struck(id, target.id, target.square, source, action.style, verdict.hit, told, expected))
    if action.weapon:
        arm = find_weapon(world, world.units[id], action.weapon)
        arms.expend(world, id, arm, shot_cost(world, world.catalogue.weapons[arm.name], arm.power))
    if verdict.hit:
        _connect(world, attack, action, verdict)
    elif verdict.fumble:
        ship.fumbled(world, attack.attacker.square)
    conditions.disturb(world, target.id)
    _mind_the_wheels(world, world.units[id], target)


def _connect(world: World, attack: Attack, action: Strike, verdict: RollResult) -> None:
    attacker, target = attack.attacker, attack.target
    if isinstance(target, Vehicle):
        _seek_weak_spot(world, attacker, target, armed=bool(action.weapon))
    elif action.style == "wrestle":
        conditions.go_limp(world, target.id)
        world.put(target.id, Held(attacker.id))
    elif action.style == "disarm":
        arm, *rest = target.kit.arms
        world.deed("drop", target.id, f"drops the {world.catalogue.title(arm.name)}")
        kit = replace(target.kit, arms=tuple(rest), holstered=bool(rest))
        world.put_together([(target.id, kit)], ((target.id, HeldShots), (target.id, LongAction)))
        world.add_marker(target.square, Dropped(arm))
    elif verdict.impact:
        wounds.hit(world, target.id, attack.blow, verdict.impact, attacker.id, "melee")
        if verdict.knockout and world.units[target.id].up:
            conditions.afflict(world, target.id, "asleep", world.roll(uniform(1, world.numbers.melee.knockout_die)))


def _seek_weak_spot(world: World, attacker: Unit, vehicle: Vehicle, armed: bool) -> None:
    if not armed:
        return
    failures: dict[Ability, str] = {"intuition": "finds no weak spot", "strength": "only scratches it"}
    for ability, failure in failures.items():
        verdict, roll = world.attempt(ability_check(world, attacker, ability))
        if not verdict.hit:
            world.deed("check", attacker.id, failure, roll)
            return
    hulls.break_fitting(world, vehicle.id)


def _mind_the_wheels(world: World, attacker: Unit, target: Figure) -> None:
    """One who strikes at a moving vehicle from the ground may be struck by it."""
    vehicle = target if isinstance(target, Vehicle) else world.vehicle_of(target)
    if vehicle is None or not vehicle.motion.speed or not attacker.on_foot:
        return
    speed = vehicle.motion.speed
    hazard, leap = speed_band(world, speed).ram, ram_dodge_roll(world, attacker, speed)
    if hazard and leap:
        verdict, roll = world.attempt(leap)
        world.report(Rammed(vehicle.id, None, attacker.id, attacker.square, speed, not verdict.hit, (roll,)))
        if not verdict.hit:
            wounds.hit(world, attacker.id, DamageSpec(hazard), Impact(), None, "ram")


def keep_holds(world: World) -> None:
    """Once a turn, each holder rolls to keep its hold, which deals a share of a punch."""
    for id, held in world.entities.each(Held):
        if world.entities.get(id, Held) != held:
            continue
        holder, victim = world.units[held.by], world.units[id]
        faces, blow = (
            melee.keep_hold_roll(world),
            DamageSpec(world.numbers.melee.bare_hands, strength=holder.sheet.strength),
        )
        verdict, roll = world.attempt(faces)
        expected = damage_odds(world, victim, faces, blow).hundredths
        world.report(Struck(holder.id, id, victim.square, blow.source, "hold", verdict.hit, roll, expected))
        if verdict.impact:
            wounds.hit(world, id, blow, verdict.impact, holder.id, "melee")
        else:
            world.drop(id, Held)


def break_free(world: World, id: int) -> None:
    unit = world.units[id]
    if unit.held is None:
        return
    holder = world.units[unit.held.by]
    verdict, roll = world.attempt(melee.break_free_roll(world, unit).faces)
    world.report(Struck(id, holder.id, holder.square, world.numbers.melee.bare_hands, "break-free", verdict.hit, roll))
    world.amend(id, TurnLog, struck=holder.id)
    if verdict.hit:
        world.drop(id, Held)


def pick_up(world: World, id: int, action: PickUp) -> None:
    unit, dropped = world.units[id], world.entities.get(action.marker, Dropped)
    if dropped is None:
        return
    verdict, roll = world.attempt(ability_check(world, unit, "dexterity"))
    title = world.catalogue.title(dropped.arm.name)
    world.deed("pick-up", id, f"picks up the {title}" if verdict.hit else f"fumbles for the {title}", roll)
    if verdict.hit:
        world.delete_marker(action.marker)
        world.amend(id, Inventory, arms=(dropped.arm, *unit.kit.arms), holstered=False)
