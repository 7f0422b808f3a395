"""Scenario: a battle's starting setup, made of the public battlefield and the hidden forces."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from game.content.io.names import canonical
from game.content.rulebooks import DEFAULT_RULEBOOK, RulebookName
from game.content.schema.catalogue import Catalogue, Squad, Trooper
from game.content.schema.goal_forms import GOAL_FORMS, GoalForm, GoalKind
from game.content.schema.phrases import Phrases
from game.content.schema.triggers import Area, Name, Trigger
from game.content.vocabulary import (
    MAX_SIDES,
    MAX_UNITS,
    OMIT_EMPTY,
    OMIT_NONE,
    BotLevel,
    Count,
    Definition,
    HouseRule,
    MapSquare,
    Metres,
    Positive,
    SideIndex,
    Signed,
    Skill,
    SmallCount,
    Theme,
)
from game.grid.geometry import Direction, Square
from game.grid.terrain import Terrain, terrain_of
from game.grid.tiles import BREAKABLE

STANDARD_GRAVITY, MIN_GRAVITY, MAX_GRAVITY = 100, 10, 400

TeamNumber = Annotated[int, Field(strict=True, ge=1, le=MAX_SIDES)]

FIRST_VEHICLE = 5000
IDS_A_SIDE = 1000
"""Ids come in a block for each side, so that one's own tell nothing of the size of another's force."""


class Side(Definition):
    name: str
    starts: Annotated[tuple[MapSquare, ...], Field(min_length=1)]
    """Units take these in order; the rest spread to the nearest free squares."""
    facing: Direction | None = None
    """By default, towards the middle of the map."""
    ambushed: bool = False
    team: Annotated[TeamNumber | None, OMIT_NONE] = None
    """Sides with the same number are allies. A side without one fights alone."""
    deploy: Annotated[tuple[MapSquare, ...], OMIT_EMPTY] = ()
    """The squares on which it may place its forces."""
    bot: Annotated[BotLevel | None, OMIT_NONE] = None
    """Who plays it when neither a person nor another bot is chosen."""


class Task(Definition):
    """A long action at a map object. A unit works on it from its square or one in reach."""

    title: str
    object: Literal["console", "safe", "bomb"]
    at: MapSquare
    skill: Skill = "technician"
    successes: SmallCount = 1
    shifts: Signed = 0
    """One success against a hard number is `successes = 1` with shifts well below 0."""
    side: SideIndex | None = None
    """Who may work on it; anyone if not given. Each team's successes count apart."""
    opens: tuple[MapSquare, ...] = ()
    """Locked doors that open when it is done."""
    explosive: str = ""
    deadline: Count = 0
    """A bomb's `explosive` goes off at the end of this turn unless the task is done."""
    turns: SmallCount = 1
    """Turns of unbroken work for each roll."""


Names = Annotated[tuple[Name, ...], Field(max_length=MAX_UNITS), OMIT_EMPTY]


class Goal(Definition):
    """A way to win, for the team of `side`. Being the last team standing always is one, and needs no entry."""

    kind: GoalKind
    title: str
    side: SideIndex | None = None
    squares: tuple[MapSquare, ...] = ()
    count: Positive = 1
    otherwise: SideIndex | None = None
    """Who wins once this goal cannot be met, or is still unmet at the turn limit."""
    name: Annotated[Name, OMIT_EMPTY] = ""
    """What triggers and other goals call it; by default, its title."""
    targets: Names = ()
    """Names of units, tasks, items or a vehicle type. They narrow `break-out`, `escort` and `tasks`."""
    points: Annotated[tuple[Area, ...], Field(max_length=20), OMIT_EMPTY] = ()
    hold: Annotated[Count, OMIT_EMPTY] = 0
    required: Annotated[bool | None, OMIT_NONE] = None
    """True: one of several that must all be met. False: optional. None: it wins by itself."""
    after: Names = ()
    """The goals to be met, and tasks to be done, before it counts."""

    def model_post_init(self, _: object) -> None:
        # A record's goal may bear its kind's own title too.
        self.form.title_for(self.targets)

    @property
    def key(self) -> str:
        return canonical(self.name or self.title)

    @property
    def form(self) -> GoalForm:
        return GOAL_FORMS[self.kind]

    def names(self, name: str) -> bool:
        """Whether this is one of its targets."""
        return bool(self.targets) and canonical(name) in map(canonical, self.targets)

    def tasks_in(self, field: "Battlefield") -> list[int]:
        """The tasks that count towards it."""
        team = field.allies_of(self.side) if self.side is not None and self.side < len(field.sides) else None
        return [
            index
            for index, task in enumerate(field.tasks)
            if (team is None or task.side in (None, *team)) and (not self.targets or self.names(task.title))
        ]

    def structures_in(self, field: "Battlefield") -> list[Square]:
        """Those of its squares on which something can be destroyed."""
        return [square for square in self.squares if field.terrain[square] in BREAKABLE]


def goals_by_key(goals: Iterable[Goal]) -> dict[str, Goal]:
    """Goals may share a title, and then the later ones get a suffix."""
    keyed: dict[str, Goal] = {}
    for goal in goals:
        key = goal.key
        while key in keyed:
            key += "+"
        keyed[key] = goal
    return keyed


class Label(Definition):
    """The name of a place, written on the map."""

    at: MapSquare
    text: Name


class Exit(Definition):
    """Where a side may withdraw, in place of its own edge of the map."""

    side: SideIndex
    squares: Area


