"""The recap of a turn: who was hurt and by what, what changed in the goals, and which orders did not happen.

It is made from one side's events alone.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from game.model import events
from game.model.events import Entry, Event, audience_of
from game.model.view import View
from game.ui.battle_log import BattleLog, LogLine, harm_origin, is_enemy

_FATES = {"unconscious": "fell unconscious", "out": "is out of the battle", "dead": "was killed"}


class Recap(NamedTuple):
    """Each line has the position of its moment in the journal."""

    ours: list[LogLine]
    theirs: list[LogLine]
    orders: list[LogLine]
    goals: list[LogLine]


@dataclass
class _Casualty:
    position: int
    damage: Counter[str] = field(default_factory=Counter)
    """By who or what did it."""
    fate: str = ""
    conditions: list[str] = field(default_factory=list)


def last_orders(journal: Sequence[Entry], side: int | None, position: int, before_turn: float = math.inf) -> int:
    """Where a side's last prompt up to `position` ends, of those before `before_turn`; else where turn 1 starts."""
    bit, start = audience_of(side), position
    for place in reversed(range(position)):
        audience, event = journal[place]
        if isinstance(event, events.PhaseBegan):
            start = place
        elif isinstance(event, events.Prompted) and audience & bit and 0 < event.prompt.turn < before_turn:
            return place + 1
    return start


def build_recap(journal: Sequence[Entry], view: View, log: BattleLog, position: int) -> Recap:
    """What the side has learnt between its last two prompts. `view` and `log` stand at `position`."""
    start = last_orders(journal, view.side, last_orders(journal, view.side, position) - 1)
    bit = audience_of(view.side)
    seen = ((at, entry.event) for at, entry in enumerate(journal[start:position], start) if entry.audience & bit)
    casualties = sorted(_casualties(seen, view).items(), key=lambda each: not each[1].fate)
    hurt = [_line(id, casualty, view) for id, casualty in casualties]
    lines = log.since(start)
    return Recap(
        [line for line in hurt if not is_enemy(view, line.side)],
        [line for line in hurt if is_enemy(view, line.side)],
        [line for line in lines if line.topic == "order" and not is_enemy(view, line.side)],
        [line for line in lines if line.topic == "goal"],
    )


def _casualties(seen: Iterator[tuple[int, Event]], view: View) -> dict[int, _Casualty]:
    found: dict[int, _Casualty] = {}
    for position, event in seen:
        match event:
            case events.Harmed(target, taken=taken) if taken:
                found.setdefault(target, _Casualty(position)).damage[_culprit(event, view)] += taken
            case events.Fell(unit, fate=fate) if fate in _FATES:
                found.setdefault(unit, _Casualty(position)).fate = _FATES[fate]
            case events.Notice("wrecked", int(vehicle)):
                found.setdefault(vehicle, _Casualty(position)).fate = "was wrecked"
            case events.Notice("afflicted", int(unit), condition=str(condition)):
                found.setdefault(unit, _Casualty(position)).conditions.append(condition)
    return found


def _culprit(harm: events.Harmed, view: View) -> str:
    origin = harm_origin(harm, view)
    if harm.attacker is None or harm.cause in ("crash", "hazard"):
        return origin or ("someone unseen" if harm.cause in ("shot", "melee") else "a hazard")
    name = view.name_of(harm.attacker)
    return f"{name} ({'rammed' if harm.cause == 'ram' else origin})" if origin else name


def _line(id: int, casualty: _Casualty, view: View) -> LogLine:
    figure, blows = view.known(id), casualty.damage.most_common()
    told = [f"{points} from {culprit}" for culprit, points in blows]
    if casualty.fate:
        text = casualty.fate + (f": {', '.join(told)}" if told else "")
    else:
        parts = [f"took {', '.join(told)}"] if told else []
        parts += [f"was {' and '.join(dict.fromkeys(casualty.conditions))}"] if casualty.conditions else []
        text = ", and ".join(parts)
    side = figure.side if figure else None
    return LogLine(
        f"{view.name_of(id)} {text}", "", side, "major" if casualty.fate else "usual", position=casualty.position
    )
