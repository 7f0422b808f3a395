"""Long actions: tasks, musical pieces and heavy missiles."""

from game.battle.actions.explosives import throw
from game.battle.actions.registry import handles
from game.battle.effects import conditions, ship, structures
from game.battle.requests import Hit
from game.battle.world import World
from game.grid.geometry import bearing
from game.grid.tiles import Tile
from game.model.components import LongAction, TaskProgress
from game.model.copying import replace
from game.model.events import NoticeName, Shot
from game.model.orders import Launch, Perform, Work
from game.tactics.combat.attacks import Attack
from game.tactics.combat.long_actions import music_attack, task_roll, turns_done, turns_needed, turns_worked


@handles(Work)
def work(world: World, id: int, action: Work) -> None:
    unit, job = world.units[id], world.entities.get(action.marker, TaskProgress)
    if job is None:
        return
    task = world.map.tasks[job.task]
    if (worked := turns_worked(unit, action, task) + 1) < task.turns:
        world.notify("work", id, "work-turn", square=task.at, thing=task.object, done=worked, total=task.turns)
        world.put(id, LongAction(action, worked, task.turns, world.turn))
        return
    verdict, roll = world.attempt(task_roll(world, unit, task).faces)
    progress = tuple(
        done + (verdict.hit and not world.hostile(side, unit.side)) for side, done in enumerate(job.progress)
    )
    done = progress[unit.side]
    if done < task.successes:
        world.notify("work", id, square=task.at, roll=roll, thing=task.object, done=done, total=task.successes)
        # Where a roll takes several turns the long action counts those, and otherwise the successes.
        count = (0, task.turns) if task.turns > 1 else (done, task.successes)
        world.put(id, LongAction(action, *count, world.turn))
        world.change_marker(action.marker, replace(job, progress=progress))
        return
    world.notify("task-done", id, square=task.at, roll=roll, task=job.task)
    world.drop(id, LongAction)
    end_task(world, action.marker, replace(job, progress=progress, done_by=unit.side))
    for square in task.opens:
        if world.terrain[square] in (Tile.LOCKED_DOOR, Tile.DOOR):
            structures.set_door(world, square, Tile.OPEN_DOOR)


def end_task(world: World, marker: int, job: TaskProgress) -> None:
    """How a task ends counts towards goals, so every side hears of it."""
    world.change_marker(marker, job)
    for side, view in enumerate(world.views):
        if view.markers[marker].thing != job:
            world.fog.memory.reveal(side, world.markers[marker])


def _advance(world: World, id: int, action: Perform | Launch, notice: NoticeName, thing: str) -> bool:
    """Put in one more turn, and say whether it was the last."""
    done, needed = turns_done(world.units[id], action) + 1, turns_needed(world, action)
    if done < needed:
        world.notify(notice, id, thing=thing, done=done, total=needed)
        world.put(id, LongAction(action, done, needed, world.turn))
        return False
    world.drop(id, LongAction)
    return True


@handles(Launch)
def launch(world: World, id: int, action: Launch) -> None:
    if _advance(world, id, action, "prepare-launch", action.item):
        throw(world, id, action)


@handles(Perform)
def perform(world: World, id: int, action: Perform) -> None:
    piece = world.catalogue.pieces[action.piece]
    if not _advance(world, id, action, "perform", piece.name):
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
            world.hit(target.id, Hit(attack.blow, id, "shot", verdict.impact))
        else:
            ship.note_miss(world, attack.origin, target.square)
        conditions.check_attacked(world, target)
        return
    world.notify("perform", id, "piece-ended", roll=roll, thing=piece.name)
    if verdict.hit and piece.mends:
        health = world.rulebook.mend(target.health, piece.mends)
        world.notify("mend", target.id, points=health.points - target.health.points)
        world.put(target.id, health)
    if verdict.hit:
        conditions.apply_effect(world, target.id, piece)
