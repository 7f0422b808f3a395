"""A roll as events tell of it: the face, what it was rolled against, and what came of it."""

from dataclasses import dataclass
from typing import Annotated, Literal

from game.content.vocabulary import OMIT_EMPTY

RollKind = Literal["none", "column", "under", "pool", "damage", "pool-damage", "save", "crash", "misses", "ship-size"]
ResultName = Literal[
    "cobalt", "blue", "green", "yellow", "white", "success", "failure", "critical-failure", "over", "just-enough",
    "under", "all-ones", "passed", "failed", "too-small", "cannot-duck", "cannot-miss", "stopped", "halved", "no-save",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class RollTerms:
    """What is rolled, and against what."""

    kind: RollKind = "none"
    target: Annotated[int, OMIT_EMPTY] = 0
    """The number to reach or stay under. For damage, its lethality; for a save, what halves the damage."""
    dice: Annotated[str, OMIT_EMPTY] = ""
    """In the rulebook's notation: `2d8`, `4d+3`."""
    column: Annotated[str, OMIT_EMPTY] = ""
    tier: Annotated[int, OMIT_EMPTY] = 0
    stops: Annotated[int, OMIT_EMPTY] = 0
    """What a save must reach to stop all the damage."""
    halved: Annotated[bool, OMIT_EMPTY] = False
    """A coin then turns half of the hits into misses."""


@dataclass(frozen=True, slots=True)
class Roll:
    face: int
    success: bool
    terms: Annotated[RollTerms | None, OMIT_EMPTY] = None
    result: Annotated[ResultName | None, OMIT_EMPTY] = None
    rating: Annotated[int, OMIT_EMPTY] = 0
    """Of a success that can be lethal."""
    luck: Annotated[bool, OMIT_EMPTY] = False
    """A Luck check, where damage dice would be expected."""
    text: Annotated[str, OMIT_EMPTY] = ""
    """What a record of format 1 or 2 holds in place of the terms and result."""
