"""The `random` bot. It picks among all kinds of legal order, so it also exercises every rule."""

from collections.abc import Iterator, Sequence
from typing import get_args

from game.bots.base import Bot, BotRandom, Decision, TimeSliced, rng_for, unordered
from game.grid.geometry import DIRECTIONS, Square, beside, neighbours
from game.grid.tiles import BREAKABLE, STANDABLE
from game.model import orders
from game.model.orders import HOLD, Action, Drive, Gait, Move, Order, Prompt, Spring
from game.model.snapshots import Unit
from game.model.stunts import Tackle, TimedBlow
from game.model.view import View
from game.tactics.combat.explosives import throw_range
from game.tactics.combat.weapons import weapons_of
from game.tactics.environment import spring_range
from game.tactics.forecast import apply_movement, forecast
from game.tactics.legality.actions import action_refusal
from game.tactics.legality.choices import context_actions, mission_actions, vehicle_exits
from game.tactics.legality.orders import refusal
from game.tactics.line_of_sight import field_of_view
from game.tactics.movement.driving import speed_limits, squares_per_turn, step_metres
from game.tactics.movement.swimming import strokes
from game.tactics.movement.walking import gait_metres, movement_range
from game.tactics.status import swimming
from game.tactics.stunts import stunts_at_hand

_TRIES = 4
_Actions = Iterator[Action]


class RandomBot(Bot):
    def __init__(self, seed: int) -> None:
        self._seed = seed

    def deliberate(self, view: View, prompt: Prompt, fixed: Sequence[Order] = ()) -> TimeSliced[Decision]:
        rng, given, reasons = rng_for(self._seed, prompt), list(fixed), {}
        ahead = forecast(view, fixed)
        for id in rng.shuffled(unordered(prompt, fixed)):
            for _ in range(_TRIES):
                order = _any_order(ahead.copy(), ahead.units[id], rng)
                yield
                if refusal(view, prompt, [*given, order]) is None:
                    given.append(order)
                    reasons[id] = "Chosen at random."
                    apply_movement(ahead, order)
                    break
        return Decision(tuple(given), reasons)


def _any_order(field: View, unit: Unit, rng: BotRandom) -> Order:
    move = _any_move(field, unit, rng) if rng.randrange(2) else None
    apply_movement(field, Order(unit.id, move))
    unit = field.units[unit.id]
    wishes = rng.shuffled([*_any_actions(field, unit, rng), None])
    action = next(wish for wish in wishes if wish is None or action_refusal(field, unit, wish) is None)
    return Order(unit.id, move, None if rng.randrange(3) else rng.choice(DIRECTIONS), action)


def _any_move(field: View, unit: Unit, rng: BotRandom) -> Move | Spring | Drive | None:
    terrain = field.terrain
    if unit.aboard:
        return _any_drive(field, unit, rng) if unit.at_wheel else None
    if swimming(field, unit):
        squares = strokes(field, unit)
        return Move((rng.choice(squares),)) if squares else None
    if not rng.randrange(8):
        return Move(prone=not unit.position.prone)
    if (spring := spring_range(field, unit)) and not rng.randrange(3):
        return Spring(rng.choice(list(terrain.squares(field_of_view(field, unit) & terrain.disc(unit.square, spring)))))
    gait = rng.choice(get_args(Gait))
    metres = gait_metres(field, unit, gait)
    reach = movement_range(field, unit, metres)
    ends = list(terrain.squares(reach.within(metres) & terrain.where(STANDABLE)))
    path = reach.path(rng.choice(ends)) if ends else None
    return Move(path, gait, not rng.randrange(8), not rng.randrange(4)) if path else None


def _any_drive(field: View, unit: Unit, rng: BotRandom) -> Drive | None:
    vehicle = field.vehicle_of(unit)
    if vehicle is None:
        return None
    least, most = speed_limits(field, vehicle)
    wanted = least + rng.randrange(most - least + 1)
    gap = squares_per_turn(field, vehicle, most)
    path, heading, straight = [vehicle.square], vehicle.position.facing, vehicle.motion.straight
    while wanted > 0:
        if straight >= gap and not rng.randrange(3):
            heading, straight = heading.turned(rng.choice((-1, 1))), 0
        path.append(beside(path[-1], heading))
        wanted, straight = wanted - step_metres(field, heading), straight + 1
    return Drive(tuple(path[1:]))


