"""Error handling for commands that run a player's bot."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from game.cli.terminal import BAD_INPUT, print_error

if TYPE_CHECKING:
    from game.match import BotFailure


@contextmanager
def catch_bot_errors(records: Path | None = None) -> Iterator[None]:
    """Sends a bot's prints to standard error, and turns its failure into a message and a saved record."""
    from game.bots import BotError
    from game.match import BotFailure
    from game.records import SaveError

    try:
        with redirect_stdout(sys.stderr):
            yield
    except (BotError, SaveError) as error:
        print_error(error)
        if isinstance(error, BotFailure):
            _keep(error, records)
        raise typer.Exit(BAD_INPUT) from None


def _keep(failure: "BotFailure", folder: Path | None) -> None:
    from game.content.io.files import unused_path
    from game.records import SaveError, keep_record, save_record
    from game.records.saves import BOT_FAILURE

    try:
        if folder:
            save_record(failure.record, path := unused_path(folder, f"bot-failure-{failure.record.seed}", ".json"))
        else:
            path = keep_record(failure.record, BOT_FAILURE)
        print_error(f"The record so far is kept in {path}")
    except SaveError as error:
        print_error(error)
