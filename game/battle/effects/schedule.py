"""The triggers' schedule: whether a trigger may fire, and when its actions fall due."""

from collections.abc import Iterator

from game.battle.world import World
from game.content.schema.catalogue import Trooper
from game.content.schema.triggers import Arrive, ParkVehicle, Trigger, TriggerAction, TurnBegins
from game.content.vocabulary import MAX_UNITS


def _is_spent(world: World, index: int) -> bool:
    once, mission = not world.script.triggers[index].repeat, world.mission
    return index in mission.stopped or (once and any(past.trigger == index for past in mission.fired))


def is_armed(world: World, index: int) -> bool:
    return not _is_spent(world, index) and world.script.triggers[index].allowed_by(world.mission.flags)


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


def yet_to_arrive(world: World, team: int) -> Iterator[Trooper]:
    """Every unit that a trigger may still bring on for this team, once for each time that it may."""
    due = [(action, 1) for turn, action in delayed(world) if world.turn < turn <= world.map.turn_limit]
    for index, trigger in enumerate(world.script.triggers):
        due += ((action, _firings_left(world, index, action)) for action in trigger.do if isinstance(action, Arrive))
    for action, times in due:
        if isinstance(action, Arrive) and world.team_of(action.side) == team:
            yield from () if action.side in world.mission.conceded else action.squad.units * times


def _firings_left(world: World, index: int, action: TriggerAction) -> int:
    """The most times that a trigger can still fire early enough for this action to take place."""
    trigger = world.script.triggers[index]
    last = world.map.turn_limit - wait_of(trigger, action)
    if _is_spent(world, index) or world.turn > last:
        return 0
    most = MAX_UNITS if trigger.repeat else 1
    if isinstance(trigger.when, TurnBegins):
        return min(most, sum(map(trigger.when.falls_on, range(world.turn + 1, last + 1))))
    return most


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
