"""The readout: the side panel's description of an order or a figure, and its blocks."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

from pygame import Surface

from game.ui import theme
from game.ui.board.renderer import Overlay
from game.ui.theme import Colour


def whole_percent(chance: Fraction) -> int:
    """Rounded half up."""
    return (200 * chance.numerator + chance.denominator) // (2 * chance.denominator)


def percent(chance: Fraction) -> str:
    """A chance as text. Never 0% for what may happen, nor 100% for what may not."""
    whole = whole_percent(chance)
    return "<1%" if chance and not whole else ">99%" if whole == 100 and chance < 1 else f"{whole}%"


class Need(IntEnum):
    """In a panel too short for a roll's odds, the blocks that are needed least go below the rest."""

    ODDS = 0
    OUTCOME = 1
    CAUTION = 2
    ASIDE = 3


class Stat(NamedTuple):
    label: str
    value: str = ""
    tip: str = ""
    colour: Colour = theme.TEXT
    """Of the value."""
    side: int | None = None
    """The side whose emblem goes before the label."""
    total: bool = False
    share: float | None = None
    """How full the gauge below it is, if it has one."""
    icon: Callable[[int], Surface] | None = None
    need: Need = Need.ODDS


class Subhead(NamedTuple):
    words: str
    need: Need = Need.ODDS


class Note(NamedTuple):
    words: str
    colour: Colour = theme.MUTED
    need: Need = Need.ODDS


class Headline(NamedTuple):
    figure: str
    words: str
    tip: str
    colour: Colour = theme.GOLD


class GradeBar(NamedTuple):
    """The five results of a roll, best first."""

    names: tuple[str, ...]
    chances: tuple[Fraction, ...]
    hits: int = 5
    """How many of them, from the best, are hits."""


class Factors(NamedTuple):
    """What helps and hurts a roll."""

    lines: tuple[Stat, ...]


class Detail(NamedTuple):
    """Blocks for tabletop players, and the plain ones that stand in their place for everyone else."""

    tabletop: "tuple[Block, ...]"
    plain: "tuple[Block, ...]" = ()


Block = Stat | Subhead | Note | Headline | GradeBar | Factors | Detail


@dataclass
class Readout:
    title: str
    subtitle: str = ""
    blocks: list[Block] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """Likely mistakes, which the player is asked about before they are played."""
    refusal: str = ""
    under: list[Overlay] = field(default_factory=list)
    """Its board overlays below the figures; `over` has those above them."""
    over: list[Overlay] = field(default_factory=list)

    @property
    def headline(self) -> Headline | None:
        return next((block for block in self.blocks if isinstance(block, Headline)), None)

    @property
    def has_detail(self) -> bool:
        return any(isinstance(block, Detail) for block in self.blocks)

    def shown(self, detailed: bool) -> "Readout":
        """With each `Detail` replaced by one of its two forms."""
        forms = (
            (block.tabletop if detailed else block.plain) if isinstance(block, Detail) else (block,)
            for block in self.blocks
        )
        return replace(self, blocks=[block for form in forms for block in form])
