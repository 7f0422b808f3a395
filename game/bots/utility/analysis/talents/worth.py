"""Worth: what one use of a talent gains, from the previews of its effects. No talent is known here by name."""

from collections.abc import Callable
from math import fsum

from game.bots.cache import cached_property
from game.bots.utility.analysis.enemies import KnownEnemy
from game.bots.utility.analysis.maps.arrays import Cells, cell
from game.bots.utility.analysis.positions.exposure import PositionSurvey
from game.bots.utility.analysis.situation import Situation
from game.bots.utility.analysis.talents.ground import fire_between, fire_on, ground_worth, harm_worth, share_of_fire
from game.bots.utility.analysis.talents.harm import gain_from, loss_of
from game.bots.utility.analysis.talents.wind_ups import menace
from game.content.schema.talents import Talent
from game.grid.geometry import Square, within
from game.grid.lines import squares_crossed
from game.model.copying import replace
from game.model.snapshots import Unit, with_component
from game.model.talents import Shielding, WindingUp
from game.rules.damage import DamageSpec
from game.tactics.combat.demolition import ruin_of
from game.tactics.combat.fire_and_move import is_pinned
from game.tactics.combat.shields import faced_by, is_exposed, shields_over
from game.tactics.preview.talents import TalentPreview, wind_up_danger
from game.tactics.readiness import specialist_of, talents_of
from game.tactics.talents.effect import EffectPreview

_BREAKING = ("pin", "push", "pull")
"""The effects, besides a stun, that end a wind-up and lower a shield."""


