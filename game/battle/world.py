"""The true state of a battle. Systems change it only through here, so that no change goes untold."""

from typing import Any, TypeVar

from game.battle.entities import Entities
from game.battle.fog.projection import overheard, witnessed
from game.battle.journal import Journal
from game.battle.systems.sight import Lookout, Sight
from game.content.rulebooks import RulebookName
from game.content.schema.scenario import Scenario
from game.content.vocabulary import MAX_SIDES
from game.grid.geometry import Square
from game.grid.tiles import OPAQUE, SOLID, Tile
from game.model import events
from game.model.components import MARKER_KINDS, Cloud, Component, Fuse, MarkerData, Position, Thrower, kind_of
from game.model.copying import replace
from game.model.events import REFEREE, Changed, Cleared, Declared, Entry, Notice, NoticeName, Report, Roll, audience_of
from game.model.orders import Order
from game.model.snapshots import Marker, Snapshot, Unit
from game.model.state import BattleState
from game.rules.dice import Dice, Distribution
from game.rules.registry import rulebook_of
from game.rules.rolls import RollResult, RollTable

T = TypeVar("T")

FIRST_MARKER = 10_000


class World(BattleState):
    """The components live in `entities`; the inherited `units`, `vehicles` and `markers` are assembled from them."""

    def __init__(self, scenario: Scenario, rules: RulebookName, seed: int, journal: list[Entry]) -> None:
        super().__init__(scenario.field, scenario.catalogue, rules)
        self.book = rulebook_of(self)
        self.entities = Entities()
        self.dice = Dice(seed)
        self.chronicle = Journal(scenario, rules, journal)
        self.views = self.chronicle.views
        self.sight = Sight(self, self.chronicle)
        self._lookouts = [Lookout(self, self.sight, view, side) for side, view in enumerate(self.views)]
        self.scores = (0,) * len(self.views)
        self.misses: list[tuple[Square, Square]] = []

    def units_known_to(self, side: int) -> dict[int, Unit]:
        return self.views[side].units

    def roll(self, stage: Distribution[T]) -> T:
        return self.dice.roll(stage)

    def attempt(self, faces: RollTable) -> tuple[RollResult, Roll]:
        verdict = self.dice.roll(faces.stage)
        return verdict, faces.describe(verdict)

    def admit(self, piece: Snapshot) -> None:
        """Create an entity without a word to anyone."""
        self.entities.spawn(piece)
        self.place(self.entities.assemble(piece.id))

    def put(self, id: int, part: Component) -> None:
        self.put_together([(id, part)])

    def amend(self, id: int, shape: type[Component], **changes: Any) -> None:
        """Change some fields of a component, if the entity has it."""
        part = self.entities.get(id, shape)
        for name, value in changes.items():
            if part is not None and getattr(part, name) != value:
                self.put(id, replace(part, **changes))
                return

    def put_together(self, parts: list[tuple[int, Component]], dropping: tuple[tuple[int, type], ...] = ()) -> None:
        """Changes that nobody may see half done, such as a vehicle's step and its crew's."""
        facts: list[Changed | Cleared] = []
        for id, shape in dropping:
            if self.entities.get(id, shape) is not None:
                self.entities.drop(id, shape)
                facts.append(Cleared(id, kind_of(shape)))
        for id, part in parts:
            if self.entities.get(id, type(part)) != part:
                self.entities.put(id, part)
                facts.append(Changed(id, part))
        moved = []
        for id in {fact.id: None for fact in facts}:
            before, after = self.figure(id), self.entities.assemble(id)
            self.place(after)
            if _bearing_on_sight(before) != _bearing_on_sight(after):
                moved.append(id)
        if facts:
            self.sight.announce(facts, moved)

    def drop(self, id: int, shape: type) -> None:
        if self.entities.get(id, shape) is not None:
            self.put_together([], ((id, shape),))

    def add_marker(
        self, square: Square, thing: MarkerData, fuse: Fuse | None = None, source: Thrower | None = None
    ) -> int:
        # The id comes from the place and kind alone, so that it tells nothing of markers elsewhere.
        layer = self.terrain.width * self.terrain.height
        owner = getattr(thing, "side", 0)
        id = (
            FIRST_MARKER
            + (MARKER_KINDS.index(thing.kind) * MAX_SIDES + owner) * layer
            + square[1] * self.terrain.width
            + square[0]
        )
        while id in self.markers:
            id += len(MARKER_KINDS) * MAX_SIDES * layer
        self.admit(Marker(id, Position(square), thing, fuse, source))
        self._marker_changed(id, thing)
        return id

    def change_marker(self, id: int, thing: MarkerData) -> None:
        self.entities.put(id, thing)
        self.place(self.entities.assemble(id))
        self._marker_changed(id, thing)

    def delete_marker(self, id: int) -> None:
        thing = self.markers[id].thing
        self.entities.delete(id)
        self.remove_marker(id)
        self._marker_changed(id, thing)

    def _marker_changed(self, id: int, thing: MarkerData) -> None:
        self.chronicle.tell(REFEREE, events.Sighted(self.markers[id]) if id in self.markers else events.Removed(id))
        self.sight.survey.notice(markers=[id])
        if isinstance(thing, Cloud) and thing.nature in ("smoke", "darkness"):
            self.sight.look_again()

    def reshape(self, square: Square, tile: Tile, damage: int) -> None:
        before = self.terrain[square]
        if tile != before:
            self.terrain = self.terrain.changed({square: tile})
        self.damage[square] = damage
        self.chronicle.tell(REFEREE, events.TileChanged(square, tile, damage))
        # A door is seen to open before whoever stands behind it.
        self.sight.survey.notice(tiles=[square])
        if (tile in OPAQUE, tile in SOLID) != (before in OPAQUE, before in SOLID):
            self.sight.look_again(square)

    def proclaim(self, event: events.Event) -> None:
        self.chronicle.tell(self.chronicle.everyone, event)

    def tally(self) -> None:
        self.proclaim(events.Scored(self.scores, len(self.misses)))

    def report(self, report: Report) -> None:
        """Each side is told as much as it witnessed."""
        versions: dict[Report, int] = {report: REFEREE}
        for side, lookout in enumerate(self._lookouts):
            if version := witnessed(report, lookout):
                versions[version] = versions.get(version, 0) | audience_of(side)
        for version, audience in versions.items():
            self.chronicle.tell(audience, version)

    def deed(
        self, name: NoticeName, subject: int | None, text: str, roll: Roll | None = None, square: Square | None = None
    ) -> None:
        self.report(Notice(name, subject, text, square, roll))

    def confide(self, name: NoticeName, unit: Unit, text: str, roll: Roll | None = None) -> None:
        """A deed that only the unit's own side learns of."""
        self.chronicle.tell(REFEREE | audience_of(unit.side), Notice(name, unit.id, text, None, roll))

    def declare(self, order: Order) -> None:
        """Make an order known to its own side."""
        self.chronicle.tell(REFEREE | audience_of(self.units[order.unit].side), Declared(order))

    def disclose(self, orders: list[Order], side: int) -> None:
        """Show a side those of these orders that belong to enemies in its sight."""
        view = self.views[side]
        for order in orders:
            if order.unit in view.units and self.units[order.unit].side != side:
                seen = overheard(order, self._lookouts[side])
                if view.declared.get(order.unit) != seen:
                    self.chronicle.tell(audience_of(side), seen)


def _bearing_on_sight(figure: Snapshot | None) -> object:
    if not isinstance(figure, Unit):
        return figure and figure.position.square
    position = figure.position
    return position.square, position.prone, position.moving, figure.aboard, figure.health.fate, figure.awake
