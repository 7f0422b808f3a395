"""Fog projection: what one side learns of a report, an entity or an enemy's order.

It names no kind of report or action: whatever a definition does not show is hidden.
"""

from dataclasses import MISSING, Field, fields, replace
from functools import cache
from itertools import takewhile
from types import NoneType
from typing import Any, Literal, Protocol, get_args, get_origin

from game.grid.geometry import Square
from game.model.action import ID_ROLES, Action, Role, fields_of
from game.model.events import Declared, Group, Initiative, Report, Shown
from game.model.extras import is_public
from game.model.mission import Carried
from game.model.orders import Drive, Move, Movement, Order, Spring
from game.model.snapshots import Figure, Marker, Snapshot, Unit
from game.model.view import View


class Witness(Protocol):
    def knows(self, id: int | None) -> bool: ...

    def sees(self, square: Square | None) -> bool: ...


def as_seen(piece: Snapshot, side: int) -> Snapshot:
    """A piece built from the components that this side may learn."""
    if isinstance(piece, Marker):
        # A holed drum is nobody's secret.
        timed = piece.side == side or (piece.source is not None and piece.source.unit is None)
        return Marker(piece.id, piece.position, piece.thing, piece.fuse if timed else None)
    if isinstance(piece, Unit) and piece.side != side:
        return Unit(piece.id, **{name: getattr(piece, name) for name in _public_fields()})
    return piece


@cache
def _public_fields() -> list[str]:
    return list(filter(is_public, Unit.__match_args__))


def settled(figure: Figure) -> bool:
    """Wrecks and those past help change no more unless they are carried, so a side keeps them on its map."""
    if not isinstance(figure, Unit):
        return figure.wrecked
    return figure.health.fate == "escaped" or (figure.health.fate in ("out", "dead") and not figure.get(Carried))


def visible_initiative(groups: tuple[Group, ...], view: View) -> Initiative:
    """A side learns the order, its own team's totals, and of an enemy's surprise if it sees someone surprised."""

    def known(group: Group) -> Group:
        if view.map.open_table or not view.hostile(view.side, group.side):
            return group
        surprised = any(u.side == group.side and u.awake and u.has("surprised") for u in view.units.values())
        return Group(group.side, 0, surprised=surprised, momentum=group.momentum, hidden=True)

    return Initiative(tuple(map(known, groups)))


def witnessed(report: Report, by: Witness) -> Report | None:
    """The fields that the report's `SHOWN` grants this witness, with the rest blank. None if it grants nothing."""
    shape: Any = type(report)
    rows: Shown = getattr(shape, "SHOWN", {})
    # Rows share their needs, and each look costs lines of sight.
    met = {need for need in _needs(shape) if _met(report, need, by)}
    granted = [names for needs, names in rows.items() if met.issuperset(needs.split())]
    if not granted:
        return None
    blanks, areas = _withheld(shape, " ".join(granted))
    changes: Any = blanks | {name: tuple(filter(by.sees, getattr(report, name))) for name in areas}
    return replace(report, **changes) if changes else report


@cache
def _needs(shape: Any) -> frozenset[str]:
    return frozenset(" ".join(getattr(shape, "SHOWN", {})).split())


@cache
def _withheld(shape: Any, granted: str) -> tuple[dict[str, Any], list[str]]:
    """The blank for each field that is not granted, and the granted areas, which are cut to what is in sight."""
    shown = ["kind", *granted.split()]
    areas = [field.name for field in fields(shape) if field.name in shown and field.type == tuple[Square, ...]]
    return {field.name: _blank(field) for field in fields(shape) if field.name not in shown}, areas


def _met(report: Report, need: str, by: Witness) -> bool:
    value = getattr(report, need.rstrip("?*"))
    if value is None:
        return need.endswith("?")
    return any(map(by.sees, value)) if need.endswith("*") else _in_sight(value, by)


def _in_sight(value: Any, by: Witness) -> bool:
    """Of an id, a square, or each of several squares."""
    if isinstance(value, int):
        return by.knows(value)
    return by.sees(value) if value and isinstance(value[0], int) else all(map(by.sees, value))


def _blank(field: Field[Any]) -> Any:
    if field.default is not MISSING:
        return field.default
    bare: Any = get_origin(field.type) or field.type
    options = get_args(field.type)
    return None if NoneType in options else "" if Literal[""] in options else bare()


def visible_order(order: Order, by: Witness) -> Declared:
    """An enemy's order, as far as it lies in sight."""
    move, action = _visible_move(order.move, by), _visible_action(order.action, by)
    seen = Order(order.unit, move, order.facing if move == order.move else None, action)
    if order.retreat and move == order.move:
        retreat = _visible_move(order.retreat, by)
        seen = replace(seen, retreat=retreat if isinstance(retreat, Move) and retreat != Move() else None)
    return Declared(seen, seen != order)


def _visible_move(move: Movement | None, by: Witness) -> Movement | None:
    match move:
        case Move(path, gait, prone):
            seen = tuple(takewhile(by.sees, path))
            return move if seen == path else Move(seen, gait, prone and not path)
        case Drive(path):
            return Drive(tuple(takewhile(by.sees, path)))
        case Spring(square) if by.sees(square):
            return move
    return move and Move()


def _visible_action(action: Action | None, by: Witness) -> Action | None:
    if action is None or all(_may_learn(getattr(action, part.name), part.role, by) for part in fields_of(type(action))):
        return action
    return _visible_action(action.disguise(), by)


def _may_learn(value: Any, role: Role | None, by: Witness) -> bool:
    if role is None or value is None:
        return value is None
    if role.holds in ID_ROLES:
        return all(map(by.knows, value if isinstance(value, tuple | list) else (value,)))
    return _in_sight(value, by) if role.holds == "square" else True
