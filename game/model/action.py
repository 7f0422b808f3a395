"""What every action's definition says. The fog, facing, scripts, records and the random bot all read it from here."""

from collections.abc import Callable, Sequence
from dataclasses import MISSING, dataclass, fields
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, TypeVar, dataclass_transform, get_args, get_origin

from pydantic import Discriminator, GetCoreSchemaHandler

from game.grid.geometry import Square

T = TypeVar("T")
Cost = Literal["micro", "standard", "last", "whole"]
ID_ROLES = ("unit", "unit or vehicle", "vehicle", "task", "thing")


@dataclass(frozen=True)
class Role:
    """What a field holds. Enemies never see an action that has a field with no role."""

    holds: Literal["square", "unit", "unit or vehicle", "vehicle", "task", "thing", "weapon", "item", "setting"]
    friendly: bool = False
    options: Callable[[Any, Any], Sequence[object]] | None = None
    """From a view and a unit, the values worth trying, where the role and the type do not tell."""


Place = Annotated[Square, Role("square")]
Enemy = Annotated[int, Role("unit or vehicle")]
Friend = Annotated[int, Role("unit", friendly=True)]
WeaponName = Annotated[str, Role("weapon")]
ItemName = Annotated[str, Role("item")]
Plain = Annotated[T, Role("setting")]
"""A value that names no square and no id, so that whoever sees the action may learn it."""


class Action:
    __slots__ = ()
    kind: str
    aims_at: ClassVar[str] = ""
    """The field that holds the square or the figure that the unit turns to face."""
    usual_cost: ClassVar[Cost] = "standard"

    def cost(self) -> Cost:
        return self.usual_cost

    def disguise(self) -> "Action | None":
        """What it looks like to an enemy who cannot see all that it names."""
        return None

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type, handler: GetCoreSchemaHandler) -> Any:
        if cls is not Action:
            return handler(source)
        return handler.generate_schema(Annotated[reduce(or_, ACTIONS.values()), Discriminator("kind")])


ACTIONS: dict[str, type[Action]] = {}
"""By kind. It is complete once `game.tactics.actions` is imported."""


@dataclass_transform(frozen_default=True)
def action(shape: type[T]) -> type[T]:
    """Makes a subclass of `Action` a frozen dataclass, and registers it under its `kind`."""
    made: Any = dataclass(frozen=True, slots=True)(shape)
    ACTIONS[made.__dataclass_fields__["kind"].default] = made
    return made  # type: ignore[no-any-return]


class ActionField(NamedTuple):
    name: str
    type: Any
    role: Role | None
    required: bool


def _fields_of(shape: Any) -> tuple[ActionField, ...]:
    """All but `kind`."""
    found = []
    for field in fields(shape):
        bare, *marks = get_args(field.type) if get_origin(field.type) is Annotated else (field.type,)
        role = next((mark for mark in marks if isinstance(mark, Role)), None)
        found.append(ActionField(field.name, bare, role, field.default is MISSING))
    return tuple(field for field in found if field.name != "kind")


fields_of: Callable[[type], tuple[ActionField, ...]] = cache(_fields_of)


def role_of(action: Action, name: str) -> Role | None:
    return next(field.role for field in fields_of(type(action)) if field.name == name)
