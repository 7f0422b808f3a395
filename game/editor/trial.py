"""Test battles: bots play the map a slice at a time, so that the editor stays live."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from game.bots.base import Bot, Decision, TimeSliced, unordered
from game.content.schema.scenario import Scenario
from game.editor.forms import CONFIG
from game.grid.geometry import Square
from game.language import tr
from game.match import Match, Seat, bot_seats
from game.match.batch.battle_result import summarise_battle
from game.model.events import Outcome
from game.model.mission import TriggerFired
from game.model.orders import Order, Prompt
from game.model.view import View
from game.records import Record
from game.tactics.forecast import with_coasting
from game.tactics.legality.choices import standing_order


class IdleBot(Bot):
    """A player who only ever ends the turn."""

    def deliberate(self, view: View, prompt: Prompt, fixed: Sequence[Order] = ()) -> TimeSliced[Decision]:
        yield
        if prompt.by_unit:
            orders = [] if fixed else [Order(prompt.units[0])]
        else:
            orders = [standing_order(view, view.units[id]) for id in unordered(prompt, fixed)]
        return Decision((*fixed, *(with_coasting(view, order) for order in orders)), {})


class TrialBattle(NamedTuple):
    idle: int | None
    """The side that did nothing, if one did."""
    outcome: Outcome
    turns: int
    fired: Counter[int]
    """How often each trigger fired, by its index."""
    record: Record


class TrialRun:
    """Battles between bots and, spread among them so that a test cut short has some, a few with each side idle."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, test = scenario, CONFIG["test"]
        plan: list[tuple[float, int | None]] = [(number / test["battles"], None) for number in range(test["battles"])]
        for number in range(rounds := test["idle_battles"]):
            plan += [((number + 0.5) / rounds, side) for side in range(len(scenario.squads))]
        self._plan = [idle for _, idle in sorted(plan, key=lambda pair: pair[0])]
        self.battles: list[TrialBattle] = []
        self.falls: Counter[Square] = Counter()
        """In the battles between bots."""
        self._match: Match | None = None

    @property
    def wanted(self) -> int:
        return len(self._plan)

    @property
    def running(self) -> bool:
        return len(self.battles) < self.wanted

    def played(self, idle: int | None = None) -> list[TrialBattle]:
        return [battle for battle in self.battles if battle.idle == idle]

    def idle_wins(self, side: int) -> int:
        return sum(battle.outcome.winner in self.scenario.field.allies_of(side) for battle in self.played(side))

    def firings(self, trigger: int) -> tuple[int, int]:
        """In how many of the battles between bots it fired, and how often in all."""
        counts = [battle.fired[trigger] for battle in self.played()]
        return sum(map(bool, counts)), sum(counts)

    def stop(self) -> None:
        del self._plan[len(self.battles) :]
        if self._match:
            self._match.close()

    def advance(self) -> bool:
        """One slice of work. False once there is no more."""
        if not self.running:
            return False
        number = len(self.battles)
        match = self._match = self._match or self._start(number, self._plan[number])
        match.advance()
        if match.over and (outcome := match.battle.outcome):
            journal, idle = match.battle.journal, self._plan[number]
            result = summarise_battle(journal, number, number, tuple(range(len(match.seats))))
            fired = Counter(event.trigger for _, event in journal if isinstance(event, TriggerFired))
            self.battles.append(TrialBattle(idle, outcome, result.turns, fired, match.record()))
            self.falls.update(result.falls if idle is None else ())
            match.close()
            self._match = None
        return self.running

    def _start(self, seed: int, idle: int | None) -> Match:
        seats = bot_seats([CONFIG["test"]["bot"]] * len(self.scenario.squads))
        if idle is not None:
            seats[idle] = Seat(tr("Idle"), seats[idle].bot)
        match = Match(self.scenario, seats, seed=seed, deploy=True)
        if idle is not None:
            match.bots[idle] = IdleBot()
        return match
