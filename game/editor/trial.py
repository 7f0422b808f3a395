"""Test battles: bots play the map a slice at a time, so that the editor stays live."""

from collections import Counter

from game.content.schema.scenario import Scenario
from game.editor.forms import CONFIG
from game.grid.geometry import Square
from game.match import Match, bot_seats
from game.match.batch.battle_result import summarise_battle


class TrialRun:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.wanted: int = CONFIG["test"]["battles"]
        self.played = self.turns = 0
        self.winners: Counter[int | None] = Counter()
        self.endings: Counter[str] = Counter()
        self.falls: Counter[Square] = Counter()
        self._match: Match | None = None

    @property
    def running(self) -> bool:
        return self.played < self.wanted

    def stop(self) -> None:
        self.wanted = self.played
        if self._match:
            self._match.close()

    def advance(self) -> bool:
        """One slice of work. False once there is no more."""
        if not self.running:
            return False
        if self._match is None:
            seats = bot_seats([CONFIG["test"]["bot"]] * len(self.scenario.squads))
            self._match = Match(self.scenario, seats, seed=self.played, deploy=True)
        match = self._match
        match.advance()
        if match.over and (outcome := match.battle.outcome):
            result = summarise_battle(match.battle.journal, self.played, self.played, tuple(range(len(match.seats))))
            self.played += 1
            self.turns += result.turns
            self.winners[outcome.winner] += 1
            self.endings[str(outcome.ending)] += 1
            self.falls.update(result.falls)
            match.close()
            self._match = None
        return self.running
