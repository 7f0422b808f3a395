"""Actions: checks that a unit's action is still possible, and hands it to its handler."""

from collections.abc import Callable
from typing import Any

from game.battle.actions import carrying, demolition, explosives, feats, long_actions, melee, stunts, vehicles
from game.battle.actions.vehicles import ride_forbids
from game.battle.ecs.scheduler import Processor, Steps
from game.battle.effects import conditions, weapons
from game.battle.requests import Acting, OpenFire
from game.battle.world import World
from game.model import orders
from game.model.components import Attributes
from game.model.orders import Action, Fire, Launch, Strike
from game.model.stunts import Dive, Jump, Shove, Snatch, Tackle, TimedBlow
from game.tactics.combat.explosives import track_target
from game.tactics.legality.actions import action_refusal


def fire(world: World, id: int, action: Fire) -> Steps:
    weapons.make_ready(world, id, action)
    yield id, OpenFire()


_HANDLERS: dict[type, Callable[[World, int, Any], Steps | None]] = {
    orders.Fire: fire,
    orders.Watch: weapons.make_ready,
    orders.Cover: weapons.make_ready,
    orders.Demolish: demolition.demolish,
    orders.Reload: weapons.reload,
    orders.Throw: explosives.throw,
    orders.Plant: explosives.plant,
    orders.Launch: long_actions.launch,
    orders.Work: long_actions.work,
    orders.Perform: long_actions.perform,
    orders.Strike: melee.strike,
    orders.PickUp: melee.pick_up,
    orders.Take: carrying.take,
    orders.Carry: carrying.carry,
    orders.PutDown: carrying.put_down,
    orders.Withdraw: carrying.withdraw,
    orders.Board: vehicles.board,
    orders.Leave: vehicles.leave,
    orders.Aid: feats.give_aid,
    orders.UseDoor: feats.use_door,
    orders.Feat: feats.perform_feat,
    Jump: stunts.leap,
    Dive: stunts.leap,
    Tackle: stunts.tackle,
    Shove: stunts.shove,
    Snatch: stunts.snatch,
    TimedBlow: stunts.time_blow,
}


class ActionProcessor(Processor):
    query = (Acting, Attributes)

    def run(self, world: World, id: int, acting: Acting, attributes: Attributes) -> Steps:
        """If the action cannot be done, the unit's own side is told why."""
        unit = world.units[id]
        if not unit.able:
            return
        action = _retargeted(world, id, acting.action)
        problem = ride_forbids(world, id, action) or action_refusal(world.views[attributes.side], unit, action)
        if problem is None and action_refusal(world, unit, action):
            # The true reason might give away something hidden.
            problem = "Something is in the way."
        if problem:
            world.tell_side("foiled", unit, f"cannot carry out the order. {problem}")
            return
        conditions.release_hold(world, id)
        acting.done = True
        yield from _HANDLERS[type(action)](world, id, action) or ()


def _retargeted(world: World, id: int, action: Action) -> Action:
    if isinstance(action, Strike):
        return melee.best_strike(world, id, action) or action
    if isinstance(action, Launch):
        return track_target(world.views[world.units[id].side], world.units[id], action)
    return action
