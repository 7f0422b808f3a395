"""Threat map: the fire to expect from an enemy who moves for its best shot and picks its best target."""

from math import fsum, sqrt

import numpy as np

from game.bots.cache import cached_property
from game.bots.utility.analysis.enemies import KnownEnemy
from game.bots.utility.analysis.estimates import PACES, ROW, STILL, Gun, accuracy, soft_cap
from game.bots.utility.analysis.maps.arrays import Cells, cell, union
from game.bots.utility.analysis.positions.candidates import CandidatePositions
from game.bots.utility.analysis.situation import Situation
from game.model.snapshots import Unit

_TINY = 1e-9


class ThreatMap:
    def __init__(self, situation: Situation, unit: Unit, stands: CandidatePositions) -> None:
        self._situation, self._unit, self._stands = situation, unit, stands
        self._friends = friends = [friend for friend in situation.others(unit) if friend.on_foot]
        self._their_cells = np.array([cell(situation.terrain, friend.square) for friend in friends], np.intp)
        self._their_rows = np.array([ROW * PACES.index(friend.tempo.pace) for friend in friends], np.intp)
        self._their_points = np.array([friend.health.points for friend in friends], float)
        self._their_prices = np.array([situation.point_value(friend) for friend in friends])
        self._in_sight = union(foe.cover_map.lines for foe in situation.nearest_foes(situation.anchor(unit)))
        self.hidden = not situation.terrain.has(self._in_sight, situation.anchor(unit))
        """No known enemy sees it now, nor therefore the order that it is given."""

    @cached_property
    def noticed(self) -> Cells | float:
        """How surely the enemy will know where to look."""
        least = self._situation.place.unnoticed
        if self._situation.book.declares_orders and self.hidden:
            return least
        return least + (1 - least) * self._stands.inside(self._in_sight)

    def expected(self, foe: KnownEnemy, gun: Gun, ranges: Cells, codes: Cells) -> Cells:
        """The damage to expect in each position in one go, as far as it offers a better target than the friends do."""
        situation, stands, unit = self._situation, self._stands, self._unit
        rows = stands.pace_rows + ranges[stands.cells]
        moved = [rows + stands.cover(sally.cover, foe.square, sally.metres // 2) for sally in foe.moves]
        share = self._menace(foe, gun, stands.pace_rows + codes, moved, self.noticed)
        points = share * situation.volley_points(gun, unit)
        lure, rivals = situation.loss_value(unit, points), self._rivals(foe, gun, ranges)
        # The squad's loss is taken as the root of the summed squares, which leans towards the greatest.
        found: Cells = points * lure / (np.sqrt(lure * lure + rivals) + sqrt(rivals) + _TINY)
        return found

    def _rivals(self, foe: KnownEnemy, gun: Gun, ranges: Cells) -> float:
        """The summed squares of what the enemy could gain by firing on each friend."""
        situation, places = self._situation, self._their_cells
        rows = self._their_rows + ranges[places]
        moved = [rows + sally.cover[places] for sally in foe.moves]
        shares = self._menace(foe, gun, rows + foe.cover_map.cover[places], moved, 1.0)
        # Most friends are out of its sight, and add nothing.
        shot_at = shares.nonzero()[0]
        volleys = [situation.volley_points(gun, self._friends[place]) for place in shot_at.tolist()]
        lures = soft_cap(shares[shot_at] * volleys, self._their_points[shot_at]) * self._their_prices[shot_at]
        return situation.place.rivalry * fsum((lures * lures).tolist())

    def _menace(self, foe: KnownEnemy, gun: Gun, codes: Cells, moved: list[Cells], noticed: Cells | float) -> Cells:
        """The full volleys that land in a go, if it stays or moves as suits it. `moved` has each move's codes."""
        book, weights = self._situation.book, self._situation.place
        best = still = accuracy(book, gun, STILL)[codes] * book.allowance(foe.unit.sheet).actions
        for sally, after, weight in zip(foe.moves, moved, (weights.lurking, weights.charging), strict=False):
            gain = accuracy(book, gun, sally.pace)[after] * sally.volleys - still
            best = np.maximum(best, still + gain * (weight * noticed))
        return best
