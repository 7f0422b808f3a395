"""The service record: for each map and mission, the best bot that the player has beaten, and the medals won."""

from contextlib import suppress
from pathlib import Path
from typing import Literal, get_args

from pydantic import Field

from game.bots import LEVELS
from game.content.errors import ContentError
from game.content.io.files import keep_backup, read_bytes, write_atomically
from game.content.io.locks import taking_turns
from game.content.io.paths import data_folder
from game.content.io.validation import validate_json
from game.content.library import Library
from game.content.maps import load_map, map_names
from game.content.schema.scenario import Scenario
from game.content.vocabulary import BotLevel, Definition
from game.records import Playback, Record
from game.tactics.goals import recorded_state

Medal = Literal["victory", "unbroken", "thorough", "swift"]
MEDALS: tuple[Medal, ...] = get_args(Medal)
LEAST_BOT: BotLevel = "recruit"
"""The weakest opponent against which medals are won."""


class MapRecord(Definition):
    bot: BotLevel
    medals: tuple[Medal, ...] = ()

    def merged(self, other: "MapRecord | None") -> "MapRecord":
        other = other or self
        medals = tuple(medal for medal in MEDALS if medal in (*self.medals, *other.medals))
        return MapRecord(bot=max(self.bot, other.bot, key=LEVELS.index), medals=medals)


class _StoredRecord(Definition):
    version: Literal[1] = 1
    maps: dict[str, MapRecord] = Field(default_factory=dict)


def service_record_path() -> Path:
    return data_folder() / "service-record.json"


def load_service_record() -> dict[str, MapRecord]:
    """By the map's name. Raises ContentError."""
    path = service_record_path()
    return dict(validate_json(_StoredRecord, read_bytes(path), str(path)).maps) if path.exists() else {}


def _optional_goals(scenario: Scenario, side: int) -> list[str]:
    allies = (None, *scenario.field.allies_of(side))
    return [key for key, goal in scenario.goals.items() if goal.required is False and goal.side in allies]


def medals_on(scenario: Scenario) -> tuple[Medal, ...]:
    """The third is for the first side's optional goals, or for speed where it has none."""
    return "victory", "unbroken", "thorough" if _optional_goals(scenario, 0) else "swift"


def swift_turns(scenario: Scenario) -> int:
    return max(1, scenario.field.turn_limit // 2)


def _is_fair(played: Scenario, stock: Scenario, ours: tuple[int, ...]) -> bool:
    """The map's own ground, teams and fog, with no more points for the player and no fewer for the enemy."""
    if played.field.open_table or (played.field.rows, played.field.teams) != (stock.field.rows, stock.field.teams):
        return False
    points = played.catalogue.squad_points
    changes = (points(now) - points(own) for now, own in zip(played.squads, stock.squads, strict=True))
    return all(change <= 0 if side in ours else change >= 0 for side, change in enumerate(changes))


def achievement(record: Record, stock: Scenario) -> MapRecord | None:
    """What a battle earns on the map `stock`. None unless people, all in one team, beat the game's own bots fairly."""
    field, outcome = record.scenario.field, record.outcome
    people = [side for side, seat in enumerate(record.seats) if not seat.bot]
    if not people or outcome is None or outcome.winner not in (ours := field.allies_of(people[0])):
        return None
    enemies = [seat.bot for side, seat in enumerate(record.seats) if side not in ours]
    levels = [level for level in get_args(BotLevel) if level in enemies]
    if record.session.assisted or not set(enemies) <= set(levels) or not _is_fair(record.scenario, stock, ours):
        return None
    view, optional = Playback(record).view(len(record.journal)), _optional_goals(record.scenario, people[0])
    earned: dict[Medal, bool] = {
        "victory": True,
        "unbroken": all(
            unit.up or unit.health.fate == "escaped" for unit in view.units.values() if unit.side in people
        ),
        "thorough": bool(optional)
        and all(recorded_state(view, key, view.team_of(people[0])) == "met" for key in optional),
        "swift": record.turn <= swift_turns(stock),
    }
    worthy = LEVELS.index(levels[0]) >= LEVELS.index(LEAST_BOT)
    return MapRecord(bot=levels[0], medals=tuple(medal for medal in medals_on(stock) if worthy and earned[medal]))


def add_to_service_record(record: Record, library: Library) -> tuple[MapRecord | None, MapRecord] | None:
    """The map's entry before and after, if the battle has bettered it. A damaged file is kept. Raises OSError."""
    name, earned = record.scenario.field.name, None
    with suppress(ContentError):
        earned = achievement(record, load_map(name, library)) if name in map_names(library) else None
    if earned is None:
        return None
    with taking_turns(service_record_path()):
        return _add(name, earned)


def _add(name: str, earned: MapRecord) -> tuple[MapRecord | None, MapRecord] | None:
    try:
        maps = load_service_record()
    except ContentError:
        keep_backup(service_record_path())
        maps = {}
    before, after = maps.get(name), earned.merged(maps.get(name))
    if after == before:
        return None
    write_atomically(service_record_path(), _StoredRecord(maps=maps | {name: after}).model_dump_json(indent=2).encode())
    return before, after
