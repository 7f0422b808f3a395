"""Mine options: the narrows of the way that the enemy must take, or else the ground before a post."""

from collections.abc import Iterator

from game.bots.utility.actions.registry import proposes
from game.bots.utility.analysis.goals.ambush import carried_mines, known_mines, narrows
from game.bots.utility.analysis.goals.objectives import enemy_start
from game.bots.utility.analysis.goals.routes import within_reach
from game.bots.utility.analysis.maps.arrays import cell
from game.bots.utility.analysis.positions.exposure import PositionSurvey
from game.bots.utility.analysis.situation import ActionOption, at_any_pace, standing_still
from game.grid.geometry import Square, bearing, beside
from game.grid.tiles import CLEAR
from game.language import tr
from game.model.orders import Plant

_MOST_PLACES = 4


@proposes
def mine_options(survey: PositionSurvey) -> Iterator[ActionOption]:
    situation, unit, terrain = survey.situation, survey.unit, survey.situation.terrain
    mines = carried_mines(situation.field, unit)
    if not mines or unit.conduct.threw or any(foe.seen for foe in survey.foes):
        return
    mine, reason = mines[0].name, tr("Laying a {mine} in the enemy's way", mine=tr(mines[0].title))
    laid = known_mines(situation) + [plant.square for plant in situation.planned(Plant) if isinstance(plant, Plant)]
    free = terrain.where(CLEAR) & terrain.grow(survey.stands.region) & ~terrain.grow(terrain.region(laid))
    places = [s for s in situation.shared(narrows) if terrain.has(free, s) and not situation.field.occupant(s)]
    for rank, square in enumerate(places[:_MOST_PLACES]):
        value = situation.action.task * (1 - rank / (2 * _MOST_PLACES))
        yield ActionOption(Plant(mine, square), reason, at_any_pace(value), within_reach(terrain, square))
    if ahead := _before_its_post(survey, laid):
        yield ActionOption(Plant(mine, ahead), reason, standing_still(situation.action.mine), terrain.bit(unit.square))


def _before_its_post(survey: PositionSurvey, laid: list[Square]) -> Square | None:
    situation, here, terrain = survey.situation, survey.unit.square, survey.situation.terrain
    if survey.way.metres[cell(terrain, here)] > survey.objective.near:
        return None
    towards = bearing(here, enemy_start(situation, here))
    ahead = (beside(here, towards.turned(eighths)) for eighths in (0, 1, -1))
    clear = (square for square in ahead if terrain[square] in CLEAR and terrain.in_reach(here, square))
    return next((square for square in clear if square not in laid and not situation.field.occupant(square)), None)
