"""The kinds under which batches count events, and by which scripts name them."""

from typing import get_args

from game.model import events
from game.model.events import Event

_EVENT_CLASS_KINDS = [shape.__dataclass_fields__["kind"].default for shape in get_args(get_args(Event)[0])]
EVENT_KINDS: tuple[str, ...] = tuple(sorted([*_EVENT_CLASS_KINDS, "opportunity_shot", "reaction_shot"]))


def kinds_of(event: Event) -> tuple[str, ...]:
    """The kinds that an event is counted under. Reaction and opportunity fire count as shots too."""
    if isinstance(event, events.Shot) and event.cause in ("reaction", "opportunity"):
        return event.kind, f"{event.cause}_shot"
    return (event.kind,)
