"""The register of components. Each is declared with `@component`, which is all that the fog and saving need."""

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
    field: str
    """Where a snapshot holds it."""


REGISTERED: dict[type, Registration] = {}
_PUBLIC = {"extras"}


def component(name: str, private: bool = True) -> Callable[[type[C]], type[C]]:
    """Registers a frozen dataclass as a component. `name` is its name on disk.

    Only its owner's side learns of a private one, and all who see the owner of any other. One whose `kind` is its name
    has that field of the snapshot to itself, and the rest share `extras` and `secrets`.
    """

    def register(shape: type[C]) -> type[C]:
        kind = getattr(shape, "__dataclass_fields__", {}).get("kind")
        field = name if kind and kind.default == name else "secrets" if private else "extras"
        REGISTERED[shape] = Registration(name, field)
        if not private:
            _PUBLIC.add(field)
        return shape

    return register


def is_public(field: str) -> bool:
    """Whether all who see a figure learn this field of its snapshot."""
    return field in _PUBLIC


@cache
def _adapter(shape: type) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def _write(part: object) -> tuple[str, Any]:
    shape: type = type(part)
    return REGISTERED[shape].name, _adapter(shape).dump_python(part, mode="json")


def _read(stored: Any) -> object:
    for shape, (name, field) in REGISTERED.items():
        if isinstance(stored, list) and len(stored) == 2 and stored[0] == name != field:
            return _adapter(shape).validate_json(to_json(stored[1]), strict=True)
    raise ValueError("this is not a component that the game knows")


@dataclass(frozen=True, slots=True)
class Extras:
    """A unit's added components, the public or the private ones, in order of name."""

    parts: tuple[Annotated[Any, PlainValidator(_read), PlainSerializer(_write)], ...] = ()
    kind: ExtrasField = "extras"
