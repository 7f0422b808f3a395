"""Renamed methods. A class gets its old names as its module loads, so this part of the table is always read."""

METHODS: dict[str, dict[str, str]] = {
}  # fmt: skip
