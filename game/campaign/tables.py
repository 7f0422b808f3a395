"""Loads the campaign's tables and written missions from a library, and checks those that name maps."""

from collections.abc import Iterator

from game.campaign.enemy.missions import parse_mission
from game.content.campaign.reading import STOCK_FOLDER, locate_fault, read_tables
from game.content.campaign.schema import CampaignTables
from game.content.checks.consistency import check_known, faults_from
from game.content.errors import ContentError
from game.content.io.files import read_text
from game.content.library import Library
from game.content.maps import map_paths
from game.content.maps.generator import GOALS, KINDS, SETTINGS
from game.content.problems import Problem


def load_tables(library: Library) -> tuple[CampaignTables, dict[str, str]]:
    """The tables, and the text of each written mission. Raises ContentError."""
    tables = read_tables(library.campaign_files, library.catalogue)
    paths = {path.stem: path for path in (STOCK_FOLDER / "maps").glob("*.toml")}
    paths |= {name: path for name, path in map_paths(library).items() if path.suffix.lower() == ".toml"}
    if faults := faults_from(_map_problems(tables, list(paths)), ""):
        raise ContentError(*(locate_fault(fault, library.campaign_files) for fault in faults))
    maps = {name: read_text(paths[name]) for name in tables.missions}
    for name, text in maps.items():
        parse_mission(text, str(paths[name]), library.catalogue)
    return tables, maps


def _map_problems(tables: CampaignTables, maps: list[str]) -> Iterator[Problem]:
    for name in tables.missions:
        yield from check_known("TOML map", name, maps, "missions", name)
    for name, ground in tables.grounds.items():
        yield from check_known("kind of map", ground.kind, (*KINDS, *SETTINGS), "grounds", name, "kind")
    for name, kind in tables.contracts.items():
        yield from check_known("goal", kind.goal, GOALS, "contracts", name, "goal")
