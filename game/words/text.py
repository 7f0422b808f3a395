"""Forwards for a few minutes, until its last importer has moved."""

from game.language.text import KEY as KEY
from game.language.text import mark as mark
from game.language.text import tr as tr
