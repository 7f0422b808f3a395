"""Put a side's guards on the alert."""

from game.battle.effects import awareness
from game.battle.world import World
from game.content.schema.triggers import Alert


def run(world: World, action: Alert) -> None:
    awareness.alert_side(world, action.side)
