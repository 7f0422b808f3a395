"""The one file format behind saves, replays and recorded demos."""

from game.records.layout import Label
from game.records.playback import Playback
from game.records.reading import load_record, read_record
from game.records.record import CUSTOM, Record, Seat, Segment
from game.records.report import AfterAction, SideFigures, Strength, UnitDeeds, after_action
from game.records.saves import NameTaken, Save, autosave, keep_record, latest_save, list_saves, save_named
from game.records.verification import Finding, Verdict, verify
from game.records.writing import SaveError, Scribe, save_record

__all__ = [
    "CUSTOM", "AfterAction", "Finding", "Label", "NameTaken", "Playback", "Record", "Save", "SaveError", "Scribe",
    "Seat", "Segment", "SideFigures", "Strength", "UnitDeeds", "Verdict", "after_action", "autosave", "keep_record",
    "latest_save", "list_saves", "load_record", "read_record", "save_named", "save_record", "verify",
]  # fmt: skip
