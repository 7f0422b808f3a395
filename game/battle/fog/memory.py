"""Map memory: brings what a side remembers of tiles and markers up to date as its units see them."""

from collections.abc import Collection, Iterable, Mapping

from game.battle.fog.projection import as_seen
from game.battle.journal import Journal
from game.battle.requests import Vision
from game.grid.geometry import DIRECTIONS, Region, Square, beside
from game.grid.tiles import OPAQUE
from game.model.components import Cloud, Mine
from game.model.events import Removed, Sighted, TileChanged, audience_of
from game.model.snapshots import Marker, Snapshot, Unit
from game.model.state import BattleState
from game.tactics.line_of_sight import lean_squares, line_to_square, occupied_squares

_FEW = 2
"""Up to this many tiles are quicker to test one by one."""


class MapMemory:
    def __init__(self, truth: BattleState, chronicle: Journal, visions: Mapping[int, Vision] | None = None) -> None:
        self._visions = {} if visions is None else visions
        self._truth, self._journal = truth, chronicle
        # For each side, what it remembers wrongly. None of it is in that side's sight.
        self._tiles: list[set[Square]] = [set() for _ in chronicle.views]
        self._markers: list[set[int]] = [set() for _ in chronicle.views]
        self._changed: Region = 0
        self._areas: dict[int, Region] = {}
        """Where tiles have changed, and where each marker has been, for ruling most of them out at once."""
        self._faces: dict[Square, list[Square]] = {}
        self._faces_of = truth.terrain
        self.blind = False
        """While the sides deploy, nobody sees anything."""

    def mark_changed(self, tiles: Collection[Square] = (), markers: Collection[int] = ()) -> None:
        """These have changed: tell each side that sees them now, and keep them in mind for the rest."""
        truth = self._truth
        area = truth.terrain.region(tiles)
        self._changed |= area
        area = truth.terrain.grow(area)
        for id in markers:
            for state in (truth, *self._journal.views):
                if marker := state.markers.get(id):
                    squares = marker.thing.squares if isinstance(marker.thing, Cloud) else [marker.square]
                    self._areas[id] = self._areas.get(id, 0) | truth.terrain.region(squares)
            area |= self._areas.get(id, 0)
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
            if (vision := self._visions.get(unit.id)) and not vision.touched & area:
                continue
            for side in truth.allies_of(unit.sheet.side):
                self._look(unit, side, self._tiles[side].intersection(tiles), self._markers[side].intersection(markers))

    def look(self, observers: Iterable[Unit]) -> None:
        terrain = self._truth.terrain
        for unit in observers:
            reach = self._visions[unit.id].touched if unit.id in self._visions else terrain.everywhere
            for side in self._truth.allies_of(unit.sheet.side):
                tiles = self._tiles[side]
                if len(tiles) > _FEW:
                    tiles = tiles.intersection(terrain.squares(terrain.grow(reach) & self._changed))
                self._look(unit, side, tiles, {id for id in self._markers[side] if reach & self._areas[id]})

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
            cloud = marker.thing if isinstance(marker.thing, Cloud) else None
            return sees_any(cloud.squares, cloud.nature == "darkness") if cloud else sees_any([marker.square])

        seen = sorted(square for square in tiles if sees_any(self._showing(square)))
        self._tell(side, seen, sorted(filter(sees_marker, markers)))

    def _tell(self, side: int, tiles: list[Square], markers: list[int]) -> None:
        truth = self._truth
        for square in tiles:
            self._tiles[side].remove(square)
            self._journal.tell(audience_of(side), TileChanged(square, truth.terrain[square], truth.damage[square]))
        for id in markers:
            real = truth.markers.get(id)
            self._markers[side].remove(id)
            self._journal.tell(audience_of(side), Sighted(self._as_seen(real, side)) if real else Removed(id))

    def _showing(self, square: Square) -> list[Square]:
        """A wall or door shows its face to whoever sees it, or the floor before it."""
        terrain = self._truth.terrain
        if terrain is not self._faces_of:
            self._faces, self._faces_of = {}, terrain
        if square not in self._faces:
            around = (beside(square, way) for way in DIRECTIONS[::2])
            self._faces[square] = [square, *(s for s in around if s in terrain and terrain[s] not in OPAQUE)]
        return self._faces[square]
