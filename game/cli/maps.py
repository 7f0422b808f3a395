"""The commands that look at a map or make one: sight, render and generate."""

import re
from pathlib import Path
from typing import Annotated

import typer

from game.cli.options import Json, LanguageName, Map, Mods, Seed, library_of, parse_seed, scenario_of
from game.cli.terminal import check_output, fail, print_json, print_lines, replacing
from game.content.io.names import quoted

_GOAL_HELP = "zone, points, rescue, sabotage, assassinate, retrieve, defend, escort or break-out."


def sight(
    context: typer.Context,
    map: Map,
    square: Annotated[str, typer.Argument(metavar="X,Y", help="From 0,0 at the top left.")],
    json: Json = False,
    mod: Mods = None,
    language: LanguageName = None,
) -> None:
    """Show the squares with a clear line from one square."""
    origin = _pair(square, ",", "X,Y", "a square, such as 3,4")
    terrain = scenario_of(map, library_of(context, mod)).field.terrain
    if origin not in terrain:
        fail(f"this is off the map, which runs from 0,0 to {terrain.width - 1},{terrain.height - 1}", square, map)
    seen = terrain.view(origin)
    if json:
        print_json(list(terrain.squares(seen)))
        return
    for y, row in enumerate(terrain.rows):
        shown = ("@" if (x, y) == origin else tile if terrain.has(seen, (x, y)) else " " for x, tile in enumerate(row))
        print_lines("".join(shown).rstrip())
    print_lines(f"{seen.bit_count()} squares are in sight of @.")


def render(
    context: typer.Context,
    map: Map,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.png", help="Where to write it.")],
    mod: Mods = None,
    language: LanguageName = None,
    coordinates: Annotated[bool, typer.Option("--coordinates", help="Number the squares along two edges.")] = False,
    names: Annotated[bool, typer.Option("--names", help="Show the units that the map places, by name.")] = False,
    mines: Annotated[bool, typer.Option("--mines", help="Show the mines.")] = False,
) -> None:
    """Draw a picture of a map."""
    scenario = scenario_of(map, library_of(context, mod))
    check_output(output, ".png")
    from game.ui.board.annotations import MapNotes
    from game.ui.board.picture import render_map

    with replacing(output):
        render_map(scenario, output, notes=MapNotes(coordinates, names, mines))
    print_lines(f"Wrote {output}")


def generate(
    context: typer.Context,
    kind: Annotated[str, typer.Argument(metavar="KIND", help="town, wilderness, ship, or one setting, such as farm.")],
    seed: Seed = 0,
    size: Annotated[str, typer.Option(metavar="WxH", help="In squares. By default it suits the goal and sides.")] = "",
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="By default, standard output.")
    ] = None,
    mod: Mods = None,
    language: LanguageName = None,
    goal: Annotated[str, typer.Option(metavar="G", help=_GOAL_HELP)] = "zone",
    sides: Annotated[int, typer.Option(metavar="N", help="From 2 to 4.")] = 2,
    faction: Annotated[str, typer.Option(metavar="SQUAD", help="The squad whose units the enemies are.")] = "",
) -> None:
    """Make a new map file."""
    from game.content.io.files import write_atomically
    from game.content.maps import generator

    squares = _pair(size, "[xX×]", "--size", "a size, such as 48x32") if size else None
    request = generator.Request(kind, parse_seed(seed), goal, sides, squares, faction=faction)
    text = generator.generate_map(request, library_of(context, mod))
    if output is None:
        print(text, end="")
        return
    check_output(output)
    with replacing(output):
        write_atomically(output, text.encode())
    print_lines(f"Wrote {output}")


def _pair(typed: str, between: str, place: str, what: str) -> tuple[int, int]:
    found = re.fullmatch(rf"\s*(-?\d{{1,9}})\s*{between}\s*(-?\d{{1,9}})\s*", typed)
    if not found:
        fail(f"{quoted(typed)} is not {what}", place)
    return int(found[1]), int(found[2])
