"""The battle report: statistics for each unit, and each side's strength and luck."""

from collections import Counter
from dataclasses import dataclass, field

from game.model import events
from game.model.components import Fate
from game.model.events import REFEREE, Event, Outcome
from game.model.snapshots import Unit
from game.model.view import View
from game.records.record import Record

_ROLLED = ("shot", "melee", "ram")
"""The causes of harm whose attacks state what they were expected to do."""


@dataclass(slots=True)
class UnitStats:
    id: int
    side: int
    name: str
    species: str
    fate: Fate = "up"
    fell_on: int | None = None
    """The turn, if it ended the battle down."""
    shots: int = 0
    hits: int = 0
    blows: int = 0
    throws: int = 0
    rams: int = 0
    dealt: int = 0
    """To enemies and their vehicles, after armour."""
    friendly_fire: int = 0
    taken: int = 0
    downed: int = 0
    """Enemies that it dropped."""
    deeds: Counter[str] = field(default_factory=Counter)
    """Counts of its notices by name, such as `aid` and `task-done`."""


@dataclass(frozen=True, slots=True)
class SideStrength:
    units: int
    """Those still up, and those who have broken out."""
    health: int
    points: int


@dataclass(slots=True)
class SideStats:
    name: str
    player: str
    strength: list[SideStrength] = field(default_factory=list)
    """At the start, and then after each turn."""
    rolled: int = 0
    """Damage of its shots, blows and rams."""
    expected: float = 0
    """What those attacks would have done on average."""

    @property
    def luck(self) -> float:
        return self.rolled - self.expected


@dataclass(frozen=True, slots=True)
class BattleReport:
    outcome: Outcome | None
    turns: int
    sides: list[SideStats]
    units: list[UnitStats]


def battle_report(record: Record) -> BattleReport:
    view = record.blank_view(None)
    seated = zip(record.scenario.field.sides, record.seats, strict=True)
    sides = [SideStats(side.name, seat.name) for side, seat in seated]
    units: dict[int, UnitStats] = {}
    for audience, event in record.journal:
        if not audience & REFEREE:
            continue
        match event:
            case events.Sighted(Unit(id, sheet)) if id not in units:
                units[id] = UnitStats(id, sheet.side, sheet.name, sheet.species)
            case events.PhaseBegan(turn) if turn != view.turn:
                _record_strength(view, sides)
        _count_event(event, view, units)
        _count_luck(event, units, sides)
        view.apply(event)
    _record_strength(view, sides)
    for unit in view.units.values():
        units[unit.id].fate = unit.health.fate
        if _survives(unit):
            units[unit.id].fell_on = None
    return BattleReport(view.outcome, view.turn, sides, sorted(units.values(), key=lambda unit: (unit.side, unit.id)))


def _survives(unit: Unit) -> bool:
    return unit.health.fate in ("up", "escaped")


def _record_strength(view: View, sides: list[SideStats]) -> None:
    for index, side in enumerate(sides):
        standing = [unit for unit in view.units.values() if unit.side == index and _survives(unit)]
        health = sum(max(unit.health.points, 0) + max(unit.health.body, 0) for unit in standing)
        side.strength.append(SideStrength(len(standing), health, sum(unit.sheet.points for unit in standing)))


def _count_event(event: Event, view: View, units: dict[int, UnitStats]) -> None:
    match event:
        case events.Shot(attacker=int(who), hit=hit, cause=cause) if who in units and cause != "stray":
            units[who].shots += 1
            units[who].hits += hit
        case events.Struck(attacker=int(who)) if who in units:
            units[who].blows += 1
        case events.Threw(attacker=int(who)) if who in units:
            units[who].throws += 1
        case events.Rammed(attacker=int(who)) if who in units:
            units[who].rams += 1
        case events.Notice(name, int(who)) if who in units:
            units[who].deeds[name] += 1
        case events.Harmed():
            _count_damage(event, view, units)
        case events.Fell(victim, who) if victim in units and units[victim].fell_on is None:
            units[victim].fell_on = view.turn
            if who in units and view.hostile(units[who].side, units[victim].side) and event.fate != "escaped":
                units[who].downed += 1


def _count_damage(harm: events.Harmed, view: View, units: dict[int, UnitStats]) -> None:
    if harm.target in units:
        units[harm.target].taken += harm.taken
    victim = view.known(harm.target)
    if harm.attacker in units and victim:
        attacker = units[harm.attacker]
        if view.hostile(attacker.side, victim.side):
            attacker.dealt += harm.taken
        else:
            attacker.friendly_fire += harm.taken


def _count_luck(event: Event, units: dict[int, UnitStats], sides: list[SideStats]) -> None:
    match event:
        case events.Shot() | events.Struck() | events.Rammed() if event.attacker in units:
            sides[units[event.attacker].side].expected += event.expected / 100
        case events.Harmed(attacker=int(who), cause=cause) if who in units and cause in _ROLLED:
            sides[units[who].side].rolled += event.taken
