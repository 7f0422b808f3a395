"""The faults that only a block of the generator can have."""

from collections.abc import Iterator

from game.content.errors import Fault, did_you_mean
from game.content.io.names import canonical, quoted
from game.content.io.paths import asset_tables
from game.content.schema.scenario import Battlefield

_MARKS = ("goal", "zone", "start", "guard", "patrol", "loot", "lock", "way-in")


def block_faults(file: str, setting: str, field: Battlefield) -> Iterator[Fault]:
    """What would keep the generator from using it, or one of its labels."""
    settings = asset_tables("plots.toml")["settings"]
    if setting and setting not in settings:
        hint = did_you_mean(setting, settings) or f"; the settings are {', '.join(settings)}"
        yield Fault(file, "", f"its folder {quoted(setting)} is no setting{hint}")
    marks = [canonical(label.text) for label in field.labels]
    for mark in dict.fromkeys(mark for mark in marks if mark not in _MARKS):
        hint = did_you_mean(mark, _MARKS) or f"; the labels are {', '.join(_MARKS)}"
        yield Fault(file, "labels", f"{quoted(mark)} marks nothing in a block{hint}")
    ways = {field.terrain[label.at] for label, mark in zip(field.labels, marks, strict=True) if mark == "way-in"}
    if "goal" in marks and len(ways) < 2:
        yield Fault(file, "labels", 'a block with a "goal" needs a "way-in" on two kinds of square')
