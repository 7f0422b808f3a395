"""Gear that a map defines for itself. It exists in that map's battles alone."""

from typing import Any

from game.content.errors import ContentError, Fault
from game.content.io.names import quoted
from game.content.mods.data_files import DataFile
from game.content.mods.merge import merge_files
from game.content.schema.catalogue import Catalogue

OWN_GEAR = ("weapons", "explosives", "armour", "tools")


def with_own_gear(catalogue: Catalogue, data: dict[str, Any], file: str) -> Catalogue:
    """The catalogue with the gear tables of a map. Raises ContentError."""
    tables = {section: data[section] for section in OWN_GEAR if section in data}
    for section, table in tables.items():
        if not isinstance(table, dict):
            cause = f"must be a table headed [{section}.its-name], not {quoted(table)}"
            raise ContentError(Fault(file, section, cause))
    return merge_files(catalogue, [DataFile(file, tables)]) if tables else catalogue
