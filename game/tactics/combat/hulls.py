"""Hull breaches: which squares keep the air in, and which attacks can open them."""

from game.content.schema.gear import Weapon
from game.grid.geometry import DIRECTIONS, Square, beside
from game.grid.tiles import SOLID, Tile
from game.model.components import Charge
from game.model.state import BattleState


def is_hull(field: BattleState, square: Square) -> bool:
    """Hull plating or, aboard ship, any wall, door or window with space behind it."""
    terrain = field.terrain
    if terrain[square] is Tile.HULL:
        return True
    behind = (beside(square, way) for way in DIRECTIONS if not way.diagonal)
    return field.map.ship and terrain[square] in SOLID and any(s in terrain and terrain[s] is Tile.VOID for s in behind)


def breaches_hulls(source: Weapon | Charge) -> bool:
    """Guns can, and so can what is placed or launched. Blows, thrown and primitive weapons cannot."""
    if isinstance(source, Charge):
        return source.placed or source.launched
    return source.use != "melee" and not source.primitive


def can_damage(field: BattleState, source: Weapon | Charge, square: Square) -> bool:
    # Nothing that scatters puts out a lamp, so whether a later shot of the turn has light is known beforehand.
    if field.terrain[square] is Tile.LAMP and isinstance(source, Charge):
        return source.placed
    return breaches_hulls(source) or not is_hull(field, square)
