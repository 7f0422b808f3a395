"""The timings, colours and words of assets/art/animation.toml."""

import tomllib

from game.content.locations import ASSETS
from game.ui.theme import colour_of

_DATA = tomllib.loads((ASSETS / "art" / "animation.toml").read_text(encoding="utf-8"))
SECONDS: dict[str, float] = _DATA["seconds"]
HARM_COLOURS = {kind: colour_of(code) for kind, code in _DATA["harm"].items()}
DEEDS: dict[str, tuple[str, str]] = {name: (word, sound) for name, (word, sound) in _DATA["deeds"].items()}
