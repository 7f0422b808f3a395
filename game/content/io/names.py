"""Names as players type them, and players' text made safe to show."""

import re
import unicodedata

_GAPS = re.compile(r"[\s_\-\u2010-\u2015\u2212]+")
_MAX_QUOTE_LENGTH = 60
# Controls, lone surrogates and line separators; and the marks that reorder the text after them.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def canonical(name: str) -> str:
    """A name in any letter case, spacing or script as kebab-case: `Auto Rifle` is `auto-rifle`."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return _GAPS.sub("-", folded).strip("-")


def title_of(name: str) -> str:
    """The title that an entry has unless it gives one: `auto-rifle` is `Auto rifle`."""
    words = _GAPS.sub(" ", name).strip()
    return words[:1].upper() + words[1:]


def printable(text: str) -> str:
    """The text with its control characters spelt out, so that it cannot steer a terminal."""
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
