"""Validation of a record's header: the map, the gear and the seats."""

from collections.abc import Iterator

from game.bots import LEVELS, not_a_level
from game.content.checks.consistency import catalogue_faults
from game.content.errors import Fault
from game.content.maps.checks import scenario_faults
from game.content.schema.scenario import Scenario
from game.records.record import CUSTOM_BOT, Record
from game.records.schema import MAX_LABEL_LENGTH


def stored_scenario_faults(scenario: Scenario, file: str) -> list[Fault]:
    """The same checks as for a mod and a map, and the map's only if the gear is sound."""
    if faults := catalogue_faults(scenario.catalogue, file):
        return [fault._replace(place=f"scenario.catalogue.{fault.place}") for fault in faults]
    return [fault._replace(place=f"scenario, {fault.place}") for fault in scenario_faults(scenario, file)]


def seat_faults(record: Record, file: str) -> Iterator[Fault]:
    sides = len(record.scenario.field.sides)
    for place, entries in (("seats", record.seats), ("watched", record.watched)):
        if len(entries) != sides:
            yield Fault(file, place, f"the map has {sides} sides, and this lists {len(entries)}")
    if any(seen > len(record.journal) for seen in record.watched):
        yield Fault(file, "watched", f"there are only {len(record.journal)} events to watch")
    session = record.session
    for place, listed in (("lent", session.lent), ("conceding", session.conceding)):
        if any(side >= sides for side in listed):
            yield Fault(file, f"session.{place}", f"the map has only {sides} sides")
    if (len(session.handicaps), len(session.squad_sizes)) not in ((0, 0), (sides, sides)):
        yield Fault(file, "session.handicaps", f"this and squad_sizes must both be empty, or list all {sides} sides")
    if session.watched_together > len(record.journal):
        yield Fault(file, "session.watched_together", f"there are only {len(record.journal)} events to watch")
    for number, seat in enumerate(record.seats, 1):
        if len(seat.name) > MAX_LABEL_LENGTH:
            yield Fault(file, f"seats[{number}].name", f"may have at most {MAX_LABEL_LENGTH} characters")
        if seat.bot is not None and seat.bot not in (*LEVELS, CUSTOM_BOT):
            yield Fault(file, f"seats[{number}].bot", not_a_level(seat.bot))
