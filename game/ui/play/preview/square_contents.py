"""Readout blocks for a square's contents: markers, clouds, goals, casualties and last-seen enemies."""

from collections.abc import Iterator

from game.grid.geometry import Square
from game.language import mark, proper, tr, trc
from game.language.names import SKILLS, mid_sentence
from game.model.components import Charge, Dropped, LooseItem, Mine, TaskProgress
from game.model.snapshots import Marker
from game.model.view import View
from game.tactics.goals import demolition_goal
from game.tactics.withdrawal import way_out
from game.ui import theme
from game.ui.play.preview.ground import ground_notes
from game.ui.play.preview.readout import Block, Note, Stat, Subhead
from game.ui.play.preview.talents import mark_blocks
from game.words.figures import figure_name
from game.words.log.missions import fate_text, item_title

_CLOUDS = {
    "smoke": mark("Smoke: soft cover, and enough of it blocks sight."),
    "fire": mark("Fire: it burns whoever is in it."),
    "embers": mark("Embers: this square catches fire as the turn ends."),
    "darkness": mark("Darkness: it can be seen into only from close by."),
    "cable": mark("A live cable: it shocks whoever steps here."),
    "fluid": mark("Spilt fluid: whoever runs into it may fall."),
    "weightless": mark("No gravity: moving here is slow."),
    "cold": mark("No heat: without a sealed suit, attacks and tasks are at a disadvantage."),
    "stale-air": mark("Stale air: a Stamina check each turn, or be groggy and then stunned."),
}


def square_contents(view: View, square: Square) -> list[Block]:
    found = [block for marker in view.markers.values() if marker.square == square for block in _marker(view, marker)]
    found[:0] = mark_blocks(view, square)
    found += ground_notes(view, square)
    found += [Note(tr(_CLOUDS[nature]), theme.TEXT) for nature in view.clouds if view.in_cloud(nature, square)]
    found += [Note(f"{tr(label.text)}.", theme.TEXT) for label in view.map.labels if label.at == square]
    found += [
        Note(tr("Goal: {goal}.", goal=tr(goal.title)), theme.GOLD)
        for goal in view.mission.goals.values()
        if square in goal.squares
    ]
    if demolition_goal(view, square):
        found.append(Note(tr("Break it with Demolish, or with a blast."), theme.GOLD))
    if view.side is not None and view.terrain.has(way_out(view, view.side), square):
        found.append(Note(tr("Your side can withdraw from here.")))
    for unit in view.units.values():
        if unit.square == square and not (unit.up or unit.aboard) and not unit.departed:
            found.append(Stat(proper(unit.sheet.name), fate_text(unit), side=unit.side))
    for id, ghost in view.ghosts.items():
        if ghost.figure.square == square:
            found.append(
                Note(
                    tr("{name} was last seen here, in turn {turn}.", name=figure_name(view, id), turn=ghost.turn),
                    theme.TEXT,
                )
            )
    return [Subhead(tr("On that square")), *found[:6]] if found else []


def _marker(view: View, marker: Marker) -> Iterator[Block]:
    title = view.catalogue.title
    match marker.thing:
        case TaskProgress(task=index, progress=progress, done_by=done_by, failed=failed):
            task, done = view.map.tasks[index], progress[view.side or 0]
            count = tr("{done} of {needed}", done=done, needed=task.successes)
            state = tr("failed") if failed else count if done_by is None else tr("done")
            yield Stat(tr(task.title), state, tr("Your side's successes."), share=done / task.successes)
            if done_by is None and not failed:
                yield Note(
                    tr(
                        "Start a turn beside it and click it. It takes the {skill} skill.",
                        skill=mid_sentence(tr(SKILLS[task.skill])),
                    )
                )
        case Charge(item=item):
            fuse = tr("turn {turn}", turn=marker.fuse.turn) if marker.fuse else tr("live")
            yield Stat(tr(title(item)), fuse, tr("When it goes off."), theme.BAD)
        case Mine(item=item, side=side):
            yield Stat(tr(title(item)), trc("mine", "armed"), tr("It goes off when stepped on."), theme.BAD, side)
        case LooseItem() as item:
            yield Stat(item_title(view, item), tr("on the ground"), tr("A unit beside it can take it."))
        case Dropped(arm=arm):
            yield Stat(tr(title(arm.name)), tr("dropped"), tr("A unit beside it can pick it up."))
