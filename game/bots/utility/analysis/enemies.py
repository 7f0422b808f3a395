"""Known enemies: those that a side sees or remembers, and what it expects of each."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from game.bots.cache import Memo, cached_property
from game.bots.utility.analysis.enemy_reach import CloseAttack, EnemyMove, close_attacks, enemy_moves
from game.bots.utility.analysis.estimates import PACES, SLOW, Gun, guns_of
from game.bots.utility.analysis.maps.cover import (
    CoverMap,
    by_lamplight,
    cover_map_of,
    dynamic_cover,
    in_sight_of,
    obscured,
)
from game.bots.utility.profile import Profile
from game.grid.geometry import Region, Square, metres_squared
from game.grid.paths import DijkstraMap
from game.grid.tiles import STANDABLE
from game.model.copying import replace
from game.model.orders import Cover, Fire, Move, Order, Watch
from game.model.snapshots import Figure, Unit
from game.model.view import View
from game.rules.registry import rulebook_of
from game.tactics.combat.modifiers import target_pace
from game.tactics.combat.shots import targetable
from game.tactics.forecast import aim_square
from game.tactics.line_of_sight import field_of_view, lean_squares
from game.tactics.movement.walking import gait_metres
from game.words.figures import figure_name

_FURTHEST_GUESS = 6
_TRACKED = 0.6
"""How sure it is of a mover whose path leaves its sight."""
_close_attacks = Memo[list[CloseAttack]](512)


def tie_break_sign(view: View) -> int:
    """1 or -1, by the half of the map where the side began. Ties are settled by it, so that no end is favoured."""
    x, y = view.map.sides[view.side or 0].starts[0]
    return 1 if (2 * y, 2 * x) < (view.terrain.height - 1, view.terrain.width - 1) else -1


def tie_break_order(view: View, squares: Iterable[Square]) -> list[Square]:
    return sorted(squares, reverse=tie_break_sign(view) < 0)


def anchor_square(field: View, unit: Unit) -> Square:
    """The one square at which to judge a unit. For crew it is their vehicle's front right, whichever way that faces."""
    vehicle = field.vehicle_of(unit)
    if vehicle is None:
        return unit.square
    ways = vehicle.position.facing.step, vehicle.position.facing.turned(2).step
    return max(vehicle.squares, key=lambda square: [square[0] * dx + square[1] * dy for dx, dy in ways])


@dataclass
class KnownEnemy:
    field: View
    unit: Unit
    """Where it will stand when shots are fired, as far as is known."""
    sure: float = 1.0
    """Below 1 for one that is out of sight."""
    order: Order | None = None
    """What it has declared for this turn, or, where units take turns, is known to be doing."""
    start: Square | None = None
    """Where a declared move begins."""
    answers: bool = False
    """It declares after this side, and so can step out of the way."""
    imagined: bool = False
    """It stands for enemies not yet met, and `sure` for how many of them count."""

    @cached_property
    def seen(self) -> bool:
        return self.sure == 1 and not self.imagined

    @cached_property
    def committed(self) -> bool:
        """It has declared an order that is yet to be played."""
        return self.order is not None and rulebook_of(self.field).declares_orders

    @cached_property
    def vanishing(self) -> bool:
        """Its declared move leaves this side's sight, so its square is a guess."""
        return self.committed and not self.seen

    @cached_property
    def name(self) -> str:
        return figure_name(self.field, self.target.id)

    @cached_property
    def square(self) -> Square:
        return anchor_square(self.field, self.unit)

    @cached_property
    def target(self) -> Figure:
        """What to attack: its vehicle, if it is shut inside."""
        return self.unit if targetable(self.field, self.unit) else self.field.vehicle_of(self.unit) or self.unit

    @cached_property
    def pace(self) -> int:
        known = self.committed or (self.seen and not self.answers)
        return PACES.index(target_pace(self.field, self.unit)) if known else SLOW

    @cached_property
    def gun(self) -> Gun | None:
        return next((gun for gun in guns_of(self.field, self.unit) if gun.shots), None)

    @cached_property
    def close_attacks(self) -> list[CloseAttack]:
        field, unit = self.field, self.unit
        same = field.map, field.catalogue, unit.sheet, unit.kit, field.vehicle_of(unit), unit.aboard
        return _close_attacks.get_or_compute(
            self.gun is None, same, lambda: close_attacks(field, unit, self.gun is None)
        )

    @cached_property
    def cover_map(self) -> CoverMap:
        field, leaning = self.field, bool(lean_squares(self.field, self.unit))
        lit = cover_map_of(field.terrain, self.square, leaning, dynamic_cover(field))
        if field.map.visibility and field.lit:
            near = field.terrain.disc(self.square, field.map.visibility)
            shown_to = field.terrain.everywhere if field.terrain.has(field.lit, self.square) else near
            lit = by_lamplight(field.terrain, lit, field_of_view(field, self.unit), shown_to)
        return obscured(field.terrain, lit, field_of_view(field, self.unit)) if "darkness" in field.clouds else lit

    @cached_property
    def watched(self) -> Region:
        """Where a step may draw its fire."""
        terrain, unit, order = self.field.terrain, self.unit, self.order
        if self.gun is None or not unit.able:
            return 0
        seen = self.cover_map.sees & terrain.disc(self.square, self.gun.limits[-1])
        if order is None:
            return seen if self.answers or not self.seen else 0
        if isinstance(order.action, Cover):
            return seen & terrain.grow(terrain.bit(order.action.centre))
        alert = isinstance(order.action, Fire | Watch) and not order.move
        return seen & terrain.ahead(self.square, unit.position.facing) if alert else 0

    @cached_property
    def moves(self) -> list[EnemyMove]:
        return enemy_moves(self.field, self.unit)

    @property
    def path(self) -> tuple[Square, ...]:
        """The squares of a declared move on foot."""
        move = self.order.move if self.order and self.start else None
        return move.path if isinstance(move, Move) else ()


