"""The pack and install commands."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.file_kinds import require_kind
from game.cli.options import Json, LanguageName, Mods, library_of
from game.cli.terminal import check_output, fail, print_json, print_lines, replacing

if TYPE_CHECKING:
    from game.sharing.contents import Part


def pack(
    context: typer.Context,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Maps, scripts, squads or mods.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="NAME.zip", help="Where to write it.")],
    mod: Mods = None,
    language: LanguageName = None,
    json: Json = False,
) -> None:
    """Put maps, scripts or squads, with all that they need, into one file."""
    from game.content.io.files import write_atomically
    from game.content.mods.archive import zipped
    from game.sharing.contents import stock_changes
    from game.sharing.packing import make_pack
    from game.words.mods import pack_lines

    for path in files:
        require_kind(path, "map", "script", "mod")
    check_output(output, ".zip")
    made = make_pack(files, library_of(context, mod), output)
    with replacing(output):
        write_atomically(output, zipped(made.files))
    parts, replaces = stock_changes(made, output)
    if json:
        facts = {"file": str(output), "files": sorted(made.files), "left_out": made.left_out}
        print_json(facts | {"contents": _listed(parts), "replaces": _listed(replaces)})
    else:
        print_lines(f"Wrote {output}", *pack_lines(parts, replaces, left_out=made.left_out))


def install(
    file: Annotated[Path, typer.Argument(metavar="NAME.zip", help="A pack, or the folder of a mod.")],
    replace: Annotated[bool, typer.Option("--replace", help="Agree to replace what another mod has.")] = False,
    json: Json = False,
) -> None:
    """Check a pack, and add it to the data folder's mods."""
    from game.sharing import installing
    from game.words.mods import pack_lines, part_lines

    require_kind(file, "mod", "map", "script")
    plan = installing.plan_install(file)
    if plan.needs_consent and not replace:
        if plan.overwrites:
            fail(f"{plan.folder} is there already, and differs; rename the pack, or add --replace", file=file)
        clashes = "; ".join(part_lines(plan.clashes))
        fail(f"it clashes with another mod ({clashes}); add --replace to install it all the same", file=file)
    kept = installing.install(plan)
    if json:
        lists = {"contents": plan.parts, "replaces": plan.replaces, "hidden": plan.hidden}
        facts = {"name": plan.folder.name, "folder": str(plan.folder), "kept": kept and str(kept)}
        print_json(facts | {key: _listed(parts) for key, parts in lists.items()} | {"left_out": plan.pack.left_out})
        return
    print_lines(f"{'Already installed' if plan.present else 'Installed'} in {plan.folder}")
    print_lines(*pack_lines(plan.parts, plan.replaces, plan.hidden, plan.pack.left_out))
    if kept:
        print_lines(f"The mod that was there is kept as {kept}")


def _listed(parts: Sequence["Part"]) -> list[dict[str, str]]:
    return [part._asdict() for part in parts]
