"""Tournament results: standings with ratings, and the cross table."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from random import Random
from statistics import fmean

from openskill.models import BradleyTerryFull

from game.content.rulebooks import RulebookName

_RATING_UPDATES = 20_000
_MAX_SHUFFLES = 200


@dataclass(frozen=True, slots=True)
class TournamentBattle:
    index: int
    map: str
    seed: int
    bots: tuple[str, str]
    """The one that played the map's first team, and the other."""
    winner: str | None
    forfeit: str | None = None
    """Why the loser forfeited, if it did. With no `winner`, both did."""
    record: str | None = None
    """The file that it was written to."""

    def lost_by(self, bot: str) -> bool:
        return self.winner != bot and (self.winner is not None or self.forfeit is not None)


@dataclass(frozen=True, slots=True)
class Standing:
    bot: str
    rating: float
    uncertainty: float
    """One standard deviation of the rating."""
    battles: int
    wins: int
    draws: int
    losses: int
    forfeits: int
    """They are among the losses."""


@dataclass(frozen=True)
class TournamentResults:
    bots: tuple[str, ...]
    maps: tuple[str, ...]
    rules: RulebookName | None
    seed: int
    played: tuple[TournamentBattle, ...]
    interrupted: bool = False

    @cached_property
    def standings(self) -> list[Standing]:
        """Best first."""
        rows = []
        for bot, (rating, uncertainty) in ratings(self.bots, self.played).items():
            own = [battle for battle in self.played if bot in battle.bots]
            lost = [battle for battle in own if battle.lost_by(bot)]
            wins, forfeits = sum(b.winner == bot for b in own), sum(b.forfeit is not None for b in lost)
            draws = len(own) - wins - len(lost)
            rows.append(Standing(bot, rating, uncertainty, len(own), wins, draws, len(lost), forfeits))
        return sorted(rows, key=lambda row: (-row.rating, -row.wins))

    @cached_property
    def cross_table(self) -> dict[str, dict[str, int]]:
        """Each bot's wins against each other."""
        table = {bot: {other: 0 for other in self.bots if other != bot} for bot in self.bots}
        for battle in self.played:
            for bot, other in (battle.bots, battle.bots[::-1]):
                table[bot][other] += battle.winner == bot
        return table

    def as_json(self) -> dict[str, object]:
        standings = [asdict(row) for row in self.standings]
        return {**asdict(self), "battles": len(self.played), "standings": standings, "cross_table": self.cross_table}


def ratings(bots: Sequence[str], played: Sequence[TournamentBattle]) -> dict[str, tuple[float, float]]:
    """Each bot's rating and its standard deviation.

    OpenSkill weighs late battles most, but a bot does not improve, so this is the mean over shuffled orders of play.
    """
    # Two bots that both forfeit have shown nothing of their strength.
    played = [battle for battle in played if not all(map(battle.lost_by, battle.bots))]
    model, dice, runs = BradleyTerryFull(tau=0), Random(0), []
    for _ in range(max(1, min(_MAX_SHUFFLES, _RATING_UPDATES // max(1, len(played))))):
        rated = {bot: model.rating() for bot in bots}
        for battle in sorted(played, key=lambda _: dice.random()):
            first, second = battle.bots
            ranks = [float(battle.winner == second), float(battle.winner == first)]
            (rated[first],), (rated[second],) = model.rate([[rated[first]], [rated[second]]], ranks=ranks)
        runs.append(rated)
    return {
        bot: (round(fmean(run[bot].mu for run in runs), 2), round(fmean(run[bot].sigma for run in runs), 2))
        for bot in bots
    }
