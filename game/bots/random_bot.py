"""The `random` bot. It picks among all kinds of legal order, so it also exercises every rule."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, get_args, get_origin

from game.bots.base import Bot, BotRandom, Decision, TimeSliced, rng_for, unordered
from game.grid.geometry import DIRECTIONS, beside, neighbours
from game.grid.tiles import BREAKABLE, STANDABLE
from game.language import tr
from game.model.action import ActionField, Role, fields_of
from game.model.orders import Action, Drive, Gait, Move, Order, Prompt, Spring, Withdraw
from game.model.snapshots import Unit
from game.model.talents import UseTalent
from game.model.view import View
from game.tactics.actions import ACTIONS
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
from game.tactics.preview.talents import talent_aims
from game.tactics.readiness import talents_of
from game.tactics.status import swimming
from game.tactics.stunts import stunts_at_hand

_TRIES = 8
_SAMPLES = 8
_FEW = range(4)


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
                    reasons[id] = tr("Chosen at random.")
                    apply_movement(ahead, order)
                    break
        return Decision(tuple(given), reasons)


def _any_order(field: View, unit: Unit, rng: BotRandom) -> Order:
    move = _any_move(field, unit, rng) if rng.randrange(2) else None
    apply_movement(field, Order(unit.id, move))
    unit = field.units[unit.id]
    action = next((wish for wish in _any_actions(field, unit, rng) if action_refusal(field, unit, wish) is None), None)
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


def _any_actions(field: View, unit: Unit, rng: BotRandom) -> Iterator[Action]:
    """Kind by kind: what is at hand, and then a few filled in by what each field holds. It may stop at any kind."""
    at_hand = [*context_actions(field, unit), *mission_actions(field, unit), *stunts_at_hand(field, unit)]
    values = _values_by_role(field, unit)
    for shape in rng.shuffled([*sorted(ACTIONS.values(), key=lambda shape: shape.__name__), None]):
        if shape is None:
            return
        # Units often start on their own edge, and an unhurt one that left at once would make no battle.
        if shape is Withdraw and unit.health.points == unit.health.full:
            continue
        if shape is UseTalent and (known := talents_of(field, unit)):
            aims = talent_aims(field, unit, rng.choice(known).talent.name)
            yield from [rng.choice(aims)] if aims else []
        yield from rng.shuffled([wish for wish in at_hand if isinstance(wish, shape)])
        for _ in range(_SAMPLES):
            given = {}
            for part in fields_of(shape):
                # A weapon is named half the time, since an empty name is only ever one of them.
                if part.required or not rng.randrange(2 if part.name == "weapon" else 6):
                    if not (options := _options(field, unit, part, values, rng)):
                        break
                    given[part.name] = rng.choice(options)
            else:
                yield shape(**given)


def _values_by_role(field: View, unit: Unit) -> dict[str, Sequence[object]]:
    terrain, seen = field.terrain, field_of_view(field, unit)
    foes, markers = sorted(enemy.id for enemy in field.enemies), sorted(field.markers)
    regions = seen, seen & terrain.where(BREAKABLE), seen & terrain.disc(unit.square, throw_range(field, unit))
    close = vehicle_exits(field, unit) if unit.aboard else neighbours(unit.square)
    return {
        "square": [squares for squares in (close, *(list(terrain.squares(each)) for each in regions)) if squares],
        "unit": foes,
        "unit or vehicle": foes + sorted(field.vehicles),
        "vehicle": sorted(field.vehicles),
        "task": markers,
        "thing": markers,
        "weapon": [arm.name for arm in weapons_of(field, unit)] or [""],
        "item": [item for item, _ in unit.kit.items],
    }


def _options(
    field: View, unit: Unit, part: ActionField, values: dict[str, Sequence[Any]], rng: BotRandom
) -> Sequence[object]:
    role = part.role or Role("setting")
    if role.options:
        return role.options(field, unit)
    if role.holds == "setting":
        return get_args(part.type) if get_origin(part.type) is Literal else (False, True) if part.type is bool else _FEW
    found: Sequence[Any] = sorted(field.units) if role.friendly and role.holds == "unit" else values[role.holds]
    if found and role.holds == "square":
        return list(rng.choice(found))
    if found and get_origin(part.type) is tuple:
        one, other = rng.choice(found), rng.choice(found)
        return [(one,), (one,), (one, one), (one, other), (one, one, one)]
    return found
