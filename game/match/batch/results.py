"""Statistics of a batch simulation."""

import csv
import io
from collections import Counter
from dataclasses import dataclass
from hashlib import sha256
from statistics import fmean, median
from typing import Any, get_args

from game.content.io.names import printable
from game.grid.geometry import Square
from game.match.batch.battle_result import BattleResult
from game.match.batch.inference import Estimate, luck_adjusted, wilson_interval
from game.match.event_kinds import EVENT_KINDS
from game.model.events import Ending
from game.words.outcomes import outcome_reason


@dataclass(frozen=True, slots=True)
class Results:
    """Lists of figures are in the order of `bots`."""

    map: str
    rules: str
    seed: int
    bots: tuple[str, ...]
    played: tuple[BattleResult, ...]
    """In the order of their seeds."""
    interrupted: bool = False
    teams: tuple[tuple[int, ...], ...] = ()
    """The sides of each team; by default each side is alone."""
    round_size: int = 1
    """So many battles in a row take each bot once round the sides."""
    clear: bool = False
    """The run stopped because one bot was clearly the better."""

    @property
    def battles(self) -> int:
        return len(self.played)

    @property
    def wins(self) -> list[int]:
        """Allies win together."""
        winners = Counter(battle.entrants[side] for battle in self.played for side in self._winning_sides(battle))
        return [winners[place] for place in range(len(self.bots))]

    @property
    def wins_by_side(self) -> list[int]:
        """In the order of the map's sides, whichever bot played them."""
        return [sum(side in self._winning_sides(battle) for battle in self.played) for side in range(len(self.bots))]

    @property
    def wins_by_team(self) -> list[int]:
        return [sum(battle.outcome.winner in team for battle in self.played) for team in self._teams]

    @property
    def _teams(self) -> tuple[tuple[int, ...], ...]:
        return self.teams or tuple((side,) for side in range(len(self.bots)))

    def _winning_sides(self, battle: BattleResult) -> tuple[int, ...]:
        return next((team for team in self._teams if battle.outcome.winner in team), ())

    @property
    def intervals(self) -> list[tuple[float, float]]:
        """The 95% Wilson interval of each win rate."""
        return [wilson_interval(wins, self.battles) for wins in self.wins]

    @property
    def luck_adjusted(self) -> list[Estimate]:
        """Each win rate as it would have been with even luck in damage and initiative, and its 95% interval."""
        estimates = []
        for place in range(len(self.bots)):
            seats = [(battle, battle.entrants.index(place)) for battle in self.played]
            wins = [side in self._winning_sides(battle) for battle, side in seats]
            luck = [battle.luck[side] if battle.luck else () for battle, side in seats]
            estimates.append(luck_adjusted(wins, luck, self.round_size))
        return estimates

    @property
    def draws(self) -> int:
        return sum(battle.winner is None for battle in self.played)

    @property
    def timeouts(self) -> int:
        return sum(battle.outcome.timeout for battle in self.played)

    @property
    def endings(self) -> dict[str, int]:
        return {ending: sum(battle.outcome.ending == ending for battle in self.played) for ending in get_args(Ending)}

    @property
    def turns(self) -> int:
        return sum(battle.turns for battle in self.played)

    @property
    def lengths(self) -> dict[str, float]:
        turns = [battle.turns for battle in self.played] or [0]
        return {"shortest": min(turns), "median": median(turns), "mean": fmean(turns), "longest": max(turns)}

    @property
    def events(self) -> dict[str, int]:
        return {kind: sum(battle.events[kind] for battle in self.played) for kind in EVENT_KINDS}

    @property
    def damage(self) -> list[int]:
        return [sum(b.damage[b.entrants.index(place)] for b in self.played) for place in range(len(self.bots))]

    @property
    def friendly_fire(self) -> list[int]:
        return [sum(b.friendly_fire[b.entrants.index(place)] for b in self.played) for place in range(len(self.bots))]

    @property
    def damage_by_weapon(self) -> dict[str, int]:
        """After armour, the most first."""
        return dict(sum((battle.damage_by_weapon for battle in self.played), Counter()).most_common())

    @property
    def falls(self) -> Counter[Square]:
        """How many units fell on each square."""
        return Counter(square for battle in self.played for square in battle.falls)

    @property
    def digest(self) -> str:
        return sha256("".join(battle.digest for battle in self.played).encode()).hexdigest()

    def as_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _REPORTED}

    def as_csv(self) -> str:
        """A row for each battle."""
        sides = range(1, len(self.bots) + 1)
        by_side = [f"{name}_{side}" for name in ("bot", "damage", "friendly_fire") for side in sides]
        text = io.StringIO()
        table = csv.writer(text)
        ending = ["winning_side", "winning_bot", "reason", "timeout", "turns"]
        table.writerow(["battle", "seed", "map", "rules", *ending, *by_side, *EVENT_KINDS, "digest"])
        table.writerows(map(_as_cell, self._row(battle)) for battle in self.played)
        return text.getvalue()

    def _row(self, battle: BattleResult) -> list[int | str]:
        side, bots = battle.outcome.winner, [self.bots[place] for place in battle.entrants]
        return [
            *(battle.index, battle.seed, self.map, self.rules),
            *(("", "") if side is None else (side + 1, bots[side])),
            *(outcome_reason(battle.outcome), int(battle.outcome.timeout), battle.turns),
            *bots,
            *battle.damage,
            *battle.friendly_fire,
            *(battle.events[kind] for kind in EVENT_KINDS),
            battle.digest,
        ]


_REPORTED = (
    "map", "rules", "seed", "bots", "battles", "wins", "draws", "timeouts", "turns", "intervals", "wins_by_side",
    "lengths", "events", "damage", "friendly_fire", "damage_by_weapon", "interrupted", "digest", "wins_by_team",
    "endings", "luck_adjusted", "clear",
)  # fmt: skip


def _as_cell(value: int | str) -> int | str:
    """A spreadsheet would run text that looks like a formula, unless an apostrophe leads it."""
    if isinstance(value, int):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
