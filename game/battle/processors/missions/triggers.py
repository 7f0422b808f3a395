"""Triggers: reads what has happened, and fires the triggers that wait for it, in the order of the map."""

from game.battle.ecs.entities import BATTLE
from game.battle.ecs.scheduler import Processor, held_up
from game.battle.effects import goals, schedule
from game.battle.mission_script import MissionScript
from game.battle.requests import FreeCaptives, MissionCheck, Stepped
from game.battle.triggers import ACTIONS, CONDITIONS
from game.battle.triggers.actions.arrive import announce
from game.battle.world import World
from game.content.vocabulary import MAX_UNITS
from game.model.components import Attributes
from game.model.events import PhaseBegan
from game.model.mission import TriggerFired, TriggerStopped

MAX_FIRINGS = MAX_UNITS
"""Of one trigger at one moment: enough for every unit to fall at once."""


class TripwireProcessor(Processor):
    """Triggers are looked at after each step on foot, so that a trap catches whoever runs through it."""

    query, during = (Stepped, Attributes), MissionScript

    def run(self, world: World, *_: object) -> None:
        world.entities.put(BATTLE, MissionCheck())
        world.entities.put(BATTLE, FreeCaptives())


class TriggerProcessor(Processor):
    query = (MissionCheck,)

    def run(self, world: World, id: int, check: MissionCheck) -> None:
        while not held_up(world.entities, MissionCheck):
            if check.actions:
                action = check.actions.popleft()
                ACTIONS[type(action)](world, action)
            elif check.matched:
                _fire(world, check, check.matched.popleft())
            elif check.turn_began:
                check.turn_began = False
                for turn, action in schedule.foreseen(world, world.turn + 1):
                    if turn == world.turn + 1:
                        announce(world, action)
            elif not _read_event(world, check) and not goals.settle(world, check.turn_over):
                world.entities.drop(id, MissionCheck)
                return


def _read_event(world: World, check: MissionCheck) -> bool:
    """Whether there was a new one."""
    before, event = world.script.past, world.script.next_event()
    if event is None:
        return False
    check.turn_began = isinstance(event, PhaseBegan) and event.turn > before.turn
    for turn, action in schedule.delayed(world) if check.turn_began else ():
        if turn == world.turn:
            check.actions.append(action)
        elif turn == world.turn + 1:
            announce(world, action)
    for index, trigger in enumerate(world.script.triggers if before.turn or check.turn_began else ()):
        if CONDITIONS[type(trigger.when)](trigger.when, before, event):
            check.matched.append(index)
    before.apply(event)
    return True


def _fire(world: World, check: MissionCheck, index: int) -> None:
    if not schedule.is_armed(world, index):
        return
    check.firings.append(index)
    if check.firings.count(index) > MAX_FIRINGS:
        world.tell_teams(range(len(world.views)), TriggerStopped(index))
        return
    trigger = world.script.triggers[index]
    world.tell_teams((), TriggerFired(index, world.turn))
    for action in trigger.do:
        if not (wait := schedule.wait_of(trigger, action)):
            check.actions.append(action)
        elif wait == 1:
            announce(world, action)
