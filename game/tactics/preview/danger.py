"""Danger previews: the known enemy fire along a path or on a square."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple

from game.grid.geometry import Region, Square, bearing
from game.model.components import HeldShots, Position
from game.model.copying import replace
from game.model.orders import Cover, Drive, Fire, IllegalOrder, Move, Movement, Order, Spring, Watch
from game.model.snapshots import Figure, Unit
from game.model.view import View
from game.rules.registry import rulebook_of
from game.rules.rolls import Circumstance
from game.tactics.combat.attacks import Attack
from game.tactics.combat.cover import best_line_of_fire
from game.tactics.combat.fire_and_move import is_pinned
from game.tactics.combat.pinning import as_pinned_on, breaking_cover, foresee_release
from game.tactics.combat.shots import ranged_attack, reaction_shot
from game.tactics.combat.weapons import held_shots_for, ready_gun, with_power
from game.tactics.forecast import (
    after_declared,
    apply_movement,
    follow_order,
    forecast,
    foresee_pin,
    is_pin,
    open_doors,
    open_steps,
)
from game.tactics.line_of_sight import field_of_view
from game.tactics.movement.driving import after_drive, clear_run, headings
from game.tactics.movement.walking import after_move, move_path
from game.tactics.preview.talents import TalentPreview, lane_shots, wind_up_danger
from game.tactics.talents.marks import faces_lanes


class Threat(NamedTuple):
    """An enemy in sight who may fire on movers."""

    unit: Unit
    ready: HeldShots
    certain: bool
    """Its order is known. If not, it is taken to stand still, watching whichever way is worst."""


class StepDanger(NamedTuple):
    square: Square
    attacks: tuple[Attack, ...]
    certain: bool

    @property
    def chance(self) -> Fraction:
        """Of at least one hit on this step, for a mover who gets this far."""
        return 1 - prod((1 - attack.chance for attack in self.attacks), start=Fraction(1))


def threats(view: View) -> list[Threat]:
    """In the order in which they would fire."""
    ahead, found, declares = forecast(view), [], rulebook_of(view).declares_orders
    for enemy in sorted(ahead.enemies, key=lambda unit: (-unit.sheet.reaction, unit.id)):
        declared, vehicle = view.declared.get(enemy.id), ahead.vehicle_of(enemy)
        if not enemy.able or enemy.held or enemy.has("surprised") or enemy.off_guard:
            continue
        if declared is None:
            yet_to_act = not declares and view.turn == 1 and not enemy.tempo.gone
            if not yet_to_act and (gun := ready_gun(ahead, enemy)):
                found.append(Threat(enemy, held_shots_for(ahead, enemy, Watch(gun.name)), False))
        elif isinstance(action := declared.order.action, Fire | Watch | Cover):
            # A driver who only stops has not moved.
            sets_out = declared.order.move not in (None, Drive(()))
            moved = sets_out or (declares and vehicle and vehicle.motion.moved and vehicle.motion.speed)
            try:
                ready = held_shots_for(ahead, enemy, action)
            except IllegalOrder:
                continue
            if not moved:
                found.append(Threat(with_power(ahead, enemy, action), ready, not declared.partial))
    return found


def path_danger(
    view: View, unit: Unit, move: Movement, known: list[Threat] | None = None, pins: Sequence[Order] = ()
) -> list[StepDanger]:
    """One entry for each step that would draw fire. `known` saves working out `threats(view)` again.

    `pins` are its friends' orders to pin in this turn, where sides declare.
    """
    watching = list(threats(view) if known is None else known)
    if not (watching or _draws_more(view, unit)):
        return []
    return fire_along(view, after_declared(view, pins), unit, move, watching)


def retreat_danger(
    view: View, order: Order, known: list[Threat] | None = None, pins: Sequence[Order] = ()
) -> list[StepDanger]:
    """The same for the steps after an order's action, with the shots that its move has left the enemy."""
    watching = list(threats(view) if known is None else known)
    if not ((watching or _draws_more(view, view.units[order.unit])) and order.retreat):
        return []
    ahead, unit = after_declared(view, pins), view.units[order.unit]
    if isinstance(order.move, Move):
        fire_along(view, ahead, unit, order.move, watching)
        ahead.units[unit.id] = unit = as_pinned_on(ahead, after_move(view, unit, order.move))
    for pin in pins:
        apply_movement(ahead, pin)
        foresee_pin(ahead, pin)
    return fire_along(view, ahead, unit, order.retreat, watching)


def movement_of(orders: Iterable[Order]) -> tuple[Order, ...]:
    """The parts of a side's orders that bear on the fire that it draws: its moves, and its covering fire."""
    parts = (Order(order.unit, order.move) if order.move else order for order in orders)
    return tuple(part for part in parts if part.move or is_pin(part))


