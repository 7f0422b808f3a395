"""The bot API: where a unit can go, and what it would hit or suffer there. It answers from the previews' own rules."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Literal, NamedTuple

from game.grid.geometry import Region, Square, metres_squared
from game.grid.paths import DijkstraMap, StepCosts
from game.grid.terrain import Terrain
from game.grid.tiles import STANDABLE
from game.model.copying import replace
from game.model.orders import Action, Drive, Fire, Gait, IllegalOrder, Move, Order, Prompt, Reload, Strike, Throw
from game.model.pinning import Suppress
from game.model.snapshots import Figure, Unit, Vehicle
from game.model.talents import UseTalent
from game.model.view import View
from game.tactics.actions.suppress import centre_of
from game.tactics.combat.cover import best_line_of_fire
from game.tactics.combat.fire_and_move import in_crossfire, in_force
from game.tactics.combat.pinning import pinned_around
from game.tactics.combat.weapons import ready_gun, weapons_of
from game.tactics.forecast import forecast
from game.tactics.goals import active_goals
from game.tactics.legality.actions import action_refusal
from game.tactics.legality.choices import context_actions, mission_actions, standing_order
from game.tactics.legality.orders import refusal
from game.tactics.movement.routes import RoutePlanner
from game.tactics.movement.swimming import strokes
from game.tactics.movement.walking import gait_metres, movement_range, path_metres, plan_move, slow_ground
from game.tactics.preview.attacks import AttackPreview
from game.tactics.preview.danger import square_preview
from game.tactics.preview.pinning import best_shot_before_and_after
from game.tactics.preview.talents import talent_aims, talent_preview
from game.tactics.readiness import talents_of
from game.tactics.status import swimming

CoverName = Literal["none", "soft", "hard"]
_ERRANDS = ("aid", "work", "take")


class Odds(NamedTuple):
    order: Order | None
    """The move and the attack. None if the unit cannot get to the square and still attack."""
    chance: float
    """That the first shot hits, the throw is on target, or the ram lands."""
    damage: float
    """The mean points that enemies take from all of it, after armour."""
    friendly_damage: float = 0
    """The same for the unit's own team, from a blast."""


class PinOdds(NamedTuple):
    order: Order | None
    """The move and the pinning. None if the unit cannot get to the square and still pin."""
    pinned: list[int]
    spared: float
    """The mean points that the best shot of each of those loses, added up."""


class Crossfires(NamedTuple):
    on: list[int]
    """The enemies whom the unit and a friend have in a crossfire."""
    by: list[int]
    """The enemies who have the unit in one."""


def reachable_squares(view: View, unit: Unit, gait: Gait = "run") -> dict[Square, int]:
    """The free squares that one move can end on, with the metres to each. A driver's are its vehicle's."""
    ahead = forecast(view)
    if vehicle := view.vehicle_of(unit):
        if not unit.at_wheel or vehicle.motion.moved:
            return {}
        planner = RoutePlanner(ahead, vehicle)
        return {square: planner.speeds(square)[0] for square in view.terrain.squares(planner.destinations())}
    if unit.held or not unit.able:
        return {}
    if swimming(view, unit):
        return {end: path_metres(view, unit.square, (end,)) for end in strokes(view, unit) if not ahead.occupant(end)}
    reach = movement_range(ahead, unit, metres := gait_metres(view, unit, gait))
    taken = view.terrain.region(other.square for other in ahead.units.values() if other.on_foot)
    free = reach.within(metres) & view.terrain.where(STANDABLE) & ~taken
    return {square: reach.metres(square) or 0 for square in view.terrain.squares(free)}


def move_to(view: View, unit: Unit, square: Square, gait: Gait | None = None) -> Move | Drive | None:
    """A walk or a drive that ends there; None if there is none, or the unit is there already."""
    if square == unit.square or square not in view.terrain:
        return None
    ahead = forecast(view)
    if vehicle := view.vehicle_of(unit):
        return RoutePlanner(ahead, vehicle).route_to(square) if unit.at_wheel else None
    with suppress(IllegalOrder):
        return None if ahead.occupant(square) else plan_move(ahead, unit, square, gait)
    return None


def path_distance(view: View, square: Square, ends: Iterable[Square]) -> int | None:
    """Metres on foot from the nearest of `ends` to a square, whoever stands in the way. None if there is no path."""
    distances = _distances(view.terrain, view.numbers.movement.costs, tuple(ends), slow_ground(view))
    return distances.metres(square) if square in view.terrain else None


@lru_cache(maxsize=32)
def _distances(terrain: Terrain, costs: StepCosts, ends: tuple[Square, ...], slow: Region) -> DijkstraMap:
    longest = terrain.width * terrain.height * (costs.diagonal * costs.rough_factor + costs.climb)
    return DijkstraMap(terrain, costs, terrain.region(end for end in ends if end in terrain), longest, slow=slow)


