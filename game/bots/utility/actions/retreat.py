"""Ducking back after an attack, when the enemy's declared fire would cost more than the worse aim."""

from game.bots.utility.analysis.maps.arrays import cell
from game.bots.utility.analysis.positions.exposure import PositionSurvey
from game.bots.utility.analysis.situation import ChosenOrder
from game.language import tr
from game.model.copying import replace
from game.model.orders import Fire, IllegalOrder, Launch, Throw, Watch
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.combat.shots import faces_towards, volley
from game.tactics.combat.weapons import held_shots_for
from game.tactics.forecast import apply_movement
from game.tactics.movement.retreat import metres_left, retreat_to_hiding
from game.tactics.movement.walking import after_move
from game.tactics.preview.danger import retreat_danger


def with_retreat(survey: PositionSurvey, choice: ChosenOrder) -> ChosenOrder:
    """The same choice, with a step out of sight after its attack if that pays."""
    situation, order = survey.situation, choice.order
    attacking = isinstance(order.action, Fire | Throw | Launch)
    if not (situation.place.ducking and situation.book.declares_orders and attacking):
        return choice
    try:
        metres = metres_left(situation.field, survey.unit, order)
    except IllegalOrder:
        return choice
    field = situation.field.copy()
    apply_movement(field, order)
    unit, goal = field.units[order.unit], survey.objective.region
    if not (exposed := _declared_fire(field, unit) + _next_turn_fire(survey, unit)):
        return choice
    avoid = situation.reserved | (~goal if survey.objective.prize and field.terrain.has(goal, unit.square) else 0)
    for region, _ in situation.perils:
        avoid |= region
    retreat = retreat_to_hiding(field, unit, metres, field.enemies, avoid)
    if retreat is None:
        return choice
    ducking = replace(order, retreat=retreat)
    dealt = sum(points * situation.point_value(mark) for id, points in choice.harms if (mark := field.figure(id)))
    # It must walk out again for its next shot; and one who would have stood still spoils this shot too.
    lost = dealt * situation.place.ducking_cost * (1 if order.move else 2)
    price = situation.point_value(unit) * situation.place.ducking
    if (spared := exposed - _declared_fire(field, after_move(field, unit, retreat))) * price <= lost:
        return choice
    drawn = sum(a.harm.hundredths for step in retreat_danger(situation.view, ducking) for a in step.attacks) / 100
    if (spared - drawn) * price <= lost or not situation.allows(ducking):
        return choice
    return choice._replace(order=ducking, reason=tr("{reason}, then ducking out of sight", reason=choice.reason))


def _next_turn_fire(survey: PositionSurvey, unit: Unit) -> float:
    """With the initiative lost it cannot duck this turn's fire, but it can begin the next turn out of sight."""
    situation = survey.situation
    if not any(foe.answers for foe in survey.foes):
        return 0.0
    there = survey.later[survey.stands.cells == cell(situation.terrain, unit.square)]
    return float(there.max(initial=0.0)) * situation.place.later_danger


def _declared_fire(field: View, unit: Unit) -> float:
    """The points that the unit can expect to lose to enemies who have declared, and so attack after it."""
    hundredths = 0.0
    for enemy in field.enemies:
        action = field.declared[enemy.id].order.action if enemy.id in field.declared else None
        if isinstance(action, Fire | Watch):
            ready = held_shots_for(field, enemy, action)
            for held in ready.shots:
                if unit.id in held.targets or (not held.targets and faces_towards(field, enemy, unit)):
                    hundredths += sum(attack.harm.hundredths for attack in volley(field, enemy, held, ready, [unit]))
    return hundredths / 100
