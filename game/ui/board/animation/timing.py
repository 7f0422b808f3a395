"""The timings, colours and sounds of assets/art/animation.toml."""

from game.content.io.paths import asset_tables
from game.ui.theme import colour_of
from game.words.log.notices import FLOATING

_DATA = asset_tables("art/animation.toml")
SECONDS: dict[str, float] = _DATA["seconds"]
PRESENTATION = _DATA["presentation"]
HARM_COLOURS = {kind: colour_of(code) for kind, code in _DATA["harm"].items()}
NOTICE_FEEDBACK: dict[str, tuple[str, str]] = {
    name: (FLOATING.get(name, ""), sound) for name, sound in _DATA["deeds"].items()
}


_PATIENCE = 0.25
_CATCH_UP = 0.006
_MOST_CATCH_UP = 4


def think_time(spare: float, starved: float) -> float:
    """Seconds of a frame for rules and bots. They get more once the screen has had nothing to show for a while."""
    # A long wait, as in a battle of hundreds, is worse than a slow frame.
    return max(spare, _CATCH_UP * min(_MOST_CATCH_UP, max(1, starved))) if starved > _PATIENCE else spare
