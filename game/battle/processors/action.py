"""Actions: checks that a unit's action is still possible, and hands it to its handler."""

from game.battle.actions import HANDLERS, melee
from game.battle.actions.vehicles import ride_forbids
from game.battle.ecs.scheduler import Processor
from game.battle.effects import conditions, pinning
from game.battle.requests import Acting, Noise
from game.battle.world import World
from game.model.components import Attributes
from game.model.orders import Action, Launch, Strike
from game.model.refusals import Refusal
from game.tactics.action_rules import sounds
from game.tactics.combat.explosives import track_target
from game.tactics.legality.actions import action_refusal


class ActionProcessor(Processor):
    query = (Acting, Attributes)

    def run(self, world: World, id: int, acting: Acting, attributes: Attributes) -> None:
        """If the action cannot be done, the unit's own side is told why."""
        world.entities.drop(id, Acting)
        unit = world.units[id]
        if not unit.able:
            return
        action = _retargeted(world, id, acting.action)
        problem = ride_forbids(world, id, action) or action_refusal(world.views[attributes.side], unit, action)
        if problem is None and action_refusal(world, unit, action):
            # The true reason might give away something hidden.
            problem = Refusal("in-the-way")
        if problem:
            world.tell_side("foiled", unit, reason=problem)
            return
        conditions.release_hold(world, id)
        pinning.cease_fire(world, id)
        noise = sounds[type(action)](world, unit, action) if type(action) in sounds else None
        HANDLERS[type(action)](world, id, action)
        # A gun that has just failed makes no sound.
        if noise and world.units.get(id, unit).conduct.jammed == unit.conduct.jammed:
            world.entities.create(Noise(*noise))


def _retargeted(world: World, id: int, action: Action) -> Action:
    if isinstance(action, Strike):
        return melee.best_strike(world, id, action) or action
    if isinstance(action, Launch):
        return track_target(world.views[world.units[id].side], world.units[id], action)
    return action
