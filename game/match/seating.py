"""Seating: which people may look at which side's screen, and so where a curtain is needed."""

from collections import Counter
from collections.abc import Sequence

from game.content.schema.scenario import Scenario
from game.content.schema.triggers import Arrive, ParkVehicle, Say
from game.records import Seat, Session
from game.records.record import owners_of

Viewers = frozenset[str]


def person_key(name: str) -> str:
    """Seats with the same name, in any letter case or spacing, are one person's."""
    return " ".join(name.casefold().split())


def keeps_secrets(scenario: Scenario) -> bool:
    """Whether a side's screen may show what even an open table hides: mines, messages or goals of its own."""
    actions = (action for trigger in scenario.triggers for action in trigger.do)
    addressed = (action.to for action in actions if isinstance(action, Say | Arrive | ParkVehicle))
    everyone = set(range(len(scenario.field.sides)))
    private = any(
        to and {ally for side in to for ally in scenario.field.allies_of(side)} != everyone for to in addressed
    )
    return private or bool(scenario.mines or scenario.hidden_goals)


def screen_viewers(scenario: Scenario, seats: Sequence[Seat], session: Session) -> dict[int, Viewers]:
    """For each side that a person owns, who may look. The screen passes freely between sides with equal viewers."""
    field, owners = scenario.field, owners_of(seats, session)
    curtainless = field.open_table and not keeps_secrets(scenario)

    def shares(side: int, other: int) -> bool:
        return side == other or curtainless or (session.team_curtain and other in field.allies_of(side))

    return {side: frozenset(person_key(seats[o].name) for o in owners if shares(side, o)) for side in owners}


def rivals_look_on(scenario: Scenario, seats: Sequence[Seat], session: Session, side: int) -> bool:
    """Whether somebody from another team shares this side's screen, as at an open table."""
    viewers = screen_viewers(scenario, seats, session)
    team = {person_key(seats[ally].name) for ally in scenario.field.allies_of(side) if ally in viewers}
    return bool(viewers.get(side, frozenset()) - team)


def handovers_a_turn(scenario: Scenario, viewers: dict[int, Viewers]) -> float:
    """The mean number of handovers within a turn at full strength, were the units to act in a random order."""
    units = Counter(party for side, party in viewers.items() for _ in scenario.troopers(side))
    total = units.total()
    return total - sum(count**2 for count in units.values()) / total if total else 0
