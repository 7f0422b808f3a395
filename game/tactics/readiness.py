"""Readiness: which talents a unit has, and when it can use them."""

from typing import NamedTuple

from game.content.schema.talents import Specialist, Talent, Timing
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.model.talents import Boss, Talents


class TalentStatus(NamedTuple):
    talent: Talent
    charges: int | None
    """How many are left; None if it has no limit."""
    wait: int
    """Turns until it has cooled down."""
    in_phase: bool

    @property
    def ready(self) -> bool:
        return self.charges != 0 and not self.wait and self.in_phase


def specialist_of(field: BattleState, unit: Unit) -> Specialist | None:
    talents = unit.get(Talents)
    return field.catalogue.specialists.get(talents.specialist) if talents else None


def talents_of(field: BattleState, unit: Unit) -> list[TalentStatus]:
    talents, boss, found = unit.get(Talents), unit.get(Boss) or Boss(), []
    for known in talents.known if talents else ():
        talent = field.catalogue.talents[known.talent]
        left = max(0, talent.charges - known.used) if talent.charges else None
        found.append(TalentStatus(talent, left, max(0, known.ready - field.turn), talent.phase in (0, boss.phase)))
    return found


def ready_talents(field: BattleState, unit: Unit, timing: Timing) -> list[Talent]:
    return [status.talent for status in talents_of(field, unit) if status.ready and status.talent.timing == timing]


def bursts_on_falling(field: BattleState, unit: Unit) -> list[Talent]:
    """The talents that its fall would set off to harm its enemies."""
    return [talent for talent in ready_talents(field, unit, "on-fall") if talent.harm and talent.catches != "friends"]


def second_phase_due(field: BattleState, unit: Unit) -> bool:
    kind, health = specialist_of(field, unit), unit.health
    return kind is not None and unit.up and health.points * 100 <= health.full * kind.second_phase
