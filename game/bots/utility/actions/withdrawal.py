"""Withdrawal: a beaten side's units run for their own edge, and leave by it."""

from collections.abc import Iterator

import numpy as np

from game.bots.utility.analysis.goals.routes import route_for
from game.bots.utility.analysis.maps.arrays import FAR, cell, cells, square_of
from game.bots.utility.analysis.situation import ChosenOrder, Situation
from game.grid.geometry import Region
from game.grid.tiles import STANDABLE
from game.language import tr
from game.model.orders import Carry, Move, Order, Withdraw
from game.model.snapshots import Unit
from game.tactics.legality.orders import refusal
from game.tactics.movement.walking import GAITS, gait_metres, hazards, movement_range, slowest_gait
from game.tactics.withdrawal import way_out
from game.words.figures import figure_name


def withdrawal_for(situation: Situation, unit: Unit) -> ChosenOrder | None:
    """None if the side fights on, or if this unit can get no nearer to the way out."""
    if not situation.beaten or not (edge := way_out(situation.view, unit.side)):
        return None
    for order in _orders(situation, unit, edge):
        if refusal(situation.view, situation.prompt, [order]) is None:
            if isinstance(order.action, Carry):
                return ChosenOrder(
                    order, tr("Lifting {name}, to withdraw", name=figure_name(situation.view, order.action.target))
                )
            return ChosenOrder(order, tr("Withdrawing") if order.action else tr("Beaten, and making for its own edge"))
    return None


def _orders(situation: Situation, unit: Unit, edge: Region) -> Iterator[Order]:
    """Best first: to leave at once, to get there and leave, or to get as near as it can."""
    yield from _lifts(situation, unit, edge)
    yield Order(unit.id, action=Withdraw())
    moves = [] if unit.aboard else list(_moves(situation, unit, edge))
    yield from (Order(unit.id, move, action=Withdraw()) for move in moves)
    yield from (Order(unit.id, move) for move in moves)


def _lifts(situation: Situation, unit: Unit, edge: Region) -> Iterator[Order]:
    """A friend in reach who still lives is taken along, if the edge is one walk away or no enemy is in sight."""
    view, terrain = situation.view, situation.terrain
    fallen = [friend for _, friend in sorted(view.units.items()) if friend.unconscious]
    for friend in fallen:
        if terrain.in_reach(unit.square, friend.square) and Carry(friend.id) not in situation.planned(Carry):
            metres = route_for(situation, unit, edge).metres[cell(terrain, unit.square)]
            if not view.enemies or metres <= gait_metres(view, unit, "walk"):
                yield Order(unit.id, action=Carry(friend.id))


def _moves(situation: Situation, unit: Unit, edge: Region) -> Iterator[Move]:
    field, terrain = situation.field, situation.terrain
    way = route_for(situation, unit, edge)
    free = terrain.where(STANDABLE) & ~terrain.region(other.square for other in field.units.values() if other.on_foot)
    for gait in reversed(GAITS) if way.barrier is None else ():
        limit = gait_metres(field, unit, gait)
        reach = movement_range(field, unit, limit, hazards(field))
        metres = np.where(cells(terrain, reach.within(limit) & free), way.metres, FAR)
        if metres.min() < way.metres[cell(terrain, unit.square)]:
            best = square_of(terrain, int(metres.argmin()))
            yield Move(reach.path(best) or (), slowest_gait(field, unit, reach.metres(best) or 0) or gait)
