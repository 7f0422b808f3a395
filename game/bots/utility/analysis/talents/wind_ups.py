"""Wind-ups and lanes: where they would catch a unit, and what it is worth to break them."""

import numpy as np

from game.bots.utility.analysis.enemies import KnownEnemy
from game.bots.utility.analysis.goals.specialist_posts import badly_hurt
from game.bots.utility.analysis.maps.arrays import Cells, union
from game.bots.utility.analysis.maps.cover import in_sight_of
from game.bots.utility.analysis.positions.exposure import PositionSurvey, Scores
from game.bots.utility.analysis.situation import Situation
from game.bots.utility.analysis.talents.harm import gain_from, loss_of, points_lost
from game.grid.geometry import METRES_PER_SQUARE, Region, Square
from game.model.copying import replace
from game.model.snapshots import Unit
from game.model.talents import Boss, UseTalent, WindingUp
from game.model.view import View
from game.tactics.preview.talents import lane_shots, mark_preview, talent_preview
from game.tactics.readiness import ready_talents, talents_of
from game.tactics.talents.casts import area_of
from game.tactics.talents.marks import KnownMark, known_mark

_SPARED, _HELD = 0.9, 0.999
"""The most that is taken off the worth of shooting an enemy, and one who would burst over a friend."""


def wind_up_cost(survey: PositionSurvey) -> Scores:
    """What the known wind-ups would cost in each position."""
    situation, parts = survey.situation, list[Scores]()
    for known in situation.marks if situation.talented else ():
        if known.talent.timing != "lane":
            soon = 1.0 if known.mark.turn == situation.view.turn else situation.profile.talent.early
            parts.append((_sights(survey, known) if known.talent.follows else _stripes(survey, known)) * soon)
            parts.append(_hidden_maker(survey, known))
    return _feared(situation, parts)


def lane_cost(survey: PositionSurvey) -> Scores:
    marks = survey.situation.marks if survey.situation.talented else ()
    return _feared(survey.situation, [_lane(survey, known) for known in marks if known.talent.timing == "lane"])


def burst_cost(survey: PositionSurvey) -> Scores:
    """Of being near the enemies who burst as they fall or change phase."""
    wary = survey.situation.talented and survey.situation.skill.answers_talents
    return _feared(survey.situation, [_bursts(survey, foe) for foe in survey.foes if wary])


def _feared(situation: Situation, costs: list[Scores]) -> Scores:
    return sum(costs, 0.0) * -situation.profile.talent.fear


def menace(situation: Situation, enemy: Unit) -> float:
    """What the side gains if this enemy's wind-up or lane is broken, and it does not merely step out of it."""
    winding, weights = enemy.get(WindingUp), situation.profile.talent
    if winding is None or not situation.skill.answers_talents or winding.mark.turn < situation.view.turn:
        return 0.0
    known = known_mark(situation.field, winding.mark, enemy)
    if known.talent.timing == "lane":
        return weights.denial
    effects = mark_preview(situation.field, known).effects
    fixed = [each for each in effects if situation.hostile(each.unit.side) or _has_moved(situation, known, each.unit)]
    sure, whole = -gain_from(situation, fixed), -gain_from(situation, effects)
    waves = weights.denial * (known.talent.waves - winding.mark.wave)
    return max(0.0, sure + (whole - sure) * (weights.sights if known.talent.follows else weights.stripes) + waves)


