"""Keys that a mod for an earlier release may give, each with the step that brings it up to date."""

from collections.abc import Iterator
from copy import deepcopy
from functools import reduce
from operator import getitem
from typing import Any

from game.content.io.names import canonical
from game.content.problems import Problem

RENAMED_ROLES = {
    "rifleman": "gunner", "lancer": "leader", "grenadier": "breacher", "boarder": "breacher", "technician": "scout",
}  # fmt: skip
_STEPS = {
    ("acts", "*", "finale"): "a finale now belongs to a faction: give its map a `[missions.MAP]` table with `title`, "
    "`faction` and `dealt = true`, and set `factions.NAME.finale` to it; `size` is now the act's `showdown_size`",
    ("acts", "*", "factions"): "every faction now appears in every act: delete this, and give a new faction `moves`",
    ("wounds", "hospital"): "wounds now mend only with time: delete this",
    ("wounds", "dies_recovered"): "the fallen now die by the clock: delete this, or set a difficulty's `clock`",
    ("offers", "days"): "travel now follows the distance on the moon: delete this, or set `offers.day_length`",
    ("offers", "day_pay"): "pay no longer follows the journey: delete this",
    ("offers", "salvage_cost"): "pay no longer follows the salvage: delete this, or see `offers.rewards`",
}


def retired_problems(own: dict[str, Any], merged: dict[str, Any]) -> Iterator[Problem]:
    """`own` is one file's tables, and `merged` those of all the files together."""
    for path, step in _STEPS.items():
        yield from ((place, step) for place in _matches(own, path, ()))
    complete = {place[1] for place in _matches(merged, ("roles", "*", "title"), ())}
    for old, new in RENAMED_ROLES.items():
        if old not in complete:
            step = f'the role "{old}" is now "{new}": use that name'
            yield from ((place, step) for place in _matches(own, ("roles", old), ()))
            for key in ("founders", "standard_role"):
                for place in _matches(own, ("company", key), ()):
                    given = own[place[0]][place[1]]
                    if old in (given if isinstance(given, list) else [given]):
                        yield place, step


def without_retired(tables: dict[str, Any]) -> dict[str, Any]:
    kept = deepcopy(tables)
    for path in _STEPS:
        for *within, key in _matches(tables, path, ()):
            del reduce(getitem, within, kept)[key]
    return kept


def _matches(table: Any, path: tuple[str, ...], place: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    if not path:
        yield place
    elif isinstance(table, dict):
        for key, inner in table.items():
            if path[0] == "*" or canonical(key) == canonical(path[0]):
                yield from _matches(inner, path[1:], (*place, key))
