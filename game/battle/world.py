"""The world: the true state of a battle. All changes go through here, so that each is written to the journal."""

from collections.abc import Iterable, Sequence
from hashlib import shake_256
from typing import Any, TypeVar

from game.battle.ecs.entities import BATTLE, Entities
from game.battle.ecs.scheduler import Scheduler
from game.battle.fog.projection import as_seen, visible_order, witnessed
from game.battle.fog.visibility import FogOfWar, SideWitness
from game.battle.journal import Journal
from game.battle.mission_script import MissionScript
from game.battle.requests import AimDirty, FieldOfFire, Hit, Hits
from game.content.rulebooks import RulebookName
from game.content.schema.scenario import Scenario
from game.content.vocabulary import MAX_SIDES
from game.grid.geometry import Square
from game.grid.tiles import OPAQUE, Tile
from game.model import events
from game.model.components import (
    MARKER_KINDS,
    Cloud,
    DeclaredOrder,
    Fuse,
    Held,
    HeldShots,
    Inventory,
    MarkerData,
    Motion,
    Position,
    Thrower,
    TurnLog,
    TurnState,
)
from game.model.copying import replace
from game.model.events import (
    REFEREE,
    Changed,
    Cleared,
    Declared,
    Entry,
    Notice,
    NoticeDetail,
    NoticeName,
    Report,
    audience_of,
)
from game.model.extras import REGISTERED
from game.model.mission import Carrying, MissionEvent
from game.model.orders import Order
from game.model.rolls import Roll
from game.model.snapshots import Figure, Marker, Snapshot, Unit, components_of, with_component
from game.model.state import BattleState
from game.model.talents import Mark
from game.rules.dice import Dice, Distribution
from game.rules.registry import rulebook_of
from game.rules.rolls import RollResult, RollTable

T = TypeVar("T")

FIRST_MARKER = 10_000
_UNSEEING = frozenset({TurnState, TurnLog, Inventory, HeldShots, DeclaredOrder, Motion})
"""The components that change often, and have no bearing on sight."""


