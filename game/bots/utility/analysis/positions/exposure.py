"""Exposure: the damage that a unit would deal and take in each of its candidate positions."""

import numpy as np

from game.bots.cache import cached_property
from game.bots.utility.analysis.enemies import KnownEnemy
from game.bots.utility.analysis.estimates import STILL, Gun, accuracy, full_hit, guns_of, shot_values, soft_cap
from game.bots.utility.analysis.goals.objectives import Objective, unseen_enemies
from game.bots.utility.analysis.goals.routes import route_for
from game.bots.utility.analysis.maps.arrays import (
    HARD,
    HIGH_GROUND,
    OPEN,
    Cells,
    behind,
    cell,
    cells,
    range_bands,
    union,
)
from game.bots.utility.analysis.maps.crossfire import between, flanks
from game.bots.utility.analysis.planning.assignment import objective_of
from game.bots.utility.analysis.positions.candidates import CandidatePositions
from game.bots.utility.analysis.positions.pins import fires_pinned, price_of_moving
from game.bots.utility.analysis.positions.shields import past_shields_from
from game.bots.utility.analysis.positions.threats import ThreatMap
from game.bots.utility.analysis.situation import Situation
from game.grid.geometry import Region, Square
from game.model.orders import Cover, Fire, Strike, Watch
from game.model.snapshots import Unit, Vehicle
from game.tactics.combat.fire_and_move import (
    crossfire_degrees,
    in_force,
    is_pinned,
    pin_clings,
    pinned_target_shifts,
    threat_range,
    threatens,
    well_apart,
)
from game.tactics.combat.shots import targetable
from game.tactics.movement.walking import gait_metres

Scores = Cells | float


