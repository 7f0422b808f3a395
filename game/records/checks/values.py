"""Checks each value in an event or order against the record's own map and gear."""

from collections.abc import Callable, Collection
from dataclasses import fields, is_dataclass
from typing import Any, get_args

from game.content.errors import did_you_mean
from game.content.io.names import quoted
from game.content.schema.scenario import Scenario
from game.content.vocabulary import MAX_MAP_SIZE
from game.grid.geometry import Square
from game.records.schema import MAX_TEXT_LENGTH

_DEFAULT_LIMITS = (-10_000_000, 10_000_000)
_LIMITS = {
    **dict.fromkeys(("strength", "dexterity", "reaction", "intuition", "willpower", "luck", "rage"), (0, 100)),
    **dict.fromkeys(("skills", "level"), (0, 8)),
    **dict.fromkeys(("limbs", "seat", "count", "CarriedWeapon.power", "actions", "moves", "micro"), (0, 20)),
    **dict.fromkeys(("turn", "loaded", "clips", "place", "Inventory.power", "worn", "soaked"), (0, _DEFAULT_LIMITS[1])),
    **dict.fromkeys(("rolls", "expected"), (0, 10**10)),
    **dict.fromkeys(("full", "needed"), (1, _DEFAULT_LIMITS[1])),
    "stamina": (1, 2000),
    "speed": (0, 1000),
    "size": (1, 2),
    "factors": (-100, 100),
}
"""By a field's name, or by `Shape.field`. They are far wider than any rules need, so that old records stay open."""
_BEYOND_THE_EDGE = {"Drive.path": MAX_MAP_SIZE, "Crashed.square": 2}
"""How many squares off the map these may be: a vehicle that cannot stop in time is driven at the edge."""
_MAX_ITEMS = MAX_MAP_SIZE**2


class InvalidValue(ValueError):
    """A wrong value in a record. Each enclosing value adds its key to `place` as the error rises."""

    def __init__(self, cause: str, *place: str | int) -> None:
        super().__init__(cause)
        self.place = place


ValueCheck = Callable[[Any], None]


class ValueChecker:
    def __init__(self, scenario: Scenario) -> None:
        field, catalogue = scenario.field, scenario.catalogue
        self._terrain = field.terrain
        sides = (0, len(field.sides) - 1)
        self._limits = {**_LIMITS, "side": sides, "winner": sides, "done_by": sides, "task": (0, len(field.tasks) - 1)}
        self._names: dict[str, Collection[str]] = {
            **dict.fromkeys(("weapon", "source", "Scattered.item", "Threw.item"), frozenset({"", *catalogue.harmful})),
            **dict.fromkeys(("second", "launcher"), frozenset({"", *catalogue.weapons})),
            **dict.fromkeys(("suit", "screen"), frozenset({"", *catalogue.armour})),
            **dict.fromkeys(("Charge.item", "Mine.item"), catalogue.explosives),
            "item": {"", *catalogue.explosives},
            "piece": {"", *catalogue.pieces},
            "items": catalogue.gear,
            "Loot.items": {item.title for item in scenario.items},
            "LooseItem.gear": {"", *catalogue.gear},
            "CarriedWeapon.name": catalogue.weapons,
            **dict.fromkeys(("KnownTalent.talent", "Mark.talent", "Shielding.talent"), catalogue.talents),
            **dict.fromkeys(("TalentUsed.talent", "UseTalent.talent"), frozenset({"", *catalogue.talents})),
            "specialist": {"", *catalogue.specialists},
            "species": catalogue.species,
            "Chassis.type": catalogue.vehicles,
        }
        self._checks: dict[type, list[tuple[str, ValueCheck]]] = {}

    def check(self, shaped: Any) -> None:
        """Raises InvalidValue for the first wrong value in a dataclass, however deep."""
        shape = type(shaped)
        if shape not in self._checks:
            self._checks[shape] = [(name, self._check_of(shape, name, hint)) for name, hint in _hints(shape)]
        for name, check in self._checks[shape]:
            if (value := getattr(shaped, name)) is not None:
                try:
                    check(value)
                except InvalidValue as flaw:
                    raise InvalidValue(str(flaw), name, *flaw.place) from None

    def _check_of(self, shape: type, name: str, hint: Any) -> ValueCheck:
        key = f"{shape.__name__}.{name}"
        least, most = self._limits.get(key) or self._limits.get(name, _DEFAULT_LIMITS)
        known = self._names.get(key, self._names.get(name))
        margin = _BEYOND_THE_EDGE.get(key, 0) if _holds_squares(hint) else None

        def check(value: Any) -> None:
            if type(value) is int:
                if not least <= value <= most:
                    raise InvalidValue(f"must be from {least} to {most}, not {quoted(value)}")
            elif type(value) is str:
                _check_text(value, known)
            elif type(value) is tuple:
                if margin is not None and value and type(value[0]) is int:
                    self._check_square(value, margin)
                else:
                    _check_each(value, check)
            elif is_dataclass(value):
                self.check(value)

        return check

    def _check_square(self, square: Square, margin: int) -> None:
        width, height = self._terrain.width, self._terrain.height
        if not (-margin <= square[0] < width + margin and -margin <= square[1] < height + margin):
            raise InvalidValue(f"{quoted(square[0])},{quoted(square[1])} is off the map, which is {width} × {height}")


def _hints(shape: Any) -> list[tuple[str, Any]]:
    return [(field.name, field.type) for field in fields(shape) if field.name != "kind" and field.type is not bool]


def _holds_squares(hint: Any) -> bool:
    return bool(hint == Square) or any(map(_holds_squares, get_args(hint)))


def _check_text(text: str, known: Collection[str] | None) -> None:
    if len(text) > MAX_TEXT_LENGTH:
        raise InvalidValue(f"may have at most {MAX_TEXT_LENGTH} characters")
    if known is not None and text not in known:
        raise InvalidValue(f"the record's own gear has no {quoted(text)} of this kind{did_you_mean(text, known)}")


def _check_each(items: tuple[Any, ...], check: ValueCheck) -> None:
    if len(items) > _MAX_ITEMS:
        raise InvalidValue(f"may have at most {_MAX_ITEMS} items")
    for index, item in enumerate(items):
        try:
            check(item)
        except InvalidValue as flaw:
            raise InvalidValue(str(flaw), index, *flaw.place) from None