def fire_on_movers(view: View, moves: Sequence[Order], known: Sequence[Threat]) -> dict[int, list[Attack]]:
    """The shots that each move draws, from `movement_of`. A shot at one mover is not left for the next."""
    watching, pinned = list(known), [order for order in moves if _draws_more(view, view.units[order.unit])]
    if not (watching or pinned):
        return {}
    ahead, drawn = after_declared(view, moves), {}
    for order in moves:
        if order.move and (order in pinned or any(threat.ready.shots for threat in watching)):
            steps = fire_along(view, ahead.copy(), view.units[order.unit], order.move, watching)
            drawn[order.unit] = [attack for step in steps for attack in step.attacks]
            follow_order(ahead, order)
    return drawn


def _draws_more(view: View, unit: Unit) -> bool:
    """Whether its move may draw fire besides that of watchers."""
    return is_pinned(unit) or faces_lanes(view, unit) or any(is_pin(known.order) for known in view.declared.values())


def fire_along(
    view: View, ahead: View, unit: Unit, move: Movement, watching: list[Threat], gunners: bool = True
) -> list[StepDanger]:
    """Moves the unit along `ahead`, and takes the shots fired out of `watching`. `gunners` counts pins and lanes."""
    start = ahead.units[unit.id]
    steps, pinned = [], gunners and is_pinned(start)
    for mover in step_along(view, ahead, unit, move):
        square, fired, certain = mover.square, [], True
        if ahead.map.house:
            foresee_release(ahead, unit.id)
        if pinned and isinstance(mover, Unit):
            burst = breaking_cover(ahead, replace(start, tempo=mover.tempo))
            fired, pinned = [burst] if burst else [], False
        if gunners and isinstance(mover, Unit):
            fired += lane_shots(ahead, mover)
        for place, threat in enumerate(watching):
            shooter = as_pinned_on(ahead, threat.unit)
            if not threat.certain and threat.ready.area is None:
                shooter = replace(shooter, position=replace(shooter.position, facing=bearing(shooter.square, square)))
            if answer := reaction_shot(ahead, shooter, threat.ready, mover):
                left = list(threat.ready.shots)
                left.remove(answer[0])
                watching[place] = threat._replace(ready=replace(threat.ready, shots=tuple(left)))
                fired.append(answer[1][0])
                certain = certain and threat.certain
        if fired:
            steps.append(StepDanger(square, tuple(fired), certain))
    return steps


def step_along(view: View, ahead: View, unit: Unit, move: Movement) -> Iterator[Figure]:
    """Moves the unit, or the vehicle that it drives, through `ahead`, and gives it after each step."""
    return _driving(view, ahead, unit, move) if isinstance(move, Drive) else _walking(view, ahead, unit, move)


def _walking(view: View, ahead: View, unit: Unit, move: Move | Spring) -> Iterator[Figure]:
    """Puts the unit on each square of its way in turn, as it will be when it is fired on there."""
    moved = as_pinned_on(ahead, after_move(view, unit, move))
    crawling = isinstance(move, Move) and move.prone and unit.position.prone and len(move.path) == 1
    for square in open_steps(ahead, unit, move_path(move)):
        open_doors(ahead, (square,))
        facing = bearing(ahead.units[unit.id].square, square)
        ahead.units[unit.id] = replace(moved, position=Position(square, facing, crawling, True))
        yield ahead.units[unit.id]


def _driving(view: View, ahead: View, driver: Unit, drive: Drive) -> Iterator[Figure]:
    """The same for a vehicle and its crew, up to the first obstacle."""
    vehicle = view.vehicle_of(driver)
    if vehicle is None or not (run := clear_run(ahead, vehicle, drive.path)):
        return
    moved, facings, crew = after_drive(view, vehicle, drive), headings(vehicle, drive.path), ahead.crew(vehicle.id)
    for square, facing in zip(run, facings, strict=False):
        position = Position(square, facing)
        ahead.vehicles[vehicle.id] = replace(moved, position=position)
        for rider in crew:
            ahead.units[rider.id] = replace(rider, position=position)
        yield ahead.vehicles[vehicle.id]


class SquarePreview(NamedTuple):
    """A unit's field of view, shots, incoming fire and cover on one square."""

    outlook: Region
    shots: list[Attack]
    """Its best gun's shot at each enemy that it could hit from there."""
    incoming: list[Attack]
    """Each known enemy's shot at it there."""
    cover: dict[int, Circumstance | None]
    """Its cover against each enemy that has a line to it."""
    wind_ups: list[TalentPreview]
    """The known ones that would catch it there."""


def square_preview(view: View, unit: Unit) -> SquarePreview:
    """`unit` is as it would stand there, from `after_move` or with a new position."""
    own, shots, incoming, cover = ready_gun(view, unit), [], [], {}
    for enemy in view.enemies:
        if own and isinstance(attack := ranged_attack(view, unit, enemy, own), Attack):
            shots.append(attack)
        if line := best_line_of_fire(view, enemy, unit):
            cover[enemy.id] = line.cover
            gun = ready_gun(view, enemy)
            if gun and enemy.able and isinstance(attack := ranged_attack(view, enemy, unit, gun), Attack):
                incoming.append(attack)
    return SquarePreview(field_of_view(view, unit), shots, incoming, cover, wind_up_danger(view, unit))
