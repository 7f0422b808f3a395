"""The play command."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.failures import catch_bot_errors
from game.cli.file_kinds import is_record, is_script, require_kind
from game.cli.options import (
    DEFAULT_MAP,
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
from game.cli.terminal import fail
from game.cli.windows import raise_failure, require_bots, window

if TYPE_CHECKING:
    from game.match import Seat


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
        require_bots(match)
        with match, window() as launch:
            launch.open_battle(match, library)
        raise_failure([match])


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
