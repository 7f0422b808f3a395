"""Matches: battles with a human or a bot playing each side, in solo, hotseat, demo and batch runs."""

from game.match.batch.results import Results
from game.match.batch.simulation import simulate
from game.match.demos import demo_matches
from game.match.match import BotFailure, Match
from game.match.players import DEFAULT_BOT, bot_seats
from game.match.scripts.reader import load_script, script_names
from game.match.scripts.script import Script
from game.records import Seat

__all__ = [
    "DEFAULT_BOT", "BotFailure", "Match", "Results", "Script", "Seat", "bot_seats", "demo_matches",
    "load_script", "script_names", "simulate",
]  # fmt: skip
