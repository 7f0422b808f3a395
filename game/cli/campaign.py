"""The campaign commands."""

from pathlib import Path
from typing import Annotated, Any

import typer

from game.cli.failures import catch_bot_errors
from game.cli.file_kinds import require_kind
from game.cli.options import (
    RULES_HELP,
    Jobs,
    Json,
    LanguageName,
    Mods,
    Seed,
    library_of,
    parse_rulebook,
    parse_seed,
)
from game.cli.terminal import (
    INTERRUPTED,
    catch_write_errors,
    print_error,
    print_json,
    print_lines,
    print_table,
    progress_bar,
)
from game.cli.windows import window
from game.content.errors import ContentError
from game.content.rulebooks import DEFAULT_RULEBOOK

commands = typer.Typer(help="Lead one company through a campaign.", no_args_is_help=True, rich_markup_mode=None)


@commands.command()
def play(
    context: typer.Context,
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A campaign to go on with, or the file for a new one.")
    ] = None,
    mod: Mods = None,
    language: LanguageName = None,
) -> None:
    """Start a campaign, or go on with one."""
    from game.campaign.storage import CampaignFile
    from game.content.io.files import check_writable

    library = library_of(context, mod)
    if file and file.exists():
        require_kind(file, "campaign")
        try:
            CampaignFile.open(file)
        except ContentError:
            if CampaignFile.last_good(file) is None:  # Otherwise the window offers it.
                raise
    elif file:
        with catch_write_errors(file):
            check_writable(file)
    with window() as launch:
        launch.open_campaign(file, library)


@commands.command()
def simulate(
    context: typer.Context,
    runs: Annotated[int, typer.Option(metavar="N", min=1, max=10_000, help="Run i uses seed + i.")] = 10,
    bot: Annotated[
        str, typer.Option(metavar="B", help="Fights for the company: random, recruit, veteran, elite or a .py file.")
    ] = "veteran",
    difficulty: Annotated[str, typer.Option(metavar="D", help="easy, normal or hard.")] = "normal",
    rules: Annotated[str, typer.Option(metavar="R", help=RULES_HELP)] = DEFAULT_RULEBOOK,
    company: Annotated[str, typer.Option(metavar="C", help="The founding company; by default, second-wind.")] = "",
    steward: Annotated[str, typer.Option(metavar="S", help="sensible, greedy, hoarder or quitter.")] = "sensible",
    seed: Seed = 0,
    jobs: Jobs = None,
    json: Json = False,
    mod: Mods = None,
    language: LanguageName = None,
) -> None:
    """Play whole campaigns without a window."""
    from game.campaign.simulation import Setup, simulate_campaigns
    from game.campaign.steward import STEWARDS
    from game.content.io.names import parse_choice

    book, library = parse_rulebook(rules) or DEFAULT_RULEBOOK, library_of(context, mod)
    setup = Setup(bot, difficulty, book, parse_choice(steward, STEWARDS, "steward", "--steward"), company)
    with catch_bot_errors(), progress_bar(runs, "campaigns") as progress:
        results = simulate_campaigns(library, runs, setup, parse_seed(seed), jobs, progress)
    if json:
        print_json(results.as_json())
    elif results.runs:
        _report(results.as_json())
    if results.interrupted:
        print_error(f"Stopped after {len(results.runs)} of {runs} campaigns.")
        raise typer.Exit(INTERRUPTED)


def _report(figures: dict[str, Any]) -> None:
    lines = (
        "Campaigns won: {won} of {runs}. Last battles won: {won} of {last_battles}.",
        "Won after a defeat in the first three battles: {won_after_early_defeat} of {early_defeats}.",
        "Battles won: {battles_won} of {battles}. Deaths: {deaths}.",
        "",
    )
    print_lines(*(line.format(**figures) for line in lines))
    rows = [(t["title"], t["battles"], t["won"], f"{t['won'] / t['battles']:.0%}") for t in figures["by_threat"]]
    print_table(("Threat", "Battles", "Won", "Rate"), rows)
    print_lines("", f"Digest: {figures['digest']}")
