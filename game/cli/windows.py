"""The commands that open the window: the menu, play, demo and replay."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain, count
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.failures import catch_bot_errors
from game.cli.file_kinds import is_record, is_script, require_kind
from game.cli.options import (
    DEFAULT_MAP,
    Bots,
    FreshSeed,
    House,
    LanguageName,
    Mods,
    Rules,
    library_of,
    parse_house_rules,
    parse_rulebook,
    parse_seed,
    scenario_of,
    split_commas,
)
from game.cli.terminal import check_output, fail, print_lines, replacing, warn
from game.content.vocabulary import HouseRule

if TYPE_CHECKING:
    from game.content.library import Library
    from game.content.rulebooks import RulebookName
    from game.match import Match, Seat

_WINDOWLESS = "simulate, tournament, odds, sight, check, list, render, generate, replay --verify and --gif"
_MAX_SECONDS = 86_400

Gif = Annotated[Path | None, typer.Option(metavar="FILE", help="Write an animation, without a window.")]
Highlights = Annotated[bool, typer.Option("--highlights", help="Only the best half minute.")]


@contextmanager
def window() -> Iterator[ModuleType]:
    from game.ui import launch

    try:
        yield launch
    except launch.NoDisplay as error:
        fail(f"{error}. These commands need none: {_WINDOWLESS}.")


def check_seconds(seconds: float) -> None:
    if not 0 < seconds <= _MAX_SECONDS:
        fail(f"must be more than 0, and at most {_MAX_SECONDS}", "--seconds")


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


def play(
    context: typer.Context,
    battle: Annotated[str, typer.Argument(metavar="[MAP, SCRIPT or RECORD]", help="What to play.")] = DEFAULT_MAP,
    hotseat: Annotated[bool, typer.Option("--hotseat", help="A person plays each side.")] = False,
    bot: Annotated[
        str | None, typer.Option(metavar="B", help="random, recruit, veteran (the default), elite or a .py file.")
    ] = None,
    names: Annotated[str | None, typer.Option(metavar="A,B", help="The people, in the order of the sides.")] = None,
    rules: Rules = None,
    seed: FreshSeed = None,
    mod: Mods = None,
    language: LanguageName = None,
    house: House = None,
    side: Annotated[int | None, typer.Option(metavar="N", help="The side that you take, from 1.")] = None,
    open_table: Annotated[bool, typer.Option("--open-table", help="No fog and no curtain.")] = False,
) -> None:
    """Go straight into a battle, play against a script, or go on with a saved battle."""
    from game.match import Match, load_script
    from game.match.players import OWN_PROCESS, bot_lineup, bot_seats
    from game.records import load_record
    from game.records.record import own_seats

    library = library_of(context, mod)
    require_kind(battle, "map", "script", "record")
    with catch_bot_errors():
        if is_record(battle):
            record = load_record(battle)
            if record.outcome:
                fail("this battle is over; `enfilade replay` shows it, and can play on from any turn", file=battle)
            if parse_rulebook(rules) not in (None, record.rules) or seed not in (None, record.seed):
                fail("a saved battle keeps its own rulebook and seed", file=battle)
            if not set(parse_house_rules(house)) <= set(record.scenario.field.house):
                fail("a saved battle keeps its own house rules", file=battle)
            if side is not None:
                fail("a saved battle keeps its own seats", "--side")
            if open_table and not record.scenario.field.open_table:
                fail("a saved battle keeps its fog", file=battle)
            as_saved = not (hotseat or bot or names) and record.owners
            saved = own_seats(record.seats, record.session)
            players = None if as_saved else _seats(saved, hotseat, bot, split_commas(names))
            match = Match.resume(record, players, OWN_PROCESS)
        elif is_script(battle, library):
            if open_table:
                fail("a script keeps its fog", "--open-table")
            script = load_script(battle, library)
            usual = _taken(bot_seats(script.bots), script.player + 1 if side is None else side)
            seats, dice = _seats(usual, hotseat, bot, split_commas(names)), None if seed is None else parse_seed(seed)
            match = script.match_for(seats, parse_rulebook(rules), dice, parse_house_rules(house), OWN_PROCESS)
        else:
            scenario = scenario_of(battle, library, parse_house_rules(house))
            if open_table:
                scenario = scenario.model_copy(update={"field": scenario.field.model_copy(update={"open_table": True})})
            seats = _seats(_taken(bot_seats(bot_lineup((), scenario)), side), hotseat, bot, split_commas(names))
            match = Match(scenario, seats, parse_rulebook(rules), parse_seed(seed), deploy=True, host=OWN_PROCESS)
        _require_bots(match)
        with match, window() as launch:
            launch.open_battle(match, library)
        _raise_failure([match])


def _taken(seats: list["Seat"], side: int | None) -> list["Seat | None"]:
    """The seats, with a person in that of `side`, which counts from 1."""
    from game.match import Seat

    if side is not None and not 1 <= side <= len(seats):
        fail(f"the map has sides 1 to {len(seats)}", "--side")
    return [Seat("") if number == side else seat for number, seat in enumerate(seats, 1)]


def _seats(saved: Sequence["Seat | None"], hotseat: bool, bot: str | None, names: list[str]) -> list["Seat"]:
    """Assigns seats: humans keep their saved ones, or else take the first sides; bots take the rest."""
    from game.bots import LEVELS
    from game.match import DEFAULT_BOT, Seat, bot_seats

    kept = [side for side, seat in enumerate(saved) if seat and not seat.bot]
    usual = len(saved) if hotseat and not bot else 2 if hotseat else 1
    people = list(dict.fromkeys([*kept, *range(len(saved))]))[
        : max(len(kept), len(names) or usual, 2 if hotseat else 1)
    ]
    if len(names) > len(saved):
        fail(f"the map has {len(saved)} sides, and {len(names)} people are named", "--names")
    if bot and len(people) == len(saved):
        fail("people play every side, so there is no seat for a bot", "--bot")
    named = dict(zip(sorted(people), names, strict=False))
    seats = []
    for side, seat in enumerate(saved):
        if side in people:
            unnamed = f"Player {side + 1}" if len(people) > 1 else "You"
            own = seat.name if seat and side in kept and seat.name != "You" else ""
            seats.append(Seat(named.get(side) or own or unnamed))
        else:
            seats += bot_seats([bot or (seat.bot if seat and seat.bot in LEVELS else None) or DEFAULT_BOT])
    return seats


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
    seconds: Annotated[float, typer.Option(metavar="S", help="For each decision of a .py bot.")] = 10,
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
        _require_bots(shown[0])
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
        _raise_failure(shown)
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


def _require_bots(match: "Match") -> None:
    """So that a bot file which does not load is refused before any window opens."""
    for error in match.wait_for_bots().values():
        match.close()
        raise error


def _raise_failure(matches: Sequence["Match"]) -> None:
    for match in matches:
        if match.failures:
            raise match.failures[0]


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
