"""Actions that no other rule names: a file holds all of one's definition, and every module here is loaded."""

from game.model import orders, stunts  # noqa: F401
from game.model.action import ACTIONS
from game.model.registry import load_modules

load_modules(__name__)

__all__ = ["ACTIONS"]
