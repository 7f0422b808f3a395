"""Whole campaigns without a window: the steward makes the choices, and a bot fights the battles."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256

from game.campaign import run
from game.campaign.enemy.missions import COMPANY
from game.campaign.enemy.threat import THREATS
from game.campaign.founding import new_campaign
from game.campaign.state import Debrief, Ending
from game.campaign.steward import Steward, prepare
from game.content.library import Library
from game.content.rulebooks import RulebookName
from game.match import Match
from game.match.batch.battle_result import digest_of
from game.match.batch.loop import Finished, Progress, run_batch
from game.match.players import SAME_PROCESS, bot_name, bot_seats
from game.records import Record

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


@dataclass(frozen=True, slots=True)
class Setup:
    bot: str
    difficulty: str
    rules: RulebookName
    steward: Steward = "sensible"
    founding: str = ""


def concede(record: Record) -> Record:
    """At the first chance."""
    with Match.resume(record) as match:
        while not match.over:
            match.play_out()
            if match.can_concede(COMPANY):
                match.concede(COMPANY)
            elif match.waiting:
                match.submit([])
        return match.record()


def fight(record: Record, bot: str) -> Record:
    with Match.resume(record, [*bot_seats([bot]), *record.seats[1:]]) as match:
        match.play_out()
        return match.record()


def play_run(library: Library, setup: Setup, seed: int) -> RunResult:
    """Raises ContentError or BotError."""
    campaign = new_campaign(library, seed, setup.rules, setup.difficulty, ironman=True, founding=setup.founding)
    company, digest = campaign.company, sha256()
    while not company.ending and (plan := prepare(campaign, setup.steward)):
        record = run.set_out(campaign, *plan)
        record = concede(record) if setup.steward == "quitter" else fight(record, setup.bot)
        run.settle(campaign, record, packed="")
        digest.update(digest_of(record.journal).encode())
    assert company.ending
    return RunResult(seed, company.ending, tuple(company.history), len(company.dead), digest.hexdigest())


def _play_nth_run(library: Library, setup: Setup, seed: int, index: int) -> Finished[RunResult]:
    return Finished(play_run(library, setup, seed + index))


def simulate_campaigns(
    library: Library, runs: int, setup: Setup, seed: int = 0, jobs: int | None = None, progress: Progress | None = None
) -> CampaignResults:
    """Run `i` has the seed `seed + i`. Ctrl-C returns what has finished. Raises ContentError or BotError."""
    setup = replace(setup, bot=bot_name(setup.bot, "--bot"))
    # Bad input should fail once, and before any work.
    SAME_PROCESS.start(setup.bot, seed, 0)
    new_campaign(library, seed, setup.rules, setup.difficulty, founding=setup.founding)
    return CampaignResults(*run_batch(partial(_play_nth_run, library, setup, seed), runs, jobs, progress))
