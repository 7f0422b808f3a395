"""Forwards for a few minutes, until its last importer has moved."""

from game.words.log.casualties import clock_text as clock_text
