"""Whole sentences with named places, such as `{name} reloads`."""

import re

_PLACE = re.compile(r"\{(\w+)\}")


def tr(sentence: str, /, **values: object) -> str:
    """A place is only ever a plain name, and what fills it stays text."""
    return _PLACE.sub(lambda place: str(values.get(place[1], place[0])), sentence) if values else sentence


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    """The form for this count, which fills the place `{count}`."""
    return tr(one if count == 1 else many, count=count, **values)


def mark(sentence: str) -> str:
    """For a sentence in a table, which `tr` fills in later."""
    return sentence
