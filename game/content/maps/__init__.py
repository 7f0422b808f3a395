"""Map files: finding, reading and checking them."""

from game.content.maps.checks import require_playable, scenario_faults
from game.content.maps.loading import check_map, find_map, load_map, map_names, map_paths, parse_map, with_squads

__all__ = [
    "check_map", "find_map", "load_map", "map_names", "map_paths", "parse_map", "require_playable", "scenario_faults",
    "with_squads",
]  # fmt: skip
