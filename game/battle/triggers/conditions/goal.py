"""When a goal is met, or fails."""

from game.content.io.names import canonical
from game.content.schema.triggers import GoalEnds
from game.model.events import Event
from game.model.mission import GoalChanged
from game.model.view import View


def matches(when: GoalEnds, before: View, event: Event) -> bool:
    if not isinstance(event, GoalChanged) or (event.key, event.state) != (canonical(when.goal), when.kind):
        return False
    return when.side is None or not before.hostile(when.side, event.side)
