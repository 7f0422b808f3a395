"""Coercion of typed input to the form that a model expects. What cannot be coerced is left for validation."""

import re
from decimal import Decimal
from functools import cache
from typing import Any, Literal, get_args, get_origin

from game.content.io.names import canonical
from game.content.io.validation import is_model, union_members

_DICE_KEYS = ("damage", "burst", "extra")
_WHOLE_NUMBER = re.compile(r"[+-]?\d{1,9}(?:\.\d{1,2}|(?:\.\d{1,9})?[eE]\+?\d{1,2})?")
_THOUSANDS_GAP = re.compile(r"(?<=\d)\s(?=\d{3}\b)")
_TRUTH = dict.fromkeys(("true", "yes", "y", "x", "1"), True) | dict.fromkeys(("false", "no", "n", "0"), False)


class CsvCell(str):
    """A spreadsheet cell's text, which may stand for a number, a boolean or a list."""


def coerce(shape: Any, value: Any) -> Any:
    """The value with its keys and words in the case and spelling of `shape`, a definition or any annotation."""
    plain = next(union_members(shape))
    origin, parts = get_origin(plain), get_args(plain)
    if is_model(plain):
        return _table(plain, value) if isinstance(value, dict) else value
    if origin is dict and isinstance(value, dict):
        keys = _rename_keys(value, _choices(parts[0]) or {canonical(key): canonical(key) for key in value})
        return {key: coerce(parts[1], item) for key, item in keys.items()}
    if origin is tuple:
        return _list(parts, value)
    if origin is Literal and isinstance(value, str):
        return _choices(plain).get(canonical(value), _from_cell(type(parts[0]), value))
    return _from_cell(plain, value)


def normalise_keys(value: dict[str, Any], *keys: str) -> dict[str, Any]:
    """The table with these keys in their proper spelling, whatever their case or spacing."""
    return _rename_keys(value, {canonical(key): key for key in keys})


def parse_int(text: str) -> int | None:
    """A spreadsheet's `12`, `+12`, `12,00`, `12%`, `1.2E+01` or `1 200`. Not the ambiguous `1.000`."""
    plain = _THOUSANDS_GAP.sub("", text).replace("−", "-").replace(",", ".").removesuffix("%").strip()
    if not _WHOLE_NUMBER.fullmatch(plain):
        return None
    number = Decimal(plain)
    return int(number) if number == int(number) else None


def _table(model: Any, value: dict[str, Any]) -> dict[str, Any]:
    fields = model.model_fields
    table = _rename_keys(value, _spellings(model))
    for key in table.keys() & fields.keys():
        shape = fields[key].annotation
        table[key] = _dice(table[key]) if key in _DICE_KEYS and shape is str else coerce(shape, table[key])
    return table


def _list(parts: tuple[Any, ...], value: Any) -> Any:
    if isinstance(value, CsvCell):
        value = [CsvCell(item.strip()) for item in re.split(r"[,;|\t\n]", value) if item.strip()]
    elif isinstance(value, str) and parts[-1] is ...:
        value = [value]
    return [coerce(parts[0], item) for item in value] if isinstance(value, list) else value


def _dice(value: Any) -> Any:
    if type(value) is int and abs(value) < 1000:
        return str(value)
    return re.sub(r"(?<![\dd]) | (?!\d)", "", value.lower().replace("−", "-")) if isinstance(value, str) else value


def _from_cell(plain: Any, value: Any) -> Any:
    if not isinstance(value, CsvCell):
        return value
    if plain is bool:
        return _TRUTH.get(value.lower(), str(value))
    number = parse_int(value) if plain is int else None
    return str(value) if number is None else number


def _rename_keys(table: dict[str, Any], spellings: dict[str, str]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for key, item in table.items():
        proper = key if key in spellings else spellings.get(canonical(key), key)
        proper = spellings.get(proper, proper)
        # A key that is given in two spellings keeps the odd one, so that validation reports it.
        result[key if proper in table or proper in result else proper] = item
    return result


@cache
def _spellings(model: Any) -> dict[str, str]:
    return {canonical(key): key for key in model.model_fields}


@cache
def _choices(shape: Any) -> dict[str, str]:
    return {canonical(choice): choice for choice in get_args(shape) if isinstance(choice, str)}