def cover_at(view: View, unit: Unit, square: Square) -> dict[int, CoverName]:
    """Its cover there, by the id of each enemy in sight who would have a line of fire to it."""
    ahead, unit = _standing_on(view, unit, square)
    lines = {enemy.id: best_line_of_fire(ahead, enemy, unit) for enemy in ahead.enemies}
    return {
        id: "none" if line.cover is None else "hard" if line.cover.factor == "hard-cover" else "soft"
        for id, line in lines.items()
        if line
    }


def danger_at(view: View, unit: Unit, square: Square) -> float:
    """The mean damage that it would take there from one shot by each enemy in sight, and from known wind-ups."""
    found = square_preview(*_standing_on(view, unit, square))
    marked = sum(wind_up.harm_to(unit.id) for wind_up in found.wind_ups)
    return sum(float(attack.harm.mean) for attack in found.incoming) + float(marked)


def crossfires_at(view: View, unit: Unit, square: Square) -> Crossfires:
    """The crossfires that it would make and suffer there; none without the house rule `fire-and-move`."""
    ahead, unit = _standing_on(view, unit, square)
    return Crossfires(
        [enemy.id for enemy in ahead.enemies if in_crossfire(ahead, unit, enemy)],
        [enemy.id for enemy in ahead.enemies if in_crossfire(ahead, enemy, unit)],
    )


def pin_odds(view: View, unit: Unit, target: Unit, square: Square | None = None) -> PinOdds | None:
    """Pinning a target and its neighbours from a square; None if no weapon of the unit's can."""
    for arm in weapons_of(view, unit) if in_force(view) else ():
        action = Suppress(target.square, target.id, arm.name)
        if found := _preview(view, unit, square, [action]):
            field = found[1].field
            victims = pinned_around(field, found[1].unit, arm.name, centre_of(field, action))
            shots = filter(None, (best_shot_before_and_after(field, victim) for victim in victims))
            spared = sum(float(free.harm.mean - pinned.harm.mean) for free, pinned in shots)
            return PinOdds(found[0], [victim.id for victim in victims], spared)
    return None


def shot_odds(view: View, unit: Unit, target: Figure, square: Square | None = None, weapon: str = "") -> Odds | None:
    """All the shots that a gun can fire at a target from a square; None if it can fire none."""
    gun = next((arm for arm in weapons_of(view, unit) if arm.name == weapon), None) if weapon else ready_gun(view, unit)
    if gun is None:
        return None
    rate = view.catalogue.weapons[gun.name].rate
    found = _preview(view, unit, square, (Fire((target.id,) * shots, gun.name) for shots in range(rate, 0, -1)))
    if found is None or not (attacks := found[1].attacks):
        return None
    return Odds(found[0], float(attacks[0].chance), sum(float(attack.harm.mean) for attack in attacks))


def throw_odds(view: View, unit: Unit, item: str, aim: Square, square: Square | None = None) -> Odds | None:
    """A grenade thrown from a square to go off on contact, scatter included; None if it cannot be thrown."""
    if (found := _preview(view, unit, square, [Throw(item, aim)])) is None:
        return None
    blast = found[1].blast
    enemies = sum(hit.mean for hit in blast.caught if view.hostile(unit.side, hit.figure.side))
    friends = sum(hit.mean for hit in blast.caught if not view.hostile(unit.side, hit.figure.side))
    return Odds(found[0], float(blast.on_target), enemies, friends)


def talent_odds(view: View, unit: Unit, action: UseTalent, square: Square | None = None) -> Odds | None:
    """A talent used from a square, as if all those caught stayed for it; None if it cannot be used."""
    if (found := _preview(view, unit, square, [action])) is None:
        return None
    ahead = forecast(view)
    effects = talent_preview(ahead, found[1].unit, action).effects
    harms = [(view.hostile(unit.side, each.unit.side), each.harm.mean) for each in effects if each.harm]
    enemies, friends = (sum(mean for hostile, mean in harms if hostile == wanted) for wanted in (True, False))
    return Odds(found[0], float(effects[0].chance) if effects else 0.0, enemies, friends)


def ram_odds(view: View, unit: Unit, target: Unit, square: Square | None = None, speed: int = 0) -> Odds | None:
    """A driver's shortest ram at no less than `speed`, starting from a square; None if there is no route."""
    here = square in (None, unit.square)
    if square and not here:
        view = _placed(view, unit, square)
    ahead, vehicle = forecast(view), view.vehicle_of(unit)
    if vehicle is None or not unit.at_wheel or target.id not in ahead.units:
        return None
    drive = RoutePlanner(ahead, vehicle).route_over(ahead.units[target.id].square, speed)
    order = Order(unit.id, drive)
    rams = AttackPreview(view, [order], order).drive.rams if drive else []
    ram = next((ram for ram in rams if ram.victim.id == target.id), None)
    damage = sum(float(each.harm.mean) for each in rams)
    return None if ram is None else Odds(order if here else None, float(ram.chance), damage)


