"""Triggers: a condition, and the actions that follow from it. They are data, and never run code.

`kind` is also the key that opens each in a map file, and that key's value is the field after `kind`.
"""

from typing import Annotated, Literal

from pydantic import Discriminator, Field

from game.content.io.names import canonical
from game.content.schema.catalogue import Squad
from game.content.vocabulary import MAX_SIDES, Count, Definition, MapSquare, Positive, SideIndex, SmallCount
from game.grid.geometry import Direction
from game.grid.tiles import Tile

MAX_MESSAGE_LENGTH = 400
MAX_TRIGGER_ACTIONS = 20

Name = Annotated[str, Field(max_length=200)]
Area = Annotated[tuple[MapSquare, ...], Field(min_length=1)]
Text = Annotated[str, Field(max_length=MAX_MESSAGE_LENGTH)]
Audience = Annotated[tuple[SideIndex, ...], Field(max_length=MAX_SIDES)]
"""These sides and their allies; if there are none, every side."""
Flags = Annotated[tuple[Name, ...], Field(max_length=20)]


class TurnBegins(Definition):
    kind: Literal["turn"] = "turn"
    turn: Positive
    every: Count = 0

    def next_after(self, turn: int) -> int | None:
        if turn < self.turn:
            return self.turn
        return turn + self.every - (turn - self.turn) % self.every if self.every else None

    def falls_on(self, turn: int) -> bool:
        return self.next_after(turn - 1) == turn


class UnitEnters(Definition):
    kind: Literal["enters"] = "enters"
    area: Area
    side: SideIndex | None = None
    unit: Name = ""


class TaskDone(Definition):
    kind: Literal["task"] = "task"
    task: Name
    side: SideIndex | None = None


class DoorOpens(Definition):
    kind: Literal["door"] = "door"
    at: MapSquare


class UnitFalls(Definition):
    kind: Literal["falls"] = "falls"
    unit: Name = ""
    side: SideIndex | None = None


class AlarmSounds(Definition):
    kind: Literal["alarm"] = "alarm"
    side: SideIndex | None = None


class GoalEnds(Definition):
    kind: Literal["met", "failed"]
    goal: Name
    side: SideIndex | None = None


class FlagSet(Definition):
    kind: Literal["flag"] = "flag"
    flag: Name


class Say(Definition):
    kind: Literal["say"] = "say"
    text: Text
    to: Audience = ()


class Arrive(Definition):
    kind: Literal["arrive"] = "arrive"
    squad: Squad
    side: SideIndex
    area: Area
    facing: Direction | None = None
    announce: bool = False
    to: Audience = ()


class ParkVehicle(Definition):
    """A vehicle with no crew."""

    kind: Literal["vehicle"] = "vehicle"
    type: Name
    area: Area
    side: SideIndex | None = None
    facing: Direction | None = None
    announce: bool = False
    to: Audience = ()


class ChangeTerrain(Definition):
    kind: Literal["terrain"] = "terrain"
    tile: Tile
    area: Area


class SetDoor(Definition):
    kind: Literal["lock", "unlock", "open"]
    at: MapSquare


class Explode(Definition):
    kind: Literal["explode"] = "explode"
    explosive: Name
    at: MapSquare
    count: SmallCount = 1


class Alert(Definition):
    kind: Literal["alert"] = "alert"
    side: SideIndex


class RevealGoal(Definition):
    kind: Literal["reveal"] = "reveal"
    goal: Name


class EndBattle(Definition):
    kind: Literal["end"] = "end"
    reason: Text
    winner: SideIndex | None = None


class SetFlag(Definition):
    kind: Literal["set", "clear"]
    flag: Name


TriggerCondition = TurnBegins | UnitEnters | TaskDone | DoorOpens | UnitFalls | AlarmSounds | GoalEnds | FlagSet
TriggerAction = (
    Say | Arrive | ParkVehicle | ChangeTerrain | SetDoor | Explode | Alert | RevealGoal | EndBattle | SetFlag
)


class Trigger(Definition):
    when: Annotated[TriggerCondition, Discriminator("kind")]
    do: Annotated[tuple[Annotated[TriggerAction, Discriminator("kind")], ...], Field(max_length=MAX_TRIGGER_ACTIONS)]
    only_if: Flags = ()
    unless: Flags = ()
    repeat: bool = False
    delay: Count = 0
    """Its actions wait until this many more turns have begun."""

    def allowed_by(self, raised: frozenset[str]) -> bool:
        """Whether it may fire with these flags raised."""
        return raised.issuperset(map(canonical, self.only_if)) and raised.isdisjoint(map(canonical, self.unless))
