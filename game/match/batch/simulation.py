"""Batch simulation: many battles between bots, without a window."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from pathlib import Path

from game.content.errors import ContentError, Fault
from game.content.io.names import parse_choice
from game.content.maps import load_map, with_squads
from game.content.rulebooks import RulebookName
from game.content.schema.catalogue import Squad
from game.content.schema.scenario import Scenario
from game.match.batch.battle_result import BattleResult, luck_of, summarise_battle
from game.match.batch.inference import SequentialTest
from game.match.batch.loop import Finished, Progress, run_batch
from game.match.batch.results import Results
from game.match.match import Match
from game.match.players import SAME_PROCESS, bot_lineup, bot_seats
from game.records import RecordWriter
from game.records.saves import file_stem


@dataclass(frozen=True, slots=True)
class _Batch:
    arrangements: tuple[Scenario, ...]
    """Battle `i` is played on number `i` of these, going round. In each, the bots have moved on by one side."""
    bots: tuple[str, ...]
    rules: RulebookName
    seed: int
    records: Path | None
    paired: bool

    def play(self, index: int) -> Finished[BattleResult]:
        lap, shift = divmod(index, len(self.arrangements))
        seed = self.seed + (lap if self.paired else index)
        entrants = _entrants(len(self.bots), shift)
        seats = bot_seats([self.bots[place] for place in entrants])
        with Match(self.arrangements[shift], seats, self.rules, seed, deploy=True) as match:
            match.play_out()
            blank = match.battle.blank_view(None)
            result = summarise_battle(match.battle.journal, index, seed, entrants, blank.hostile)
            result = replace(result, luck=luck_of(record := match.record()))
            if self.records is None:
                return Finished(result)
            ends = f"-{shift + 1}" if self.paired else ""
            path = self.records / f"{file_stem(match.battle.scenario.field.name)}-{seed}{ends}.json"
            return Finished(result, (path, RecordWriter().encode(record)))


class _Referee:
    """Tells when the first bot is clearly better or worse than its enemies. It judges whole rounds only."""

    def __init__(self, scenario: Scenario, round_size: int) -> None:
        if len(teams := scenario.field.teams) != 2:
            cause = f"stopping when the answer is clear needs a map of 2 teams, not {len(teams)}"
            raise ContentError(Fault(scenario.field.name, "", cause))
        self.test, self._team, self._round_size, self._margin = SequentialTest(), teams[0], round_size, 0

    def enough(self, battle: BattleResult) -> bool:
        if (winner := battle.outcome.winner) is not None:
            self._margin += 1 if (winner in self._team) == (battle.entrants.index(0) in self._team) else -1
        if (battle.index + 1) % self._round_size == 0:
            self.test.add(self._margin / self._round_size)
            self._margin = 0
        return self.test.clear


def simulate(
    map: Scenario | str | Path,
    battles: int = 100,
    bots: Sequence[str] = (),
    *,
    swap: bool = False,
    rules: RulebookName | None = None,
    seed: int = 0,
    squads: Sequence[Squad | str] = (),
    jobs: int | None = None,
    executor: Executor | None = None,
    records: Path | str | None = None,
    progress: Progress | None = None,
    paired: bool = False,
    until_clear: bool = False,
) -> Results:
    """Play battles with seeds from `seed` up. The results are the same however the work is shared out.

    `bots` and `squads` give one for each side; by default veterans play the map's own squads. With `swap` the bots
    move on by one side for each battle, and take the `squads` given here along. `paired` swaps too, and keeps
    each seed until they have been round. `until_clear` stops once one team is clearly the better. The battles run on
    `executor`, which is left open, or else in `jobs` processes: by default one for each core. `progress` is told how
    many have finished.
    Ctrl-C returns what has finished. Raises ContentError, BotError, or SaveError if `records` cannot be written.
    """
    scenario = map if isinstance(map, Scenario) else load_map(map)
    names = tuple(bot_lineup(bots, scenario))
    for side, name in enumerate(names):
        SAME_PROCESS.start(name, seed, side)  # A bot that cannot be loaded should fail once, and before any work.
    arrangements = _arrange(scenario, squads, swap or paired)
    folder, round_size = None if records is None else Path(records), len(arrangements)
    batch = _Batch(arrangements, names, rules or scenario.field.rules, seed, folder, paired)
    referee = _Referee(scenario, round_size) if until_clear else None
    played, interrupted = run_batch(batch.play, battles, jobs, progress, executor, referee.enough if referee else None)
    field, clear = scenario.field, referee is not None and referee.test.clear
    return Results(field.name, batch.rules, seed, names, played, interrupted, field.teams, round_size, clear)


def _entrants(sides: int, shift: int) -> tuple[int, ...]:
    return tuple((side - shift) % sides for side in range(sides))


def _arrange(scenario: Scenario, squads: Sequence[Squad | str], swap: bool) -> tuple[Scenario, ...]:
    sides = len(scenario.field.sides)
    shifts = range(sides if swap else 1)
    if not squads:
        return (scenario,) * len(shifts)
    if len(squads) != sides:
        raise ContentError(Fault(scenario.field.name, "", f"the map needs {sides} squads, not {len(squads)}"))
    known = scenario.catalogue.squads
    chosen = [squad if isinstance(squad, Squad) else known[parse_choice(squad, known, "squad")] for squad in squads]
    return tuple(with_squads(scenario, [chosen[place] for place in _entrants(sides, shift)]) for shift in shifts)
