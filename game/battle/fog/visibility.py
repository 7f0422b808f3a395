"""Fog of war: tells each side of changes that it sees, and of what comes into and leaves its sight."""

from collections.abc import Iterable, Sequence

from game.battle.ecs.scheduler import NEW, Scheduler
from game.battle.fog.memory import MapMemory
from game.battle.fog.patrol_lines import visible_patrol, with_awareness
from game.battle.fog.projection import as_seen
from game.battle.journal import Journal
from game.battle.requests import SightUpdate, Vision
from game.grid.geometry import Region, Square
from game.model.awareness import Awareness
from game.model.components import PRIVATE
from game.model.copying import replace
from game.model.events import REFEREE, Changed, Cleared, Lost, Sighted, audience_of
from game.model.extras import Extras
from game.model.mission import Carried
from game.model.snapshots import Figure, Unit
from game.model.state import BattleState
from game.tactics.line_of_sight import field_of_view


class FogOfWar:
    def __init__(self, truth: BattleState, journal: Journal, scheduler: Scheduler) -> None:
        self._truth, self._journal, self._scheduler = truth, journal, scheduler
        self._visions: dict[int, Vision] = {}
        self.memory = MapMemory(truth, journal, self._visions)
        self.seen_by: dict[int, set[int]] = {}
        """Each figure's `Vision.seen_by`, by id."""
        self._outlooks: dict[int, Region] = {}
        self._moved_bodies: set[int] = set()
        self._guards: set[int] = set()

    def rebuild(self) -> None:
        """Work out everything afresh, at the start of a battle or on resuming one."""
        truth = self._truth
        self.memory.mark_changed(truth.damage, {id for state in (truth, *self._journal.views) for id in state.markers})
        self._moved_bodies = {id for id, unit in truth.units.items() if unit.get(Carried)}
        self.add([*truth.vehicles, *truth.units])

    def end_deployment(self) -> None:
        """Each side learns what its units see from where they have been placed."""
        self.memory.blind = False
        self.rebuild()

    def add(self, ids: Iterable[int]) -> None:
        for id in ids:
            self._scheduler.entities.put(id, vision := Vision())
            self._visions[id], self.seen_by[id] = vision, vision.seen_by
            if id in self._truth.units and self._truth.units[id].get(Awareness) is not None:
                self._guards.add(id)
        self.refresh(roster_changed=True)

    def remove(self, id: int) -> None:
        del self._visions[id], self.seen_by[id]
        self._guards.discard(id)
        for watchers in self.seen_by.values():
            watchers.discard(id)
        self.refresh(roster_changed=True)

    def outlook(self, side: int) -> Region:
        """All the squares that a side and its allies see."""
        if self._truth.map.open_table:
            return self._truth.terrain.everywhere
        side = self._truth.team_of(side)
        if side not in self._outlooks:
            self._outlooks[side] = 0
            for unit in self._truth.units.values():
                if unit.keeps_watch and self._truth.team_of(unit.sheet.side) == side:
                    self._outlooks[side] |= field_of_view(self._truth, unit)
        return self._outlooks[side]

    def refresh(self, changed: Square | None = None, roster_changed: bool = False) -> None:
        """After the terrain or the air has changed. If only one square has, only views that reach it are rechecked."""
        update = SightUpdate(None, changed, roster_changed)
        flipped, rechecked = self._update_sight(update), set(update.rechecked)
        self._outlooks.clear()
        self._reconcile(self._visions if roster_changed and self._truth.map.open_table else [*rechecked, *flipped])
        self.memory.look(unit for id, unit in self._truth.units.items() if id in rechecked)
        self._clip_patrols()

    def announce(self, facts: Sequence[Changed | Cleared], moved: Sequence[int]) -> None:
        """Tell of new components to those who know their owners. `moved` may now see, or be seen, otherwise."""
        flipped = self._update_sight(SightUpdate(moved)) if moved else []
        units = [self._truth.units[id] for id in moved if id in self._truth.units]
        for unit in units:
            self._outlooks.pop(self._truth.team_of(unit.sheet.side), None)
        for fact in facts:
            added = fact.part.parts if isinstance(fact, Changed) and isinstance(fact.part, Extras) else ()
            if added and any(isinstance(part, Carried) for part in added):
                self._moved_bodies.add(fact.id)
            self._tell(fact)
        if moved:
            self._reconcile([*moved, *flipped])
            self.memory.look(units)
            self._clip_patrols()

    def observers(self, id: int) -> int:
        """The audience that sees a figure now."""
        figure, sides = self._truth.figure(id), range(len(self._journal.views))
        return REFEREE | sum(audience_of(side) for side in sides if figure and self._in_sight(figure, side))

    def _update_sight(self, update: SightUpdate) -> list[int]:
        # Who learns of the very next event depends on it, so it gets a tick of its own at once.
        self._scheduler.finish(iter([(NEW, update)]))
        return update.flipped

    def _tell(self, fact: Changed | Cleared) -> None:
        audience = self._audience(fact)
        if not (isinstance(fact, Changed) and fact.part.kind == "extras" and fact.id in self._guards):
            self._journal.tell(audience, fact)
            return
        versions = {fact: REFEREE}
        for side, view in enumerate(self._journal.views):
            if audience & audience_of(side):
                extras = self._visible_extras(self._truth.units[fact.id], side)
                # Being told the same again would show that the unseen part of its way has changed.
                if extras != view.units[fact.id].extras:
                    version = Changed(fact.id, extras)
                    versions[version] = versions.get(version, 0) | audience_of(side)
        for version, told in versions.items():
            self._journal.tell(told, version)

    def _visible_extras(self, unit: Unit, side: int) -> Extras:
        if not self._truth.hostile(unit.side, side):
            return unit.extras
        return visible_patrol(unit, lambda square: self._truth.terrain.has(self.outlook(side), square))

    def _sighted(self, figure: Figure, side: int) -> Sighted:
        if isinstance(figure, Unit) and figure.id in self._guards:
            figure = replace(figure, extras=self._visible_extras(figure, side))
        return Sighted(as_seen(figure, side))

    def _clip_patrols(self) -> None:
        """Sight has changed, and with it how much of each guard's way its enemies see."""
        for id in sorted(self._guards):
            guard = self._truth.units[id]
            for side, view in enumerate(self._journal.views):
                if (known := view.units.get(id)) and guard.get(Awareness) and self._truth.hostile(guard.side, side):
                    visible = replace(guard, extras=self._visible_extras(guard, side)).get(Awareness)
                    if (extras := with_awareness(known.extras, visible)) != known.extras:
                        self._journal.tell(audience_of(side), Changed(id, extras))

    def _audience(self, fact: Changed | Cleared) -> int:
        figure = self._truth.figure(fact.id)
        name = fact.part if isinstance(fact, Cleared) else fact.part.kind
        if isinstance(figure, Unit) and name in PRIVATE:
            return REFEREE | audience_of(figure.sheet.side)
        # Whoever saw it a moment ago sees what befalls it, but not where it goes out of sight.
        audience = REFEREE
        for side, view in enumerate(self._journal.views):
            known = fact.id in view.units or fact.id in view.vehicles
            if figure and figure.id in self._moved_bodies and _moved_unseen(view.figure(fact.id), figure):
                known = self._in_sight(figure, side)
            if figure and known and (name != "position" or self._in_sight(figure, side) or _settled(figure)):
                audience |= audience_of(side)
        return audience

    def _in_sight(self, figure: Figure, side: int) -> bool:
        allies, units = self._truth.allies_of(side), self._truth.units
        if isinstance(figure, Unit) and figure.sheet.side in allies:
            return True
        if self.memory.blind:
            return figure.side in allies
        return self._truth.map.open_table or any(units[id].sheet.side in allies for id in self.seen_by[figure.id])

    def _reconcile(self, ids: Iterable[int]) -> None:
        truth = self._truth
        # A vehicle comes into a view before its crew.
        figures = [f for id in sorted(set(ids), key=lambda id: (id in truth.units, id)) if (f := truth.figure(id))]
        for side, view in enumerate(self._journal.views):
            for figure in figures:
                known, in_sight = view.figure(figure.id), self._in_sight(figure, side)
                if in_sight and not known and not (isinstance(figure, Unit) and figure.departed):
                    self._journal.tell(audience_of(side), self._sighted(figure, side))
                elif known and not in_sight and not _settled(known):
                    self._journal.tell(audience_of(side), Lost(figure.id))
        for id in sorted(self._moved_bodies & truth.units.keys()) if self._moved_bodies else ():
            self._reconcile_body(truth.units[id])

    def _reconcile_body(self, body: Unit) -> None:
        """A side that did not see a body lifted keeps it where it lay, until it sees that square or the body."""
        for side, view in enumerate(self._journal.views):
            if (known := view.units.get(body.id)) and _moved_unseen(known, body):
                if self._in_sight(body, side):
                    self._journal.tell(audience_of(side), self._sighted(body, side))
                elif self._truth.terrain.has(self.outlook(side), known.square) and known.square != body.square:
                    self._journal.tell(audience_of(side), Lost(body.id))


class SideWitness:
    """What one side knows of and sees, for projecting events."""

    def __init__(self, truth: BattleState, sight: FogOfWar, view: BattleState, side: int) -> None:
        self._truth, self._sight, self._view, self._side = truth, sight, view, side

    def knows(self, id: int | None) -> bool:
        return id in self._view.units or id in self._view.vehicles or id in self._view.markers

    def sees(self, square: Square | None) -> bool:
        return square is not None and self._truth.terrain.has(self._sight.outlook(self._side), square)


def _settled(figure: Figure) -> bool:
    """Wrecks and those past help change no more unless they are carried, so a side keeps them on its map."""
    if not isinstance(figure, Unit):
        return figure.wrecked
    return figure.health.fate == "escaped" or (figure.health.fate in ("out", "dead") and not figure.get(Carried))


def _moved_unseen(known: Figure | None, body: Figure) -> bool:
    return known is not None and _settled(known) and not _settled(body)
