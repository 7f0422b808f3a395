"""Bots: computer players. Each works from its side's view alone, and keeps nothing between prompts."""

from functools import partial
from typing import get_args

from game.bots.base import Bot, BotError, Decision, finish
from game.content.errors import did_you_mean
from game.content.io.names import quoted
from game.content.vocabulary import BotLevel

LEVELS: tuple[str, ...] = get_args(BotLevel)

__all__ = ["LEVELS", "Bot", "BotError", "Decision", "finish", "make_bot"]


def make_bot(name: str, seed: int = 0) -> Bot:
    """The bot of one of the `LEVELS`. Raises BotError for any other name."""
    # Imported here so that commands which only name the levels start quickly.
    from game.bots.random_bot import RandomBot
    from game.bots.utility.bot import UtilityBot
    from game.bots.utility.profile import load_profile

    if name not in LEVELS:
        raise BotError(f'There is no bot called "{name}"{did_you_mean(name, LEVELS)}')
    return RandomBot(seed) if name == "random" else UtilityBot(partial(load_profile, name), seed)


def not_a_level(name: str) -> str:
    """Why a file cannot name this bot."""
    hint = did_you_mean(name, LEVELS) or "; a .py bot can be named only on the command line"
    return f"{quoted(name)} is not one of the game's bots{hint}"
