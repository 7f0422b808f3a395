"""The schema of a demo script."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool, create_model, model_validator

from game.content.errors import did_you_mean
from game.content.io.names import canonical, quoted
from game.content.maps.schema import AnyCase, DirectionField, NameField, SquareField, TitleField, TomlTable
from game.content.rulebooks import RulebookName
from game.content.vocabulary import MAX_SIDES, Level, Metres, Percent, Positive, SmallCount
from game.grid.geometry import Square
from game.match.event_kinds import EVENT_KINDS
from game.model.action import ID_ROLES, Action, ActionField, fields_of
from game.model.events import NoticeName
from game.model.mission import Handled
from game.model.orders import Gait
from game.model.talents import TalentStage
from game.records.schema import MAX_SEED
from game.tactics.actions import ACTIONS as ACTION_KINDS

MAX_SCRIPT_ENTRIES = 2000
MAX_CAPTION_LENGTH = 300
MOVES = ("to", "spring", "drive", "ram")
_OWN_WORDING = ("fire", "throw", "launch", "pick-up", "take", "timed-blow")
"""The kinds of action that a script words in a way of their own. The keys of the rest follow from their fields."""


def _keys_of(key: str, shape: type[Action]) -> dict[str, ActionField]:
    """The action's own key gives what it aims at, or else its first field that has no default."""
    needed = sorted((part for part in fields_of(shape) if part.required), key=lambda part: part.name != shape.aims_at)
    return {key if part in needed[:1] else part.name: part for part in fields_of(shape) if part.name != "topple"}


SHAPES = {kind.replace("-", "_"): shape for kind, shape in ACTION_KINDS.items() if kind not in _OWN_WORDING}
FIELDS = {key: _keys_of(key, shape) for key, shape in SHAPES.items()}
"""For each action's key, the field that each key of its step fills."""
ACTIONS = ("fire", "throw", "launch", *SHAPES, "pick_up", "topple", "timed_blow")
_SETTINGS = {
    "to": ("via", "gait"),
    **dict.fromkeys(("drive", "ram"), ("speed",)),
    "fire": ("shots", "burst", "aimed", "weapon", "power", "least"),
    "throw": ("item", "count", "weapon", "fuse"),
    "launch": ("item", "count"),
    **{key: tuple(name for name in parts if name != key) for key, parts in FIELDS.items()},
    "timed_blow": ("weapon",),
}
_GOES_WITH = {
    name: [key for key in _SETTINGS if name in _SETTINGS[key]] for names in _SETTINGS.values() for name in names
}
_DEEDS = (*get_args(NoticeName), *get_args(Handled.__annotations__["name"]))
_EVENT_NAMES = {
    canonical(name): name for name in (*_DEEDS, *EVENT_KINDS, *get_args(TalentStage), "suspicious", "alert")
}
_BOOKKEEPING = ("bookmark", "blast_forecast", "changed", "cleared", "lost", "prompted", "trigger_stopped")
"""Events that a caption may name, but that are not worth offering."""


def _listed(value: object) -> object:
    return value if isinstance(value, list) else [value]


def _square_or_name(value: object) -> str | Square:
    match value:
        case str():
            return value
        case [int(x), int(y)] if type(x) is type(y) is int:
            return x, y
    raise ValueError(f"must be a square written as [x, y], or a name in quotes, not {quoted(value)}")


def _event_name(name: str) -> str:
    if name not in _EVENT_NAMES:
        hint = did_you_mean(name, _EVENT_NAMES.values()) or "."
        known = ", ".join(sorted(set(_EVENT_NAMES.values()).difference(_BOOKKEEPING)))
        raise ValueError(f"there is no event called {quoted(name)}{hint} A caption can show: {known}")
    return _EVENT_NAMES[name]


SquareOrName = Annotated[Any, AfterValidator(_square_or_name)]
"""A square, or the name of whoever stands there when the time comes."""
PieceName = Annotated[str, Field(min_length=1, max_length=200)]
CaptionText = Annotated[str, Field(max_length=MAX_CAPTION_LENGTH), AfterValidator(str.strip)]
Entries = Annotated[list[Any], Field(max_length=MAX_SCRIPT_ENTRIES, default_factory=list)]


