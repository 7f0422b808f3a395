"""The demo and replay commands."""

import os
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.failures import catch_bot_errors
from game.cli.file_kinds import is_script, require_kind
from game.cli.options import (
    DEFAULT_MAP,
    Bots,
    FreshSeed,
    House,
    LanguageName,
    Mods,
    Rules,
    Seconds,
    check_seconds,
    library_of,
    parse_house_rules,
    parse_rulebook,
    parse_seed,
    scenario_of,
    split_commas,
)
from game.cli.terminal import check_output, fail, print_lines, replacing, warn
from game.cli.windows import raise_failure, require_bots, window
from game.content.vocabulary import HouseRule

if TYPE_CHECKING:
    from game.content.library import Library
    from game.content.rulebooks import RulebookName
    from game.match import Match

Gif = Annotated[Path | None, typer.Option(metavar="FILE", help="Write an animation, without a window.")]
Highlights = Annotated[bool, typer.Option("--highlights", help="Only the best half minute.")]


def demo(
    context: typer.Context,
    show: Annotated[str | None, typer.Argument(metavar="[MAP or SCRIPT]", help="By name or file.")] = None,
    bots: Bots = None,
    rules: Rules = None,
    seed: FreshSeed = None,
    gif: Gif = None,
    loop: Annotated[bool, typer.Option("--loop", help="Go on for ever; with nothing named, through all.")] = False,
    mod: Mods = None,
    language: LanguageName = None,
    house: House = None,
    panels: Annotated[
        bool, typer.Option("--panels", help="Show the squads, log and controls round the board.")
    ] = False,
    highlights: Highlights = False,
    seconds: Seconds = 10,
) -> None:
    """Watch bots fight, freely or to a script."""
    check_seconds(seconds)
    if gif and loop:
        fail("an animation cannot go on for ever: leave out --loop", "--gif")
    if highlights and loop:
        fail("highlights are of one battle: leave out --loop", "--highlights")
    if panels and (gif or highlights):
        fail("an animation and highlights have no panels", "--panels")
    library = library_of(context, mod)
    check_output(gif, ".gif")
    with catch_bot_errors():
        book, house_rules = parse_rulebook(rules), parse_house_rules(house)
        matches = _demos(show, split_commas(bots), book, seed, loop, library, house_rules, seconds)
        # Made now, so that bad input is refused before any window opens.
        shown = [next(matches)]
        require_bots(shown[0])
        if gif:
            _write_gif(shown[0], gif, highlights)
        elif highlights:
            with shown[0] as match, window() as launch:
                match.play_out()
                launch.open_highlights(match.record(), library)
        else:
            with window() as launch:
                open_demo = partial(launch.open_demo, panels=True) if panels else launch.open_demo
                open_demo(chain([shown[0]], _noting_failures(matches, shown) if loop else ()), library)
        raise_failure(shown)
    if gif:
        print_lines(f"Wrote {gif}")


def _demos(
    show: str | None,
    bots: list[str],
    rules: "RulebookName | None",
    seed: int | None,
    loop: bool,
    library: "Library",
    house: Sequence[HouseRule],
    seconds: float,
) -> Iterator["Match"]:
    from game.match import Match, bot_seats, demo_matches, load_script
    from game.match.players import BotHost, bot_lineup

    host = BotHost(own_process=True, seconds=seconds)
    if show is None and loop and not bots:
        return demo_matches(library, parse_seed(seed), rules, house=house)
    if show is not None:
        require_kind(show, "map", "script")
    if show is not None and is_script(show, library):
        script = load_script(show, library)
        dice = None if seed is None else parse_seed(seed)
        return (script.match(bots, rules, dice, house, host) for _ in count())
    scenario = scenario_of(DEFAULT_MAP if show is None else show, library, house)
    seats = bot_seats(bot_lineup(bots, scenario))
    return (Match(scenario, seats, rules, each, deploy=True, host=host) for each in count(parse_seed(seed)))


def _noting_failures(matches: Iterator["Match"], shown: list["Match"]) -> Iterator["Match"]:
    """Holds on to the latest match and the first in which a bot failed, so that an endless run does not grow."""
    for match in matches:
        shown[:] = [*[earlier for earlier in shown if earlier.failures][:1], match]
        yield match


def _write_gif(match: "Match", path: Path, highlights: bool) -> None:
    from game.ui.spectator.gif import write_gif

    with match, replacing(path):
        write_gif(match, path, highlights)
    for notice in () if match.failures else match.notices:
        warn(notice)


def _replay_tournament(folder: Path, library: "Library") -> None:
    from game.match.batch.programmes import RecordedProgramme

    programme = RecordedProgramme(folder)
    with window() as launch:
        launch.open_tournament(programme, library)
    for notice in programme.notices:
        warn(notice)


def replay(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE or DIR", help="A record, or a tournament's folder of them.")],
    verify: Annotated[
        bool, typer.Option("--verify", help="Play its orders again without a window, and compare the events.")
    ] = False,
    mod: Mods = None,
    language: LanguageName = None,
    highlights: Highlights = False,
    gif: Gif = None,
) -> None:
    """Watch a record or its highlights, write either as a GIF, or verify it.

    --verify exits 0 if the events agree, 1 if one differs, and 3 if the record has another rules version.
    """
    from game import records

    if verify and (highlights or gif):
        fail("it shows nothing: leave out --highlights and --gif", "--verify")
    if os.path.isdir(file) and not (verify or highlights or gif):
        _replay_tournament(file, library_of(context, mod))
        return
    check_output(gif, ".gif")
    require_kind(file, "record")
    record = records.load_record(file)
    if (highlights or gif) and record.secret:
        fail("this battle is not over, and highlights and animations show what the fog hides", file=str(file))
    if gif:
        from game.ui.spectator.gif import write_record_gif

        with replacing(gif):
            write_record_gif(record, gif, highlights)
        print_lines(f"Wrote {gif}")
        return
    if verify:
        verdict = records.verify(record)
        print_lines(*f"{file}: {verdict.message}".splitlines())
        raise typer.Exit(verdict.finding.value)

    library = library_of(context, mod)
    with window() as launch:
        if highlights:
            launch.open_highlights(record, library)
        else:
            launch.open_replay(record, library, file)
