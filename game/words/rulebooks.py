"""Each rulebook's own words for grades, health and what is left of a go."""

from collections.abc import Iterable

from game.language import mark, tr, trn
from game.model.orders import Allowance
from game.model.state import BattleState

GRADES = {
    "column": (mark("Cobalt"), mark("Blue"), mark("Green"), mark("Yellow"), mark("White")),
    "percentile": (mark("S3"), mark("Success"), mark("Near miss"), mark("Miss"), mark("Wide")),
    "pool": (mark("Well over"), mark("Success"), mark("Just under"), mark("Under"), mark("Far under")),
}


def grade_names(field: BattleState) -> tuple[str, ...]:
    """Best first."""
    return tuple(map(tr, GRADES[field.rules]))


def health_name(field: BattleState) -> str:
    return tr("Hit points") if field.rules == "pool" else tr("Stamina")


def allowance_text(field: BattleState, left: Allowance) -> str:
    if field.rules == "column":
        return tr("One move and one action")
    if field.rules == "percentile":
        if left.moves:
            return trn("{count} action left; a move takes one", "{count} actions left; a move takes one", left.actions)
        return trn("{count} action left", "{count} actions left", left.actions)
    micro = left.micro - (field.catalogue.pool.idle_micro - field.catalogue.pool.free_micro) * left.fresh
    if micro < 0:
        return tr("{micro} micro left", micro=left.micro)
    return tr("{standard} standard and {micro} micro left", standard=left.actions, micro=micro)


def are_colours(grades: Iterable[str]) -> bool:
    """Whether these worded grades are the resolution table's, and so may be drawn in their own colours."""
    return tuple(grades) == tuple(map(tr, GRADES["column"]))
