"""The words for stunts, in the log and over the board."""

from typing import NamedTuple

from game.model.events import StuntTried
from game.model.stunts import StuntName
from game.model.view import View


class StuntText(NamedTuple):
    done: str
    failed: str
    """These follow the unit's name in the log; `{}` is its target."""
    done_word: str
    failed_word: str


STUNT_TEXT: dict[StuntName, StuntText] = {
    "jump": StuntText("jumps across", "trips at the edge and falls", "jump!", "trips"),
    "dive": StuntText("dives for cover", "dives too late, and sprawls where it stood", "dive!", "sprawls"),
    "tackle": StuntText("tackles {} to the ground", "misses a tackle on {} and falls", "tackle!", "miss"),
    "shove": StuntText("shoves the cover along", "cannot shift the cover", "shove!", "too heavy"),
    "topple": StuntText("topples the cover", "cannot topple the cover", "topple!", "too heavy"),
    "sidestep": StuntText("steps clear of the falling cover", "is floored by the falling cover", "dodged", "floored"),
    "snatch": StuntText("snatches up an improvised weapon", "finds nothing to hit with", "armed", "nothing"),
    "timed-blow": StuntText("waits to strike at a passing vehicle", "", "ready", ""),
}


def stunt_sentence(event: StuntTried, view: View) -> str:
    text = STUNT_TEXT[event.stunt]
    target = "someone unseen" if event.target is None else view.name_of(event.target)
    return f"{view.name_of(event.attacker)} {(text.done if event.hit else text.failed).format(target)}"
