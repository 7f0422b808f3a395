"""The battle report: statistics for each unit, and each side's strength and luck."""

from collections import Counter
from dataclasses import dataclass, field

from game.model import events
from game.model.components import Fate, Health
from game.model.events import REFEREE, Event, Outcome
from game.model.mission import Conceded
from game.model.snapshots import Unit
from game.model.view import View
from game.records.record import Record
from game.records.report.credit import Credit
from game.records.report.damage_luck import DamageRoll, DamageRolls
from game.records.report.initiative_luck import initiative_shares


@dataclass(slots=True)
class UnitStats:
    id: int
    side: int
    name: str
    species: str
    fate: Fate = "up"
    fell_on: int | None = None
    """The turn of its last fall, if it ended the battle down."""
    shots: int = 0
    """At units and vehicles."""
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
    """Counts of its notices by name, such as `aid` and `task-done`. A revival by a talent counts as `aid`."""
    conceded: bool = False
    """It was in the fight when its side gave up."""
    ground_shots: int = 0
    """At walls, doors and drums."""

    @property
    def merit(self) -> tuple[int, int]:
        """Enemies dropped and tasks finished, and then damage to enemies less damage to friends."""
        return self.downed + self.deeds["task-done"], self.dealt - self.friendly_fire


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
    """Damage to enemies by its shots, blows, rams and blasts."""
    expected: float = 0
    """What those attacks would have done on average."""
    suffered: int = 0
    expected_suffered: float = 0
    """The same two figures, for the enemy's attacks on it."""
    initiatives: float = 0
    """Turns in which it went first. With several enemies, or where units roll, a turn counts by the share beaten."""
    expected_initiatives: float = 0
    conceded_on: int | None = None

    @property
    def health_in_the_fight(self) -> list[int]:
        """That of `strength`, but none once it has conceded."""
        end = len(self.strength) if self.conceded_on is None else self.conceded_on
        return [strength.health if turn < end else 0 for turn, strength in enumerate(self.strength)]

    @property
    def luck(self) -> float:
        return self.rolled - self.expected


@dataclass(frozen=True, slots=True)
class Fall:
    turn: int
    unit: int
    attacker: int | None
    source: str
    """The catalogue's name for what last hurt it."""


@dataclass(frozen=True, slots=True)
class TurningPoint:
    """The turn that moved the balance of health furthest towards the winner or, with none, towards anyone."""

    turn: int
    side: int
    lost: int
    """The health that its team lost in that turn."""
    enemy_lost: int
    falls: tuple[Fall, ...]
    """Of its enemies, in that turn."""


@dataclass(frozen=True, slots=True)
class BattleReport:
    outcome: Outcome | None
    turns: int
    sides: list[SideStats]
    units: list[UnitStats]
    turning_point: TurningPoint | None = None

    def best_unit(self, side: int | None = None) -> UnitStats | None:
        """Of one side, or of all. None if nobody did anything of merit."""
        units = (unit for unit in self.units if side in (None, unit.side) and unit.merit > (0, 0))
        return max(units, key=lambda unit: unit.merit, default=None)


