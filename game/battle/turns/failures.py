"""Failed orders: tells a team which of its orders did not happen, and why.

A cause is read from that side's own view, so it gives nothing away.
"""

from collections.abc import Iterator

from game.battle.effects.held_fire import tell_failure
from game.battle.world import World
from game.model.events import (
    REFEREE,
    Event,
    Notice,
    Prompted,
    Shot,
    Struck,
)
from game.model.failures import FailureCause, OrderFailed
from game.model.orders import Action, Cover, Drive, Fire, IllegalOrder, Move, Movement, Order, Strike, Watch
from game.model.refusals import Refusal
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.combat.held_fire import incapacity
from game.tactics.combat.shots import ranged_attack, targetable
from game.tactics.combat.weapons import ammo_available, find_weapon


def check_move(world: World, id: int, move: Movement, since: int) -> None:
    """After a move, which began at the position `since` in the journal."""
    unit = world.units.get(id)
    if unit is None or unit.departed or has_excuse(world, id, since):
        return
    mover = (world.vehicle_of(unit) if isinstance(move, Drive) else None) or unit
    goal = (mover.square, *move.path)[-1] if isinstance(move, Move | Drive) else move.square
    if mover.square != goal:
        cause = incapacity(unit) or ("knocked-down" if unit.position.prone and unit.on_foot else "stopped")
        tell_failure(world, unit, OrderFailed(Order(id, move), cause))


def check_action(world: World, id: int, action: Action, done: bool, since: int) -> None:
    """After the moment for an action. A watcher's reasons are for `effects.held_fire` to tell."""
    unit = world.units.get(id)
    if unit is None or unit.departed or isinstance(action, Watch | Cover) or has_excuse(world, id, since):
        return
    order = Order(id, action=action)
    if not isinstance(action, Fire | Strike):
        if not done:
            tell_failure(world, unit, OrderFailed(order, incapacity(unit) or "stopped"))
        return
    named = [action.target] if isinstance(action, Strike) else [*action.targets, action.second_target]
    missed, attacked = [target for target in dict.fromkeys(named) if target is not None], list[int]()
    for target in _attacked_by(world, id):
        missed = [other for other in missed if other != target]
        if not missed:
            return
        attacked += [] if target in named else [target]
    for target in missed:
        cause, reason = _attack_cause(world.views[unit.side], unit, action, target) if done else ("stopped", "")
        if not attacked and (hindrance := incapacity(unit)):
            cause, reason = hindrance, ""
        tell_failure(world, unit, OrderFailed(order, cause, target, attacked[-1] if attacked else None, reason))


def has_excuse(world: World, id: int, since: int) -> bool:
    """Whether a notice has given the reason already."""
    told: Iterator[Event] = (entry.event for entry in world.journal.entries[since:])
    return any(isinstance(e, Notice) and e.subject == id and e.name in ("foiled", "halted") for e in told)


def _attacked_by(world: World, id: int) -> Iterator[int]:
    """The targets of a unit's shots and blows since the last prompt, the latest first."""
    attacks: tuple[type[Shot | Struck], ...] = Shot, Struck
    for audience, event in world.journal.latest(attacks, Prompted):
        if audience & REFEREE and event.attacker == id:
            stray = isinstance(event, Shot) and event.cause == "stray"
            yield from () if stray or event.target is None else (event.target,)


def _attack_cause(view: View, unit: Unit, action: Fire | Strike, id: int) -> tuple[FailureCause, Refusal | str]:
    target = view.figure(id)
    if unit.conduct.jammed:
        return "jammed", ""
    if target is None or (isinstance(target, Unit) and target.departed):
        return "target-unseen", ""
    if not (target.up if isinstance(target, Unit) else targetable(view, target)):
        return "target-down", ""
    if isinstance(action, Strike):
        return "out-of-reach", ""
    try:
        arm = find_weapon(view, unit, action.weapon)
    except IllegalOrder:
        return "disarmed", ""
    if isinstance(refusal := ranged_attack(view, unit, target, arm), Refusal):
        return "refused", refusal
    return "no-shot" if ammo_available(view, unit, arm) else "no-ammo", ""
