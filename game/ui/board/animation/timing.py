"""The timings, colours and words of assets/art/animation.toml."""

from game.content.io.paths import asset_tables
from game.ui.theme import colour_of

_DATA = asset_tables("art/animation.toml")
SECONDS: dict[str, float] = _DATA["seconds"]
HARM_COLOURS = {kind: colour_of(code) for kind, code in _DATA["harm"].items()}
NOTICE_FEEDBACK: dict[str, tuple[str, str]] = {name: (word, sound) for name, (word, sound) in _DATA["deeds"].items()}
