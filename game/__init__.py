"""Enfilade: a tactical grid battle game. These names are its public Python API.

Each is imported when first used, so that commands start quickly.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "game.battle": ("Battle",),
    "game.bots": ("make_bot",),
    "game.bots.api": (
        "Odds", "cover_at", "danger_at", "goal_squares", "move_to", "path_distance", "ram_odds", "reachable_squares",
        "sensible_orders", "shot_odds", "throw_odds", "crossfires_at", "pin_odds", "talent_odds",
    ),
    "game.content.errors": ("ContentError",),
    "game.content.house_rules": ("with_house_rules",),
    "game.content.maps": ("load_map",),
    "game.grid.geometry": ("Direction", "metres_between"),
    "game.match": ("simulate",),
    "game.match.batch.tournament": ("play_tournament",),
    "game.model.orders": (
        "Order", "Prompt", "IllegalOrder", "Move", "Spring", "Drive", "Fire", "Watch", "Cover", "Throw",
        "Launch", "Plant", "Strike", "Reload", "Aid", "PickUp", "Work", "Perform", "Board", "Leave", "UseDoor", "Feat",
        "Take", "Carry", "PutDown", "Withdraw",
    ),
    "game.model.stunts": ("Jump", "Dive", "Tackle", "Shove", "Snatch", "TimedBlow"),
    "game.model.talents": ("UseTalent",),
    "game.model.view": ("View",),
    "game.records": ("load_record", "save_record"),
    "game.tactics.actions.demolish": ("Demolish",),
    "game.model.pinning": ("Suppress",),
    "game.tactics.combat.fire_and_move": ("in_crossfire", "is_pinned"),
    "game.tactics.legality.choices": ("standing_order",),
    "game.tactics.legality.deployment": ("placement",),
    "game.tactics.legality.orders": ("refusal",),
    "game.tactics.preview.danger": ("path_danger",),
    "game.tactics.preview.orders": ("fire_preview",),
    "game.tactics.preview.talents": ("mark_preview", "talent_aims", "talent_preview", "wind_up_danger"),
    "game.tactics.talents.marks": ("known_marks",),
    "game.tactics.readiness": ("talents_of",),
    "game.tactics.movement.walking": ("plan_move",),
}  # fmt: skip
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}
__all__ = sorted(_HOME_OF)


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'game' has no attribute {name!r}")
    return getattr(import_module(_HOME_OF[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOME_OF})
