"""Status conditions: stunned, asleep, poisoned, entangled, burning and the rest."""

from game.battle.requests import Hits
from game.battle.world import World
from game.content.schema.gear import DamageSource
from game.content.vocabulary import Condition
from game.model.components import Conditions, Health, Held, HeldShots, LongAction, Position
from game.model.orders import Perform
from game.model.rolls import Roll
from game.model.snapshots import Figure
from game.rules.dice import uniform
from game.tactics.combat.armour import below_gas_threshold, resist_roll
from game.tactics.status import ability_check, holding


def afflict(world: World, id: int, condition: Condition, turns: int, roll: Roll | None = None) -> None:
    """It lasts for this many of the unit's own turns."""
    unit = world.units[id]
    if not unit.up:
        return
    if roll or not unit.has(condition):
        world.notify("afflicted", id, roll=roll, condition=condition)
    grant(world, id, condition, world.turn + turns - (not unit.tempo.gone))
    if condition == "asleep":
        world.update(id, Position, prone=unit.aboard is None)
    if not world.units[id].able:
        interrupt(world, id)


def grant(world: World, id: int, condition: Condition, until: int) -> None:
    states = world.units[id].states
    lasting = dict(states.lasting)
    lasting[condition] = max(until, lasting.get(condition, 0))
    world.update(id, Conditions, lasting=tuple(sorted(lasting.items())))


def cure(world: World, id: int, *conditions: Condition) -> None:
    states = world.units[id].states
    if states.lasting:
        world.update(id, Conditions, lasting=tuple(entry for entry in states.lasting if entry[0] not in conditions))


def wake(world: World, id: int) -> None:
    cure(world, id, "asleep")
    grant(world, id, "groggy", world.turn + world.numbers.care.groggy_turns)


def floor(world: World, id: int) -> None:
    """Lying down puts out flames."""
    world.update(id, Position, prone=True)
    if world.units[id].has("burning"):
        world.notify("recovered", id, "flames")
        cure(world, id, "burning")


def leave_in(world: World, id: int, state: str | None, roll: Roll | None = None) -> None:
    """What a knockout blow, or the edge of a blast, does besides damage."""
    if state == "asleep" and world.units[id].up:
        afflict(world, id, "asleep", world.roll(uniform(1, world.numbers.melee.knockout_die)))
    elif state == "stunned":
        afflict(world, id, "stunned", 1)
    elif state == "prone" and world.units[id].on_foot:
        world.notify("afflicted", id, "knocked-down", roll=roll)
        world.update(id, Position, prone=True)


def interrupt(world: World, id: int) -> None:
    """The unit loses its held shots, its long action and its hold."""
    world.put_all([], ((id, HeldShots), (id, LongAction)))
    release_hold(world, id)


def release_hold(world: World, id: int) -> None:
    if held := holding(world, world.units[id]):
        world.notify("release", id)
        world.drop(held.id, Held)


def apply_effect(world: World, id: int, source: DamageSource) -> None:
    """Leave a weapon's state on a unit that is not immune to it, unless it resists."""
    unit, effect = world.units[id], source.effect
    if effect is None or not unit.up:
        return
    if below_gas_threshold(world, unit, source):
        world.notify("check", id, "too-large")
        world.update(id, Health, doses=unit.health.doses + 1)
        return
    roll = None
    if effect.resist:
        verdict, roll = world.attempt(resist_roll(world, unit, source, effect.resist))
        if verdict.hit:
            world.notify("check", id, roll=roll, condition=effect.condition)
            return
    afflict(world, id, effect.condition, effect.turns, roll)


def check_attacked(world: World, target: Figure) -> None:
    """After an attack on this figure. One that has hit brings its Willpower check with the damage."""
    if world.entities.get(target.id, Hits) is None:
        check_concentration(world, target.id)


def check_concentration(world: World, id: int) -> None:
    """A performer who is attacked or wounded passes a Willpower check or loses the piece."""
    labour = world.entities.get(id, LongAction)
    if labour and isinstance(labour.action, Perform):
        verdict, roll = world.attempt(ability_check(world, world.units[id], "willpower"))
        world.notify("check", id, "concentration", roll=roll)
        if not verdict.hit:
            world.drop(id, LongAction)


def ignite(world: World, id: int) -> None:
    unit = world.units[id]
    if unit.up and not unit.has("burning"):
        world.notify("afflicted", id, condition="burning")
        grant(world, id, "burning", world.turn)
