"""Fog of war: tells each side of changes that it sees, and of what comes into and leaves its sight."""

from collections.abc import Iterable, Sequence
from functools import partial

from game.battle.ecs.entities import Entities
from game.battle.fog.memory import MapMemory
from game.battle.fog.patrol_lines import visible_patrol, with_awareness
from game.battle.fog.projection import as_seen, settled
from game.battle.fog.vision import Vision
from game.battle.journal import Journal
from game.battle.requests import SightDirty
from game.grid.geometry import Region, Square
from game.model.awareness import Awareness
from game.model.components import Position
from game.model.copying import replace
from game.model.events import REFEREE, Changed, Cleared, Entry, Lost, Sighted, audience_of
from game.model.extras import Extras, is_public
from game.model.mission import Carried
from game.model.snapshots import Figure, Unit
from game.model.state import BattleState
from game.tactics.line_of_sight import field_of_view, is_hazy, line_to_square

_FEW = 24
"""Up to this many figures, rechecking one is cheaper than a sweep to find whether a changed tile affects it."""
_WORTH_AN_OUTLOOK = 100


class FogOfWar:
    def __init__(self, truth: BattleState, journal: Journal, entities: Entities) -> None:
        self._truth, self._journal, self._entities = truth, journal, entities
        self.visions: dict[int, Vision] = {}
        """Each figure's component, by id."""
        self.flipped: set[int] = set()
        """The figures that have gained or lost a watcher since the sides were last told."""
        self.memory = MapMemory(truth, journal, self.visions)
        self._rivals: dict[int | None, list[tuple[int, Vision]]] = {}
        self._outlooks: dict[int | None, Region] = {}
        self._asked = 0
        """Squares asked about since anything moved."""
        self._moved_bodies: set[int] = set()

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
            unit = self._truth.units.get(id)
            self.visions[id] = (
                Vision(self._truth.team_of(unit.side), self._team(unit.side)) if unit else Vision(None, 0)
            )
            self._entities.put(id, self.visions[id])
            self.mark(id)
        self._rivals.clear()

    def remove(self, id: int) -> None:
        del self.visions[id]
        self.flipped.discard(id)
        for vision in self.visions.values():
            vision.seen_by.discard(id)
            vision.linked.discard(id)
        self._rivals.clear()
        self.refresh()

    def rivals(self, team: int | None) -> list[tuple[int, Vision]]:
        """The figures that one of this team looks out for, or is looked for by."""
        if team not in self._rivals:
            self._rivals[team] = [(id, vision) for id, vision in self.visions.items() if vision.team != team]
        return self._rivals[team]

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

    def sees(self, side: int, square: Square) -> bool:
        """As `outlook`, by single lines for as long as those are cheaper."""
        truth, team = self._truth, self._truth.team_of(side)
        self._asked += 1
        if team in self._outlooks or self._asked > _WORTH_AN_OUTLOOK or truth.map.open_table:
            return truth.terrain.has(self.outlook(side), square)
        if square not in truth.terrain:
            return False
        hazy, clear = is_hazy(truth), truth.terrain.clear_line
        for id, vision in self.visions.items():
            if vision.team == team and (unit := truth.units[id]).keeps_watch:
                if not vision.eyes:
                    seen = line_to_square(truth, unit, square) is not None
                elif vision.view:
                    seen = truth.terrain.has(vision.view, square)
                else:
                    seen = any(clear(eye, square) for eye in vision.eyes)
                if seen and (not hazy or line_to_square(truth, unit, square)):
                    return True
        return False

    def mark(self, id: int) -> None:
        """A figure may now see, or be seen, otherwise."""
        vision = self.visions[id]
        vision.eyes, vision.view, vision.lines_tested = (), 0, 0
        self._outlooks.pop(vision.team, None)
        self._asked = 0
        if self._entities.get(id, SightDirty) is None:
            self._entities.put(id, SightDirty())

    def refresh(self, changed: Square | None = None) -> None:
        """After the terrain or the air has changed. If only one square has, only views that reach it are rechecked."""
        terrain = self._truth.terrain
        # A tile also decides where its neighbours can lean.
        around = terrain.grow(terrain.bit(changed)) if changed else terrain.everywhere
        for id, vision in self.visions.items():
            if changed and not vision.view and len(self.visions) > _FEW:
                vision.sweep(terrain)
            if not vision.view or vision.touched & around:
                self.mark(id)
        self._outlooks.clear()

    def refresh_beside(self, changed: Square) -> None:
        """After a change that neither opens nor blocks a line, and so bears only on where its neighbours lean."""
        around = self._truth.terrain.grow(self._truth.terrain.bit(changed))
        for id, vision in self.visions.items():
            if self._truth.terrain.region(vision.body) & around:
                self.mark(id)

    def announce(self, fact: Changed | Cleared) -> None:
        """Tell of a change to those who know its owner. If that hangs on sight, the sides wait for `publish`."""
        if Carried in self._entities.present and _adds(fact, Carried):
            self._moved_bodies.add(fact.id)
        place = len(self._journal.entries)
        self._journal.entries.append(Entry(REFEREE, fact))
        if dirty := self._entities.get(fact.id, SightDirty):
            dirty.changes.append((place, fact))
        else:
            self._widen(place, fact)

    def publish(self, moved: Sequence[tuple[int, tuple[SightDirty, Position, Vision]]]) -> None:
        """Once sight is up to date: tell each side of the changes, comings and goings that it sees."""
        self.flipped.update([id for id, _ in moved])
        for id in self.flipped:
            self.visions[id].observers = self._observers(id)
        for id, (dirty, position, _) in moved:
            self._entities.drop(id, SightDirty)
            for place, fact in dirty.changes:
                # A square on which it stood for less than a tick was seen by nobody.
                step = fact.part if isinstance(fact, Changed) else None
                if not isinstance(step, Position) or step.square == position.square:
                    self._widen(place, fact)
        self._reconcile(self.flipped)
        self.flipped.clear()
        for id, _ in moved:
            if self.visions[id].looking:
                self.memory.look(self._truth.units[id], self.visions[id].eyes)
        if Awareness in self._entities.present:
            self._clip_patrols()

    def _team(self, side: int | None) -> int:
        return 0 if side is None else sum(map(audience_of, self._truth.allies_of(side)))

    def _observers(self, id: int) -> int:
        vision = self.visions[id]
        if self.memory.blind:
            return REFEREE | (vision.allies or self._team(self._truth.vehicles[id].side))
        audience = self._journal.everyone if self._truth.map.open_table else REFEREE | vision.allies
        for watcher in vision.seen_by:
            audience |= self.visions[watcher].allies
        return audience

    def _widen(self, place: int, fact: Changed | Cleared) -> None:
        """Enemies get their own version of a guard's way."""
        audience = self._audience(fact)
        guarding = Awareness in self._entities.present and _adds(fact, Awareness)
        for side, view in enumerate(self._journal.views) if guarding else ():
            guard = self._truth.units[fact.id]
            if audience & audience_of(side) and self._truth.hostile(guard.side, side):
                audience ^= audience_of(side)
                # Being told the same again would show that the unseen part of its way has changed.
                if (extras := self._visible_extras(guard, side)) != view.units[fact.id].extras:
                    self._journal.tell(audience_of(side), Changed(fact.id, extras))
        self._journal.widen(place, audience)

    def _visible_extras(self, unit: Unit, side: int) -> Extras:
        if not self._truth.hostile(unit.side, side):
            return unit.extras
        return visible_patrol(unit, partial(self.sees, side))

    def _sighted(self, figure: Figure, side: int) -> Sighted:
        if isinstance(figure, Unit) and figure.get(Awareness) is not None:
            figure = replace(figure, extras=self._visible_extras(figure, side))
        return Sighted(as_seen(figure, side))

    def _clip_patrols(self) -> None:
        """Sight has changed, and with it how much of each guard's way its enemies see."""
        for id in self._entities.having(Awareness):
            guard = self._truth.units[id]
            for side, view in enumerate(self._journal.views):
                if (known := view.units.get(id)) and self._truth.hostile(guard.side, side):
                    visible = replace(guard, extras=self._visible_extras(guard, side)).get(Awareness)
                    if (extras := with_awareness(known.extras, visible)) != known.extras:
                        self._journal.tell(audience_of(side), Changed(id, extras))

    def _audience(self, fact: Changed | Cleared) -> int:
        id, name, seeing = fact.id, _field(fact), self.visions[fact.id].observers
        figure = self._truth.units.get(id) or self._truth.vehicles[id]
        if not is_public(name):
            return REFEREE | audience_of(figure.side)
        # Whoever saw it a moment ago sees what befalls it, but not where it goes out of sight.
        audience = REFEREE
        for bit, view in self._journal.readers:
            if known := view.units.get(id) or view.vehicles.get(id):
                audience |= bit & seeing if id in self._moved_bodies and _moved_unseen(known, figure) else bit
        return audience if name != "position" or audience & seeing == audience or settled(figure) else audience & seeing

    def _reconcile(self, ids: set[int]) -> None:
        truth = self._truth
        # A vehicle comes into a view before its crew.
        for id in sorted(sorted(ids), key=truth.units.__contains__) if len(ids) > 1 else ids:
            figure, seeing = truth.units.get(id) or truth.vehicles[id], self.visions[id].observers
            for side, (bit, view) in enumerate(self._journal.readers):
                known = view.units.get(id) or view.vehicles.get(id)
                if seeing & bit and not known and not (isinstance(figure, Unit) and figure.departed):
                    self._journal.tell(bit, self._sighted(figure, side))
                elif known and not seeing & bit and not settled(known):
                    self._journal.tell(bit, Lost(id))
        for id in sorted(self._moved_bodies & truth.units.keys()) if self._moved_bodies else ():
            self._reconcile_body(truth.units[id])

    def _reconcile_body(self, body: Unit) -> None:
        """A side that did not see a body lifted keeps it where it lay, until it sees that square or the body."""
        for side, view in enumerate(self._journal.views):
            if (known := view.units.get(body.id)) and _moved_unseen(known, body):
                if self.visions[body.id].observers & audience_of(side):
                    self._journal.tell(audience_of(side), self._sighted(body, side))
                elif self.sees(side, known.square) and known.square != body.square:
                    self._journal.tell(audience_of(side), Lost(body.id))


class SideWitness:
    """What one side knows of and sees, for projecting events."""

    def __init__(self, sight: FogOfWar, view: BattleState, side: int) -> None:
        self._sight, self._view, self._side = sight, view, side

    def knows(self, id: int | None) -> bool:
        """A body or a wreck stays on the map, but what befalls it is known only while it is in sight."""
        figure = None if id is None else self._view.units.get(id) or self._view.vehicles.get(id)
        if figure is None:
            return id in self._view.markers
        vision = self._sight.visions.get(figure.id)
        return not settled(figure) or bool(vision and vision.observers & audience_of(self._side))

    def sees(self, square: Square | None) -> bool:
        return square is not None and self._sight.sees(self._side, square)


def _adds(fact: Changed | Cleared, shape: type) -> bool:
    return type(fact) is Changed and type(fact.part) is Extras and any(type(part) is shape for part in fact.part.parts)


def _field(fact: Changed | Cleared) -> str:
    return fact.part if isinstance(fact, Cleared) else fact.part.kind


def _moved_unseen(known: Figure | None, body: Figure) -> bool:
    return known is not None and settled(known) and not settled(body)
