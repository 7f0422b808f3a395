"""What a line of the log is about: its topic, its figures and its dice, for filters and tooltips."""

from functools import cache
from typing import Literal

from game.content.io.paths import asset_tables
from game.language import tr
from game.model import events, mission
from game.model.events import Event
from game.model.failures import OrderFailed
from game.model.talents import TalentUsed

Topic = Literal["attack", "harm", "order", "goal", "sight", "other"]
_FAILURES = ("foiled", "halted", "malfunction")


def topic_of(event: Event) -> Topic:
    match event:
        case events.Harmed() | events.Fell() | events.Notice(name="afflicted" | "wrecked"):
            return "harm"
        case events.Shot() | events.Struck() | events.Rammed() | events.Threw() | events.StuntTried():
            return "attack"
        case events.Scattered() | events.Exploded() | events.Crashed() | events.Suppressed():
            return "attack"
        case TalentUsed(stage="used" | "marked" | "landed" | "second-phase"):
            return "attack"
        case OrderFailed() | TalentUsed(stage="broken"):
            return "order"
        case events.Notice(name) if name in _FAILURES:
            return "order"
        case events.Scored() | events.Ended() | events.Notice(name="task-done" | "escaped") | mission.Arrived():
            return "goal"
        case mission.GoalRevealed() | mission.GoalChanged() | mission.GoalScored() | mission.Handled(name="free"):
            return "goal"
        case events.Sighted() | events.Lost() | events.Noticed() | events.Alarm():
            return "sight"
    return "other"


def figures_of(event: Event) -> tuple[int, ...]:
    """The units and vehicles that an event names, whoever acts first."""
    ids: tuple[int | None, ...] = ()
    match event:
        case events.Shot() | events.Struck() | events.Rammed() | events.StuntTried() | events.Harmed():
            ids = event.attacker, event.target
        case events.Suppressed(first, second) | TalentUsed(attacker=first, target=second):
            ids = first, second
        case events.Threw(id) | events.Notice(subject=id) | events.Lost(id) | events.Alarm(guard=id):
            ids = (id,)
        case events.Fell(second, first) | events.Crashed(first, second) | events.Noticed(guard=first, subject=second):
            ids = first, second
        case OrderFailed(order, _, target):
            ids = order.unit, target
        case events.Sighted(piece):
            ids = (piece.id,)
        case mission.Handled():
            ids = event.unit, event.other
    return tuple(id for id in ids if id is not None)


def dice_of(event: Event) -> tuple[str, ...]:
    """The kinds of roll that an event shows, as keys of `assets/ui/dice.toml`."""
    match event:
        case events.Shot() | events.Struck() | events.Threw() | events.StuntTried() if event.roll:
            return ("skill",)
        case events.Rammed(rolls=rolls) if rolls:
            return "ram", "skill"
        case events.Harmed(cause=cause, rolls=rolls) if rolls:
            return ("crash",) if cause == "crash" else ("blast", "damage") if cause == "blast" else ("damage",)
        case events.ShipDamaged() | events.Notice(name="ship-holds") if event.roll:
            return ("ship",)
        case events.Notice(name="work" | "perform") if event.roll:
            return ("skill",)
        case events.Notice() | events.Noticed() if event.roll:
            return ("check",)
        case events.Initiative():
            return ("initiative",)
    return ()


@cache
def _legend(rules: str) -> dict[str, str]:
    tables = asset_tables("ui/dice.toml")
    return dict(tables["any"] | tables.get(rules, {}))


def explain_dice(rules: str, kinds: tuple[str, ...]) -> str:
    """How to read those rolls under a rulebook."""
    legend = _legend(rules)
    return "\n".join(tr(legend[kind]) for kind in dict.fromkeys(kinds) if kind in legend)
