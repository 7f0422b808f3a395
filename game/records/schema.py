"""The shape of a record on disk."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, FailFast, Field

from game.content.rulebooks import RulebookName
from game.content.schema.scenario import Scenario
from game.content.schema.vocabulary import MOST_SIDES
from game.model.events import Entry
from game.records.record import Answer, Seat

FORMAT_VERSION = 1
MOST_RECORD_BYTES = 64 * 1024 * 1024
MOST_VALUES = 8_000_000
MOST_SEGMENTS = 100
LONGEST_NAME = 200
LONGEST_TEXT = 2000
MOST_SEED = 2**63 - 1

Whole = Annotated[int, Field(ge=0, le=2**31)]


def has_too_many_values(data: bytes) -> bool:
    """A few bytes of JSON can take many times as much memory once read, so size alone is no limit."""
    return len(data) > MOST_VALUES and data.count(b",") + data.count(b"[") > MOST_VALUES


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", defer_build=True)


class Label(Part):
    """What a list of saves shows, so that listing need not fold each battle."""

    name: Annotated[str, Field(max_length=LONGEST_NAME)]
    map: str
    rules: RulebookName
    players: Annotated[tuple[str, ...], Field(max_length=MOST_SIDES)]
    turn: Whole
    over: bool


class Heading(Part):
    kind: Literal["record"]
    format_version: Whole
    rules_version: Whole
    label: Label
    rules: RulebookName
    seed: Annotated[int, Field(ge=-MOST_SEED, le=MOST_SEED)]
    seats: Annotated[tuple[Seat, ...], Field(max_length=MOST_SIDES)]
    watched: Annotated[tuple[Whole, ...], Field(max_length=MOST_SIDES)]


class StoredSegment(Part):
    rules_version: Whole
    orders: Annotated[list[Answer], FailFast()]
    events: Annotated[list[Entry], FailFast(), Field(min_length=1)]


class StoredRecord(Heading):
    scenario: Scenario
    segments: Annotated[list[StoredSegment], FailFast(), Field(min_length=1, max_length=MOST_SEGMENTS)]
