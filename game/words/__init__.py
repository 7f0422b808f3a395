"""Words: the one package that turns events, refusals, modifiers and outcomes into sentences."""

from game.words.formats import listed, number
from game.words.text import mark, markc, proper, term, term_title, tr, trc, trn, worded

__all__ = ["listed", "mark", "markc", "number", "proper", "term", "term_title", "tr", "trc", "trn", "worded"]
