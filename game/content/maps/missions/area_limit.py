"""The limit on a mission's areas together. A few bytes can name a whole map, and a battle lists every square."""

from collections.abc import Iterator

from pydantic import ValidationError

from game.content.io.validation import KeyPath
from game.content.maps.missions.trigger_schema import DoEntry, TriggerEntry, WhenEntry
from game.content.maps.schema import ExitEntry, GoalEntry, MapHeader, area_region
from game.content.problems import Problem
from game.content.schema.goal_forms import GOAL_FORMS
from game.content.vocabulary import Definition

MAX_AREA_SQUARES = 2_500_000
"""About as many as a saved battle can hold."""


def area_limit_problems(heading: MapHeader) -> Iterator[Problem]:
    """The entry at which the limit is passed, found without listing any squares."""
    total = 0
    for key, model in (("exits", ExitEntry), ("goals", GoalEntry), ("triggers", TriggerEntry)):
        for index, table in enumerate(getattr(heading, key)):
            total += _squares_in(model, table)
            if total > MAX_AREA_SQUARES:
                place: KeyPath = key, index
                yield place, f"the areas of exits, goals and triggers may have {MAX_AREA_SQUARES:,} squares in all"
                return


def _squares_in(model: type[Definition], table: object) -> int:
    try:
        entry = model.model_validate(table)
    except ValidationError:  # The reader reports it.
        return 0
    match entry:
        case TriggerEntry():
            return _squares_in(WhenEntry, entry.when) + sum(_squares_in(DoEntry, action) for action in entry.do)
        case WhenEntry():
            return area_region(entry.enters or ()).bit_count()
        case DoEntry():
            return area_region(entry.area or ()).bit_count() + _squares_in(GoalEntry, entry.add_goal)
        case GoalEntry(kind=kind) if GOAL_FORMS[kind].area == "points":
            return area_region(entry.area).bit_count() + sum(part.region().bit_count() for part in entry.area)
        case GoalEntry() | ExitEntry():
            return area_region(entry.area).bit_count()
    return 0
