"""The words for stunts, in the log and over the board."""

from game.language import mark, tr
from game.model.events import StuntTried
from game.model.stunts import StuntName
from game.model.view import View
from game.words.figures import figure_name

DONE: dict[StuntName, tuple[str, str]] = {
    "jump": (mark("{name} jumps across"), mark("jump!")),
    "dive": (mark("{name} dives for cover"), mark("dive!")),
    "tackle": (mark("{name} tackles {target} to the ground"), mark("tackle!")),
    "shove": (mark("{name} shoves the cover along"), mark("shove!")),
    "topple": (mark("{name} topples the cover"), mark("topple!")),
    "sidestep": (mark("{name} steps clear of the falling cover"), mark("dodged")),
    "snatch": (mark("{name} snatches up an improvised weapon"), mark("armed")),
    "timed-blow": (mark("{name} waits to strike at a passing vehicle"), mark("ready")),
}
"""The sentence, and the word that floats over the board."""
_FAILED = DONE | {
    "jump": (mark("{name} trips at the edge and falls"), mark("trips")),
    "dive": (mark("{name} dives too late, and sprawls where it stood"), mark("sprawls")),
    "tackle": (mark("{name} misses a tackle on {target} and falls"), mark("miss")),
    "shove": (mark("{name} cannot shift the cover"), mark("too heavy")),
    "topple": (mark("{name} cannot topple the cover"), mark("too heavy")),
    "sidestep": (mark("{name} is floored by the falling cover"), mark("floored")),
    "snatch": (mark("{name} finds nothing to hit with"), mark("nothing")),
}


def stunt_sentence(event: StuntTried, view: View) -> str:
    target = tr("someone unseen") if event.target is None else figure_name(view, event.target)
    return tr((DONE if event.hit else _FAILED)[event.stunt][0], name=figure_name(view, event.attacker), target=target)


def stunt_word(event: StuntTried) -> str:
    return tr((DONE if event.hit else _FAILED)[event.stunt][1])
