"""Bots by name: the levels and .py files, and seats for them."""

from collections.abc import Sequence
from pathlib import Path

from game.bots import LEVELS
from game.content.errors import ContentError, Fault, did_you_mean
from game.content.io.names import canonical, quoted
from game.content.schema.scenario import Scenario
from game.records import Seat

DEFAULT_BOT = "veteran"


def is_bot_file(bot: str) -> bool:
    return bot.casefold().endswith(".py")


def bot_name(typed: str, place: str = "") -> str:
    """A level in any letter case, or the path of a .py file. Raises ContentError."""
    if is_bot_file(typed):
        return typed
    if (name := canonical(typed)) not in LEVELS:
        hint = did_you_mean(name, LEVELS) or f"; choose {', '.join(LEVELS)} or a .py file"
        raise ContentError(Fault("", place, f"there is no bot called {quoted(typed)}{hint}"))
    return name


def bot_title(bot: str) -> str:
    return Path(bot).name if is_bot_file(bot) else bot.capitalize()


def bot_seats(bots: Sequence[str]) -> list[Seat]:
    """Seats for these bots, each called after its bot. Raises ContentError."""
    return [Seat(bot_title(name), name) for name in map(bot_name, bots)]


def bot_lineup(bots: Sequence[str], scenario: Scenario) -> list[str]:
    """One bot for each side of a map; with none given, the map's own or the usual one. Raises ContentError."""
    sides = len(scenario.field.sides)
    names = [bot_name(bot) for bot in bots] or [side.bot or DEFAULT_BOT for side in scenario.field.sides]
    if len(names) != sides:
        cause = f"the map has {sides} sides, so it needs {sides} bots, not {len(names)}"
        raise ContentError(Fault(scenario.field.name, "", cause))
    return names