class PositionSurvey:
    """One unit's candidate positions, objective and nearby enemies, with the fire exchanged in each position."""

    def __init__(self, situation: Situation, unit: Unit) -> None:
        self.situation, self.unit = situation, unit
        self.square = situation.anchor(unit)
        self.foes = situation.nearest_foes(self.square)
        self.guns = guns_of(situation.field, unit)
        self.objective: Objective = objective_of(situation, unit)
        self.way = route_for(situation, unit, self.objective.region)
        self.feared = [*self.foes, *unseen_enemies(situation, unit, self.objective)]
        watchers = (foe for foe in self.foes if situation.skill.shuns_watchers and foe.unit.id not in situation.drawn)
        self.watched = union(foe.watched for foe in watchers)
        self.stands = CandidatePositions(situation, unit, self.watched, self.way.crosses, self._may_sprint())
        self._threats = ThreatMap(situation, unit, self.stands) if situation.skill.reads_threats else None
        blank = np.zeros((7, len(self.stands.cells)))
        self.gauntlet = blank[6]
        """The points that it would lose on the way, as the first mover whom the watchers see."""
        self.support = blank[5]
        """What its friends' shots gain from the crossfires that it makes."""
        self.shot, self.prospect, self.incoming, self.later, self.close = blank[:5]
        """The worth of its best shot now and next turn; the points that it would lose now, then, and up close."""
        self.needed: Cells | None = None
        """What an action must be worth in each position, to be chosen. None while every option is wanted."""
        self._house = in_force(situation.field)
        self._easy_shifts = pinned_target_shifts(situation.field, unit)
        self._still_pinned = slice(len(self.stands.cells) if pin_clings(unit) else self.stands.first_step)
        """The entries in which it would be, if it is now."""
        if self._house:
            self.incoming[self.stands.first_step :] += price_of_moving(situation, unit)

    def _may_sprint(self) -> bool:
        """A sprint doubles the squares to weigh, and is seldom chosen in a fight with the goal a run away."""
        situation, skill = self.situation, self.situation.skill
        to_go = self.way.metres.item(cell(situation.terrain, self.square)) - self.objective.near
        wanted = skill.roams or not self.foes or to_go > gait_metres(situation.field, self.unit, "run")
        return skill.sprints and wanted

    @cached_property
    def posts(self) -> Region:
        return self.situation.posts(self.unit)

    def could_choose(self, value: float, square: Square | None = None) -> bool:
        """Whether an action worth at most this may be chosen: on a square, or else standing still."""
        if self.needed is None:
            return True
        if square is None:
            return bool(value >= self.needed.item(0))
        there = self.needed[self.stands.cells == cell(self.situation.terrain, square)]
        return any(value >= least for least in there.tolist())

    def add_enemy(self, foe: KnownEnemy) -> None:
        """Add the fire exchanged with one enemy to the figures of each position."""
        situation = self.situation
        hostile = foe.unit.able and targetable(situation.field, self.unit)
        drawn = (foe.cover_map.lines & self.posts).bit_count()
        share = self._stays_up(foe) / (1 + situation.place.sharing * drawn)
        in_line = foe.cover_map.lines & self.stands.region
        if in_line:
            self._give_fire(foe)
        if hostile and foe.gun and (in_line or self._threats):
            pinned = self._house and fires_pinned(situation, foe, self.unit)
            gun = foe.gun.shifted(self._easy_shifts)
            self._take_fire(foe, gun.pinned(situation.field) if pinned else gun, share)
        if hostile and situation.place.close_danger:
            self._come_close(foe, share)

    def volley_points(self, gun: Gun, foe: KnownEnemy) -> float:
        """The points that a gun's shots would deal if all hit in full."""
        situation, mark, weapon = self.situation, foe.target, gun.weapon
        if isinstance(mark, Vehicle):
            hull = weapon.structure * gun.arm.power * weapon.harms_hulls
            return gun.shots * (hull + situation.action.fitting * mark.hull.points)
        return situation.volley_points(gun, mark)

    def _give_fire(self, foe: KnownEnemy) -> None:
        situation, stands, terrain, square = self.situation, self.stands, self.situation.terrain, foe.square
        cover = foe.cover_map.own_cover
        if foe.unit.aboard and foe.target is foe.unit:
            cover = (cover > 0) * np.uint8(HARD)
        answered = foe.answers and not (self._threats and self._threats.hidden)
        tables = self._tables(foe, self.guns)
        edge = self._edge(foe) if tables else None
        if (unshielded := past_shields_from(situation, stands, foe)) is not None:
            edge = unshielded if edge is None else edge * unshielded
        flanking = self._flanking(foe) if self._house and situation.skill.flanks and tables else None
        for limits, table in tables.items():
            bands = range_bands(terrain, square, limits).take(stands.cells).astype(np.intp)
            codes = bands + cover.take(stands.cells)
            later = table.take(codes)
            if foe.seen:
                now = table.take(stands.effort_rows + codes)
                if flanking is not None:
                    crossed = self._tables(foe, [gun.in_crossfire(situation.field) for gun in self.guns])[limits]
                    holds, lasts = self._crossfire_holds(foe)
                    flanked, next_turn = crossed.take(stands.effort_rows + bands + OPEN), crossed.take(bands + OPEN)
                    now = np.where(flanking, holds * flanked + (1 - holds) * now, now)
                    later = np.where(flanking, lasts * next_turn + (1 - lasts) * later, later)
                if self._house and is_pinned(self.unit):
                    here = self._still_pinned
                    spoilt = self._tables(foe, [gun.pinned(situation.field) for gun in self.guns])[limits]
                    now[here] = spoilt.take((stands.effort_rows + codes)[here])
                if edge is not None:
                    now *= edge
                    later *= edge
                if answered:
                    # Only one who stands still can catch an enemy who answers by moving away.
                    now[1:] *= situation.place.hasty
                np.maximum(self.shot, now, out=self.shot)
            else:
                later *= min(1.0, foe.sure) if edge is None else edge * min(1.0, foe.sure)
                if situation.place.ambush and situation.book.declares_orders:
                    at_will = table.take(stands.effort_rows + codes) * (situation.place.ambush * min(1.0, foe.sure))
                    np.maximum(self.shot, at_will, out=self.shot)
            np.maximum(self.prospect, later, out=self.prospect)

    def _tables(self, foe: KnownEnemy, guns: list[Gun]) -> dict[tuple[int, ...], Cells]:
        """The `shot_values` of its best gun for each set of range bands."""
        situation = self.situation
        left, price = situation.points_left(foe.target), situation.point_value(foe.target) * situation.action.fire
        tables: dict[tuple[int, ...], Cells] = {}
        shifts = pinned_target_shifts(situation.field, foe.target) if self._house else 0
        for gun in guns:
            if gun.shots:
                points = self.volley_points(gun, foe)
                table = shot_values(situation.book, gun.shifted(shifts), foe.pace, points, left, price)
                tables[gun.limits] = np.maximum(tables[gun.limits], table) if gun.limits in tables else table
        return tables

    def _flanking(self, foe: KnownEnemy) -> Cells | None:
        """The positions that put an enemy in a crossfire. It adds to `support` what the partners gain."""
        situation, stands, field = self.situation, self.stands, self.situation.field
        if not (foe.seen and foe.unit.on_foot):
            return None
        partners = [friend for friend in situation.others(self.unit) if threatens(field, friend, foe.unit)]
        if not partners:
            return None
        near = field.terrain.disc(foe.square, field.numbers.fire_and_move.crossfire_range)
        armed = stands.inside(foe.cover_map.lines & near).copy()
        armed[self._still_pinned] &= not is_pinned(self.unit)
        found, gains = np.zeros(len(stands.cells), np.bool_), np.zeros(len(stands.cells))
        degrees = crossfire_degrees(field, is_pinned(foe.unit))
        for friend in partners:
            apart = flanks(field.terrain, stands.cells, foe.square, friend.square, degrees) & armed
            found |= apart
            if not any(well_apart(foe.square, friend.square, other.square, degrees) for other in partners):
                gains += apart * self.crossfire_gain(friend, foe)
        np.maximum(self.support, gains * self._crossfire_holds(foe)[0], out=self.support)
        return found

    def _crossfire_holds(self, foe: KnownEnemy) -> tuple[float, float]:
        """The chances that an enemy is still in a crossfire when this turn's shots are fired, and the next turn's."""
        situation = self.situation
        if not situation.book.declares_orders:
            return 1.0, 1.0
        stays = situation.action.stays_pinned if is_pinned(foe.unit) else situation.action.stays_flanked
        return stays if foe.answers else 1.0, stays

    def crossfire_gain(self, friend: Unit, foe: KnownEnemy) -> float:
        """What one volley by a friend, from where it stands, gains if the enemy is in a crossfire."""
        situation, field = self.situation, self.situation.field
        gun = next(gun for gun in guns_of(field, friend) if gun.shots)
        place, left = cell(field.terrain, friend.square), situation.points_left(foe.unit)
        band, points = int(range_bands(field.terrain, foe.square, gun.limits)[place]), self.volley_points(gun, foe)
        before, after = (
            shot_values(situation.book, each, foe.pace, points, left, situation.point_value(foe.unit))
            for each in (gun, gun.in_crossfire(field))
        )
        return float(after[band + OPEN] - before[band + (int(foe.cover_map.own_cover[place]) or HARD)])

    @cached_property
    def _arms(self) -> list[tuple[KnownEnemy, Cells]]:
        """Each enemy who can be one arm of a crossfire, with the positions that it threatens."""
        situation, field = self.situation, self.situation.field
        free = (foe for foe in self.foes if foe.seen and not fires_pinned(situation, foe, self.unit))
        reaches = ((foe, threat_range(field, foe.unit)) for foe in free)
        return [
            (foe, self.stands.inside(foe.cover_map.lines & field.terrain.disc(foe.square, metres)))
            for foe, metres in reaches
            if metres
        ]

    def _crossfire_from(self, foe: KnownEnemy) -> Cells | None:
        """The positions in which this enemy and another would have the unit in a crossfire."""
        own = next((threatened for each, threatened in self._arms if each is foe), None)
        if own is None or len(self._arms) < 2 or not own.any():
            return None
        found, field = np.zeros(len(own), np.bool_), self.situation.field
        degrees = crossfire_degrees(field, False)
        for other, threatened in self._arms:
            if other is not foe and (both := (own & threatened).nonzero()[0]).size:
                found[both] |= between(field.terrain, self.stands.cells[both], foe.square, other.square, degrees)
                if is_pinned(self.unit):
                    narrow, low = crossfire_degrees(field, True), both[both < self._still_pinned.stop]
                    found[low] |= between(field.terrain, self.stands.cells[low], foe.square, other.square, narrow)
        return found

    def _edge(self, foe: KnownEnemy) -> Cells | None:
        """The flanking and height multiplier of each position's shot; None if they help nowhere."""
        terrain, stands, flank = self.situation.terrain, self.stands, self.situation.place.flank
        high, edges = terrain.where(HIGH_GROUND), []
        if high & stands.region and not terrain.has(high, foe.square):
            edges.append(stands.inside(high))
        facing = foe.unit.position.facing
        if foe.seen and not foe.answers and stands.region & ~terrain.ahead(foe.square, facing):
            edges.append(behind(terrain, foe.square, facing).take(stands.cells))
        if not edges:
            return None
        return 1 + flank * (edges[0].view(np.uint8) + edges[1] if edges[1:] else edges[0])

    def _take_fire(self, foe: KnownEnemy, gun: Gun, share: float) -> None:
        situation = self.situation
        ranges = range_bands(situation.terrain, foe.square, gun.limits)
        codes = (ranges.take(self.stands.cells) + self.stands.cover(foe.cover_map.cover, foe.square)).astype(np.intp)
        table = accuracy(situation.book, gun, STILL) * situation.volley_points(gun, self.unit)
        volleys, attention = situation.book.allowance(foe.unit.sheet).actions, self._attention(foe, share)
        now = (table * (attention * volleys)).take(self.stands.pace_rows + codes)
        later = (table * (share * volleys)).take(codes)
        if self._threats:
            expected = self._threats.expected(foe, gun, ranges, codes) * self._stays_up(foe)
            now, later = (now, expected) if foe.committed else (expected * situation.activations(foe), later)
        if self._house and (caught := self._crossfire_from(foe)) is not None:
            crossing = gun.in_crossfire(situation.field)
            worse = accuracy(situation.book, crossing, STILL) * situation.volley_points(gun, self.unit)
            bare, rows = ranges.take(self.stands.cells).astype(np.intp) + OPEN, self.stands.pace_rows
            now = now + caught * (worse.take(rows + bare) - table.take(rows + codes)) * (attention * volleys)
            later = later + caught * (worse.take(bare) - table.take(codes)) * (share * volleys)
        if foe.unit.id not in situation.drawn:
            self.incoming += self._with_crossing(now, foe, table, ranges, max(share, attention))
        self.later += later

    def _with_crossing(self, now: Cells, foe: KnownEnemy, table: Cells, ranges: Cells, share: float) -> Cells:
        situation, stands = self.situation, self.stands
        if not (self.watched and foe.watched & stands.region and len(now) > stands.first_step):
            return now
        watched = cells(situation.terrain, foe.watched)
        crosses = watched.take(stands.halfway) | watched.take(stands.cells)
        if situation.skill.counts_shots and foe.committed:
            crosses |= watched.take(stands.early)
        crosses &= ~stands.unwatched
        volley = table[OPEN:].take(stands.pace_rows + ranges.take(stands.halfway)) * crosses
        action = foe.order.action if foe.order and foe.committed else None
        if situation.place.gauntlet and action and (not isinstance(action, Fire) or self.unit.id in action.targets):
            self.gauntlet += volley
        drawn = volley * (share * situation.place.crossing)
        # Where sides declare these are the same shots, fired sooner; where units take turns they are extra.
        found: Cells = np.maximum(now, drawn) if situation.book.declares_orders else now + drawn
        return found

    def _stays_up(self, foe: KnownEnemy) -> float:
        """The chance that an enemy is really there, and still up when it comes to fire."""
        if foe.unit.id in self.situation.booked and not foe.answers:
            return foe.sure * self.situation.points_left(foe.unit) / max(1, foe.unit.health.points)
        return foe.sure

    def _attention(self, foe: KnownEnemy, share: float) -> float:
        """How much of an enemy's fire in this turn would come this unit's way."""
        if foe.order is None or not foe.committed:
            return share * self.situation.activations(foe)
        match foe.order.action:
            case Fire(targets):
                return 1.0 if self.unit.id in targets else share * share / 2
            case Watch() | Cover():
                return share
        return 0.0

    def _come_close(self, foe: KnownEnemy, share: float) -> None:
        field, unit = self.situation.field, self.unit
        if foe.order and isinstance(foe.order.action, Strike) and foe.order.action.target == unit.id:
            share = 1.0
        elif foe.committed:
            share *= self.situation.place.later_danger
        for blow, metres, needs_line in foe.close_attacks:
            near, lobbed = field.terrain.disc(foe.square, metres), needs_line and self._threats and foe.moves
            if not (lobbed or near & self.stands.region):
                continue
            points = full_hit(field, unit, blow) * share * self.situation.activations(foe) / 2
            region = near & foe.cover_map.lines if needs_line else near
            if points and lobbed and self._threats:
                wider = field.terrain.disc(foe.square, metres + foe.moves[0].metres // 2)
                after_a_walk = self.stands.inside(wider & foe.moves[0].lines & ~region) * self._threats.noticed
                self.close += after_a_walk * (points * self.situation.place.lobbing)
            if points and near & self.stands.region:
                if region & self.stands.region:
                    self.close += self.stands.inside(region) * points
                break

    def loss(self, points: Cells) -> Cells:
        """What it costs to lose these points. Caution fades as the battle drags on."""
        situation, unit = self.situation, self.unit
        caution = 1 / (1 + situation.place.impatience * situation.view.turn)
        if not situation.view.mission.goals and situation.thrift < situation.place.patience:
            # With no goal to wait for, hanging back to the end can win nothing.
            caution *= situation.thrift / situation.place.patience
        return soft_cap(points, max(1, unit.health.points)) * (-situation.point_value(unit) * caution)
