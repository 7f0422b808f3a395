"""What each modifier of an attack is worth, counting the cover that some of them strip."""

from game.model.components import HeldShots
from game.model.snapshots import Unit, with_component
from game.model.talents import Exposed
from game.model.view import View
from game.rules.factors import Factor, factors
from game.rules.registry import rulebook_of
from game.tactics.combat.attacks import Attack
from game.tactics.combat.shots import ranged_attack
from game.tactics.preview.pinning import without_crossfire

_STRIPS_COVER = ("crossfire", "target-exposed")


def attack_factors(attack: Attack, manner: HeldShots) -> tuple[Factor, ...]:
    """The weightiest first. A roll does not list the cover that it was spared, so the shot is tried again with it."""
    found = factors(rulebook_of(attack.field), attack.trial)
    if not any(factor.modifier.kind in _STRIPS_COVER for factor in found):
        return found
    weighed = (
        Factor(modifier, attack.chance - other.chance if (other := _without(attack, manner, modifier.kind)) else gain)
        for modifier, gain in found
    )
    return tuple(sorted(weighed, key=lambda factor: -abs(factor.gain)))


def _without(attack: Attack, manner: HeldShots, kind: str) -> Attack | None:
    """None if this strips no cover, or the attack is not a shot in this manner."""
    field, shooter, target = attack.field, attack.attacker, attack.target
    arm = next((arm for arm in shooter.kit.arms if arm.name == attack.blow.source), None)
    if kind not in _STRIPS_COVER or arm is None or not (isinstance(field, View) and isinstance(target, Unit)):
        return None
    same = ranged_attack(field, shooter, target, arm, manner, attack.off_hand)
    if not isinstance(same, Attack) or same.trial.modifiers != attack.trial.modifiers:
        return None
    if kind == "crossfire":
        return without_crossfire(field, attack, manner)
    other = ranged_attack(field, shooter, with_component(target, Exposed, None), arm, manner, attack.off_hand)
    return other if isinstance(other, Attack) else None
