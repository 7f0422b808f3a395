"""Held fire: notes why each watcher lets an enemy be, and tells its team if it has not fired in the end.

A cause is read from that side's own view, about an enemy that the watcher sees, so it gives nothing away.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from game.battle.effects.weapons import visible_enemies
from game.battle.world import World
from game.model.components import HeldShots
from game.model.events import REFEREE, Notice, PhaseBegan, Shot, Struck, audience_of
from game.model.failures import FailureCause, OrderFailed
from game.model.orders import Order, Watch
from game.model.refusals import Refusal
from game.model.snapshots import Figure, Unit
from game.model.talents import Mark, TalentUsed, UseTalent
from game.tactics.combat.held_fire import incapacity, why_held
from game.tactics.combat.shots import faces_towards, fired_on_at_will
from game.tactics.line_of_sight import distance_squared


@dataclass(slots=True)
class HeldFire:
    """A watcher's latest reason. None outlasts a prompt, so the journal needs none."""

    target: int | None
    cause: FailureCause
    reason: Refusal | str = ""


def note_step(world: World, id: int, mover: int) -> None:
    """A unit has seen a step, and has not fired at it."""
    ready, figure = world.entities.get(id, HeldShots), world.figure(mover)
    if ready is None or figure is None or ready.shots[0].targets:
        return
    unit, riders = world.units[id], [figure] if isinstance(figure, Unit) else world.crew(mover)
    if any(rider.up and world.hostile(rider.side, unit.side) for rider in riders):
        _note(world, unit, ready, figure, moving=True)


def note_attack(world: World, id: int) -> None:
    """As a watcher's own moment to attack comes. The nearest enemy in front has the most telling reason."""
    unit = world.units[id]

    def rank(enemy: Figure) -> tuple[bool, bool, int]:
        lesser = not fired_on_at_will(world, enemy), not faces_towards(world, unit, enemy)
        return *lesser, distance_squared(world, unit, enemy)

    if unit.readiness and (enemies := visible_enemies(world, unit)):
        _note(world, unit, unit.readiness, min(enemies, key=rank), moving=False)
    elif not unit.readiness and not world.entities.get(id, HeldFire):
        world.entities.put(id, HeldFire(None, incapacity(unit) or "disarmed"))


def _note(world: World, unit: Unit, ready: HeldShots, enemy: Figure, moving: bool) -> None:
    view = world.views[unit.side]
    if (known := view.figure(enemy.id)) is not None:
        world.entities.put(
            unit.id, HeldFire(enemy.id, *(why_held(view, unit, ready, known, moving) or ("no-shot", "")))
        )


def report(world: World, watchers: Iterable[int], since: int) -> None:
    """For each watcher who has not fired since that position in the journal, though it saw an enemy or one attacked."""
    if not (units := [world.units[id] for id in watchers if id in world.units and not world.units[id].departed]):
        return
    entries = world.journal.entries[since:]
    attacks = [(audience, e) for audience, e in entries if isinstance(e, Shot | Struck)]
    fired = {event.attacker for audience, event in attacks if audience & REFEREE}
    excused = {event.subject for _, event in entries if isinstance(event, Notice) and event.detail == "no-shot"}
    told = {(event.order.unit, event.cause) for _, event in world.journal.latest((OrderFailed,), PhaseBegan)}
    for unit in units:
        if unit.id in fired or unit.id in excused or unit.conduct.jammed:
            continue
        seen = (event for audience, event in attacks if audience & audience_of(unit.side))
        held = world.entities.get(unit.id, HeldFire) or _unanswered(world, unit, seen)
        if held and (unit.id, held.cause) not in told:
            failure = OrderFailed(Order(unit.id, action=Watch()), held.cause, held.target, reason=held.reason)
            tell_failure(world, unit, failure)


def report_lane(world: World, unit: Unit, lane: Mark) -> None:
    """As a lane closes, if its maker has not fired since marking it."""
    events = (entry.event for entry in reversed(world.journal.entries) if entry.audience & REFEREE)
    own = (event for event in events if isinstance(event, Shot | TalentUsed) and event.attacker == unit.id)
    last = next((event for event in own if isinstance(event, Shot) or event.stage == "marked"), None)
    if not isinstance(last, Shot):
        tell_failure(world, unit, OrderFailed(Order(unit.id, action=UseTalent(lane.talent)), "empty-lane"))


def tell_failure(world: World, unit: Unit, failure: OrderFailed) -> None:
    world.journal.tell(REFEREE | sum(map(audience_of, world.allies_of(unit.side))), failure)


def _unanswered(world: World, unit: Unit, attacks: Iterable[Shot | Struck]) -> HeldFire | None:
    """Why a watcher that had no enemy to consider did nothing about the first attack on its team."""
    view = world.views[unit.side]
    for attack in attacks:
        victim, attacker = view.known(attack.target), view.known(attack.attacker)
        if victim is None or victim.side is None or view.hostile(unit.side, victim.side):
            continue
        if attacker is None or view.hostile(unit.side, attacker.side):
            seen = any(enemy.id == attack.attacker for enemy in visible_enemies(world, unit))
            return HeldFire(attack.attacker, "no-step" if seen else "attacker-unseen")
    return None
