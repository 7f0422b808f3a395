"""The words for the recap of a turn."""

from game.language import mark, tr

HEADINGS = {
    "alerts": mark("Alerts"),
    "met": mark("New enemies"),
    "ours": mark("Your side"),
    "theirs": mark("The enemy"),
    "orders": mark("What did not happen"),
    "goals": mark("Goals"),
}
"""By the part of the recap."""


def ship_damage_text(what: str) -> str:
    return tr("Ship damage. {what}", what=what)
