"""Held fire: why a unit that holds shots does not fire at an enemy that it sees."""

from game.model.components import HeldShots
from game.model.failures import FailureCause
from game.model.orders import IllegalOrder
from game.model.refusals import Refusal
from game.model.snapshots import Figure, Unit
from game.model.state import BattleState
from game.tactics.combat.shots import faces_towards, fired_on_at_will, ranged_attack, safe_at_will, watched_squares
from game.tactics.combat.weapons import find_weapon
from game.tactics.line_of_sight import occupied_squares


def incapacity(unit: Unit) -> FailureCause | None:
    return "down" if not unit.up else "held" if unit.held else "unable" if not unit.able else None


def why_held(
    field: BattleState, unit: Unit, ready: HeldShots, target: Figure, moving: bool
) -> tuple[FailureCause, Refusal | str] | None:
    """None if nothing stands in the way of the shot. `moving` asks about a step, and not the unit's own attack."""
    if moving and not ready.alert:
        return "had-moved", ""
    if not faces_towards(field, unit, target):
        return "behind", ""
    if ready.area is not None:
        body = field.terrain.region(occupied_squares(field, target))
        if not (moving and watched_squares(field.terrain, unit.position, ready) & body):
            return "outside-area", ""
    elif not fired_on_at_will(field, target):
        return "target-unaware", ""
    try:
        attack = ranged_attack(field, unit, target, find_weapon(field, unit, ready.shots[0].weapon), ready)
    except IllegalOrder:
        return "disarmed", ""
    if isinstance(attack, Refusal):
        return "refused", attack
    if moving and (attack.trial.faces.percent < ready.least or ready.least >= 100):
        return "poor-odds", ""
    return None if safe_at_will(attack) else ("friends-near", "")
