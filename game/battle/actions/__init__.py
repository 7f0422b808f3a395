"""What each kind of action does. A handler registers itself, and every module here is loaded."""

from game.battle.actions.registry import HANDLERS
from game.model.registry import load_modules

load_modules(__name__)

__all__ = ["HANDLERS"]
