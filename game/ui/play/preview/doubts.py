"""Readout blocks that say how far a roll may differ from the one shown, and why."""

from collections.abc import Callable
from fractions import Fraction

from game.model.view import View
from game.rules.rolls import RollTable
from game.tactics.preview.doubts import Cause
from game.tactics.preview.spread import Spread
from game.ui import theme
from game.ui.play.preview.odds import names_of
from game.ui.play.preview.readout import Block, Note, Stat, percent

_CAUSES: dict[Cause, str] = {
    "order": "Orders not known in full: {}.",
    "stopped": "{} may be stopped on the way.",
    "attacked": "{} may be hit first.",
    "hold": "The hold on {} may slip.",
    "stunt": "{} will try a stunt first.",
    "smoke": "{} may lay smoke first.",
}
_MOST_CAUSES = 2
UNSEEN = Note("Enemies out of sight are not counted.")
SWITCH = Note("If its target is down or gone, it takes the best one left.")


def hit_chance(faces: RollTable) -> Fraction:
    return faces.chance


def range_words(spread: Spread, measure: Callable[[RollTable], Fraction] = hit_chance) -> str:
    low, high = percent(measure(spread.low)), percent(measure(spread.high))
    return high if low == high else f"{low[:-1]}–{high}"


def cause_words(view: View, spread: Spread) -> list[str]:
    causes = dict.fromkeys(doubt.cause for doubt in spread.doubts)
    return [
        _CAUSES[cause].format(names_of(view, [doubt.figure for doubt in spread.doubts if doubt.cause == cause], 2))
        for cause in causes
    ]


def spread_blocks(view: View, spread: Spread, measure: Callable[[RollTable], Fraction] = hit_chance) -> list[Block]:
    """Nothing for a roll that is sure to be the one shown."""
    if not spread.doubts:
        return []
    causes = cause_words(view, spread)
    tip = f"The worst and the best that it may come to: {spread.low.needs}, and {spread.high.needs}. {' '.join(causes)}"
    return [Stat("May become", range_words(spread, measure), tip, theme.GOLD), Note(" ".join(causes[:_MOST_CAUSES]))]


def with_spread(blocks: list[Block], doubts: list[Block]) -> list[Block]:
    """A roll's blocks, with the range straight under the headline."""
    return [blocks[0], *doubts, *blocks[1:]]


def ranged_line(view: View, line: Stat, spread: Spread) -> Stat:
    """A one-line chance, with its range after it."""
    if not spread.doubts:
        return line
    tip = f"{line.tip} It may differ. {' '.join(cause_words(view, spread))}"
    return line._replace(value=f"{line.value} ({range_words(spread)})", tip=tip)
