"""The words for the changes of state that the log tells of: initiative, sightings, ruin and scores."""

from collections.abc import Iterable, Sequence

from game.grid.tiles import Tile
from game.language import listed, mark, tr
from game.language.names import tile_name
from game.model.events import Group
from game.model.view import View
from game.words.figures import side_name

_SIGHTINGS = mark("{name} goes out of sight"), mark("{name} comes into sight")
_CREW_SIGHTINGS = mark("{name} goes out of sight with its crew"), mark("{name} comes into sight with its crew")


def turn_text(turn: int) -> str:
    return tr("Turn {turn}", turn=turn)


def initiative_total(group: Group) -> str:
    total = "" if group.hidden else str(group.total)
    return tr("{total} (+{bonus} momentum)", total=total, bonus=group.momentum).strip() if group.momentum else total


def initiative_text(view: View, groups: Sequence[Group]) -> tuple[str, str]:
    """Who has it, and each side's total."""
    totals = (f"{side_name(view, group.side)} {initiative_total(group)}".strip() for group in groups)
    return tr("Initiative to {side}", side=side_name(view, groups[0].side)), ", ".join(
        tr("{total} (surprised)", total=total) if group.surprised else total
        for group, total in zip(groups, totals, strict=True)
    )


def sighting_text(name: str, seen: bool, with_crew: bool = False) -> str:
    return tr((_CREW_SIGHTINGS if with_crew else _SIGHTINGS)[seen], name=name)


def ruin_text(before: Tile, after: Tile) -> str:
    if after is Tile.BROKEN_WINDOW:
        return tr("A window shatters")
    if before is Tile.HULL:
        return tr("The hull is holed")
    if before is Tile.FUEL:
        return tr("A fuel drum is holed")
    if before is Tile.LAMP:
        return tr("A lamp goes out")
    if before is Tile.BALES:
        return tr("The bales are scattered")
    return tr("The {tile} is destroyed", tile=tile_name(before))


def score_text(view: View, scorers: Iterable[int], tally: str) -> str:
    return tr("Score for {sides}, now {tally}", sides=listed(side_name(view, s) for s in scorers), tally=tally)
