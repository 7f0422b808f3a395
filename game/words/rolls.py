"""The words for rolls, in each rulebook's own terms."""

from collections.abc import Iterable
from dataclasses import asdict

from game.language import mark, tr
from game.model.rolls import ResultName, Roll, RollKind

ROLLS: dict[RollKind, str] = {
    "none": mark("rolled nothing: {result}"),
    "column": mark("rolled {d100} on {column}: {result}"),
    "under": mark("rolled {d100} against {target}: {result}"),
    "pool": mark("rolled {face} on {dice}, needing {target}: {result}"),
    "damage": mark("damage {dice}({target}): {face}"),
    "pool-damage": mark("damage {dice}: {face}"),
    "save": mark("armour {dice}: {face} against {target}/{stops}, {result}"),
    "crash": mark("rolled {face} on {dice}"),
    "misses": mark("rolled {face} against {target} missed"),
    "ship-size": mark("rolled {face} against {target} for a ship of this size"),
}
RESULTS: dict[ResultName, str] = {
    "cobalt": mark("Cobalt"),
    "blue": mark("Blue"),
    "green": mark("Green"),
    "yellow": mark("Yellow"),
    "white": mark("White"),
    "success": mark("success"),
    "failure": mark("failure"),
    "critical-failure": mark("critical failure"),
    "over": mark("{margin} over"),
    "just-enough": mark("just enough"),
    "under": mark("{margin} under"),
    "all-ones": mark("all ones"),
    "passed": mark("passed"),
    "failed": mark("failed"),
    "too-small": mark("too small a mark"),
    "cannot-duck": mark("cannot duck"),
    "cannot-miss": mark("cannot miss"),
    "stopped": mark("stopped"),
    "halved": mark("halved"),
    "no-save": mark("no save"),
}


def roll_text(roll: Roll) -> str:
    """`rolled 41 on +2: Green`."""
    if roll.terms is None:
        return roll.text
    result = tr(RESULTS[roll.result], margin=abs(roll.face - roll.terms.target)) if roll.result else ""
    if roll.rating:
        result = tr("success, S{rating}", rating=roll.rating)
    text = tr(ROLLS[roll.terms.kind], face=roll.face, d100=f"{roll.face:02}", result=result, **asdict(roll.terms))
    return tr("Luck {roll}", roll=text) if roll.luck else text


def rolls_text(rolls: Iterable[Roll | None]) -> str:
    return "; ".join(roll_text(roll) for roll in rolls if roll)
