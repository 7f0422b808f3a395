"""Forwards for a few minutes, until its last importer has moved."""

from game.language.names import capitalised as capitalised
from game.language.names import state_name as state_name