def set_bounties(situation: Situation, shooter: int) -> None:
    """Raise the worth of each point of damage to specialists, and most to those whose wind-up it may break."""
    if not (situation.talented and situation.skill.answers_talents):
        return
    situation.bounties, weights, found = {}, situation.profile.talent, {}
    spared = dict[int, float]()
    for enemy in (foe.unit for foe in situation.foes if foe.seen and foe.unit.extras.parts):
        talents = [status.talent for status in talents_of(situation.field, enemy) if status.charges != 0]
        bounty = weights.specialist * sum(talent.points for talent in talents) / enemy.health.full
        if any(talent.revive and not talent.charges for talent in talents):
            bounty += situation.worth(enemy) / enemy.health.full
        if winding := enemy.get(WindingUp):
            fragile = situation.field.catalogue.talents[winding.mark.talent].fragile
            needed = enemy.health.full * weights.wound if fragile else situation.points(enemy)
            unbroken = needed / (needed + 2 * situation.booked.get(enemy.id, 0)) if fragile else 1.0
            bounty += menace(situation, enemy) * unbroken * unbroken / max(1, needed)
        for talent in ready_talents(situation.field, enemy, "on-fall"):
            effects = talent_preview(situation.field, enemy, UseTalent(talent.name)).effects
            # A declared order can step clear before its shot. Elsewhere the unit is asked again once it has moved.
            caught = (each for each in effects if each.unit.id != shooter or not situation.book.declares_orders)
            burst = gain_from(situation, caught) / situation.points(enemy)
            bounty = bounty + burst * weights.stripes if burst >= 0 else burst
            if burst < 0 and badly_hurt(enemy):
                spared[enemy.id] = -situation.point_value(enemy) * _HELD
        found[enemy.id] = bounty
    for id, points in _doomed(situation).items():
        enemy = situation.field.units[id]
        found[id] = found.get(id, 0) - situation.point_value(enemy) * weights.stripes * points / situation.points(enemy)
    # A shot at any enemy stays worth something.
    least = {id: -situation.point_value(situation.field.units[id]) * _SPARED for id in found}
    situation.bounties = {id: max(bounty, least[id]) for id, bounty in found.items()} | spared


def _doomed(situation: Situation) -> dict[int, float]:
    """The points that the side's own wind-ups will take off each enemy who stays, so that shots go elsewhere."""
    due = (
        each for each in situation.marks if each.talent.timing == "wind-up" and each.mark.turn == situation.view.turn
    )
    own = (mark_preview(situation.field, each) for each in due if not situation.hostile(each.mark.side))
    lost = points_lost(effect for preview in own for effect in preview.effects)
    return {id: points for id, points in lost.items() if situation.hostile(situation.field.units[id].side)}


def _has_moved(situation: Situation, known: KnownMark, unit: Unit) -> bool:
    """It will have no further chance to move before the mark lands."""
    gone = unit.id in situation.orders or (unit.tempo.gone and unit.id not in situation.prompt.units)
    return not unit.able or unit.get(WindingUp) is not None or (gone and known.mark.turn == situation.view.turn)


def _placed(field: View, unit: Unit, square: Square) -> View:
    ahead = field.copy()
    ahead.units[unit.id] = replace(unit, position=replace(unit.position, square=square))
    return ahead


def _stripes(survey: PositionSurvey, known: KnownMark) -> Scores:
    situation, unit = survey.situation, survey.unit
    region = situation.terrain.region(known.mark.squares) & survey.stands.region
    if not region or (known.user and known.user.id == unit.id):
        return 0.0
    square = unit.square if situation.terrain.has(region, unit.square) else next(situation.terrain.squares(region))
    effects = mark_preview(_placed(situation.field, unit, square), known).effects
    own = [each for each in effects if each.unit.id == unit.id or (each.attack and each.attack.attacker.id == unit.id)]
    return survey.stands.inside(region) * -gain_from(situation, own)


