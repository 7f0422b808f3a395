"""The one file format behind saves, replays and recorded demos."""

from game.records.playback import Playback
from game.records.reading import load_record, read_record
from game.records.record import CUSTOM_BOT, Record, Seat, Segment
from game.records.report.summary import BattleReport, SideStats, TurningPoint, UnitStats, battle_report
from game.records.saves import NameTaken, Save, autosave, keep_record, latest_save, list_saves, save_named
from game.records.session import Session
from game.records.verification import VerifyStatus, verify
from game.records.writing import RecordWriter, SaveError, save_record

__all__ = [
    "CUSTOM_BOT", "BattleReport", "NameTaken", "Playback", "Record", "RecordWriter", "Save", "SaveError",
    "Seat", "Segment", "Session", "SideStats", "TurningPoint", "UnitStats",
    "VerifyStatus", "autosave", "battle_report", "keep_record", "latest_save", "list_saves", "load_record",
    "read_record", "save_named", "save_record", "verify",
]  # fmt: skip