def known_enemies(
    view: View, ahead: View, by_unit: bool, profile: Profile, seen: Callable[[], Region]
) -> list[KnownEnemy]:
    """`ahead` is the view after the declared moves, and `seen` gives the side's field of view."""
    foes = []
    for enemy in sorted(ahead.enemies, key=lambda unit: unit.id):
        declared = view.declared.get(enemy.id)
        if declared and profile.skill.reads_orders:
            start = view.units[enemy.id].square
            foe = KnownEnemy(ahead, enemy, order=declared.order, start=start if start != enemy.square else None)
            foes.append(_tracked(foe, seen()) if profile.skill.tracks and declared.partial and not by_unit else foe)
        else:
            foes.append(KnownEnemy(ahead, enemy, answers=not by_unit and not declared and enemy.able))
    return foes + _remembered(view, ahead, profile.skill.memory, seen)


def _tracked(foe: KnownEnemy, seen: Region) -> KnownEnemy:
    """A path is shown only up to its first step out of sight. The mover is taken to go on for half of what is left."""
    field, terrain, unit, order = foe.field, foe.field.terrain, foe.unit, foe.order
    if not (order and isinstance(move := order.move, Move)) or order.facing is not None or order.retreat:
        return foe
    hidden = terrain.where(STANDABLE) & ~seen
    # A walk with an attack is more likely whole, and what is hidden the ducking back.
    if not terrain.grow(terrain.bit(unit.square)) & hidden or (move.gait == "walk" and order.action):
        return foe
    costs, (x, y), (from_x, from_y) = field.numbers.movement.costs, unit.square, foe.start or unit.square
    left = max(costs.diagonal, gait_metres(field, unit, move.gait) - costs.straight * len(move.path))
    reach = DijkstraMap(terrain, costs, terrain.bit(unit.square), left, seen & terrain.grow(terrain.bit(unit.square)))
    ends = reach.within(left // 2 + costs.diagonal) & terrain.where(STANDABLE) & ~reach.within(left // 4)
    aim = aim_square(field, order)
    ends = ends & (in_sight_of(terrain, aim) if aim else hidden) or ends
    onward = x + (x - from_x) // 2, y + (y - from_y) // 2
    squares = tie_break_order(field, terrain.squares(ends))
    square = min(squares, key=lambda end: metres_squared(end, onward), default=unit.square)
    guess = replace(unit, position=replace(unit.position, square=square))
    return KnownEnemy(field, guess, _TRACKED, order, foe.start)


def _remembered(view: View, ahead: View, memory: int, seen: Callable[[], Region]) -> list[KnownEnemy]:
    lost = [
        (ghost.figure, view.turn - ghost.turn)
        for _, ghost in sorted(view.ghosts.items())
        if isinstance(ghost.figure, Unit) and ghost.figure.on_foot and view.turn - ghost.turn < memory
        if not ghost.figure.has("captive")
    ]
    hidden = view.terrain.where(STANDABLE) & ~seen() if lost else 0
    foes = []
    for unit, age in lost:
        if square := _nearest(view, hidden, unit.square):
            stays = square == unit.square and not unit.position.moving
            guess = unit if stays else replace(unit, position=replace(unit.position, square=square, moving=False))
            foes.append(KnownEnemy(ahead, guess, (memory - age) / (memory + 1)))
    return foes


def _nearest(view: View, hidden: Region, last: Square) -> Square | None:
    """Where someone who was last seen on a square has most likely gone."""
    terrain = view.terrain
    if terrain.has(hidden, last):
        return last
    near, ground = terrain.bit(last), terrain.where(STANDABLE)
    for _ in range(_FURTHEST_GUESS):
        if squares := tie_break_order(view, terrain.squares(near & hidden)):
            return min(squares, key=lambda square: metres_squared(square, last))
        near |= terrain.orthogonal_neighbours(near) & ground
    return None
