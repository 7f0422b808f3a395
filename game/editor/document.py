"""The map document: a TOML file's text, edited in place so that comments and layout stay, with undo and redo."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple
from uuid import uuid4

from game.content.errors import ContentError, Fault
from game.content.io.files import normalise_newlines, parse_toml
from game.content.io.names import canonical
from game.content.io.validation import KeyPath
from game.content.maps.grid import read_grid
from game.editor.toml_edit import edited, find_key, look_up, swapped
from game.grid.geometry import Square

Rows = tuple[str, ...]
_GRID_MARK = uuid4().hex
"""Stands for the grid in the rest of the text, since a large grid is slow to parse at every edit."""
_SQUARE_KEYS = ("at", "door", "lock", "unlock", "open")
_SQUARE_LISTS = ("starts", "opens", "patrol")


class _State(NamedTuple):
    body: str
    rows: Rows
    """With the sides' start digits."""


class MapDocument:
    """Raises ContentError for text that is not TOML, or has no grid that can be shown."""

    def __init__(self, text: str, file: str = "") -> None:
        self._undo: list[_State] = []
        self._redo: list[_State] = []
        self._merging: object = None
        self._file = file
        self._state = self._parse(text)

    def _parse(self, text: str) -> _State:
        data = parse_toml(text := normalise_newlines(text), self._file)
        if not isinstance(written := data.get(key := find_key(data, "grid")), str):
            raise ContentError(Fault(self._file, "grid", "a map needs a grid of squares, written as text"))
        grid = read_grid(written)
        if not grid.rows:
            raise ContentError(*(Fault(self._file, "grid", cause) for _, cause in grid.faults))
        marks = {square: str(side + 1) for side, squares in grid.starts.items() for square in squares}
        body = edited(text, {(key,): _GRID_MARK})
        before, _, after = body.partition(f'"{_GRID_MARK}"')
        rows = painted(grid.rows, marks)
        self._written = rows, text.removeprefix(before).removesuffix(after)
        first = written.lstrip("\n").partition("\n")[0]
        self._indent = first[: len(first) - len(first.lstrip())]
        return _State(body, rows)

    @property
    def revision(self) -> object:
        """Equal whenever the contents are."""
        return self._state

    @property
    def rows(self) -> Rows:
        return self._state.rows

    @property
    def data(self) -> dict[str, Any]:
        """The tables, for reading only. The grid is in `rows`."""
        return _tables(self._state.body)

    @property
    def text(self) -> str:
        rows, literal = self._written
        if rows != self.rows:
            literal = "'''\n" + "".join(f"{self._indent}{row}\n" for row in self.rows) + "'''"
        return self._state.body.replace(f'"{_GRID_MARK}"', literal, 1)

    def get(self, path: KeyPath) -> Any:
        """None if there is nothing there."""
        return look_up(self.data, path)[1]

    def set(self, path: KeyPath, value: object, merge: object = None) -> None:
        """None removes it, and the index after a list's last appends. Edits with one `merge` key undo as one."""
        self.change({path: value}, merge=merge)

    def change(self, values: Mapping[KeyPath, object], rows: Rows | None = None, merge: object = None) -> None:
        """Several values as `set` takes them, and new terrain, in one edit."""
        self._commit(_State(edited(self._state.body, values), rows or self.rows), merge)

    def swap(self, path: KeyPath, first: int, second: int, merge: object = None) -> None:
        """Two items of a list."""
        self._commit(self._state._replace(body=swapped(self._state.body, path, first, second)), merge)

    def take_back(self, merge: object) -> None:
        """Forgets the latest edits, if they were made with this `merge` key."""
        if merge == self._merging:
            self._state, self._merging = self._undo.pop(), None

    def paint(self, tiles: Mapping[Square, str], merge: object = None) -> None:
        self._commit(self._state._replace(rows=painted(self.rows, tiles)), merge)

    def reload(self, text: str) -> None:
        """Takes other text, as an edit that can be undone."""
        self._commit(self._parse(text), None)

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def undo(self) -> None:
        self._step(self._undo, self._redo)

    def redo(self) -> None:
        self._step(self._redo, self._undo)

    def _step(self, source: list[_State], target: list[_State]) -> None:
        if source:
            target.append(self._state)
            self._state, self._merging = source.pop(), None

    def _commit(self, state: _State, merge: object) -> None:
        if state != self._state:
            if merge is None or merge != self._merging:
                self._undo.append(self._state)
            self._state, self._merging, self._redo = state, merge, []


@lru_cache(maxsize=2)
def _tables(body: str) -> dict[str, Any]:
    return tomllib.loads(body)


def painted(rows: Rows, tiles: Mapping[Square, str]) -> Rows:
    """Squares off the map are passed over."""
    changed: dict[int, list[str]] = {}
    for (x, y), mark in tiles.items():
        if 0 <= y < len(rows) and 0 <= x < len(rows[0]):
            (changed.get(y) or changed.setdefault(y, list(rows[y])))[x] = mark
    return tuple("".join(changed[y]) if y in changed else row for y, row in enumerate(rows))


def as_square(value: object) -> Square | None:
    if isinstance(value, list) and len(value) == 2 and all(type(part) is int for part in value):
        return value[0], value[1]
    return None


def squares_in(value: object, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Square]]:
    """Every square that some tables name, the corners of areas included, with its place."""
    if isinstance(value, dict):
        names = {canonical(key) for key in value}
        single = (*_SQUARE_KEYS, "from", "to") if "from" in names else _SQUARE_KEYS
        for key, item in value.items():
            if canonical(key) in single and (square := as_square(item)):
                yield (*path, key), square
            elif canonical(key) in _SQUARE_LISTS and isinstance(item, list):
                yield from (((*path, key, at), square) for at, each in enumerate(item) if (square := as_square(each)))
            else:
                yield from squares_in(item, (*path, key))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from squares_in(item, (*path, index))
