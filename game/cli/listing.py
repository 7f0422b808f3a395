"""The list command."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

from game.cli.options import Json, LanguageName, Mods, library_of
from game.cli.terminal import print_json, print_table, warn
from game.content.errors import ContentError
from game.content.io.names import parse_choice
from game.content.rulebooks import RULEBOOK_NAMES

if TYPE_CHECKING:
    from game.content.library import Library
    from game.content.schema.gear import CatalogueEntry

Rows = Iterator[dict[str, Any]]


def _maps(library: "Library") -> Rows:
    from game.content.maps import load_map, map_paths

    for name, path in map_paths(library).items():
        try:
            field = load_map(path, library).field
        except ContentError as error:
            warn(error.faults[0])
            continue
        size = {"width": field.terrain.width, "height": field.terrain.height}
        goals: list[str] = [goal.kind for goal in field.goals] or ["last-side-standing"]
        yield {"name": name, "title": field.title, "sides": len(field.sides), **size, "goals": goals}


def _demos(library: "Library") -> Rows:
    from game.match import load_script, script_names

    for name in script_names(library):
        try:
            script = load_script(name, library)
        except ContentError as error:
            warn(error.faults[0])
            continue
        yield {"name": name, "title": script.title, "rules": script.rules, "description": script.description}


def _bots(_: "Library") -> Rows:
    from game.bots import LEVELS
    from game.match import DEFAULT_BOT

    return ({"name": name, "default": name == DEFAULT_BOT} for name in LEVELS)


def _row(entry: "CatalogueEntry", *keys: str, **more: object) -> dict[str, Any]:
    return {key: getattr(entry, key) for key in ("name", "title", *keys, "points")} | more


def _weapons(library: "Library") -> Rows:
    for entry in (*library.catalogue.weapons.values(), *library.catalogue.explosives.values()):
        damage = {book: entry.under(book).damage for book in RULEBOOK_NAMES}
        yield _row(entry, "use", "skill", **damage)


def _armour(library: "Library") -> Rows:
    return (_row(entry, "use", stops=entry.stops) for entry in library.catalogue.armour.values())


def _vehicles(library: "Library") -> Rows:
    vehicles = library.catalogue.vehicles.values()
    return (_row(entry, "size", "top_speed", "hull", seats=len(entry.seats), guns=entry.guns) for entry in vehicles)


def _talents(library: "Library") -> Rows:
    keys = "roles", "faction", "timing", "charges", "cooldown"
    return (_row(entry, *keys, description=entry.description) for entry in library.catalogue.talents.values())


def _squads(library: "Library") -> Rows:
    for name, squad in library.catalogue.squads.items():
        figures = {"units": len(squad.units), "points": library.catalogue.squad_points(squad)}
        yield {"name": name, "title": squad.title, **figures, "description": squad.description}


def _languages(library: "Library") -> Rows:
    from game.content.translations.catalogues import catalogues_by_language, load_language, translated_share
    from game.language.formats import language_title

    for name, files in catalogues_by_language(library.translations).items():
        language, faults = load_language(name, files)
        for fault in faults:
            warn(fault)
        yield {"name": name, "title": language_title(name), "translated": round(translated_share(language), 4)}


_LISTS: dict[str, Callable[["Library"], Rows]] = {
    "maps": _maps,
    "bots": _bots,
    "weapons": _weapons,
    "armour": _armour,
    "vehicles": _vehicles,
    "talents": _talents,
    "squads": _squads,
    "demos": _demos,
    "languages": _languages,
}


def list_names(
    context: typer.Context,
    what: Annotated[str, typer.Argument(metavar="WHAT", help=f"One of: {', '.join(_LISTS)}.")],
    json: Json = False,
    mod: Mods = None,
    language: LanguageName = None,
) -> None:
    """List the names that the other commands take."""
    rows = list(_LISTS[parse_choice(what, _LISTS, "list")](library_of(context, mod)))
    if json:
        print_json(rows)
    elif rows:
        headings = [key.replace("_", " ").capitalize() for key in rows[0]]
        print_table(headings, [[_cell(value) for value in row.values()] for row in rows])


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else ""
    return ", ".join(value) if isinstance(value, list | tuple) else value
