"""Phrases: how a text of a map was put together, so that it can be translated."""

from collections.abc import Callable
from typing import Annotated, Self

from pydantic import Field, model_validator

from game.content.schema.triggers import MAX_MESSAGE_LENGTH
from game.content.vocabulary import OMIT_EMPTY, Count, Definition
from game.language.text import fill, learn_phrase

MAX_BRIEFING_LENGTH = 4000
_Value = Annotated[str, Field(max_length=MAX_BRIEFING_LENGTH)] | Count


class Sentence(Definition):
    text: Annotated[str, Field(max_length=MAX_MESSAGE_LENGTH)]
    values: Annotated[dict[str, _Value], Field(max_length=20), OMIT_EMPTY] = Field(default_factory=dict)


class Phrase(Definition):
    """Reading one, from a map or a record, teaches it to `tr`."""

    parts: Annotated[tuple[Sentence, ...], Field(min_length=1, max_length=20)]

    @model_validator(mode="after")
    def _learn(self) -> Self:
        parts = [(part.text, {place: str(value) for place, value in part.values.items()}) for part in self.parts]
        if sum(len(fill(*part)) for part in parts) > MAX_BRIEFING_LENGTH:
            raise ValueError(f"its parts make more than {MAX_BRIEFING_LENGTH} characters")
        learn_phrase(parts)
        return self

    def reworded(self, change: Callable[[str], str]) -> "Phrase":
        """The phrase of a text in which a name has been changed."""
        parts = (
            Sentence(text=part.text, values={k: change(v) if isinstance(v, str) else v for k, v in part.values.items()})
            for part in self.parts
        )
        return Phrase(parts=tuple(parts))


Phrases = Annotated[tuple[Phrase, ...], Field(max_length=100), OMIT_EMPTY]
