"""The journal of a battle, and each side's view, folded from its share as it is written."""

from game.content.rulebooks import RulebookName
from game.content.schema.scenario import Scenario
from game.model.events import REFEREE, Entry, Event, audience_of
from game.model.view import View


class Journal:
    def __init__(self, scenario: Scenario, rules: RulebookName, journal: list[Entry]) -> None:
        self.entries, self.resumed_at = journal, len(journal)
        sides = range(len(scenario.field.sides))
        self.views = [View(scenario.field, scenario.catalogue, rules, side).fold(journal) for side in sides]
        self.everyone = sum(map(audience_of, sides)) | REFEREE
        self.readers = [(audience_of(side), view) for side, view in enumerate(self.views)]
        self._referee = View(scenario.field, scenario.catalogue, rules, None)
        self._referee_has_read = 0

    def tell(self, audience: int, event: Event) -> None:
        self.entries.append(Entry(audience, event))
        for bit, view in self.readers:
            if audience & bit:
                view.apply(event)

    def widen(self, position: int, audience: int) -> None:
        """Tell the sides an entry that only the referee has learnt so far."""
        event = self.entries[position].event
        self.entries[position] = Entry(audience, event)
        for bit, view in self.readers:
            if audience & bit:
                view.apply(event)

    def referee_view(self) -> View:
        """Folded only when asked for, since most battles never need it."""
        self._referee.fold(self.entries[self._referee_has_read :])
        self._referee_has_read = len(self.entries)
        return self._referee
