"""Stunts: each rolls its check, reports it, and then takes effect."""

from game.battle.actions.melee import count_attack, engage
from game.battle.actions.registry import handles
from game.battle.effects import conditions, overwatch, ship
from game.battle.requests import Hit, Landing, Stepped, Striking
from game.battle.world import World
from game.model.components import CarriedWeapon, Held, Inventory, TurnLog
from game.model.copying import replace
from game.model.events import StuntTried
from game.model.orders import Strike
from game.model.snapshots import Vehicle
from game.model.stunts import Dive, Jump, ReadiedBlow, Shove, Snatch, StuntName, Tackle, TimedBlow
from game.tactics import stunts
from game.tactics.combat.attacks import Attack


def _passes(world: World, id: int, stunt: stunts.CheckedStunt, name: StuntName) -> bool:
    unit = world.units[id]
    verdict, roll = world.attempt(stunts.stunt_roll(world, unit, stunt).faces)
    world.report(StuntTried(id, name, stunt.square, verdict.hit, roll))
    return verdict.hit


@handles(Jump, Dive)
def leap(world: World, id: int, stunt: Jump | Dive) -> None:
    """One who fails falls where it stood."""
    unit, diving = world.units[id], isinstance(stunt, Dive)
    if not _passes(world, id, stunt, stunt.kind):
        conditions.floor(world, id)
        return
    conditions.cure(world, id, "braced")
    overwatch.stand_down(world, id)
    world.update(id, TurnLog, origin=unit.conduct.origin or unit.square)
    landed = stunts.after_leap(unit, stunt)
    world.put_all([(id, landed.tempo), (id, replace(landed.position, moving=True))])
    world.entities.put(id, Stepped(unit.square, draws_fire=not diving))
    world.entities.put(id, Landing(prone=diving))


@handles(Tackle)
def tackle(world: World, id: int, stunt: Tackle) -> None:
    """The tackler ends on the ground either way."""
    attack = stunts.tackle_attack(world, world.units[id], stunt)
    if not isinstance(attack, Attack):
        return
    target = attack.target
    engage(world, id, Strike(target.id))
    verdict, roll = world.attempt(attack.trial.faces)
    world.report(StuntTried(id, "tackle", target.square, verdict.hit, roll, target.id))
    world.update(id, TurnLog, struck=target.id)
    count_attack(world, id, target.id)
    conditions.floor(world, id)
    if verdict.hit:
        conditions.interrupt(world, target.id)
        world.put(target.id, Held(id))
        conditions.floor(world, target.id)
    elif verdict.fumble:
        ship.fumbled(world, attack.attacker.square)
    conditions.check_attacked(world, target)


@handles(Shove)
def shove(world: World, id: int, stunt: Shove) -> None:
    unit, square = world.units[id], stunt.square
    if not _passes(world, id, stunt, "topple" if stunt.topple else "shove"):
        return
    damage = world.damage.get(square, 0)
    for changed, tile in stunts.shoved_tiles(world, unit, stunt).items():
        world.set_tile(changed, tile, 0 if changed == square else damage)
    if not stunt.topple or (falling := stunts.toppling(world, unit, square)) is None:
        return
    victim, clear, roll = falling.victim, False, None
    if falling.sidestep:
        verdict, roll = world.attempt(falling.sidestep)
        clear = verdict.hit
    world.report(StuntTried(victim.id, "sidestep", victim.square, clear, roll))
    if not clear:
        conditions.floor(world, victim.id)
        if falling.blow:
            world.hit(victim.id, Hit(falling.blow, id, "hazard"))


@handles(Snatch)
def snatch(world: World, id: int, stunt: Snatch) -> None:
    if _passes(world, id, stunt, "snatch"):
        name = world.numbers.stunts.improvised_weapon
        arm = CarriedWeapon(name, world.catalogue.weapons[name].clip)
        world.update(id, Inventory, arms=(arm, *world.units[id].kit.arms), holstered=False)


def ready_blow(world: World, id: int, stunt: TimedBlow) -> None:
    world.put(id, ReadiedBlow(stunt.weapon, stunt.crew))


@handles(TimedBlow)
def time_blow(world: World, id: int, stunt: TimedBlow) -> None:
    """Where sides declare, it has waited all through movement, and may still strike a vehicle that stands in reach."""
    if not world.rulebook.declares_orders:
        world.report(StuntTried(id, "timed-blow", world.units[id].square, True, None))
        ready_blow(world, id, stunt)
        return
    for _, vehicle in sorted(world.vehicles.items()):
        strike_passing(world, id, vehicle)


def strike_passing(world: World, id: int, vehicle: Vehicle) -> None:
    """Spends the unit's readied blow, if it has one and the vehicle is in reach."""
    unit = world.units[id]
    ready = unit.get(ReadiedBlow)
    if ready is None or not unit.able or unit.held or not unit.on_foot:
        return
    armed = any(arm.name == ready.weapon for arm in unit.kit.arms)
    if found := stunts.passing_strike(world, unit, vehicle, TimedBlow(ready.weapon if armed else "", ready.crew)):
        world.drop(id, ReadiedBlow)
        world.entities.put(id, Striking(found[0], 1))
