"""Quick construction of the frozen values that every step of every move makes anew."""

import dataclasses
from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar

__all__ = ["replace", "setter"]

T = TypeVar("T")


@cache
def _draft_of(shape: Any) -> tuple[Any, Callable[[Any], tuple[Any, ...]]]:
    """A twin class that is not frozen, and so several times quicker to fill in; and a reader of the fields.

    The two have the same slots, so a finished draft can take on the real class.
    """
    fields = dataclasses.fields(shape)
    specs = [(field.name, field.type, dataclasses.field(default=field.default)) for field in fields]
    names = shape.__match_args__
    read = attrgetter(*names) if len(names) > 1 else lambda value: (getattr(value, names[0]),)
    return dataclasses.make_dataclass(shape.__name__, specs, bases=shape.__bases__, slots=True), read


@cache
def _setter(shape: Any, name: str) -> Callable[[Any, Any], Any]:
    """`replace` for one field, with its look-ups done beforehand. Raises KeyError if there is no such field."""
    (loose, read), write = _draft_of(shape), vars(_draft_of(shape)[0])[name].__set__

    def with_field(value: Any, change: Any) -> Any:
        draft = loose(*read(value))
        write(draft, change)
        draft.__class__ = shape
        return draft

    return with_field


setter: Callable[[type, str], Callable[[T, Any], T]] = _setter


if TYPE_CHECKING:
    # mypy checks the keywords of this one function against the fields.
    from dataclasses import replace
else:

    def replace(value, /, **changes):
        """`dataclasses.replace`, for a frozen dataclass with slots."""
        loose, read = _draft_of(type(value))
        draft = loose(*read(value))
        for name, change in changes.items():
            setattr(draft, name, change)
        draft.__class__ = type(value)
        return draft
