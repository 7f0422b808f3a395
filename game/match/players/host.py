"""The bot host: makes each side's bot, and says where a player's .py file runs."""

import math
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

from game.bots import Bot, make_bot
from game.bots.custom import load_bot
from game.match.players.names import bot_name, is_bot_file
from game.match.players.process import ProcessBot


@dataclass(frozen=True, slots=True)
class BotHost:
    own_process: bool
    seconds: float = math.inf
    """The time allowed for a decision. Only a bot in its own process can be stopped."""

    def start(self, name: str, seed: int, side: int) -> Bot:
        """Each side's bot has a seed of its own, which is not that of the battle's dice. Raises BotError."""
        own_seed = crc32(f"{seed}/{side}".encode())
        if not is_bot_file(name):
            return make_bot(bot_name(name), own_seed)
        return ProcessBot(Path(name), own_seed, self.seconds) if self.own_process else load_bot(Path(name), own_seed)


SAME_PROCESS = BotHost(own_process=False)
OWN_PROCESS = BotHost(own_process=True)
"""For the window, which must go on answering while a bot thinks."""
DECISION_SECONDS = 10.0
"""The usual limit, in tournaments and demos."""
DEMO_HOST = BotHost(own_process=True, seconds=DECISION_SECONDS)
