"""The words for the recap of a turn."""

from game.words.text import mark

HEADINGS = {
    "alerts": mark("Alerts"),
    "ours": mark("Your side"),
    "theirs": mark("The enemy"),
    "orders": mark("What did not happen"),
    "goals": mark("Goals"),
}
"""By the part of the recap."""
