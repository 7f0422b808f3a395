"""The keys of a demo script."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool, model_validator

from game.content.errors import did_you_mean
from game.content.io.names import canonical, quoted
from game.content.maps.schema import AnyCase, Compass, Name, Place, Table, Title
from game.content.rulebooks import RulebookName
from game.content.schema.vocabulary import MOST_SIDES, Few, Level, Metres, Percent, Positive
from game.grid.geometry import Square
from game.match.battle_result import EVENT_KINDS
from game.model.events import NoticeName
from game.model.orders import FeatName, Gait
from game.records.schema import MOST_SEED

MOST_ENTRIES = 2000
LONGEST_CAPTION = 300
MOVES = ("to", "spring", "drive", "ram")
ACTIONS = (
    "fire", "watch", "cover", "demolish", "throw", "launch", "plant", "strike", "reload", "aid", "pick_up", "work",
    "perform", "board", "leave", "door", "feat",
)  # fmt: skip
_GUNS = ("fire", "watch", "cover")
_EXPLOSIVES = ("throw", "launch", "plant")
_GOES_WITH = {
    **dict.fromkeys(("via", "gait"), ("to",)),
    **dict.fromkeys(("shots", "burst", "aimed"), ("fire",)),
    **dict.fromkeys(("item", "count"), _EXPLOSIVES),
    "speed": ("drive", "ram"),
    "weapon": (*_GUNS, "demolish", "strike", "reload", "throw"),
    "power": (*_GUNS, "demolish"),
    "least": _GUNS,
    "fuse": ("throw", "plant"),
    "style": ("strike",),
    "target": ("perform",),
}
_HAPPENINGS = {canonical(name): name for name in (*get_args(NoticeName), *EVENT_KINDS)}


def _listed(value: object) -> object:
    return value if isinstance(value, list) else [value]


def _mark(value: object) -> str | Square:
    match value:
        case str():
            return value
        case [int(x), int(y)] if type(x) is type(y) is int:
            return x, y
    raise ValueError(f"must be a square written as [x, y], or a name in quotes, not {quoted(value)}")


def _happening(name: str) -> str:
    if name not in _HAPPENINGS:
        raise ValueError(f"there is no event called {quoted(name)}{did_you_mean(name, _HAPPENINGS.values())}")
    return _HAPPENINGS[name]


Mark = Annotated[Any, AfterValidator(_mark)]
"""A square, or the name of whoever stands there when the time comes."""
Who = Annotated[str, Field(min_length=1, max_length=200)]
Words = Annotated[str, Field(max_length=LONGEST_CAPTION), AfterValidator(str.strip)]
Entries = Annotated[list[Any], Field(max_length=MOST_ENTRIES, default_factory=list)]


class Heading(Table):
    """The lists are read entry by entry, so that one fault hides no other."""

    kind: Annotated[Literal["demo", "script"], AnyCase]
    title: Title = ""
    description: Words = ""
    map: str
    rulebook: Annotated[RulebookName | None, AnyCase] = None
    seed: Annotated[int, Field(strict=True, ge=-MOST_SEED, le=MOST_SEED)] = 0
    bots: Annotated[tuple[Name, ...], Field(max_length=MOST_SIDES)] = ()
    orders: Entries
    captions: Entries
    camera: Entries


class Step(Table):
    """One order as a script words it."""

    turn: Annotated[tuple[Positive, ...], BeforeValidator(_listed), Field(min_length=1, max_length=100)]
    unit: Who
    why: Words = ""
    wait: StrictBool = False

    to: Place | None = None
    via: Annotated[tuple[Place, ...], Field(max_length=20)] = ()
    gait: Annotated[Gait | None, AnyCase] = None
    prone: StrictBool | None = None
    spring: Place | None = None
    drive: Place | None = None
    ram: Who | None = None
    speed: Metres | None = None
    face: Compass | None = None

    fire: Annotated[tuple[Who, ...], BeforeValidator(_listed), Field(max_length=20)] = ()
    watch: StrictBool = False
    cover: Mark = None
    demolish: Place | None = None
    throw: Mark = None
    launch: Mark = None
    plant: Place | None = None
    strike: Who | None = None
    reload: StrictBool = False
    aid: Who | None = None
    pick_up: Place | None = None
    work: Who | None = None
    perform: Name = ""
    board: Who | None = None
    leave: Place | None = None
    door: Place | None = None
    feat: Annotated[FeatName | None, AnyCase] = None

    weapon: Name = ""
    shots: Few | None = None
    power: Few | None = None
    burst: StrictBool = False
    aimed: StrictBool = False
    least: Percent = 0
    item: Name = ""
    fuse: Level | None = None
    count: Few = 1
    style: Annotated[Literal["blow", "wrestle", "disarm"], AnyCase] = "blow"
    target: Who | None = None

    def given(self, *keys: str) -> list[str]:
        return [key for key in keys if getattr(self, key)]

    @model_validator(mode="after")
    def _one_of_each(self) -> Self:
        for what, keys in (("move", self.given(*MOVES)), ("action", self.given(*ACTIONS))):
            if len(keys) > 1:
                raise ValueError(f"an order has one {what}, and this has {' and '.join(keys)}")
        for setting, owners in _GOES_WITH.items():
            if setting in self.model_fields_set and not self.given(*owners):
                raise ValueError(f"{setting} goes with {' or '.join(owners)}")
        if self.prone is not None and self.given("spring", "drive", "ram"):
            raise ValueError("prone goes with a move on foot, or stands alone")
        if self.wait == bool(self.given(*MOVES, *ACTIONS) or self.face is not None or self.prone is not None):
            raise ValueError("give a move, a facing or an action; or else wait = true, alone")
        return self


class Caption(Table):
    """Shown at the first event that fits its claim, and never if there is none. With no claim, as its turn begins."""

    text: Annotated[Words, Field(min_length=1)]
    turn: Positive | None = None
    shows: Annotated[Name, AfterValidator(_happening)] | None = None
    unit: Who | None = None
    target: Who | None = None
    hit: StrictBool | None = None

    @model_validator(mode="after")
    def _has_a_moment(self) -> Self:
        if self.shows is None and (self.turn is None or self.unit or self.target or self.hit is not None):
            raise ValueError('say which event it shows, such as shows = "ram"; or give only a turn and a text')
        return self


class Framing(Table):
    """Where the camera looks as a turn begins."""

    turn: Positive
    look: Mark = None
    zoom: Annotated[float, Field(strict=True, ge=0.25, le=4)] | None = None
