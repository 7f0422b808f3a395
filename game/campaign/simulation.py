"""Whole campaigns without a window: the steward makes the choices, and a bot fights the battles."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from hashlib import sha256

from game.campaign import run, steward
from game.campaign.forces import THREATS
from game.campaign.state import Debrief, Ending
from game.content.library import Library
from game.content.rulebooks import RulebookName
from game.match import Match
from game.match.batch.battle_result import digest_of
from game.match.batch.loop import Finished, Progress, run_batch
from game.match.players import SAME_PROCESS, bot_name, bot_seats

_EARLY_BATTLES = 3


@dataclass(frozen=True, slots=True)
class RunResult:
    seed: int
    ending: Ending
    battles: tuple[Debrief, ...]
    deaths: int
    digest: str


@dataclass(frozen=True, slots=True)
class CampaignResults:
    runs: tuple[RunResult, ...]
    interrupted: bool = False

    def as_json(self) -> dict[str, object]:
        battles = [battle for result in self.runs for battle in result.battles]
        fought, won = Counter(b.threat for b in battles), Counter(b.threat for b in battles if b.won)
        early = [result for result in self.runs if not all(b.won for b in result.battles[:_EARLY_BATTLES])]
        return {
            "runs": len(self.runs),
            "won": sum(result.ending == "won" for result in self.runs),
            "battles": len(battles),
            "battles_won": won.total(),
            "deaths": sum(result.deaths for result in self.runs),
            "last_battles": sum(result.ending != "abandoned" for result in self.runs),
            "early_defeats": len(early),
            "won_after_early_defeat": sum(result.ending == "won" for result in early),
            "by_threat": [
                {"threat": step, "title": THREATS[step - 1], "battles": fought[step], "won": won[step]}
                for step in sorted(fought)
            ],
            "digest": sha256("".join(result.digest for result in self.runs).encode()).hexdigest(),
        }


def play_run(library: Library, bot: str, difficulty: str, rules: RulebookName, seed: int) -> RunResult:
    """Raises ContentError or BotError."""
    campaign, digest = run.new_campaign(library, seed, rules, difficulty, ironman=True), sha256()
    company = campaign.company
    while not company.ending:
        record = run.set_out(campaign, *steward.prepare(campaign))
        with Match.resume(record, [*bot_seats([bot]), *record.seats[1:]]) as match:
            match.play_out()
            record = match.record()
        run.settle(campaign, record, packed="")
        digest.update(digest_of(record.journal).encode())
    return RunResult(seed, company.ending, tuple(company.history), len(company.dead), digest.hexdigest())


def _play_nth_run(
    library: Library, bot: str, difficulty: str, rules: RulebookName, seed: int, index: int
) -> Finished[RunResult]:
    return Finished(play_run(library, bot, difficulty, rules, seed + index))


def simulate_campaigns(
    library: Library,
    runs: int,
    bot: str,
    difficulty: str,
    rules: RulebookName,
    seed: int = 0,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> CampaignResults:
    """Run `i` has the seed `seed + i`. Ctrl-C returns what has finished. Raises ContentError or BotError."""
    bot = bot_name(bot, "--bot")
    # Bad input should fail once, and before any work.
    SAME_PROCESS.start(bot, seed, 0)
    run.new_campaign(library, seed, rules, difficulty)
    play = partial(_play_nth_run, library, bot, difficulty, rules, seed)
    return CampaignResults(*run_batch(play, runs, jobs, progress))
