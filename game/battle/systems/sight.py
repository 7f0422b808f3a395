"""Keeps track of who sees whom, and tells each side of what comes into and leaves its sight."""

from collections.abc import Iterable, Sequence

from game.battle.chronicle import Chronicle
from game.battle.projection import as_seen
from game.battle.systems.survey import Survey
from game.grid.geometry import Region, Square
from game.model.events import REFEREE, Changed, Cleared, Lost, Sighted, audience_of
from game.model.field import Field
from game.model.parts import PRIVATE
from game.model.pieces import Figure, Marker, Unit
from game.model.view import View
from game.tactics.sighting import body, leans, outlook, sees

Eyes = tuple[tuple[Square, ...], tuple[Square, ...]]
"""A figure's own squares, and those that it leans to."""


class Lookout:
    """One side's means of witnessing things, good until something next changes."""

    def __init__(self, truth: Field, view: View) -> None:
        self._truth, self._view = truth, view
        self._outlook: Region | None = None

    def knows(self, id: int | None) -> bool:
        return id in self._view.units or id in self._view.vehicles or id in self._view.markers

    def sees(self, square: Square | None) -> bool:
        if self._outlook is None:
            self._outlook = 0
            for unit in self._truth.units.values():
                if unit.side == self._view.side and unit.awake:
                    self._outlook |= outlook(self._truth, unit)
        return square is not None and self._truth.terrain.has(self._outlook, square)


class Sight:
    def __init__(self, truth: Field, chronicle: Chronicle) -> None:
        self._truth, self._chronicle = truth, chronicle
        self.seen_by: dict[int, set[int]] = {}
        """For each figure, the units that see it: enemies only, but anyone for a vehicle."""
        self._eyes: dict[int, Eyes] = {}
        self._survey = Survey(truth, chronicle)

    def open_eyes(self) -> None:
        """Work out everything afresh, at the start of a battle or on resuming one."""
        truth = self._truth
        figures: list[Figure] = [*truth.vehicles.values(), *truth.units.values()]
        self.seen_by = {figure.id: set() for figure in figures}
        self._survey.notice(truth.damage, {id for field in (truth, *self._chronicle.views) for id in field.markers})
        self.look_again()

    def look_again(self, changed: Square | None = None) -> None:
        """After the ground or the air has changed; if only at one square, lines far from it stand."""
        truth = self._truth
        figures: list[Figure] = [*truth.vehicles.values(), *truth.units.values()]
        self._eyes = {figure.id: (body(truth, figure), leans(truth, figure)) for figure in figures}
        for place, figure in enumerate(figures):
            others = figures[:place]
            self._pair(figure, _across(figure.square, changed, others) if changed else others)
        self._reconcile(figure.id for figure in figures)
        self._survey.look(truth.units.values())

    def announce(self, facts: Sequence[Changed | Cleared], moved: Sequence[int]) -> None:
        """Tell of new components to those who see them both before and after; `moved` may now see or show otherwise."""
        truth, flipped = self._truth, list(moved)
        figures = [figure for id in moved if (figure := truth.figure(id))]
        for figure in figures:
            self._eyes[figure.id] = body(truth, figure), leans(truth, figure)
        for figure in figures:
            flipped += self._pair(figure, (*truth.vehicles.values(), *truth.units.values()))
        for fact in facts:
            self._chronicle.tell(self._audience(fact), fact)
        if moved:
            self._reconcile(flipped)
            self._survey.look(figure for figure in figures if isinstance(figure, Unit))

    def _audience(self, fact: Changed | Cleared) -> int:
        figure = self._truth.figure(fact.id)
        if isinstance(figure, Unit) and (fact.part if isinstance(fact, Cleared) else fact.part.kind) in PRIVATE:
            return REFEREE | audience_of(figure.side)
        # Whoever saw it a moment ago sees what befalls it, but not where it goes out of sight.
        audience, steps = REFEREE, isinstance(fact, Changed) and fact.part.kind == "position"
        for side, view in enumerate(self._chronicle.views):
            known = view.figure(fact.id)
            if figure and known and (not steps or self._in_sight(figure, side) or _settled(figure)):
                audience |= audience_of(side)
        return audience

    def _in_sight(self, figure: Figure, side: int) -> bool:
        if isinstance(figure, Unit) and figure.sheet.side == side:
            return True
        units = self._truth.units
        return any(units[id].sheet.side == side for id in self.seen_by[figure.id])

    def _pair(self, figure: Figure, others: Iterable[Figure]) -> list[int]:
        """Decide afresh whether it and each of the others see each other. Gives the others that it gained or lost."""
        truth, flipped = self._truth, []
        clear, eyes, seen_by = truth.terrain.clear_line, self._eyes, self.seen_by
        hazy = truth.map.visibility or "smoke" in truth.clouds or "darkness" in truth.clouds
        own, outs = eyes[figure.id]
        unit = figure if isinstance(figure, Unit) else None
        for other in others:
            rival = other if isinstance(other, Unit) else None
            if (unit and rival and unit.sheet.side == rival.sheet.side) or not (unit or rival):
                continue
            theirs, their_outs = eyes[other.id]
            linked = False
            for a in own:
                for b in theirs + their_outs:
                    linked = linked or clear(a, b)
            for a in outs:
                for b in theirs:
                    linked = linked or clear(a, b)
            if linked and rival and rival.awake and (not hazy or sees(truth, rival, figure)):
                seen_by[figure.id].add(other.id)
            else:
                seen_by[figure.id].discard(other.id)
            watching = bool(linked and unit and unit.awake and (not hazy or sees(truth, unit, other)))
            if watching != (figure.id in seen_by[other.id]):
                seen_by[other.id] ^= {figure.id}
                flipped.append(other.id)
        return flipped

    def _reconcile(self, ids: Iterable[int]) -> None:
        truth = self._truth
        # A vehicle comes into a view before its crew.
        figures = [f for id in sorted(set(ids), key=lambda id: (id in truth.units, id)) if (f := truth.figure(id))]
        for side, view in enumerate(self._chronicle.views):
            for figure in figures:
                known, in_sight = view.figure(figure.id), self._in_sight(figure, side)
                gone = isinstance(figure, Unit) and figure.health.fate == "escaped"
                if in_sight and not known and not gone:
                    self._chronicle.tell(audience_of(side), Sighted(as_seen(figure, side)))
                elif known and not in_sight and not _settled(known):
                    self._chronicle.tell(audience_of(side), Lost(figure.id))

    def tile_changed(self, square: Square, kind_changed: bool) -> None:
        # A door is seen to open before whoever stands behind it.
        self._survey.notice(tiles=[square])
        if kind_changed:
            self.look_again(square)

    def marker_changed(self, id: int, air_changed: bool) -> None:
        self._survey.notice(markers=[id])
        if air_changed:
            self.look_again()

    def reveal(self, side: int, marker: Marker) -> None:
        self._survey.reveal(side, marker)


def _settled(figure: Figure) -> bool:
    """Wrecks and those past help never change again, so a side that has seen them keeps them on its map."""
    return figure.health.fate in ("out", "dead", "escaped") if isinstance(figure, Unit) else figure.wrecked


def _across(start: Square, changed: Square, others: list[Figure]) -> list[Figure]:
    """Those whose lines from `start` could pass the changed square, allowing for leans and wide vehicles."""
    (x, y), (cx, cy), slack = start, changed, 2
    return [
        other
        for other in others
        if (min(x, (there := other.position.square)[0]) - slack <= cx <= max(x, there[0]) + slack)
        and min(y, there[1]) - slack <= cy <= max(y, there[1]) + slack
    ]
