"""The tournament command."""

from contextlib import closing
from math import comb
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli import options, terminal
from game.cli.failures import catch_bot_errors
from game.cli.options import (
    DEFAULT_MAP,
    Jobs,
    Json,
    LanguageName,
    Mods,
    Records,
    Rules,
    Seconds,
    Seed,
    check_seconds,
    split_commas,
)
from game.cli.terminal import print_lines, print_table
from game.cli.windows import window

if TYPE_CHECKING:
    from game.content.library import Library
    from game.match.batch.standings import TournamentResults
    from game.match.batch.tournament import Schedule


def tournament(
    context: typer.Context,
    bots: Annotated[str, typer.Option(metavar="A,B,...", help="random, recruit, veteran, elite or .py files.")],
    maps: Annotated[str, typer.Option(metavar="M,...", help="Maps of two teams, by name or file.")] = DEFAULT_MAP,
    battles: Annotated[int, typer.Option(metavar="N", min=1, max=100_000, help="For each pair and map.")] = 10,
    seconds: Seconds = 10,
    rules: Rules = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    records: Records = None,
    watch: Annotated[bool, typer.Option("--watch", help="Show the battles in the window, one by one.")] = False,
    json: Json = False,
    mod: Mods = None,
    language: LanguageName = None,
) -> None:
    """Play a round robin between bots, and rate them."""
    from game.match.batch.tournament import play_tournament, schedule_tournament

    check_seconds(seconds)
    if watch and jobs:
        terminal.fail("the battles are shown one at a time: leave out --jobs", "--watch")
    book, names, library = options.parse_rulebook(rules), split_commas(bots), options.library_of(context, mod)
    scenarios = [options.scenario_of(name, library) for name in split_commas(maps)]
    total = comb(len(names), 2) * len(scenarios) * battles
    dice = options.parse_seed(seed)
    with terminal.recording_in(records), catch_bot_errors():
        if watch:
            results = _watch(schedule_tournament(names, scenarios, battles, seconds, book, dice, records), library)
        else:
            with terminal.progress_bar(total) as progress:
                results = play_tournament(
                    names, scenarios, battles, seconds=seconds, rules=book, seed=dice, jobs=jobs, records=records,
                    progress=progress,
                )  # fmt: skip
    if json:
        terminal.print_json(results.as_json())
    elif results.played:
        _report(results, records)
    if results.interrupted:
        stopped = f"Stopped after {len(results.played)} of {total} battles."
        if not watch:
            terminal.print_error(stopped)
            raise typer.Exit(terminal.INTERRUPTED)
        if results.played:
            terminal.warn(stopped)


def _watch(schedule: "Schedule", library: "Library") -> "TournamentResults":
    from game.match.batch.programmes import LiveProgramme

    with closing(LiveProgramme(schedule)) as programme, window() as launch:
        launch.open_tournament(programme, library)
    for notice in programme.notices:
        terminal.warn(notice)
    return programme.results


def _report(results: "TournamentResults", records: Path | None) -> None:
    count = f"{len(results.played)} battles" if results.played[1:] else "1 battle"
    print_lines(f"{count} on {', '.join(results.maps)}, from seed {results.seed}", "")
    rows = [
        (place, r.bot, f"{r.rating:.1f} ± {r.uncertainty:.1f}", r.battles, r.wins, r.draws, r.losses, r.forfeits)
        for place, r in enumerate(results.standings, 1)
    ]
    print_table(("#", "Bot", "Rating", "Battles", "Wins", "Draws", "Losses", "Forfeits"), rows)
    print_lines("", "± is one standard deviation. Wins and losses against each other bot:", "")
    order, wins = [row.bot for row in results.standings], results.cross_table
    cells = [(a, *("·" if a == b else f"{wins[a][b]}-{wins[b][a]}" for b in order)) for a in order]
    print_table(("Bot", *order), cells)
    for bot in order:
        causes = [b for b in results.played if b.forfeit and bot in b.bots and b.winner != bot]
        if causes:
            print_lines("", f"First forfeit of {len(causes)}, on {causes[0].map}: {causes[0].forfeit}")
    if records:
        print_lines("", f"The records are in {records}")