class TalentAppraiser:
    """For one unit at one prompt."""

    def __init__(self, survey: PositionSurvey) -> None:
        self._survey, self._situation = survey, survey.situation
        self._weights, self._field = survey.situation.profile.talent, survey.situation.field
        self._grounds: dict[int, Cells] = {}

    def ground(self, friend: Unit) -> Cells:
        if friend.id not in self._grounds:
            self._grounds[friend.id] = ground_worth(self._situation, friend)
        return self._grounds[friend.id]

    def worth(self, user: Unit, preview: TalentPreview) -> float:
        """`user` is as it will stand."""
        situation, weights, talent = self._situation, self._weights, preview.talent
        if talent.escape:
            beaten = user.health.points <= user.health.full * weights.escape
            kind = specialist_of(self._field, user)
            return (
                situation.worth(user)
                * (kind.stamina_factor if kind else 1)
                * (beaten or self._has_lost_its_escort(user))
            )
        if talent.timing == "lane":
            return self._lane(user, preview)
        gain = gain_from(situation, preview.effects, situation.action.friendly_fire)
        gain += fsum(self._breaks(foe, preview) for foe in self._seen.values())
        for each in preview.effects:
            if appraise := _APPRAISALS.get(each.effect):
                gain += appraise(self, user, talent, each)
        if talent.marks:
            moves_off = weights.sights if talent.follows else 1.0 if talent.aim == "fallen" else weights.stripes
            if preview.caught and all(is_pinned(unit) or unit.get(WindingUp) for unit in preview.caught):
                moves_off = (1 + moves_off) / 2
            gain *= moves_off * (1 + (talent.waves - 1) * weights.stripes)
            gain += weights.denial * sum(situation.hostile(unit.side) for unit in preview.caught)
        elif talent.aim == "enemy" and preview.caught and (foe := self._seen.get(preview.caught[0].id)):
            gain *= (1 + situation.chance_to_stay(foe)) / 2
        return gain - weights.charge * situation.thrift * bool(talent.charges)

    def _has_lost_its_escort(self, user: Unit) -> bool:
        """One who is used to a shield falls too quickly without it to wait until it is beaten."""
        guards = (friend for friend in self._friends if friend.id != user.id)
        near = any(within(guard.square, user.square, self._situation.profile.metres.guard) for guard in guards)
        return not near and any(talent.escort for talent in self._talents(user))

    @cached_property
    def _seen(self) -> dict[int, KnownEnemy]:
        return {foe.unit.id: foe for foe in self._situation.foes if foe.seen and foe.unit.on_foot}

    @cached_property
    def _friends(self) -> list[Unit]:
        return [friend for friend in self._field.allied_units if friend.able and friend.on_foot]

    def _turn_of(self, foe: KnownEnemy) -> float:
        """What its best turn of shooting would cost the side."""
        return max((fire_between(self._situation, foe, friend)[1] for friend in self._friends), default=0.0)

    def _breaks(self, foe: KnownEnemy, preview: TalentPreview) -> float:
        own = [each for each in preview.effects if each.unit.id == foe.unit.id]
        chance = max((float(e.chance) for e in own if e.effect in _BREAKING or e.condition == "stunned"), default=0.0)
        if not chance or preview.talent.marks:
            return 0.0
        return chance * (menace(self._situation, foe.unit) + lowering(self._situation, foe.unit))

    def _lane(self, user: Unit, preview: TalentPreview) -> float:
        """Those in it must stand or be shot, and those near it lose a way forward."""
        situation, terrain = self._situation, self._situation.terrain
        shots = gain_from(situation, (each for each in preview.effects if situation.hostile(each.unit.side)))
        lane = terrain.region(preview.squares)
        near = terrain.grow(terrain.grow(lane))
        barred = fsum(foe.sure for foe in situation.foes if terrain.has(near, foe.square))
        crossing = sum((terrain.region(foe.path) & lane).bit_count() for foe in situation.foes)
        return shots * self._weights.lane + self._weights.denial * (barred + min(1, crossing))

    def _moved(self, user: Unit, talent: Talent, each: EffectPreview) -> float:
        situation, unit, end = self._situation, each.unit, each.squares[-1]
        if situation.hostile(unit.side):
            gained = fire_on(situation, unit, end) - fire_on(situation, unit, unit.square)
            floored = self._weights.floored * (each.effect == "push" and not unit.position.prone)
            return harm_worth(situation, unit, gained) * self._weights.follow_up + floored
        if not unit.up:
            raises = any(talent.revive for talent in self._talents(user)) or user.sheet.level("medic")
            return self._weights.lost_turn * bool(raises and unit.unconscious and not within(unit.square, end, 3))
        ground = self.ground(unit)
        gain = float(ground[cell(situation.terrain, end)] - ground[cell(situation.terrain, unit.square)])
        return gain * self._weights.placing + self._marked(unit, unit.square) - self._marked(unit, end)

    def _talents(self, user: Unit) -> list[Talent]:
        return [status.talent for status in talents_of(self._field, user) if status.charges != 0]

    def _marked(self, friend: Unit, square: Square) -> float:
        if not self._situation.marks:
            return 0.0
        there = replace(friend, position=replace(friend.position, square=square))
        return fsum(loss_of(self._situation, friend, each.effects) for each in wind_up_danger(self._field, there))

    def _pinned(self, user: Unit, talent: Talent, each: EffectPreview) -> float:
        foe = self._seen.get(each.unit.id)
        if foe is None or is_pinned(foe.unit):
            return 0.0
        return self._turn_of(foe) * self._weights.pinning + self._situation.action.holding

    def _exposed(self, user: Unit, talent: Talent, each: EffectPreview) -> float:
        situation, enemy = self._situation, each.unit
        if not situation.hostile(enemy.side) or is_exposed(enemy):
            return 0.0
        shields = shields_over(self._field, self._field.units, enemy)
        now = fire_on(situation, enemy, enemy.square) * (1 - max((t.shield for _, t in shields), default=0) / 100)
        bare = fire_on(situation, enemy, enemy.square, bare=True) * (1 + self._weights.exposing)
        return (harm_worth(situation, enemy, bare) - harm_worth(situation, enemy, now)) * self._weights.follow_up

    def _breached(self, user: Unit, talent: Talent, each: EffectPreview) -> float:
        situation, survey = self._situation, self._survey
        if not each.squares:
            return 0.0
        ruins = situation.terrain.changed({square: ruin_of(self._field, square) for square in each.squares})
        gain = situation.action.task * bool({survey.way.barrier, survey.objective.structure} & set(each.squares))
        for foe in self._seen.values():
            if any(within(foe.square, square, 3) for square in each.squares):
                before, after = (fire_on(situation, foe.unit, foe.square, terrain=on) for on in (None, ruins))
                gain += harm_worth(situation, foe.unit, after - before) * self._weights.follow_up
        return gain

    def _clouded(self, user: Unit, talent: Talent, each: EffectPreview) -> float:
        """Smoke is worth the fire that it stops, less the side's own. Flames go on burning those in them."""
        situation, squares, gain = self._situation, set(each.squares), 0.0
        if talent.cloud == "fire":
            burning = DamageSpec(self._field.numbers.care.burning)
            for unit in (unit for unit in self._field.units.values() if unit.up and unit.square in squares):
                loss = harm_worth(situation, unit, situation.hit_points(unit, burning) * talent.turns)
                gain += loss if situation.hostile(unit.side) else -loss * situation.action.friendly_fire
            return gain
        for foe in self._seen.values() if talent.cloud == "smoke" else ():
            for friend in self._friends:
                friend = user if friend.id == user.id else friend
                if len(squares.intersection(squares_crossed(friend.square, foe.square))) > 1:
                    given, taken = fire_between(situation, foe, friend)
                    gain += taken * share_of_fire(situation, foe, friend) - given / len(self._seen)
        return gain * self._weights.screening

    def _shielded(self, user: Unit, talent: Talent, each: EffectPreview) -> float:
        situation, field = self._situation, self._field.copy()
        field.place(with_component(user, Shielding, Shielding(talent.name, field.turn + talent.turns)))
        front, spared = faced_by(field, user, talent), 0.0
        for friend in (field.units[friend.id] for friend in self._friends):
            if any(bearer.id == user.id for bearer, _ in shields_over(field, field.units, friend)):
                foes = (foe for foe in self._seen.values() if situation.terrain.has(front, foe.square))
                spared += fsum(
                    fire_between(situation, f, friend)[1] * share_of_fire(situation, f, friend) for f in foes
                )
        return spared * talent.shield / 100 * self._weights.screening

    def _scanned(self, user: Unit, talent: Talent, each: EffectPreview) -> float:
        """Worth most where an enemy was lost from sight, and something wherever gunfire is heard."""
        view = self._situation.view
        lost = sum(not foe.seen and within(user.square, foe.square, talent.radius) for foe in self._situation.foes)
        return self._weights.scanning * (min(2, lost) + bool(view.gunfire and not self._seen))

    def _seized(self, user: Unit, talent: Talent, each: EffectPreview) -> float:
        return fsum(map(self._turn_of, self._seen.values())) * self._weights.initiative


def lowering(situation: Situation, bearer: Unit) -> float:
    """What the side's shots gain while this enemy's shield is down."""
    field, gains = situation.field, [0.0]
    if not situation.skill.answers_talents or bearer.get(Shielding) is None:
        return 0.0
    for foe in situation.foes:
        for holder, talent in shields_over(field, field.units, foe.unit) if foe.seen else ():
            if holder.id == bearer.id:
                points = fire_on(situation, foe.unit, foe.square) * talent.shield / 100
                gains.append(harm_worth(situation, foe.unit, points))
    return max(gains) * situation.profile.talent.follow_up


_APPRAISALS: dict[str, Callable[[TalentAppraiser, Unit, Talent, EffectPreview], float]] = {
    **dict.fromkeys(("push", "pull", "leap", "send"), TalentAppraiser._moved),
    "pin": TalentAppraiser._pinned,
    "expose": TalentAppraiser._exposed,
    "breach": TalentAppraiser._breached,
    "cloud": TalentAppraiser._clouded,
    "shield": TalentAppraiser._shielded,
    "scan": TalentAppraiser._scanned,
    "seize": TalentAppraiser._seized,
}
"""For the effects whose worth is more than the harm and healing in their preview."""
