"""Record loading. A record may come from anyone, so all of it is validated."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import Annotated

from pydantic import ConfigDict, FailFast, ValidationError

from game.content.errors import ContentError, Fault
from game.content.io.files import decode, read_bytes
from game.content.io.validation import limit_faults, validate_json
from game.records.checkpoints import from_deltas
from game.records.checks.header import seat_faults, stored_scenario_faults
from game.records.checks.journal import journal_faults
from game.records.record import Record, Segment, Submission, answers_within, is_pause
from game.records.schema import (
    FORMAT_VERSION,
    MAX_RECORD_BYTES,
    MAX_VALUES,
    OLDEST_FORMAT_VERSION,
    SaveLabel,
    StoredModel,
    StoredRecord,
    has_too_many_values,
    limit_factor,
)

_KNOWN_FORMATS = range(OLDEST_FORMAT_VERSION, FORMAT_VERSION + 1)
_HEAD_BYTES = 16 * 1024
_LAST_BYTES = b"\n]}\n]}\n"
_LABEL_TURN = re.compile(rb'"turn"\s*:\s*(\d{1,9})')


class _VersionOnly(StoredModel):
    """The format version, which is read before the rest."""

    model_config = ConfigDict(extra="ignore")
    format_version: int | None = None


class _LabelOnly(_VersionOnly):
    label: SaveLabel


class _SegmentOrders(StoredModel):
    model_config = ConfigDict(extra="ignore")
    orders: Annotated[list[Submission], FailFast()]


class _OrdersOnly(_VersionOnly):
    segments: Annotated[list[_SegmentOrders], FailFast()]


def load_record(path: Path | str) -> Record:
    """Raises ContentError, naming the place and cause."""
    return read_record(_read_file(path), str(path))


def read_label(path: Path) -> SaveLabel:
    """A record's label, without checking its battle. Raises ContentError."""
    return validate_json(_LabelOnly, _known_format(_read_file(path), str(path)), str(path)).label


def peek_label(path: Path) -> SaveLabel:
    """As `read_label`, but of a file laid out as the game writes it, only the first line and the end are read."""
    head, tail = _file_ends(path)
    if tail == _LAST_BYTES:
        with suppress(ValidationError):
            header = _LabelOnly.model_validate_json(head.partition(b",\n")[0] + b"}")
            if header.format_version in _KNOWN_FORMATS:
                return header.label
    return read_label(path)


def read_answers(path: Path) -> tuple[Submission, ...]:
    """A record's orders, without checking its battle. Raises ContentError."""
    stored = validate_json(_OrdersOnly, _known_format(_read_file(path), str(path)), str(path))
    return tuple(answer for segment in stored.segments for answer in segment.orders)


def size_factor(data: bytes) -> int:
    """The `limit_factor` of a record that begins with these bytes. The first turn that it names is its label's."""
    found = _LABEL_TURN.search(data, 0, _HEAD_BYTES)
    return limit_factor(int(found[1]) if found else 0)


def _file_ends(path: Path | str) -> tuple[bytes, bytes]:
    """The first and last bytes. Empty if they cannot be read, which reading the whole file then explains."""
    with suppress(OSError, ValueError):
        if os.path.isfile(path):
            with open(path, "rb") as stream:
                head = stream.read(_HEAD_BYTES)
                stream.seek(-len(_LAST_BYTES), os.SEEK_END)
                return head, stream.read()
    return b"", b""


def _read_file(path: Path | str) -> bytes:
    return read_bytes(path, size_factor(_file_ends(path)[0]) * MAX_RECORD_BYTES)


def read_record(data: bytes, file: str) -> Record:
    """Raises ContentError, naming the place and cause."""
    stored = validate_json(StoredRecord, _known_format(data, file), file)
    entries = (entry for segment in stored.segments for entry in segment.events)
    starts = accumulate((len(segment.events) for segment in stored.segments), initial=0)
    record = Record(
        scenario=stored.scenario,
        rules=stored.rules,
        seed=stored.seed,
        seats=stored.seats,
        journal=tuple(entries if stored.format_version == OLDEST_FORMAT_VERSION else from_deltas(entries)),
        answers=tuple(answer for segment in stored.segments for answer in segment.orders),
        segments=tuple(map(Segment, (segment.rules_version for segment in stored.segments), starts)),
        watched=stored.watched,
        rules_version=stored.rules_version,
        session=stored.session,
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
    if has_too_many_values(data, factor := size_factor(data)):
        raise ContentError(Fault(file, "", f"a record of so few turns may hold at most {factor * MAX_VALUES:,} values"))
    version = validate_json(_VersionOnly, data, file).format_version
    if version is None:
        raise ContentError(Fault(file, "format_version", "this is missing, so the file is not a record"))
    if version not in _KNOWN_FORMATS:
        advice = "; a newer game wrote this record" if version > FORMAT_VERSION else ""
        raise ContentError(Fault(file, "format_version", f"this game reads formats up to {FORMAT_VERSION}{advice}"))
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