class ScriptHeader(TomlTable):
    """The top-level keys. The lists are read entry by entry, so that one fault hides no other."""

    kind: Annotated[Literal["demo", "script"], AnyCase]
    title: TitleField = ""
    description: CaptionText = ""
    map: str
    rulebook: Annotated[RulebookName | None, AnyCase] = None
    seed: Annotated[int, Field(strict=True, ge=-MAX_SEED, le=MAX_SEED)] = 0
    bots: Annotated[tuple[NameField, ...], Field(max_length=MAX_SIDES)] = ()
    last_turn: Positive | None = None
    player: Annotated[int, Field(strict=True, ge=1, le=MAX_SIDES)] = 1
    orders: Entries
    captions: Entries
    camera: Entries


class _Step(TomlTable):
    """One entry of a script's `orders`, but for the keys that follow from the actions' definitions."""

    turn: Annotated[tuple[Positive, ...], BeforeValidator(_listed), Field(min_length=1, max_length=100)]
    unit: PieceName
    why: CaptionText = ""
    wait: StrictBool = False

    to: SquareField | None = None
    via: Annotated[tuple[SquareField, ...], Field(max_length=20)] = ()
    gait: Annotated[Gait | None, AnyCase] = None
    prone: StrictBool | None = None
    spring: SquareField | None = None
    drive: SquareField | None = None
    ram: PieceName | None = None
    speed: Metres | None = None
    face: DirectionField | None = None
    then: SquareField | None = None

    fire: Annotated[tuple[PieceName, ...], BeforeValidator(_listed), Field(max_length=20)] = ()
    cover: SquareOrName = None
    throw: SquareOrName = None
    launch: SquareOrName = None
    pick_up: SquareField | None = None
    topple: SquareField | None = None
    timed_blow: Annotated[Literal["vehicle", "crew"] | None, AnyCase] = None

    weapon: NameField = ""
    shots: SmallCount | None = None
    power: SmallCount | None = None
    burst: StrictBool = False
    aimed: StrictBool = False
    least: Percent = 0
    item: NameField = ""
    fuse: Level | None = None
    count: SmallCount = 1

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
        if self.then and not self.given(*ACTIONS):
            raise ValueError("then goes with an action")
        if self.wait == bool(self.given(*MOVES, *ACTIONS) or self.face is not None or self.prone is not None):
            raise ValueError("give a move, a facing or an action; or else wait = true, alone")
        return self


def _entry(part: ActionField | None) -> tuple[Any, object]:
    """The type and the default of the key that fills a field; with none, of a key that is just `true`."""
    if part is None or part.type is bool:
        return StrictBool, False
    if part.role and part.role.holds in ("square", "thing"):
        return SquareField | None, None
    if part.role and part.role.holds in ID_ROLES:
        return PieceName | None, None
    return Annotated[part.type | None, Field(strict=True) if part.type is int else AnyCase], None


_KEYS: dict[str, Any] = {name: _entry(parts.get(name)) for key, parts in FIELDS.items() for name in (key, *parts)}
if TYPE_CHECKING:
    ScriptStep = _Step
else:
    ScriptStep = create_model(
        "ScriptStep", __base__=_Step, **{k: _KEYS[k] for k in _KEYS if k not in _Step.model_fields}
    )


class CaptionEntry(TomlTable):
    """A caption, shown at the first event that matches it, if any. With no `shows`, as its turn begins."""

    text: Annotated[CaptionText, Field(min_length=1)]
    turn: Positive | None = None
    shows: Annotated[NameField, AfterValidator(_event_name)] | None = None
    unit: PieceName | None = None
    target: PieceName | None = None
    square: SquareField | None = None
    hit: StrictBool | None = None
    optional: StrictBool = False

    @model_validator(mode="after")
    def _has_a_moment(self) -> Self:
        if self.shows is None and (self.turn is None or self.unit or self.target or self.hit is not None):
            raise ValueError('say which event it shows, such as shows = "ram"; or give only a turn and a text')
        return self


class CameraEntry(TomlTable):
    """A camera move, made as a turn begins."""

    turn: Positive
    look: SquareOrName = None
    zoom: Annotated[float, Field(strict=True, ge=0.25, le=4)] | None = None
