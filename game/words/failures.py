"""Forwards for a few minutes, until its last importer has moved."""

from game.words.log.failures import names_text as names_text
