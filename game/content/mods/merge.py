"""Merges data files into a catalogue, wholly or not at all."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, get_args

from game.content.checks.consistency import SECTIONS, UnknownName, catalogue_faults, check_known
from game.content.errors import ContentError, Fault
from game.content.io.coercion import coerce, normalise_keys
from game.content.io.line_numbers import LineIndex
from game.content.io.names import canonical, quoted
from game.content.io.validation import MAX_FAULTS, KeyPath, format_path, limit_faults, validate
from game.content.mods.data_files import RULE_TABLES, DataFile
from game.content.rulebooks import RULEBOOK_NAMES
from game.content.schema.catalogue import Catalogue, Squad
from game.content.schema.gear import CatalogueEntry
from game.content.squads import read_squad
from game.language.names import title_of

_MAX_ENTRIES = 2000
_MAX_INHERITANCE_DEPTH = 50


def merge_files(base: Catalogue | None, sheets: Sequence[DataFile]) -> Catalogue:
    """The catalogue with these files' changes. Raises ContentError with all of their faults."""
    try:
        return _Merger(base, sheets).catalogue()
    except ContentError as error:
        raise ContentError(*_with_lines(error.faults, sheets)) from None


def _with_lines(faults: Sequence[Fault], sheets: Sequence[DataFile]) -> Iterator[Fault]:
    faulty = {fault.file for fault in faults}
    indexes = {sheet.file: LineIndex(sheet.text) for sheet in sheets if sheet.file in faulty}
    return (indexes[fault.file].locate(fault) if fault.file in indexes else fault for fault in faults)


