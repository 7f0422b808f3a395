"""The words for a report's highlights: the turning point and the best unit."""

from game.records import BattleReport, Record, TurningPoint, UnitStats

_MOST_FALLS = 3


def highlights(record: Record, report: BattleReport) -> list[tuple[str, str]]:
    """Each with its title. A lone player is also told their own best unit."""
    point, best = report.turning_point, report.best_unit()
    rows = [
        ("Turning point", _turning_point(record, report, point) if point else "No turn's fighting tipped the balance."),
        ("Best unit", _deeds(report, best) if best else "Nobody stood out."),
    ]
    people = [side for side, seat in enumerate(record.seats) if not seat.bot]
    if len(people) == 1 and (own := report.best_unit(people[0])) and own is not best:
        rows.append(("Your best", _deeds(report, own)))
    return rows


def _turning_point(record: Record, report: BattleReport, point: TurningPoint) -> str:
    names, told = {unit.id: unit.name for unit in report.units}, []
    for fall in point.falls[:_MOST_FALLS]:
        weapon = record.scenario.catalogue.title(fall.source)
        by = f" to {names[fall.attacker]}" if fall.attacker in names else ""
        told.append(f"{names[fall.unit]} fell{by}" + (f" ({weapon})" if weapon else ""))
    told += [f"and {len(point.falls) - _MOST_FALLS} more"] if point.falls[_MOST_FALLS:] else []
    team = record.scenario.field.team_name(point.side)
    swing = f"Turn {point.turn}: {team} lost {point.lost or 'no'} health, and their enemies {point.enemy_lost}."
    return f"{swing} {', '.join(told)}." if told else swing


def _deeds(report: BattleReport, unit: UnitStats) -> str:
    counts = {
        "felled {}": unit.downed,
        "dealt {} damage": unit.dealt,
        "finished {} of the tasks": unit.deeds["task-done"],
    }
    told = " and ".join(words.format(count) for words, count in counts.items() if count)
    return f"{unit.name} ({report.sides[unit.side].name}) {told}."