def battle_report(record: Record) -> BattleReport:
    view = record.blank_view(None)
    seated = zip(record.scenario.field.sides, record.seats, strict=True)
    sides = [SideStats(side.name, seat.name) for side, seat in seated]
    units: dict[int, UnitStats] = {}
    falls: list[Fall] = []
    losses: Counter[tuple[int, int]] = Counter()
    last_hurt_by: dict[int, str] = {}
    rolls, credit = DamageRolls(), Credit()
    for audience, event in record.journal:
        if not audience & REFEREE:
            continue
        credited = credit.credited(event, view)
        match credited:
            case events.Sighted(Unit(id, sheet)) if id not in units:
                units[id] = UnitStats(id, sheet.side, sheet.name, sheet.species)
            case events.PhaseBegan(turn) if turn != view.turn:
                _record_strength(view, sides)
            case events.PhaseBegan(_, "orders"):
                for side, won, expected in initiative_shares(view):
                    sides[side].initiatives += won
                    sides[side].expected_initiatives += expected
            case Conceded(side):
                sides[side].conceded_on = view.turn
                for unit in view.units.values():
                    units[unit.id].conceded |= unit.side == side and unit.up
            case events.Changed(id, Health() as health) if id in view.units:
                hurt = view.units[id]
                losses[view.turn, hurt.side] += max(0, _fighting_health(hurt.health) - _fighting_health(health))
            case events.Harmed(target, _, source):
                last_hurt_by[target] = source
            case events.Fell(victim, attacker, _, fate) if fate != "escaped" and victim in units:
                if units[victim].fell_on is None:
                    falls.append(Fall(view.turn, victim, attacker, last_hurt_by.get(victim, "")))
            case events.Notice() if (medic := credit.reviver(event)) in units:
                units[medic].deeds["aid"] += 1
        _count_event(credited, view, units)
        for roll in rolls.of(event):
            _count_luck(roll, view, sides)
        view.apply(event)
    _record_strength(view, sides)
    for unit in view.units.values():
        units[unit.id].fate = unit.health.fate
        if _survives(unit):
            units[unit.id].fell_on = None
    listed = sorted(units.values(), key=lambda unit: (unit.side, unit.id))
    turning_point = _turning_point(view, sides, losses, [(units[fall.unit].side, fall) for fall in falls])
    return BattleReport(view.outcome, view.turn, sides, listed, turning_point)


def _turning_point(
    view: View, sides: list[SideStats], losses: Counter[tuple[int, int]], falls: list[tuple[int, Fall]]
) -> TurningPoint | None:
    """`losses` are by turn and side. Arrivals and healing would hide them in the totals."""
    winner = view.outcome.winner if view.outcome else None
    best, found = 0.0, None
    for side in range(len(sides)) if winner is None else [winner]:
        ours, theirs = (_health_by_turn(view, sides, side, hostile) for hostile in (False, True))
        for turn in range(1, len(ours)):
            lost, enemy_lost = (
                sum(losses[turn, other] for other in range(len(sides)) if view.hostile(side, other) == hostile)
                for hostile in (False, True)
            )
            if (swing := enemy_lost / max(1, *theirs) - lost / max(1, *ours)) > best:
                fallen = tuple(fall for whose, fall in falls if fall.turn == turn and view.hostile(side, whose))
                best, found = swing, TurningPoint(turn, side, lost, enemy_lost, fallen)
    return found


def _health_by_turn(view: View, sides: list[SideStats], side: int, hostile: bool) -> list[int]:
    """Of a side's team, or of its enemies."""
    counted = [stats for index, stats in enumerate(sides) if view.hostile(side, index) == hostile]
    return [sum(stats.strength[turn].health for stats in counted) for turn in range(len(sides[side].strength))]


def _survives(unit: Unit) -> bool:
    return unit.health.fate in ("up", "escaped")


def _fighting_health(health: Health) -> int:
    return max(health.points, 0) + max(health.body, 0) if health.fate in ("up", "escaped") else 0


def _record_strength(view: View, sides: list[SideStats]) -> None:
    for index, side in enumerate(sides):
        standing = [unit for unit in view.units.values() if unit.side == index and _survives(unit)]
        health = sum(_fighting_health(unit.health) for unit in standing)
        side.strength.append(SideStrength(len(standing), health, sum(unit.sheet.points for unit in standing)))


def _count_event(event: Event, view: View, units: dict[int, UnitStats]) -> None:
    match event:
        case events.Shot(attacker=int(who), target=None, cause=cause) if who in units:
            units[who].ground_shots += cause != "stray"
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
        case events.Changed(id, Health(fate="up")) if id in units:
            units[id].fell_on = None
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


def _count_luck(roll: DamageRoll, view: View, sides: list[SideStats]) -> None:
    by, to = (figure.side if (figure := view.known(id)) else None for id in (roll.attacker, roll.target))
    if by is not None and to is not None and view.hostile(by, to):
        sides[by].rolled += roll.taken
        sides[by].expected += roll.expected
        sides[to].suffered += roll.taken
        sides[to].expected_suffered += roll.expected
