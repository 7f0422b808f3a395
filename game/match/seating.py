"""Seating: which people may look at which side's screen, and so where a curtain is needed."""

from collections import Counter
from collections.abc import Sequence

from game.content.schema.scenario import Battlefield, Scenario
from game.records import Seat, Session
from game.records.record import owners_of

Viewers = frozenset[str]


def person_key(name: str) -> str:
    """Seats with the same name, in any letter case or spacing, are one person's."""
    return " ".join(name.casefold().split())


def screen_viewers(field: Battlefield, seats: Sequence[Seat], session: Session) -> dict[int, Viewers]:
    """For each side that a person owns, who may look. The screen passes freely between sides with equal viewers."""
    owners = owners_of(seats, session)

    def shares(side: int, other: int) -> bool:
        return side == other or field.open_table or (session.team_curtain and other in field.allies_of(side))

    return {side: frozenset(person_key(seats[o].name) for o in owners if shares(side, o)) for side in owners}


def handovers_a_turn(scenario: Scenario, viewers: dict[int, Viewers]) -> float:
    """The mean number of handovers within a turn at full strength, were the units to act in a random order."""
    units = Counter(party for side, party in viewers.items() for _ in scenario.troopers(side))
    total = units.total()
    return total - sum(count**2 for count in units.values()) / total if total else 0
