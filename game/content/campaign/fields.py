"""The kinds of value that the campaign's tables share."""

from typing import Annotated, get_args

from pydantic import AfterValidator, Field

from game.content.io.names import canonical, printable
from game.content.vocabulary import Ability, Definition, Skill

ABILITIES: tuple[Ability, ...] = get_args(Ability)
SKILLS: tuple[Skill, ...] = get_args(Skill)
MAX_TITLE_LENGTH = 40


def _one_line(text: str) -> str:
    if not text.strip() or printable(text) != text:
        raise ValueError("must be one line of plain text")
    return text.strip()


Key = Annotated[str, Field(max_length=60), AfterValidator(canonical)]
Keys = Annotated[tuple[Key, ...], Field(max_length=100)]
SomeKeys = Annotated[Keys, Field(min_length=1)]
Title = Annotated[str, Field(max_length=MAX_TITLE_LENGTH), AfterValidator(_one_line)]
Titles = Annotated[tuple[Title, ...], Field(min_length=1, max_length=500)]
Prose = Annotated[str, Field(max_length=2000), AfterValidator(str.strip)]
Scale = Annotated[int, Field(strict=True, ge=10, le=400)]
"""A percentage of the usual."""
Change = Annotated[int, Field(strict=True, ge=-10_000, le=10_000)]
TeamSize = Annotated[int, Field(strict=True, ge=1, le=12)]
Rank = Annotated[int, Field(strict=True, ge=0, le=12)]
_Share = Annotated[int, Field(strict=True, ge=0, le=100)]
Site = tuple[_Share, _Share]
"""A place on the map of the moon, in percent from its top left."""
Some = Field(min_length=1, max_length=100)


class Entry(Definition):
    title: Title
    description: Prose = ""
