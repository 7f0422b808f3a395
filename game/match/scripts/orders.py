"""Turns a script's step into an order, from what the unit's side knows at that moment."""

import typing
from dataclasses import replace
from typing import get_args, get_origin

from game.content.io.names import quoted
from game.grid.geometry import Square
from game.match.scripts.names import NameIndex, NameKind
from game.match.scripts.schema import FIELDS, SHAPES, ScriptStep
from game.model import orders
from game.model.action import ID_ROLES, ActionField, Role
from game.model.components import Dropped, LooseItem
from game.model.orders import Action, IllegalOrder, Move, Movement, Order
from game.model.snapshots import Marker, Unit
from game.model.stunts import Shove, TimedBlow
from game.model.view import View
from game.tactics.combat.weapons import find_weapon, shots_allowed
from game.tactics.movement.retreat import plan_retreat
from game.tactics.movement.routes import RoutePlanner
from game.tactics.movement.walking import GAITS, after_move, path_metres, plan_move, slowest_gait

_NAMED = dict.fromkeys(("fire", "ram", "cover", "throw", "launch"), Role("unit or vehicle"))


def named_by(step: ScriptStep) -> dict[str, Role]:
    """What the name under each key must be the name of."""
    parts = (pair for key in step.given(*FIELDS) for pair in FIELDS[key].items())
    return _NAMED | {key: part.role for key, part in parts if part.role and part.role.holds in get_args(NameKind)}


def resolve_name(cast: NameIndex, role: Role, name: str, side: int) -> int:
    """The id of the unit, vehicle or task that a side's step names. Raises NameLookupError."""
    friend_of, foe_of = (side, None) if role.friendly else (None, side)
    return cast.find(name, typing.cast(NameKind, role.holds), friend_of, foe_of).id


def explosives_for(step: ScriptStep, unit: Unit, view: View) -> list[str]:
    """What the unit carries that suits the step's action."""
    uses = ("missile",) if step.launch else ("grenade", "charge") if step.throw else ("mine", "charge", "grenade")
    known = view.catalogue.explosives
    return [item for item, count in unit.kit.items if count and item in known and known[item].use in uses]


class ScriptOrderBuilder:
    """Builds the order for one step, from a view. Its methods raise IllegalOrder."""

    def __init__(self, step: ScriptStep, unit: Unit, view: View, cast: NameIndex) -> None:
        self._step, self._unit, self._view, self._cast = step, unit, view, cast

    def order(self) -> Order:
        move, action = self.move(), self._action()
        return Order(self._unit.id, move, self._step.face, action, self._retreat(move))

    def _retreat(self, move: Movement | None) -> Move | None:
        there = after_move(self._view, self._unit, move) if isinstance(move, Move) else self._unit
        return plan_retreat(self._view, there, self._step.then) if self._step.then else None

    def move(self) -> Movement | None:
        step = self._step
        if step.spring:
            return orders.Spring(step.spring)
        if step.drive or step.ram:
            return self._route()
        if step.to:
            return self._walk((*step.via, step.to))
        return None if step.prone in (None, self._unit.position.prone) else Move(prone=bool(step.prone))

    def _walk(self, stops: tuple[Square, ...]) -> Move | None:
        step, unit, view = self._step, self._unit, self._view
        path: tuple[Square, ...] = ()
        for stop in stops:
            walker = replace(unit, position=replace(unit.position, square=(unit.square, *path)[-1]))
            path += plan_move(view, walker, stop, step.gait).path
        metres = path_metres(view, unit.square, path)
        gaits = (step.gait,) if step.gait else GAITS
        gait = slowest_gait(view, unit, metres, gaits)
        if gait is None:
            raise IllegalOrder(f"The path is {metres} m, too far to {gaits[-1]}.")
        return Move(path, gait, bool(step.prone)) if path or bool(step.prone) != unit.position.prone else None

    def _route(self) -> orders.Drive:
        step, vehicle = self._step, self._view.vehicle_of(self._unit)
        if vehicle is None:
            raise IllegalOrder("It is not in a vehicle.")
        end = step.drive or self._square("ram", step.ram or "")
        for smash in (False, True):
            routes = RoutePlanner(self._view, vehicle, smash)
            if found := routes.route_to(end, step.speed) if step.drive else routes.route_over(end, step.speed or 0):
                return found
        raise IllegalOrder(f"No route of {routes.least} to {routes.most} m leads to {end[0]},{end[1]}.")

    def _action(self) -> Action | None:
        step = self._step
        if step.fire:
            return orders.Fire(self._targets(), step.weapon, step.power or 0, step.burst, step.aimed, least=step.least)
        if step.throw:
            return orders.Throw(self._item(), self._square("throw", step.throw), step.fuse, step.count, step.weapon)
        if step.launch:
            target = self._id("launch", step.launch) if isinstance(step.launch, str) else None
            return orders.Launch(self._item(), self._square("launch", step.launch), target, step.count)
        if step.pick_up:
            marker = self._lying_at(step.pick_up)
            return orders.PickUp(marker.id) if isinstance(marker.thing, Dropped) else orders.Take(marker.id)
        if step.topple:
            return Shove(step.topple, topple=True)
        if step.timed_blow:
            return TimedBlow(step.weapon, step.timed_blow == "crew")
        for key in step.given(*FIELDS):
            given = {name: part for name, part in FIELDS[key].items() if part.required or name in step.model_fields_set}
            return SHAPES[key](**{part.name: self._value(name, part) for name, part in given.items()})
        return None

    def _value(self, key: str, part: ActionField) -> object:
        value, role = getattr(self._step, key), part.role or Role("setting")
        if key == "item":
            return self._item()
        if value is None and role.friendly:
            return self._unit.id
        if value is None:
            raise IllegalOrder(f"The order needs {quoted(key)}.")
        if role.holds in ID_ROLES:
            id = self._lying_at(value).id if role.holds == "thing" else self._id(key, value)
            return (id,) if get_origin(part.type) is tuple else id
        return self._square(key, value) if role.holds == "square" else value

    def _targets(self) -> tuple[int, ...]:
        """One name takes all the weapon's shots, unless the step counts them."""
        step = self._step
        ids = tuple(self._id("fire", name) for name in step.fire)
        if len(ids) > 1 or step.burst:
            return ids
        arm = find_weapon(self._view, self._unit, step.weapon)
        return ids * (step.shots or shots_allowed(self._view, self._unit, arm, step.power or 0, aimed=step.aimed) or 1)

    def _id(self, key: str, name: str) -> int:
        named = resolve_name(self._cast, named_by(self._step)[key], name, self._unit.side)
        id = self._cast.real_id(named, self._view.units.values())
        if id in self._cast.expected:
            raise IllegalOrder(f"Its side cannot see {quoted(name)}.")
        return id

    def _square(self, key: str, mark: str | Square) -> Square:
        if not isinstance(mark, str):
            return mark
        if (figure := self._view.known(self._id(key, mark))) is None:
            raise IllegalOrder(f"Its side has not seen {quoted(mark)}.")
        return figure.square

    def _item(self) -> str:
        if item := self._step.item or next(iter(explosives_for(self._step, self._unit, self._view)), ""):
            return item
        raise IllegalOrder("It has nothing of that kind left.")

    def _lying_at(self, square: Square) -> Marker:
        for marker in self._view.markers.values():
            if marker.square == square and isinstance(marker.thing, Dropped | LooseItem):
                return marker
        raise IllegalOrder(f"No weapon or item lies at {square[0]},{square[1]}.")
