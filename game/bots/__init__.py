"""Computer players. Each works from its side's view alone, and keeps nothing between prompts."""

from functools import partial

from game.bots.bot import Bot, BotError, Decision, finish
from game.content.faults import did_you_mean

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
