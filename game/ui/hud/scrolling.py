"""The keys that scroll the panels beside the board."""

from game.ui.widgets.controls import Controls

KEYS = "panels"
"""The key group that a scene must name."""
_NOTCHES = {"log-up": ("log", 1), "log-down": ("log", -1), "odds-up": ("readout", 1), "odds-down": ("readout", -1)}


def scroll(controls: Controls, action: str) -> bool:
    """Turns the wheel over the action's panel. False if there is no such panel on screen."""
    name, notches = _NOTCHES.get(action, ("", 0))
    panel = controls.drawn.get(name)
    if panel is None or panel.wheel is None:
        return False
    panel.wheel(notches)
    return True
