"""Pins: who will be pinned when the shots of this turn are fired."""

from game.bots.utility.analysis.enemies import KnownEnemy
from game.bots.utility.analysis.estimates import mean_damage
from game.bots.utility.analysis.situation import Situation
from game.model.pinning import Suppress
from game.model.snapshots import Unit
from game.tactics.actions.suppress import centre_of
from game.tactics.combat.fire_and_move import is_pinned
from game.tactics.combat.pinning import breaking_cover, gunner_of, pinned_around


def planned_pins(situation: Situation) -> set[int]:
    """The enemies whom the side's orders so far will pin."""
    field = situation.field
    return {
        victim.id
        for order in situation.orders.values()
        if isinstance(action := order.action, Suppress) and action.weapon
        for victim in pinned_around(field, field.units[order.unit], action.weapon, centre_of(field, action))
    }


def fires_pinned(situation: Situation, foe: KnownEnemy, unit: Unit) -> bool:
    """Whether an enemy will shoot badly, whatever this unit does."""
    if situation.book.declares_orders and not foe.answers:
        # This side acts first, so last turn's pins will have ended and this turn's begun.
        return foe.unit.id in planned_pins(situation)
    by = gunner_of(situation.field, foe.unit)
    return is_pinned(foe.unit) and not (by and by.gunner == unit.id)


def price_of_moving(situation: Situation, unit: Unit) -> float:
    """The points that a pinned unit can expect to lose by leaving its square."""
    if not is_pinned(unit):
        return 0.0
    if burst := breaking_cover(situation.field, unit):
        return mean_damage(situation.field, unit, burst.trial.faces, burst.blow, unit.health.points)
    return unit.health.full * situation.place.unseen_gunner
