"""The mission script: the part of a scenario that only the referee knows, and the events that it has yet to read."""

from game.battle.journal import Journal
from game.content.schema.scenario import Scenario
from game.model.events import REFEREE, Event, Outcome
from game.model.view import View
from game.tactics.goals import is_classic
from game.tactics.goals.judging import steps_of


class MissionScript:
    def __init__(self, scenario: Scenario, journal: Journal) -> None:
        self.goals = scenario.goals
        """The hidden ones too."""
        self.triggers = scenario.triggers
        self.steps = steps_of(scenario)
        self.verdict: Outcome | None = None
        """A trigger's ending. The battle ends before the next prompt, so it is never saved."""
        self._entries, self._read = journal.entries, len(journal.entries)
        self.past = View(scenario.field, scenario.catalogue, journal.views[0].rules, None)
        """The truth as far as the triggers have read."""
        if self.triggers:
            self.past.fold(journal.entries)
        captives = any(
            unit.captive for side in range(len(scenario.squads)) for unit in scenario.troopers(side).values()
        )
        self.active = bool(self.triggers) or captives or not all(is_classic(self.past, g) for g in self.goals.values())
        """False for a plain battle, which spends no tick and writes no event on a mission."""

    def next_event(self) -> Event | None:
        while self.triggers and self._read < len(self._entries):
            audience, event = self._entries[self._read]
            self._read += 1
            if audience & REFEREE:
                return event
        return None
