"""Forwards for a few minutes, until its last importer has moved."""

from game.words.log.missions import fate_text as fate_text
