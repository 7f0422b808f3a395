"""Talent options: a few likely aims for each ready talent, each priced from its preview."""

from collections.abc import Iterator
from itertools import combinations, islice

import numpy as np

from game.bots.cache import cached_property
from game.bots.utility.actions.registry import proposes
from game.bots.utility.analysis.maps.arrays import Cells, cell, cells, square_of
from game.bots.utility.analysis.maps.cover import in_sight_of
from game.bots.utility.analysis.positions.exposure import PositionSurvey
from game.bots.utility.analysis.situation import ActionOption
from game.bots.utility.analysis.talents.harm import points_lost
from game.bots.utility.analysis.talents.worth import TalentAppraiser
from game.bots.utility.considerations import CONSIDERATIONS
from game.content.schema.talents import Talent
from game.grid.geometry import Region, Square, bearing, beside, metres_squared, within
from game.grid.lines import squares_crossed
from game.grid.tiles import CLEAR
from game.language import tr
from game.model.copying import replace
from game.model.snapshots import Unit
from game.model.talents import UseTalent, WindingUp
from game.tactics.legality.actions import action_refusal
from game.tactics.preview.talents import talent_preview
from game.tactics.readiness import talents_of
from game.tactics.talents.marks import can_raise
from game.words.figures import figure_name

_MOST_AIMS = 4


@proposes
def talent_options(survey: PositionSurvey) -> Iterator[ActionOption]:
    situation, unit = survey.situation, survey.unit
    if not situation.talented or not unit.on_foot or unit.get(WindingUp) is not None or situation.quiet:
        return
    if situation.prompt.allowance.actions > 1 and survey.shot[0] > 0 and not unit.conduct.fired:
        # A talent ends the go, so it shoots first and is asked again.
        return
    appraiser = TalentAppraiser(survey)
    for status in talents_of(situation.field, unit):
        if status.ready and status.talent.ordered:
            yield from _Aiming(survey, appraiser, status.talent).options()


