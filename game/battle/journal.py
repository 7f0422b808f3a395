"""The journal of a battle, and each side's view, folded from its share as it is written."""

from bisect import bisect_left
from collections import defaultdict
from itertools import chain
from typing import Any, TypeVar

from game.content.rulebooks import RulebookName
from game.content.schema.scenario import Scenario
from game.model.events import REFEREE, Entry, Event, audience_of
from game.model.view import View

E = TypeVar("E")


class Journal:
    def __init__(self, scenario: Scenario, rules: RulebookName, journal: list[Entry]) -> None:
        self.entries, self.resumed_at = journal, len(journal)
        sides = range(len(scenario.field.sides))
        self.views = [View(scenario.field, scenario.catalogue, rules, side).fold(journal) for side in sides]
        self.everyone = sum(map(audience_of, sides)) | REFEREE
        self.readers = [(audience_of(side), view) for side, view in enumerate(self.views)]
        self._referee = View(scenario.field, scenario.catalogue, rules, None)
        self._referee_has_read = 0
        self._places: defaultdict[type, list[int]] = defaultdict(list)
        """Where each kind of event stands, in the entries that `latest` has read."""
        self._indexed = 0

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

    def latest(self, kinds: tuple[type[E], ...], back_to: type) -> list[tuple[int, E]]:
        """The entries of these kinds since the last event of another kind, the latest first."""
        entries: list[Any] = self.entries
        for place in range(self._indexed, len(entries)):
            self._places[type(entries[place].event)].append(place)
        self._indexed, start = len(entries), max(self._places[back_to][-1:], default=0)
        places = (self._places[kind][bisect_left(self._places[kind], start) :] for kind in kinds)
        return [entries[place] for place in sorted(chain(*places), reverse=True)]

    def referee_view(self) -> View:
        """Folded only when asked for, since most battles never need it."""
        self._referee.fold(self.entries[self._referee_has_read :])
        self._referee_has_read = len(self.entries)
        return self._referee
