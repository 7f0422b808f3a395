"""Words: turns events, modifiers, goals and outcomes into sentences."""

from game.language import listed as listed
from game.language import mark as mark
from game.language import number as number
from game.language import proper as proper
from game.language import tr as tr
from game.language import trc as trc
from game.language import trn as trn
