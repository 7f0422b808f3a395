"""Renamed methods. A class gets its old names as its module loads, so this part of the table is always read."""

METHODS: dict[str, dict[str, str]] = {
    "grid.bit_grid": {"BitGrid.disc_by_square": "disc_by_radius_squared", "BitGrid.sidestep": "orthogonal_neighbours"},
    "match.scripts.captions": {"CueTrigger.fits": "matches"},
    "match.scripts.script": {"Script.rehearse": "dry_run"},
    "records.record": {"Record.stretches": "segment_ranges"},
}  # fmt: skip
