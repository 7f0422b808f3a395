"""Armour: how a unit's screen, suit and species reduce damage and resist effects."""

from game.content.schema.gear import Armour, DamageSource
from game.model.components import Inventory
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.rules.damage import ArmourLayer, DamageSpec
from game.tactics.status import current_stamina, species_of


def _working(kit: Inventory, armour: Armour) -> bool:
    if armour.use == "suit" and armour.wear and kit.worn >= armour.wear:
        return False
    return kit.power >= (armour.seu_per_hit or armour.points_per_seu > 0)


def active_armour(field: BattleState, unit: Unit, source: DamageSource) -> tuple[str, ...]:
    """The screen, then the suit, as far as they work against this harm."""
    kit = unit.kit
    names: tuple[str, ...] = ()
    for name in (kit.screen, kit.suit):
        if name and source.harm in (armour := field.catalogue.armour[name]).stops and _working(kit, armour):
            names += (name,)
    return names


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


def reduce_damage(field: BattleState, unit: Unit, blow: DamageSpec) -> DamageSpec:
    """The damage that reaches the unit's armour: less a musical shield's share, and no gas if it is gas-proof."""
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
    return any(field.catalogue.armour[name].proof for name in active_armour(field, unit, source))


def below_gas_threshold(field: BattleState, unit: Unit, source: DamageSource) -> bool:
    """Whether one more dose of this gas would still be too little to affect the unit."""
    needed = current_stamina(unit) // field.numbers.throwing.stamina_per_dose
    return source.harm == "gas" and unit.health.doses + 1 < needed
