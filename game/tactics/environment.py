"""The environment's effects: gravity, poor visibility, and the size of a ship."""

from game.content.schema.scenario import STANDARD_GRAVITY
from game.grid.geometry import Region
from game.grid.tiles import WALKABLE
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.rules.registry import rulebook_of
from game.rules.rolls import RollTable
from game.tactics.line_of_sight import sight_range


def under_gravity(field: BattleState, metres: int) -> int:
    """How far a throw or leap goes on this map, if it goes `metres` at 1 g."""
    return metres * STANDARD_GRAVITY // field.map.gravity


def spring_range(field: BattleState, unit: Unit) -> int:
    """In metres; 0 for a species that cannot spring."""
    return under_gravity(field, field.catalogue.species[unit.sheet.species].spring)


def ship_deck(field: BattleState) -> Region:
    """The whole ship as the map draws it, which every side knows."""
    return field.map.terrain.where(WALKABLE)


def ship_failure_target(field: BattleState) -> int:
    """The highest roll of the ship's die on which damage spreads to the whole ship."""
    squares = ship_deck(field).bit_count()
    return max((target for largest, target in field.numbers.ship.failure_rolls if squares <= largest), default=0)


def surprise_roll(field: BattleState, unit: Unit) -> RollTable:
    """The Intuition check against an ambush, which is harder the less far the unit sees."""
    metres, bands = sight_range(field, unit, unit.square), field.numbers.sighting.surprise_shifts
    shifts = min((shifts for furthest, shifts in bands if metres and metres <= furthest), default=0)
    return rulebook_of(field).check(unit.sheet.intuition, shifts)
