"""Opening the window from a command, and the two commands that do no more: the menu and edit."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import ModuleType
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.file_kinds import require_kind
from game.cli.options import (
    LanguageName,
    Mods,
    library_of,
)
from game.cli.terminal import fail

if TYPE_CHECKING:
    from game.match import Match

_WINDOWLESS = "simulate, tournament, odds, sight, check, list, render, generate, replay --verify and --gif"


@contextmanager
def window() -> Iterator[ModuleType]:
    from game.ui import launch

    try:
        yield launch
    except launch.NoDisplay as error:
        fail(f"{error}. These commands need none: {_WINDOWLESS}.")


def menu(context: typer.Context) -> None:
    library = library_of(context, None, forgiving=True)
    with window() as launch:
        launch.open_menu(library)


def edit(
    context: typer.Context,
    map: Annotated[str | None, typer.Argument(metavar="[MAP]", help="A map's name or file.")] = None,
    mod: Mods = None,
    language: LanguageName = None,
) -> None:
    """Open the map editor."""
    from game.content.maps.loading import find_map
    from game.editor.files import MapFile

    library = library_of(context, mod)
    if map is not None:
        require_kind(map, "map")
    file = None if map is None else MapFile.open(find_map(map, library))
    with window() as launch:
        launch.open_editor(file, library)


def require_bots(match: "Match") -> None:
    """So that a bot file which does not load is refused before any window opens."""
    for error in match.wait_for_bots().values():
        match.close()
        raise error


def raise_failure(matches: Sequence["Match"]) -> None:
    for match in matches:
        if match.failures:
            raise match.failures[0]
