"""Reads the campaign's tables: the stock files, with the changes of mods laid over them."""

from collections.abc import Sequence
from functools import cache, reduce
from typing import Any

from game.content.campaign.checks import table_problems
from game.content.campaign.retired import retired_problems
from game.content.campaign.schema import CampaignTables
from game.content.checks.consistency import faults_from
from game.content.errors import ContentError, Fault
from game.content.io.coercion import coerce
from game.content.io.line_numbers import LineIndex
from game.content.io.paths import ASSETS
from game.content.io.validation import validate
from game.content.mods.data_files import DataFile, read_toml_file
from game.content.mods.merge import deep_merge
from game.content.schema.catalogue import Catalogue

STOCK_FOLDER = ASSETS / "campaign"


@cache
def _stock_files() -> tuple[DataFile, ...]:
    return tuple(map(read_toml_file, sorted(STOCK_FOLDER.glob("*.toml"))))


def read_tables(changes: Sequence[DataFile], catalogue: Catalogue) -> CampaignTables:
    """Raises ContentError with every fault, each in the file that caused it."""
    layers = [coerce(CampaignTables, file.campaign) for file in (*_stock_files(), *changes)]
    merged = reduce(deep_merge, layers)
    try:
        if faults := [fault for layer in layers for fault in faults_from(retired_problems(layer, merged), "")]:
            raise ContentError(*faults)
        tables = validate(CampaignTables, merged, "")
        if faults := faults_from(table_problems(tables, catalogue), ""):
            raise ContentError(*faults)
    except ContentError as error:
        raise ContentError(*(locate_fault(fault, changes) for fault in error.faults)) from None
    return tables


def locate_fault(fault: Fault, changes: Sequence[DataFile]) -> Fault:
    """Blames the file that gives most of the fault's key path: of several, the last."""
    steps = [step.partition("[")[0] for step in fault.place.split(".")]

    def depth(file: DataFile) -> int:
        table: Any = coerce(CampaignTables, file.campaign)
        for index, step in enumerate(steps):
            if not isinstance(table, dict) or step not in table:
                return index
            table = table[step]
        return len(steps)

    file = max(reversed((*_stock_files(), *changes)), key=depth)
    return LineIndex(file.text).locate(fault._replace(file=file.file))
