"""One data file, read into the catalogue's shape but not yet checked."""

from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

from game.content.checks.consistency import SECTIONS
from game.content.errors import ContentError, Fault, did_you_mean
from game.content.io.coercion import normalise_keys
from game.content.io.files import parse_toml, read_text
from game.content.io.line_numbers import locating_faults
from game.content.io.names import canonical, quoted
from game.content.io.validation import MAX_FAULTS, format_path
from game.content.rulebooks import RULEBOOK_NAMES
from game.content.squads import squad_name

RULE_TABLES = ("numbers", *RULEBOOK_NAMES)
_MAX_VALUES = 50_000
_KINDS = ("gear", "rules", "squad", "map", "demo", "script", "campaign")


@dataclass(frozen=True)
class DataFile:
    file: str
    tables: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By section of the catalogue: `weapons`, `numbers`, `squads` and so on."""
    rows: dict[str, int] = field(default_factory=dict)
    """For a spreadsheet, the row that each entry's place stands in."""
    faults: tuple[Fault, ...] = ()
    """Those that did not keep the rest from being read."""
    is_map: bool = False
    text: str = field(default="", repr=False)
    """A TOML file's, in which to find the line of a fault."""
    warnings: tuple[Fault, ...] = ()
    campaign: dict[str, Any] = field(default_factory=dict)
    """Its changes to the campaign's tables."""


def read_toml_file(path: Path) -> DataFile:
    """Raises ContentError. Maps and demo scripts have readers of their own, and give empty data files."""
    text = read_text(path)
    data = normalise_keys(parse_toml(text, str(path)), "kind", "grid", *SECTIONS, *RULE_TABLES)
    with locating_faults(text):
        return replace(_by_kind(data, str(path)), text=text)


def _by_kind(data: dict[str, Any], file: str) -> DataFile:
    given = data.pop("kind", "map" if "grid" in data else None)
    kind = canonical(given) if isinstance(given, str) else given
    if kind in ("gear", "rules", "squad", "campaign") and _values_in(data) > _MAX_VALUES:
        raise ContentError(Fault(file, "", f"a file may hold {_MAX_VALUES} values at most"))
    match kind:
        case "gear" | "rules":
            return _sections(data, file)
        case "squad":
            return DataFile(file, {"squads": {squad_name(data, file): data}})
        case "campaign":
            return DataFile(file, campaign=data)
        case "map":
            return DataFile(file, is_map=True)
        case "demo" | "script":
            return DataFile(file)
        case None:
            cause = 'this is missing; begin the file with kind = "gear", "rules" or "squad" (a map needs a grid)'
        case _:
            hint = did_you_mean(kind, _KINDS) if isinstance(kind, str) else ""
            cause = f'must be "gear", "rules" or "squad", not {quoted(given)}{hint}'
    raise ContentError(Fault(file, "kind", cause))


def _values_in(value: object) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + sum(map(_values_in, value)) if isinstance(value, list) else 1


def _sections(data: dict[str, Any], file: str) -> DataFile:
    known = (*SECTIONS, *RULE_TABLES)
    tables = {key: table for key, table in data.items() if key in known and isinstance(table, dict)}
    faults = []
    for key, table in islice(((key, table) for key, table in data.items() if key not in tables), MAX_FAULTS):
        if key not in known:
            hint = did_you_mean(key, known) or f"; the tables are {', '.join(known)}"
            faults.append(Fault(file, format_path([key]), f"unknown table {quoted(key)}{hint}"))
        else:
            example = f"[{key}.its-name]" if key in SECTIONS else f"[{key}]"
            faults.append(Fault(file, key, f"must be a table headed {example}, not {quoted(table)}"))
    return DataFile(file, tables, faults=tuple(faults))
