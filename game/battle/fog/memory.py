"""Map memory: brings what a side remembers of tiles and markers up to date as its units see them."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import reduce
from operator import or_

from game.battle.fog.marked_ground import known_squares, visible_ground
from game.battle.fog.projection import as_seen
from game.battle.fog.vision import Vision, viewshed
from game.battle.journal import Journal
from game.grid.geometry import DIRECTIONS, Region, Square, beside
from game.grid.light import lamp_pool
from game.grid.tiles import OPAQUE, SOLID, Tile
from game.model.components import Cloud, Mine
from game.model.events import Removed, Sighted, TileChanged, audience_of
from game.model.snapshots import Marker, Snapshot, Unit
from game.model.state import BattleState
from game.model.talents import Mark
from game.tactics.line_of_sight import lean_squares, line_to_square, occupied_squares


class MapMemory:
    def __init__(self, truth: BattleState, chronicle: Journal, visions: Mapping[int, Vision]) -> None:
        self._truth, self._journal, self._visions = truth, chronicle, visions
        # For each side, what it remembers wrongly. None of it is in that side's sight.
        self._tiles: list[set[Square]] = [set() for _ in chronicle.views]
        self._markers: list[set[int]] = [set() for _ in chronicle.views]
        self._viewsheds: dict[Square | int, tuple[Region, Region]] = {}
        """Of tiles and markers that some side remembers wrongly, so that most steps rule them out at once."""
        self._any_viewshed: dict[int, Region] = {}
        self.blind = False
        """While the sides deploy, nobody sees anything."""

    def mark_changed(self, tiles: Collection[Square] = (), markers: Collection[int] = ()) -> None:
        """These have changed: tell each side that sees them now, and keep them in mind for the rest."""
        truth = self._truth
        area = truth.terrain.grow(truth.terrain.region(tiles))
        for square in tiles:
            area |= self._lamplight(square)
        self._any_viewshed.clear()
        self._viewsheds = {key: shed for key, shed in self._viewsheds.items() if not (shed[1] & area or key in markers)}
        for side, view in enumerate(self._journal.views):
            self._tiles[side].difference_update(tiles)
            self._tiles[side].update(
                s for s in tiles if (view.terrain[s], view.damage.get(s, 0)) != (truth.terrain[s], truth.damage[s])
            )
            self._markers[side].difference_update(markers)
            for id in markers:
                real = truth.markers.get(id)
                buried = real is not None and isinstance(real.thing, Mine) and truth.hostile(real.side, side)
                if not buried and view.markers.get(id) != (real and self._as_seen(real, side)):
                    self._markers[side].add(id)
            if truth.map.open_table and not self.blind:
                self._tell(side, sorted(self._tiles[side]), sorted(self._markers[side]))
        for unit in truth.units.values():
            if not markers and (vision := self._visions.get(unit.id)) and vision.view and not vision.touched & area:
                continue
            for side in truth.allies_of(unit.sheet.side):
                self._look(unit, side, self._tiles[side].intersection(tiles), self._markers[side].intersection(markers))

    def look(self, unit: Unit, eyes: tuple[Square, ...]) -> None:
        for side in self._truth.allies_of(unit.sheet.side):
            if self._tiles[side] or self._markers[side]:
                here = self._truth.terrain.region(eyes)
                if (shed := self._any_viewshed.get(side)) is None:
                    keys: list[Square | int] = [*self._tiles[side], *self._markers[side]]
                    shed = self._any_viewshed[side] = reduce(or_, map(self._viewshed, keys))
                if not shed & here:
                    continue
                del self._any_viewshed[side]
                tiles = {square for square in self._tiles[side] if self._viewshed(square) & here}
                self._look(unit, side, tiles, {id for id in self._markers[side] if self._viewshed(id) & here})

    def _viewshed(self, key: Square | int) -> Region:
        if key not in self._viewsheds:
            if isinstance(key, int):
                known = (state.markers[key] for state in (self._truth, *self._journal.views) if key in state.markers)
                squares = [square for marker in known for square in _squares_of(marker)]
            else:
                squares = self._showing(key)
            self._viewsheds[key] = viewshed(self._truth.terrain, set(squares))
        return self._viewsheds[key][0]

    def reveal(self, side: int, marker: Marker) -> None:
        self._journal.tell(audience_of(side), Sighted(self._as_seen(marker, side)))
        self._markers[side].discard(marker.id)

    def reveal_tiles(self, side: int, squares: Iterable[Square]) -> None:
        """Tell a side and its allies how these squares are now."""
        truth = self._truth
        for square in squares:
            for ally in truth.allies_of(side):
                if square in self._tiles[ally]:
                    self._tiles[ally].remove(square)
                    change = TileChanged(square, truth.terrain[square], truth.damage[square])
                    self._journal.tell(audience_of(ally), change)

    def feel_air(self, side: int) -> None:
        """A unit knows whether it can breathe, so its side learns of the holes and doors that decide that."""
        truth, view = self._truth, self._journal.views[side]
        if not (truth.map.ship and self._tiles[side]) or self.blind:
            return
        terrain = truth.terrain
        own = (unit.square for unit in truth.units.values() if unit.keeps_watch and not truth.hostile(unit.side, side))
        if misled := terrain.region(own) & (truth.vacuum ^ view.vacuum):
            rooms = terrain.flood(misled, terrain.everywhere & ~terrain.where(SOLID | {Tile.VOID}))
            changed = terrain.grow(rooms) & (terrain.where(SOLID) ^ view.terrain.where(SOLID))
            self.reveal_tiles(side, terrain.squares(changed))

    def _as_seen(self, marker: Marker, side: int) -> Snapshot:
        """Allies know each other's fuses."""
        owner = marker.side
        return as_seen(marker, side if owner is None or self._truth.hostile(owner, side) else owner)

    def _look(self, unit: Unit, side: int, tiles: set[Square], markers: set[int]) -> None:
        if not (tiles or markers) or not unit.keeps_watch or self.blind:
            return
        truth = self._truth
        eyes, clear = occupied_squares(truth, unit) + lean_squares(truth, unit), truth.terrain.clear_line

        def sees_any(squares: Iterable[Square], in_any_light: bool = False) -> bool:
            # The bare line is much cheaper to test than the weather, and rules out nearly all.
            for square in squares:
                for eye in eyes:
                    if clear(eye, square) and (in_any_light or line_to_square(truth, unit, square)):
                        return True
            return False

        def sees_marker(id: int) -> bool:
            marker = truth.markers.get(id) or self._journal.views[side].markers[id]
            return sees_any(_squares_of(marker), isinstance(marker.thing, Cloud) and marker.thing.nature == "darkness")

        seen = sorted(square for square in tiles if sees_any(self._showing(square), bool(self._lamplight(square))))
        marks = {id for id in markers if self._is_enemy_mark(id, side)}
        self._tell(side, seen, sorted(filter(sees_marker, markers - marks)))
        for id in sorted(marks):
            self._tell_marked_ground(side, truth.markers[id], lambda square: sees_any((square,)))

    def _is_enemy_mark(self, id: int, side: int) -> bool:
        real = self._truth.markers.get(id)
        return real is not None and isinstance(real.thing, Mark) and self._truth.hostile(real.thing.side, side)

    def _tell_marked_ground(self, side: int, real: Marker, sees: Callable[[Square], bool]) -> None:
        """It stays among the markers to look for until all of it has been seen."""
        assert isinstance(real.thing, Mark)
        before = self._journal.views[side].markers.get(real.id)
        known = known_squares(before, real.thing)
        now = visible_ground(real.id, real.thing, lambda square: square in known or sees(square))
        if now and now != before:
            self._journal.tell(audience_of(side), Sighted(now))
        if now == real:
            self._markers[side].remove(real.id)

    def _tell(self, side: int, tiles: list[Square], markers: list[int]) -> None:
        truth = self._truth
        for square in tiles:
            self._tiles[side].remove(square)
            self._journal.tell(audience_of(side), TileChanged(square, truth.terrain[square], truth.damage[square]))
        for id in markers:
            real = truth.markers.get(id)
            self._markers[side].remove(id)
            self._journal.tell(audience_of(side), Sighted(self._as_seen(real, side)) if real else Removed(id))

    def _lamplight(self, square: Square) -> Region:
        """The ground that a lamp there lights, if there is one, or a side remembers one."""
        truth = self._truth
        if truth.map.weather != "night" or all(
            s.terrain[square] is not Tile.LAMP for s in (truth, *self._journal.views)
        ):
            return 0
        return lamp_pool(truth.map.terrain, square, truth.numbers.ground.lamp_radius)

    def _showing(self, square: Square) -> list[Square]:
        """A wall or door shows its face to whoever sees it, or the floor before it. A lamp shows by its light."""
        terrain = self._truth.terrain
        if pool := self._lamplight(square):
            return list(terrain.squares(pool))
        around = (beside(square, way) for way in DIRECTIONS[::2])
        return [square, *(s for s in around if s in terrain and terrain[s] not in OPAQUE)]


def _squares_of(marker: Marker) -> tuple[Square, ...]:
    return marker.thing.squares if isinstance(marker.thing, Cloud | Mark) else (marker.square,)
