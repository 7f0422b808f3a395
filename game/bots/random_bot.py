"""The `random` bot. It picks among all kinds of legal order, so it also exercises every rule."""

from collections.abc import Iterator, Sequence
from typing import get_args

from game.bots.base import Bot, Decision, Slices, Whim, unordered, whim_for
from game.grid.geometry import DIRECTIONS, Square, beside, neighbours
from game.grid.tiles import BREAKABLE, STANDABLE
from game.model.orders import (
    HOLD,
    Action,
    Cover,
    Demolish,
    Drive,
    Fire,
    Gait,
    Launch,
    Leave,
    Move,
    Order,
    Perform,
    Plant,
    Prompt,
    Spring,
    Strike,
    Throw,
    Watch,
)
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.combat.explosives import throw_range
from game.tactics.combat.weapons import weapons_of
from game.tactics.forecast import apply_movement, forecast
from game.tactics.legality.actions import action_refusal
from game.tactics.legality.choices import context_actions, vehicle_exits
from game.tactics.legality.orders import refusal
from game.tactics.line_of_sight import field_of_view
from game.tactics.movement.driving import speed_limits, squares_per_turn, step_metres
from game.tactics.movement.walking import gait_metres, movement_range
from game.tactics.status import species_of

_TRIES = 4


class RandomBot(Bot):
    def __init__(self, seed: int) -> None:
        self._seed = seed

    def deliberate(self, view: View, prompt: Prompt, fixed: Sequence[Order] = ()) -> Slices[Decision]:
        whim, orders, reasons = whim_for(self._seed, prompt), list(fixed), {}
        ahead = forecast(view, fixed)
        for id in whim.shuffled(unordered(prompt, fixed)):
            for _ in range(_TRIES):
                order = _any_order(ahead.copy(), ahead.units[id], whim)
                yield
                if refusal(view, prompt, [*orders, order]) is None:
                    orders.append(order)
                    reasons[id] = "A whim."
                    apply_movement(ahead, order)
                    break
        return Decision(tuple(orders), reasons)


def _any_order(field: View, unit: Unit, whim: Whim) -> Order:
    move = _any_move(field, unit, whim) if whim.below(2) else None
    apply_movement(field, Order(unit.id, move))
    unit = field.units[unit.id]
    wishes = whim.shuffled([*_any_actions(field, unit, whim), None])
    action = next(wish for wish in wishes if wish is None or action_refusal(field, unit, wish) is None)
    return Order(unit.id, move, None if whim.below(3) else whim.pick(DIRECTIONS), action)


def _any_move(field: View, unit: Unit, whim: Whim) -> Move | Spring | Drive | None:
    terrain = field.terrain
    if unit.aboard:
        return _any_drive(field, unit, whim) if unit.at_wheel else None
    if not whim.below(8):
        return Move(prone=not unit.position.prone)
    if (spring := species_of(field, unit).spring) and not whim.below(3):
        return Spring(whim.pick(list(terrain.squares(field_of_view(field, unit) & terrain.disc(unit.square, spring)))))
    gait = whim.pick(get_args(Gait))
    metres = gait_metres(field, unit, gait)
    reach = movement_range(field, unit, metres)
    ends = list(terrain.squares(reach.within(metres) & terrain.where(STANDABLE)))
    path = reach.path(whim.pick(ends)) if ends else None
    return Move(path, gait, not whim.below(8), not whim.below(4)) if path else None


def _any_drive(field: View, unit: Unit, whim: Whim) -> Drive | None:
    vehicle = field.vehicle_of(unit)
    if vehicle is None:
        return None
    least, most = speed_limits(field, vehicle)
    wanted = least + whim.below(most - least + 1)
    gap = squares_per_turn(field, vehicle, most)
    path, heading, straight = [vehicle.square], vehicle.position.facing, vehicle.motion.straight
    while wanted > 0:
        if straight >= gap and not whim.below(3):
            heading, straight = heading.turned(whim.pick((-1, 1))), 0
        path.append(beside(path[-1], heading))
        wanted, straight = wanted - step_metres(field, heading), straight + 1
    return Drive(tuple(path[1:]))


def _any_actions(field: View, unit: Unit, whim: Whim) -> Iterator[Action]:
    """Some action of each kind that the unit might be able to take."""
    terrain, seen = field.terrain, field_of_view(field, unit)
    foes = sorted(enemy.id for enemy in field.enemies) + sorted(field.vehicles)
    squares = list(terrain.squares(seen)) or [unit.square]
    yield from context_actions(field, unit)
    if unit.aboard and (free := vehicle_exits(field, unit)):
        yield Leave(whim.pick(free))
    for foe in foes:
        yield Strike(foe, "", whim.pick(("blow", "wrestle", "disarm")))
    walls = list(terrain.squares(seen & terrain.where(BREAKABLE)))
    for arm in weapons_of(field, unit):
        if walls and not whim.below(3):
            yield Demolish(whim.pick(walls), arm.name)
        if field.catalogue.weapons[arm.name].use == "melee":
            yield from (Strike(foe, arm.name) for foe in foes)
        else:
            yield from _any_shots(field, unit, arm.name, foes, squares, whim)
    for item, count in unit.kit.items:
        if item in field.catalogue.pieces:
            yield Perform(item, whim.pick(sorted(field.units)))
        elif item in field.catalogue.explosives:
            yield from _any_blasts(field, unit, item, 1 + whim.below(count), squares, whim)


def _any_shots(
    field: View, unit: Unit, name: str, foes: list[int], squares: list[Square], whim: Whim
) -> Iterator[Action]:
    weapon = field.catalogue.weapons[name]
    power = 0 if whim.below(3) else whim.below(weapon.settings + 1)
    least = 0 if whim.below(4) else whim.below(HOLD + 1)
    yield Watch(name, power, least)
    yield Cover(whim.pick(squares), name, power, least)
    if foes:
        target = whim.pick(foes)
        yield Fire((target,) * weapon.rate, name, least=least)
        yield Fire(tuple(whim.pick(foes) for _ in range(1 + whim.below(weapon.rate))), name, power)
        yield Fire(tuple(dict.fromkeys((target, whim.pick(foes)))), name, burst=True)
        yield Fire((target,), name, power, aimed=True)
        yield Fire((target,), name, second=whim.pick(weapons_of(field, unit)).name)


def _any_blasts(field: View, unit: Unit, item: str, count: int, squares: list[Square], whim: Whim) -> Iterator[Action]:
    terrain, fuse = field.terrain, whim.below(field.numbers.throwing.longest_fuse + 1)
    in_reach = terrain.disc(unit.square, throw_range(field, unit))
    near = [square for square in squares if terrain.has(in_reach, square)] or squares
    yield Throw(item, whim.pick(near), fuse if whim.below(2) else None, whim.pick((1, count)))
    yield Throw(item, whim.pick(squares), launcher=whim.pick([arm.name for arm in weapons_of(field, unit)] or [""]))
    yield Launch(item, whim.pick(squares), whim.pick([None, *sorted(enemy.id for enemy in field.enemies)]), count)
    yield Plant(item, whim.pick(neighbours(unit.square)), fuse, whim.pick((1, count)))
