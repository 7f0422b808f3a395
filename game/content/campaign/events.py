"""The schema of events between battles, of their effects, and of the lines that end people's stories."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool

from game.content.campaign.fields import Change, Entry, Key, Keys, Prose, Rank, Title
from game.content.vocabulary import Count, Definition, Percent, SmallCount

Who = Literal[
    "anyone", "fought", "wounded", "scarred", "fell", "freed", "rookie", "veteran", "hero", "benched",
    "comrades", "bonded", "saviour", "bereaved", "mourner", "captive",
]  # fmt: skip
"""Whom a text is about. From `comrades` on there is a second person, `{other}`. See `campaign/story/casting.py`."""


class Casting(Definition):
    who: Who = "anyone"
    roles: Keys = ()
    species: Keys = ()
    traits: Keys = ()
    """Where any are given, the first person has one of them."""


class CastingNumbers(Definition):
    weights: dict[Who, SmallCount]
    timely: SmallCount
    sequel_gap: Rank
    veteran: SmallCount
    hero: SmallCount
    lifelong_hero: SmallCount
    wounded: Percent
    comrades: SmallCount


class Effects(Definition):
    """What befalls the company. From `wounds` on, it befalls the event's first person."""

    credits: Change = 0
    hope: Change = 0
    parts: Change = 0
    """Of the event's faction."""
    gear: Keys = ()
    recruit: Key = ""
    """The role of someone who joins."""
    drill: Count = 0
    """Experience for everyone."""
    mend: Percent = 0
    """Off everyone's wounds."""
    scheme: Literal[-1, 0, 1] = 0
    """The event's faction makes its next move, or loses what its latest gained."""
    frees: StrictBool = False
    """The second person comes home from captivity."""
    wounds: Percent = 0
    experience: Count = 0
    away: Rank = 0
    """Battles missed."""
    perk: Key = ""
    scar: Key = ""
    cure: StrictBool = False
    """The latest scar goes."""
    bond: StrictBool = False
    leaves: StrictBool = False


class Result(Effects):
    text: Prose = ""


class Choice(Result):
    label: Title
    later: Prose = ""
    """Shown among its stakes, if another event follows from it."""
    chance: Percent = 100
    failure: Result = Result()
    """What happens instead, the rest of the time."""


class Event(Entry, Casting):
    after: Literal["any", "victory", "defeat"] = "any"
    faction: Key = ""
    """Its scheme must be going on. By default, the one that is furthest on."""
    first_act: SmallCount = 1
    follows: Keys = ()
    """An earlier event, and the choice made in it. This one is about the same person, some battles later."""
    choices: Annotated[dict[Key, Choice], Field(min_length=2, max_length=3)]


class Epilogue(Casting):
    text: Prose
    victory: StrictBool | None = None
    """It is told only of a campaign that was won, or only of one that was not."""
