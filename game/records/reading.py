"""Record loading. A record may come from anyone, so all of it is validated."""

from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from pydantic import ConfigDict

from game.content.errors import ContentError, Fault
from game.content.io.files import decode, read_bytes
from game.content.io.validation import limit_faults, validate_json
from game.records.header_checks import seat_faults, stored_scenario_faults
from game.records.journal_checks import journal_faults
from game.records.record import Record, Segment, answers_within, is_pause
from game.records.schema import (
    FORMAT_VERSION,
    MAX_RECORD_BYTES,
    MAX_VALUES,
    SaveLabel,
    StoredModel,
    StoredRecord,
    has_too_many_values,
)


class _VersionOnly(StoredModel):
    """The format version, which is read before the rest."""

    model_config = ConfigDict(extra="ignore")
    format_version: int | None = None


class _LabelOnly(_VersionOnly):
    label: SaveLabel


def load_record(path: Path | str) -> Record:
    """Raises ContentError, naming the place and cause."""
    return read_record(read_bytes(path, MAX_RECORD_BYTES), str(path))


def read_label(path: Path) -> SaveLabel:
    """A record's label, without checking its battle. Raises ContentError."""
    return validate_json(_LabelOnly, _known_format(read_bytes(path, MAX_RECORD_BYTES), str(path)), str(path)).label


def read_record(data: bytes, file: str) -> Record:
    """Raises ContentError, naming the place and cause."""
    stored = validate_json(StoredRecord, _known_format(data, file), file)
    starts = accumulate((len(segment.events) for segment in stored.segments), initial=0)
    record = Record(
        scenario=stored.scenario,
        rules=stored.rules,
        seed=stored.seed,
        seats=stored.seats,
        journal=tuple(entry for segment in stored.segments for entry in segment.events),
        answers=tuple(answer for segment in stored.segments for answer in segment.orders),
        segments=tuple(map(Segment, (segment.rules_version for segment in stored.segments), starts)),
        watched=stored.watched,
        rules_version=stored.rules_version,
    )
    faults = [
        *stored_scenario_faults(record.scenario, file),
        *seat_faults(record, file),
        *_shape_faults(stored, record, file),
    ]
    # Events can only be folded onto a sound map.
    if faults := faults or journal_faults(record, file):
        raise ContentError(*limit_faults(faults))
    return record


def _known_format(data: bytes, file: str) -> bytes:
    data = decode(data, file).encode()
    if not data.lstrip().startswith(b"{"):
        raise ContentError(Fault(file, "line 1", 'this is not a record, which is JSON and begins with "{"'))
    if has_too_many_values(data):
        raise ContentError(Fault(file, "", f"a record may hold at most {MAX_VALUES:,} values"))
    version = validate_json(_VersionOnly, data, file).format_version
    if version is None:
        raise ContentError(Fault(file, "format_version", "this is missing, so the file is not a record"))
    if version != FORMAT_VERSION:
        advice = "; a newer game wrote this record" if version > FORMAT_VERSION else ""
        raise ContentError(Fault(file, "format_version", f"this game reads format {FORMAT_VERSION} only{advice}"))
    return data


def _shape_faults(stored: StoredRecord, record: Record, file: str) -> Iterator[Fault]:
    answered = 0
    for number, (segment, (_, places)) in enumerate(zip(stored.segments, record.segment_ranges, strict=True), 1):
        if not is_pause(segment.events[-1]):
            yield Fault(file, f"segments[{number}].events", "must end at a prompt or with the end of the battle")
            return
        needed = answers_within(record.journal, places.stop) - answered
        answered += needed
        if len(segment.orders) != needed:
            cause = f"its events call for {needed} answers, and it has {len(segment.orders)}"
            yield Fault(file, f"segments[{number}].orders", cause)
