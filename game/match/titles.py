"""What an audience is told that each side is called: after its bot where bots are being compared."""

from collections.abc import Sequence

from game.content.schema.scenario import Battlefield
from game.language import listed, proper
from game.records import Seat, Session


def compares_bots(field: Battlefield, seats: Sequence[Seat], session: Session) -> bool:
    """Whether every team has had bots of its own throughout."""
    entries = {(field.team_of(side), seat.name) for side, seat in enumerate(seats)}
    return all(seat.bot for seat in seats) and not session.assisted and len(entries) == len({n for _, n in entries})


def side_titles(field: Battlefield, seats: Sequence[Seat], session: Session) -> tuple[str, ...]:
    return tuple(proper(each.name) for each in (seats if compares_bots(field, seats, session) else field.sides))


def titled_team(field: Battlefield, titles: Sequence[str], side: int) -> str:
    """`titles` are by side."""
    names = list(dict.fromkeys(titles[ally] for ally in field.allies_of(side)))
    return listed(names) if names[1:] else names[0]
