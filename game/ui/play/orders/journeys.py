"""Standing destinations: each turn's leg of the way, and when a unit stops to ask."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from game.bots.utility.actions.sneaking import undetected
from game.grid.geometry import Region, Square
from game.language import tr
from game.model.orders import Gait, Move, Movement, Order
from game.model.snapshots import Unit
from game.model.view import View
from game.records.session import Destination
from game.tactics.awareness import guard_zones, guards_against
from game.tactics.forecast import apply_movement
from game.tactics.movement.group import March
from game.tactics.preview.stealth import patrol_poses, stealth_preview
from game.tactics.status import swimming
from game.ui.play.advice import ADVICE
from game.ui.play.orders.draft import OrderDraft
from game.words.figures import figure_name


class Leg(NamedTuple):
    """One unit's part of a journey for this turn."""

    unit: int
    move: Move | None
    """None while it waits for the rest of its group."""
    destination: Destination
    onward: tuple[Square, ...]
    """The way that is left after it."""


def can_march(view: View, unit: Unit) -> bool:
    return unit.on_foot and unit.awake and not (unit.off_guard or unit.has("captive") or swimming(view, unit))


def health_of(view: View, units: Iterable[int]) -> int:
    return sum(view.units[id].health.points + view.units[id].health.body for id in units if id in view.units)


def _enemies_since(view: View, turn: int) -> list[int]:
    """Those in sight, and those glimpsed in that turn or later."""
    glimpsed = (ghost.figure for ghost in view.ghosts.values() if ghost.turn >= turn)
    hostile = (each for each in glimpsed if isinstance(each, Unit) and each.up and view.hostile(view.side, each.side))
    return [unit.id for unit in (*view.enemies, *hostile)]


def _shots_since(view: View, turn: int) -> int:
    return sum(shot.turn >= turn for shot in view.gunfire)


def contact(view: View, destination: Destination) -> str:
    """What has happened since the last leg was ordered that the player must decide on; empty if nothing."""
    if new := [id for id in _enemies_since(view, destination.turn) if id not in destination.enemies]:
        return tr("{name} has been seen.", name=figure_name(view, new[0]))
    if health_of(view, destination.group) < destination.health:
        return tr("Someone has been hurt.")
    return tr("Someone unseen is firing.") if _shots_since(view, destination.turn) > destination.shots else ""


class Planner:
    """Plans legs for one prompt. It keeps what does not change with the draft."""

    def __init__(self, draft: OrderDraft) -> None:
        self._draft, self._view = draft, draft.view

    @cached_property
    def watched(self) -> list[Region]:
        """The ground that known guards will look at by the end of the turn, and that which they look at now."""
        view, now, later = self._view, 0, 0
        for guard in guards_against(view, self._draft.prompt.side):
            now |= _ground_seen(view, guard)
            ahead = view.copy()
            for pose in patrol_poses(ahead, guard):
                later |= _ground_seen(ahead, pose)
        return list(dict.fromkeys((now | later, now))) if now else []

    def destination(self, group: Sequence[int], square: Square, gait: Gait | None) -> Destination:
        view = self._view
        return Destination(
            square=square,
            gait=gait,
            group=tuple(group),
            turn=view.turn,
            enemies=tuple(_enemies_since(view, view.turn)),
            health=health_of(view, group),
            shots=_shots_since(view, view.turn),
        )

    @property
    def _sneaking(self) -> bool:
        return bool(self.watched) or undetected(self._view)

    def _gait(self, wish: Gait | None) -> Gait:
        """Runners are heard, so among guards, and on a raid that is still secret, they walk unless told otherwise."""
        draft, gait = self._draft, wish or ("walk" if self._sneaking else "run")
        unit = self._view.units[draft.prompt.units[0]]
        spent = draft.prompt.by_unit and not draft.can_afford(Order(unit.id, Move((unit.square,), gait)))
        return "walk" if spent else gait

    def legs(self, group: Sequence[int], square: Square, gait: Gait | None, movers: Sequence[int]) -> list[Leg]:
        """For the `movers` of a group, in order of movement. One who can get no nearer has none."""
        draft, view = self._draft, self._view
        units = [view.units[id] for id in group]
        march = March(view, units, square, self._gait(gait), self.watched)
        gone = {unit.id for unit in units if draft.prompt.by_unit and unit.tempo.gone and unit.id not in movers}
        rear = max(march.metres(u.square) or 0 if u.id in gone else march.left_after_turn(u) for u in units)
        front = max(0, rear - ADVICE.group_metres) if len(units) > 1 else 0
        field = draft.forecast().copy()
        field.units.update({id: view.units[id] for id in movers})
        # Where units take turns, the first moves before any other has left its square.
        batches = (movers[:1], movers[1:]) if draft.prompt.by_unit else (movers,)
        # Where all moves are committed together, one who halted would be left behind by the rest.
        halt = len(units) == 1 or draft.prompt.by_unit or self._sneaking
        moves: dict[int, Move] = {}
        for batch in batches:
            moves |= march.moves(field, (view.units[id] for id in batch), front, halt)
            for id in moves.keys() & batch:
                apply_movement(field, Order(id, moves[id]))
        destination, found = self.destination(group, square, gait), []
        for id in dict.fromkeys((*moves, *movers)):
            unit, move = view.units[id], moves.get(id)
            end = move.path[-1] if move else unit.square
            if move or (front and march.metres(end) is not None):
                last = not front and not march.left_after_turn(unit)
                goal = destination.model_copy(update={"stop": end}) if last else destination
                found.append(Leg(id, move, goal, () if last else march.way_from(end)))
        return found


