"""The campaign file: one versioned JSON file with a checksum, written atomically, and the last good one beside it."""

import json
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

from game.campaign.enemy.missions import COMPANY
from game.campaign.file_checks import campaign_problems
from game.campaign.folder import campaigns_folder
from game.campaign.migration import from_format_1
from game.campaign.packing import pack, unpack
from game.campaign.run import settle
from game.campaign.state import Campaign, Engagement
from game.content.checks.consistency import catalogue_faults, faults_from
from game.content.errors import ContentError, Fault
from game.content.io.files import MEGABYTE, keep_backup, read_bytes, retry_while_held, unused_path, write_atomically
from game.content.io.locks import Lock
from game.content.io.names import printable
from game.content.io.validation import validate_json
from game.match import Match
from game.match.autosave import Autosave
from game.records import Record, SaveError
from game.records.saves import file_stem

FORMAT_VERSION = 2
MAX_CAMPAIGN_BYTES = 64 * MEGABYTE


def _canonical_json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def encode(campaign: Campaign) -> bytes:
    body = _canonical_json(campaign.model_dump(mode="json"))
    head = f'"kind":"campaign","format_version":{FORMAT_VERSION},"checksum":"{sha256(body.encode()).hexdigest()}"'
    return f'{{{head},\n"campaign":{body}}}\n'.encode()


def decode(data: bytes, file: str) -> Campaign:
    """Raises ContentError, naming the place and cause."""
    try:
        stored = json.loads(data)
    except (ValueError, RecursionError) as error:
        place = f"line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise ContentError(Fault(file, place, "the file is damaged, or is no campaign: it is not valid JSON")) from None
    if not isinstance(stored, dict) or stored.get("kind") != "campaign":
        raise ContentError(Fault(file, "kind", "this is not a campaign"))
    if (version := stored.get("format_version")) not in (1, FORMAT_VERSION):
        cause = f"this game reads campaigns up to format {FORMAT_VERSION}; a newer game may have written this one"
        raise ContentError(Fault(file, "format_version", cause))
    body = _canonical_json(stored.get("campaign"))
    if sha256(body.encode()).hexdigest() != stored.get("checksum"):
        raise ContentError(Fault(file, "checksum", "the file is damaged: it has changed since the game wrote it"))
    campaign = from_format_1(stored["campaign"], file) if version == 1 else validate_json(Campaign, body, file)
    faults = catalogue_faults(campaign.catalogue, file) or faults_from(campaign_problems(campaign), file)
    if faults:
        raise ContentError(*faults)
    return campaign


def _unreadable(data: bytes) -> str:
    """Why a file of these bytes would not open; empty if it would."""
    if len(data) > MAX_CAMPAIGN_BYTES:
        return f"it would be over the limit of {MAX_CAMPAIGN_BYTES / MEGABYTE:g} MB"
    try:
        decode(data, "")
    except ContentError as error:
        return f"it would not open again ({error.faults[0]})"
    return ""


def free_path(name: str) -> Path:
    return unused_path(campaigns_folder(), f"company-{file_stem(name)}", ".json")


def previous_path(path: Path) -> Path:
    """Where the save before the latest is kept."""
    return path.with_name(f"{path.name}.previous")


class CampaignFile:
    """A campaign and the file that holds it."""

    def __init__(self, path: Path, campaign: Campaign, written: bytes = b"") -> None:
        self.path, self.campaign, self._written = path, campaign, written
        self.backups: list[Path] = []
        """Copies of what saving has found in its way, of which the player has yet to be told."""

    @classmethod
    def open(cls, path: Path) -> Self:
        """Raises ContentError."""
        data = read_bytes(path, MAX_CAMPAIGN_BYTES)
        return cls(path, decode(data, printable(str(path))), data)

    @classmethod
    def last_good(cls, path: Path) -> Self | None:
        """The save before a damaged one. Saving it keeps a copy of the damaged file."""
        with suppress(ContentError):
            return cls(path, cls.open(previous_path(path)).campaign)
        return None

    def save(self) -> None:
        """Raises SaveError, and then the file is as it was."""
        data = encode(self.campaign)
        if data == self._written and self.path.exists():
            return
        if cause := _unreadable(data):
            raise SaveError(f"Could not save {printable(str(self.path))}: {cause}. The last save is unchanged.")
        try:
            # A damaged file, or one that a sync tool has brought, is never lost.
            if self.path.is_file() and self.path.read_bytes() != self._written:
                self.backups.append(keep_backup(self.path))
            if self._written:
                write_atomically(previous_path(self.path), self._written)
            write_atomically(self.path, data)
        except OSError as error:
            cause = (error.strerror or str(error)).lower()
            raise SaveError(f"Could not save {printable(str(self.path))}: {cause}.") from None
        self._written = data

    def resume_battle(self) -> Match:
        """Raises ContentError."""
        battle = self.campaign.company.battle
        assert battle
        match = Match.resume(self._record_of(battle))
        match.saver = _CampaignAutosave(self, battle)
        match.standalone, match.autosaving = False, True
        return match

    def check_records(self) -> None:
        """Reads the battle under way and every replay, which `open` leaves packed. Raises ContentError."""
        if battle := self.campaign.company.battle:
            self._record_of(battle)
        for packed in self.campaign.replays:
            unpack(packed, printable(str(self.path)))

    def _record_of(self, battle: Engagement) -> Record:
        file = printable(str(self.path))
        record = unpack(battle.record, file)
        if (record.seed, len(record.scenario.squads[COMPANY].units)) != (battle.contract.seed, len(battle.team)):
            raise ContentError(Fault(file, "company.battle", "its record is that of another contract or team"))
        return record


def delete_campaign(path: Path) -> None:
    """Raises InUse or OSError."""
    with Lock(path):
        for file in (path, previous_path(path)):
            retry_while_held(partial(file.unlink, missing_ok=True))


class _CampaignAutosave(Autosave):
    """Saves a match into its campaign's file. The save that finds it over applies its result."""

    def __init__(self, file: CampaignFile, engagement: Engagement) -> None:
        super().__init__()
        self._file, self._engagement = file, engagement

    def due(self, turn: int) -> bool:
        return self._file.campaign.ironman or super().due(turn)

    def _store(self, record: Record) -> Path:
        campaign = self._file.campaign
        # Once it is settled, or the player has gone back, this match must not touch a later battle.
        if campaign.company.battle is self._engagement:
            self._engagement.record = packed = pack(record, self.writer)
            if record.outcome:
                settle(campaign, record, packed)
        self._file.save()
        return self._file.path
