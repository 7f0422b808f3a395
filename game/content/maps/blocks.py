"""Blocks: small drawn maps that the generator assembles and the editor stamps."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from game.content.io.names import canonical
from game.content.io.paths import MAPS
from game.content.library import Library
from game.content.maps.loading import BLOCKS, SUFFIXES, is_block, load_map, setting_of
from game.grid.geometry import Square
from game.grid.tiles import Tile


@dataclass(frozen=True)
class Block:
    name: str
    title: str
    phrase: str
    """How a briefing calls it: "the old fort". It is the file's `briefing`, or else its title."""
    setting: str
    """The folder that it lies in. Empty for a block that suits every setting out of doors."""
    rows: tuple[str, ...]
    marks: tuple[tuple[str, Square], ...]
    """Its labels, such as `goal` or `way-in`, with their squares."""
    path: Path | None = None

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def turned(self, quarters: int = 1) -> "Block":
        """Clockwise."""
        if quarters % 4 == 0:
            return self
        rows = tuple(map("".join, zip(*reversed(self.rows), strict=True)))
        marks = tuple((mark, (self.height - 1 - y, x)) for mark, (x, y) in self.marks)
        return replace(self, rows=rows, marks=marks).turned(quarters - 1)

    def mirrored(self) -> "Block":
        """Left for right."""
        marks = tuple((mark, (self.width - 1 - x, y)) for mark, (x, y) in self.marks)
        return replace(self, rows=tuple(row[::-1] for row in self.rows), marks=marks)

    def tiles_at(self, corner: Square) -> dict[Square, Tile]:
        """What it paints with its top left square there."""
        left, top = corner
        return {(left + x, top + y): Tile(tile) for y, row in enumerate(self.rows) for x, tile in enumerate(row)}

    def marked(self, mark: str, corner: Square = (0, 0)) -> list[Square]:
        return [(corner[0] + x, corner[1] + y) for name, (x, y) in self.marks if name == mark]


def list_blocks(library: Library | None = None, *settings: str) -> list[Block]:
    """The blocks of these settings, or all. A mod's replaces one of the same setting and name. Raises ContentError."""
    roots = dict.fromkeys(folder / BLOCKS for folder in (MAPS, *(library.map_folders if library else ())))
    folders = [
        *(at for root in roots for at in (root, *sorted(root.glob("*/")))),
        *(library.map_folders if library else ()),
    ]
    paths = {}
    for folder in folders:
        for path in sorted(folder.glob("[!.]*")):
            setting = setting_of(path)
            if settings and setting not in settings:
                continue
            if path.suffix.lower() in SUFFIXES and is_block(path) and not (library and path in library.data_files):
                paths[setting, canonical(path.stem)] = path
    return [
        _shipped(path, *key) if path.is_relative_to(MAPS) else _read(path, *key, library)
        for key, path in sorted(paths.items())
    ]


def _read(path: Path, setting: str, name: str, library: Library | None = None) -> Block:
    field = load_map(path, library).field
    marks = tuple((canonical(label.text), label.at) for label in field.labels)
    return Block(name, field.title, field.briefing or field.title, setting, field.rows, marks, path)


_shipped = lru_cache(maxsize=None)(_read)
