"""The language in use: its sentences, names and numbers. Knows nothing of battles."""

from game.language.formats import listed, number
from game.language.names import term_title
from game.language.text import mark, markc, proper, term, tr, trc, trn, worded

__all__ = ["listed", "mark", "markc", "number", "proper", "term", "term_title", "tr", "trc", "trn", "worded"]
