"""Triggers: reads what has happened, and fires the triggers that wait for it, in the order of the map."""

from collections import Counter

from game.battle.ecs.scheduler import Processor, Steps
from game.battle.effects import goals, schedule
from game.battle.requests import MissionCheck
from game.battle.triggers import ACTIONS, CONDITIONS
from game.battle.triggers.actions.arrive import announce
from game.battle.world import World
from game.content.schema.triggers import TriggerAction
from game.content.vocabulary import MAX_UNITS
from game.model.events import PhaseBegan
from game.model.mission import TriggerFired, TriggerStopped

MAX_FIRINGS = MAX_UNITS
"""Of one trigger at one moment: enough for every unit to fall at once."""


class TriggerProcessor(Processor):
    query = (MissionCheck,)

    def run(self, world: World, _id: int, check: MissionCheck) -> Steps:
        firings: Counter[int] = Counter()
        yield from _read_events(world, firings)
        while goals.settle(world, check.turn_over):
            yield from _read_events(world, firings)


def _read_events(world: World, firings: Counter[int]) -> Steps:
    for before, event in world.script.unread():
        turn_begins = isinstance(event, PhaseBegan) and event.turn > before.turn
        if not (before.turn or turn_begins):
            continue
        if turn_begins:
            yield from _catch_up(world)
        for index, trigger in enumerate(world.script.triggers):
            if CONDITIONS[type(trigger.when)](trigger.when, before, event) and schedule.is_armed(world, index):
                firings[index] += 1
                if firings[index] > MAX_FIRINGS:
                    world.tell_teams(range(len(world.views)), TriggerStopped(index))
                else:
                    yield from _fire(world, index)
        for turn, action in schedule.foreseen(world, world.turn + 1) if turn_begins else ():
            if turn == world.turn + 1:
                announce(world, action)


def _catch_up(world: World) -> Steps:
    """As a turn begins: the actions that have waited for it, and word of those that wait for the next."""
    for turn, action in list(schedule.delayed(world)):
        if turn == world.turn:
            yield from _perform(world, action)
        elif turn == world.turn + 1:
            announce(world, action)


def _fire(world: World, index: int) -> Steps:
    trigger = world.script.triggers[index]
    world.tell_teams((), TriggerFired(index, world.turn))
    for action in trigger.do:
        wait = schedule.wait_of(trigger, action)
        if not wait:
            yield from _perform(world, action)
        elif wait == 1:
            announce(world, action)


def _perform(world: World, action: TriggerAction) -> Steps:
    yield from ACTIONS[type(action)](world, action) or ()
