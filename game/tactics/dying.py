"""The house rule `bleed-out`: one who falls has a few turns to live, unless a friend gets there."""

from game.model.dying import Dying
from game.model.snapshots import Unit
from game.model.state import BattleState


def fallen_bleed_out(field: BattleState) -> bool:
    return "bleed-out" in field.map.house


def turns_to_live(unit: Unit) -> int | None:
    """None unless it is down and dying, as far as is known."""
    if unit.health.fate not in ("unconscious", "out") or unit.departed:
        return None
    clock = unit.get(Dying)
    return clock.turns if clock else None
