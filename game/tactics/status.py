"""Unit status: encumbrance, melee engagement, ability checks and conditions."""

from game.content.schema.gear import Species
from game.content.vocabulary import Ability
from game.grid.geometry import Square
from game.grid.tiles import Tile
from game.model.awareness import Awareness
from game.model.pinning import Pinned
from game.model.snapshots import Figure, Unit
from game.model.state import BattleState
from game.rules.registry import rulebook_of
from game.rules.rolls import RollTable
from game.tactics.line_of_sight import occupied_squares
from game.tactics.withdrawal import burden_of


def species_of(field: BattleState, unit: Unit) -> Species:
    return field.catalogue.species[unit.sheet.species]


def load_grams(field: BattleState, unit: Unit) -> int:
    gear, kit = field.catalogue.gear, unit.kit
    grams = (gear[kit.suit].grams if kit.suit else 0) + (gear[kit.screen].grams if kit.screen else 0)
    for arm in kit.arms:
        grams += gear[arm.name].grams
    for name, count in kit.items:
        grams += gear[name].grams * count
    return grams


def encumbered(field: BattleState, unit: Unit) -> bool:
    if burden_of(unit) is not None:
        return True
    # Gravity and the limit are both in hundredths.
    return (
        load_grams(field, unit) * field.map.gravity > unit.sheet.strength * 1000 * field.numbers.shooting.load_percent
    )


def defenceless(unit: Unit) -> bool:
    return unit.held is not None or unit.has("stunned") or unit.has("asleep")


def can_dodge(unit: Unit) -> bool:
    """Whether it can duck a blast or leap from a ram."""
    return unit.able and unit.held is None


def swimming(field: BattleState, unit: Unit) -> bool:
    return unit.on_foot and field.terrain[unit.square] is Tile.WATER


def holding(field: BattleState, unit: Unit) -> Unit | None:
    """Whom this unit has in a hold."""
    foe = field.units.get(unit.tempo.foe) if unit.tempo.foe is not None else None
    return foe if foe and foe.held and foe.held.by == unit.id else None


def reaches_square(field: BattleState, unit: Unit, square: Square) -> bool:
    return any(own == square or field.terrain.in_reach(own, square) for own in occupied_squares(field, unit))


def reaches(field: BattleState, unit: Unit, other: Figure) -> bool:
    return any(reaches_square(field, unit, square) for square in occupied_squares(field, other))


def in_melee_with(field: BattleState, unit: Unit, other: Unit) -> bool:
    """One has struck at the other, or declared that it will, and they are still in reach."""
    return (
        (unit.tempo.foe == other.id or other.tempo.foe == unit.id)
        and unit.on_foot
        and other.on_foot
        and field.terrain.in_reach(unit.square, other.square)
    )


def melee_foes(field: BattleState, unit: Unit) -> list[Unit]:
    return [other for other in field.units.values() if in_melee_with(field, unit, other)]


def current_stamina(unit: Unit) -> int:
    """The Stamina score, less the share of health lost."""
    return max(0, unit.sheet.stamina * unit.health.points // unit.health.full)


def ability_check(field: BattleState, unit: Unit, ability: Ability) -> RollTable:
    score = current_stamina(unit) if ability == "stamina" else getattr(unit.sheet, ability)
    return rulebook_of(field).check(score)


def states_of(field: BattleState, unit: Unit) -> list[str]:
    """Every state that should show on the unit."""
    shown: list[str] = [name for name, _ in unit.states.lasting]
    flags = {
        "prone": unit.position.prone and unit.up,
        "encumbered": encumbered(field, unit),
        "pinned": unit.get(Pinned) is not None,
        "held": unit.held is not None,
        "swimming": swimming(field, unit),
        "bleeding": unit.health.bleeding > 0,
    }
    if unit.extras.parts and unit.awake and (awareness := unit.get(Awareness)) is not None:
        shown.append(awareness.state)
    return shown + [name for name, applies in flags.items() if applies]
