"""What makes one place better than another. Each consideration scores all of a unit's stands at once."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from game.bots.estimates import QUICK, ROW, SLOW, STILL, Gun, accuracy, full_hit, guns_of, up_to
from game.bots.foes import Foe, hand_of
from game.bots.ground import (
    COVERS,
    FAR,
    HARD,
    HIGH_GROUND,
    OPEN,
    Cells,
    bands,
    behind,
    cell,
    cells,
    cells_of,
    covered_from,
    gaps,
)
from game.bots.objectives import Objective, enemy_start, foreseen, objective_of, way_to
from game.bots.situation import Situation
from game.bots.stands import Stands
from game.grid.geometry import Region, metres_squared, within
from game.model.orders import Cover, Fire, Strike, Watch
from game.model.pieces import Unit, Vehicle
from game.rules.terms import Blow
from game.tactics.explosives import throw_reach
from game.tactics.protection import sealed
from game.tactics.shots import exposed
from game.tactics.states import species_of

Scores = Cells | float
_HAIR = 1e-10


class Survey:
    """One unit's choices of ground, and the fire that it would give and take on each."""

    def __init__(self, situation: Situation, unit: Unit) -> None:
        self.situation, self.unit = situation, unit
        self.square = situation.post(unit)
        self.foes = situation.nearest_foes(self.square)
        self.guns = guns_of(situation.field, unit)
        self.objective: Objective = objective_of(situation, unit)
        self.way = way_to(situation.view, self.objective.region, self.square)
        self.feared = [*self.foes, *foreseen(situation, unit, self.objective)]
        self.watched: Region = 0
        for foe in self.foes if situation.skill.shuns_watchers else ():
            self.watched |= foe.watched
        self.stands = Stands(situation, unit, self.watched)
        blank = np.zeros((5, len(self.stands.cells)))
        self.shot, self.prospect, self.incoming, self.later, self.close = blank
        """The worth of its best shot now and next turn; the points that it would lose now, then, and up close."""

    @cached_property
    def _friends(self) -> Region:
        return self.situation.terrain.region(self.situation.post(friend) for friend in self.situation.others(self.unit))

    def weigh(self, foe: Foe) -> None:
        """Add what one enemy means for each stand."""
        situation = self.situation
        threatens = foe.unit.able and exposed(situation.field, self.unit)
        drawn = (foe.aspect.lines & self._friends).bit_count()
        share = foe.sure / (1 + situation.place.sharing * drawn)
        if foe.unit.id in situation.booked and not foe.answers:
            # It may be down before its moment comes.
            share *= situation.points_left(foe.unit) / max(1, foe.unit.health.points)
        if (foe.prowl if situation.place.lurking else foe.aspect.lines) & self.stands.region:
            self._give_fire(foe)
            if threatens and foe.gun:
                self._take_fire(foe, foe.gun, share)
        if threatens and situation.place.close_danger:
            self._come_close(foe, share)

    def volley(self, gun: Gun, foe: Foe) -> float:
        """The points that a gun's shots would deal if all hit in full."""
        situation, mark, weapon = self.situation, foe.mark, gun.weapon
        if isinstance(mark, Vehicle):
            hull = weapon.structure * gun.arm.power * (weapon.heavy or weapon.anti_vehicle)
            return gun.shots * (hull + situation.action.fitting * mark.hull.points)
        return gun.shots * situation.hit_points(mark, Blow(gun.arm.name, gun.arm.power))

    def _give_fire(self, foe: Foe) -> None:
        situation, stands, terrain, square = self.situation, self.stands, self.situation.terrain, foe.square
        cover = foe.aspect.own_cover[stands.cells]
        if foe.unit.aboard and foe.mark is foe.unit:
            cover = (cover > 0) * np.uint8(HARD)
        left, price = situation.points_left(foe.mark), situation.price(foe.mark) * situation.action.fire
        edge: Scores = 1.0
        if situation.place.flank:
            high = cells_of(terrain, HIGH_GROUND)
            above = high[stands.cells] & ~high[cell(terrain, square)]
            unaware = foe.seen and not foe.answers and behind(terrain, square, foe.unit.position.facing)[stands.cells]
            edge = 1 + situation.place.flank * (above.view(np.uint8) + unaware)
        for gun in self.guns:
            if gun.shots:
                codes, points = bands(terrain, square, gun.limits)[stands.cells] + cover, self.volley(gun, foe)
                table = up_to(accuracy(situation.book, gun, foe.pace) * points, left) * price
                if foe.seen:
                    now = table[stands.effort_rows + codes] * edge
                    # Only one who stands still can catch an enemy who answers by moving away.
                    now[1:] *= situation.place.hasty if foe.answers else 1
                    np.maximum(self.shot, now, out=self.shot)
                np.maximum(self.prospect, table[codes] * (edge * min(1.0, foe.sure)), out=self.prospect)

    def _take_fire(self, foe: Foe, gun: Gun, share: float) -> None:
        situation, stands, unit, square = self.situation, self.stands, self.unit, foe.square
        ranges = bands(situation.terrain, square, gun.limits)
        codes = (ranges + foe.aspect.cover)[stands.cells]
        lying, flat = stands.prone, not within(unit.square, square, situation.field.numbers.shooting.prone_beyond)
        if lying is not None and flat and codes[lying] % COVERS == OPEN:
            codes[lying] += 1
        points = gun.shots * situation.hit_points(unit, Blow(gun.arm.name, gun.arm.power))
        table = accuracy(situation.book, gun, STILL) * points
        volleys = situation.book.allowance(foe.unit.sheet).actions
        self.later += table[codes] * (share * volleys)
        attention = self._attention(foe, share)
        now = table[stands.pace_rows + codes] * (attention * volleys)
        if foe.watched & stands.region and self.watched and len(codes) > stands.first_step:
            watched = cells(situation.terrain, foe.watched)
            crosses = (watched[stands.halfway] | watched[stands.cells]) & ~stands.unwatched
            midway = (ranges + np.uint8(OPEN))[stands.halfway]
            drawn = table[stands.pace_rows + midway] * crosses * (max(share, attention) * situation.place.crossing)
            # Where sides declare these are the same shots, fired sooner; where units take turns they are extra.
            now = now + drawn if situation.prompt.by_unit else np.maximum(now, drawn)
        self.incoming += now
        if situation.place.lurking and (foe.order is None or situation.prompt.by_unit):
            # Cover is worth less against one who can walk round it.
            walked = table[SLOW * ROW + OPEN + ranges[stands.cells]] * (share * situation.place.lurking)
            self.incoming += np.maximum(walked - now, 0) * stands.inside(foe.prowl)

    def _attention(self, foe: Foe, share: float) -> float:
        """How much of an enemy's fire in this turn would come this unit's way."""
        if self.situation.prompt.by_unit or foe.order is None:
            return share * self.situation.goes(foe)
        match foe.order.action:
            case Fire(targets):
                return 1.0 if self.unit.id in targets else share * share / 2
            case Watch() | Cover():
                return share
        return 0.0

    def _come_close(self, foe: Foe, share: float) -> None:
        field, unit, enemy = self.situation.field, self.unit, foe.unit
        catalogue, threats = field.catalogue, []
        for item, _ in enemy.kit.items:
            if item in catalogue.explosives and catalogue.explosives[item].use == "grenade":
                threats.append((Blow(item), throw_reach(field, enemy), True))
        blades = [arm.name for arm in enemy.kit.arms if catalogue.weapons[arm.name].use == "melee"]
        for name in blades[:1] or [field.numbers.melee.bare_hands] * (foe.gun is None):
            threats.append((Blow(name, strength=enemy.sheet.strength), species_of(field, enemy).run // 2, False))
        if foe.order and isinstance(foe.order.action, Strike) and foe.order.action.target == unit.id:
            share = 1.0
        elif foe.order and not self.situation.prompt.by_unit:
            share *= self.situation.place.later_danger
        for blow, metres, needs_line in threats:
            points = full_hit(field, unit, blow) * share * self.situation.goes(foe) / 2
            if points and field.terrain.disc(foe.square, metres) & self.stands.region:
                region = field.terrain.disc(foe.square, metres) & (foe.aspect.lines if needs_line else -1)
                self.close += self.stands.inside(region) * points
                break

    def loss(self, points: Cells) -> Cells:
        """What it costs to lose these points. Caution fades as the battle drags on."""
        situation, unit = self.situation, self.unit
        caution = 1 / (1 + situation.place.impatience * situation.view.turn)
        found: Cells = up_to(points, max(1, unit.health.points)) * (-situation.price(unit) * caution)
        return found


def progress(survey: Survey) -> Scores:
    objective, metres = survey.objective, survey.way.metres[survey.stands.cells]
    if metres[0] == FAR:
        terrain = survey.situation.terrain
        goal = next(terrain.squares(objective.region), survey.square)
        metres = np.sqrt(gaps(terrain, goal)[survey.stands.cells])
    found: Cells = np.maximum(metres, objective.near) * (-survey.situation.place.progress * objective.haste)
    return found


def prize(survey: Survey) -> Scores:
    objective = survey.objective
    return survey.stands.inside(objective.region) * objective.prize if objective.region & survey.stands.region else 0.0


def danger(survey: Survey) -> Scores:
    weights = survey.situation.place
    if not survey.feared:
        return 0.0
    return survey.loss(survey.incoming * weights.danger + survey.later * weights.later_danger)


def close_danger(survey: Survey) -> Scores:
    return survey.loss(survey.close * survey.situation.place.close_danger) if survey.feared else 0.0


def peril(survey: Survey) -> Scores:
    situation, unit = survey.situation, survey.unit
    field, care = situation.field, situation.field.numbers.care
    lasting = [(field.clouds.get("fire", 0), care.burning), (field.clouds.get("cable", 0), care.cable)]
    lasting.append((0 if sealed(field, unit) else field.vacuum, care.vacuum))
    scores: Scores = 0.0
    for region, source in situation.perils + lasting:
        if region & survey.stands.region:
            share = situation.place.exposure if (region, source) in lasting else situation.place.peril
            points = situation.hit_points(unit, Blow(source)) * share
            scores = scores - survey.stands.inside(region) * (points * situation.price(unit))
    return scores


def prospect(survey: Survey) -> Scores:
    return survey.prospect * survey.situation.place.prospect if survey.feared else 0.0


def shelter(survey: Survey) -> Scores:
    situation, here = survey.situation, survey.square
    squares = [foe.square for foe in survey.feared] or [enemy_start(situation, here)]
    nearest = min(squares, key=lambda square: metres_squared(here, square))
    found: Cells = covered_from(situation.terrain, nearest)[survey.stands.cells] * situation.place.shelter
    return found


def bunching(survey: Survey) -> Scores:
    situation, terrain = survey.situation, survey.situation.terrain
    if not situation.place.bunching:
        return 0.0
    once = twice = 0
    for friend in situation.others(survey.unit):
        near = terrain.disc(situation.post(friend), situation.profile.metres.spacing)
        once, twice = once | near, twice | once & near
    if not once & survey.stands.region:
        return 0.0
    found: Cells = (survey.stands.inside(once).view(np.uint8) + survey.stands.inside(twice)) * -situation.place.bunching
    return found


def restlessness(survey: Survey) -> Scores:
    """Of two places as good, the nearer at the gentler gait."""
    stands, weight = survey.stands, survey.situation.place.restless
    gap = gaps(survey.situation.terrain, survey.square)[stands.cells]
    found: Cells = (stands.pace_rows / (QUICK * ROW) + gap / (gap + float(FAR))) * -weight
    if stands.prone is not None:
        found[stands.prone] -= weight
    return found


def handedness(survey: Survey) -> Scores:
    """Only settles ties."""
    found: Cells = survey.stands.cells * (_HAIR * hand_of(survey.situation.view))
    return found


def doubt(survey: Survey) -> Scores:
    """A green soldier's misjudgement: the same for one square, whichever way it is reached."""
    situation = survey.situation
    if not situation.skill.doubt or not situation.foes:
        return 0.0
    scrambled = (survey.stands.cells.astype(np.int64) + situation.whim.below(FAR)) ** 3 % FAR
    found: Cells = scrambled * (situation.skill.doubt / FAR)
    return found


CONSIDERATIONS: tuple[tuple[Callable[[Survey], Scores], str], ...] = (
    (progress, "{goal}"),
    (prize, "{goal}"),
    (danger, "Getting out of the line of fire"),
    (close_danger, "Keeping out of the enemy's reach"),
    (peril, "Getting clear of a blast or hazard"),
    (prospect, "Working round for a better shot"),
    (shelter, "Taking cover"),
    (bunching, "Spreading out"),
    (restlessness, "Getting up"),
    (handedness, "Changing position"),
    (doubt, "Changing position"),
)
"""Each with what to say of a move that it did most to bring about."""