class _Aiming:
    def __init__(self, survey: PositionSurvey, appraiser: TalentAppraiser, talent: Talent) -> None:
        self._survey, self._appraiser, self._talent = survey, appraiser, talent
        self._situation, self._unit, self._terrain = survey.situation, survey.unit, survey.situation.terrain
        foes = (foe.unit for foe in survey.foes if foe.seen and foe.unit.on_foot)
        self._enemies = sorted(foes, key=lambda enemy: metres_squared(enemy.square, survey.square))

    def options(self) -> Iterator[ActionOption]:
        talent, terrain, stands = self._talent, self._terrain, self._survey.stands
        if talent.aim == "self" or self._places_a_friend:
            for post in dict.fromkeys(self._posts(stands.region) + self._among_enemies()):
                yield from self._priced(post, terrain.bit(post), self._from(post))
            if talent.heal:
                for friend in self._wounded():
                    for post in self._posts(terrain.disc(friend.square, talent.radius))[-1:]:
                        yield from self._priced(post, terrain.bit(post), [UseTalent(talent.name)])
            return
        for square, action in self._targets():
            where = terrain.disc(square, talent.range) & ~terrain.bit(square) & stands.region
            where &= terrain.everywhere if talent.blind else in_sight_of(terrain, square)
            if talent.shape == "circle" and not (talent.pull or talent.push or talent.volley or talent.shots):
                # It does the same from anywhere, but a pinned unit must first leave the gunner's line.
                priced = (option for post in self._posts(where) for option in self._priced(post, where, [action]))
                yield from islice(priced, 1)
            else:
                for post in self._posts(where):
                    yield from self._priced(post, terrain.bit(post), self._along(post, action))

    @property
    def _places_a_friend(self) -> bool:
        talent = self._talent
        return talent.aim == "square" and bool(talent.send or (talent.leap and not talent.harm))

    def _posts(self, where: Region) -> list[Square]:
        """The squares from which to try it: its own, and the best that it can reach with an action left."""
        stands, here = self._survey.stands, self._survey.square
        posts = [here] if self._terrain.has(where, here) else []
        if where & stands.region and (open := stands.inside(where) & (stands.actions > 0)).any():
            posts.append(stands.square(int(np.where(open, self._ground, -np.inf).argmax())))
        return list(dict.fromkeys(posts))

    @cached_property
    def _ground(self) -> Cells:
        """For each position. A blast from its user vies with shots from anywhere, and is judged alike."""
        survey, talent = self._survey, self._talent
        if talent.harm and (talent.aim == "self" or talent.shape == "cone"):
            place = np.zeros(len(survey.stands.cells))
            for consider, _ in CONSIDERATIONS:
                place += consider(survey)
            return place
        return self._appraiser.ground(self._unit).take(survey.stands.cells)

    def _among_enemies(self) -> list[Square]:
        """For a blast round its user: the best squares from which it reaches the nearest enemy, two, and so on."""
        talent, terrain, where = self._talent, self._terrain, self._survey.stands.region
        posts: list[Square] = []
        for enemy in self._enemies[:_MOST_AIMS] if talent.harm else ():
            if narrower := where & terrain.disc(enemy.square, talent.radius) & in_sight_of(terrain, enemy.square):
                where = narrower
                posts += self._posts(where)
        return posts

    def _wounded(self) -> list[Unit]:
        hurt = (friend for friend in self._situation.others(self._unit) if friend.health.points < friend.health.full)
        return sorted(hurt, key=lambda friend: friend.health.points)[:2]

    def _targets(self) -> list[tuple[Square, UseTalent]]:
        talent, situation, name = self._talent, self._situation, self._talent.name
        reach = self._survey.stands.region
        if talent.aim == "square":
            found = [(square, UseTalent(name, square)) for square in dict.fromkeys(self._squares())]
        elif talent.aim == "enemy":
            first = sorted(self._enemies, key=lambda enemy: enemy.get(WindingUp) is None)
            found = [(enemy.square, UseTalent(name, enemy=enemy.id)) for enemy in first]
        else:
            side = (unit for _, unit in sorted(situation.field.units.items()) if not situation.hostile(unit.side))
            fit = (u for u in side if can_raise(talent, u) or (talent.aim == "friend" and u.up and self._enemies))
            neediest = sorted(fit, key=lambda friend: friend.health.points)
            found = [(u.square, UseTalent(name, friend=u.id)) for u in neediest if u.id != self._unit.id]
        return [pair for pair in found if self._terrain.disc(pair[0], talent.range) & reach][:_MOST_AIMS]

    def _squares(self) -> Iterator[Square]:
        """What bars its way, the middle of a pair, and then each enemy."""
        talent, survey = self._talent, self._survey
        if talent.breach:
            yield from filter(None, (survey.way.barrier, survey.objective.structure))
        squares = [enemy.square for enemy in self._enemies]
        pairs = (pair for pair in combinations(squares, 2) if talent.radius and within(*pair, 2 * talent.radius))
        if pair := next(pairs, None):
            yield (pair[0][0] + pair[1][0]) // 2, (pair[0][1] + pair[1][1]) // 2
        lost = [foe.square for foe in survey.foes if not foe.seen and (talent.blind or talent.timing == "lane")]
        for square in squares + lost:
            if talent.cloud == "smoke":
                way = [each for each in squares_crossed(survey.square, square) if self._terrain[each] in CLEAR]
                yield from [each for each in way if within(survey.square, each, talent.range)][-1:]
            else:
                yield beside(square, bearing(square, survey.square)) if talent.range <= talent.radius else square

    def _along(self, post: Square, action: UseTalent) -> list[UseTalent]:
        """A line is also drawn on through its aim, since one that ends there is left by a step back."""
        talent, aim = self._talent, action.square
        if aim is None or talent.shape != "line" or talent.cloud == "smoke":
            return [action]
        far = 2 * aim[0] - post[0], 2 * aim[1] - post[1]
        seen = in_sight_of(self._terrain, post) & self._terrain.where(CLEAR) & self._terrain.disc(post, talent.range)
        beyond = [square for square in squares_crossed(aim, far) if square in self._terrain]
        ends = [square for square in beyond if self._terrain.has(seen, square)]
        return [UseTalent(talent.name, square) for square in ends[-1:]] + [action]

    def _from(self, post: Square) -> list[UseTalent]:
        """For a talent with no target: itself, or the best square to put someone on."""
        talent, terrain, situation = self._talent, self._terrain, self._situation
        if talent.aim == "self":
            return [UseTalent(talent.name)]
        taken = terrain.region(unit.square for unit in situation.field.units.values() if unit.on_foot)
        free = terrain.disc(post, talent.range) & terrain.where(CLEAR) & ~taken & ~situation.reserved
        free &= terrain.everywhere if talent.blind else in_sight_of(terrain, post)
        if not talent.send:
            return [UseTalent(talent.name, square) for _, square in self._best(self._unit, free & ~terrain.bit(post))]
        # Friends who have yet to be given their orders may be anywhere by then.
        settled = (
            u for u in situation.others(self._unit) if u.id in situation.orders or u.id not in situation.prompt.units
        )
        near = [friend for friend in settled if friend.on_foot and within(friend.square, post, talent.range)]
        best = [end for u in near[:_MOST_AIMS] for end in self._best(u, free & terrain.disc(u.square, talent.send - 2))]
        return [UseTalent(talent.name, square) for _, square in sorted(best, reverse=True)[:2]]

    def _best(self, friend: Unit, region: Region) -> list[tuple[float, Square]]:
        if not region:
            return []
        ground = self._appraiser.ground(friend)
        best = int(np.where(cells(self._terrain, region), ground, -np.inf).argmax())
        return [(float(ground[best] - ground[cell(self._terrain, friend.square)]), square_of(self._terrain, best))]

    def _priced(self, post: Square, where: Region, actions: list[UseTalent]) -> Iterator[ActionOption]:
        situation, talent, unit = self._situation, self._talent, self._unit
        facing = bearing(post, self._enemies[0].square) if self._enemies else unit.position.facing
        there = replace(unit, position=replace(unit.position, square=post, facing=facing))
        ahead = situation.field.copy()
        ahead.units[unit.id] = there
        for action in actions:
            if action in situation.planned(UseTalent) or action_refusal(ahead, there, action):
                continue
            preview = talent_preview(ahead, there, action)
            value = self._appraiser.worth(there, preview) * situation.profile.talent.use
            lost = {} if talent.marks else points_lost(preview.effects)
            harms = tuple((id, points) for id, points in lost.items() if situation.hostile(ahead.units[id].side))
            reason = (
                tr("Using {talent}", talent=tr(talent.title))
                if action.target is None
                else tr(
                    "Using {talent} on {name}", talent=tr(talent.title), name=figure_name(situation.view, action.target)
                )
            )
            moving = value * (situation.profile.talent.hurried if talent.shots or talent.volley else 1)
            turn = facing if talent.aim == "self" and talent.shield else None
            yield ActionOption(action, reason, (value, moving, moving), where, harms, turn)
