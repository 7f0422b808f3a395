"""Session: what a record keeps about the people at the screen, apart from the battle itself."""

from typing import Annotated, Literal

from pydantic import Field

from game.content.vocabulary import MAX_SIDES, Count, Definition, MapSquare, Positive, SideIndex
from game.model.orders import Gait

_Sides = Annotated[tuple[SideIndex, ...], Field(max_length=MAX_SIDES)]
_PlayerName = Annotated[str, Field(max_length=200)]
_Whole = Annotated[int, Field(strict=True)]
MAX_CAUSE_LENGTH = 400
Question = Literal["no-orders", "ship-risk", "end-battle"]


class Destination(Definition):
    """Where a unit goes on to each turn, and what its side knew when it last set off."""

    square: MapSquare
    gait: Gait | None = None
    """The quickest allowed; None for a run, or a walk among guards."""
    group: tuple[_Whole, ...]
    """All who go together, the leader first."""
    stop: MapSquare | None = None
    """Where its last leg ends, once that is ordered."""
    turn: Count
    enemies: tuple[_Whole, ...] = ()
    health: _Whole = 0
    """The group's."""
    shots: Count = 0
    """From unseen enemies in that turn."""


class Forfeit(Definition):
    """A bot in a tournament has failed, and the battle ends there."""

    side: SideIndex
    turn: Count | None = None
    """None if it could not be loaded."""
    cause: Annotated[str, Field(max_length=MAX_CAUSE_LENGTH)]


class Session(Definition):
    """No rule reads it, so it never changes what orders do."""

    team_curtain: bool = True
    """Whether teammates share one curtain."""
    watch_together: bool = False
    """Whether the table first watches what every side saw of a turn."""
    clock: Count = 0
    """Seconds for a side's orders in each turn; 0 for no clock."""
    handicaps: Annotated[tuple[Count, ...], Field(max_length=MAX_SIDES)] = ()
    """By side, the extra points that its squad was given; empty if none was."""
    squad_sizes: Annotated[tuple[Positive, ...], Field(max_length=MAX_SIDES)] = ()
    """By side, how many units the squad had before its handicap."""
    wins: Annotated[dict[_PlayerName, Count], Field(max_length=1000)] = Field(default_factory=dict)
    draws: Count = 0
    """With `wins`, the running score of the battles before this one."""
    lent: _Sides = ()
    """Sides that a bot plays until their people take them back."""
    assisted: bool = False
    """Whether a seat has passed to or from a bot in this battle, or a script has set it up."""
    conceding: _Sides = ()
    """Sides that have given up. Each leaves at its next prompt."""
    clock_turn: Count = 0
    time_left: dict[SideIndex, Count] = Field(default_factory=dict)
    """In `clock_turn`, for the sides that have used any."""
    watched_together: Annotated[int, Field(strict=True, ge=0)] = 0
    """How many of the journal's entries the table has been shown."""
    drafted: bool = False
    """Whether a person has left the battle with orders given but not committed."""
    destinations: dict[int, Destination] = Field(default_factory=dict)
    """By unit."""
    asked: tuple[tuple[SideIndex, Question], ...] = ()
    """The questions that a side is asked once a battle, and has answered."""
    forfeits: Annotated[tuple[Forfeit, ...], Field(max_length=MAX_SIDES)] = ()

    def changed(self, **changes: object) -> "Session":
        return self.model_copy(update=changes)

    def for_new_battle(self) -> "Session":
        """The options and the score, without the state of the battle that was being played."""
        lasting = "team_curtain", "watch_together", "clock", "handicaps", "squad_sizes", "wins", "draws"
        return Session(**{name: getattr(self, name) for name in lasting})
