"""Common knowledge: a journal of only what all of several sides saw, which they can watch together."""

from collections.abc import Callable, Iterable, Sequence

from game.battle.fog.marked_ground import visible_ground
from game.battle.fog.patrol_lines import visible_patrol
from game.battle.fog.projection import as_seen, settled, visible_initiative, witnessed
from game.grid.geometry import Square
from game.model import events
from game.model.copying import replace
from game.model.events import REFEREE, Entry, Event, Report, audience_of
from game.model.extras import is_public
from game.model.snapshots import Marker, Snapshot, Unit
from game.model.talents import Mark
from game.model.view import View
from game.tactics.line_of_sight import side_field_of_view

_NOBODY = -1
"""A side that owns nothing, and so learns only a piece's public components."""


class CommonJournal:
    """`entries` fold into a view with no side. It is built from the sides' own views, so it can hold no more."""

    def __init__(self, blank_view: Callable[[int | None], View], sides: Sequence[int]) -> None:
        self.entries: list[Entry] = []
        self.view = blank_view(None)
        self.read = 0
        """How many entries of the battle's journal have been taken in."""
        self._views = [blank_view(side) for side in sides]
        self._all = sum(map(audience_of, sides))

    def extend(self, journal: Iterable[Entry]) -> None:
        for entry in journal:
            self.read += 1
            for view in self._views:
                view.fold((entry,))
            if (event := self._common_part(*entry)) is not None:
                self.entries.append(Entry(REFEREE, event))
                self.view.apply(event)

    def knows(self, id: int | None) -> bool:
        """A body or a wreck counts only while all see where it lies."""
        piece = _piece(self.view, id)
        return piece is not None and (isinstance(piece, Marker) or not settled(piece) or self.sees(piece.square))

    def _holds(self, id: int) -> bool:
        return _piece(self.view, id) is not None

    def sees(self, square: Square | None) -> bool:
        return square is not None and all(view.terrain.has(side_field_of_view(view), square) for view in self._views)

    def _common_part(self, audience: int, event: Event) -> Event | None:
        told_all = audience & self._all == self._all
        match event:
            case events.Sighted(Marker(thing=Mark()) as marker) if audience & self._all:
                return self._common_ground(marker.id)
            case events.Sighted(piece):
                agreed = all(_same_place(_piece(view, piece.id), piece) for view in self._views)
                if isinstance(piece, Unit):
                    piece = replace(piece, extras=visible_patrol(piece, self.sees))
                return events.Sighted(as_seen(piece, _NOBODY)) if agreed and audience & self._all else None
            case events.Lost(id):
                return event if audience & self._all and self._holds(id) else None
            case events.Removed(id):
                gone = all(_piece(view, id) is None for view in self._views)
                return event if gone and self._holds(id) else None
            case events.Changed(id, part) if part.kind == "extras" and id in self.view.units:
                return self._common_extras(id) if audience & self._all else None
            case events.Changed(id, part):
                return event if told_all and self._holds(id) and is_public(part.kind) else None
            case events.Cleared(id, name):
                return event if told_all and self._holds(id) and is_public(name) else None
            case events.TileChanged(square, tile, damage):
                agreed = all((view.terrain[square], view.damage.get(square)) == (tile, damage) for view in self._views)
                return event if agreed else None
            case events.Initiative(groups):
                return self._common_initiative(groups) if audience & REFEREE else None
            case events.Declared() | events.Prompted():
                return None
        # A notice may be one side's secret although all see its subject. Other reports hide only what is unseen.
        if not told_all and audience & REFEREE and isinstance(event, Report) and not isinstance(event, events.Notice):
            return witnessed(event, self)
        return event if told_all and (audience & REFEREE or not isinstance(event, Report)) else None

    def _common_ground(self, id: int) -> Event | None:
        """The squares of a mark that all have seen."""
        known = (view.markers.get(id) for view in self._views)
        marks = [marker.thing for marker in known if marker and isinstance(marker.thing, Mark)]
        if len(marks) < len(self._views) or len({(mark.talent, mark.turn, mark.wave) for mark in marks}) > 1:
            return None
        least = min(marks, key=lambda mark: len(mark.squares))
        common = visible_ground(id, least, lambda square: all(square in mark.squares for mark in marks))
        return events.Sighted(common) if common and common != self.view.markers.get(id) else None

    def _common_extras(self, id: int) -> Event | None:
        """Each side is told its own part of a guard's way, one side after another."""
        known = [view.units.get(id) for view in self._views]
        first, *others = (unit and visible_patrol(unit, self.sees) for unit in known)
        agreed = all(other == first for other in others)
        return events.Changed(id, first) if first and agreed and first != self.view.units[id].extras else None

    def _common_initiative(self, groups: tuple[events.Group, ...]) -> Event:
        versions = zip(*(visible_initiative(groups, view).groups for view in self._views), strict=True)
        least = (min(known, key=lambda group: (not group.hidden, group.surprised)) for known in versions)
        return events.Initiative(tuple(least))


def _same_place(known: Snapshot | None, piece: Snapshot) -> bool:
    """A side may remember a body where it no longer lies, or a marker as it no longer is."""
    if isinstance(known, Marker) and isinstance(piece, Marker) and known.thing != piece.thing:
        return False
    return known is not None and known.position == piece.position


def _piece(view: View, id: int | None) -> Snapshot | None:
    return None if id is None else view.figure(id) or view.markers.get(id)
