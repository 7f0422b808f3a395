"""Translates the generator's text. A map stores it as finished English, so that a save reads in any language."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from game.content.io.paths import asset_tables
from game.language.text import NAME, PLACE, Key, Language, fill


@cache
def _templates() -> list[tuple[str, re.Pattern[str]]]:
    """Each of the generator's sentences, longest first, with what matches it once its places are filled."""
    sentences = sorted(set(_sentences(asset_tables("generator.toml"))), key=lambda each: (-len(each), each))
    return [(sentence, _pattern(sentence)) for sentence in sentences]


def _sentences(value: object) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _sentences(item)
    elif isinstance(value, str) and (PLACE.search(value) or value.endswith(".")):
        yield value


def _pattern(sentence: str) -> re.Pattern[str]:
    parts = PLACE.split(sentence)
    parts[::2], parts[1::2] = map(re.escape, parts[::2]), ["(.{1,60}?)"] * (len(parts) // 2)
    return re.compile("".join(parts) + (r"(?: |\Z)" if sentence.endswith(".") else r"\Z"))


@lru_cache(maxsize=4096)
def retell(language: Language, key: Key) -> str:
    """The text in this language if it is made of the generator's sentences, and otherwise as it is."""
    if not isinstance(key, str):
        # Of names, only one such as `Surveyor Anvil` can be the generator's. The rest may be a player's.
        return retell(language, key[1]) if key[0] == NAME and _is_titled(language, key[1]) else key[1]
    if name := language.sentences.get((NAME, key)):
        return name
    text = key
    told, at = [], 0
    while at < len(text):
        if not (found := next(_readings(language, text, at), None)):
            return text
        words, at = found
        told.append(words)
    return " ".join(told)


def _is_titled(language: Language, name: str) -> bool:
    return f"{name.partition(' ')[0]} {{name}}" in language.sentences


def _readings(language: Language, text: str, at: int) -> Iterator[tuple[str, int]]:
    for sentence, pattern in _templates():
        if sentence in language.sentences and (found := pattern.match(text, at)):
            given = zip(PLACE.findall(sentence), found.groups(), strict=True)
            values = {place: _value(language, value) for place, value in given}
            # A phrase that no catalogue knows shows that an author wrote this, and not the generator.
            if None not in values.values():
                yield fill(language.sentences[sentence], values), found.end()


def _value(language: Language, english: str) -> str | None:
    known = language.sentences.get((NAME, english)) or language.sentences.get(english)
    is_phrase = any(word[:1].islower() for word in english.split())
    return known or (None if is_phrase else retell(language, english))
