"""Replay verification: plays a record's orders again, to see whether the same events follow."""

from dataclasses import dataclass
from enum import IntEnum
from itertools import zip_longest

from game.battle import RULES_VERSION, Battle
from game.content.io.names import printable
from game.model.events import Entry, PhaseBegan
from game.model.orders import IllegalOrder
from game.records.record import Record, answers_within
from game.records.writing import entry_adapter


class VerifyStatus(IntEnum):
    """Each value is the exit code of `replay --verify`."""

    AGREES = 0
    DIFFERS = 1
    OTHER_RULES = 3


@dataclass(frozen=True, slots=True)
class VerifyResult:
    finding: VerifyStatus
    message: str
    position: int | None = None
    """In the journal, of the first entry that differs."""


def verify(record: Record) -> VerifyResult:
    """Segments of today's rules are played again even where older ones come before them."""
    for version, places in record.segment_ranges:
        if version == record.rules_version == RULES_VERSION and (verdict := _replay_segment(record, places)):
            return verdict
    others = sorted({record.rules_version, *(segment.rules_version for segment in record.segments)} - {RULES_VERSION})
    if others:
        return VerifyResult(
            VerifyStatus.OTHER_RULES,
            f"It was played under rules version {', '.join(map(str, others))}, and this game has version "
            f"{RULES_VERSION}, so it cannot be verified. It can still be watched and played on.",
        )
    return VerifyResult(VerifyStatus.AGREES, f"All {len(record.journal)} events agree.")


def resume_battle(record: Record) -> Battle:
    """A live battle, in the state where a record ends."""
    return Battle.resume(record.scenario, record.rules, record.seed, list(record.journal), list(record.answers))


def _replay_segment(record: Record, places: range) -> VerifyResult | None:
    first, last = (answers_within(record.journal, end) for end in (places.start, places.stop))
    start = resume_battle(record.until(places.start)) if places.start else None
    with start or Battle(record.scenario, record.rules, record.seed, deploy=record.deployed) as battle:
        agreed, refusal = places.start, ""
        for answer in record.answers[first:last]:
            if battle.prompt is None or tuple(battle.journal[agreed:]) != record.journal[agreed : len(battle.journal)]:
                break
            agreed = len(battle.journal)
            try:
                battle.submit(answer)
            except IllegalOrder as error:
                refusal = f"nothing, for the orders are refused: {error}"
                break
        pairs = zip_longest(record.journal[agreed : places.stop], battle.journal[agreed:])
        for position, (recorded, played) in enumerate(pairs, agreed):
            if recorded != played:
                return _difference(record, position, _show(recorded), _show(played, refusal))
    return None


def _show(entry: Entry | None, instead: str = "") -> str:
    return printable(entry_adapter().dump_json(entry).decode() if entry else instead or "nothing")


def _difference(record: Record, position: int, recorded: str, played: str) -> VerifyResult:
    turn = max((event.turn for _, event in record.journal[: position + 1] if isinstance(event, PhaseBegan)), default=0)
    message = f"Event {position + 1}, in turn {turn}, differs.\n  recorded: {recorded}\n  replayed: {played}"
    return VerifyResult(VerifyStatus.DIFFERS, message, position)
