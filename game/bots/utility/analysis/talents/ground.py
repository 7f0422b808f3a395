"""Ground: roughly what it is worth to stand on a square, for the talents that move, hide or expose a unit."""

from math import fsum

import numpy as np

from game.bots.utility.analysis.enemies import KnownEnemy
from game.bots.utility.analysis.estimates import ROW, SLOW, STILL, Gun, accuracy, guns_of, soft_cap
from game.bots.utility.analysis.goals.routes import route_for
from game.bots.utility.analysis.maps.arrays import FAR, OPEN, Cells, cell, range_bands
from game.bots.utility.analysis.maps.cover import cover_map_of, dynamic_cover
from game.bots.utility.analysis.planning.assignment import objective_of
from game.bots.utility.analysis.situation import Situation
from game.grid.geometry import Square
from game.grid.terrain import Terrain
from game.model.snapshots import Unit


def ground_worth(situation: Situation, unit: Unit) -> Cells:
    """For a friend on each square of the map: its progress and its best shot, less the fire that it would take."""
    terrain, objective, weights = situation.terrain, objective_of(situation, unit), situation.place
    metres = route_for(situation, unit, objective.region).metres
    worth: Cells = np.maximum(metres, objective.near) * (-weights.progress * objective.haste)
    if metres[cell(terrain, unit.square)] == FAR:
        worth *= 0
    worth += (metres == 0) * objective.prize
    shot, incoming, gun = np.zeros(len(worth)), np.zeros(len(worth)), loaded(situation, unit)
    for foe in situation.nearest_foes(unit.square):
        if gun:
            points = _volleys(situation, unit, gun, foe.unit, foe.square, foe.cover_map.own_cover)
            np.maximum(shot, situation.loss_value(foe.unit, points) * foe.sure, out=shot)
        if foe.gun and foe.unit.able:
            points = _volleys(situation, foe.unit, foe.gun, unit, foe.square, foe.cover_map.cover)
            incoming += points * share_of_fire(situation, foe, unit)
    found: Cells = worth + shot * weights.prospect - situation.loss_value(unit, incoming) * weights.danger
    return found


def share_of_fire(situation: Situation, foe: KnownEnemy, unit: Unit) -> float:
    return foe.sure / (1 + situation.place.sharing * (foe.cover_map.lines & situation.posts(unit)).bit_count())


def fire_between(situation: Situation, foe: KnownEnemy, friend: Unit) -> tuple[float, float]:
    """The worth of a turn's shots, as they stand: the friend's at the enemy, and the enemy's at the friend."""
    place, gun = cell(situation.terrain, friend.square), loaded(situation, friend)
    given = taken = 0.0
    if gun:
        points = _volleys(situation, friend, gun, foe.unit, foe.square, foe.cover_map.own_cover, place)
        given = float(situation.loss_value(foe.unit, points))
    if foe.gun and foe.unit.able:
        points = _volleys(situation, foe.unit, foe.gun, friend, foe.square, foe.cover_map.cover, place)
        taken = float(situation.loss_value(friend, points))
    return given, taken


def fire_on(
    situation: Situation, enemy: Unit, square: Square, bare: bool = False, terrain: Terrain | None = None
) -> float:
    """The points that a turn's shots by the whole side would take off an enemy there, with its cover or without."""
    terrain = terrain or situation.terrain
    aspect = cover_map_of(terrain, square, False, dynamic_cover(situation.field))
    cover = (aspect.own_cover > 0) * np.uint8(OPEN) if bare else aspect.own_cover
    return fsum(
        float(_volleys(situation, friend, gun, enemy, square, cover, cell(terrain, friend.square)))
        for friend in situation.field.allied_units
        if friend.able and friend.on_foot and (gun := loaded(situation, friend))
    )


def harm_worth(situation: Situation, enemy: Unit, points: float) -> float:
    return float(soft_cap(np.array(points), situation.points_left(enemy))) * situation.point_value(enemy)


def loaded(situation: Situation, unit: Unit) -> Gun | None:
    return next((gun for gun in guns_of(situation.field, unit) if gun.shots), None)


def _volleys(
    situation: Situation, shooter: Unit, gun: Gun, target: Unit, centre: Square, cover: Cells, place: int | None = None
) -> Cells:
    """The points that a turn's shots take off a walker, with one of them at `centre` and one on each square."""
    bands = range_bands(situation.terrain, centre, gun.limits)
    codes = bands + cover if place is None else bands[place] + cover[place]
    points = situation.volley_points(gun, target) * situation.book.allowance(shooter.sheet).actions
    found: Cells = accuracy(situation.book, gun, STILL)[ROW * SLOW :].take(codes) * points
    return found
