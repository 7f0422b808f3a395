"""When a task is done."""

from game.content.io.names import canonical
from game.content.schema.triggers import TaskDone
from game.model.components import TaskProgress
from game.model.events import Event, Sighted
from game.model.snapshots import Marker
from game.model.view import View


def matches(when: TaskDone, before: View, event: Event) -> bool:
    match event:
        case Sighted(Marker(thing=TaskProgress(task=task, done_by=int(side)))):
            return when.side in (None, side) and canonical(before.map.tasks[task].title) == canonical(when.task)
    return False
