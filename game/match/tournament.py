"""Tournaments: a round robin between bots, in which one that fails forfeits only that battle."""

from collections.abc import Callable, Sequence
from contextlib import closing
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
from game.match.bot_process import BotHost
from game.match.match import Match
from game.match.players import bot_name, bot_seats, is_bot_file
from game.match.standings import TournamentBattle, TournamentResults
from game.match.workers import cpu_count, run_tasks
from game.records import RecordWriter
from game.records.saves import file_stem
from game.records.writing import save_encoded

DEFAULT_BATTLES, DEFAULT_SECONDS = 10, 10.0


@dataclass(frozen=True)
class _Schedule:
    """It goes round all pairs and maps before any plays again, so that a run cut short is still even."""

    bots: tuple[str, ...]
    scenarios: tuple[Scenario, ...]
    rules: RulebookName | None
    seed: int
    seconds: float
    recorded: bool

    @cached_property
    def fixtures(self) -> list[tuple[Scenario, tuple[str, str]]]:
        return [(scenario, pair) for scenario in self.scenarios for pair in combinations(self.bots, 2)]

    def play(self, index: int) -> tuple[TournamentBattle, bytes | None]:
        leg, fixture = divmod(index, len(self.fixtures))
        scenario, (first, second) = self.fixtures[fixture]
        pair, field = (second, first) if leg % 2 else (first, second), scenario.field
        ends = [int(side not in field.teams[0]) for side in range(len(field.sides))]
        seats = bot_seats([pair[end] for end in ends])
        with BotHost(self.seconds), Match(scenario, seats, self.rules, self.seed + leg, deploy=True) as match:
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
        return battle, RecordWriter().encode(record) if self.recorded else None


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
    progress: Callable[[int], None] | None = None,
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
    schedule = _Schedule(tuple(bots), scenarios, rules, seed, seconds, records is not None)
    total, interrupted = battles * len(schedule.fixtures), False
    played: list[TournamentBattle] = []
    try:
        with closing(run_tasks(schedule.play, total, min(jobs or cpu_count(), total))) as run:
            for battle, record in run:
                if records is not None and record:
                    words = "-".join(map(file_stem, (battle.map, *(Path(bot).stem for bot in battle.bots))))
                    path = Path(records, f"{battle.index + 1:0{len(str(total))}}-{words}.json")
                    save_encoded(record, path)
                    battle = replace(battle, record=str(path))
                played.append(battle)
                if progress:
                    progress(len(played))
    except KeyboardInterrupt:
        interrupted = True
    played.sort(key=lambda battle: battle.index)
    names = tuple(scenario.field.name for scenario in scenarios)
    return TournamentResults(tuple(bots), names, rules, seed, tuple(played), interrupted)


def _check_bots(bots: Sequence[str]) -> None:
    names = [bot_name(bot, "--bots") for bot in bots]
    if len(names) < 2:
        raise ContentError(Fault("", "--bots", "a tournament needs at least two bots"))
    for place, name in enumerate(names):
        if name in names[:place]:
            raise ContentError(Fault("", "--bots", f"{quoted(name)} is named twice"))
        if is_bot_file(name):
            read_text(Path(name))
