"""The schema of a record file."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, FailFast, Field

import game.tactics.actions  # noqa: F401  (the schema of an order lists every action)
from game.content.rulebooks import RulebookName
from game.content.schema.scenario import Scenario
from game.content.vocabulary import MAX_SIDES
from game.model.events import Entry
from game.records.record import Seat, Submission
from game.records.session import Session

FORMAT_VERSION = 3
OLDEST_FORMAT_VERSION = 1
MAX_RECORD_BYTES = 64 * 1024 * 1024
MAX_VALUES = 8_000_000
TURNS_PER_LIMIT = 16
"""The two limits above are for each run of so many turns, so that no battle grows too long to save."""
MAX_TURNS = 10_000
MAX_SEGMENTS = 100
MAX_LABEL_LENGTH = 200
MAX_TEXT_LENGTH = 2000
MAX_SEED = 2**63 - 1

NonNegative = Annotated[int, Field(ge=0, le=2**31)]


def limit_factor(turn: int) -> int:
    """How many times the limits on bytes and values a record may have by this turn."""
    return 1 + min(turn, MAX_TURNS) // TURNS_PER_LIMIT


def has_too_many_values(data: bytes, factor: int = 1) -> bool:
    """A few bytes of JSON can take many times as much memory once read, so size alone is no limit."""
    most = factor * MAX_VALUES
    return len(data) > most and data.count(b",") + data.count(b"[") > most


class StoredModel(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", defer_build=True)


class SaveLabel(StoredModel):
    """The summary that a list of saves shows, so that listing need not replay each battle."""

    name: Annotated[str, Field(max_length=MAX_LABEL_LENGTH)]
    map: str
    rules: RulebookName
    players: Annotated[tuple[str, ...], Field(max_length=MAX_SIDES)]
    turn: NonNegative
    over: bool


class RecordHeader(StoredModel):
    kind: Literal["record"]
    format_version: NonNegative
    rules_version: NonNegative
    label: SaveLabel
    rules: RulebookName
    seed: Annotated[int, Field(ge=-MAX_SEED, le=MAX_SEED)]
    seats: Annotated[tuple[Seat, ...], Field(max_length=MAX_SIDES)]
    watched: Annotated[tuple[NonNegative, ...], Field(max_length=MAX_SIDES)]
    session: Session = Field(default_factory=Session, exclude_if=lambda session: session == Session())


class StoredSegment(StoredModel):
    rules_version: NonNegative
    orders: Annotated[list[Submission], FailFast()]
    events: Annotated[list[Entry], FailFast(), Field(min_length=1)]


class StoredRecord(RecordHeader):
    scenario: Scenario
    segments: Annotated[list[StoredSegment], FailFast(), Field(min_length=1, max_length=MAX_SEGMENTS)]
