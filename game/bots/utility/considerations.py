"""Considerations: the terms of a position's score. Each scores all of a unit's candidate positions at once."""

from collections.abc import Callable
from math import sqrt

import numpy as np

from game.bots.base import BotRandom
from game.bots.utility.analysis.enemies import tie_break_sign
from game.bots.utility.analysis.estimates import QUICK, ROW
from game.bots.utility.analysis.goals.objectives import enemy_start
from game.bots.utility.analysis.maps.arrays import FAR, Cells, squared_distances, two_bits, union
from game.bots.utility.analysis.maps.cover import covered_from, dynamic_cover
from game.bots.utility.analysis.positions.exposure import PositionSurvey, Scores
from game.bots.utility.analysis.talents.wind_ups import burst_cost, lane_cost, wind_up_cost
from game.grid.geometry import METRES_PER_SQUARE, metres_squared
from game.language import mark, proper
from game.rules.damage import DamageSpec
from game.tactics.combat.armour import sealed
from game.tactics.combat.fire_and_move import in_force
from game.tactics.ground import DRUMS, fuel_area

_EPSILON = 1e-10
_OPENING_TURNS = 2


def progress(survey: PositionSurvey) -> Scores:
    objective, metres = survey.objective, survey.way.metres.take(survey.stands.cells)
    if metres[0] == FAR:
        terrain = survey.situation.terrain
        goal = next(terrain.squares(objective.region), survey.square)
        metres = np.sqrt(squared_distances(terrain, goal)[survey.stands.cells])
    return np.maximum(metres, objective.near) * (-survey.situation.place.progress * objective.haste)


def objective_bonus(survey: PositionSurvey) -> Scores:
    objective = survey.objective
    return survey.stands.inside(objective.region) * objective.prize if objective.region & survey.stands.region else 0.0


def danger(survey: PositionSurvey) -> Scores:
    weights = survey.situation.place
    if not survey.feared:
        return 0.0
    now = weights.danger * (weights.outguessed if any(foe.answers for foe in survey.foes) else 1)
    return survey.loss(survey.incoming * now + survey.later * weights.later_danger)


def gauntlet(survey: PositionSurvey) -> Scores:
    situation, unit = survey.situation, survey.unit
    if not (situation.place.gauntlet and survey.watched):
        return 0.0
    share = survey.gauntlet / situation.points(unit)
    cube = share * share * share
    found: Cells = cube / (1 + cube) * (-situation.place.gauntlet * situation.worth(unit))
    return found


def close_danger(survey: PositionSurvey) -> Scores:
    return survey.loss(survey.close * survey.situation.place.close_danger) if survey.feared else 0.0


def hazard_damage(survey: PositionSurvey) -> Scores:
    situation, unit = survey.situation, survey.unit
    field, care = situation.field, situation.field.numbers.care
    lasting = [
        (field.clouds.get("fire", 0) | field.clouds.get("embers", 0), care.burning),
        (field.clouds.get("cable", 0), care.cable),
        (field.vacuum if field.vacuum and not sealed(field, unit) else 0, care.vacuum),
    ]
    scores: Scores = 0.0
    for region, source in situation.perils + lasting:
        if region & survey.stands.region:
            share = situation.place.exposure if (region, source) in lasting else situation.place.peril
            points = situation.hit_points(unit, DamageSpec(source)) * share
            scores = scores - survey.stands.inside(region) * (points * situation.point_value(unit))
    return scores


def fuel_risk(survey: PositionSurvey) -> Scores:
    """Keep out of the blast of a drum that an enemy could shoot."""
    situation, unit, field, terrain = survey.situation, survey.unit, survey.situation.field, survey.situation.terrain
    if not (drums := terrain.where(DRUMS)) or not survey.feared:
        return 0.0
    drums &= union(foe.cover_map.sees for foe in survey.feared if foe.gun)
    if not (area := union(fuel_area(field, drum) for drum in terrain.squares(drums)) & survey.stands.region):
        return 0.0
    points = situation.hit_points(unit, DamageSpec(field.numbers.ground.fuel)) * situation.place.later_danger
    return survey.stands.inside(area) * -(points * situation.point_value(unit))


def next_turn_shot(survey: PositionSurvey) -> Scores:
    return survey.prospect * survey.situation.place.prospect if survey.feared else 0.0


