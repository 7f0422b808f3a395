"""Tiled objects for missions: goals, triggers, items, labels and exits."""

from typing import Any

from game.content.checks.consistency import MAX_NAME_LENGTH
from game.content.errors import ContentError
from game.content.io.coercion import normalise_keys
from game.content.io.files import parse_toml
from game.content.maps.tiled.compression import TiledError

Table = dict[str, Any]

MISSION_LISTS = {
    **dict.fromkeys(("kill", "protect", "destroy", "retrieve", "rescue", "capture-point"), "goals"),
    "trigger": "triggers",
    "item": "items",
    "mission-item": "items",
    "label": "labels",
    "exit": "exits",
}
"""The list of the map that each class of object goes in."""
NEEDED_PROPERTY = {
    **dict.fromkeys(("destroy", "retrieve", "rescue", "exit"), "side"),
    "kill": "unit",
    "protect": "unit",
    "trigger": "do",
    "item": "gear",
}
"""Other games use these classes too, so an object without this property is passed over."""
_FIGURES = ("hold", "delay", "required", "optional", "hidden", "repeat")
_LISTS = ("unit", "task", "item", "vehicle", "after", "if", "unless")
_NEED_AREA = ("arrive", "vehicle", "terrain")


def mission_values(given: Table) -> Table:
    """Properties are text unless their author picks a type, and Tiled has no lists or tables: those are TOML."""

    def is_toml(key: str, text: str) -> bool:
        return key in (*_FIGURES, "when", "do") or (key in _LISTS and text.lstrip().startswith("["))

    return {key: _parse(key, v) if isinstance(v, str) and is_toml(key, v) else v for key, v in given.items()}


def _parse(key: str, text: str) -> Any:
    try:
        return parse_toml(f"value = {text.strip().lower() if key in _FIGURES else text.strip()}", key)["value"]
    except ContentError as error:
        raise TiledError(f"its property {key} is not a TOML value: {error.faults[0].cause}") from None


def mission_entry(kind: str, name: str, area: list[Table], given: Table) -> Table:
    """`area` is the object's own, as rectangles."""
    at = area[0]["from"]
    match kind:
        case "item" | "mission-item":
            return {"at": at} | ({} if "gear" in given else {"name": name}) | given
        case "label":
            (left, top), (right, bottom) = at, area[-1]["to"]
            return {"at": ((left + right) // 2, (top + bottom) // 2), "text": name[:MAX_NAME_LENGTH]} | given
        case "exit":
            return {"area": area} | given
        case "trigger":
            do = given.get("do", [])
            actions = [_placed(action, area) for action in (do if isinstance(do, list) else [do])]
            side = {key: given.pop(key) for key in ("side", "unit") if key in given and "when" not in given}
            return {"when": {"enters": area} | side} | given | {"do": actions}
        case "capture-point":
            xs, ys = ([part[corner][axis] for part in area for corner in ("from", "to")] for axis in (0, 1))
            kind, area = "points", [{"from": (min(xs), min(ys)), "to": (max(xs), max(ys))}]
    placed = kind not in ("kill", "protect") and "vehicle" not in given
    # A rescue drawn as a point or on one square has no exit.
    placed &= kind != "rescue" or at != area[-1]["to"]
    return {"kind": kind, "title": name} | ({"area": area} if placed else {}) | given


def _placed(action: Any, area: list[Table]) -> Any:
    """An action that needs a place, and names none, has the object's."""
    if not isinstance(action, dict):
        return action
    action = normalise_keys(action, *_NEED_AREA, "explode", "area", "at")
    if "area" in action or "at" in action:
        return action
    if "explode" in action:
        return action | {"at": area[0]["from"]}
    return action | {"area": area} if action.keys() & _NEED_AREA else action


def join_points(goals: list[Table], entry: Table) -> bool:
    """Capture points with one name make one goal. Says whether this one has joined another."""
    for goal in goals if entry.get("kind") == "points" else ():
        if (goal["kind"], goal["title"]) == ("points", entry["title"]) and isinstance(goal["area"], list):
            goal |= entry | {"area": [*goal["area"], *entry["area"]]}
            return True
    return False
