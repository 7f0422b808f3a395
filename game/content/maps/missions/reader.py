"""Reads a map's goals, triggers, items, labels and exits into its scenario, going on past each fault."""

from collections.abc import Iterator
from typing import Any

from game.content.errors import ContentError, Fault, did_you_mean
from game.content.io.coercion import normalise_keys
from game.content.io.names import canonical, quoted
from game.content.io.validation import MAX_FAULTS, KeyPath, Model, format_path, validate
from game.content.maps.missions.goals import goal_entry_problems, read_goal
from game.content.maps.missions.trigger_schema import ACTIONS, CONDITIONS, DoEntry, TriggerEntry, WhenEntry
from game.content.maps.schema import ExitEntry, GoalEntry, ItemEntry, LabelEntry, MapHeader, area_squares
from game.content.maps.units import read_map_squad
from game.content.schema.catalogue import Squad
from game.content.schema.scenario import Exit, Goal, Label, PlacedItem, Scenario
from game.content.schema.triggers import RevealGoal, Trigger, TurnBegins
from game.content.vocabulary import Definition


class MissionReader:
    def __init__(self, file: str, scenario: Scenario) -> None:
        self._file, self._scenario = file, scenario
        self.faults: list[Fault] = []
        self.places: dict[str | int, list[KeyPath]] = {}
        """For each of the scenario's lists, where in the file its entries stand."""
        self._goals: list[tuple[bool, KeyPath, Goal]] = []

    def read(self, heading: MapHeader) -> Scenario:
        items = tuple(_item(entry) for _, entry in self._entries(ItemEntry, "items", heading.items))
        labels = tuple(Label(**dict(entry)) for _, entry in self._entries(LabelEntry, "labels", heading.labels))
        exits = tuple(
            Exit(side=entry.side - 1, squares=area_squares(entry.area))
            for _, entry in self._entries(ExitEntry, "exits", heading.exits)
        )
        self._scenario = scenario = self._scenario.model_copy(update={"items": items})
        for place, entry in self._entries(GoalEntry, "goals", heading.goals):
            self._goal(entry, place, entry.hidden)
        entries = self._entries(TriggerEntry, "triggers", heading.triggers)
        triggers = [(place, found) for place, entry in entries if (found := self._trigger(entry, place))]
        self._goals.sort(key=lambda row: row[0])
        self.places |= {"triggers": [place for place, _ in triggers], "goals": [place for _, place, _ in self._goals]}
        public, secret = (tuple(goal for hidden, _, goal in self._goals if hidden == kind) for kind in (False, True))
        field = scenario.field.model_copy(
            update={"goals": public, "labels": labels, "exits": exits, "withdrawal": heading.withdrawal}
        )
        return scenario.model_copy(
            update={"field": field, "hidden_goals": secret, "triggers": tuple(trigger for _, trigger in triggers)}
        )

    def _fault(self, place: KeyPath, cause: str) -> None:
        self.faults.append(Fault(self._file, format_path(place), cause))

    def _valid(self, model: type[Model], table: object, place: KeyPath) -> Model | None:
        try:
            return validate(model, table, self._file, place) if len(self.faults) <= MAX_FAULTS else None
        except ContentError as error:
            self.faults += error.faults
            return None

    def _entries(self, model: type[Model], key: str, tables: list[Any]) -> Iterator[tuple[KeyPath, Model]]:
        self.places[key] = []
        for index, table in enumerate(tables):
            if entry := self._valid(model, table, (key, index)):
                self.places[key].append((key, index))
                yield (key, index), entry

    def _goal(self, entry: GoalEntry, place: KeyPath, hidden: bool) -> Goal:
        for key, cause in goal_entry_problems(entry):
            self._fault((*place, *key), cause)
        self._goals.append((hidden, place, goal := read_goal(entry, self._scenario)))
        return goal

    def _trigger(self, entry: TriggerEntry, place: KeyPath) -> Trigger | None:
        when = self._part(WhenEntry, CONDITIONS, entry.when, (*place, "when"))
        do = [self._part(DoEntry, ACTIONS, table, (*place, "do", index)) for index, table in enumerate(entry.do)]
        if when is None or None in do:
            return None
        repeat = entry.repeat or (isinstance(when, TurnBegins) and when.every > 0)
        return Trigger.model_validate(dict(entry) | {"when": when, "do": do, "repeat": repeat})

    def _part(
        self, model: type[Definition], shapes: dict[str, type[Definition]], table: object, place: KeyPath
    ) -> Definition | None:
        """A condition or an action: one key says which, and the others are its settings."""
        if (entry := self._valid(model, table, place)) is None:
            return None
        given = {key: value for key, value in entry if key in entry.model_fields_set}
        choices = [key for key in model.model_fields if key in shapes or key == "add_goal"]
        if len(heads := [key for key in choices if key in given]) != 1:
            found = f"and this has {' and '.join(heads)}" if heads else f"one of {', '.join(choices)}"
            self._fault(place, f"a table holds exactly one {'action' if model is DoEntry else 'condition'}, {found}")
            return None
        head, before = heads[0], len(self.faults)
        shape = shapes.get(head, RevealGoal)
        _, main, *settings = shape.model_fields
        one_square = "area" in settings and "at" in given and "area" not in given
        values = {"area": (given.pop("at"),)} if one_square else {}
        for key, value in given.items():
            if key != head and key not in settings:
                self._fault((*place, key), f"this does not go with {head}")
            elif value is not None:
                values[main if key == head else key] = self._stored(key, value, (*place, key))
        kind = {"kind": head} if head in shapes else {}
        return self._valid(shape, values | kind, place) if len(self.faults) == before else None

    def _stored(self, key: str, value: Any, place: KeyPath) -> Any:
        match key:
            case "side" | "winner" | "alarm" | "alert":
                return value - 1
            case "to":
                return tuple(side - 1 for side in value)
            case "area" | "enters":
                return area_squares(value)
            case "arrive":
                return self._squad(value, place)
            case "add_goal":
                entry = self._valid(GoalEntry, value, place)
                return entry and self._goal(entry, place, hidden=True).key
        return value

    def _squad(self, value: object, place: KeyPath) -> Squad | None:
        catalogue = self._scenario.catalogue
        if isinstance(value, dict):
            try:
                table = {"name": "Reinforcements"} | normalise_keys(value, "name")
                return read_map_squad(table, catalogue, self._file, place)
            except ContentError as error:
                self.faults += error.faults
        elif not isinstance(value, str):
            self._fault(place, f"must be a squad's name in quotes or a table of its units, not {quoted(value)}")
        elif (name := canonical(value[:200])) in catalogue.squads:
            return catalogue.squads[name]
        else:
            self._fault(place, f"unknown squad {quoted(value)}{did_you_mean(name, catalogue.squads)}")
        return None


def _item(entry: ItemEntry) -> PlacedItem:
    hidden = bool(entry.gear) if entry.hidden is None else entry.hidden
    return PlacedItem(at=entry.at, gear=entry.gear, title=entry.name, count=entry.count, hidden=hidden)
