"""Whole sentences with named places, such as `{name} reloads`, in the language that is in use."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeVar

PLACE = re.compile(r"\{([\w.\[\]-]+)\}")
KEY, TERM = "key", "term"
NAME = "name"
"""The context of names, so that a player who calls a soldier Fire does not get the verb."""
K = TypeVar("K")
Key = str | tuple[str, str]
"""An English sentence, or its context and the sentence."""
Part = tuple[str, Mapping[str, str]]
"""A sentence, and the English that fills its places."""
_phrases: dict[str, Sequence[Part]] = {}
"""The parts of each text that a generator put together. Maps and events hold the finished English."""


@dataclass(frozen=True, eq=False)
class Language:
    name: str = "en"
    sentences: Mapping[Key, str] = field(default_factory=dict)
    plurals: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By the English singular: the form for each count below 200. Past 100, plural rules repeat every hundred."""

    def __getitem__(self, key: Key) -> str:
        english = key if isinstance(key, str) else key[1]
        if not self.sentences:
            return english
        if found := self.sentences.get(key):
            return found
        if key not in (english, (NAME, english)):
            return english
        # A label or a title may be somebody's name.
        return self.sentences.get((NAME, english)) or self._assembled(english) or english

    def _assembled(self, english: str) -> str:
        return " ".join(
            fill(self.sentences.get(text, text), {place: self[value] for place, value in values.items()})
            for text, values in _phrases.get(english, ())
        )


ENGLISH = _language = Language()


def use_language(language: Language) -> None:
    global _language
    _language = language


def language_in_use() -> Language:
    return _language


def fill(sentence: str, values: Mapping[str, object]) -> str:
    """A place is only ever a name to look up, and what fills it stays text."""
    if not values:
        return sentence
    parts = list(_parts(sentence))
    for at in range(1, len(parts), 2):
        parts[at] = str(values[parts[at]]) if parts[at] in values else f"{{{parts[at]}}}"
    return "".join(parts)


@lru_cache(maxsize=1024)
def _parts(sentence: str) -> tuple[str, ...]:
    """Text and the names of places, by turns."""
    return tuple(PLACE.split(sentence))


def learn_phrase(parts: Sequence[Part]) -> None:
    """From now on, the English that these sentences make together is translated by way of them."""
    english = " ".join(fill(*part) for part in parts)
    # Only a piece of the whole is looked up again, so that the search ends.
    pieces = [
        (text, {place: values[place] for place in PLACE.findall(text) if place in values}) for text, values in parts
    ]
    if all(english not in values.values() for _, values in pieces):
        _phrases[english] = pieces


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
