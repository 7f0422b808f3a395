"""Whole sentences with named places, such as `{name} reloads`, in the language that is in use."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

PLACE = re.compile(r"\{([\w.\[\]-]+)\}")
KEY, TERM = "key", "term"
NAME = "name"
"""The context of names, so that a player who calls a soldier Fire does not get the verb."""
K = TypeVar("K")
Key = str | tuple[str, str]
"""An English sentence, or its context and the sentence."""


@dataclass(frozen=True, eq=False)
class Language:
    name: str = "en"
    sentences: Mapping[Key, str] = field(default_factory=dict)
    plurals: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By the English singular: the form for each count below 200. Past 100, plural rules repeat every hundred."""
    retell: Callable[["Language", Key], str] | None = None
    """For text that is in no catalogue because it was put together from sentences that are."""

    def __getitem__(self, key: Key) -> str:
        english = key if isinstance(key, str) else key[1]
        return self.sentences.get(key) or (self.retell(self, key) if self.retell else english)


ENGLISH = _language = Language()


def use_language(language: Language) -> None:
    global _language
    _language = language


def language_in_use() -> Language:
    return _language


def fill(sentence: str, values: Mapping[str, object]) -> str:
    """A place is only ever a name to look up, and what fills it stays text."""
    return PLACE.sub(lambda place: str(values.get(place[1], place[0])), sentence) if values else sentence


def tr(sentence: str, /, **values: object) -> str:
    """The sentence translated and filled in. It may be a literal, or text from a map, mod or asset."""
    return fill(_language[sentence], values)


def trc(context: str, sentence: str, /, **values: object) -> str:
    """For a short word with several meanings, such as `Fire`."""
    return fill(_language[context, sentence], values)


def proper(name: str) -> str:
    """A unit's, person's or side's name, such as `Guard 2`. One that no catalogue lists as a name stays as it is."""
    stem, _, figure = name.rpartition(" ")
    return f"{trc(NAME, stem)} {figure}" if stem and figure.isdigit() else trc(NAME, name)


def term(id: str) -> str:
    """A word of the rules that files name, such as `martial-arts` or `laser`."""
    return trc(TERM, id)


def term_title(id: str) -> str:
    words = id.replace("-", " ") if term(id) == id else term(id)
    return words[:1].upper() + words[1:]


def worded(table: Mapping[K, str]) -> dict[K, str]:
    """A table of marked sentences, translated."""
    return {key: tr(sentence) for key, sentence in table.items()}


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    """The form for this count, which fills the place `{count}`."""
    forms, size = _language.plurals.get(one), abs(int(count))
    sentence = forms[size if size < 100 else 100 + size % 100] if forms else one if count == 1 else many
    return fill(sentence, {"count": count, **values})


def mark(sentence: str) -> str:
    """For a sentence in a table, which `tr` fills in later."""
    return sentence


def markc(context: str, sentence: str) -> str:
    """As `mark`, for `trc` to fill in later."""
    return sentence