class World(BattleState):
    """The components live in `entities`; the inherited `units`, `vehicles` and `markers` are snapshots of them."""

    def __init__(self, scenario: Scenario, rules: RulebookName, seed: int, journal: list[Entry]) -> None:
        super().__init__(scenario.field, scenario.catalogue, rules)
        self.rulebook = rulebook_of(self)
        self.entities = Entities()
        self.dice = Dice(seed)
        self.journal = Journal(scenario, rules, journal)
        self.views = self.journal.views
        self.fog = FogOfWar(self, self.journal, self.entities)
        self._witnesses = [SideWitness(self.fog, view, side) for side, view in enumerate(self.views)]
        self.script = MissionScript(scenario, self.journal)
        self.misses: list[tuple[Square, Square]] = []
        self.moves = 0
        """Counts the changes to who stands where."""
        with self.entities.active():
            self.entities.create(*[self.script] if scenario.triggers else [], id=BATTLE)
        self.scheduler = Scheduler(self.entities, self)

    def close(self) -> None:
        """Only the journal and views are of use afterwards."""
        self.entities.close()
        # These point back at the world, which would leave all of a battle to the garbage collector.
        del self.fog, self.scheduler, self._witnesses

    def units_known_to(self, side: int) -> dict[int, Unit]:
        return self.views[side].units

    def knows(self, side: int, id: int | None) -> bool:
        """Whether a side would learn what this figure does now."""
        return self._witnesses[side].knows(id)

    def roll(self, stage: Distribution[T]) -> T:
        return self.dice.roll(stage)

    def attempt(self, faces: RollTable) -> tuple[RollResult, Roll]:
        verdict = self.dice.roll(faces.stage)
        return verdict, faces.describe(verdict)

    def add_entity(self, piece: Snapshot) -> None:
        """Create an entity, and tell nobody."""
        self.entities.create(*components_of(piece), id=piece.id)
        self.place(piece)
        self._aim_changed(piece.id)

    def spawn(self, *figures: Figure) -> None:
        """Bring units and vehicles into the battle. Each side learns of those that it sees."""
        for figure in figures:
            self.add_entity(figure)
            self.journal.tell(REFEREE, events.Sighted(figure))
            for side in () if figure.side is None else self.allies_of(figure.side):
                self.journal.tell(audience_of(side), events.Sighted(as_seen(figure, side)))
        self.moves += 1
        self.fog.add(figure.id for figure in figures)

    def despawn(self, id: int) -> None:
        """Take a unit or vehicle out of the battle, with those aboard it. Sides that see it learn of that."""
        for unit in list(self.units.values()):
            if unit.aboard and unit.aboard.vehicle == id:
                self.despawn(unit.id)
            elif unit.held and unit.held.by == id:
                self.drop(unit.id, Held)
        self.journal.tell(self.fog.visions[id].observers | REFEREE, events.Removed(id))
        self.entities.delete(id)
        self.remove(id)
        self.moves += 1
        self.fog.remove(id)

    def hit(self, id: int, hit: Hit) -> None:
        """Leave a hit for the damage processors."""
        if hits := self.entities.get(id, Hits):
            hits.pending.append(hit)
        else:
            self.entities.put(id, Hits([hit]))

    def put(self, id: int, part: object) -> None:
        self.put_all(((id, part),))

    def update(self, id: int, shape: type, **changes: Any) -> None:
        """Change some fields of a component, if the entity has it."""
        part: Any = self.entities.get(id, shape)
        for name, value in changes.items():
            if part is not None and getattr(part, name) != value:
                self.put(id, replace(part, **changes))
                return

    def put_all(self, parts: Sequence[tuple[int, Any]], dropping: tuple[tuple[int, type], ...] = ()) -> None:
        """Changes that nobody may see half done, such as a vehicle's step and its crew's."""
        facts: list[Changed | Cleared] = []
        for id, shape in dropping:
            if self.entities.get(id, shape) is not None:
                self.entities.drop(id, shape)
                facts.append(self._mirror(id, shape, None))
        for id, part in parts:
            self._store(id, part, facts)
            if type(part) is Position and (burden := self.entities.get(id, Carrying)):
                # Whoever is carried goes where the carrier goes, however that is moved.
                self._store(burden.unit, Position(part.square, part.facing, prone=True), facts)
        for fact in facts:
            self.fog.announce(fact)

    def _store(self, id: int, part: object, facts: list[Changed | Cleared]) -> None:
        if self.entities.get(id, type(part)) != part:
            self.entities.put(id, part)
            facts.append(self._mirror(id, type(part), part))

    def _mirror(self, id: int, shape: type, part: object) -> Changed | Cleared:
        """Bring the figure's snapshot up to date, and give the change as an event."""
        before = self.units.get(id) or self.vehicles[id]
        self.place(after := with_component(before, shape, part))
        if shape not in _UNSEEING and _sight_state(before) != _sight_state(after):
            self.moves += 1
            self.fog.mark(id)
        if shape is HeldShots or (shape is Position and self.entities.get(id, FieldOfFire) is not None):
            self._aim_changed(id)
        field: Any = REGISTERED[shape].field
        return Cleared(id, field) if (value := getattr(after, field)) is None else Changed(id, value)

    def _aim_changed(self, id: int) -> None:
        self.entities.drop(id, FieldOfFire)
        self.entities.drop(id, AimDirty)
        if (held := self.entities.get(id, HeldShots)) and held.alert:
            self.entities.put(id, AimDirty())

    def drop(self, id: int, shape: type) -> None:
        self.put_all((), ((id, shape),))

    def add_marker(
        self, square: Square, thing: MarkerData, fuse: Fuse | None = None, source: Thrower | None = None
    ) -> int:
        # The id comes from the place and kind alone, so that it tells nothing of markers elsewhere.
        layer = self.terrain.width * self.terrain.height
        owner, place = getattr(thing, "side", 0), square[1] * self.terrain.width + square[0]
        if isinstance(thing, Mark):
            # It may be known without its square, which can be where its maker hides.
            place = int.from_bytes(shake_256(f"{self.dice.seed}:{self.turn}:{place}".encode()).digest(4)) % layer
        id = FIRST_MARKER + (MARKER_KINDS.index(thing.kind) * MAX_SIDES + owner) * layer + place
        while id in self.markers:
            id += len(MARKER_KINDS) * MAX_SIDES * layer
        self.add_entity(Marker(id, Position(square), thing, fuse, source))
        self._marker_changed(id, thing)
        return id

    def change_marker(self, id: int, thing: MarkerData) -> None:
        self.entities.put(id, thing)
        self.place(replace(self.markers[id], thing=thing))
        self._marker_changed(id, thing)

    def delete_marker(self, id: int) -> None:
        thing = self.markers[id].thing
        self.entities.delete(id)
        self.remove(id)
        self._marker_changed(id, thing)

    def _marker_changed(self, id: int, thing: MarkerData) -> None:
        self.journal.tell(REFEREE, events.Sighted(self.markers[id]) if id in self.markers else events.Removed(id))
        self.fog.memory.mark_changed(markers=[id])
        if isinstance(thing, Cloud) and thing.nature in ("smoke", "darkness"):
            self.fog.refresh()

    def set_tile(self, square: Square, tile: Tile, damage: int) -> None:
        before = self.terrain[square]
        if tile != before:
            self.terrain = self.terrain.changed({square: tile})
        self.damage[square] = damage
        self.journal.tell(REFEREE, events.TileChanged(square, tile, damage))
        # A door is seen to open before whoever stands behind it.
        self.fog.memory.mark_changed(tiles=[square])
        if tile == before:
            return
        if Tile.LAMP in (tile, before):
            self.fog.refresh()
        elif (tile in OPAQUE) != (before in OPAQUE):
            self.fog.refresh(square)
        else:
            self.fog.refresh_beside(square)

    def broadcast(self, event: events.Event) -> None:
        self.journal.tell(self.journal.everyone, event)

    def tell_teams(self, sides: Iterable[int], event: MissionEvent) -> None:
        """A change to the mission, which only these sides and their allies learn of."""
        self.mission = self.mission.after(event)
        self.journal.tell(REFEREE | sum({audience_of(ally) for side in sides for ally in self.allies_of(side)}), event)

    def broadcast_scores(self) -> None:
        self.broadcast(events.Scored(self.scores, len(self.misses)))

    def report(self, report: Report) -> None:
        """Each side is told as much as it witnessed."""
        # Lists, since hashing a report costs more than comparing it with the one or two others.
        versions, audiences = [report], [REFEREE]
        for side, witness in enumerate(self._witnesses):
            if (version := witnessed(report, witness)) in versions:
                audiences[versions.index(version)] |= audience_of(side)
            elif version:
                versions.append(version)
                audiences.append(audience_of(side))
        for version, audience in zip(versions, audiences, strict=True):
            self.journal.tell(audience, version)

    def notify(self, name: NoticeName, subject: int | None, detail: NoticeDetail | None = None, **values: Any) -> None:
        self.report(Notice(name, subject, detail, **values))

    def tell_side(self, name: NoticeName, unit: Unit, detail: NoticeDetail | None = None, **values: Any) -> None:
        """A notice that only the unit's own side learns of."""
        self.journal.tell(REFEREE | audience_of(unit.side), Notice(name, unit.id, detail, **values))

    def declare(self, order: Order) -> None:
        """Make an order known to its own side and its allies."""
        allies = self.allies_of(self.units[order.unit].side)
        self.journal.tell(REFEREE | sum(map(audience_of, allies)), Declared(order))

    def reveal_orders(self, orders: list[Order], side: int) -> None:
        """Show a side those of these orders that belong to enemies in its sight."""
        view = self.views[side]
        for order in orders:
            if self.knows(side, order.unit) and self.hostile(self.units[order.unit].side, side):
                seen = visible_order(order, self._witnesses[side])
                if view.declared.get(order.unit) != seen:
                    self.journal.tell(audience_of(side), seen)


def _sight_state(figure: Figure) -> object:
    if not isinstance(figure, Unit):
        return figure.position.square
    position = figure.position
    return position.square, position.prone, position.moving, figure.aboard, figure.health.fate, figure.keeps_watch