class Battlefield(Definition):
    """The map and its goals: what every side knows from the start."""

    name: str
    title: str
    briefing: str = ""
    rows: tuple[str, ...]
    """Tile characters only: start digits have become the ground or floor round them."""
    theme: Theme = "town"
    rules: RulebookName = DEFAULT_RULEBOOK
    visibility: Positive | None = None
    weather: Literal["clear", "night", "fog", "dust"] = "clear"
    """The look of the air, and at night lamps count. `visibility` limits sight."""
    gravity: Annotated[int, Field(strict=True, ge=MIN_GRAVITY, le=MAX_GRAVITY)] = STANDARD_GRAVITY
    """In hundredths of a g."""
    ship: bool = False
    initiative: Literal["side", "unit"] | None = None
    """Who rolls for the initiative; by default as the rulebook has it."""
    turn_limit: Positive
    structure: dict[str, Positive] = Field(default_factory=dict)
    sides: Annotated[tuple[Side, ...], Field(min_length=2, max_length=MAX_SIDES)]
    goals: tuple[Goal, ...] = ()
    tasks: tuple[Task, ...] = ()
    labels: Annotated[tuple[Label, ...], OMIT_EMPTY] = ()
    exits: Annotated[tuple[Exit, ...], OMIT_EMPTY] = ()
    withdrawal: Annotated[bool, Field(exclude_if=bool)] = True
    """Whether units may leave the battle by their own edge."""
    door_bars: Annotated[bool, OMIT_EMPTY] = False
    """Whether units may bar its doors."""
    house: Annotated[tuple[HouseRule, ...], OMIT_EMPTY] = ()
    """The house rules in force. The players choose them, never the map."""
    open_table: Annotated[bool, OMIT_EMPTY] = False
    """Every side knows every unit and tile, as on a real table. The players choose it, never the map."""

    @cached_property
    def terrain(self) -> Terrain:
        return terrain_of(self.rows)

    def team_of(self, side: int) -> int:
        """A side's team, named by the first side in it."""
        team = self.sides[side].team
        return side if team is None else next(index for index, each in enumerate(self.sides) if each.team == team)

    def allies_of(self, side: int) -> tuple[int, ...]:
        """All the sides of its team, itself included."""
        return tuple(other for other in range(len(self.sides)) if self.team_of(other) == self.team_of(side))

    def team_name(self, side: int) -> str:
        """The names of all the sides in its team: `Rangers and Militia`."""
        *others, last = (self.sides[ally].name for ally in self.allies_of(side))
        return f"{', '.join(others)} and {last}" if others else last

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The sides of each team, in the order of the teams' numbers. A lone side goes by its own number."""
        firsts = {self.team_of(side) for side in range(len(self.sides))}
        return tuple(map(self.allies_of, sorted(firsts, key=lambda side: (self.sides[side].team or side + 1, side))))


class ParkedVehicle(Definition):
    type: str
    at: MapSquare
    """Its top left square."""
    heading: Direction = Direction.EAST
    speed: Metres = 0
    side: SideIndex | None = None
    crew: Count = 0
    """How many of the side's units start aboard, the best pilot driving."""


class LaidMine(Definition):
    type: str
    at: MapSquare
    side: SideIndex


class MapUnit(Definition):
    """One of the map's own units, which is there whichever squads are chosen."""

    side: SideIndex
    trooper: Trooper


class PlacedItem(Definition):
    """What lies on the map at the start: gear of the catalogue, or else a mission's object, known by its title."""

    at: MapSquare
    gear: str = ""
    title: Name = ""
    count: SmallCount = 1
    hidden: bool = False
    """It is known only once it is seen."""


class Scenario(Definition):
    field: Battlefield
    squads: tuple[Squad, ...]
    """One for each side."""
    vehicles: tuple[ParkedVehicle, ...] = ()
    mines: tuple[LaidMine, ...] = ()
    catalogue: Catalogue
    units: Annotated[tuple[MapUnit, ...], Field(max_length=MAX_UNITS), OMIT_EMPTY] = ()
    briefings: Annotated[tuple[str, ...], OMIT_EMPTY] = ()
    """By side, what only that side reads; empty if no side has any. Kept apart from `field`, which is public."""
    hidden_goals: Annotated[tuple[Goal, ...], OMIT_EMPTY] = ()
    """Each is told to its own team when it is revealed."""
    triggers: Annotated[tuple[Trigger, ...], OMIT_EMPTY] = ()
    items: Annotated[tuple[PlacedItem, ...], OMIT_EMPTY] = ()
    phrases: Phrases = ()

    @property
    def goals(self) -> dict[str, Goal]:
        """The public goals and then the hidden ones, by key."""
        return goals_by_key(self.field.goals + self.hidden_goals)

    @property
    def is_mission(self) -> bool:
        """Whether things happen on the map, or wait there unseen, beyond two squads that meet."""
        return bool(self.triggers or self.units or self.hidden_goals) or any(
            map(self.hides_squad, range(len(self.squads)))
        )

    def hides_squad(self, side: int) -> bool:
        """Whether the map has placed any of a side's squad or set it on guard, which is a mission's secret."""
        return any(unit.at or unit.unaware or unit.patrol for unit in self.squads[side].units)

    def troopers(self, side: int) -> dict[int, Trooper]:
        """The units that a side starts with, by the ids that they get: its squad, then the map's own."""
        first, own = side * IDS_A_SIDE + 1, (unit.trooper for unit in self.units if unit.side == side)
        return dict(enumerate(self.squads[side].units, first)) | dict(enumerate(own, first + MAX_UNITS))
