"""The words for a report's highlights: the turning point and the best unit."""

from collections.abc import Sequence

from game.language import listed, mark, proper, tr, trn
from game.match.titles import side_titles, titled_team
from game.records import BattleReport, Record, TurningPoint, UnitStats

_MOST_FALLS = 3


def highlights(record: Record, report: BattleReport) -> list[tuple[str, str]]:
    """Each with its title. A lone player is also told their own best unit."""
    point, best = report.turning_point, report.best_unit()
    titles = side_titles(record.scenario.field, record.seats, record.session)
    rows = [
        (
            tr("Best exchange"),
            _turning_point(record, report, point, titles) if point else tr("No turn's fighting tipped the balance."),
        ),
        (tr("Best unit"), _deeds(best, titles) if best else tr("Nobody stood out.")),
    ]
    people = [side for side, seat in enumerate(record.seats) if not seat.bot]
    if len(people) == 1 and (own := report.best_unit(people[0])) and own is not best:
        rows.append((tr("Your best"), _deeds(own, titles)))
    return rows


def _turning_point(record: Record, report: BattleReport, point: TurningPoint, titles: Sequence[str]) -> str:
    names, told = {unit.id: proper(unit.name) for unit in report.units}, []
    for fall in point.falls[:_MOST_FALLS]:
        weapon, by = tr(record.scenario.catalogue.title(fall.source)), names.get(fall.attacker or 0)
        words = (
            tr("{name} fell to {attacker}", name=names[fall.unit], attacker=by)
            if by
            else tr("{name} fell", name=names[fall.unit])
        )
        told.append(f"{words} ({weapon})" if weapon else words)
    more = len(point.falls) - _MOST_FALLS
    told += [trn("and {count} more", "and {count} more", more)] if more > 0 else []
    swing = (
        mark("Turn {turn}: {team} lost {lost} health, and their enemies {theirs}.")
        if point.lost
        else mark("Turn {turn}: {team} lost no health, and their enemies {theirs}.")
    )
    team = titled_team(record.scenario.field, titles, point.side)
    swing = tr(swing, turn=point.turn, team=team, lost=point.lost, theirs=point.enemy_lost)
    return f"{swing} {', '.join(told)}." if told else swing


def _deeds(unit: UnitStats, titles: Sequence[str]) -> str:
    counts = {
        mark("felled {count}"): unit.downed,
        mark("dealt {count} damage"): unit.dealt,
        mark("finished {count} of the tasks"): unit.deeds["task-done"],
    }
    told = listed(tr(words, count=count) for words, count in counts.items() if count)
    return tr("{name} ({side}) {deeds}.", name=proper(unit.name), side=titles[unit.side], deeds=told)
