"""The timings, colours and words of assets/art/animation.toml."""

from game.content.io.paths import asset_tables
from game.ui.theme import colour_of

_DATA = asset_tables("art/animation.toml")
SECONDS: dict[str, float] = _DATA["seconds"]
PRESENTATION = _DATA["presentation"]
HARM_COLOURS = {kind: colour_of(code) for kind, code in _DATA["harm"].items()}
NOTICE_FEEDBACK: dict[str, tuple[str, str]] = {name: (word, sound) for name, (word, sound) in _DATA["deeds"].items()}


_PATIENCE = 0.25
_CATCH_UP = 0.025


def think_time(spare: float, starved: float) -> float:
    """Seconds of a frame for rules and bots. They get more once the screen has had nothing to show for a while."""
    return max(spare, _CATCH_UP) if starved > _PATIENCE else spare
