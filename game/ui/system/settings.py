"""Settings: the player's options, in the data folder. A broken file never stops the game, and is backed up."""

import json
import math
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, ValidationError

from game.content.errors import ContentError
from game.content.io.files import decode, read_bytes, write_atomically
from game.content.io.locks import taking_turns
from game.content.io.names import quoted
from game.content.io.paths import data_folder
from game.content.vocabulary import Definition, Percent

VERSION = 2
_MAX_BYTES = 1 << 16

ShortText = Annotated[str, Field(max_length=60, pattern=r"^[^\x00-\x1f]*$")]
Pixels = Annotated[int, Field(strict=True, ge=1, le=16_384)]
StrictFlag = Annotated[bool, Field(strict=True)]


class Settings(Definition):
    language: ShortText = ""
    """None chosen follows the system."""
    volume: Percent = 70
    """Of all sound. The next three are shares of it."""
    effects_volume: Percent = 100
    music_volume: Percent = 75
    ambience_volume: Percent = 75
    full_screen: StrictFlag = False
    window: tuple[Pixels, Pixels] = (1280, 720)
    interface_scale: Annotated[int, Field(strict=True, ge=75, le=200)] = 100
    """Percent of the size that suits the window."""
    animation_speed: Annotated[float, Field(strict=True, ge=0.25, le=8)] = 1.0
    reduced_motion: StrictFlag = False
    menu_demo: StrictFlag = True
    show_dice: StrictFlag = False
    """The log shows each roll under its line."""
    tabletop_detail: StrictFlag = False
    """Previews show the roll as the rulebook counts it."""
    recap: StrictFlag = True
    unit_names: StrictFlag = False
    order_icons: StrictFlag = False
    unit_lines: StrictFlag = True
    keys: dict[ShortText, ShortText] = Field(default_factory=dict)
    """The player's own bindings, such as `"play.commit": "space"`."""
    players: tuple[ShortText, ...] = ()
    """The names last given to the seats."""
    house_rules: dict[ShortText, StrictFlag] = Field(default_factory=dict)
    """Those that the player has turned on or off in set-up."""
    lessons: tuple[ShortText, ...] = ()
    """Those finished."""
    offered: tuple[ShortText, ...] = ()
    """The rulebooks whose lesson has been offered."""

    @property
    def effects_level(self) -> int:
        """The volume at which to play a sound effect."""
        return math.ceil(self.volume * self.effects_volume / 100)


def settings_path() -> Path:
    return data_folder() / "settings.json"


def save_settings(settings: Settings, before: Settings | None = None) -> None:
    """Raises OSError, leaving the old file as it was.

    Given the settings `before` a change, it writes only that change: another copy of the game may have saved since.
    """
    with taking_turns(settings_path()):
        if before is not None and settings_path().exists():
            stored = load_settings()[0]
            merged = _merge(before.model_dump(), settings.model_dump(), stored.model_dump())
            for key in ("lessons", "offered"):
                theirs = [name for name in getattr(stored, key) if name not in getattr(before, key)]
                merged[key] = tuple(dict.fromkeys([*merged[key], *theirs]))
            settings = Settings.model_validate(merged)
        text = json.dumps({"version": VERSION, **settings.model_dump()}, indent=2)
        write_atomically(settings_path(), text.encode() + b"\n")


def _merge(before: dict[str, Any], after: dict[str, Any], stored: dict[str, Any]) -> dict[str, Any]:
    """The stored table with the changes from `before` to `after`, key by key."""
    merged = {key: value for key, value in stored.items() if key in after or key not in before}
    for key, value in after.items():
        if isinstance(value, dict):
            merged[key] = _merge(before.get(key, {}), value, stored.get(key, {}))
        elif key not in before or value != before[key]:
            merged[key] = value
    return merged


def load_settings() -> tuple[Settings, str]:
    """All the options that can be read, and a warning if some could not."""
    path = settings_path()
    try:
        if not path.exists():
            return Settings(), ""
        data = json.loads(decode(read_bytes(path, _MAX_BYTES), str(path)))
    except ContentError as error:
        cause = error.faults[0]._replace(file="")
        return Settings(), _back_up(path, Settings(), f"cannot be read, so the usual options are in force: {cause}")
    except (OSError, ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        return Settings(), _back_up(path, Settings(), "cannot be read, so the usual options are in force")
    version = data.pop("version", VERSION)
    sound = {name: value for name, value in data.items() if _is_valid(name, value)}
    settings = Settings(**sound)
    if version not in (1, VERSION):  # Version 2 only added entries.
        return settings, _back_up(path, settings, "is from another version of the game")
    if wrong := [quoted(name) for name in data if name not in sound]:
        return settings, _back_up(path, settings, f"has wrong entries, which were left out: {', '.join(wrong[:5])}")
    return settings, ""


def _is_valid(name: str, value: Any) -> bool:
    try:
        Settings.model_validate({name: value})
    except ValidationError:
        return False
    return True


def _back_up(path: Path, salvaged: Settings, fault: str) -> str:
    try:
        mark = sha256(repr(path.stat()).encode()).hexdigest()[:8]
        kept = path.replace(path.with_name(f"settings-kept-{mark}.json"))
    except OSError:
        return f"{path} {fault}."
    try:
        save_settings(salvaged)
    except OSError as error:
        fault += f"; a new one cannot be written ({error.strerror})"
    return f"{path} {fault}. The old file is kept as {kept.name}."
