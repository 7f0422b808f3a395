"""What a mod holds, and which of that takes the place of something else."""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from game.content.errors import ContentError
from game.content.io.files import read_text
from game.content.io.names import canonical, printable
from game.content.library import Library, stock_catalogue, with_mod
from game.content.maps.loading import is_block, map_name, map_paths
from game.content.mods.archive import Pack, unpacked
from game.content.mods.data_files import RULE_TABLES
from game.content.mods.folders import Mod, read_mod
from game.match.scripts.reader import script_paths
from game.sharing.checking import scripts_in


class Part(NamedTuple):
    kind: str
    """`maps`, `blocks`, `demos`, `rules`, `campaign`, `translations`, or a section of the catalogue."""
    name: str


def parts_of(mod: Mod) -> list[Part]:
    parts = [Part("blocks" if is_block(path) else "maps", map_name(path)) for path in mod.maps]
    parts += [Part("demos", canonical(path.stem)) for path in scripts_in(mod)]
    for sheet in mod.sheets:
        for key, table in sheet.tables.items():
            parts += [Part("rules", key)] if key in RULE_TABLES else [Part(key, canonical(name)) for name in table]
        parts += [Part("campaign", key) for key in sheet.campaign]
    parts += [Part("translations", path.stem) for path in mod.translations]
    return [Part(kind, printable(name)) for kind, name in dict.fromkeys(parts)]


def value_of(part: Part, library: Library) -> Any:
    """What the library has under that name, for comparing; None if nothing."""
    match part.kind:
        case "maps" | "demos":
            path = (map_paths if part.kind == "maps" else script_paths)(library).get(part.name)
            with suppress(ContentError):
                return path and read_text(path)
            return path
        case "rules":
            return getattr(library.catalogue, part.name)
        case "campaign":
            return [sheet.campaign[part.name] for sheet in library.campaign_files if part.name in sheet.campaign]
        case "translations" | "blocks":
            return None
    return getattr(library.catalogue, part.kind).get(part.name)


def replaced_by(mod: Mod, library: Library) -> list[Part]:
    """What the library has, and would have otherwise with the mod. Raises ContentError."""
    after = with_mod(library, mod)
    return [
        part for part in parts_of(mod) if (old := value_of(part, library)) is not None and old != value_of(part, after)
    ]


def stock_changes(pack: Pack, file: Path) -> tuple[list[Part], list[Part]]:
    """A sound pack's parts, and those of them that replace something of the stock game."""
    mod = read_mod(unpacked(pack.files, file))
    return parts_of(mod), replaced_by(mod, Library(stock_catalogue()))
