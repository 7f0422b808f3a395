"""Errors for bad input, each naming the file, the place and the cause."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple


class Fault(NamedTuple):
    file: str
    place: str
    cause: str

    def __str__(self) -> str:
        return ": ".join(part for part in self if part)


class ContentError(ValueError):
    """Malformed input, with all the faults that were found in it."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A spelling suggestion to end a message, such as `; did you mean "auto-rifle"?`, or an empty string."""
    close = get_close_matches(word.casefold()[:80], list(known), n=1)
    return f'; did you mean "{close[0]}"?' if close else ""
