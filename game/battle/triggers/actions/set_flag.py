"""Set or clear a flag."""

from game.battle.world import World
from game.content.io.names import canonical
from game.content.schema.triggers import SetFlag
from game.model.mission import FlagChanged


def run(world: World, action: SetFlag) -> None:
    flag, raised = canonical(action.flag), action.kind == "set"
    if raised != (flag in world.mission.flags):
        world.tell_teams((), FlagChanged(flag, raised))
