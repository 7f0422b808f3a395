"""Spreads: the worst and the best that a roll may come to, found by trying it on the fields that the doubts allow."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cached_property, partial
from itertools import accumulate, product
from typing import NamedTuple

from game.grid.geometry import Region, Square, bearing, footprint, metres_squared, neighbours
from game.grid.lines import squares_crossed
from game.grid.tiles import BREAKABLE, HARD_COVER, OPAQUE, Tile
from game.model.components import Held, Pace
from game.model.copying import replace
from game.model.extras import Extras
from game.model.mission import Carrying
from game.model.snapshots import Figure, Unit, Vehicle
from game.model.view import View
from game.rules.rolls import RollTable
from game.tactics.combat.cover import best_line_of_fire
from game.tactics.line_of_sight import field_of_view, lean_squares, occupied_squares
from game.tactics.movement.driving import vehicle_type
from game.tactics.preview.doubts import Doubt, Interference

Roller = Callable[[View, Unit, Figure], Iterable[RollTable]]
"""The rolls that an attacker would make at a target on a field; none if it could not attack."""


class Spread(NamedTuple):
    """With no doubts, the roll is the one shown."""

    low: RollTable
    high: RollTable
    doubts: tuple[Doubt, ...] = ()


def strength(faces: RollTable) -> tuple[Fraction, ...]:
    """Sort key for rolls. Two with one chance may differ in how hard they hit."""
    return faces.chance, *accumulate(faces.grades)


def spread_of(tables: Iterable[RollTable], doubts: Iterable[Doubt] = ()) -> Spread:
    ranked = sorted(set(tables), key=strength)
    differ = strength(ranked[0]) != strength(ranked[-1])
    return Spread(ranked[0], ranked[-1], tuple(dict.fromkeys(doubts)) if differ else ())


def _load_in_reach(field: View, unit: Unit) -> int | None:
    """A fallen friend whom it could lift, which would encumber it."""
    fallen = (other for other in field.units.values() if not other.up and not field.hostile(unit.side, other.side))
    near = (other.id for other in fallen if other.square == unit.square or other.square in neighbours(unit.square))
    return next(near, None)


def _with_load(unit: Unit, load: int | None) -> Unit:
    others = tuple(part for part in unit.extras.parts if not isinstance(part, Carrying))
    return replace(unit, extras=Extras(others if load is None else (Carrying(load), *others)))


class Variations:
    """One attacker and one target, in each place where they may be, with all else for the attack and then against.

    `within` is the most metres at which the target can be attacked. `passing` shots are fired while others move.
    """

    def __init__(self, doubts: Interference, target: Figure, within: int, passing: bool = False) -> None:
        self._doubts, self._field, self._within, self._passing = doubts, doubts.field, within, passing
        self._attacker, self._target = self._field.units[doubts.order.unit], target
        self._own, self._theirs = doubts.whereabouts(self._attacker), doubts.whereabouts(target, by_path=True)
        self._causes = [place.doubt for place in (self._theirs, self._own) if place]
        self._lines: dict[tuple[tuple[Square, ...], ...], Region] = {}
        self._turns = self._theirs is not None
        self._acts_first = isinstance(target, Unit) and doubts.undeclared(target)
        if isinstance(target, Unit) and (doubts.partial(target) or self._acts_first):
            self._causes.append(Doubt("order", target.id))
            self._turns = True

    def rolls(self, roll: Roller, squares: Region | None = None) -> tuple[list[RollTable], list[Doubt]]:
        """`squares` limits where the target is tried."""
        doubts, target, tables = self._doubts, self._target, list[RollTable]()
        for start in self._attacker_squares():
            for end in filter(partial(self._fits, target), self._target_squares(start, squares)):
                tables += self._try(roll, start, end, True, False)
                # One who lies down at a corner is out of the line of fire, so it is then tried standing.
                lying = self._try(roll, start, end, False, True) if self._theirs else []
                tables += lying or self._try(roll, start, end, False, False)
        if isinstance(target, Unit) and target.held:
            self._causes.insert(0, Doubt("hold", target.id))
        if doubts.conditions(target) or (doubts.hits_on(target) and doubts.breaks_ground(target)):
            self._causes.append(Doubt("attacked", target.id))
        return tables, self._causes

    def _try(self, roll: Roller, start: Square, end: Square, best: bool, prone: bool) -> list[RollTable]:
        field, target = self._field.copy(), self._target
        self._place(field, self._attacker, start, best, self._own is not None)
        self._place(field, target, end, best, self._theirs is not None or end != target.square, prone)
        (self._for if best else self._against)(field)
        return list(roll(field, *self._pair(field)))

    def own_rolls(self, roll: Roller) -> tuple[list[RollTable], list[Doubt]]:
        """For an attack that needs no target: give the attacker in its place."""
        tables = list[RollTable]()
        for start, best in product(self._attacker_squares(), (True, False)):
            field = self._field.copy()
            self._place(field, self._attacker, start, best, self._own is not None)
            (self._for if best else self._against)(field)
            tables += roll(field, *self._pair(field))
        return tables, self._causes

    def _attacker_squares(self) -> list[Square]:
        squares = [self._attacker.square, *self._field.terrain.squares(self._own.region if self._own else 0)]
        if self._doubts.loose(self._target):
            # The target's own freedom already covers every kind of cover, so only the range is left to vary.
            by_range = sorted(squares, key=partial(metres_squared, self._target.square))
            squares = [self._attacker.square, by_range[0], by_range[-1]]
        squares += [self._doubts.view.units[self._attacker.id].square] if self._passing else []
        return [square for square in dict.fromkeys(squares) if self._fits(self._attacker, square)]

    def _fits(self, figure: Figure, square: Square) -> bool:
        return footprint(square, self._field.size_of(figure))[-1] in self._field.terrain

    def _target_squares(self, start: Square, only: Region | None) -> list[Square]:
        terrain = self._field.terrain
        region = terrain.bit(self._target.square) | (self._theirs.region if self._theirs else 0)
        region |= self._doubts.way(self._target) if self._passing else 0
        region &= terrain.disc(start, self._within + 2 * self._field.size_of(self._target)) & ~terrain.bit(start)
        if only is not None:
            return list(terrain.squares(region & only))
        found = list(terrain.squares(region))
        if len(found) <= len(neighbours(start)):
            return found
        now = self._doubts.view.figure(self._target.id) or self._target
        return list(dict.fromkeys((self._target.square, now.square, *self._extreme_squares(start, region))))

    def _extreme_squares(self, start: Square, region: Region) -> Iterator[Square]:
        """Of a wide region, the nearest and the farthest square of each kind of cover, on high ground and on low."""
        field, terrain = self._field.copy(), self._field.terrain
        self._place(field, self._attacker, start, True, False)
        attacker = field.units[self._attacker.id]
        region &= terrain.grow(field_of_view(field, attacker)) & terrain.disc(start, self._within)
        wrecks = terrain.region(square for each in field.vehicles.values() if each.wrecked for square in each.squares)
        brush, high = terrain.where(frozenset({Tile.BRUSH})), terrain.where(frozenset({Tile.HIGH_GROUND}))
        sheltered = terrain.grow(terrain.where(HARD_COVER | OPAQUE) | wrecks) | brush
        smoke = "smoke" in field.clouds
        for part, far in product((region & high, region & ~high), (False, True)):
            found: set[str] = set()
            for square in sorted(terrain.squares(part), key=lambda square: metres_squared(start, square), reverse=far):
                if far and "" in found and not (smoke or terrain.has(sheltered, square)):
                    continue
                self._place(field, self._target, square, True, True)
                line = best_line_of_fire(field, attacker, field.figure(self._target.id) or self._target)
                if line and (cover := line.cover.factor if line.cover else "") not in found:
                    found.add(cover)
                    yield square
                    if cover == ("hard-cover" if far else ""):
                        break

    def _place(
        self, field: View, figure: Figure, square: Square, best: bool, doubtful: bool, prone: bool = False
    ) -> None:
        """A figure whose move is in doubt goes as slowly as it could for the `best` case, and else as quickly."""
        now = self._doubts.view.figure(figure.id) or figure
        pace: Pace = "quick" if not best else "still" if square == now.square else "slow"
        vehicle = figure if isinstance(figure, Vehicle) else field.vehicle_of(figure)
        if vehicle and (doubtful or square != vehicle.square):
            speeds = {"still": 0, "slow": 1, "quick": vehicle_type(field, vehicle).top_speed}
            motion = replace(vehicle.motion, speed=speeds[pace]) if doubtful else vehicle.motion
            field.place(replace(vehicle, position=replace(vehicle.position, square=square), motion=motion))
            for rider in field.crew(vehicle.id):
                field.place(replace(rider, position=replace(rider.position, square=square)))
        elif isinstance(figure, Unit) and not vehicle:
            position = replace(figure.position, square=square, prone=prone if doubtful else figure.position.prone)
            if not self._doubts.loose(figure):
                pace = figure.tempo.pace if pace == "quick" else pace
            tempo = replace(figure.tempo, pace=pace) if doubtful else figure.tempo
            field.place(replace(figure, position=position, tempo=tempo))

    def _pair(self, field: View) -> tuple[Unit, Figure]:
        return field.units[self._attacker.id], field.figure(self._target.id) or self._target

    def _for(self, field: View) -> None:
        """The target has turned away, is dazed and has lost its cover; bystanders who may go are gone."""
        doubts, (attacker, target) = self._doubts, self._pair(field)
        zone = self._zone(field)
        for other, doubt, _ in self._bystanders:
            if field.terrain.has(zone, other.square):
                self._causes.append(doubt)
                del field.units[other.id]
        if doubts.hits_on(target) and doubts.breaks_ground(target):
            near = (square for square in neighbours(target.square) if field.terrain[square] in BREAKABLE)
            field.terrain = field.terrain.changed(dict.fromkeys(near, Tile.RUBBLE))
        if self._turns and target.square != attacker.square:
            target = replace(target, position=replace(target.position, facing=bearing(attacker.square, target.square)))
        if isinstance(target, Unit):
            lasting = dict(target.states.lasting) | dict.fromkeys(sorted(doubts.conditions(target)), field.turn)
            held = target.held or (Held(attacker.id) if "asleep" in doubts.conditions(target) else None)
            tempo = replace(target.tempo, foe=None) if self._turns else target.tempo
            target = replace(target, states=replace(target.states, lasting=tuple(lasting.items())), held=held)
            target = replace(target, tempo=tempo)
            if self._acts_first and (load := _load_in_reach(field, target)) is not None:
                target = _with_load(target, load)
        elif doubts.hits_on(target):
            target = replace(target, hull=replace(target.hull, broken=(*target.hull.broken, "screen")))
            self._causes.append(Doubt("attacked", target.id))
        field.place(target)

    def _against(self, field: View) -> None:
        """The target faces it, free, in smoke and in a crowd; the attacker is hurt and surrounded."""
        doubts, terrain, (attacker, target) = self._doubts, field.terrain, self._pair(field)
        if (self._turns or self._passing) and target.square != attacker.square:
            target = replace(target, position=replace(target.position, facing=bearing(target.square, attacker.square)))
        if isinstance(target, Unit):
            beside = (u for u in field.units.values() if u.on_foot and terrain.in_reach(u.square, target.square))
            foes = [unit.id for unit in beside if field.hostile(unit.side, target.side)] if self._turns else []
            foe = attacker.id if attacker.id in foes else next(iter(foes), target.tempo.foe)
            floored = "asleep" in doubts.conditions(target) or doubts.floors(target)
            position = replace(target.position, prone=True) if floored and not self._theirs else target.position
            target = replace(target, held=None, tempo=replace(target.tempo, foe=foe), position=position)
            target = _with_load(target, None) if self._acts_first else target
        field.place(target)
        if doubts.hits_on(attacker):
            field.place(replace(attacker, conduct=replace(attacker.conduct, hurt=True)))
            if getattr(doubts.order.action, "aimed", False):
                self._causes.append(Doubt("attacked", attacker.id))
        if (vehicle := field.vehicle_of(attacker)) and doubts.hits_on(vehicle):
            field.place(replace(vehicle, hull=replace(vehicle.hull, broken=(*vehicle.hull.broken, "viewport"))))
            self._causes.append(Doubt("attacked", vehicle.id))
        if (smoker := doubts.smoker()) is not None:
            field.clouds["smoke"] = field.clouds.get("smoke", 0) | terrain.bit(target.square)
            self._causes.append(Doubt("smoke", smoker))
        self._crowd(field, attacker, target)

    def _crowd(self, field: View, attacker: Unit, target: Figure) -> None:
        """Copies stand in for those who may come, so that one can be tried in several places at once."""
        terrain, numbers = field.terrain, field.numbers.shooting
        line = self._line(field) & ~terrain.grow(terrain.bit(attacker.square))
        ring = terrain.grow(terrain.region(occupied_squares(field, target))) & ~terrain.bit(target.square)
        near = terrain.region(s for s in neighbours(attacker.square) if terrain.in_reach(s, attacker.square))
        room = {line: 1, ring: numbers.crowd, near: numbers.surrounded}
        for other, doubt, region in self._bystanders:
            for area in room:
                crowds = area != near or field.hostile(attacker.side, other.side)
                if (
                    (room[area] > 0 or (area == ring and field.hostile(other.side, target.side)))
                    and crowds
                    and (square := next(terrain.squares(region & area), None))
                ):
                    foe = target.id if area == ring and field.hostile(other.side, target.side) else None
                    place, tempo = replace(other.position, square=square), replace(other.tempo, foe=foe)
                    field.place(replace(other, id=-len(field.units), position=place, tempo=tempo, aboard=None))
                    self._causes.append(doubt)
                    room[area] -= 1

    def _line(self, field: View) -> Region:
        attacker, target = self._pair(field)
        starts, ends = ((*occupied_squares(field, each), *lean_squares(field, each)) for each in (attacker, target))
        if (starts, ends) not in self._lines:
            crossed = (square for pair in product(starts, ends) for square in squares_crossed(*pair))
            self._lines[starts, ends] = field.terrain.region(crossed)
        return self._lines[starts, ends]

    def _zone(self, field: View) -> Region:
        """Where a bystander bears on the roll."""
        squares = (square for each in self._pair(field) for square in occupied_squares(field, each))
        return field.terrain.grow(field.terrain.region(squares)) | self._line(field)

    @cached_property
    def _bystanders(self) -> list[tuple[Unit, Doubt, Region]]:
        """The others who may not be where the forecast has them, each with the squares where it may be instead."""
        pair = self._attacker.id, self._target.id
        others = (unit for unit in self._field.units.values() if unit.up and unit.id not in pair)
        return [(unit, *found) for unit in others if (found := self._unsettled(unit))]

    def _unsettled(self, unit: Unit) -> tuple[Doubt, Region] | None:
        doubts, here = self._doubts, self._field.terrain.bit(unit.square)
        if found := doubts.whereabouts(unit):
            return found if unit.on_foot or found.doubt.cause == "order" else None
        if not unit.on_foot:
            return None
        if self._passing and doubts.way(unit):
            return Doubt("stopped", self._target.id), doubts.way(unit)
        if doubts.partial(unit):
            return Doubt("order", unit.id), here
        return (Doubt("attacked", unit.id), here if doubts.brawls(unit) else 0) if doubts.hits_on(unit) else None
