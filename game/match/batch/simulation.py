"""Batch simulation: many battles between bots, without a window."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path

from game.content.errors import ContentError, Fault
from game.content.io.names import parse_choice
from game.content.maps import load_map, with_squads
from game.content.rulebooks import RulebookName
from game.content.schema.catalogue import Squad
from game.content.schema.scenario import Scenario
from game.match.batch.battle_result import BattleResult, summarise_battle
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

    def play(self, index: int) -> Finished[BattleResult]:
        shift = index % len(self.arrangements)
        entrants = _entrants(len(self.bots), shift)
        seats = bot_seats([self.bots[place] for place in entrants])
        with Match(self.arrangements[shift], seats, self.rules, self.seed + index, deploy=True) as match:
            match.play_out()
            blank = match.battle.blank_view(None)
            result = summarise_battle(match.battle.journal, index, self.seed + index, entrants, blank.hostile)
            if self.records is None:
                return Finished(result)
            path = self.records / f"{file_stem(match.battle.scenario.field.name)}-{result.seed}.json"
            return Finished(result, (path, RecordWriter().encode(match.record())))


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
) -> Results:
    """Play battles with seeds from `seed` up. The results are the same however the work is shared out.

    `bots` and `squads` give one for each side; by default veterans play the map's own squads. With `swap` the bots
    move on by one side for each battle, and take the `squads` given here along. The battles run on `executor`, which
    is left open, or else in `jobs` processes: by default one for each core. `progress` is told how many have finished.
    Ctrl-C returns what has finished. Raises ContentError, BotError, or SaveError if `records` cannot be written.
    """
    scenario = map if isinstance(map, Scenario) else load_map(map)
    names = tuple(bot_lineup(bots, scenario))
    for side, name in enumerate(names):
        SAME_PROCESS.start(name, seed, side)  # A bot that cannot be loaded should fail once, and before any work.
    arrangements = _arrange(scenario, squads, swap)
    batch = _Batch(arrangements, names, rules or scenario.field.rules, seed, None if records is None else Path(records))
    played, interrupted = run_batch(batch.play, battles, jobs, progress, executor)
    return Results(scenario.field.name, batch.rules, seed, names, played, interrupted, scenario.field.teams)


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
