"""Battle state: the battlefield as it is, or as one side knows it. Tactics work from either."""

from collections.abc import Iterable

from game.content.rulebooks import RulebookName
from game.content.schema.catalogue import Catalogue
from game.content.schema.scenario import Battlefield, goals_by_key
from game.content.vocabulary import CloudKind
from game.grid.geometry import Region, Square
from game.grid.light import lamplight
from game.model.components import Cloud
from game.model.mission import MissionState
from game.model.snapshots import Figure, Marker, Snapshot, Unit, Vehicle


class BattleState:
    def __init__(self, battlefield: Battlefield, catalogue: Catalogue, rules: RulebookName) -> None:
        self.map = battlefield
        self.catalogue = catalogue
        self.numbers = catalogue.numbers
        self.rules = rules
        self.terrain = battlefield.terrain
        self.damage: dict[Square, int] = {}
        """Structure points that walls, doors and cover have lost."""
        self.units: dict[int, Unit] = {}
        """The fallen too."""
        self.vehicles: dict[int, Vehicle] = {}
        self.markers: dict[int, Marker] = {}
        self.clouds: dict[CloudKind, Region] = {}
        self.turn = 0
        self.scores = (0,) * len(battlefield.sides)
        self.mission = MissionState(goals_by_key(battlefield.goals))
        sides = range(len(battlefield.sides))
        self._teams: dict[int | None, int] = {side: battlefield.team_of(side) for side in sides}
        self._allies = tuple(map(battlefield.allies_of, sides))

    def figure(self, id: int) -> Figure | None:
        return self.units.get(id) or self.vehicles.get(id)

    def hostile(self, side: int | None, other: int | None) -> bool:
        """Whether two sides fight each other. Compare sides with `==` only to ask who controls or owns something."""
        return side != other and self._teams.get(side, side) != self._teams.get(other, other)

    def team_of(self, side: int) -> int:
        """A side's team, named by the first side in it: so the side itself, if it has no allies."""
        return self._teams[side]

    def allies_of(self, side: int) -> tuple[int, ...]:
        """All the sides of its team, itself included."""
        return self._allies[side]

    def units_known_to(self, side: int) -> dict[int, Unit]:
        """The units that a side can see. A view can only offer those that it sees itself."""
        return self.units

    def crew(self, vehicle: int) -> list[Unit]:
        """Those aboard, by seat."""
        seated = {u.aboard.seat: u for u in self.units.values() if u.aboard and u.aboard.vehicle == vehicle}
        return [seated[seat] for seat in sorted(seated)]

    def vehicle_of(self, unit: Unit) -> Vehicle | None:
        return self.vehicles.get(unit.aboard.vehicle) if unit.aboard else None

    def size_of(self, figure: Figure) -> int:
        """Squares across: of a vehicle, of the one that a unit is aboard, or 1 on foot."""
        vehicle = figure if isinstance(figure, Vehicle) else self.vehicle_of(figure)
        return vehicle.chassis.size if vehicle else 1

    def occupant(self, square: Square) -> Figure | None:
        """The unit on foot, vehicle or wreck that takes up a square."""
        for unit in self.units.values():
            if unit.position.square == square and unit.on_foot:
                return unit
        return next((vehicle for vehicle in self.vehicles.values() if square in vehicle.squares), None)

    def units_on(self, squares: set[Square] | None) -> Iterable[Unit]:
        """Given None, all of them."""
        units = self.units.values()
        return units if squares is None else [unit for unit in units if unit.position.square in squares]

    def in_cloud(self, nature: CloudKind, square: Square) -> bool:
        return nature in self.clouds and self.terrain.has(self.clouds[nature], square)

    @property
    def vacuum(self) -> Region:
        return self.terrain.open_to_void if self.map.ship else 0

    @property
    def lit(self) -> Region:
        """The squares that lamps show at any distance. Lamps count only at night."""
        if self.map.weather != "night":
            return 0
        return lamplight(self.map.terrain, self.terrain, self.numbers.ground.lamp_radius)

    def structure_left(self, square: Square) -> int:
        """The structure points that a square has left; 0 if there is nothing to break."""
        name = self.terrain[square].id
        return (self.map.structure.get(name) or self.numbers.structure.get(name, 0)) - self.damage.get(square, 0)

    def place(self, piece: Snapshot) -> None:
        if isinstance(piece, Unit):
            self.units[piece.id] = piece
        elif isinstance(piece, Vehicle):
            self.vehicles[piece.id] = piece
        else:
            self.markers[piece.id] = piece
            self._gather_clouds()

    def remove(self, id: int) -> None:
        if not (self.units.pop(id, None) or self.vehicles.pop(id, None)):
            del self.markers[id]
            self._gather_clouds()

    def _gather_clouds(self) -> None:
        self.clouds = {}
        for marker in self.markers.values():
            if isinstance(cloud := marker.thing, Cloud):
                self.clouds[cloud.nature] = self.clouds.get(cloud.nature, 0) | self.terrain.region(cloud.squares)
