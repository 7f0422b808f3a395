"""Validation with pydantic, and readable messages for its errors."""

import re
from collections.abc import Iterable, Iterator, Sequence, Sized
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from game.content.errors import ContentError, Fault, did_you_mean
from game.content.io.names import canonical, printable, quoted
from game.content.vocabulary import DICE_PATTERN

Model = TypeVar("Model", bound=BaseModel)
KeyPath = Sequence[str | int]

MAX_FAULTS = 100
_MAX_CHOICES_LISTED = 8
_BOUNDS = {"ge": "at least", "le": "at most", "lt": "under"}
_EXPECTED = {
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "string": "text in quotes",
    "list": "a list in [brackets]",
    "tuple": "a list in [brackets]",
    "dict": "a table",
    "model": "a table",
    "dataclass": "a table",
}


def validate(model: type[Model], data: object, file: str, within: KeyPath = ()) -> Model:
    """The data as a `model`. Raises ContentError with every fault; `within` says where in the file the data is."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise _content_error(error, model, file, within) from None


def validate_json(model: type[Model], text: bytes | str, file: str) -> Model:
    """As `validate`, from JSON text."""
    try:
        return model.model_validate_json(text)
    except ValidationError as error:
        raise _content_error(error, model, file, ()) from None


def _content_error(error: ValidationError, model: type[BaseModel], file: str, within: KeyPath) -> ContentError:
    # A list whose only item is wrong is also reported as too short, which would mislead.
    details = (detail for detail in error.errors(include_url=False) if not _short_only_of_good_items(detail))
    faults = (Fault(file, format_path((*within, *detail["loc"])), _cause(model, detail)) for detail in details)
    return ContentError(*limit_faults(faults))


def limit_faults(faults: Iterable[Fault]) -> list[Fault]:
    """The distinct faults, cut off at `MAX_FAULTS`."""
    kept: dict[Fault, None] = {}
    for fault in faults:
        if len(kept) == MAX_FAULTS:
            return [*kept, Fault(fault.file, "", f"there are more faults than these {MAX_FAULTS}")]
        kept[fault] = None
    return list(kept)


def format_path(place: KeyPath) -> str:
    """A key path as text, with list items counted from 1: `units[2].gear`."""
    steps = (f"[{step + 1}]" if isinstance(step, int) else f".{step[:80]}" for step in place if step != "[key]")
    return printable("".join(steps).removeprefix("."))


def _short_only_of_good_items(detail: ErrorDetails) -> bool:
    given = detail["input"]
    return detail["type"] == "too_short" and isinstance(given, Sized) and len(given) > detail["ctx"]["actual_length"]


def _cause(model: type[BaseModel], detail: ErrorDetails) -> str:
    kind, given, limits = detail["type"], detail["input"], detail.get("ctx", {})
    match kind:
        case "missing" | "missing_argument":
            return "this is missing"
        case "extra_forbidden" | "unexpected_keyword_argument":
            key = str(detail["loc"][-1])
            return f"unknown key {quoted(key)}{did_you_mean(key, _keys_at(model, detail['loc'][:-1]))}"
        case "literal_error" | "enum":
            return _not_a_choice(given, limits["expected"])
        case "greater_than_equal" | "less_than_equal" | "less_than":
            ((bound, limit),) = limits.items()
            return f"must be {_BOUNDS[bound]} {limit}, not {quoted(given)}"
        case "too_short":
            return f"needs at least {limits['min_length']}, and has {limits['actual_length']}"
        case "too_long":
            return f"may have at most {limits['max_length']}, and has {limits['actual_length'] or 'more'}"
        case "string_pattern_mismatch" if limits["pattern"] == DICE_PATTERN:
            return f'{quoted(given)} is not dice; write such as "2d8(3)", "3d+1" or "0", with at most 20d20'
        case "value_error":
            return printable(str(limits["error"]))
    family, _, trouble = kind.partition("_")
    if family in _EXPECTED and trouble in ("type", "parsing", "from_float"):
        return f"must be {_EXPECTED[family]}, not {quoted(given)}"
    return printable(detail["msg"][:1].lower() + detail["msg"][1:200])


def _not_a_choice(given: object, expected: str) -> str:
    choices = re.findall(r"'([^']*)'", expected)
    by_name = {canonical(choice): choice for choice in choices}
    hint = did_you_mean(canonical(given[:80]), by_name) if isinstance(given, str) else ""
    if hint and len(choices) > _MAX_CHOICES_LISTED:
        return f"{quoted(given)} is not known here{hint}"
    return f"must be {expected.replace(chr(39), chr(34))}, not {quoted(given)}{hint}"


def _keys_at(model: type[BaseModel], place: KeyPath) -> list[str]:
    """The keys that the table at this place may have."""
    shapes: list[Any] = [model]
    for step in place:
        shapes = [option for shape in shapes for inner in _inside(shape, step) for option in union_members(inner)]
    return [field.alias or key for shape in shapes if is_model(shape) for key, field in shape.model_fields.items()]


def _inside(shape: Any, step: str | int) -> list[Any]:
    if not is_model(shape):
        return list(get_args(shape))
    named = [field.annotation for key, field in shape.model_fields.items() if step in (key, field.alias)]
    # A step that is no key is the tag of a union.
    return named or [shape]


def union_members(shape: Any) -> Iterator[Any]:
    """The plain types that an annotation allows."""
    origin = get_origin(shape)
    if origin is Annotated:
        yield from union_members(get_args(shape)[0])
    elif origin in (Union, UnionType):
        for option in get_args(shape):
            yield from union_members(option)
    else:
        yield shape


def is_model(shape: Any) -> bool:
    return get_origin(shape) is None and isinstance(shape, type) and issubclass(shape, BaseModel)
