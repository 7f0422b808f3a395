"""Tournaments: a round robin between bots, in which one that fails forfeits only that battle."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from pathlib import Path

from game.content.errors import ContentError, Fault
from game.content.io.files import read_text
from game.content.io.names import quoted
from game.content.maps import load_map, require_playable
from game.content.rulebooks import RulebookName
from game.content.schema.scenario import Scenario
from game.match.batch.loop import Finished, Progress, run_batch
from game.match.batch.standings import TournamentBattle, TournamentResults
from game.match.contest import ContestMatch, winning_side
from game.match.players import DECISION_SECONDS, BotHost, bot_name, bot_title, is_bot_file
from game.records import RecordWriter, Seat
from game.records.saves import file_stem

DEFAULT_BATTLES = 10


@dataclass(frozen=True)
class Schedule:
    """It goes round all pairs and maps before any plays again, so that a run cut short is still even."""

    bots: tuple[str, ...]
    scenarios: tuple[Scenario, ...]
    legs: int
    rules: RulebookName | None
    seed: int
    host: BotHost
    records: Path | None

    @cached_property
    def fixtures(self) -> list[tuple[Scenario, tuple[str, str]]]:
        return [(scenario, pair) for scenario in self.scenarios for pair in combinations(self.bots, 2)]

    @property
    def total(self) -> int:
        return self.legs * len(self.fixtures)

    @cached_property
    def names(self) -> dict[str, str]:
        """What each bot is called. Files with one name are told apart by as much of their paths as it takes."""
        names = {bot: bot_title(bot) for bot in self.bots}
        for depth in range(2, max(len(Path(bot).parts) for bot in self.bots) + 1):
            shared = Counter(names.values())
            names |= {bot: Path(*Path(bot).parts[-depth:]).as_posix() for bot in names if shared[names[bot]] > 1}
        return names

    def play(self, index: int) -> Finished[TournamentBattle]:
        with self.match(index) as match:
            match.play_out()
            return self.conclude(index, match)

    def match(self, index: int) -> ContestMatch:
        leg, fixture = divmod(index, len(self.fixtures))
        scenario, pair = self.fixtures[fixture]
        field = scenario.field
        bots = [pair[(leg + (side not in field.teams[0])) % 2] for side in range(len(field.sides))]
        seats = [Seat(self.names[bot], bot) for bot in bots]
        return ContestMatch(scenario, seats, self.rules, self.seed + leg, self.host)

    def results(self, played: Sequence[TournamentBattle], interrupted: bool) -> TournamentResults:
        maps = tuple(scenario.field.name for scenario in self.scenarios)
        return TournamentResults(self.bots, maps, self.rules, self.seed, tuple(played), interrupted)

    def conclude(self, index: int, match: ContestMatch) -> Finished[TournamentBattle]:
        """The result of a match that has been played out."""
        record, field = match.record(), match.battle.scenario.field
        leg, fixture = divmod(index, len(self.fixtures))
        first, second = self.fixtures[fixture][1]
        pair, side = (second, first) if leg % 2 else (first, second), winning_side(record)
        winner = None if side is None else pair[side not in field.teams[0]]
        forfeit = "; ".join(match.faults.values()) or None
        battle = TournamentBattle(index, field.name, record.seed, pair, winner, forfeit)
        if self.records is None:
            return Finished(battle)
        words = "-".join(map(file_stem, (field.name, *(Path(bot).stem for bot in pair))))
        path = self.records / f"{index + 1:0{len(str(self.total))}}-{words}.json"
        return Finished(replace(battle, record=str(path)), (path, RecordWriter().encode(record)))


def play_tournament(
    bots: Sequence[str],
    maps: Sequence[Scenario | str | Path],
    battles: int = DEFAULT_BATTLES,
    *,
    seconds: float = DECISION_SECONDS,
    rules: RulebookName | None = None,
    seed: int = 0,
    jobs: int | None = None,
    records: Path | str | None = None,
    progress: Progress | None = None,
) -> TournamentResults:
    """Every pair plays `battles` on each map, changing ends, with `seconds` for each decision of a .py bot.

    Ctrl-C returns what has finished. Raises ContentError, or SaveError if `records` cannot be written.
    """
    schedule = schedule_tournament(bots, maps, battles, seconds, rules, seed, records)
    return schedule.results(*run_batch(schedule.play, schedule.total, jobs, progress))


def schedule_tournament(
    bots: Sequence[str],
    maps: Sequence[Scenario | str | Path],
    battles: int,
    seconds: float,
    rules: RulebookName | None,
    seed: int,
    records: Path | str | None,
) -> Schedule:
    """Raises ContentError."""
    _check_bots(bots)
    scenarios = tuple(map if isinstance(map, Scenario) else load_map(map) for map in maps)
    for scenario in scenarios:
        require_playable(scenario)
        if (teams := len(scenario.field.teams)) != 2:
            raise ContentError(Fault(scenario.field.name, "", f"a tournament needs a map of 2 teams, not {teams}"))
    host, folder = BotHost(own_process=True, seconds=seconds), None if records is None else Path(records)
    return Schedule(tuple(bots), scenarios, battles, rules, seed, host, folder)


def _check_bots(bots: Sequence[str]) -> None:
    names = [bot_name(bot, "--bots") for bot in bots]
    if len(names) < 2:
        raise ContentError(Fault("", "--bots", "a tournament needs at least two bots"))
    for place, name in enumerate(names):
        if name in names[:place]:
            raise ContentError(Fault("", "--bots", f"{quoted(name)} is named twice"))
        if is_bot_file(name):
            read_text(Path(name))