def sensible_orders(view: View, prompt: Prompt, unit: Unit, given: Sequence[Order] = ()) -> list[Order]:
    """Orders that are legal after those `given`: attacks by damage, pins, talents, errands, advances and watching."""
    talents = list(filter(None, (talent_odds(view, unit, action) for action in _likely_aims(view, unit))))
    attacks = sorted(
        [*filter(None, _attacks(view, unit)), *talents], key=lambda odds: odds.friendly_damage - odds.damage
    )
    orders = [odds.order for odds in attacks if odds.order and odds.damage > odds.friendly_damage]
    pins = filter(None, (pin_odds(view, unit, enemy) for enemy in view.enemies))
    orders += [pin.order for pin in sorted(pins, key=lambda pin: -pin.spared) if pin.order]
    orders += [odds.order for odds in talents if odds.order and odds.chance and not odds.friendly_damage]
    arms = [arm.name for arm in unit.kit.arms if view.catalogue.weapons[arm.name].use == "melee"]
    near = [enemy for enemy in view.enemies if view.terrain.in_reach(unit.square, enemy.square)]
    orders += [Order(unit.id, action=Strike(enemy.id, arms[0] if arms else "")) for enemy in near]
    for action in (*context_actions(view, unit), *mission_actions(view, unit)):
        if action.kind in _ERRANDS or (isinstance(action, Reload) and not ready_gun(view, unit)):
            orders.append(Order(unit.id, action=action))
    orders += [*_advances(view, unit), standing_order(view, unit), Order(unit.id)]
    return [order for order in dict.fromkeys(orders) if refusal(view, prompt, [*given, order]) is None]


def goal_squares(view: View) -> list[Square]:
    """Where the side's most pressing goal needs it: its area or targets, or else its way out."""
    return next((list(squares) for goal in active_goals(view) if (squares := goal.squares or goal.exit)), [])


def _attacks(view: View, unit: Unit) -> Iterator[Odds | None]:
    for enemy in forecast(view).enemies:
        yield shot_odds(view, unit, enemy)
        yield ram_odds(view, unit, enemy)
        for item, _ in unit.kit.items:
            if item in view.catalogue.explosives:
                yield throw_odds(view, unit, item, enemy.square)


def _likely_aims(view: View, unit: Unit) -> Iterator[UseTalent]:
    """Every use of each talent, but of those on a square only the nearest to each enemy, or else to the goal."""
    ready = [status.talent for status in talents_of(view, unit) if status.ready]
    ahead = forecast(view) if ready else view
    for talent in ready:
        aims = talent_aims(ahead, unit, talent.name)
        if talent.aim != "square":
            yield from aims
        elif squares := [aim.square for aim in aims if aim.square]:
            for end in [enemy.square for enemy in ahead.enemies] or goal_squares(view)[:1]:
                yield UseTalent(talent.name, min(squares, key=partial(metres_squared, end)))


def _advances(view: View, unit: Unit) -> Iterator[Order]:
    """A run and a walk towards the goal, and towards the enemy in sight or last seen."""
    enemies = [*view.enemies, *(ghost.figure for ghost in view.ghosts.values())]
    gaits: tuple[Gait, ...] = ("run", "walk")
    for ends in (goal_squares(view), [enemy.square for enemy in enemies]):
        for gait in gaits if ends else ():
            squares = (unit.square, *reachable_squares(view, unit, gait))
            left = {square: metres for square in squares if (metres := path_distance(view, square, ends)) is not None}
            if left and (move := move_to(view, unit, min(left, key=left.__getitem__), gait)):
                yield Order(unit.id, move)


def _preview(
    view: View, unit: Unit, square: Square | None, actions: Iterable[Action]
) -> tuple[Order | None, AttackPreview] | None:
    """Of the first of the actions that the unit could take there."""
    if square is not None and square not in view.terrain:
        return None
    start, move = _approach(view, unit, square or unit.square)
    for action in actions:
        order = Order(unit.id, move, action=action)
        preview = AttackPreview(start, [order], order)
        if action_refusal(preview.field, preview.unit, action) is None:
            return order if start is view else None, preview
    return None


def _approach(view: View, unit: Unit, square: Square) -> tuple[View, Move | Drive | None]:
    """The move to a square, or else a view in which the unit already stands there."""
    move = move_to(view, unit, square)
    if square == unit.square or (move and not (isinstance(move, Move) and move.gait == "sprint")):
        return view, move
    return _placed(view, unit, square), None


def _standing_on(view: View, unit: Unit, square: Square) -> tuple[View, Unit]:
    start, move = _approach(view, unit, square)
    ahead = forecast(start, [Order(unit.id, move)])
    return ahead, ahead.units[unit.id]


def _placed(view: View, unit: Unit, square: Square) -> View:
    view, vehicle = view.copy(), view.vehicle_of(unit)
    figures: list[Unit | Vehicle] = [vehicle, *view.crew(vehicle.id)] if vehicle else [unit]
    for figure in figures:
        view.place(replace(figure, position=replace(figure.position, square=square)))
    return view