def deep_merge(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """Tables are merged key by key; anything else, a list too, is replaced."""
    both = {key for key in over if isinstance(over[key], dict) and isinstance(under.get(key), dict)}
    return under | {key: deep_merge(under[key], item) if key in both else item for key, item in over.items()}


class _Merger:
    def __init__(self, base: Catalogue | None, sheets: Sequence[DataFile]) -> None:
        self.base = base
        self.sheets = sheets
        self.faults = [fault for sheet in sheets for fault in sheet.faults]
        self.origins: dict[str, DataFile] = {}
        """The file that each place came from."""
        self.refused: set[str] = set()

    def catalogue(self) -> Catalogue:
        parts = {key: self._rule_table(key) for key in RULE_TABLES}
        parts |= {key: self._section(key) for key in SECTIONS}
        if None in parts.values():
            raise ContentError(*limit_faults(self.faults))
        catalogue = Catalogue.model_construct(**parts, squads=dict(self.base.squads) if self.base else {})
        catalogue.squads.update(self._squads(catalogue))
        for fault in catalogue_faults(catalogue, ""):
            self._add_located_fault(fault)
        if self.faults:
            raise ContentError(*limit_faults(self.faults))
        return catalogue

    def _rule_table(self, key: str) -> Any:
        model: Any = Catalogue.model_fields[key].annotation
        before = getattr(self.base, key, None)
        changes = [(sheet, coerce(model, sheet.tables[key])) for sheet in self.sheets if key in sheet.tables]
        if before and not changes:
            return before
        table = before.model_dump() if before else {}
        for sheet, change in changes:
            self._claim_leaves(sheet, change, [key])
            table = deep_merge(table, change)
        return self._validated(model, table, [key]) or before

    def _section(self, section: str) -> dict[str, CatalogueEntry]:
        model = get_args(Catalogue.model_fields[section].annotation)[1]
        before: dict[str, CatalogueEntry] = getattr(self.base, section, {})
        drafts = {name: _draft(model, key, table, name in before) for name, key, table in self._gathered(section)}
        entries = dict(before)
        for name in drafts:
            table = self._inherited(section, name, drafts, before)
            if table is not None and (entry := self._validated(model, table, [section, name])):
                entries[name] = entry
            else:
                self.refused.add(name)
        return entries

    def _gathered(self, section: str) -> list[tuple[str, str, dict[str, Any]]]:
        """Each entry's name, its key as it was typed, and its table."""
        gathered = []
        for sheet in self.sheets:
            for key, table in sheet.tables.get(section, {}).items():
                if len(self.origins) > _MAX_ENTRIES:
                    raise ContentError(Fault(sheet.file, section, f"a mod may have {_MAX_ENTRIES} entries at most"))
                place = format_path([section, canonical(key)])
                if not isinstance(table, dict):
                    cause = f"must be a table headed [{section}.its-name], not {quoted(table)}"
                    self._add_fault(Fault(sheet.file, place, cause))
                elif self._claim(sheet, place):
                    gathered.append((canonical(key), key, table))
        return gathered

    def _inherited(
        self, section: str, name: str, drafts: dict[str, dict[str, Any]], before: dict[str, CatalogueEntry]
    ) -> dict[str, Any] | None:
        """An entry's table merged over those it inherits from by `like`; without that key, over its namesake."""
        table = dict(drafts[name])
        if "like" not in table and name in before:
            return deep_merge(before[name].model_dump(), table)
        table = {"title": before[name].title if name in before else "", "description": ""} | table
        current = name
        for _ in range(_MAX_INHERITANCE_DEPTH):
            parent = table.pop("like", "")
            if not isinstance(parent, str):
                self._refuse([section, name, "like"], f"must be a name in quotes, not {quoted(parent)}")
                return None
            if not (parent := canonical(parent)):
                return table
            if parent in drafts and (parent != current or parent not in before):
                table = deep_merge({"like": parent if parent in before else ""} | drafts[parent], table)
            elif parent in before:
                return deep_merge(before[parent].model_dump(), table)
            else:
                # Only the entry that has the wrong name is told so.
                if current == name:
                    self._refuse(*next(check_known("entry", parent, [*before, *drafts], section, name, "like")))
                return None
            current = parent
        self._refuse([section, name, "like"], "these entries are like each other in a circle")
        return None

    def _squads(self, catalogue: Catalogue) -> dict[str, Squad]:
        squads = {}
        for name, _, table in self._gathered("squads"):
            sheet = self.origins[format_path(["squads", name])]
            try:
                squads[name] = read_squad(table, catalogue, sheet.file, ["squads", name] if sheet.rows else [])
            except ContentError as error:
                for fault in error.faults:
                    self._add_located_fault(fault, sheet)
        return squads

    def _validated(self, model: Any, table: dict[str, Any], place: KeyPath) -> Any:
        try:
            return validate(model, table, "", place)
        except ContentError as error:
            for fault in error.faults:
                book = fault.place.removeprefix(f"{format_path(place)}.")
                if book in RULEBOOK_NAMES and book not in table:
                    fault = fault._replace(cause=f"the figures for the {book} rulebook are missing")
                self._add_located_fault(fault)
            return None

    def _claim(self, sheet: DataFile, place: str) -> bool:
        if other := self.origins.get(place):
            where = "twice" if other is sheet else f"in {other.file} too"
            self._add_fault(Fault(sheet.file, place, f"this is given {where}; keep only one"))
        self.origins.setdefault(place, sheet)
        return other is None

    def _claim_leaves(self, sheet: DataFile, table: dict[str, Any], within: KeyPath) -> None:
        self.origins.setdefault(format_path(within), sheet)
        for key, item in table.items():
            if isinstance(item, dict):
                self._claim_leaves(sheet, item, [*within, key])
            else:
                self._claim(sheet, format_path([*within, key]))

    def _refuse(self, place: KeyPath, cause: str) -> None:
        self._add_located_fault(Fault("", format_path(place), cause))

    def _add_located_fault(self, fault: Fault, sheet: DataFile | None = None) -> None:
        """Note a fault against the file, and the row, that its place came from."""
        # An entry that was refused has its own faults, and need not be called unknown as well.
        if isinstance(fault.cause, UnknownName) and fault.cause.name in self.refused:
            return
        ends = [found.start() for found in re.finditer(r"[.\[]|$", fault.place)]
        places = [fault.place[:end] for end in reversed(ends)]
        sheet = sheet or next((self.origins[place] for place in places if place in self.origins), self.sheets[0])
        row = next((f"row {sheet.rows[place]}, " for place in places if place in sheet.rows), "")
        self._add_fault(Fault(sheet.file, row + fault.place, fault.cause))

    def _add_fault(self, fault: Fault) -> None:
        self.faults.append(fault)
        if len(self.faults) > MAX_FAULTS:
            raise ContentError(*limit_faults(self.faults))


def _draft(model: Any, key: str, table: dict[str, Any], exists: bool) -> dict[str, Any]:
    """An entry's own table, with the name that its key gives, and a title if it is new."""
    draft: dict[str, Any] = coerce(model, normalise_keys(table, "like"))
    name = canonical(key)
    # People often write `name` for what the screen should show.
    shown = draft.pop("name", name)
    if shown != name:
        draft.setdefault("title", shown)
    if not exists:
        draft.setdefault("title", title_of(key) if key == name else key.strip())
    for names in ("guns", "talents", "roles", "species"):
        if isinstance(draft.get(names), list):
            draft[names] = [canonical(each) if isinstance(each, str) else each for each in draft[names]]
    for one in ("harm", "faction", "icon"):
        if isinstance(draft.get(one), str):
            draft[one] = canonical(draft[one])
    return draft | {"name": name}
