"""The one file format behind saves, replays and recorded demos."""

from game.records.playback import Playback
from game.records.reading import load_record, read_record
from game.records.record import CUSTOM, Record, Seat, Segment
from game.records.report import AfterAction, SideFigures, Strength, UnitDeeds, after_action
from game.records.saves import NameTaken, Save, autosave, keep_record, latest_save, list_saves, save_named
from game.records.schema import Label
from game.records.verification import Finding, Verdict, verify
from game.records.writing import RecordWriter, SaveError, save_record

__all__ = [
    "CUSTOM",
    "AfterAction",
    "Finding",
    "Label",
    "NameTaken",
    "Playback",
    "Record",
    "RecordWriter",
    "Save",
    "SaveError",
    "Seat",
    "Segment",
    "SideFigures",
    "Strength",
    "UnitDeeds",
    "Verdict",
    "after_action",
    "autosave",
    "keep_record",
    "latest_save",
    "list_saves",
    "load_record",
    "read_record",
    "save_named",
    "save_record",
    "verify",
]  # fmt: skip
