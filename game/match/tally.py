"""Tables for an audience: the tally of a run of demos, and the shape that a tournament's standings share."""

from typing import NamedTuple

from game.match.match import Match
from game.match.titles import compares_bots


class Row(NamedTuple):
    name: str
    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: int = 0
    """They are among the losses."""
    rating: float | None = None

    @property
    def score(self) -> tuple[int, int]:
        return self.wins, -self.losses


class Tally:
    """By bot where different bots play, and otherwise by side."""

    def __init__(self) -> None:
        self.battles = 0
        self._rows: dict[str, Row] = {}
        self._names: list[str] = []
        self._bots: list[str | None] = []

    @property
    def rows(self) -> list[Row]:
        """The leader first."""
        return sorted(self._rows.values(), key=lambda row: row.score, reverse=True)

    def begin(self, match: Match) -> None:
        """Notes the players, since a bot that fails loses its seat."""
        field = match.battle.scenario.field
        named = match.seats if compares_bots(field, match.seats, match.session) else field.sides
        self._names, self._bots = [each.name for each in named], [seat.bot for seat in match.seats]

    def count(self, match: Match) -> bool:
        """False if it has no result. What a stand-in makes of a battle is a loss for the bot that failed."""
        if (outcome := match.battle.outcome) is None:
            return False
        self.battles += 1
        field = match.battle.scenario.field
        failed = [seat.bot != bot for seat, bot in zip(match.seats, self._bots, strict=True)]
        out = {field.team_of(side) for side in range(len(failed)) if failed[side]}
        left = [team for team in field.teams if field.team_of(team[0]) not in out]
        winners = () if outcome.winner is None else field.allies_of(outcome.winner)
        winners = left[0] if len(left) == 1 else winners
        for name, side in {name: side for side, name in enumerate(self._names)}.items():
            row, forfeited = self._rows.get(name, Row(name)), field.team_of(side) in out
            if forfeited or (winners and side not in winners):
                self._rows[name] = row._replace(losses=row.losses + 1, forfeits=row.forfeits + forfeited)
            else:
                self._rows[name] = row._replace(wins=row.wins + 1) if winners else row._replace(draws=row.draws + 1)
        return True
