"""Fog projection: what one side learns of a report, an entity or an enemy's order."""

from dataclasses import replace
from itertools import takewhile
from typing import Protocol

from game.grid.geometry import Square
from game.model import events
from game.model.events import Declared, Group, Initiative, Report
from game.model.extras import is_public
from game.model.mission import Handled
from game.model.orders import (
    Action,
    Aid,
    Board,
    Carry,
    Cover,
    Demolish,
    Drive,
    Fire,
    Launch,
    Leave,
    Move,
    Movement,
    Order,
    Perform,
    PickUp,
    Plant,
    Spring,
    Strike,
    Take,
    Throw,
    UseDoor,
    Watch,
    Work,
)
from game.model.snapshots import Marker, Snapshot, Unit
from game.model.stunts import Dive, Jump, Shove, Snatch, Tackle
from game.model.view import View


class Witness(Protocol):
    def knows(self, id: int | None) -> bool: ...

    def sees(self, square: Square | None) -> bool: ...


def as_seen(piece: Snapshot, side: int) -> Snapshot:
    """A piece built from the components that this side may learn."""
    if isinstance(piece, Marker):
        return Marker(piece.id, piece.position, piece.thing, piece.fuse if piece.side == side else None)
    if isinstance(piece, Unit) and piece.side != side:
        return Unit(piece.id, **{name: getattr(piece, name) for name in Unit.__match_args__ if is_public(name)})
    return piece


def visible_initiative(groups: tuple[Group, ...], view: View) -> Initiative:
    """A side learns the order, its own team's totals, and of an enemy's surprise if it sees someone surprised."""

    def known(group: Group) -> Group:
        if view.map.open_table or not view.hostile(view.side, group.side):
            return group
        surprised = any(u.side == group.side and u.awake and u.has("surprised") for u in view.units.values())
        return Group(group.side, 0, surprised=surprised, momentum=group.momentum, hidden=True)

    return Initiative(tuple(map(known, groups)))


def witnessed(report: Report, by: Witness) -> Report | None:
    """The report itself if all of it was seen, a lesser one if part was, and None if nothing was."""
    match report:
        case events.Shot():
            return _shot(report, by)
        case events.Struck() | events.Rammed():
            return _clash(report, by)
        case events.Threw():
            return _throw(report, by)
        case events.Scattered(item, path):
            seen = tuple(filter(by.sees, path))
            return report if seen == path else events.Scattered(item, seen, 0, "") if seen else None
        case events.Exploded(item, centre, squares, secondary):
            seen, fringe = tuple(filter(by.sees, squares)), tuple(filter(by.sees, secondary))
            return events.Exploded(item, centre if by.sees(centre) else None, seen, fringe) if seen or fringe else None
        case events.Crashed() if by.knows(report.vehicle):
            return report if by.knows(report.other) else replace(report, other=None)
        case events.Harmed() if by.knows(report.target):
            if report.attacker is None or by.knows(report.attacker):
                return report
            return replace(report, attacker=None, source="", rolls=())
        case events.Fell() if by.knows(report.unit):
            return report if by.knows(report.attacker) else replace(report, attacker=None)
        case events.StuntTried():
            return _stunt(report, by)
        case Handled() if by.knows(report.unit):
            return report if by.knows(report.other) else replace(report, other=None)
        case events.ShipDamaged():
            # Alarms sound through the whole ship.
            return report if by.sees(report.square) else replace(report, square=None)
        case events.Alarm():
            return report if by.knows(report.guard) else replace(report, guard=None)
        case events.Notice() if report.subject is None or by.knows(report.subject):
            return report if report.square is None or by.sees(report.square) else replace(report, square=None)
    return None


def _shot(shot: events.Shot, by: Witness) -> Report | None:
    shooter = by.knows(shot.attacker)
    mark = by.sees(shot.square) if shot.target is None else by.knows(shot.target)
    if shooter and mark:
        return shot
    if shooter:
        return events.Shot(shot.attacker, None, shot.origin, None, shot.bearing, shot.weapon, False, None)
    # An unaware guard, or anyone asleep or fallen, is known to its side but cannot say where a shot came from.
    if mark and by.sees(shot.square):
        return events.Shot(None, shot.target, None, shot.square, shot.bearing, "", shot.hit, None)
    return None


def _clash(report: events.Struck | events.Rammed, by: Witness) -> Report | None:
    if not by.knows(report.target):
        return None
    if by.knows(report.attacker):
        return report
    if isinstance(report, events.Struck):
        return replace(report, attacker=None, weapon="", roll=None, expected=0)
    vehicle = report.vehicle if by.knows(report.vehicle) else None
    return replace(report, vehicle=vehicle, attacker=None, rolls=(), expected=0)


def _stunt(stunt: events.StuntTried, by: Witness) -> Report | None:
    target, square = stunt.target if by.knows(stunt.target) else None, stunt.square if by.sees(stunt.square) else None
    if by.knows(stunt.attacker):
        return replace(stunt, target=target, square=square)
    return None if target is None else replace(stunt, attacker=None, square=square, roll=None)


def _throw(throw: events.Threw, by: Witness) -> Report | None:
    if by.knows(throw.attacker):
        return throw if by.sees(throw.square) else replace(throw, square=None, roll=None)
    return events.Threw(None, None, throw.square, throw.item, None, throw.timed) if by.sees(throw.square) else None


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
        case Spring(square) if not by.sees(square):
            return Move()
    return move


def _visible_action(action: Action | None, by: Witness) -> Action | None:
    match action:
        case Fire() if not all(map(by.knows, (*action.targets, action.second_target or action.targets[0]))):
            return Watch(action.weapon, action.power, action.least)
        case Cover() if not by.sees(action.centre):
            return Watch(action.weapon, action.power, action.least)
        case Demolish() | Throw() | Plant() | Leave() | UseDoor() | Launch() if not by.sees(action.square):
            return None
        case Jump() | Dive() | Shove() | Snatch() if not by.sees(action.square):
            return None
        case Tackle(id) if not by.knows(id):
            return None
        case Launch(target=int(id)) | Strike(id) | Aid(id) | Perform(_, id) | Board(id) | PickUp(id) | Work(id):
            return action if by.knows(id) else None
        case Carry(id) | Take(id):
            return action if by.knows(id) else None
    return action
