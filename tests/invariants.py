"""What must hold of a battle at every prompt. Tests and soak runs check it after each order."""

from functools import partial

from game.battle.battle import Battle
from game.battle.fog.patrol_lines import visible_patrol
from game.battle.fog.projection import as_seen
from game.model.awareness import Awareness, Duty
from game.model.copying import replace
from game.model.snapshots import Figure, Unit
from game.model.view import View
from game.tactics.line_of_sight import sees, side_field_of_view
from game.tactics.movement.driving import drivable
from game.tactics.movement.swimming import AFLOAT


class BrokenInvariant(AssertionError):
    pass


def check_invariants(battle: Battle) -> None:
    """Raises BrokenInvariant, naming the first rule that is broken."""
    truth = battle.view(None)
    _hold((battle.prompt is None) != (battle.outcome is None), "a battle is either waiting or over")
    _hold(truth.turn <= truth.map.turn_limit, "no battle outlasts its turn limit")
    _check_squares(truth)
    for unit in truth.units.values():
        _check_unit(truth, unit)
    for side in range(len(truth.map.sides)):
        _check_fog(truth, battle.view(side), side)


def _hold(condition: object, rule: str, about: object = "") -> None:
    if not condition:
        raise BrokenInvariant(f"{rule}: {about}")


def _check_squares(truth: View) -> None:
    squares = [unit.square for unit in truth.units.values() if unit.on_foot]
    _hold(all(truth.terrain[square] in AFLOAT for square in squares), "units stand or swim in the open", squares)
    for vehicle in truth.vehicles.values():
        ground = drivable(truth, vehicle)
        _hold(all(truth.terrain[square] in ground for square in vehicle.squares), "vehicles stand on ground", vehicle)
        squares += vehicle.squares
    _hold(len(set(squares)) == len(squares), "one to a square", sorted(squares))
    seats = [unit.aboard for unit in truth.units.values() if unit.aboard]
    _hold(len(set(seats)) == len(seats), "one to a seat", seats)


def _check_unit(truth: View, unit: Unit) -> None:
    health, kit = unit.health, unit.kit
    _hold(health.points <= health.full and (health.points > 0 or not unit.up), "health is in range", unit)
    counts = [kit.power, *(count for _, count in kit.items), *(n for arm in kit.arms for n in (arm.loaded, arm.clips))]
    _hold(min(counts) >= 0, "nothing is spent that is not there", unit)
    _hold(unit.off_guard == (unit.get(Duty) is not None), "a guard has a duty until it is alert", unit)
    _hold(not (unit.off_guard and (unit.plan or unit.readiness)), "a guard that is not alert has no orders", unit)
    _hold(not unit.position.moving, "nobody is left in mid-move", unit)
    if vehicle := truth.vehicle_of(unit):
        _hold(unit.up and not vehicle.wrecked and vehicle.square == unit.square, "crew ride with their vehicle", unit)
    if unit.held:
        holder = truth.units[unit.held.by]
        _hold(holder.able and truth.terrain.in_reach(holder.square, unit.square), "a holder is in reach", unit)


def _check_fog(truth: View, view: View, side: int) -> None:
    """Against sight worked out afresh: a view holds all that its side sees, as it is, and no living thing else."""
    watchers = [unit for unit in truth.units.values() if not truth.hostile(unit.side, side) and unit.keeps_watch]
    figures: list[Figure] = [*truth.units.values(), *truth.vehicles.values()]
    for figure in figures:
        own = isinstance(figure, Unit) and not truth.hostile(figure.side, side)
        in_sight = own or any(sees(truth, watcher, figure) for watcher in watchers)
        if truth.turn == 0:
            in_sight = not truth.hostile(figure.side, side)
        known = view.figure(figure.id)
        if isinstance(known, Unit) and known.health.fate in ("out", "dead") and not in_sight:
            continue  # It may have been revived since.
        if figure.health.fate in ("up", "unconscious") if isinstance(figure, Unit) else not figure.wrecked:
            _hold((known is not None) == in_sight, f"side {side} knows exactly what it sees", figure)
            shown = as_seen(figure, side)
            if known and isinstance(shown, Unit) and not own and shown.get(Awareness):
                in_view = partial(view.terrain.has, side_field_of_view(view))
                shown = replace(shown, extras=visible_patrol(shown, in_view))
            _hold(known in (None, shown), f"side {side} sees things as they are", (known, figure))
