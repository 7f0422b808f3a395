"""Doubts: what may come between an order and its roll, as far as one side can tell.

Enemies out of sight are not guessed at. Each answer errs towards "it may".
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from game.content.schema.gear import DamageSource
from game.content.vocabulary import Condition
from game.grid.geometry import Region, Square, metres_between
from game.grid.tiles import STANDABLE
from game.model.components import Position
from game.model.copying import replace
from game.model.orders import HOLD, Cover, Demolish, Drive, Fire, Launch, Move, Order, Spring, Strike, Throw, Watch
from game.model.snapshots import Figure, Unit, Vehicle
from game.model.stunts import Dive, Jump, Shove, Tackle, TimedBlow
from game.model.view import View
from game.rules.registry import rulebook_of
from game.tactics.combat.explosives import blast_radius
from game.tactics.combat.weapons import GunOrder, weapons_of
from game.tactics.forecast import declared_orders
from game.tactics.line_of_sight import sees, side_field_of_view
from game.tactics.movement.driving import driver_of, speed_limits
from game.tactics.movement.walking import gait_metres, hazards, move_path, movement_range, path_metres
from game.tactics.preview.sequence import earlier_orders
from game.tactics.status import reaches, species_of

Cause = Literal["order", "stopped", "attacked", "hold", "smoke", "stunt"]


class Doubt(NamedTuple):
    """A figure's order is not known in full; or it may be stopped, hit, freed, lay smoke or fail a stunt."""

    cause: Cause
    figure: int


class Whereabouts(NamedTuple):
    """The squares on which a figure may be instead of its forecast one."""

    doubt: Doubt
    region: Region


class Threatener(NamedTuple):
    """One who may attack before the roll. `order` is None if it is not known."""

    unit: Unit
    order: Order | None
    movers_only: bool