def _ground_seen(view: View, guard: Unit) -> Region:
    arc, close = guard_zones(view, guard)
    return arc | close


class Journeys:
    """The side's destinations while orders are drafted. One holds for as long as its unit's order has its leg."""

    def __init__(self, draft: OrderDraft, stored: Mapping[int, Destination]) -> None:
        view = draft.view
        self._draft, self._view, self.planner = draft, view, Planner(draft)
        own = {id: view.units[id] for id in stored if id in view.units and view.units[id].side == view.side}
        self._standing = {id: stored[id] for id, unit in own.items() if can_march(view, unit)}
        """Those with no leg in the draft."""
        self._legs: dict[tuple[int, Movement | None], Leg] = {}
        self._ways: dict[tuple[int, Destination], tuple[Square, ...]] = {}
        self.stopped: dict[int, str] = {}
        """The units that wait to be told whether to go on, and why."""
        self.news: list[str] = []

    def resume(self) -> None:
        """Drafts the next leg for each unit that is called on, unless it has arrived or has a reason to stop."""
        draft, view, due = self._draft, self._view, []
        for id in (id for id in draft.prompt.units if id in self._standing):
            destination = self._standing[id]
            if order := draft.order_of(id):  # The battle was saved with this leg drafted.
                move = order.move if isinstance(order.move, Move) else None
                end = move.path[-1] if move and move.path else view.units[id].square
                self.note([Leg(id, move, destination, self._way(id, destination, end))])
            elif view.units[id].square == destination.stop and draft.prompt.allowance.fresh:
                del self._standing[id]
            elif view.units[id].square != destination.stop and (reason := contact(view, destination)):
                self.stopped[id] = reason
            elif draft.prompt.allowance.fresh:
                due.append(id)
        self._draft_legs(due, cautious=True)

    def go_on(self) -> None:
        """Sends on all who have stopped to ask. That answers for the rest of their groups too."""
        due = self.asking
        for id in {id for asked in due for id in self._standing[asked].group} & self._standing.keys():
            old = self._standing[id]
            self._standing[id] = self.planner.destination(old.group, old.square, old.gait).model_copy(
                update={"stop": old.stop}
            )
        self.stopped = {}
        self._draft_legs(due if self._draft.prompt.allowance.fresh else (), cautious=False)

    def _draft_legs(self, due: Sequence[int], cautious: bool) -> None:
        draft, marching = self._draft, self.destinations
        for group, square, gait in dict.fromkeys((d.group, d.square, d.gait) for d in map(marching.__getitem__, due)):
            members = [
                id for id in group if id in marching and (marching[id].group, marching[id].square) == (group, square)
            ]
            movers = [id for id in members if id in due]
            legs = self.planner.legs(members, square, gait, movers)
            fresh = cautious and any(marching[id].turn < self._view.turn for id in movers)
            if reason := fresh and next(filter(None, map(self._risk, legs)), ""):
                self.stopped |= dict.fromkeys(movers, reason)
                continue
            for id in movers:
                del self._standing[id]
            whole = {"group": group, "health": health_of(self._view, group)}
            self.note(leg._replace(destination=leg.destination.model_copy(update=whole)) for leg in legs)
            draft.fill(self.orders(legs))
            if len(group) == 1 and group[0] not in self.destinations:
                self.news.append(
                    tr("{name} can get no nearer to its destination.", name=figure_name(self._view, group[0]))
                )

    def _risk(self, leg: Leg) -> str:
        if leg.move is None:
            return ""
        if any(step.chance for step in self._draft.danger(leg.unit, leg.move)):
            return tr("The next stretch may draw fire.")
        seen = stealth_preview(self._view, self._view.units[leg.unit], leg.move)
        return tr("A guard may notice the next stretch.") if seen.noticed or seen.afterwards else ""

    def orders(self, legs: Iterable[Leg]) -> list[Order]:
        """Each leg with the unit's usual action, where a move and an action make one order."""
        draft = self._draft
        found = (
            draft.with_kept_action(Order(x.unit, x.move)) if x.move else draft.standing_orders.get(x.unit) for x in legs
        )
        return list(filter(None, found))

    def note(self, legs: Iterable[Leg]) -> None:
        """Call it for the legs that are put in the draft, or that later goes are to play."""
        for leg in legs:
            self.forget(leg.unit)
            if leg.unit in self._draft.prompt.units and (leg.move or not self._draft.prompt.by_unit):
                self._legs[leg.unit, leg.move] = leg
            else:
                self._standing[leg.unit] = leg.destination.model_copy(update={"stop": None})

    def forget(self, unit: int, move: Movement | None = None) -> None:
        """For a unit that is sent elsewhere by this move, or whose order is cleared."""
        self._standing.pop(unit, None)
        self._legs.pop((unit, move), None)
        self.stopped.pop(unit, None)

    def leg_of(self, unit: int) -> Leg | None:
        order = self._draft.order_of(unit)
        return self._legs.get((unit, order.move)) if order else None

    @property
    def asking(self) -> list[int]:
        return [id for id in self.stopped if self._draft.order_of(id) is None]

    @property
    def destinations(self) -> dict[int, Destination]:
        moving = self._draft.movers
        legs = filter(None, (self.leg_of(order.unit) for order in self._draft.orders))
        return {id: d for id, d in self._standing.items() if id not in moving} | {x.unit: x.destination for x in legs}

    @property
    def committed(self) -> dict[int, Destination]:
        """Those that outlast these orders. A unit that asked, and was not sent on, stays."""
        return {id: each for id, each in self.destinations.items() if id not in self.stopped}

    def onward(self, unit: int) -> tuple[Square, ...]:
        """The way that a unit with a destination has yet to go, after its drafted leg."""
        leg = self.leg_of(unit)
        return leg.onward if leg else self._way(unit, self._standing[unit], self._view.units[unit].square)

    def _way(self, unit: int, destination: Destination, start: Square) -> tuple[Square, ...]:
        if (unit, destination) not in self._ways:
            view = self._view
            units = [view.units[id] for id in destination.group if id == unit or id in self._standing]
            march = March(view, units or [view.units[unit]], destination.square, "walk", self.planner.watched)
            self._ways[unit, destination] = () if start == destination.stop else march.way_from(start)
        return self._ways[unit, destination]
