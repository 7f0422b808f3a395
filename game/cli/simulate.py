"""The simulate command."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.failures import catch_bot_errors
from game.cli.options import (
    Bots,
    House,
    Jobs,
    Json,
    LanguageName,
    Map,
    Mods,
    Records,
    Rules,
    Seed,
    library_of,
    parse_house_rules,
    parse_rulebook,
    parse_seed,
    scenario_of,
    split_commas,
)
from game.cli.terminal import (
    INTERRUPTED,
    check_output,
    fail,
    print_error,
    print_json,
    print_lines,
    print_table,
    progress_bar,
    recording_in,
    replacing,
)

if TYPE_CHECKING:
    from game.content.schema.scenario import Scenario
    from game.match import Results

_EVENTS_SHOWN = ("shot", "reaction_shot", "opportunity_shot", "throw", "scatter", "melee", "ram", "ship_damage")


def simulate(
    context: typer.Context,
    map: Map,
    battles: Annotated[int, typer.Option(metavar="N", min=1, max=10_000_000, help="Battle i uses seed + i.")] = 100,
    bots: Bots = None,
    swap: Annotated[bool, typer.Option("--swap", help="Change ends every other battle.")] = False,
    paired: Annotated[bool, typer.Option("--paired", help="Swap, and play each seed from both ends.")] = False,
    until_clear: Annotated[bool, typer.Option("--until-clear", help="Stop once one bot is clearly better.")] = False,
    squads: Annotated[str | None, typer.Option(metavar="A,B", help="A squad for each bot, by name.")] = None,
    rules: Rules = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    records: Records = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row for each battle.")] = None,
    heatmap: Annotated[Path | None, typer.Option(metavar="FILE.png", help="Draw where units fell.")] = None,
    json: Json = False,
    mod: Mods = None,
    language: LanguageName = None,
    house: House = None,
) -> None:
    """Play many battles between bots, without a window."""
    from game import match

    book = parse_rulebook(rules)
    scenario = scenario_of(map, library_of(context, mod), parse_house_rules(house))
    check_output(csv)
    check_output(heatmap, ".png")
    if csv and any(os.path.realpath(csv) == os.path.realpath(name) for name in (map, *split_commas(bots))):
        fail("this run reads that file; give the table another name", "--csv", csv)
    with recording_in(records), catch_bot_errors(records), progress_bar(battles) as progress:
        results = match.simulate(
            scenario,
            battles,
            split_commas(bots),
            swap=swap,
            paired=paired,
            until_clear=until_clear,
            rules=book,
            seed=parse_seed(seed),
            squads=split_commas(squads),
            jobs=jobs,
            records=records,
            progress=progress,
        )
    try:
        if json:
            print_json(results.as_json())
        elif results.battles:
            _report(results, scenario)
    finally:
        _write_files(results, scenario, csv, heatmap)
    if results.interrupted:
        print_error(f"Stopped after {results.battles} of {battles} battles.")
        raise typer.Exit(INTERRUPTED)


def _report(results: "Results", scenario: "Scenario") -> None:
    battles, lengths = results.battles, results.lengths
    print_lines(f"{scenario.field.title}, {results.rules} rulebook: {battles} battles from seed {results.seed}", "")
    figures = zip(results.bots, results.wins, results.intervals, results.damage, results.friendly_fire, strict=True)
    rows = [
        (bot, wins, f"{wins / battles:.1%}", f"{low:.1%} to {high:.1%}", damage, f"{friendly / max(damage, 1):.1%}")
        for bot, wins, (low, high), damage, friendly in figures
    ]
    print_table(("Bot", "Wins", "Rate", "95% interval", "Damage", "On own side"), rows)
    adjusted = zip(results.bots, results.luck_adjusted, strict=True)
    even = [f"{bot} {rate:.1%} ({low:.1%} to {high:.1%})" for bot, (rate, low, high) in adjusted]
    ends = zip(scenario.field.sides, results.wins_by_side, strict=True)
    names = (scenario.field.team_name(team[0]) for team in scenario.field.teams)
    teams = [f"{name} {wins}" for name, wins in zip(names, results.wins_by_team, strict=True)]
    events = results.events
    print_lines(
        "",
        f"With even luck: {', '.join(even)}.",
        *([f"Stopped after {battles} battles: the difference is clear."] if results.clear else []),
        f"Draws: {results.draws}. At the turn limit: {results.timeouts}.",
        f"Wins by side: {', '.join(f'{side.name} {wins}' for side, wins in ends)}.",
        *([f"Wins by team: {', '.join(teams)}."] if len(teams) < len(scenario.field.sides) else []),
        "Turns: {shortest} to {longest}, median {median:g}, mean {mean:.1f}.".format(**lengths),
        f"In a battle: {', '.join(f'{kind} {events[kind] / battles:.1f}' for kind in _EVENTS_SHOWN)}.",
        "",
    )
    if damage := results.damage_by_weapon:
        total = sum(damage.values())
        print_table(("Weapon", "Damage", "Share"), [(name, n, f"{n / total:.1%}") for name, n in damage.items()])
    print_lines("", f"Digest: {results.digest}")


def _write_files(results: "Results", scenario: "Scenario", csv: Path | None, heatmap: Path | None) -> None:
    if csv:
        from game.content.io.files import write_atomically

        with replacing(csv):
            write_atomically(csv, results.as_csv().encode())
    if heatmap:
        from game.ui.board.picture import render_map

        with replacing(heatmap):
            render_map(scenario, heatmap, heat=results.falls)
