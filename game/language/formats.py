"""Numbers, lists and dates, as the language in use writes them. Babel loads late, as most commands need none."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal

from game.language.names import capitalised
from game.language.text import language_in_use, trn

if TYPE_CHECKING:
    from babel import Locale

# The game's English is British. Babel knows most languages, and a made-up one borrows these forms.
_BRITISH = "en_GB"


@cache
def locale_of(name: str) -> "Locale":
    from babel import Locale
    from babel.localedata import exists

    return Locale.parse(name if name != "en" and exists(name) else _BRITISH)


def language_title(name: str) -> str:
    """What its own speakers call it."""
    from babel.localedata import exists

    title = "English" if name == "en" else exists(name) and locale_of(name).display_name
    return capitalised(title) if title else name


def number(value: float, digits: int = 0) -> str:
    """With this many decimals, and its thousands grouped."""
    return _number(float(value), digits, language_in_use().name)


@lru_cache(maxsize=2048)
def _number(value: float, digits: int, language: str) -> str:
    from babel.numbers import format_decimal

    return format_decimal(round(value, digits) + 0.0, f"#,##0.{'0' * digits}".rstrip("."), locale_of(language))


def listed(items: Iterable[str], style: Literal["standard", "or"] = "standard") -> str:
    """`A, B and C`, or `A, B or C`."""
    from babel.lists import format_list

    return format_list(list(items), style, locale_of(language_in_use().name))


def first_few(names: Sequence[str], most: int) -> str:
    """`A, B and 3 more`."""
    shown, more = ", ".join(names[:most]), len(names) - most
    return trn("{names} and {count} more", "{names} and {count} more", more, names=shown) if more > 0 else shown


def date_and_time(moment: datetime) -> str:
    from babel.dates import format_date, format_time

    locale = locale_of(language_in_use().name)
    return f"{format_date(moment, 'medium', locale)}, {format_time(moment, 'short', locale=locale)}"
