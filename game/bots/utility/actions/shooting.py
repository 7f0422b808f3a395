"""Shooting options: the best target, weapon and fire mode where a unit stands."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import partial
from itertools import permutations
from math import fsum, sqrt
from typing import NamedTuple

from game.bots.utility.analysis.enemies import KnownEnemy, tie_break_order
from game.bots.utility.analysis.estimates import ROW, STILL, Gun, accuracy, mean_damage
from game.bots.utility.analysis.goals.objectives import enemy_start
from game.bots.utility.analysis.maps.arrays import COVERS, HARD, cell
from game.bots.utility.analysis.positions.exposure import PositionSurvey
from game.bots.utility.analysis.positions.shields import past_shields
from game.bots.utility.analysis.situation import Harms, Situation
from game.grid.geometry import Direction, Square, bearing, in_front, metres_squared, steps_apart
from game.language import mark, tr
from game.model.components import HeldShots
from game.model.orders import Cover, Fire, Watch
from game.model.snapshots import Unit, Vehicle
from game.rules.damage import DamageSpec
from game.rules.rolls import RollTable
from game.tactics.combat.attacks import Attack
from game.tactics.combat.bursts import burst_group
from game.tactics.combat.fire_and_move import pinned_target_shifts
from game.tactics.combat.shots import fired_on_at_will, ranged_attack
from game.tactics.combat.weapons import ammo_available, is_mounted, is_only_shot, shot_cost, shots_allowed
from game.tactics.line_of_sight import field_of_view
from game.tactics.preview.orders import fire_preview
from game.tactics.readiness import bursts_on_falling
from game.words.log.events import direction_name

_AIMED = HeldShots((), aimed=True)


class FireOption(NamedTuple):
    value: float
    action: Fire | Watch | Cover
    reason: Callable[[], str]
    """Worded only for the one that is chosen."""
    harms: Harms = ()
    facing: Direction | None = None


def fire_options(survey: PositionSurvey, unit: Unit, still: bool) -> list[FireOption]:
    """Best first. `unit` is as it will stand, and `still` says that it has its whole turn for this."""
    if unit.conduct.jammed or unit.conduct.spent:
        return []
    found: list[FireOption] = []
    scorers: list[_GunScorer] = []
    for foe, gun in _likely_targets(survey, unit):
        attack = ranged_attack(survey.situation.field, unit, foe.target, gun.arm)
        if isinstance(attack, Attack):
            scorers.append(_GunScorer(survey, unit, foe, gun, attack))
            found += scorers[-1].volleys(still)
    if survey.situation.skill.finesse:
        found += filter(None, (first.split_with(second) for first, second in permutations(scorers, 2)))
        hedging = still or survey.situation.talented
        found = [_hedged(survey, unit, volley, still) for volley in found] if hedging else found
    found = sorted((volley for volley in found if volley.value > 0), key=lambda volley: -volley.value)
    return sorted([*found[:2], *_waiting(survey, unit, still, bool(found))], key=lambda volley: -volley.value)


def _hedged(survey: PositionSurvey, unit: Unit, volley: FireOption, still: bool) -> FireOption:
    """An enemy who declares later steps away from a shot named at it, so with others about it fires at will.

    One who bursts may bring that shot to a friend's side, where fire at will is held.
    """
    action = volley.action
    if not isinstance(action, Fire) or action.burst or action.aimed or action.second or action.power or unit.aboard:
        return volley
    target = next(foe for foe in survey.foes if foe.target.id == action.targets[0])
    facing = bearing(unit.square, target.square)
    ahead = [foe for foe in survey.foes if foe.answers and in_front(unit.square, facing, foe.square)]
    skill = survey.situation.skill
    evades = still and (len(ahead) > 1 or (skill.hedges and len(action.targets) > 1))
    worthwhile = evades or (skill.answers_talents and bursts_on_falling(survey.situation.field, target.unit))
    if not (target.answers and worthwhile and fired_on_at_will(survey.situation.field, target.target)):
        return volley
    return volley._replace(
        action=Watch(action.weapon),
        reason=lambda: tr("Firing at will, since {name} may move first", name=target.name),
        facing=facing,
    )


def rough_shot_value(
    survey: PositionSurvey, gun: Gun, foe: KnownEnemy, gap: int, cover: int, pace: int, own_pace: int = STILL
) -> float:
    band = bisect_left(gun.limits, sqrt(gap))
    if foe.unit.extras.parts:
        gun = gun.shifted(pinned_target_shifts(survey.situation.field, foe.target))
    share = accuracy(survey.situation.book, gun, own_pace).item(ROW * pace + COVERS * band + cover)
    return volley_value(survey, gun, foe, share)


def volley_value(survey: PositionSurvey, gun: Gun, foe: KnownEnemy, share: float) -> float:
    """The worth of a volley that deals this share of full hits."""
    situation = survey.situation
    points, left = share * survey.volley_points(gun, foe), situation.points_left(foe.target)
    return points * left / sqrt(points * points + left * left) * situation.point_value(foe.target)


def _likely_targets(survey: PositionSurvey, unit: Unit) -> list[tuple[KnownEnemy, Gun]]:
    terrain, guns = survey.situation.terrain, [gun for gun in survey.guns if gun.shots]
    ranked, here = [], survey.situation.anchor(unit)
    for foe in survey.foes if guns else ():
        if foe.seen and (unit.aboard or foe.unit.aboard or terrain.has(foe.cover_map.lines, here)):
            cover = foe.cover_map.own_cover.item(cell(terrain, here)) or HARD
            gap = metres_squared(here, foe.square)
            engaged = foe.unit.tempo.foe == unit.id or unit.tempo.foe == foe.unit.id
            share = past_shields(survey.situation, unit, foe.target)
            for gun in guns:
                ranked.append((engaged + rough_shot_value(survey, gun, foe, gap, cover, foe.pace) * share, foe, gun))
    ranked.sort(key=lambda entry: -entry[0])
    skill = survey.situation.skill
    return [
        (foe, gun) for value, foe, gun in ranked[: skill.targets_weighed] if value >= skill.close_call * ranked[0][0]
    ]


class _GunScorer:
    """Scores each fire mode of one gun at one enemy."""

    def __init__(self, survey: PositionSurvey, unit: Unit, foe: KnownEnemy, gun: Gun, attack: Attack) -> None:
        self.survey, self.situation, self.field = survey, survey.situation, survey.situation.field
        self.unit, self.foe, self.gun, self.attack = unit, foe, gun, attack
        self.faces = attack.trial.faces
        self._friends_in_crowd = [
            self.field.units[id] for id in attack.crowd if not self.situation.hostile(self.field.units[id].side)
        ]

    def volleys(self, still: bool) -> Iterator[FireOption]:
        gun, situation = self.gun, self.situation
        plain = self._at_power(gun.arm.power)
        if plain:
            yield plain
        if situation.skill.finesse:
            yield from self._two_weapons()
        if self.unit.conduct.fired:
            return
        special = [*self._bursts()]
        if situation.skill.finesse:
            special += [*self._other_settings(), *(self._aimed() if still else ())]
        # The turn's only shot costs whatever further volleys the unit's actions would have allowed.
        repeats = 0 if is_only_shot(self.field, gun.arm, 0) else situation.prompt.allowance.actions - 1
        forgone = plain.value * repeats if plain else 0
        for volley in special:
            yield volley._replace(value=volley.value - forgone) if forgone else volley

    def _points(self, foe: KnownEnemy, faces: RollTable, blow: DamageSpec) -> float:
        """What one shot is expected to take off."""
        mark, situation = foe.target, self.situation
        chance = faces.percent / 100
        if isinstance(mark, Vehicle):
            return chance * self.survey.volley_points(self.gun, foe) / self.gun.shots
        if self.gun.weapon.anti_vehicle:
            return chance * mark.health.points
        damage = mean_damage(self.field, mark, faces, blow, mark.health.points)
        return damage * past_shields(situation, self.unit, mark) + chance * situation.effect_points(mark, blow.source)

    def _total(self, foe: KnownEnemy, points: float, shots: int) -> float:
        """Later shots may find the target already down."""
        whole = self.situation.points(foe.target)
        total = 0.0
        for _ in range(shots):
            spent = total / whole
            total += points * max(0.0, 1 - spent * spent)
        return min(total, self.situation.points_left(foe.target))

    def _priced(
        self,
        action: Fire,
        manner: str,
        faces: RollTable,
        harms: list[tuple[KnownEnemy, float]],
        drawn: int,
        **places: object,
    ) -> FireOption:
        situation, weights, arm, weapon = self.situation, self.situation.action, self.gun.arm, self.gun.weapon
        value = weights.fire * fsum([points * situation.point_value(foe.target) for foe, points in harms])
        if drawn:
            stock = ammo_available(self.field, self.unit, arm)
            cost = weights.ammunition / (stock + arm.clips * weapon.clip) + weights.reloading / max(stock, weapon.clip)
            # Saving ammunition picks between shots, but never rules out the only one that could hurt.
            value = max(value - drawn * cost, value * (1 - situation.thrift) / 2)
        if self._friends_in_crowd:
            value -= self._strays(action, faces)
        booked = tuple([(foe.target.id, points) for foe, points in harms])
        return FireOption(value, action, partial(self._reason, manner, places), booked)

    def _reason(self, manner: str, places: dict[str, object]) -> str:
        return tr(manner, name=self.foe.name, weapon=tr(self.gun.weapon.title), **places)

    def _strays(self, action: Fire, faces: RollTable) -> float:
        """What misses may cost the friends in a crowd."""
        situation = self.situation
        blow, odds = self.attack.blow._replace(power=action.power or self.gun.arm.power), situation.book.worst_odds
        costs = [
            mean_damage(self.field, friend, odds, blow, friend.health.points) * situation.point_value(friend)
            for friend in self._friends_in_crowd
        ]
        misses = len(action.targets) * (1 - faces.percent / 100)
        return fsum(costs) / len(self.attack.crowd) * misses * situation.action.friendly_fire

    def _fire(self, shots: int, power: int = 0, aimed: bool = False, second: str = "") -> Fire:
        # Shots at a mover whose way is known are kept until the odds are as good as at its end.
        least = self.faces.percent if self.foe.start else 0
        return Fire((self.foe.target.id,) * shots, self.gun.arm.name, power, False, aimed, second, least=least)

    def _at_power(self, power: int) -> FireOption | None:
        arm, changed = self.gun.arm, 0 if power == self.gun.arm.power else power
        shots = shots_allowed(self.field, self.unit, arm, changed)
        if not shots or (self.unit.conduct.fired and is_only_shot(self.field, arm, changed)):
            return None
        points = self._total(self.foe, self._points(self.foe, self.faces, DamageSpec(arm.name, power)), shots)
        manner = (
            mark("Firing on setting {power} at {name} with the {weapon}")
            if changed
            else mark("Firing at {name} with the {weapon}")
        )
        drawn = shots * shot_cost(self.field, self.gun.weapon, power)
        return self._priced(self._fire(shots, changed), manner, self.faces, [(self.foe, points)], drawn, power=power)

    def split_with(self, other: "_GunScorer") -> FireOption | None:
        """As many shots as should finish this enemy, and the rest at another."""
        gun, here = self.gun, self.situation.anchor(self.unit)
        if gun.shots < 2 or other.gun is not gun or other.foe.target.id == self.foe.target.id:
            return None
        if not (each := self._points(self.foe, self.faces, self.attack.blow)):
            return None
        shots = max(1, round(self.situation.points_left(self.foe.target) / each))
        if shots >= gun.shots or not in_front(here, bearing(here, self.foe.square), other.foe.square):
            return None
        rest = other._total(other.foe, other._points(other.foe, other.faces, other.attack.blow), gun.shots - shots)
        harms = [(self.foe, self._total(self.foe, each, shots)), (other.foe, rest)]
        action = Fire((self.foe.target.id,) * shots + (other.foe.target.id,) * (gun.shots - shots), gun.arm.name)
        drawn = gun.shots * shot_cost(self.field, gun.weapon, gun.arm.power)
        manner = mark("Splitting fire between {other} and {name} with the {weapon}")
        return self._priced(action, manner, self.faces, harms, drawn, other=other.foe.name)

    def _other_settings(self) -> Iterator[FireOption]:
        arm, weapon = self.gun.arm, self.gun.weapon
        most = min(weapon.settings, ammo_available(self.field, self.unit, arm) // weapon.draw)
        for power in sorted({most, most * 2 // 3, most * 2 // 5} - {0, arm.power}):
            if volley := self._at_power(power):
                yield volley

    def _aimed(self) -> Iterator[FireOption]:
        arm = self.gun.arm
        attack = ranged_attack(self.field, self.unit, self.foe.target, arm, _AIMED)
        if isinstance(attack, Attack):
            faces = attack.trial.faces
            harms = [(self.foe, self._total(self.foe, self._points(self.foe, faces, attack.blow), 1))]
            drawn = shot_cost(self.field, self.gun.weapon, arm.power)
            manner = mark("Taking careful aim at {name} with the {weapon}")
            yield self._priced(self._fire(1, aimed=True), manner, faces, harms, drawn)

    def _two_weapons(self) -> Iterator[FireOption]:
        unit, gun = self.unit, self.gun
        pistols = [other.arm.name for other in self.survey.guns if other.shots and other.weapon.hands == 1]
        if gun.arm.name not in pistols or is_mounted(self.field, unit, gun.arm.name):
            return
        for name in pistols:
            if name != gun.arm.name or sum(arm.name == name for arm in unit.kit.arms) > 1:
                action = self._fire(gun.shots, second=name)
                if attacks := fire_preview(self.field, unit, action):
                    points = fsum(self._points(self.foe, each.trial.faces, each.blow) for each in attacks)
                    harms = [(self.foe, self._total(self.foe, points / len(attacks), len(attacks)))]
                    manner = mark("Firing both guns at {name} with the {weapon}")
                    yield self._priced(action, manner, attacks[0].trial.faces, harms, len(attacks))

    def _bursts(self) -> Iterator[FireOption]:
        field, unit, arm, first = self.field, self.unit, self.gun.arm, self.foe
        if not self.gun.weapon.bursts or not shots_allowed(field, unit, arm, burst=True):
            return
        here = self.situation.anchor(unit)
        facing = bearing(here, first.square)
        near = {first.target.id: first}
        for foe in self.survey.foes:
            fits = foe.seen and foe.target is foe.unit and field.terrain.has(foe.cover_map.lines, here)
            if fits and in_front(here, facing, foe.square):
                near.setdefault(foe.target.id, foe)
        group = [near[target.id] for target in burst_group(field, unit, [foe.target for foe in near.values()])]
        drawn = shot_cost(field, self.gun.weapon, arm.power, burst=True)
        for foes in [group[:1], group][: len(group)]:
            action, faces = Fire(tuple(foe.target.id for foe in foes), arm.name, burst=True), self.faces
            if len(foes) > 1:
                attacks = fire_preview(field, unit, action)
                if len(attacks) < len(foes):
                    continue
                faces = attacks[0].trial.faces
            blow = DamageSpec(arm.name, arm.power, len(foes))
            harms = [(foe, self._total(foe, self._points(foe, faces, blow), 1)) for foe in foes]
            manner = mark("Firing a burst at {name} with the {weapon}")
            yield self._priced(action, manner, faces, harms, drawn)


def _waiting(survey: PositionSurvey, unit: Unit, still: bool, engaged: bool) -> Iterator[FireOption]:
    """Overwatch for enemies who will, or may, come into view."""
    situation, loaded = survey.situation, [gun for gun in survey.guns if gun.shots]
    if not loaded:
        return
    gun = max(loaded, key=lambda gun: is_mounted(situation.field, unit, gun.arm.name))
    covers = still and situation.skill.finesse and gun.shots > 1 and not unit.aboard
    expected = _expected(situation, situation.anchor(unit))
    if covers and not engaged and (gap := _approach(situation, unit, expected)):
        yield FireOption(
            2 * situation.action.watch, Cover(gap, gun.arm.name), lambda: tr("Covering the enemy's way in")
        )
    facing = bearing(situation.anchor(unit), expected)
    stalled = engaged and situation.thrift < situation.place.patience
    yield FireOption(
        0.0 if stalled else situation.action.watch,
        Watch(gun.arm.name),
        lambda: tr("Watching to the {way}", way=direction_name(facing)),
        facing=facing,
    )


def _expected(situation: Situation, here: Square) -> Square:
    """Where trouble is most likely to come from."""
    if situation.foes:
        return min(situation.foes, key=lambda foe: metres_squared(here, foe.square) / foe.sure).square
    if situation.view.gunfire:
        dx, dy = situation.view.gunfire[-1].towards.step
        return here[0] + dx, here[1] + dy
    return enemy_start(situation, here)


def _approach(situation: Situation, unit: Unit, source: Square) -> Square | None:
    """The doorway or corner by which a lost enemy must first come into view, if there is only one nearby."""
    terrain = situation.terrain
    if not situation.foes or terrain.has(seen := field_of_view(situation.field, unit), source):
        return None
    ground = terrain.disc(source, situation.profile.metres.hunt) & ~terrain.opaque
    hidden = terrain.flood(terrain.bit(source), ground & ~seen)
    edge = tie_break_order(situation.view, terrain.squares(terrain.orthogonal_neighbours(hidden) & seen & ground))
    return next((centre for centre in edge if all(steps_apart(centre, square) <= 1 for square in edge)), None)