def crossfire(survey: PositionSurvey) -> Scores:
    helps = in_force(survey.situation.field) and survey.support.any()
    return survey.support * survey.situation.place.crossfire if helps else 0.0


def nearby_cover(survey: PositionSurvey) -> Scores:
    situation, here = survey.situation, survey.square
    squares = [foe.square for foe in survey.feared] or [enemy_start(situation, here)]
    nearest = min(squares, key=lambda square: metres_squared(here, square))
    covered = covered_from(situation.terrain, nearest, dynamic_cover(situation.field).wrecks)
    return covered.take(survey.stands.cells) * situation.place.shelter


def bunching(survey: PositionSurvey) -> Scores:
    situation, terrain = survey.situation, survey.situation.terrain
    if not situation.place.bunching:
        return 0.0
    stands, spacing = survey.stands, situation.profile.metres.spacing
    # With nobody to throw a grenade, a friend nearby is no reason to stay out of the goal.
    counted = stands.region & ~(survey.objective.region if survey.objective.prize and not situation.foes else 0)
    one = two = 0
    for post in terrain.squares(survey.posts & stands.surroundings(spacing)):
        near = terrain.disc(post, spacing) & counted
        one, two = one | near, two | one & near
    return two_bits(terrain, one ^ two, two).take(stands.cells) * -situation.place.bunching if one else 0.0


def move_cost(survey: PositionSurvey) -> Scores:
    """Of two equal positions the nearer, at the slower gait, wins; and lying down must gain something."""
    stands, weight = survey.stands, survey.situation.place.restless
    gap = stands.gaps
    found: Cells = (stands.pace_rows / (QUICK * ROW) + gap / (gap + float(FAR))) * -weight
    found[stands.low] -= survey.situation.place.lying
    return found


def tie_break(survey: PositionSurvey) -> Scores:
    """Only settles ties."""
    return survey.stands.cells * (_EPSILON * tie_break_sign(survey.situation.view))


def opening_variety(survey: PositionSurvey) -> Scores:
    """Until the enemy is met, each unit leans to a flank that the seed picks, so that battles open differently."""
    situation, (x, y) = survey.situation, survey.square
    if not situation.place.variety or situation.foes or situation.view.turn > _OPENING_TURNS or situation.quiet:
        return 0.0
    far_x, far_y = enemy_start(situation, survey.square)
    across, down = survey.stands.coordinates
    length = sqrt(max(1, metres_squared((x, y), (far_x, far_y)))) / METRES_PER_SQUARE**2
    aside: Cells = ((across - x) * (far_y - y) - (down - y) * (far_x - x)) / length
    lean = 2 * BotRandom(situation.seed, proper(survey.unit.sheet.name)).random() - 1
    return aside * (lean * situation.place.variety * situation.place.progress * survey.objective.haste)


def noise(survey: PositionSurvey) -> Scores:
    """Random error for weaker bots: the same for one square, whichever way it is reached."""
    situation = survey.situation
    if not situation.skill.doubt or not situation.foes:
        return 0.0
    scrambled = (survey.stands.cells.astype(np.int64) + situation.whim.randrange(FAR)) ** 3 % FAR
    return scrambled * (situation.skill.doubt / FAR)


CONSIDERATIONS: tuple[tuple[Callable[[PositionSurvey], Scores], str], ...] = (
    (progress, "{goal}"),
    (objective_bonus, "{goal}"),
    (danger, mark("Getting out of the line of fire")),
    (gauntlet, mark("Keeping off watched ground")),
    (close_danger, mark("Keeping out of the enemy's reach")),
    (hazard_damage, mark("Getting clear of a blast or hazard")),
    (fuel_risk, mark("Keeping clear of the fuel")),
    (wind_up_cost, mark("Answering a wind-up")),
    (lane_cost, mark("Getting out of the line of fire")),
    (burst_cost, mark("Keeping clear of an enemy that may burst")),
    (next_turn_shot, mark("Working round for a better shot")),
    (crossfire, mark("Going round for a crossfire")),
    (nearby_cover, mark("Taking cover")),
    (bunching, mark("Spreading out")),
    (move_cost, mark("Getting up")),
    (tie_break, mark("Changing position")),
    (opening_variety, "{goal}"),
    (noise, mark("Changing position")),
)
"""Each with what to say of a move that it did most to bring about."""
