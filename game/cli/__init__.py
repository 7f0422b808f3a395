"""The commands. Each imports what it needs only when it runs, so that all start quickly and most need no display."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import Annotated, NoReturn

import typer

from game.cli import campaign, checks, listing, maps, odds, packs, play, simulate, tournament, watching, windows
from game.cli.options import LanguageName, Mods
from game.cli.terminal import BAD_INPUT, catch_stdout_errors, print_error
from game.content.errors import ContentError

OBJECTS_BETWEEN_COLLECTIONS = 25_000
"""A battle keeps its events and makes few cycles, so Python's usual 700 only costs time, and frames."""

app = typer.Typer(
    name="enfilade",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": str.lower},
)
for command in (play.play, watching.demo, simulate.simulate, tournament.tournament, watching.replay, odds.odds):
    app.command()(command)
# So that `-1,2` is refused as a square, and not as an option.
app.command(context_settings={"ignore_unknown_options": True})(maps.sight)
app.command()(checks.check)
app.command("list")(listing.list_names)
app.command()(maps.render)
app.command()(maps.generate)
app.add_typer(campaign.commands, name="campaign")
app.command()(windows.edit)
app.command()(packs.pack)
app.command()(packs.install)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"enfilade {version('enfilade')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def enfilade(
    context: typer.Context,
    mod: Mods = None,
    language: LanguageName = None,
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """A tactical grid battle game. With no command, it opens the menu."""
    context.obj = mod or []
    if context.invoked_subcommand is None:
        windows.menu(context)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        with catch_stdout_errors():
            app(args=arguments, prog_name="enfilade")
    except ContentError as error:
        print_error(*error.faults)
    sys.exit(BAD_INPUT)
