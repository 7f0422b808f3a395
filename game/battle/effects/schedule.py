"""The triggers' schedule: whether a trigger may fire, and when its actions fall due."""

from collections.abc import Iterator

from game.battle.world import World
from game.content.io.names import canonical
from game.content.schema.triggers import Arrive, ParkVehicle, Trigger, TriggerAction, TurnBegins


def is_armed(world: World, index: int) -> bool:
    trigger, mission = world.script.triggers[index], world.mission
    if index in mission.stopped or (not trigger.repeat and any(past.trigger == index for past in mission.fired)):
        return False
    needed, barred = ({*map(canonical, flags)} for flags in (trigger.only_if, trigger.unless))
    return needed <= mission.flags and not barred & mission.flags


def is_announced(action: TriggerAction) -> bool:
    return isinstance(action, Arrive | ParkVehicle) and action.announce


def wait_of(trigger: Trigger, action: TriggerAction) -> int:
    """How many turns begin between the firing and the action. Only a turn can be foreseen, so others wait for one."""
    return trigger.delay or int(is_announced(action) and not isinstance(trigger.when, TurnBegins))


def delayed(world: World) -> Iterator[tuple[int, TriggerAction]]:
    """The waiting actions of the triggers that have fired, each with the turn at whose start it is due."""
    for past in world.mission.fired:
        trigger = world.script.triggers[past.trigger]
        yield from ((past.turn + wait, action) for action in trigger.do if (wait := wait_of(trigger, action)))


def foreseen(world: World, turn: int) -> Iterator[tuple[int, TriggerAction]]:
    """As `delayed`, for the triggers that will fire as this turn begins, if the flags stay as they are."""
    for index, trigger in enumerate(world.script.triggers):
        if isinstance(trigger.when, TurnBegins) and trigger.when.falls_on(turn) and is_armed(world, index):
            yield from ((turn + trigger.delay, action) for action in trigger.do)


def awaited_teams(world: World) -> set[int]:
    """Teams with reinforcements on the way, which are not beaten by losing everyone on the field."""
    if not world.script.triggers:
        return set()
    whens = (trigger.when for trigger in world.script.triggers)
    turns = {when.next_after(world.turn) for when in whens if isinstance(when, TurnBegins)}
    coming = [*delayed(world), *(entry for turn in turns if turn for entry in foreseen(world, turn))]
    due = (action for turn, action in coming if world.turn < turn <= world.map.turn_limit)
    sides = {action.side for action in due if isinstance(action, Arrive)}
    return set(map(world.team_of, sides - world.mission.conceded))
