"""Validation helpers for values that are each well formed, but do not fit together."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from game.content.io.validation import KeyPath

Problem = tuple[KeyPath, str]


def nested_in(within: KeyPath, troubles: Iterator[Problem]) -> Iterator[Problem]:
    return (((*within, *place), cause) for place, cause in troubles)


def check_ascending(figures: Sequence[int], *place: str | int) -> Iterator[Problem]:
    if any(earlier > later for earlier, later in pairwise(figures)):
        yield place, f"these must run from least to greatest: {', '.join(map(str, figures[:20]))}"


def check_has_keys(table: Collection[str], needed: Sequence[str], *place: str) -> Iterator[Problem]:
    if missing := [key for key in needed if key not in table]:
        yield place, f"has no figure for {', '.join(missing)}"
