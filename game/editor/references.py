"""Edits that other entries must follow: renaming what goals and triggers name, and deleting or moving a side."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from game.content.checks.consistency import MAX_NAME_LENGTH
from game.content.io.names import canonical
from game.content.io.validation import KeyPath
from game.content.maps.grid import START_DIGITS, read_grid
from game.content.maps.reader import DEFAULT_SQUADS, TASK_DEFAULTS
from game.content.schema.goal_forms import GOAL_FORMS, GoalForm
from game.editor.document import MapDocument, painted
from game.editor.forms import action_paths, entries

_NAMED_BY = {
    "unit": ("unit", "falls"),
    "item": ("item",),
    "task": ("task", "after"),
    "goal": ("met", "failed", "reveal", "after"),
    "flag": ("flag", "if", "unless", "clear"),
}
"""For each thing that has a name, the keys that refer to it."""
_OWNER_KEYS = ("side", "alarm", "alert", "winner")


def _tables(document: MapDocument) -> Iterator[tuple[str, KeyPath]]:
    """The form and place of each entry, and of each condition, action and added goal of a trigger."""
    for path, form, _ in entries(document)[1:]:
        yield form, path
        if form == "triggers":
            yield "when", (*path, "when")
            for action in action_paths(document, path):
                yield "do", action
                if document.get((*action, "add_goal")) is not None:
                    yield "goals", (*action, "add_goal")


def _values(document: MapDocument, path: KeyPath) -> dict[KeyPath, Any]:
    """A key's one value, or each of its list."""
    if isinstance(value := document.get(path), list):
        return {(*path, index): each for index, each in enumerate(value)}
    return {} if value is None else {path: value}


def defined_names(document: MapDocument) -> dict[tuple[str, KeyPath], str]:
    """What each unit, item, task, goal and flag is called, be it only by default."""

    def text(path: KeyPath, key: str) -> str:
        return value.strip() if isinstance(value := document.get((*path, key)), str) else ""

    tables = list(_tables(document))
    names: dict[tuple[str, KeyPath], str] = {}
    for form, path in tables:
        if form in ("units", "members", "items"):
            names["item" if form == "items" else "unit", path] = text(path, "name")
        elif form == "tasks":
            names["task", path] = text(path, "title") or TASK_DEFAULTS.get(canonical(text(path, "object")), ("",))[0]
        elif form == "do":
            names["flag", path] = text(path, "set")
    usual: dict[str | None, list[str]] = {
        "items": [name for (what, _), name in names.items() if what == "item" and name],
        "captives": [name for (what, at), name in names.items() if what == "unit" and document.get((*at, "captive"))],
    }
    for path in (path for form, path in tables if form == "goals"):
        shape = GOAL_FORMS.get(canonical(text(path, "kind")), GoalForm(""))
        targets = list(_values(document, (*path, shape.target_key)).values()) or usual.get(shape.targets, [])
        names["goal", path] = text(path, "name") or text(path, "title") or shape.title_for(targets)
    return names


def set_field(document: MapDocument, path: KeyPath, value: object, typing: bool = False, merge: object = None) -> None:
    """As `MapDocument.set`, and whatever that renames is renamed wherever it is referred to."""
    merge = path if typing else merge or object()
    # Each keystroke starts from the old name: on the way, the text may be empty, or be another entry's name.
    document.take_back(merge)
    before = defined_names(document)
    document.set(path, value, merge)
    # A goal without a title is called after its target, so one renaming may bring another.
    while (after := defined_names(document)) != before and (changes := dict(_renamings(document, before, after))):
        document.change(changes, merge=merge)
        before = after