def _sights(survey: PositionSurvey, known: KnownMark) -> Scores:
    """A mark that follows a unit is answered by leaving its maker's line, or by keeping the target company."""
    situation, unit, terrain = survey.situation, survey.unit, survey.situation.terrain
    # Its order, if it has one already, has moved it.
    target = known.target and situation.field.units[known.target.id]
    known = known._replace(target=target)
    talent, own = known.talent, target is not None and target.id == unit.id
    if target is None or situation.hostile(target.side) or not (own or talent.lone):
        return 0.0
    if not own:
        alone = situation.field.copy()
        del alone.units[unit.id]
        saved = -gain_from(situation, mark_preview(alone, known).effects)
        return survey.stands.inside(terrain.disc(target.square, talent.lone)) * -saved
    unanswered = known._replace(user=None, talent=talent.model_copy(update={"lone": 0}))
    effects = mark_preview(situation.field, unanswered).effects
    loss = -gain_from(situation, effects) or situation.profile.talent.lost_turn * situation.worth(unit)
    if known.user and talent.volley:
        loss = max(loss, -gain_from(situation, mark_preview(situation.field, known).effects))
    caught = terrain.everywhere if talent.blind else _in_reach(situation, known)
    if talent.lone:
        caught &= ~union(terrain.disc(friend.square, talent.lone) for friend in situation.others(unit) if friend.able)
    return survey.stands.inside(caught) * loss


def _in_reach(situation: Situation, known: KnownMark) -> Region:
    """The squares that a mark's maker has a line to. If it is out of sight, any enemy with the talent may be it."""
    field, talent = situation.field, known.talent
    makers = [foe for foe in situation.foes if known.user and foe.unit.id == known.user.id]
    makers = makers or [f for f in situation.foes if any(each.talent is talent for each in talents_of(field, f.unit))]
    return union(foe.cover_map.lines & situation.terrain.disc(foe.square, talent.range) for foe in makers)


def _hidden_maker(survey: PositionSurvey, known: KnownMark) -> Scores:
    """An escape or a raising can only be broken, so it pays to get a sight of the place."""
    situation, talent = survey.situation, known.talent
    if known.user or not (talent.escape or talent.revive) or not situation.hostile(known.mark.side):
        return 0.0
    return survey.stands.inside(in_sight_of(situation.terrain, known.mark.square)) * -situation.action.task


def _lane(survey: PositionSurvey, known: KnownMark) -> Scores:
    """Paths keep out of lanes, so this is only for a unit that begins in one: a shot for each step on its way out."""
    situation, unit, stands = survey.situation, survey.unit, survey.stands
    if unit.square not in known.mark.squares or not situation.hostile(known.mark.side):
        return 0.0
    shots = lane_shots(situation.field.copy(), unit)
    points = sum(attack.harm.mean for attack in shots) if shots else unit.health.full * situation.profile.talent.wound
    inside = stands.inside(situation.terrain.region(known.mark.squares))
    steps: Cells = np.sqrt(stands.gaps) / METRES_PER_SQUARE
    way_out = float(steps[~inside].min(initial=steps.max()))
    return situation.loss_value(unit, np.where(inside, steps, np.maximum(way_out - 1, (steps - 1) / 2)) * points)


def _bursts(survey: PositionSurvey, foe: KnownEnemy) -> Scores:
    situation, unit, cost = survey.situation, survey.unit, 0.0
    if not (foe.seen and foe.unit.extras.parts):
        return cost
    talents = ready_talents(situation.field, foe.unit, "on-fall")
    if foe.unit.get(Boss) == Boss(1):
        talents += ready_talents(situation.field, foe.unit, "second-phase")
    parts: list[Scores] = []
    for talent in talents:
        blast = situation.terrain.region(area_of(situation.field, talent, foe.unit, foe.square))
        # It may come closer before it falls.
        margin = talent.radius if talent.timing == "on-fall" and not foe.committed else 0
        fringe = situation.terrain.disc(foe.square, talent.radius + margin) & ~blast if margin else 0
        if (blast | fringe) & survey.stands.region and talent.catches != "friends":
            beside = blast & ~situation.terrain.bit(foe.square)
            square = next(situation.terrain.squares(beside & survey.stands.region or beside), foe.square)
            ahead = _placed(situation.field, unit, square)
            loss = loss_of(situation, unit, talent_preview(ahead, foe.unit, UseTalent(talent.name)).effects)
            parts += [survey.stands.inside(blast) * loss, survey.stands.inside(fringe) * (loss / 2)]
    return sum(parts, cost)
