"""Squad files: loading, and saving in the player's data folder."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.content.checks.consistency import check_known, faults_from, squad_faults
from game.content.errors import ContentError, Fault
from game.content.io.coercion import coerce, normalise_keys
from game.content.io.files import parse_toml, read_toml, unused_path, write_atomically
from game.content.io.names import canonical, file_stem, quoted
from game.content.io.paths import data_folder
from game.content.io.validation import MAX_FAULTS, KeyPath, format_path, limit_faults, validate
from game.content.problems import Problem, nested_in
from game.content.schema.catalogue import MAP_ONLY_KEYS, Catalogue, Squad
from game.content.vocabulary import MAX_UNITS
from game.language.names import title_of

_MAX_ITEMS = 100
_COUNTED = (
    re.compile(r"(?P<count>\d{1,9})(?:\s?[×*]\s?|\s?x\s|\s)(?P<name>.+)"),
    re.compile(r"(?P<name>.+?)(?:\s?[×*]|\sx)\s?(?P<count>\d{1,9})"),
)


def read_squad(data: dict[str, Any], catalogue: Catalogue, file: str, within: KeyPath = ()) -> Squad:
    """A squad from its table, which `within` finds in the file. Raises ContentError with all of its faults."""
    problems: list[Problem] = []
    table = coerce(Squad, _with_name(data, file))
    table["vehicles"] = _items(table.get("vehicles", []), catalogue, problems, ["vehicles"])
    problems += _check_names("vehicle", table["vehicles"], catalogue.vehicles, "vehicles")
    if isinstance(units := table.get("units"), list):
        if len(units) > MAX_UNITS:
            cause = f"may have at most {MAX_UNITS}, and has {len(units)}"
            raise ContentError(Fault(file, format_path([*within, "units"]), cause))
        table["units"] = [_unit(unit, index, catalogue, problems) for index, unit in enumerate(units)]
    faults = faults_from(nested_in(within, iter(problems)), file)
    try:
        squad = validate(Squad, table, file, within)
    except ContentError as error:
        raise ContentError(*limit_faults([*error.faults, *faults])) from None
    if faults := limit_faults([*faults, *squad_faults(squad, catalogue, file, within)]):
        raise ContentError(*faults)
    return squad


def squad_name(data: dict[str, Any], file: str) -> str:
    """What a squad's table is known as: its name, or else its title, or else the name of its file."""
    name = _with_name(data, file)["name"]
    return name if isinstance(name, str) else ""


def _with_name(data: dict[str, Any], file: str) -> dict[str, Any]:
    table = normalise_keys(data, "kind", "name", "title")
    table.pop("kind", None)
    name = table.setdefault("name", table.get("title", Path(file).stem))
    if isinstance(name, str):
        table["name"] = canonical(name)
        table.setdefault("title", title_of(name) if name == table["name"] else name.strip())
    return table


def _unit(unit: Any, index: int, catalogue: Catalogue, problems: list[Problem]) -> Any:
    if not isinstance(unit, dict):
        return unit
    unit = {"name": f"Unit {index + 1}", **unit}
    for key in MAP_ONLY_KEYS:
        if unit.pop(key, None) is not None:
            problems.append((("units", index, key), "only a unit that is written in a map can have this key"))
    if isinstance(unit.get("species"), str):
        unit["species"] = _resolve_name(unit["species"], catalogue)
        problems += _check_names("species", [unit["species"]], catalogue.species, "units", index, "species")
    if isinstance(unit.get("kind"), str):
        unit["kind"] = _resolve_name(unit["kind"], catalogue)
    if isinstance(talents := unit.get("talents"), list) and len(talents) <= _MAX_ITEMS:
        unit["talents"] = [_resolve_name(name, catalogue) if isinstance(name, str) else name for name in talents]
    unit["gear"] = _items(unit.get("gear", []), catalogue, problems, ["units", index, "gear"])
    if len(problems) <= MAX_FAULTS:
        problems += _check_names("gear", unit["gear"], catalogue.gear, "units", index, "gear")
    return unit


def _check_names(what: str, names: Any, known: dict[str, Any], *place: str | int) -> Iterator[Problem]:
    """Checked before validation too, so that a fault in a figure does not hide a fault in a name."""
    if isinstance(names, list) and len(names) <= _MAX_ITEMS:
        for name in dict.fromkeys(name for name in names if isinstance(name, str)):
            yield from check_known(what, name, known, *place)


def _items(listed: Any, catalogue: Catalogue, problems: list[Problem], place: KeyPath) -> Any:
    """A name for each item: `3 x Frag Grenade` stands for three."""
    if not isinstance(listed, list) or len(listed) > _MAX_ITEMS:
        return listed
    items: list[Any] = []
    for item in listed:
        number, name = _split_count(item, catalogue) if isinstance(item, str) else (1, item)
        if number > _MAX_ITEMS:
            problems.append((place, f"{quoted(item)} is more than the limit of {_MAX_ITEMS}"))
        else:
            items += [name] * number
    return items


def _split_count(text: str, catalogue: Catalogue) -> tuple[int, str]:
    text = " ".join(text[:200].split()).lower()
    whole = _resolve_name(text, catalogue)
    if whole not in catalogue.gear and whole not in catalogue.vehicles:
        for pattern in _COUNTED:
            if found := pattern.fullmatch(text):
                return int(found["count"]), _resolve_name(found["name"], catalogue)
    return 1, whole


def _resolve_name(text: str, catalogue: Catalogue) -> str:
    """The name of the entry that this text names, by its name, its plural or its title on the screen."""
    name = canonical(text)
    sections = (catalogue.gear, catalogue.vehicles, catalogue.species, catalogue.talents, catalogue.specialists)
    for spelling in (name, name.removesuffix("s")):
        if any(spelling in section for section in sections):
            return spelling
    titled = (entry.name for section in sections for entry in section.values() if canonical(entry.title) == name)
    return next(titled, name)


def squad_folder() -> Path:
    return data_folder() / "squads"


def saved_squad(name: str) -> Path | None:
    """The player's own file for the squad of this name, if there is one."""
    for path in sorted(squad_folder().glob("*.[tT][oO][mM][lL]"), reverse=True):
        with suppress(ContentError):
            if squad_name(read_toml(path), str(path)) == canonical(name):
                return path
    return None


def save_squad(squad: Squad) -> Path:
    """Write a squad over its own earlier file, and never over another. Raises ContentError, and nothing is lost."""
    text = squad_text(squad)
    try:
        path = saved_squad(squad.name) or unused_path(squad_folder(), file_stem(squad.name, "squad"), ".toml")
        parse_toml(text, str(path))
        write_atomically(path, text.encode())
    except (OSError, UnicodeEncodeError) as error:
        reason = error.strerror if isinstance(error, OSError) else "a name has a character that no file can hold"
        raise ContentError(Fault(str(squad_folder()), "", f"the squad cannot be saved: {reason}")) from None
    return path


def squad_text(squad: Squad) -> str:
    """The squad as a TOML file, leaving out what is at its default."""
    import tomlkit  # Slow to load, and every start reads squads while few write one.

    table = squad.model_dump(exclude_defaults=True)
    for unit in table["units"]:
        if skills := unit.get("skills"):
            unit["skills"] = tomlkit.inline_table()
            unit["skills"].update(skills)
    return tomlkit.dumps({"kind": "squad"} | table)
