"""The column rulebook's resolution table, from a spreadsheet's rows."""

import re
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from typing import Any

from game.content.errors import ContentError, Fault
from game.content.io.coercion import parse_int
from game.content.io.names import canonical, quoted
from game.content.io.validation import limit_faults
from game.content.rulebooks.column import COLUMNS

COLOURS = ("cobalt", "blue", "green", "yellow")
_SPAN = re.compile(r"\d{1,2} ?[-–—] ?(\d{1,3})")
# A spreadsheet takes -X and +X for formulas, and saves its complaint in their place.
_FORMULA_ERROR = re.compile(r"#\w+[?!]|Err:\d+")

TableLine = tuple[str, Sequence[str]]
"""Where it is, and its cells."""


def resolution_table(rows: Sequence[tuple[int, list[str]]], file: str) -> list[dict[str, Any]]:
    """From a row for each column, or a row for each colour as the book prints it. Raises ContentError."""
    (place, headings), *lines = _a_line_for_each_column(rows)
    keys = [canonical(heading) for heading in headings]
    if wrong := [colour for colour in COLOURS if keys.count(colour) != 1]:
        raise ContentError(Fault(file, place, f"needs exactly one heading each for {', '.join(wrong)}"))
    # A note under the table fills one cell at most.
    while lines and sum(map(bool, lines[-1][1])) < 2:
        lines.pop()
    if len(lines) != len(COLUMNS):
        raise ContentError(Fault(file, "", f"needs the {len(COLUMNS)} columns from -X to +X, and has {len(lines)}"))
    lines = [(place, [*cells, *[""] * (len(keys) - len(cells))]) for place, cells in lines]
    table, faults = [], []
    for name, (place, cells) in _in_order(lines, keys, file):
        try:
            if any(cells[len(keys) :]):
                raise ValueError("there are more cells than headings")
            table.append({"name": name, "highest": _highest([cells[keys.index(colour)] for colour in COLOURS])})
        except ValueError as error:
            faults.append(Fault(file, f"{place} (column {name})", str(error)))
    if faults:
        raise ContentError(*limit_faults(faults))
    return table


def _a_line_for_each_column(rows: Sequence[tuple[int, list[str]]]) -> list[TableLine]:
    if any(canonical(cell) in COLOURS for cell in rows[0][1]):
        return [(f"row {number}", cells) for number, cells in rows]
    turned = zip_longest(*(cells for _, cells in rows), fillvalue="")
    return [(f"cell {number} of each row", cells) for number, cells in enumerate(turned, 1) if any(cells)]


def _in_order(lines: list[TableLine], keys: list[str], file: str) -> list[tuple[str, TableLine]]:
    """The lines from -X to +X, by the one other column that names them."""
    others = [index for index, key in enumerate(keys) if key not in (*COLOURS, "white")]
    if not others:
        raise ContentError(Fault(file, "", 'needs a "column" heading over the names from -X to +X'))
    readings = [[_column_name(cells[index]) for _, cells in lines] for index in others]
    names = max(readings, key=lambda reading: len(set(reading) & set(COLUMNS)))
    for order in (COLUMNS, COLUMNS[::-1]):
        if names[1:-1] == list(order[1:-1]):
            names = [end if _FORMULA_ERROR.fullmatch(name) else name for name, end in zip(names, order, strict=True)]
    if missing := [name for name in COLUMNS if name not in names]:
        odd = next(index for index, name in enumerate(names) if name not in COLUMNS or name in names[:index])
        cause = f"{quoted(names[odd])} is repeated or is no column, and there is none for {', '.join(missing)}"
        raise ContentError(Fault(file, lines[odd][0], cause))
    return [(name, lines[names.index(name)]) for name in COLUMNS]


def _column_name(cell: str) -> str:
    if _FORMULA_ERROR.fullmatch(cell):
        return cell
    text = re.sub(r"[−–]", "-", cell.strip("='\"")).replace(" ", "").upper()
    number = parse_int(text)
    if number is None:
        return "+X" if text == "X" else text
    return f"{number:+}" if number else "0"


def _highest(cells: list[str]) -> list[int]:
    rolls = [_roll(cell, colour) for cell, colour in zip(cells, COLOURS, strict=True)]
    if any(earlier > later for earlier, later in pairwise(rolls)):
        raise ValueError(f"the highest rolls must rise from Cobalt to Yellow, but are {', '.join(map(str, rolls))}")
    return rolls


def _roll(cell: str, colour: str) -> int:
    """The highest roll of `26`, `26%` or `15-26`. On percentile dice, 00 is 100."""
    span = _SPAN.fullmatch(cell)
    text = span[1] if span else cell
    roll = 100 if text == "00" else parse_int(text)
    if roll is None or not 0 <= roll <= 100:
        raise ValueError(f"{colour.title()} must be a roll from 0 to 100, or a span such as 15-26, not {quoted(cell)}")
    return roll
