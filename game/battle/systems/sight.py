"""Keeps track of who sees whom, and tells each side of what comes into and leaves its sight."""

from collections.abc import Iterable, Sequence

from game.battle.fog.memory import MapMemory
from game.battle.fog.projection import as_seen
from game.battle.journal import Journal
from game.grid.geometry import Region, Square
from game.model.components import PRIVATE
from game.model.events import REFEREE, Changed, Cleared, Lost, Sighted, audience_of
from game.model.snapshots import Figure, Unit
from game.model.state import BattleState
from game.tactics.line_of_sight import field_of_view, lean_squares, occupied_squares, sees

Eyes = tuple[tuple[Square, ...], tuple[Square, ...]]
"""A figure's own squares; and those with the ones that it leans to."""
_SLACK = 2
"""How far a lean or a wide vehicle can carry a line from a figure's square."""


class Sight:
    def __init__(self, truth: BattleState, chronicle: Journal) -> None:
        self._truth, self._chronicle = truth, chronicle
        self.survey = MapMemory(truth, chronicle)
        self.seen_by: dict[int, set[int]] = {}
        """For each figure, the units that see it: enemies only, but anyone for a vehicle."""
        self._eyes: dict[int, Eyes] = {}
        self._rivals: dict[int, list[int]] = {}
        """For each figure, all that it could see or be seen by."""
        self._outlooks: dict[int, Region] = {}

    def open_eyes(self) -> None:
        """Work out everything afresh, at the start of a battle or on resuming one."""
        truth = self._truth
        self._rivals = {id: list(truth.units) for id in truth.vehicles}
        for id, unit in truth.units.items():
            self._rivals[id] = [
                *truth.vehicles,
                *(other.id for other in truth.units.values() if other.side != unit.side),
            ]
        self.seen_by = {id: set() for id in self._rivals}
        self.survey.notice(truth.damage, {id for field in (truth, *self._chronicle.views) for id in field.markers})
        self.look_again()

    def outlook(self, side: int) -> Region:
        """All the squares that a side sees."""
        if side not in self._outlooks:
            self._outlooks[side] = 0
            for unit in self._truth.units.values():
                if unit.sheet.side == side and unit.awake:
                    self._outlooks[side] |= field_of_view(self._truth, unit)
        return self._outlooks[side]

    def look_again(self, changed: Square | None = None) -> None:
        """After the ground or the air has changed; if only at one square, lines far from it stand."""
        self._outlooks.clear()
        figures = self._refocus(self._rivals)
        for figure in figures:
            others = [id for id in self._rivals[figure.id] if id < figure.id]
            self._pair(figure, self._across(figure.square, changed, others) if changed else others)
        self._reconcile(self._rivals)
        self.survey.look(self._truth.units.values())

    def announce(self, facts: Sequence[Changed | Cleared], moved: Sequence[int]) -> None:
        """Tell of new components to those who know their owners. `moved` may now see, or be seen, otherwise."""
        figures, flipped = self._refocus(moved) if moved else [], list(moved)
        for figure in figures:
            flipped += self._pair(figure, self._rivals[figure.id])
        for fact in facts:
            self._chronicle.tell(self._audience(fact), fact)
        if moved:
            units = [figure for figure in figures if isinstance(figure, Unit)]
            for unit in units:
                self._outlooks.pop(unit.sheet.side, None)
            self._reconcile(flipped)
            self.survey.look(units)

    def _refocus(self, ids: Iterable[int]) -> list[Figure]:
        truth = self._truth
        figures = [figure for id in ids if (figure := truth.figure(id))]
        for figure in figures:
            own = occupied_squares(truth, figure)
            self._eyes[figure.id] = own, own + lean_squares(truth, figure)
        return figures

    def _across(self, start: Square, changed: Square, others: list[int]) -> list[int]:
        """Those whose lines from `start` could pass the changed square."""
        eyes = self._eyes
        for axis in (0, 1):
            low, high = changed[axis] - _SLACK, changed[axis] + _SLACK
            if start[axis] < low:
                others = [id for id in others if eyes[id][0][0][axis] >= low]
            elif start[axis] > high:
                others = [id for id in others if eyes[id][0][0][axis] <= high]
        return others

    def _audience(self, fact: Changed | Cleared) -> int:
        figure = self._truth.figure(fact.id)
        name = fact.part if isinstance(fact, Cleared) else fact.part.kind
        if isinstance(figure, Unit) and name in PRIVATE:
            return REFEREE | audience_of(figure.sheet.side)
        # Whoever saw it a moment ago sees what befalls it, but not where it goes out of sight.
        audience = REFEREE
        for side, view in enumerate(self._chronicle.views):
            known = fact.id in view.units or fact.id in view.vehicles
            if figure and known and (name != "position" or self._in_sight(figure, side) or _settled(figure)):
                audience |= audience_of(side)
        return audience

    def _in_sight(self, figure: Figure, side: int) -> bool:
        if isinstance(figure, Unit) and figure.sheet.side == side:
            return True
        units = self._truth.units
        return side in [units[id].sheet.side for id in self.seen_by[figure.id]]

    def _pair(self, figure: Figure, others: list[int]) -> list[int]:
        """Decide afresh whether it and each of the others see each other. Gives those that it gained or lost."""
        truth, id, flipped = self._truth, figure.id, []
        clear, eyes, seen_by = truth.terrain.clear_line, self._eyes, self.seen_by
        hazy = truth.map.visibility or "smoke" in truth.clouds or "darkness" in truth.clouds
        (own, both), watchers = eyes[id], seen_by[id]
        outs, unit = both[len(own) :], truth.units.get(id)
        looking = unit is not None and unit.awake
        for other in others:
            # This runs for every rival after every step, which is why it spells out what `sees` does in clear air.
            theirs, their_both = eyes[other]
            linked = False
            for a in own:
                for b in their_both:
                    linked = linked or clear(a, b)
            for a in outs:
                for b in theirs:
                    linked = linked or clear(a, b)
            if not linked:
                watchers.discard(other)
                if id in seen_by[other]:
                    seen_by[other].remove(id)
                    flipped.append(other)
                continue
            rival = truth.units.get(other)
            if rival and rival.awake and (not hazy or sees(truth, rival, figure)):
                watchers.add(other)
            else:
                watchers.discard(other)
            watching = bool(unit and looking and (not hazy or sees(truth, unit, rival or truth.vehicles[other])))
            if watching != (id in seen_by[other]):
                seen_by[other] ^= {id}
                flipped.append(other)
        return flipped

    def _reconcile(self, ids: Iterable[int]) -> None:
        truth = self._truth
        # A vehicle comes into a view before its crew.
        figures = [f for id in sorted(set(ids), key=lambda id: (id in truth.units, id)) if (f := truth.figure(id))]
        for side, view in enumerate(self._chronicle.views):
            for figure in figures:
                known, in_sight = view.figure(figure.id), self._in_sight(figure, side)
                if in_sight and not known and not (isinstance(figure, Unit) and figure.health.fate == "escaped"):
                    self._chronicle.tell(audience_of(side), Sighted(as_seen(figure, side)))
                elif known and not in_sight and not _settled(known):
                    self._chronicle.tell(audience_of(side), Lost(figure.id))


class Lookout:
    """One side as a witness."""

    def __init__(self, truth: BattleState, sight: Sight, view: BattleState, side: int) -> None:
        self._truth, self._sight, self._view, self._side = truth, sight, view, side

    def knows(self, id: int | None) -> bool:
        return id in self._view.units or id in self._view.vehicles or id in self._view.markers

    def sees(self, square: Square | None) -> bool:
        return square is not None and self._truth.terrain.has(self._sight.outlook(self._side), square)


def _settled(figure: Figure) -> bool:
    """Wrecks and those past help never change again, so a side that has seen them keeps them on its map."""
    return figure.health.fate in ("out", "dead", "escaped") if isinstance(figure, Unit) else figure.wrecked
