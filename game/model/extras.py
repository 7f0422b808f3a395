"""Added components: those that a new mechanic declares with `@component`. They are fogged and saved like the rest."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import PlainSerializer, PlainValidator, TypeAdapter
from pydantic_core import to_json

C = TypeVar("C")
ExtrasField = Literal["extras", "secrets"]


class Registration(NamedTuple):
    name: str
    field: ExtrasField


REGISTERED: dict[type, Registration] = {}


def component(name: str, private: bool = False) -> Callable[[type[C]], type[C]]:
    """Registers a frozen dataclass as a component of units. `name` is its name on disk.

    All who see the unit learn of it or, if it is private, only the unit's side.
    """

    def register(shape: type[C]) -> type[C]:
        REGISTERED[shape] = Registration(name, "secrets" if private else "extras")
        return shape

    return register


@cache
def _adapter(shape: type) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def _write(part: object) -> tuple[str, Any]:
    shape: type = type(part)
    return REGISTERED[shape].name, _adapter(shape).dump_python(part, mode="json")


def _read(stored: Any) -> object:
    for shape, (name, _) in REGISTERED.items():
        if isinstance(stored, list) and len(stored) == 2 and stored[0] == name:
            return _adapter(shape).validate_json(to_json(stored[1]), strict=True)
    raise ValueError("this is not a component that the game knows")


@dataclass(frozen=True, slots=True)
class Extras:
    """A unit's added components, the public or the private ones, in order of name."""

    parts: tuple[Annotated[Any, PlainValidator(_read), PlainSerializer(_write)], ...] = ()
    kind: ExtrasField = "extras"
