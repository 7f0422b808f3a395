"""CSV as spreadsheets save it: any separator, titles above the headings, blank rows and empty margins."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from game.content.checks.consistency import SECTIONS
from game.content.errors import ContentError, Fault
from game.content.io.coercion import CsvCell
from game.content.io.files import read_text
from game.content.io.names import canonical, quoted
from game.content.io.validation import format_path, limit_faults
from game.content.mods.data_files import DataFile
from game.content.mods.resolution_table import COLOURS, resolution_table
from game.content.rulebooks import RULEBOOK_NAMES

_SEPARATORS = ",;\t|"
_MAX_ROWS = 10_000
_MAX_CELLS = 200
_MAX_TITLE_ROWS = 50
_SECTION_WORDS = {word: section for section in (*SECTIONS, "squads") for word in (section, section.removesuffix("s"))}
_REMARKS = ("note", "notes", "comment", "comments", "remark", "remarks")
_BLOCK = re.compile(rf"({'|'.join(RULEBOOK_NAMES)}|effect|skills)[.-]+(.+)")


class CsvRow(NamedTuple):
    number: int
    cells: list[str]


def read_csv_file(path: Path) -> DataFile:
    """A resolution table, or a row for each entry or unit. Raises ContentError."""
    file = str(path)
    heading, *rows = _table(read_text(path), file)
    body = [row for row in rows if not _is_comment(row)]
    # Spreadsheets and long exports repeat the headings.
    body = [row for row in body if row.cells != heading.cells]
    if _is_resolution(heading) or _has_colour_rows(body):
        return DataFile(file, {"column": {"table": resolution_table([heading, *body], file)}})
    return replace(_entries(heading, body, path), warnings=tuple(limit_faults(_doubtful_comments(rows, file))))


def _is_comment(row: CsvRow) -> bool:
    """`#1` and `#4 buckshot` are names, and `#NAME?` is a spreadsheet's error."""
    first = row.cells[0]
    is_name = re.fullmatch(r"#\d+", first) or (len(row.cells) > 1 and re.match(r"#\d+\s", first))
    return first.startswith("#") and not is_name and not first.startswith(("#NAME?", "#ERROR!"))


def _doubtful_comments(rows: list[CsvRow], file: str) -> Iterator[Fault]:
    for row in rows:
        if _is_comment(row) and len(row.cells) > 1 and re.match(r"#[^#\s]", row.cells[0]):
            cause = f"left out as a comment; if {quoted(row.cells[0])} is a name, put another column first"
            yield Fault(file, f"row {row.number}", cause)


def _table(text: str, file: str) -> list[CsvRow]:
    """The rows from the headings down, split by whichever separator makes the most headings."""
    best: list[CsvRow] = []
    unreadable = None
    for separator in _SEPARATORS:
        try:
            rows = _from_headings(list(_rows(text, separator, file)))
        except ContentError as error:
            unreadable = unreadable or error
            continue
        if rows and (not best or len(rows[0].cells) > len(best[0].cells)):
            best = rows
    if best:
        return best
    cause = 'no row of headings: a table needs a "name" column and another, or Cobalt, Blue, Green and Yellow'
    raise unreadable or ContentError(Fault(file, "", cause))


def _rows(text: str, separator: str, file: str) -> Iterator[CsvRow]:
    if separator not in text:
        return
    number = 0
    try:
        for number, cells in enumerate(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 1):
            if number > _MAX_ROWS or any(cells[_MAX_CELLS:]):
                raise csv.Error(f"a table may have {_MAX_ROWS} rows and {_MAX_CELLS} columns")
            cells = [cell.strip() for cell in cells[:_MAX_CELLS]]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield CsvRow(number, cells)
    except csv.Error as error:
        raise ContentError(Fault(file, f"row {number or 1}", f"cannot be read: {error}")) from None


def _from_headings(rows: list[CsvRow]) -> list[CsvRow]:
    data = [row for row in rows if not _is_comment(row)]
    for index, row in enumerate(data[:_MAX_TITLE_ROWS]):
        words = [canonical(cell) for cell in row.cells if cell]
        named = len(words) > 1 and ("name" in words or words[0] in _SECTION_WORDS)
        if named or _is_resolution(row) or ("/0" in words and _has_colour_rows(data[index + 1 :])):
            return rows[rows.index(row) :]
    return []


def _is_resolution(heading: CsvRow) -> bool:
    return len(set(COLOURS) & {canonical(cell) for cell in heading.cells}) > 1


def _has_colour_rows(body: list[CsvRow]) -> bool:
    return set(COLOURS) <= {canonical(next(filter(None, row.cells))) for row in body[:6]}


def _entries(heading: CsvRow, body: list[CsvRow], path: Path) -> DataFile:
    file = str(path)
    keys = [canonical(cell) for cell in heading.cells]
    section = _section(keys, path)
    if "name" not in keys:
        keys[next(index for index, key in enumerate(keys) if key)] = "name"
    if twice := [key for index, key in enumerate(keys) if key and key in keys[:index]]:
        raise ContentError(Fault(file, f"row {heading.number}", f"two columns are headed {quoted(twice[0])}"))
    entries: dict[str, Any] = {}
    rows: dict[str, int] = {}
    faults = []
    for row in body:
        try:
            place = _add_entry(_fields(keys, row), section, entries, path)
            rows[place] = row.number
        except ValueError as error:
            faults.append(Fault(file, f"row {row.number}", str(error)))
    return DataFile(file, {section: entries}, rows, tuple(limit_faults(faults)))


def _section(keys: list[str], path: Path) -> str:
    """What the rows are: said by the heading over their names, or else by the file's name."""
    first = next(filter(None, keys))
    if "squad" in keys:
        return "squads"
    if "name" not in keys:
        return _SECTION_WORDS[first]
    found = {_SECTION_WORDS[word] for word in re.findall(r"[a-z]+", path.stem.lower()) if word in _SECTION_WORDS}
    if len(found) == 1:
        return found.pop()
    cause = 'it is not clear what the rows are; call the file weapons.csv, or head the names "weapon" (or armour, etc.)'
    raise ContentError(Fault(str(path), "", cause))


def _fields(keys: list[str], row: CsvRow) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for index, cell in enumerate(row.cells):
        if not cell:
            continue
        if index >= len(keys) or not keys[index]:
            raise ValueError(f"{quoted(cell)} has no heading; put quotes round a cell that holds the separator")
        if keys[index] in _REMARKS:
            continue
        if block := _BLOCK.fullmatch(keys[index]):
            if not isinstance(table := fields.setdefault(block[1], {}), dict):
                raise ValueError(f"{block[1]} is given both whole and in parts")
            table[block[2]] = CsvCell(cell)
        else:
            fields[keys[index]] = CsvCell(cell)
    return fields


def _add_entry(fields: dict[str, Any], section: str, entries: dict[str, Any], path: Path) -> str:
    """Add a row's entry or unit, and give its place. Raises ValueError."""
    if section == "squads":
        title = str(fields.pop("squad", next(reversed(entries.values()), {"name": path.stem})["name"]))
        squad = entries.setdefault(canonical(title), {"name": title, "units": []})
        if "vehicles" in fields:
            squad["vehicles"] = CsvCell(f"{squad.get('vehicles', '')},{fields.pop('vehicles')}")
        squad["units"].append(fields)
        return format_path([section, canonical(title), "units", len(squad["units"]) - 1])
    if "name" not in fields:
        raise ValueError("this row has no name")
    name = str(fields.pop("name"))
    if name in entries:
        raise ValueError(f"{quoted(name)} has a row already")
    entries[name] = fields
    return format_path([section, canonical(name)])
