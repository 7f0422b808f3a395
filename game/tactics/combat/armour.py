"""Armour: how a unit's screen, suit and species reduce damage and resist effects."""

from game.content.schema.gear import Armour, DamageSource
from game.content.vocabulary import Ability
from game.model.components import Inventory
from game.model.copying import replace
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.rules.damage import ArmourLayer, DamageSpec
from game.rules.registry import rulebook_of
from game.rules.rolls import RollTable
from game.tactics.combat.fire_and_move import shot_limit
from game.tactics.combat.power_packs import after_screen_drain
from game.tactics.status import ability_check, current_stamina, species_of


def _working(kit: Inventory, armour: Armour) -> bool:
    if armour.use == "suit" and armour.wear and kit.worn >= armour.wear:
        return False
    return kit.power >= (armour.seu_per_hit or armour.points_per_seu > 0)


def active_armour(field: BattleState, unit: Unit, source: DamageSource) -> tuple[str, ...]:
    """The screen, then the suit, as far as they work against this harm."""
    kit = unit.kit
    names: tuple[str, ...] = ()
    for name in (kit.screen, kit.suit):
        if name and _guards(field, armour := field.catalogue.armour[name], source) and _working(kit, armour):
            names += (name,)
    return names


def _guards(field: BattleState, armour: Armour, source: DamageSource) -> bool:
    if source.harm in armour.stops:
        return True
    if source.harm == "gas" or not rulebook_of(field).saves_against_all:
        return False
    care = field.numbers.care
    return source.name not in (care.burning, care.poisoned, care.vacuum, care.cable)


def layers_against(field: BattleState, unit: Unit, source: DamageSource) -> tuple[ArmourLayer, ...]:
    """The `active_armour`, each piece with how much more it can absorb."""
    kit, layers = unit.kit, []
    for name in active_armour(field, unit, source):
        armour = field.catalogue.armour[name]
        limits = [kit.power * armour.points_per_seu] if armour.points_per_seu else []
        if armour.use == "suit" and armour.wear:
            limits.append(armour.wear - kit.worn)
        layers.append(ArmourLayer(name, min(limits, default=None), kit.soaked if armour.use == "suit" else 0))
    return tuple(layers)


def after_wear(field: BattleState, kit: Inventory, layer: ArmourLayer, points: int) -> Inventory:
    """The inventory once a layer has taken a hit, and absorbed these points of it."""
    armour = field.catalogue.armour[layer.name]
    drawn = armour.seu_per_hit + (-(-points // armour.points_per_seu) if armour.points_per_seu else 0)
    after = after_screen_drain(kit, drawn) if drawn else kit
    if armour.use != "suit":
        return after
    return replace(after, worn=min(armour.wear, kit.worn + points) if armour.wear else 0, soaked=kit.soaked + points)


def reduce_damage(field: BattleState, unit: Unit, blow: DamageSpec) -> DamageSpec:
    """The damage that reaches the unit's armour: less a musical shield's share, and no gas if it is gas-proof."""
    if limit := shot_limit(field, unit, blow.source):
        blow = blow._replace(limit=limit)
    if field.catalogue.harmful[blow.source].harm == "gas" and gas_proof(field, unit):
        return blow._replace(percent=0)
    if unit.has("shielded"):
        return blow._replace(percent=blow.percent * (100 - field.numbers.care.shield_percent) // 100)
    return blow


def sealed(field: BattleState, unit: Unit) -> bool:
    if not unit.kit.suit:
        return False
    suit = field.catalogue.armour[unit.kit.suit]
    return suit.sealed and _working(unit.kit, suit)


def freezing(field: BattleState, unit: Unit) -> bool:
    """In a room that has lost its heat, without a sealed suit."""
    return field.in_cloud("cold", unit.square) and not sealed(field, unit)


def gas_proof(field: BattleState, unit: Unit) -> bool:
    return species_of(field, unit).gas_proof or sealed(field, unit)


def immune_to_effect(field: BattleState, unit: Unit, source: DamageSource) -> bool:
    if source.harm == "gas" and gas_proof(field, unit):
        return True
    worn = (field.catalogue.armour[name] for name in active_armour(field, unit, source))
    return any(armour.proof and source.harm in armour.stops for armour in worn)


def below_gas_threshold(field: BattleState, unit: Unit, source: DamageSource) -> bool:
    """Whether one more dose of this gas would still be too little to affect the unit."""
    return source.harm == "gas" and unit.health.doses + 1 < doses_needed(field, unit)


def doses_needed(field: BattleState, unit: Unit) -> int:
    return max(1, current_stamina(unit) // field.numbers.throwing.stamina_per_dose)


def resist_roll(field: BattleState, unit: Unit, source: DamageSource, ability: Ability) -> RollTable:
    """The check that shakes off a weapon's effect. Against gas, Stamina is divided by the doses needed."""
    if source.harm == "gas" and ability == "stamina":
        return rulebook_of(field).check(current_stamina(unit) // doses_needed(field, unit))
    return ability_check(field, unit, ability)