def _any_actions(field: View, unit: Unit, rng: BotRandom) -> _Actions:
    """Some action of each kind that the unit might be able to take."""
    terrain, seen = field.terrain, field_of_view(field, unit)
    foes = sorted(enemy.id for enemy in field.enemies) + sorted(field.vehicles)
    squares = list(terrain.squares(seen)) or [unit.square]
    yield from context_actions(field, unit)
    # Units often start on their own edge, and an unhurt one that left at once would make no battle.
    hurt = unit.health.points < unit.health.full
    yield from (wish for wish in mission_actions(field, unit) if hurt or wish != orders.Withdraw())
    if unit.aboard and (free := vehicle_exits(field, unit)):
        yield orders.Leave(rng.choice(free))
    for foe in foes:
        yield orders.Strike(foe, "", rng.choice(("blow", "wrestle", "disarm")))
    yield from _any_stunts(field, unit, foes, rng)
    walls = list(terrain.squares(seen & terrain.where(BREAKABLE)))
    for arm in weapons_of(field, unit):
        if walls and not rng.randrange(3):
            yield orders.Demolish(rng.choice(walls), arm.name)
        if field.catalogue.weapons[arm.name].use == "melee":
            yield from (orders.Strike(foe, arm.name) for foe in foes)
        else:
            yield from _any_shots(field, unit, arm.name, foes, squares, rng)
    for item, count in unit.kit.items:
        if item in field.catalogue.pieces:
            yield orders.Perform(item, rng.choice(sorted(field.units)))
        elif item in field.catalogue.explosives:
            yield from _any_blasts(field, unit, item, 1 + rng.randrange(count), squares, rng)


def _any_stunts(field: View, unit: Unit, foes: list[int], rng: BotRandom) -> _Actions:
    yield from {type(stunt): stunt for stunt in rng.shuffled(list(stunts_at_hand(field, unit)))}.values()
    yield from map(Tackle, foes)
    if field.vehicles and not rng.randrange(3):
        yield TimedBlow(rng.choice(["", *(arm.name for arm in unit.kit.arms)]), bool(rng.randrange(2)))


def _any_shots(field: View, unit: Unit, name: str, foes: list[int], squares: list[Square], rng: BotRandom) -> _Actions:
    weapon = field.catalogue.weapons[name]
    power = 0 if rng.randrange(3) else rng.randrange(weapon.settings + 1)
    least = 0 if rng.randrange(4) else rng.randrange(HOLD + 1)
    yield orders.Watch(name, power, least)
    yield orders.Cover(rng.choice(squares), name, power, least)
    if foes:
        target = rng.choice(foes)
        yield orders.Fire((target,) * weapon.rate, name, least=least)
        yield orders.Fire(tuple(rng.choice(foes) for _ in range(1 + rng.randrange(weapon.rate))), name, power)
        yield orders.Fire(tuple(dict.fromkeys((target, rng.choice(foes)))), name, burst=True)
        yield orders.Fire((target,), name, power, aimed=True)
        yield orders.Fire((target,), name, second=rng.choice(weapons_of(field, unit)).name)


def _any_blasts(field: View, unit: Unit, item: str, count: int, squares: list[Square], rng: BotRandom) -> _Actions:

    terrain, fuse = field.terrain, rng.randrange(field.numbers.throwing.longest_fuse + 1)
    in_reach = terrain.disc(unit.square, throw_range(field, unit))
    near = [square for square in squares if terrain.has(in_reach, square)] or squares
    yield orders.Throw(item, rng.choice(near), fuse if rng.randrange(2) else None, rng.choice((1, count)))
    launchers, enemies = [arm.name for arm in weapons_of(field, unit)], sorted(enemy.id for enemy in field.enemies)
    yield orders.Throw(item, rng.choice(squares), launcher=rng.choice(launchers or [""]))
    yield orders.Launch(item, rng.choice(squares), rng.choice([None, *enemies]), count)
    yield orders.Plant(item, rng.choice(neighbours(unit.square)), fuse, rng.choice((1, count)))
