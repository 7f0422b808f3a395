"""Who sits where: solo, hotseat, demo and batch runs."""

from game.match.cues import Cue
from game.match.laboratory import simulate
from game.match.match import Match
from game.match.players import USUAL_BOT, BotFailure, bot_seats
from game.match.results import Results
from game.records import Seat

__all__ = ["USUAL_BOT", "BotFailure", "Cue", "Match", "Results", "Seat", "bot_seats", "simulate"]
