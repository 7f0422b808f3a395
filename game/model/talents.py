"""Talents in a battle: the order that uses one, the components that they leave, and their report."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal

from game.content.vocabulary import OMIT_EMPTY
from game.grid.geometry import Square
from game.model.action import Action, Role, action
from game.model.extras import component

TalentStage = Literal["used", "marked", "landed", "broken", "second-phase"]
BreakCause = Literal["down", "disabled", "pinned", "shoved", "wounded", "no-line", "not-alone", "no-target"]


@dataclass(frozen=True, slots=True)
class KnownTalent:
    talent: str
    used: int = 0
    ready: int = 0
    """The first turn in which it can be used again."""


@component("talents", private=False)
@dataclass(frozen=True, slots=True)
class Talents:
    specialist: str = ""
    known: tuple[KnownTalent, ...] = ()


@component("boss", private=False)
@dataclass(frozen=True, slots=True)
class Boss:
    phase: Literal[1, 2] = 1


@component("primed", private=False)
@dataclass(frozen=True, slots=True)
class Primed:
    """It has a talent that goes off when it falls."""


@component("mark", private=False)
@dataclass(frozen=True, slots=True)
class Mark:
    """A wind-up or a lane. It names no unit. On the ground, an enemy knows only the squares that it has seen."""

    talent: str
    side: int
    square: Square
    squares: tuple[Square, ...]
    turn: int
    """At whose end it lands, or the lane closes."""
    wave: int = 1
    kind: Literal["mark"] = "mark"

    def part_of(self, whole: "Mark") -> bool:
        """Whether this may be what a side has seen of that mark."""
        alike = (self.talent, self.side, self.turn, self.wave) == (whole.talent, whole.side, whole.turn, whole.wave)
        return alike and set(self.squares) <= set(whole.squares)


@component("winding-up", private=False)
@dataclass(frozen=True, slots=True)
class WindingUp:
    """On the unit that has made a mark, with how it then stood."""

    mark: Mark
    origin: Square
    prone: bool
    health: int


@component("targeted", private=False)
@dataclass(frozen=True, slots=True)
class Targeted:
    """The marks that follow this unit."""

    marks: tuple[Mark, ...]


@component("exposed", private=False)
@dataclass(frozen=True, slots=True)
class Exposed:
    """It gets no good of cover or shields."""

    until: int


@component("shielding", private=False)
@dataclass(frozen=True, slots=True)
class Shielding:
    talent: str
    until: int


@component("seized")
@dataclass(frozen=True, slots=True)
class Seized:
    """Its side has the initiative in this turn."""

    turn: int


def _own_talents(_: Any, unit: Any) -> list[str]:
    talents = unit.get(Talents)
    return [known.talent for known in talents.known] if talents else []


@action
class UseTalent(Action):
    """Give the one of `square`, `enemy` and `friend` that the talent aims at, if any."""

    talent: Annotated[str, Role("setting", options=_own_talents)]
    square: Annotated[Square | None, Role("square")] = None
    enemy: Annotated[int | None, Role("unit")] = None
    friend: Annotated[int | None, Role("unit", friendly=True)] = None
    kind: Literal["talent"] = "talent"
    aims_at = "square"
    usual_cost = "last"

    @property
    def target(self) -> int | None:
        return self.friend if self.enemy is None else self.enemy


@dataclass(frozen=True, slots=True)
class TalentUsed:
    attacker: int | None
    """Whose talent it is."""
    talent: str
    """Empty for a boss's second phase."""
    stage: TalentStage
    squares: tuple[Square, ...] = ()
    target: int | None = None
    why: Annotated[BreakCause | None, OMIT_EMPTY] = None
    kind: Literal["talent"] = "talent"
    SHOWN: ClassVar = {
        "attacker": "attacker talent stage why",
        "squares*": "talent stage squares",
        "target": "talent stage target",
    }
