"""The billing: what a presentation calls the battle and those who fight it."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from game.content.schema.scenario import Battlefield
from game.language import proper, tr
from game.match.titles import compares_bots, side_titles
from game.records import Seat, Session


class Billing(NamedTuple):
    title: str
    description: str
    names: tuple[str, ...]
    """By side: its bot's name where bots are being compared, and else its own."""
    notes: tuple[str, ...]
    """The other of those two."""
    stage: str = ""
    """Its place in a tournament."""

    @classmethod
    def of(cls, field: Battlefield, seats: Sequence[Seat], session: Session, title: str, description: str) -> Self:
        notes = tuple(proper(each.name) for each in (field.sides if compares_bots(field, seats, session) else seats))
        return cls(tr(title or field.title), description, side_titles(field, seats, session), notes)
