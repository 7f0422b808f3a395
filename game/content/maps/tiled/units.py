"""The properties of a Tiled object of the class `unit`, as the table of a unit."""

import re
from typing import Any, get_args

from game.content.io.coercion import CsvCell, coerce
from game.content.io.names import canonical, quoted
from game.content.maps.tiled.compression import TiledError
from game.content.schema.catalogue import Trooper
from game.content.vocabulary import Skill

UNIT_KEYS = (*Trooper.model_fields, "side", "squad")
_KEPT_AS_TYPED = ("name", "at", "facing", "patrol", "skills")
_SKILL = re.compile(r"(?P<name>.+?)[\s=:]*(?P<level>-?\d{1,9})")


def unit_table(name: str, given: dict[str, Any]) -> dict[str, Any]:
    """Text stands for a number, a boolean or a list, as in a spreadsheet's cell. A skill may be a property itself."""
    table = ({"name": name} if name else {}) | given
    skills = _skills(table.pop("skills", []))
    for key in [key for key in table if canonical(key) in get_args(Skill)]:
        skills[canonical(key)] = table.pop(key)
    cells = {key: _cell(value) for key, value in table.items() if key not in _KEPT_AS_TYPED}
    cells |= {"skills": {skill: _cell(level) for skill, level in skills.items()}}
    typed: dict[str, Any] = table | coerce(Trooper, cells)
    return typed | {"squad": coerce(bool, cells.get("squad", False))}


def _cell(value: object) -> object:
    return CsvCell(value.strip()) if isinstance(value, str) else value


def _skills(value: object) -> dict[str, object]:
    """From `projectile 3, medic 1`, or a list of such texts."""
    skills: dict[str, object] = {}
    for text in value if isinstance(value, list) else [value]:
        for part in filter(None, map(str.strip, re.split(r"[,;\n]", str(text)[:1000]))):
            if not (found := _SKILL.fullmatch(part)):
                raise TiledError(f'its skills must be written as "projectile 3, medic 1", not {quoted(part)}')
            skills[found["name"]] = int(found["level"])
    return skills
