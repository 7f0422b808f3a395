"""Finds and reads demo scripts, and reports their faults by turn and unit."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from game.battle import Battle
from game.bots import LEVELS, not_a_level
from game.content.errors import ContentError, Fault, did_you_mean
from game.content.io.coercion import normalise_keys
from game.content.io.files import parse_toml, read_text
from game.content.io.line_numbers import LineIndex
from game.content.io.names import canonical, printable, quoted
from game.content.io.paths import MAPS
from game.content.io.validation import Model, limit_faults, validate
from game.content.library import Library
from game.content.maps import load_map, require_playable
from game.language.names import title_of
from game.match.players import DEFAULT_BOT
from game.match.scripts.checks import ScriptError, camera_trigger, caption_trigger, schedule_step
from game.match.scripts.names import NameIndex
from game.match.scripts.schema import CameraEntry, CaptionEntry, ScriptHeader, ScriptStep
from game.match.scripts.script import Script

Result = TypeVar("Result")

DEMOS = MAPS / "demos"


def script_paths(library: Library | None = None) -> dict[str, Path]:
    """Those in a `demos` folder inside a folder of maps: the shipped one, a mod's or the player's own."""
    folders = [DEMOS, *(folder / "demos" for folder in (library.map_folders if library else ()))]
    return {canonical(path.stem): path for folder in folders for path in sorted(folder.glob("[!.]*.toml"))}


def script_names(library: Library | None = None) -> list[str]:
    return sorted(script_paths(library))


def load_script(name_or_path: str | Path, library: Library | None = None) -> Script:
    """Raises ContentError with all its faults."""
    given, paths = str(name_or_path), script_paths(library)
    path = Path(given) if os.path.isfile(given) else paths.get(canonical(given))
    if path is None:
        raise ContentError(Fault(printable(given), "", f"there is no such demo or file{did_you_mean(given, paths)}"))
    text, file = read_text(path), printable(str(path))
    try:
        return _read(parse_toml(text, file), path, library)
    except ContentError as error:
        locate, faults = LineIndex(text).locate, limit_faults(error.faults)
        raise ContentError(*(locate(fault) if fault.file == file else fault for fault in faults)) from None


def _read(data: dict[str, Any], path: Path, library: Library | None) -> Script:
    file = printable(str(path))
    heading = validate(ScriptHeader, data, file)
    beside = path.parent / heading.map
    try:
        scenario = load_map(beside if os.path.isfile(beside) else heading.map, library)
        require_playable(scenario)
    except ContentError as error:
        raise ContentError(Fault(file, "map", f"{quoted(heading.map)} cannot be used"), *error.faults) from None
    rules, sides = heading.rulebook or scenario.field.rules, len(scenario.field.sides)
    with Battle(scenario, rules, heading.seed) as battle:
        cast = NameIndex(battle.view(None), scenario.triggers)
    faults = list(_bot_faults(heading.bots, sides, file))
    if heading.player > sides:
        faults.append(Fault(file, "player", f"the map has only {sides} sides"))

    def each(key: str, model: type[Model], read: Callable[[Model, NameIndex], Result]) -> list[Result]:
        results = []
        for index, entry in enumerate(getattr(heading, key)):
            try:
                results.append(read(validate(model, entry, file, (key, index)), cast))
            except ContentError as error:
                faults.extend(fault._replace(cause=_entry_prefix(entry) + fault.cause) for fault in error.faults)
            except ScriptError as mistake:
                faults.append(Fault(file, f"{key}[{index + 1}].{mistake.key}", _entry_prefix(entry) + str(mistake)))
        return results

    moved: set[int] = set()
    steps = each("orders", ScriptStep, lambda step, cast: schedule_step(step, cast, moved))
    claims = each("camera", CameraEntry, camera_trigger) + each("captions", CaptionEntry, caption_trigger)
    if faults:
        raise ContentError(*faults)
    name = canonical(printable(path.stem))
    return Script(
        name=name,
        title=heading.title or title_of(name),
        description=heading.description,
        scenario=scenario,
        rules=rules,
        seed=heading.seed,
        bots=heading.bots or (DEFAULT_BOT,) * sides,
        cast=cast,
        lines=tuple(line for lines in steps for line in lines),
        claims=tuple(claims),
        last_turn=heading.last_turn,
        player=heading.player - 1,
    )


def _bot_faults(bots: tuple[str, ...], sides: int, file: str) -> Iterator[Fault]:
    if bots and len(bots) != sides:
        yield Fault(file, "bots", f"the map has {sides} sides, so it needs {sides} bots, not {len(bots)}")
    for bot in bots:
        if bot not in LEVELS:
            yield Fault(file, "bots", not_a_level(bot))


def _entry_prefix(entry: object) -> str:
    """`turn 2, unit "Ash": `, as far as the entry says."""
    keys = normalise_keys(entry, "turn", "unit") if isinstance(entry, dict) else {}
    turn = keys.get("turn")
    turns = " and ".join(map(quoted, turn[:5])) if isinstance(turn, list) else quoted(turn)
    told = [f"{key} {text}" for key, text in (("turn", turns), ("unit", quoted(keys.get("unit")))) if key in keys]
    return f"{', '.join(told)}: " if told else ""
