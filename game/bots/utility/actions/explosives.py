"""Explosive options: where to use grenades, missiles and charges, counting scatter onto friends."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from math import fsum

import numpy as np

from game.bots.cache import Memo, cached_property
from game.bots.utility.actions.registry import proposes
from game.bots.utility.analysis.enemies import KnownEnemy, tie_break_order
from game.bots.utility.analysis.estimates import PACES, mean_damage, roll_at_pace
from game.bots.utility.analysis.goals.approaches import likely_path
from game.bots.utility.analysis.maps.arrays import cell
from game.bots.utility.analysis.maps.cover import leaning_into
from game.bots.utility.analysis.positions.exposure import PositionSurvey
from game.bots.utility.analysis.situation import ActionOption, Harms, standing_still
from game.content.schema.gear import Explosive
from game.grid.geometry import METRES_PER_SQUARE, Square, metres_between, metres_squared, within
from game.grid.lines import squares_crossed
from game.grid.paths import StepCosts
from game.grid.tiles import CLEAR, SOLID
from game.language import mark, tr
from game.model.components import Charge, Position
from game.model.copying import replace
from game.model.orders import Launch, Throw
from game.model.snapshots import Figure, Unit, Vehicle
from game.rules.dice import Distribution
from game.rules.rolls import GRADES, Attempt, RollTable
from game.rules.rulebook import Rulebook
from game.tactics.combat import explosives
from game.tactics.combat.long_actions import turns_done
from game.tactics.combat.shots import vulnerable
from game.tactics.line_of_sight import field_of_view, line_to_square, occupied_squares


@proposes
def explosive_options(survey: PositionSurvey) -> Iterator[ActionOption]:
    unit, catalogue = survey.unit, survey.situation.field.catalogue
    for item, count in () if unit.conduct.threw else unit.kit.items:
        explosive = catalogue.explosives.get(item)
        if explosive is None or not count or explosive.use == "mine":
            continue
        if explosive.cloud == "smoke":
            yield from _smoke(survey, explosive)
        elif survey.foes:
            yield from _ExplosiveScorer(survey, explosive, count).openings()
            if explosive.use == "grenade" and (arriving := _arriving(survey)):
                yield from _ExplosiveScorer(survey, explosive, count, arriving).openings()


def _arriving(survey: PositionSurvey) -> list[KnownEnemy]:
    """Enemies who have no move left in this turn, placed where their next should bring them into their goal."""
    situation, found = survey.situation, []
    for foe in survey.foes if situation.action.approach else ():
        if foe.unit.tempo.gone and foe.seen and not foe.committed and (path := likely_path(situation, foe)):
            there = replace(foe.unit, position=Position(path[-1]))
            # It stops in its goal, and would run past a grenade anywhere else.
            if situation.terrain.has(survey.objective.region, path[-1]):
                warned = situation.terrain.has(foe.cover_map.sees, path[-1])
                chance = situation.action.approach * (situation.action.staying if warned else 1)
                found.append(KnownEnemy(situation.field, there, chance))
    return found


class _Pattern(dict[Square, float]):
    """The chance of being caught, by offset from the aim. Few offsets are ever asked for."""

    def __init__(self, landings: dict[Square, float], radius: int) -> None:
        self._landings, self._radius = landings, radius

    def __missing__(self, offset: Square) -> float:
        (x, y), most = offset, self._radius**2 // METRES_PER_SQUARE**2
        self[offset] = fsum([share for (a, b), share in self._landings.items() if (a - x) ** 2 + (b - y) ** 2 <= most])
        return self[offset]


@lru_cache(maxsize=1024)
def _pattern(faces: RollTable, strays: tuple[Distribution[int], ...], costs: StepCosts, radius: int) -> _Pattern:
    """On open ground, with every scatter direction equally likely."""
    landings: dict[Square, float] = defaultdict(float)
    ways = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    for chance, stray in zip(faces.grades, strays, strict=True):
        for metres, weight in stray.weighted:
            share = float(chance) * weight / stray.total / len(ways)
            for dx, dy in ways:
                steps = metres // (costs.diagonal if dx and dy else costs.straight)
                landings[dx * steps, dy * steps] += share
    return _Pattern(landings, radius)


@lru_cache(maxsize=256)
def _rolls(book: Rulebook, attempt: Attempt) -> tuple[RollTable, ...]:
    return tuple(roll_at_pace(book, attempt, pace) for pace in range(len(PACES)))


_known_patterns = Memo[list[_Pattern]](2048)


class _ExplosiveScorer:
    """Scores throwing or launching one kind of explosive at the enemy."""

    def __init__(
        self, survey: PositionSurvey, explosive: Explosive, carried: int, arriving: Sequence[KnownEnemy] = ()
    ) -> None:
        """With `arriving`, it aims at those alone, on a fuse that runs to the end of the next turn."""
        self._arriving = arriving
        self.survey, self.situation, self.field = survey, survey.situation, survey.situation.field
        self.unit, self.explosive = survey.unit, explosive
        self.template = self._template(carried)
        self._harm: dict[int, float] = {}

    def _template(self, carried: int) -> Throw | Launch | None:
        """The order, short of its aim; None if the unit cannot send this."""
        explosive, unit, weapons = self.explosive, self.unit, self.field.catalogue.weapons
        if explosive.use == "missile":
            tubes = explosives.launcher_for(self.field, unit, Launch(explosive.name, unit.square))
            count = min(carried, tubes.rate if tubes and explosive.launch_turns == 1 else 1)
            return Launch(explosive.name, unit.square, count=count) if tubes else None
        if explosive.use == "charge":
            count = min(carried, explosive.throw_limit // max(1, explosive.grams))
            return Throw(explosive.name, unit.square, count=count) if count else None
        launcher = next((arm.name for arm in unit.kit.arms if weapons[arm.name].use == "grenade-launcher"), "")
        return Throw(explosive.name, unit.square, None, min(carried, explosive.rate), launcher)

    def openings(self) -> Iterator[ActionOption]:
        if self.template is None or not (foes := self._worth_aiming_at()):
            return
        field, terrain = self.field, self.field.terrain
        reach = explosives.throw_range(field, self.unit, explosives.launcher_for(field, self.unit, self.template))
        charge = explosives.charge_for(self.unit, self.explosive, self.template)
        radius = explosives.blast_radius(self.explosive, charge.count)
        if not (aims := self._aims(foes, reach, radius)):
            return
        attempt = explosives.explosive_attempt(field, self.unit, self.template)
        attempt = attempt._replace(circumstances=tuple(c for c in attempt.circumstances if c.factor == "advantage"))
        for aim, foe in aims:
            where = terrain.disc(aim, reach) & ~terrain.disc(aim, radius + 2 * METRES_PER_SQUARE)
            if where & self.survey.stands.region:
                flight = min(reach, max(radius, metres_between(self.survey.square, aim)))
                if opening := self._opening(aim, foe, self._against(foe, aim, attempt), charge, flight):
                    # Sight is mutual: whoever lay on the aim would see the squares that see it.
                    sight = field_of_view(field, replace(self.unit, position=Position(aim, prone=True), aboard=None))
                    sight |= leaning_into(terrain, sight) | (foe.cover_map.lines if self._homes_on(foe, aim) else 0)
                    yield opening._replace(where=where & sight)

    def _against(self, foe: KnownEnemy, aim: Square, attempt: Attempt) -> Attempt:
        """With the movement of an enemy on the aim, and the advantages over it from where the unit stands now."""
        if not foe.seen or aim != foe.square:
            return attempt
        listed = explosives.target_modifiers(self.field, self.unit, foe.target, self.explosive.use == "missile")
        return attempt._replace(circumstances=(*attempt.circumstances, *listed))

    def _worth_aiming_at(self) -> Sequence[KnownEnemy]:
        """One who will see a throw declared steps aside, so a gun does better."""
        survey, foes = self.survey, self._arriving or self.survey.foes
        dodgeable = self.situation.action.dodged and self.explosive.use != "missile" and np.count_nonzero(survey.shot)
        return [foe for foe in foes if not foe.answers] if dodgeable else foes

    def _aims(self, foes: Sequence[KnownEnemy], reach: int, radius: int) -> list[tuple[Square, KnownEnemy]]:
        """Each enemy's square, the corner that it hides behind, and the ground between two."""
        terrain, region = self.field.terrain, self.survey.stands.region
        foes = [foe for foe in foes if terrain.disc(foe.square, reach) & region]
        foes.sort(key=lambda foe: metres_squared(self.survey.square, foe.square) / foe.sure)
        foes = foes[: self.situation.skill.targets_weighed + 1]
        aims: dict[Square, KnownEnemy] = {}
        for foe in foes:
            aims[foe.square] = foe
            if not line_to_square(self.field, self.unit, foe.square):
                outs = tie_break_order(self.field, terrain.leans(foe.square))
                corners = (out for out in outs if line_to_square(self.field, self.unit, out))
                aims.setdefault(next(corners, foe.square), foe)
        for a, b in combinations(foes, 2):
            (ax, ay), (bx, by) = a.square, b.square
            if within(a.square, b.square, 2 * radius):
                aims.setdefault(((ax + bx + (bx < ax)) // 2, (ay + by + (by < ay)) // 2), a)
        return [(aim, foe) for aim, foe in aims.items() if terrain[aim] not in SOLID]

    def _opening(
        self, aim: Square, foe: KnownEnemy, attempt: Attempt, charge: Charge, flight: int
    ) -> ActionOption | None:
        """None if it is worth nothing at any pace."""
        situation, explosive, template = self.situation, self.explosive, self.template
        assert template
        weights, radius = situation.action, explosives.blast_radius(explosive, charge.count)
        # One who is out of sight may have moved by now, so a fuse loses nothing, and bars the place for a turn.
        timed = isinstance(template, Throw) and not foe.seen
        sent, price = template.count // charge.count, weights.explosive * situation.thrift
        victims = [
            (figure.id, offset, sent * points, situation.points_left(figure), weight, situation.point_value(figure))
            for figure, offset, points, weight in self._victims(aim, radius + flight // 2, attempt, charge)
        ]
        values: list[float] = []
        harms: Harms = ()
        for pattern in self._patterns(attempt, timed, flight, radius):
            gains, dealt = [], []
            for id, offset, points, left, weight, each in victims:
                lost = min(points * pattern[offset], left) * weight
                gains.append(lost * each)
                if weight > 0:
                    dealt.append((id, lost))
            values.append(fsum(gains) * weights.blast * (weights.fuse if timed else 1) - price)
            harms = harms or tuple(dealt)
        if max(values) <= 0:
            return None
        if isinstance(template, Launch):
            launch = Launch(template.item, aim, foe.target.id if foe.seen and aim == foe.square else None, sent)
            turns = max(1, explosive.launch_turns - turns_done(self.unit, launch))
            worth = (values[0] / turns, values[1] / turns, values[2] / turns)
            return ActionOption(
                launch,
                tr("Launching a {explosive} at {name}", explosive=tr(explosive.title), name=foe.name),
                worth,
                0,
                harms,
            )
        fuse, sentence = (
            (0, mark("Throwing a {explosive} on a fuse, to flush {name} out"))
            if timed
            else (None, mark("Throwing a {explosive} at {name}"))
        )
        if self._arriving:
            fuse, sentence, harms = 1, mark("Throwing a {explosive} on a long fuse, where {name} is heading"), ()
        reason = tr(sentence, explosive=tr(explosive.title), name=foe.name)
        throw = Throw(template.item, aim, fuse, template.count, template.launcher)
        return ActionOption(throw, reason, (values[0], values[1], values[2]), 0, harms)

    def _patterns(self, attempt: Attempt, timed: bool, flight: int, radius: int) -> list[_Pattern]:
        """One for each pace."""
        field, book, explosive = self.field, self.situation.book, self.explosive

        def compute() -> list[_Pattern]:
            strays = tuple([explosives.scatter_distance(field, explosive, grade, timed, flight) for grade in GRADES])
            return [_pattern(faces, strays, field.numbers.movement.costs, radius) for faces in _rolls(book, attempt)]

        return _known_patterns.get_or_compute((book, explosive.name, attempt, timed, flight, radius), (), compute)

    def _victims(
        self, aim: Square, metres: int, attempt: Attempt, charge: Charge
    ) -> list[tuple[Figure, Square, float, float]]:
        """All who may be caught: each with its offset, the points that it would lose, and how much that counts."""
        situation, terrain = self.situation, self.field.terrain
        known: dict[int, tuple[Figure, float]] = {}
        for foe in self._arriving or situation.foes:
            if within(foe.square, aim, metres):
                stays = situation.chance_to_stay(foe) * (1 - situation.action.dodged if foe.answers else 1)
                stays = 1.0 if self._homes_on(foe, aim) else stays
                if situation.skill.counts_shots:
                    # A shot finds another target if its own has fallen by then, and a grenade does not.
                    stays *= situation.points_left(foe.target) / situation.points(foe.target)
                known[foe.target.id] = foe.target, stays
        for friend, post in self._friends:
            if within(post, aim, metres) and vulnerable(self.field, friend):
                known[friend.id] = friend, -situation.action.friendly_fire
        victims = []
        for figure, weight in known.values():
            squares = occupied_squares(self.field, figure)
            x, y = min(squares, key=lambda square: metres_squared(square, aim)) if squares[1:] else squares[0]
            if weight < 0 or terrain.clear_line(aim, (x, y)):
                victims.append((figure, (x - aim[0], y - aim[1]), self._points(figure, attempt, charge), weight))
        return victims

    @cached_property
    def _friends(self) -> list[tuple[Unit, Square]]:
        fallen = [u for u in self.field.units.values() if u.unconscious and not self.situation.hostile(u.side)]
        return [(friend, self.situation.anchor(friend)) for friend in (*self.situation.others(self.unit), *fallen)]

    def _homes_on(self, foe: KnownEnemy, aim: Square) -> bool:
        return self.explosive.use == "missile" and foe.seen and foe.square == aim

    def _points(self, figure: Figure, attempt: Attempt, charge: Charge) -> float:
        field, situation = self.field, self.situation
        if isinstance(figure, Vehicle):
            return explosives.blast_structure(field, charge)
        if figure.id not in self._harm:
            faces = situation.book.blast(attempt, explosives.blast_reaction(figure))
            points = mean_damage(field, figure, faces, explosives.blast_damage(field, charge), situation.points(figure))
            if self.explosive.crushes_screens and figure.kit.screen:
                points += situation.action.lingering * figure.health.points
            self._harm[figure.id] = points + situation.effect_points(figure, charge.item)
        return self._harm[figure.id]


def _smoke(survey: PositionSurvey, explosive: Explosive) -> Iterator[ActionOption]:
    """Blind the guns that cover the way ahead, if the unit is getting the worse of the exchange."""
    situation, unit, field = survey.situation, survey.unit, survey.situation.field
    terrain, stands = situation.terrain, survey.stands
    metres = survey.way.metres[stands.cells]
    if not situation.action.smoke or metres[0] <= survey.objective.near or situation.planned(Throw):
        return
    # Of equals, the nearest: the first in the list would favour one end of the map.
    furthest = map(int, (metres == metres.min()).nonzero()[0])
    onward = min(furthest, key=lambda place: metres_squared(unit.square, stands.square(place)))
    ahead = stands.square(onward)
    guns = [foe for foe in survey.foes if foe.seen and foe.gun and terrain.has(foe.cover_map.sees, ahead)]
    if not guns:
        return
    foe = min(guns, key=lambda foe: metres_squared(ahead, foe.square))
    reach = explosives.throw_range(field, unit)
    between = (s for s in reversed(squares_crossed(ahead, foe.square)) if within(unit.square, s, reach))
    aim = next((s for s in between if terrain[s] in CLEAR and line_to_square(field, unit, s)), None)
    if aim is not None and aim != unit.square:
        friends = [friend.square for friend in situation.others(unit)]
        behind = sum(survey.way.metres[cell(terrain, square)] > metres[onward] for square in friends)
        firing = 1 + sum(terrain.has(foe.cover_map.lines, square) for square in friends)
        worse = float(survey.later[onward]) * situation.point_value(unit) - float(survey.prospect[onward]) * firing
        value = situation.action.smoke * worse * (1 + int(behind) / 2) - situation.action.explosive
        reason = tr("Throwing smoke, to cross in front of {name}", name=foe.name)
        yield ActionOption(Throw(explosive.name, aim), reason, standing_still(value), terrain.bit(unit.square))
