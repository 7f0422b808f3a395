"""Words: turns events, modifiers, goals and outcomes into sentences."""

from game.language import tr as tr
