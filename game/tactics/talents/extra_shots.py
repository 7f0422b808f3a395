"""Extra shots: those that a talent fires from a unit's own gun, besides the shots of its turn."""

from dataclasses import dataclass

from game.model.components import CarriedWeapon, HeldShots
from game.model.copying import replace
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.tactics.combat.attacks import Attack
from game.tactics.combat.shots import PLAIN_SHOT, is_captive, ranged_attack
from game.tactics.combat.weapons import ammo_available, can_use, shot_cost
from game.tactics.talents.effect import Effect, EffectPreview


def loaded_gun(field: BattleState, unit: Unit) -> CarriedWeapon | None:
    if not unit.able or unit.held or unit.aboard or unit.conduct.jammed or unit.off_guard:
        return None
    for arm in unit.kit.arms:
        weapon = field.catalogue.weapons[arm.name]
        loaded = shot_cost(field, weapon, arm.power) <= ammo_available(field, unit, arm)
        if weapon.use == "ranged" and loaded and can_use(field, unit, arm):
            return arm
    return None


def extra_shot(field: BattleState, shooter: Unit, target: Unit, careful: bool = False) -> Attack | None:
    if (arm := loaded_gun(field, shooter)) is None or not target.up or is_captive(target):
        return None
    manner = HeldShots((), area=target.square, aimed=True) if careful else PLAIN_SHOT
    attack = ranged_attack(field, shooter, target, arm, manner)
    return attack if isinstance(attack, Attack) else None


def after_shot(field: BattleState, shooter: Unit) -> Unit:
    """With one shot's ammunition gone."""
    if (arm := loaded_gun(field, shooter)) is None:
        return shooter
    cost = shot_cost(field, field.catalogue.weapons[arm.name], arm.power)
    from_clip, kit = min(arm.loaded, cost), shooter.kit
    arms = tuple(replace(arm, loaded=arm.loaded - from_clip) if each is arm else each for each in kit.arms)
    return replace(shooter, kit=replace(kit, arms=arms, power=kit.power - cost + from_clip))


@dataclass(frozen=True)
class ExtraShot(Effect):
    attack: Attack

    def preview(self, field: BattleState) -> EffectPreview:
        attack = self.attack
        return EffectPreview(self.key, field.units[attack.target.id], attack.chance, attack.harm, attack)

    def foresee(self, field: BattleState) -> None:
        field.units[self.attack.attacker.id] = after_shot(field, self.attack.attacker)
