"""Words: the one package that turns events, refusals, modifiers and outcomes into sentences."""

from game.words.text import mark, tr, trn

__all__ = ["mark", "tr", "trn"]
