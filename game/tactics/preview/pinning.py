"""Previews of pinning and crossfire."""

from game.model.pinning import Pinned
from game.model.snapshots import Unit, with_component
from game.model.view import View
from game.tactics.combat.attacks import Attack
from game.tactics.combat.shots import ranged_attack, target_priority
from game.tactics.combat.weapons import ready_gun


def best_shot_before_and_after(view: View, enemy: Unit) -> tuple[Attack, Attack] | None:
    """An enemy's best shot at the view's team while it is free, and the same shot once it is pinned."""
    gun = ready_gun(view, enemy)
    free, pinned = (with_component(enemy, Pinned, part) for part in (None, Pinned(enemy.square, view.turn)))
    if gun is None or not (isinstance(free, Unit) and isinstance(pinned, Unit)):
        return None
    shots = (ranged_attack(view, free, friend, gun) for friend in view.allied_units)
    best = max((shot for shot in shots if isinstance(shot, Attack)), key=target_priority, default=None)
    after = ranged_attack(view, pinned, best.target, gun) if best else None
    return (best, after) if best and isinstance(after, Attack) else None
