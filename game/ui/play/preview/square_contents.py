"""Readout blocks for a square's contents: markers, clouds, goals, casualties and last-seen enemies."""

from collections.abc import Iterator

from game.grid.geometry import Square
from game.model.components import Charge, Dropped, LooseItem, Mine, TaskProgress
from game.model.snapshots import Marker
from game.model.view import View
from game.tactics.withdrawal import way_out
from game.ui import theme
from game.ui.play.preview.ground import ground_notes
from game.ui.play.preview.readout import Block, Note, Stat, Subhead
from game.ui.play.preview.talents import mark_blocks
from game.words.missions import item_title

_CLOUDS = {
    "smoke": "Smoke: soft cover, and enough of it blocks sight.",
    "fire": "Fire: it burns whoever is in it.",
    "embers": "Embers: this square catches fire as the turn ends.",
    "darkness": "Darkness: it can be seen into only from close by.",
    "cable": "A live cable: it shocks whoever steps here.",
    "fluid": "Spilt fluid: whoever runs into it may fall.",
    "weightless": "No gravity: moving here is slow.",
    "cold": "No heat: without a sealed suit, attacks and tasks are at a disadvantage.",
    "stale-air": "Stale air: a Stamina check each turn, or be groggy and then stunned.",
}


def square_contents(view: View, square: Square) -> list[Block]:
    found = [block for marker in view.markers.values() if marker.square == square for block in _marker(view, marker)]
    found[:0] = mark_blocks(view, square)
    found += ground_notes(view, square)
    found += [Note(_CLOUDS[nature], theme.TEXT) for nature in view.clouds if view.in_cloud(nature, square)]
    found += [Note(f"{label.text}.", theme.TEXT) for label in view.map.labels if label.at == square]
    found += [
        Note(f"Goal: {goal.title}.", theme.GOLD) for goal in view.mission.goals.values() if square in goal.squares
    ]
    if view.side is not None and view.terrain.has(way_out(view, view.side), square):
        found.append(Note("Your side can withdraw from here."))
    for unit in view.units.values():
        if unit.square == square and not (unit.up or unit.aboard) and not unit.departed:
            found.append(Stat(unit.sheet.name, unit.health.fate, side=unit.side))
    for id, ghost in view.ghosts.items():
        if ghost.figure.square == square:
            found.append(Note(f"{view.name_of(id)} was last seen here, in turn {ghost.turn}.", theme.TEXT))
    return [Subhead("On that square"), *found[:6]] if found else []


def _marker(view: View, marker: Marker) -> Iterator[Block]:
    title = view.catalogue.title
    match marker.thing:
        case TaskProgress(task=index, progress=progress, done_by=done_by, failed=failed):
            task, done = view.map.tasks[index], progress[view.side or 0]
            state = "failed" if failed else f"{done} of {task.successes}" if done_by is None else "done"
            yield Stat(task.title, state, "Your side's successes.", share=done / task.successes)
            if done_by is None and not failed:
                yield Note(f"Start a turn beside it and click it. It takes the {task.skill} skill.")
        case Charge(item=item):
            fuse = f"turn {marker.fuse.turn}" if marker.fuse else "live"
            yield Stat(title(item), fuse, "When it goes off.", theme.BAD)
        case Mine(item=item, side=side):
            yield Stat(title(item), "armed", "It goes off when stepped on.", theme.BAD, side)
        case LooseItem() as item:
            yield Stat(item_title(view, item), "on the ground", "A unit beside it can take it.")
        case Dropped(arm=arm):
            yield Stat(title(arm.name), "dropped", "A unit beside it can pick it up.")
