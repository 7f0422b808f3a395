"""Tournaments: a round robin between bots, in which one that fails forfeits only that battle."""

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
from game.match.match import Match
from game.match.players import BotHost, bot_name, bot_seats, is_bot_file
from game.records import RecordWriter
from game.records.saves import file_stem

DEFAULT_BATTLES, DEFAULT_SECONDS = 10, 10.0


@dataclass(frozen=True)
class _Schedule:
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

    def play(self, index: int) -> Finished[TournamentBattle]:
        leg, fixture = divmod(index, len(self.fixtures))
        scenario, (first, second) = self.fixtures[fixture]
        pair, field = (second, first) if leg % 2 else (first, second), scenario.field
        ends = [int(side not in field.teams[0]) for side in range(len(field.sides))]
        seats = bot_seats([pair[end] for end in ends])
        with Match(scenario, seats, self.rules, self.seed + leg, deploy=True, host=self.host) as match:
            forfeits = {pair[ends[side]]: failure for side, failure in match.wait_for_bots().items()}
            while match.busy and not forfeits:
                prompt = match.battle.prompt
                match.advance()
                if prompt and match.failures:
                    forfeits[pair[ends[prompt.side]]] = match.failures[0]
            record = match.failures[0].record if match.failures else match.record()
        if forfeits:
            winner = next((bot for bot in pair if bot not in forfeits), None)
        else:
            side = record.outcome.winner if record.outcome else None
            winner = None if side is None else pair[ends[side]]
        forfeit = "; ".join(map(str, forfeits.values())) or None
        battle = TournamentBattle(index, field.name, self.seed + leg, pair, winner, forfeit)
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
    seconds: float = DEFAULT_SECONDS,
    rules: RulebookName | None = None,
    seed: int = 0,
    jobs: int | None = None,
    records: Path | str | None = None,
    progress: Progress | None = None,
) -> TournamentResults:
    """Every pair plays `battles` on each map, changing ends, with `seconds` for each decision of a .py bot.

    Ctrl-C returns what has finished. Raises ContentError, or SaveError if `records` cannot be written.
    """
    _check_bots(bots)
    scenarios = tuple(map if isinstance(map, Scenario) else load_map(map) for map in maps)
    for scenario in scenarios:
        require_playable(scenario)
        if (teams := len(scenario.field.teams)) != 2:
            raise ContentError(Fault(scenario.field.name, "", f"a tournament needs a map of 2 teams, not {teams}"))
    host, folder = BotHost(own_process=True, seconds=seconds), None if records is None else Path(records)
    schedule = _Schedule(tuple(bots), scenarios, battles, rules, seed, host, folder)
    played, interrupted = run_batch(schedule.play, schedule.total, jobs, progress)
    names = tuple(scenario.field.name for scenario in scenarios)
    return TournamentResults(tuple(bots), names, rules, seed, played, interrupted)


def _check_bots(bots: Sequence[str]) -> None:
    names = [bot_name(bot, "--bots") for bot in bots]
    if len(names) < 2:
        raise ContentError(Fault("", "--bots", "a tournament needs at least two bots"))
    for place, name in enumerate(names):
        if name in names[:place]:
            raise ContentError(Fault("", "--bots", f"{quoted(name)} is named twice"))
        if is_bot_file(name):
            read_text(Path(name))
