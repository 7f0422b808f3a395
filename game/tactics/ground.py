"""Fuel drums and spreading fire: what a holed drum will do, and where a fire goes next."""

from game.grid.geometry import DIRECTIONS, Region, Square
from game.grid.tiles import FLAMMABLE, Tile
from game.model.action import Action
from game.model.components import Charge
from game.model.state import BattleState
from game.tactics.actions.demolish import Demolish
from game.tactics.combat.explosives import blast_at, default_thrower
from game.tactics.preview.orders import BlastVictim, blast_victims

DRUMS = frozenset({Tile.FUEL})


def fuel_charge(field: BattleState) -> Charge:
    """What a holed drum becomes. It is the same whoever holed it, so it tells nothing of them."""
    return Charge(field.numbers.ground.fuel, 1, 0, placed=True)


def fuel_area(field: BattleState, drum: Square) -> Region:
    return blast_at(field, fuel_charge(field), drum).immediate


def ordered_fuel_area(field: BattleState, action: Action | None) -> Region:
    """The blast of the drum that an action would hole, if it would."""
    if isinstance(action, Demolish) and field.terrain[action.square] is Tile.FUEL:
        return fuel_area(field, action.square)
    return 0


def fuel_victims(field: BattleState, drum: Square) -> list[BlastVictim]:
    """What its blast would do to those who stand in it now."""
    charge = fuel_charge(field)
    return blast_victims(field, charge, default_thrower(field), blast_at(field, charge, drum))


def _touching(field: BattleState, region: Region) -> Region:
    """A region and the squares that share an edge with it. Fire does not pass corners."""
    around = region
    for way in DIRECTIONS[::2]:
        around |= field.terrain.shift(region, way)
    return around


def next_to_catch(field: BattleState) -> Region:
    """The straw and bales that the fires now burning reach in a turn."""
    tinder, reached = field.terrain.where(FLAMMABLE) & ~field.vacuum, field.clouds.get("fire", 0)
    for _ in range(field.numbers.ground.spread):
        reached |= _touching(field, reached) & tinder
    return reached & tinder


def drums_in_the_heat(field: BattleState) -> Region:
    return _touching(field, field.clouds.get("fire", 0)) & field.terrain.where(DRUMS)
