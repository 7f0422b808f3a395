"""Players: who sits in each seat, and where a player's own bot runs."""

from game.match.players.host import DECISION_SECONDS, DEMO_HOST, OWN_PROCESS, SAME_PROCESS, BotHost
from game.match.players.names import DEFAULT_BOT, bot_lineup, bot_name, bot_seats, bot_title, is_bot_file

__all__ = [
    "DECISION_SECONDS", "DEFAULT_BOT", "DEMO_HOST", "OWN_PROCESS", "SAME_PROCESS", "BotHost", "bot_lineup", "bot_name",
    "bot_seats", "bot_title", "is_bot_file",
]  # fmt: skip
