"""What a caller asks of the generator, and the checks on it."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from game.content.errors import ContentError, Fault, did_you_mean
from game.content.io.names import canonical, quoted
from game.content.maps.generator.config import CONFIG, PLOTS
from game.content.schema.catalogue import Catalogue
from game.content.vocabulary import MAX_MAP_SIZE, MAX_SIDES

SETTINGS = PLOTS.settings
KINDS = tuple(dict.fromkeys(setting.kind for setting in SETTINGS.values()))
GOALS = tuple(CONFIG.goals)
TWISTS = tuple(name for name, twist in CONFIG.twists.items() if not twist.side_goal)
SIDE_GOALS = tuple(name for name, twist in CONFIG.twists.items() if twist.side_goal)
SIDE_COUNTS = range(2, MAX_SIDES + 1)
_MIN_SIZE = (24, 16)
"""Either way round."""
_MAX_TEAM, _MAX_ENEMIES = 20, 40


@dataclass(frozen=True)
class Request:
    """What is left empty is drawn from the seed, or follows from the goal."""

    kind: str
    """A kind of map, or one setting."""
    seed: int
    goal: str = "zone"
    sides: int = 2
    size: tuple[int, int] | None = None
    theme: str | None = None
    """Chooses among the settings of the kind, and gives the look."""
    team: int = CONFIG.usual_units
    """How many units side 1 will bring."""
    enemies: int | None = None
    """How many stand against it in a mission, with all who arrive."""
    faction: str = ""
    """The squad whose units the enemies are."""
    subject: str = ""
    """The name of whoever is to be rescued, escorted or hunted."""
    prisoner: str = ""
    """The name of the captive in the side goal `prisoner`."""
    twist: str = ""
    side_goal: str = ""
    """If neither this nor `twist` is given, one of either is drawn."""
    storms: bool = True
    """Whether the twist that is drawn may change the weather."""


def size_for(goal: str, sides: int = 2, units: int = CONFIG.usual_units) -> tuple[int, int]:
    """The size that suits a goal, and so many sides of so many units."""
    width, height = CONFIG.goals[goal].size
    percent = 100 + CONFIG.growth * (sides * units - 2 * CONFIG.usual_units)
    # A small team needs less breadth, but as long an approach.
    return width * max(percent, 100) // 200 * 2, height * percent // 200 * 2


def checked(request: Request, catalogue: Catalogue) -> Request:
    """The request with its names in their usual form. Raises ContentError."""
    if request.size:
        _check_size(*request.size)
    _check_count("sides", request.sides, SIDE_COUNTS, "sides")
    _check_count("team", request.team, range(1, _MAX_TEAM + 1), "units in a team")
    if request.enemies is not None:
        _check_count("enemies", request.enemies, range(1, _MAX_ENEMIES + 1), "enemies")
    goal = _known("goal", request.goal, GOALS)
    fitting = CONFIG.goals[goal].twists
    return replace(
        request,
        kind=_known("kind", request.kind, dict.fromkeys([*KINDS, *SETTINGS])),
        goal=goal,
        faction=request.faction and _known("faction", request.faction, catalogue.squads),
        twist=request.twist and _known("twist", request.twist, [name for name in fitting if name in TWISTS]),
        side_goal=request.side_goal and _known("side goal", request.side_goal, [n for n in fitting if n in SIDE_GOALS]),
    )


def _known(what: str, name: str, names: Collection[str]) -> str:
    if canonical(name) not in names:
        hint = did_you_mean(name, names) or f"; the {what}s are {', '.join(names)}"
        raise ContentError(Fault("", what, f"unknown {what} {quoted(name)}{hint}"))
    return canonical(name)


def _check_count(key: str, count: int, allowed: range, what: str) -> None:
    if count not in allowed:
        raise ContentError(Fault("", key, f"a map has from {allowed[0]} to {allowed[-1]} {what}, not {quoted(count)}"))


def _check_size(width: int, height: int) -> None:
    size = f"{quoted(width)}x{quoted(height)}"
    if max(width, height) > MAX_MAP_SIZE:
        raise ContentError(Fault("", "size", f"{size} is too large; the limit is {MAX_MAP_SIZE} each way"))
    long, short = _MIN_SIZE
    if max(width, height) < long or min(width, height) < short:
        cause = f"{size} is too small for two hidden starts and a zone; the least is {long}x{short}, or {short}x{long}"
        raise ContentError(Fault("", "size", cause))
