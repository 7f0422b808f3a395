"""Name normalisation, and escaping of players' text for display."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache
from typing import TypeVar

from game.content.errors import ContentError, Fault, did_you_mean
from game.language.names import GAPS

Name = TypeVar("Name", bound=str)

_DEVICE_NAMES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")
_MAX_STEM_LENGTH = 40
_MAX_QUOTE_LENGTH = 60
_MAX_CHOICES_LISTED = 10
# Controls, lone surrogates and line separators; and the marks that reorder the text after them.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028\u2029\u202a-\u202e\u2066-\u2069]")


@lru_cache(maxsize=512)
def canonical(name: str) -> str:
    """A name in any letter case, spacing or script as kebab-case: `Auto Rifle` is `auto-rifle`."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return GAPS.sub("-", folded).strip("-")


def parse_choice(typed: str, known: Collection[Name], what: str, place: str = "") -> Name:
    """The known name that was typed, in any letter case. Raises ContentError."""
    name = canonical(typed)
    if name not in known:
        listed = f"; choose {', '.join(known)}" if len(known) <= _MAX_CHOICES_LISTED else ""
        hint = did_you_mean(name, known) or listed
        raise ContentError(Fault("", place, f"there is no {what} called {quoted(typed)}{hint}"))
    return next(choice for choice in known if choice == name)


def file_stem(name: str, kind: str) -> str:
    """A name that a file may have on any system. Windows keeps some for devices, so the map `Aux` is `map-aux`."""
    stem = re.sub(r"\W+", "-", canonical(name))[:_MAX_STEM_LENGTH].strip("-")
    return f"{kind}-{stem}".strip("-") if not stem or _DEVICE_NAMES.fullmatch(stem) else stem


def printable(text: str) -> str:
    """Escapes control characters, so that the text cannot steer a terminal."""
    return _UNPRINTABLE.sub(lambda found: found.group().encode("unicode_escape").decode(), text)


def quoted(value: object) -> str:
    """A value from a file as a message shows it: short, and on one line."""
    match value:
        case bool():
            return str(value).lower()
        case int() if value.bit_length() > 64:
            return "a huge number"
        case str():
            return f'"{printable(value[:_MAX_QUOTE_LENGTH])}{"…" if len(value) > _MAX_QUOTE_LENGTH else ""}"'
        case dict():
            return "a table"
        case list() | tuple():
            return "a list"
        case None:
            return "nothing"
    return printable(str(value)[:_MAX_QUOTE_LENGTH])
