"""The recap of a turn: alarms, who was hurt and by what, who was saved, which orders did not happen, and the goals.

It is made from one side's events alone.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from game.model import events
from game.model.events import Entry, Event, audience_of
from game.model.failures import OrderFailed
from game.model.orders import Order, Watch
from game.model.talents import TalentUsed, WindingUp
from game.model.view import View
from game.ui.battle_log import BattleLog, LogLine, is_enemy
from game.words.figures import figure_name
from game.words.log.casualties import FATES, casualty_text, culprit_text
from game.words.log.failures import failure_sentence
from game.words.log.recap import ship_damage_text


class Recap(NamedTuple):
    """Each line has the position of its moment in the journal."""

    alerts: list[LogLine]
    """Alarms, guards who became alert, damage to the ship, and what became of the enemy's wind-ups and bosses."""
    met: list[LogLine]
    """The kinds of specialist that were seen for the first time."""
    ours: list[LogLine]
    orders: list[LogLine]
    theirs: list[LogLine]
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
    hurt = [_line(id, casualty, view) for id, casualty in _casualties(seen, view).items()]
    lines = log.since(start)
    hurt += [replace(line, weight="major") for line in lines if _saves(journal[line.position].event)]
    hurt.sort(key=lambda line: line.weight != "major")
    opening = not (start and isinstance(journal[start - 1].event, events.Prompted))
    return Recap(
        [alert for line in lines if (alert := _alert(line, journal[line.position].event, view))],
        [line for line in (log.lines if opening else lines) if line.met],
        [line for line in hurt if not is_enemy(view, line.side)],
        _merged([line for line in lines if line.topic == "order" and _ours(line, view)], journal, view),
        [line for line in hurt if is_enemy(view, line.side)],
        [line for line in lines if line.topic == "goal"],
    )


def _saves(event: Event) -> bool:
    return isinstance(event, events.Notice) and event.detail in ("stabilised", "revived")


def _ours(line: LogLine, view: View) -> bool:
    return line.side is not None and not is_enemy(view, line.side)


def _merged(lines: list[LogLine], journal: Sequence[Entry], view: View) -> list[LogLine]:
    """Watchers who held their fire at one enemy for one reason share a line."""
    groups: dict[object, list[tuple[LogLine, Event]]] = {}
    for line in lines:
        key: object = line.position
        if isinstance(event := journal[line.position].event, OrderFailed) and isinstance(event.order.action, Watch):
            key = key if event.target is None and event.cause != "attacker-unseen" else replace(event, order=Order(0))
        groups.setdefault(key, []).append((line, event))
    merged = []
    for (line, first), *rest in groups.values():
        if rest and isinstance(first, OrderFailed):
            others = {event.order.unit for _, event in rest if isinstance(event, OrderFailed)} - {first.order.unit}
            line = replace(line, text=failure_sentence(first, view, sorted(others)))
        merged.append(line)
    return merged


def _alert(line: LogLine, event: Event, view: View) -> LogLine | None:
    if isinstance(event, TalentUsed):
        theirs, maker = line.side is None or is_enemy(view, line.side), view.units.get(event.attacker or 0)
        if event.stage == "marked" and maker and not maker.get(WindingUp):
            return None  # It threatens no longer.
        return line if theirs and event.stage in ("marked", "broken", "second-phase") else None
    if isinstance(event, events.ShipDamaged):
        return replace(line, text=ship_damage_text(line.text))
    alerted = isinstance(event, events.Noticed) and event.state == "alert"
    return line if alerted or isinstance(event, events.Alarm) else None


def _casualties(seen: Iterator[tuple[int, Event]], view: View) -> dict[int, _Casualty]:
    found: dict[int, _Casualty] = {}
    blast = ""
    for position, event in seen:
        match event:
            case events.Exploded(item) | TalentUsed(talent=item):
                blast = item
            case events.PhaseBegan():
                blast = ""
            case events.Harmed(target, taken=taken) if taken:
                found.setdefault(target, _Casualty(position)).damage[culprit_text(event, view, blast)] += taken
            case events.Fell(unit, fate=fate) if fate in FATES:
                found.setdefault(unit, _Casualty(position)).fate = fate
            case events.Notice("wrecked", int(vehicle)):
                found.setdefault(vehicle, _Casualty(position)).fate = "wrecked"
            case events.Notice("afflicted", int(unit), condition=str(condition)):
                found.setdefault(unit, _Casualty(position)).conditions.append(condition)
    return found


def _line(id: int, casualty: _Casualty, view: View) -> LogLine:
    side = figure.side if (figure := view.known(id)) else None
    text = casualty_text(figure_name(view, id), casualty.fate, casualty.damage.most_common(), casualty.conditions)
    return LogLine(text, "", side, "major" if casualty.fate else "usual", position=casualty.position)
