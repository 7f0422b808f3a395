"""Paths of the shipped files and of the player's data folder."""

import os
import tomllib
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parents[2]
# A wheel carries its data inside the package; a checkout keeps it alongside.
_SHIPPED = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent
ASSETS = _SHIPPED / "assets"
MAPS = _SHIPPED / "maps"
TILED_SUFFIXES = (".tmx", ".tmj")
CSV_SUFFIXES = (".csv", ".tsv")


def asset_tables(path: Path | str) -> dict[str, Any]:
    """A TOML file of the game's own, by its place in `assets`. Players' files go through `files.read_toml`."""
    return tomllib.loads((ASSETS / path).read_text(encoding="utf-8"))


def data_folder() -> Path:
    """The player's saves, squads, mods and settings. It may not exist yet."""
    chosen = os.environ.get("ENFILADE_DATA")
    return Path(chosen) if chosen else user_data_path("enfilade", appauthor=False)