def _renamings(
    document: MapDocument, before: dict[tuple[str, KeyPath], str], after: dict[tuple[str, KeyPath], str]
) -> Iterator[tuple[KeyPath, str]]:
    in_use = {(what, canonical(name)) for (what, _), name in after.items()}
    goals = {canonical(name) for (what, _), name in before.items() if what == "goal"}
    for (what, place), name in before.items():
        old, new = canonical(name), after.get((what, place))
        if old and new and (what, old) not in in_use:
            # Where a goal and a task share a name, `after` means the goal.
            keys = [key for key in _NAMED_BY[what] if not (key == "after" and what == "task" and old in goals)]
            for _, table in _tables(document):
                for path, value in (pair for key in keys for pair in _values(document, (*table, key)).items()):
                    if isinstance(value, str) and canonical(value) == old:
                        yield path, new


def make_names_unique(document: MapDocument, others: MapDocument) -> None:
    """Numbers each unit, item, task and goal whose name `others` has too. What refers to it follows."""
    theirs = {(what, canonical(name)) for (what, _), name in defined_names(others).items()}
    for what, path in defined_names(document):
        # Read again each time, as a goal may be called after a unit that has just been renamed.
        names = defined_names(document)
        if what != "flag" and (name := names[what, path]) and (what, canonical(name)) in theirs:
            taken = theirs | {(kind, canonical(each)) for (kind, _), each in names.items()}
            stem = re.sub(r" \d+$", "", name)[: MAX_NAME_LENGTH - 4]
            free = next(new for number in count(2) if (what, canonical(new := f"{stem} {number}")) not in taken)
            set_field(document, (*path, "title" if what == "task" else "name"), free)


def swap_sides(document: MapDocument, first: int, second: int) -> None:
    """They change numbers, and each keeps its starts and all that is its own."""
    new, merge = {first + 1: second + 1, second + 1: first + 1}, object()
    changes: dict[KeyPath, object] = {}
    for _, table in _tables(document):
        # A side with no team is in the team of its own number.
        for key in (*_OWNER_KEYS, "otherwise", "to", "team"):
            sides = _values(document, (*table, key)).items()
            changes |= {path: new[side] for path, side in sides if type(side) is int and side in new}
    for index in (first, second):
        if document.get(("sides", index, "squad")) is None:
            changes["sides", index, "squad"] = DEFAULT_SQUADS[index % len(DEFAULT_SQUADS)]
    digits = str.maketrans({str(old): str(number) for old, number in new.items()})
    document.change(changes, tuple(row.translate(digits) for row in document.rows), merge)
    document.swap(("sides",), first, second, merge)


def delete_side(document: MapDocument, index: int) -> None:
    """Its starts and all that is its own go with it, and the later sides move up with all of theirs."""
    gone = index + 1
    changes: dict[KeyPath, object] = {("sides", index): None}
    tables = list(_tables(document))
    for form, table in tables:
        if form == "sides" and int(table[1]) > index and document.get((*table, "squad")) is None:
            changes[*table, "squad"] = DEFAULT_SQUADS[int(table[1]) % len(DEFAULT_SQUADS)]
        # A trigger goes with its condition, and an action with the goal that it adds.
        whole = table[:-1] if table[-1] in ("when", "add_goal") else table
        for key in (*_OWNER_KEYS, "otherwise", "to"):
            sides = {path: side for path, side in _values(document, (*table, key)).items() if type(side) is int}
            changes |= {path: None if side == gone else side - 1 for path, side in sides.items() if side >= gone}
            if set(sides.values()) != {gone} or key == "otherwise":
                continue
            if key == "to" and document.get((*table, "say")) is None:
                changes |= {(*table, "to"): None, (*table, "announce"): None}
            else:
                changes[whole] = None
    for trigger in (path for form, path in tables if form == "triggers"):
        if (actions := action_paths(document, trigger)) and all(action in changes for action in actions):
            changes[trigger] = None
    grid = read_grid("\n".join(document.rows))
    starts = {
        (x, y): grid.rows[y][x] if side == index else START_DIGITS[side - 1]
        for side, squares in grid.starts.items()
        if side >= index
        for x, y in squares
    }
    document.change(changes, painted(document.rows, starts))