class Interference:
    """`field` is the forecast at the roll. A ram or a spring's blow is rolled `moving`, before anyone's action."""

    def __init__(
        self, view: View, field: View, orders: Sequence[Order], order: Order, repeats: bool, moving: bool = False
    ) -> None:
        self.view, self.field, self.order = view, field, order
        self._own, self._repeats, self._moving = orders, repeats, moving
        self.known = {each.unit: each for each in (*declared_orders(view), *orders)}
        self._declares = rulebook_of(view).declares_orders
        self._waits = self._declares or (isinstance(order.action, Watch | Cover) and not moving)
        """Others may act before the roll."""
        self._places: dict[int, Whereabouts | None] = {}
        self._hits: dict[int, list[DamageSource]] = {}

    def undeclared(self, unit: Unit) -> bool:
        return self._waits and unit.id not in self.known and (unit.able if self._declares else unit.up)

    def partial(self, unit: Unit) -> bool:
        return self._declares and unit.id in self.view.declared and self.view.declared[unit.id].partial

    @cached_property
    def _attackers(self) -> list[Threatener]:
        earlier = set() if self._moving else {each.unit for each in earlier_orders(self.view, self._own, self.order)}
        earlier |= {self.order.unit} if self._repeats else set()
        found = []
        for unit in self.field.units.values():
            order = self.known.get(unit.id)
            if self.undeclared(unit):
                found.append(Threatener(unit, None, self._moving))
            elif order and (unit.id in earlier or (self._declares and isinstance(order.move, Spring | Drive))):
                found.append(Threatener(unit, None if self.partial(unit) else order, False))
            elif order and self._declares and isinstance(order.action, GunOrder) and order.action.least < HOLD:
                found.append(Threatener(unit, order, True))
            elif not self._declares and unit.id != self.order.unit and self.order.move:
                seen = self.view.declared.get(unit.id)
                found += [Threatener(unit, seen.order if seen else None, True)] if unit.able else []
        return found

    def hits_on(self, figure: Figure) -> list[DamageSource]:
        """All that may strike a figure before the roll."""
        if figure.id not in self._hits:
            names = {name for attacker in self._attackers for name in self._reaching(attacker, figure)}
            if isinstance(figure, Unit) and figure.held and self._waits:
                names.add(self.field.numbers.melee.bare_hands)
            if self.field.terrain.grow(self.way(figure)) & self._hazards:
                names.add(self.field.numbers.care.burning)
            self._hits[figure.id] = [self.field.catalogue.harmful[name] for name in sorted(names)]
        return self._hits[figure.id]

    def conditions(self, figure: Figure) -> set[Condition]:
        """The states that it may be left in. Any blow may knock it out, and the edge of a blast may stun it."""
        catalogue, found = self.field.catalogue, set[Condition]()
        for source in self.hits_on(figure):
            weapon, explosive = catalogue.weapons.get(source.name), catalogue.explosives.get(source.name)
            if source.effect and source.effect.condition in ("stunned", "asleep", "entangled"):
                found.add(source.effect.condition)
            if (weapon and weapon.use == "melee") or source.name == self.field.numbers.melee.bare_hands:
                found.add("asleep")
            if explosive and explosive.secondary:
                found.add("stunned")
        return found

    def _reaching(self, attacker: Threatener, figure: Figure) -> Iterator[str]:
        field, (unit, order, movers_only) = self.field, attacker
        weapons, explosives = field.catalogue.weapons, field.catalogue.explosives
        hostile, action = field.hostile(unit.side, figure.side), order.action if order else None
        if not movers_only and isinstance(action, Throw | Launch):
            # It strays by at most half its flight, or for a missile, by its radius.
            radius = blast_radius(explosives[action.item], action.count)
            reach = radius * (100 + field.numbers.throwing.secondary_percent) // 100
            if metres_between(figure.square, action.square) <= reach + metres_between(unit.square, action.square) // 2:
                yield action.item
        if order is None and not movers_only:
            yield from (item for item, count in unit.kit.items if count and item in explosives)
        if unit.id == figure.id:
            return
        exposed = self.way(figure) or not movers_only or (not hostile and self._has_movers)
        shoots = exposed and (order is None or isinstance(action, Fire | Watch | Cover))
        if shoots and (order is None or self.way(figure) or self.loose(figure) or sees(field, unit, figure)):
            guns = (arm.name for arm in weapons_of(field, unit) if weapons[arm.name].use == "ranged")
            yield from guns if hostile or self._in_a_crowd(unit, figure) else ()
        if movers_only or not hostile:
            return
        striking = (
            order is None or isinstance(action, Strike | Tackle | TimedBlow | Shove) or isinstance(order.move, Spring)
        )
        if striking and (self._may_close(unit, figure) if order is None else reaches(field, unit, figure)):
            yield field.numbers.melee.bare_hands
            yield from (arm.name for arm in unit.kit.arms if weapons[arm.name].use == "melee")
        if (vehicle := field.vehicle_of(unit)) and unit.at_wheel and self._runs_over(vehicle, figure):
            yield field.numbers.driving.bands[0].ram

    @cached_property
    def _has_movers(self) -> bool:
        return any(order.move for order in self.known.values()) or any(map(self.undeclared, self.field.enemies))

    def _in_a_crowd(self, shooter: Unit, figure: Figure) -> bool:
        """Whether a friend's miss might stray into it: it must be nearer to some enemy than the shooter is."""
        return any(
            self.loose(other)
            or metres_between(figure.square, other.square) < metres_between(shooter.square, other.square)
            for other in self.field.units.values()
            if other.up and self.field.hostile(shooter.side, other.side)
        )

    def _may_close(self, unit: Unit, figure: Figure) -> bool:
        species = species_of(self.field, unit)
        metres = max(species.run, species.spring) + self.field.numbers.movement.diagonal
        return self.loose(figure) or metres_between(unit.square, figure.square) <= metres

    def _runs_over(self, vehicle: Vehicle, figure: Figure) -> bool:
        swept = self._free_region(vehicle) if self.loose(vehicle) else self.way(vehicle)
        for _ in range(vehicle.chassis.size - 1):
            swept = self.field.terrain.grow(swept)
        places = self.way(figure) | self.field.terrain.bit(figure.square)
        return isinstance(figure, Unit) and figure.on_foot and bool(swept & places)

    def _may_be_rammed(self, figure: Figure) -> bool:
        return any(source.name == self.field.numbers.driving.bands[0].ram for source in self.hits_on(figure))

    @cached_property
    def _hazards(self) -> Region:
        return hazards(self.view) | self.view.clouds.get("fluid", 0)

    @cached_property
    def _unseen(self) -> Region:
        return self.view.terrain.where(STANDABLE) & ~side_field_of_view(self.view)

    def _pilot(self, figure: Figure) -> Unit | None:
        """The unit whose order moves a figure."""
        now = self.view.figure(figure.id) or figure
        vehicle = now if isinstance(now, Vehicle) else self.view.vehicle_of(now)
        return driver_of(self.view, vehicle) if vehicle else now if isinstance(now, Unit) else None

    def _path(self, figure: Figure) -> tuple[Square, ...]:
        """Its start and its known steps; nothing if it has none."""
        pilot = self._pilot(figure)
        order = self.known.get(pilot.id) if pilot else None
        if pilot is None or order is None:
            return ()
        steps = (*(move_path(order.move) if order.move else ()), *(order.retreat.path if order.retreat else ()))
        return (pilot.square, *steps) if steps else ()

    def way(self, figure: Figure) -> Region:
        return self.view.terrain.region(square for square in self._path(figure) if square in self.view.terrain)

    def loose(self, figure: Figure) -> bool:
        """Whether it may make a move, or the rest of one, that is not known."""
        pilot = self._pilot(figure)
        if pilot is None:
            return False
        if self.undeclared(pilot):
            return not self._moving
        move = self.known[pilot.id].move if self.partial(pilot) else None
        if isinstance(move, Move) and move.path:
            return bool(self.view.terrain.grow(self.view.terrain.bit(move.path[-1])) & self._unseen)
        return move is not None

    def _free_region(self, figure: Figure, by_path: bool = False) -> Region:
        """Where a `loose` figure may get to: as the crow flies, or `by_path`."""
        view, pilot = self.view, self._pilot(figure)
        assert pilot
        if vehicle := view.vehicle_of(pilot):
            return view.terrain.disc(vehicle.square, speed_limits(view, vehicle)[1])
        move = self.known[pilot.id].move if pilot.id in self.known else None
        walked, gait = (move.path, move.gait) if isinstance(move, Move) else ((), "sprint")
        metres = max(0, gait_metres(view, pilot, gait) - path_metres(view, pilot.square, walked))
        start = (pilot.square, *walked)[-1]
        spring = 0 if walked else view.terrain.disc(start, species_of(view, pilot).spring)
        if not by_path:
            return spring | view.terrain.disc(start, metres)
        return spring | movement_range(view, replace(pilot, position=Position(start)), metres).within(metres)

    def whereabouts(self, figure: Figure, by_path: bool = False) -> Whereabouts | None:
        """None if it is sure to be where the forecast has it, unless it falls."""
        pilot, terrain = self._pilot(figure), self.view.terrain
        if pilot and self.loose(figure):
            region = (self._free_region(figure, by_path) | self.way(figure)) & terrain.where(STANDABLE)
            return Whereabouts(Doubt("order", pilot.id), region | terrain.bit(pilot.square))
        if figure.id not in self._places:
            region = self.way(figure) if pilot and self._may_stop(figure, pilot) else 0
            cause: Cause = "stopped" if region else "attacked"
            if self._may_be_rammed(figure):
                region |= terrain.grow(region | terrain.bit(figure.square))
            if (
                (own := self.known.get(figure.id))
                and self._declares
                and figure.id != self.order.unit
                and not self._moving
            ):
                leaps = isinstance(own.action, Jump | Dive | Tackle)
                landing = own.action.square if isinstance(own.action, Jump | Dive) else figure.square
                region |= terrain.grow(terrain.region((figure.square, landing))) if leaps else 0
                cause = "stunt" if leaps else cause
            self._places[figure.id] = Whereabouts(Doubt(cause, figure.id), region) if region else None
        return self._places[figure.id]

    def _may_stop(self, figure: Figure, pilot: Unit) -> bool:
        view, way = self.view, self.way(figure)
        if not way or not self._declares:
            return False
        move = self.known[pilot.id].move
        if isinstance(move, Drive):
            return bool(
                self.hits_on(pilot) or (self.field.figure(figure.id) or figure).square != self._path(figure)[-1]
            )
        if (
            (isinstance(move, Move) and move.halt)
            or view.terrain.grow(way) & self._hazards
            or self._may_be_rammed(figure)
        ):
            return True
        # One who is stunned on the way does not attack at all.
        if figure.id != self.order.unit and self.conditions(figure):
            return True
        for other in view.units.values():
            if other.id == pilot.id or not other.on_foot:
                continue
            pins = self.undeclared(other) and view.terrain.in_reach(other.square, pilot.square)
            if pins and view.hostile(other.side, pilot.side):
                return True
            # One who has moved before it may have stopped in its way, or fallen out of it.
            earlier = other.id in view.declared and other.side != pilot.side
            if earlier and way & (self._free_region(other) if self.loose(other) else self.way(other)):
                return True
        return False

    def floors(self, figure: Figure) -> bool:
        """Whether the edge of a blast may knock it down first."""
        explosives = self.field.catalogue.explosives
        return any(source.name in explosives and explosives[source.name].secondary for source in self.hits_on(figure))

    def brawls(self, unit: Unit) -> bool:
        """Whether it may strike at a neighbour that its order does not name."""
        order = self.known.get(unit.id)
        return order is not None and (isinstance(order.move, Spring) or isinstance(order.action, Strike))

    def breaks_ground(self, figure: Figure) -> bool:
        """Whether the cover round it may be broken first."""
        explosives = self.field.catalogue.explosives
        if any(source.name in explosives and source.structure for source in self.hits_on(figure)):
            return True
        return any(each.order and isinstance(each.order.action, Demolish | Shove) for each in self._attackers)

    def smoker(self) -> int | None:
        """One who may lay smoke first."""
        explosives = self.field.catalogue.explosives
        for unit, order, movers_only in self._attackers:
            thrown = order.action if order else None
            items = [thrown.item] if isinstance(thrown, Throw | Launch) else [] if order else dict(unit.kit.items)
            if not movers_only and any(item in explosives and explosives[item].cloud == "smoke" for item in items):
                return unit.id
        return None
