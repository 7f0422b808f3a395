"""Checking a document as `check` would, with each fault tied to its entry and squares."""

from typing import NamedTuple

from game.battle import Battle
from game.content.errors import ContentError, Fault
from game.content.io.validation import format_path, limit_faults
from game.content.maps.reader import read_map
from game.content.schema.catalogue import Catalogue
from game.content.schema.scenario import Scenario
from game.editor.document import MapDocument, squares_in
from game.editor.forms import MapEntry, entries
from game.editor.toml_edit import find_key
from game.grid.geometry import Square
from game.model.view import View


class PlacedFault(NamedTuple):
    fault: Fault
    entry: MapEntry
    squares: tuple[Square, ...]
    warning: bool = False


class CheckResult(NamedTuple):
    scenario: Scenario | None
    """None unless it can be played."""
    view: View | None
    """As a battle would begin, with no fog; without forces if there are faults."""
    faults: list[PlacedFault]
    faulty: Scenario | None
    """What could be read of a map with faults, so that its units can still be marked."""


def check_document(document: MapDocument, name: str, catalogue: Catalogue) -> CheckResult:
    data = {**document.data, find_key(document.data, "grid"): "\n".join(document.rows)}
    scenario, faults, crowding, warnings = read_map(data, "", name, catalogue)
    faults, view = limit_faults(faults + crowding), None
    if scenario and not faults:
        try:
            with Battle(scenario) as battle:
                view = battle.view(None)
        except ContentError as error:
            faults = list(error.faults)
    if scenario and view is None:
        bare = scenario.field.model_copy(update={"goals": (), "tasks": ()})
        view = View(bare, scenario.catalogue, bare.rules, None)
    placed = [_placed(document, scenario, fault, fault in warnings) for fault in (*faults, *warnings)]
    return CheckResult(None if faults else scenario, view, placed, scenario if faults else None)


def _placed(document: MapDocument, scenario: Scenario | None, fault: Fault, warning: bool) -> PlacedFault:
    """On the squares of the faulty key, or else on all that its entry names."""
    entry = next(each for each in reversed(entries(document)) if fault.place.startswith(format_path(each.path)))
    own = dict(squares_in(document.get(entry.path), entry.path)) if entry.path else {}
    squares = [square for path, square in own.items() if format_path(path).startswith(fault.place)]
    if not squares and scenario and entry.form == "sides":
        squares = [square for side in scenario.field.sides[int(entry.path[1]) :][:1] for square in side.starts]
    return PlacedFault(fault, entry, tuple(squares or own.values()), warning)
