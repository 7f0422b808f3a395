"""Pinning options: fire that spoils the enemy's shots, and holds it where it is for the flankers."""

from collections.abc import Iterator
from math import fsum

from game.bots.utility.actions.registry import proposes
from game.bots.utility.analysis.enemies import KnownEnemy
from game.bots.utility.analysis.estimates import STILL, Gun, accuracy, mean_damage
from game.bots.utility.analysis.maps.arrays import COVERS, OPEN
from game.bots.utility.analysis.positions.exposure import PositionSurvey
from game.bots.utility.analysis.positions.pins import planned_pins
from game.bots.utility.analysis.situation import ActionOption, Situation
from game.bots.utility.analysis.talents.wind_ups import menace
from game.bots.utility.analysis.talents.worth import lowering
from game.grid.geometry import Square, metres_squared, steps_apart
from game.language import listed, tr
from game.model.pinning import Suppress
from game.rules.damage import DamageSpec
from game.tactics.combat.attacks import Attack
from game.tactics.combat.fire_and_move import crossfire_degrees, in_force, is_pinned, pin_clings, threatens, well_apart
from game.tactics.combat.pinning import gunner_of
from game.tactics.combat.weapons import GunOrder, ammo_available
from game.tactics.preview.pinning import best_shot_before_and_after


@proposes
def pinning_options(survey: PositionSurvey) -> Iterator[ActionOption]:
    situation, unit, field = survey.situation, survey.unit, survey.situation.field
    if not (situation.skill.pins and in_force(field)) or unit.conduct.fired or unit.aboard or situation.quiet:
        return
    numbers = field.numbers.fire_and_move
    automatics = (gun for gun in survey.guns if gun.weapon.bursts)
    gun = next((gun for gun in automatics if ammo_available(field, unit, gun.arm) >= numbers.pin_rounds), None)
    if gun is None or pin_clings(unit):
        return
    free = [foe for foe in survey.foes if foe.seen and foe.unit.on_foot and foe.unit.able and _free(survey, foe)]
    worth = {foe.unit.id: _worth(survey, gun, foe) + _opening(survey, foe) for foe in free}
    for foe in free:
        near = [other for other in free if steps_apart(other.square, foe.square) <= numbers.pin_spread]
        where = foe.cover_map.lines & situation.terrain.disc(foe.square, gun.limits[-1])
        if is_pinned(unit):
            where &= ~situation.terrain.bit(unit.square)
        for caught in [[foe], near][: len(near)]:
            for other in caught:
                where &= other.cover_map.lines
            value = fsum(worth[other.unit.id] for other in caught) - _ammunition(survey, gun)
            # It ends the go, so standing still it costs the volleys of the later actions too.
            forgone = float(survey.shot[0]) * (situation.prompt.allowance.actions - 1)
            reason = tr("Pinning {names}", names=listed(other.name for other in caught))
            action = Suppress(foe.square, foe.unit.id, gun.arm.name)
            moving = value * (situation.action.moving_pin if foe.answers else 1)
            yield ActionOption(action, reason, (value - forgone, moving, moving), where)


def _free(survey: PositionSurvey, foe: KnownEnemy) -> bool:
    """Whether no friend will keep it pinned."""
    situation = survey.situation
    if situation.book.declares_orders:
        return foe.unit.id not in planned_pins(situation)
    by = gunner_of(situation.field, foe.unit)
    return not is_pinned(foe.unit) or (by is not None and by.gunner == survey.unit.id)


def _worth(survey: PositionSurvey, gun: Gun, foe: KnownEnemy) -> float:
    """What its shots lose, and what it is worth to hold it still and to stop its own pinning."""
    situation = survey.situation
    order = foe.order if foe.committed else None
    holds_fire = order and (order.move or order.action) and not isinstance(order.action, GunOrder)
    shots = None if holds_fire else best_shot_before_and_after(situation.field, foe.unit)
    volleys = situation.book.allowance(foe.unit.sheet).actions * (foe.gun.shots if foe.gun else 0)
    spoilt = (_harm(situation, shots[0], volleys) - _harm(situation, shots[1], volleys)) if shots else 0.0
    freed = sum(
        bool((by := gunner_of(situation.field, friend)) and by.gunner == foe.unit.id)
        for friend in situation.field.allied_units
    )
    weights = situation.action
    if foe.answers:
        # It is pinned before it moves, so it stays or draws the burst.
        spoilt += (1 - weights.stays_pinned) * _burst(survey, gun, foe)
    if situation.book.declares_orders:
        # The shots that friends have for it already will hit more often.
        spoilt += weights.easier * situation.booked.get(foe.unit.id, 0) * situation.point_value(foe.unit)
    standing = situation.points_left(foe.unit) / situation.points(foe.unit)
    broken = menace(situation, foe.unit) + lowering(situation, foe.unit) if situation.talented else 0.0
    return standing * (spoilt * weights.pin + weights.holding * (1 + freed) + broken)


def _burst(survey: PositionSurvey, gun: Gun, foe: KnownEnemy) -> float:
    """What the burst at an enemy who breaks cover is worth, at about the present range."""
    situation, gap = survey.situation, metres_squared(survey.square, foe.square)
    band = sum(gap > limit * limit for limit in gun.limits[:-1])
    steady = gun.shifted(situation.field.numbers.fire_and_move.pinned_target_shifts)
    share = float(accuracy(situation.book, steady, STILL)[COVERS * band + OPEN])
    points = share * situation.hit_points(foe.unit, DamageSpec(gun.arm.name, gun.arm.power, 1))
    return min(points, situation.points_left(foe.unit)) * situation.point_value(foe.unit)


def _opening(survey: PositionSurvey, foe: KnownEnemy) -> float:
    """What the friends who have yet to shoot gain from the narrower crossfire that will do on a pinned enemy."""
    situation, field = survey.situation, survey.situation.field
    arms = [friend for friend in situation.others(survey.unit) if threatens(field, friend, foe.unit)]
    posts = [survey.square, *(friend.square for friend in arms)]
    gains = [
        survey.crossfire_gain(friend, foe)
        * situation.book.allowance(friend.sheet).actions
        * (1.0 if _crosses(foe, friend.square, posts, crossfire_degrees(field, True)) else situation.action.going_round)
        for friend in arms
        if friend.id not in situation.orders
        and not _crosses(foe, friend.square, posts, crossfire_degrees(field, False))
    ]
    whole = situation.points_left(foe.unit) * situation.point_value(foe.unit)
    return min(fsum(gains), whole) * situation.action.opening * situation.chance_to_stay(foe)


def _crosses(foe: KnownEnemy, square: Square, posts: list[Square], degrees: int) -> bool:
    return any(well_apart(foe.square, square, post, degrees) for post in posts)


def _harm(situation: Situation, shot: Attack, count: int) -> float:
    target = situation.field.units[shot.target.id]
    points = count * mean_damage(situation.field, target, shot.trial.faces, shot.blow, target.health.points)
    return min(points, target.health.points) * situation.point_value(target)


def _ammunition(survey: PositionSurvey, gun: Gun) -> float:
    weights, field = survey.situation.action, survey.situation.field
    stock = ammo_available(field, survey.unit, gun.arm)
    each = weights.ammunition / (stock + gun.arm.clips * gun.weapon.clip) + weights.reloading / max(
        stock, gun.weapon.clip
    )
    return each * field.numbers.fire_and_move.pin_rounds
