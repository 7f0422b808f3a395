"""The running score of a series of battles."""

from collections.abc import Iterable

from game.match.seating import person_key
from game.records import Record, Session


def score_after(record: Record) -> Session:
    """The session for the next battle, with this one's result counted. Each player in the winning team gets a win."""
    session, outcome = record.session.for_new_battle(), record.outcome
    if outcome is None:
        return session
    if outcome.winner is None:
        return session.changed(draws=session.draws + 1)
    winners = {person_key(record.seats[side].name) for side in record.scenario.field.allies_of(outcome.winner)}
    return session.changed(wins=session.wins | {key: session.wins.get(key, 0) + 1 for key in sorted(winners)})


def standings(session: Session, names: Iterable[str]) -> list[tuple[str, int]]:
    """These players with their wins, each once and the leader first."""
    players = {person_key(name): name for name in names}
    return sorted(((name, session.wins.get(key, 0)) for key, name in players.items()), key=lambda row: -row[1])
