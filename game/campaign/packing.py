"""Records as compressed text, so that a campaign's one file can hold all its battles."""

import base64
import zlib

from game.content.errors import ContentError, Fault
from game.records import Record, RecordWriter, read_record
from game.records.schema import MAX_RECORD_BYTES


def pack(record: Record, writer: RecordWriter | None = None) -> str:
    return base64.b64encode(zlib.compress((writer or RecordWriter()).encode(record), 3)).decode()


def unpack(packed: str, file: str = "") -> Record:
    """Raises ContentError."""
    try:
        data = zlib.decompressobj().decompress(base64.b64decode(packed), MAX_RECORD_BYTES)
    except (ValueError, zlib.error):
        raise ContentError(Fault(file, "", "the record of this battle is damaged")) from None
    return read_record(data, file)
