"""Cases: the odds of an attack for each thing that a target may do, when its order cannot be seen."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from game.grid.geometry import Region, Square, bearing, metres_squared
from game.grid.tiles import HARD_COVER, OPAQUE, STANDABLE
from game.model.components import HeldShots, Pace, Position
from game.model.copying import replace
from game.model.orders import Drive, Move
from game.model.snapshots import Figure, Unit, Vehicle
from game.model.talents import WindingUp
from game.model.view import View
from game.rules.registry import rulebook_of
from game.tactics.combat.attacks import Attack
from game.tactics.combat.cover import best_line_of_fire
from game.tactics.combat.fire_and_move import in_crossfire
from game.tactics.combat.shots import ranged_attack
from game.tactics.combat.weapons import find_weapon
from game.tactics.line_of_sight import field_of_view, side_field_of_view
from game.tactics.movement.driving import driver_of, speed_limits, vehicle_type
from game.tactics.movement.walking import gait_metres, movement_range, path_metres

UnseenMove = Literal["undeclared", "leaves-sight"]
"""It has yet to be given its order; or its path is known only up to the edge of sight, where it may stop or go on."""
_MOST_SQUARES_TRIED = 12


class Case(NamedTuple):
    """The first shot at a target that moves at this pace, in the open or behind hard cover."""

    pace: Pace
    covered: bool
    attack: Attack


def is_undeclared(view: View, unit: Unit) -> bool:
    """Whether it will be given an order after this side's."""
    waiting = unit.id not in view.declared and unit.side != view.side
    return rulebook_of(view).declares_orders and waiting and unit.able and not unit.off_guard


def unseen_move(view: View, id: int) -> UnseenMove | None:
    """Why a figure may not be where the forecast has it when attacks are made; None if it will be."""
    figure = view.figure(id)
    if figure is None or not rulebook_of(view).declares_orders:
        return None
    vehicle = _vehicle(view, figure)
    mover = driver_of(view, vehicle) if vehicle else figure
    if not isinstance(mover, Unit) or mover.get(WindingUp) is not None:
        return None
    if is_undeclared(view, mover):
        return "undeclared"
    declared = view.declared.get(mover.id)
    # A facing and a retreat are shown only after a move that is seen whole.
    if not declared or not declared.partial or declared.order.facing is not None or declared.order.retreat:
        return None
    move, terrain = declared.order.move, view.terrain
    if isinstance(move, Move) and move.path:
        unseen = terrain.where(STANDABLE) & ~side_field_of_view(view)
        spent = path_metres(view, mover.square, move.path) >= gait_metres(view, mover, move.gait)
        return "leaves-sight" if not spent and terrain.grow(terrain.bit(move.path[-1])) & unseen else None
    return "leaves-sight" if isinstance(move, Move | Drive) else None


def _vehicle(view: View, figure: Figure) -> Vehicle | None:
    return figure if isinstance(figure, Vehicle) else view.vehicle_of(figure)


def _reach(field: View, target: Figure) -> Region:
    if vehicle := _vehicle(field, target):
        squares = field.terrain.disc(vehicle.square, speed_limits(field, vehicle)[1])
    else:
        assert isinstance(target, Unit)
        metres = gait_metres(field, target, "run")
        squares = movement_range(field, target, metres).within(metres)
    return squares & field.terrain.where(STANDABLE)


def can_hide(field: View, attacker: Unit, target: Figure) -> bool:
    """Whether a run takes the target out of the attacker's sight."""
    return bool(_reach(field, target) & ~field_of_view(field, attacker))


def cases(field: View, shot: Attack, manner: HeldShots, on_the_move: bool) -> list[Case]:
    """Each is worked out on the nearest square that fits it. A shot `on_the_move` is fired before the target stops."""
    arm, found = find_weapon(field, shot.attacker, shot.blow.source, shot.off_hand), []
    for pace, covered, moved in _moves(field, shot.attacker, shot.target, on_the_move):
        target = moved.figure(shot.target.id) or shot.target
        if isinstance(attack := ranged_attack(moved, shot.attacker, target, arm, manner, shot.off_hand), Attack):
            found.append(Case(pace, covered, attack))
    return found


def _moves(field: View, attacker: Unit, target: Figure, on_the_move: bool) -> Iterator[tuple[Pace, bool, View]]:
    if vehicle := _vehicle(field, target):
        speeds: dict[Pace, int] = {"slow": 1, "quick": vehicle_type(field, vehicle).top_speed}
        for pace, speed in speeds.items():
            moved = field.copy()
            moved.place(replace(vehicle, motion=replace(vehicle.motion, speed=speed)))
            yield pace, False, moved
        return
    assert isinstance(target, Unit)
    terrain = field.terrain
    seen = _reach(field, target) & field_of_view(field, attacker) & ~terrain.bit(attacker.square)
    sheltered = terrain.grow(terrain.where(HARD_COVER | OPAQUE)) & terrain.grow(seen)

    def at(square: Square, pace: Pace = "slow") -> Unit:
        position = Position(square, bearing(square, attacker.square), moving=on_the_move)
        return replace(target, position=position, tempo=replace(target.tempo, pace=pace))

    crossfire = in_crossfire(field, attacker, target)

    def cover_at(square: Square) -> str | None:
        """None where the crossfire would differ too, which is a case of its own. In one, cover is no help."""
        line = best_line_of_fire(field, attacker, at(square))
        if line is None or in_crossfire(field, attacker, at(square)) != crossfire:
            return None
        return line.cover.factor if line.cover and not crossfire else ""

    for cover, region in (("", seen), ("hard-cover", sheltered & terrain.where(STANDABLE))):
        near = sorted(terrain.squares(region), key=lambda square: metres_squared(target.square, square))
        tried = islice((square for square in near if square != attacker.square), _MOST_SQUARES_TRIED)
        if square := next((square for square in tried if cover_at(square) == cover), None):
            for pace in ("slow", "quick"):
                moved = field.copy()
                moved.place(at(square, pace))
                yield pace, bool(cover), moved
