"""Small checks for figures that are each well formed, but do not fit together."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from game.content.io.validation import Place

Trouble = tuple[Place, str]


def under(within: Place, troubles: Iterator[Trouble]) -> Iterator[Trouble]:
    return (((*within, *place), cause) for place, cause in troubles)


def rising(figures: Sequence[int], *place: str | int) -> Iterator[Trouble]:
    if any(earlier > later for earlier, later in pairwise(figures)):
        yield place, f"these must run from least to greatest: {', '.join(map(str, figures[:20]))}"


def lacking(table: Collection[str], needed: Sequence[str], *place: str) -> Iterator[Trouble]:
    if missing := [key for key in needed if key not in table]:
        yield place, f"has no figure for {', '.join(missing)}"
