"""Computer players. Each works from its side's view alone, and keeps nothing between prompts."""

from functools import partial

from game.bots.bot import Bot, BotError, Decision, finish
from game.content.faults import did_you_mean
from game.content.names import quoted

LEVELS = ("random", "recruit", "veteran", "elite")

__all__ = ["LEVELS", "Bot", "BotError", "Decision", "finish", "make_bot"]


def make_bot(name: str, seed: int = 0) -> Bot:
    """The bot of one of the `LEVELS`. Raises BotError for any other name."""
    # Imported here so that commands which only name the levels start quickly.
    from game.bots.profile import load_profile
    from game.bots.tactician import Tactician
    from game.bots.whims import Whimsical

    if name not in LEVELS:
        raise BotError(f'There is no bot called "{name}"{did_you_mean(name, LEVELS)}')
    return Whimsical(seed) if name == "random" else Tactician(partial(load_profile, name), seed)


def not_a_level(name: str) -> str:
    """Why a file cannot name this bot."""
    hint = did_you_mean(name, LEVELS) or "; a .py bot can be named only on the command line"
    return f"{quoted(name)} is not one of the game's bots{hint}"
