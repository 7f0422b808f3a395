"""Long actions: tasks, musical pieces and heavy missiles; and bombs that nobody defused."""

from dataclasses import replace

from game.battle.systems import blasts, conditions, scatter, ship, structures, wounds
from game.battle.world import World
from game.grid.geometry import bearing
from game.grid.tiles import Tile
from game.model.components import Charge, LongAction, TaskProgress
from game.model.events import NoticeName, Shot
from game.model.orders import Launch, Perform, Work
from game.tactics.combat.attacks import Attack
from game.tactics.combat.explosives import default_thrower
from game.tactics.combat.long_actions import music_attack, task_roll, turns_done, turns_needed


def work(world: World, id: int, action: Work) -> None:
    unit, job = world.units[id], world.entities.get(action.marker, TaskProgress)
    if job is None:
        return
    task = world.map.tasks[job.task]
    verdict, roll = world.attempt(task_roll(world, unit, task).faces)
    progress = tuple(done + (verdict.hit and side == unit.side) for side, done in enumerate(job.progress))
    done = progress[unit.side]
    if done < task.successes:
        world.deed("work", id, f"works at the {task.object}: {done} of {task.successes}", roll, task.at)
        world.put(id, LongAction(action, done, task.successes, world.turn))
        world.change_marker(action.marker, replace(job, progress=progress))
        return
    world.deed("task-done", id, f"finishes: {task.title}", roll, task.at)
    world.drop(id, LongAction)
    _conclude(world, action.marker, replace(job, progress=progress, done_by=unit.side))
    for square in task.opens:
        if world.terrain[square] in (Tile.LOCKED_DOOR, Tile.DOOR):
            structures.set_door(world, square, Tile.OPEN_DOOR)


def _conclude(world: World, marker: int, job: TaskProgress) -> None:
    """How a task ends counts towards goals, so every side hears of it."""
    world.change_marker(marker, job)
    for side, view in enumerate(world.views):
        if view.markers[marker].thing != job:
            world.sight.survey.reveal(side, world.markers[marker])


def explode_bombs(world: World) -> None:
    for id, job in world.entities.each(TaskProgress):
        task = world.map.tasks[job.task]
        if job.done_by is None and not job.failed and 0 < task.deadline <= world.turn:
            world.deed("task-done", None, f"Time runs out: {task.title}", square=task.at)
            _conclude(world, id, replace(job, failed=True))
            if task.explosive:
                blasts.detonate(world, Charge(task.explosive, 1, 0, placed=True), task.at, default_thrower(world))


def _ripe(world: World, id: int, action: Perform | Launch, deed: NoticeName, doing: str) -> bool:
    """Put in one more turn, and say whether it was the last."""
    done, needed = turns_done(world.units[id], action) + 1, turns_needed(world, action)
    if done < needed:
        world.deed(deed, id, f"{doing}: {done} of {needed}")
        world.put(id, LongAction(action, done, needed, world.turn))
        return False
    world.drop(id, LongAction)
    return True


def launch(world: World, id: int, action: Launch) -> None:
    if _ripe(world, id, action, "prepare-launch", f"readies a {world.catalogue.title(action.item)}"):
        scatter.throw(world, id, action)


def perform(world: World, id: int, action: Perform) -> None:
    piece = world.catalogue.pieces[action.piece]
    if not _ripe(world, id, action, "perform", f"plays {piece.title}"):
        return
    attack = music_attack(world, world.units[id], action)
    if not isinstance(attack, Attack):
        return
    verdict, roll = world.attempt(attack.trial.faces)
    target = world.units[action.target]
    if piece.use == "strike":
        flight = attack.origin, target.square, bearing(attack.origin, target.square)
        world.report(Shot(id, target.id, *flight, piece.name, verdict.hit, roll, expected=attack.harm.hundredths))
        if verdict.impact:
            wounds.hit(world, target.id, attack.blow, verdict.impact, id, "shot")
        else:
            ship.note_miss(world, attack.origin, target.square)
        conditions.disturb(world, target.id)
        return
    world.deed("perform", id, f"ends {piece.title}" if verdict.hit else f"falters in {piece.title}", roll)
    if verdict.hit and piece.mends:
        health = world.book.mend(target.health, piece.mends)
        world.deed("mend", target.id, f"regains {health.points - target.health.points}")
        world.put(target.id, health)
    if verdict.hit:
        conditions.apply_effect(world, target.id, piece)


def lapse(world: World) -> None:
    """A long action that missed a turn is lost."""
    for id, labour in world.entities.each(LongAction):
        if labour.turn < world.turn:
            world.drop(id, LongAction)
