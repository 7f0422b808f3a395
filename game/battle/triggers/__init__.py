"""What each kind of trigger condition and action means, one to a file. Their shapes are in `content/schema`."""

from collections.abc import Callable
from typing import Any

from game.battle.triggers.actions import alert, arrive, end, explode, lock, reveal, say, set_flag, terrain
from game.battle.triggers.conditions import alarm, door, enters, falls, flag, goal, task, turn
from game.battle.world import World
from game.content.schema import triggers
from game.model.events import Event
from game.model.view import View

CONDITIONS: dict[type, Callable[[Any, View, Event], bool]] = {
    triggers.TurnBegins: turn.matches,
    triggers.UnitEnters: enters.matches,
    triggers.TaskDone: task.matches,
    triggers.DoorOpens: door.matches,
    triggers.UnitFalls: falls.matches,
    triggers.AlarmSounds: alarm.matches,
    triggers.GoalEnds: goal.matches,
    triggers.FlagSet: flag.matches,
}
"""Each takes the condition, the truth just before an event, and the event."""

ACTIONS: dict[type, Callable[[World, Any], None]] = {
    triggers.Say: say.run,
    triggers.Arrive: arrive.bring_squad,
    triggers.ParkVehicle: arrive.bring_vehicle,
    triggers.ChangeTerrain: terrain.run,
    triggers.SetDoor: lock.run,
    triggers.Explode: explode.run,
    triggers.Alert: alert.run,
    triggers.RevealGoal: reveal.run,
    triggers.EndBattle: end.run,
    triggers.SetFlag: set_flag.run,
}
