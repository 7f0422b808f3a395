"""Awareness: guards notice things, grow suspicious or alert, and raise the alarm."""

from game.battle.effects import conditions
from game.battle.world import World
from game.grid.geometry import Square
from game.model.awareness import Awareness, AwarenessState, Duty
from game.model.copying import replace
from game.model.events import REFEREE, Alarm, NoticeCause, Noticed, audience_of
from game.model.rolls import Roll
from game.model.snapshots import Figure, Unit
from game.tactics.awareness import after_noticing, guard_zones, intruders, is_body, notice_check, state_of, turned_to
from game.tactics.environment import surprise_roll


def alert_side(world: World, side: int, by: int | None = None) -> None:
    """Sound a side's alarm, which alerts all its guards and its allies'. `by` is the guard who raises it.

    An alarm that has sounded before, and would alert nobody new, is not sounded again.
    """
    allies = world.allies_of(side)
    guards = [world.units[id] for id, _ in world.entities.each(Awareness) if world.units[id].side in allies]
    guards = [guard for guard in guards if guard.up]
    if not guards and any(isinstance(event, Alarm) and event.side in allies for _, event in world.journal.entries):
        return
    world.report(Alarm(side, by))
    for guard in guards:
        world.put_all([], ((guard.id, Awareness), (guard.id, Duty)))
        _check_surprise(world, guard)


def try_to_notice(world: World, guard: Unit, figure: Figure, moving: bool) -> bool:
    """Roll the guard's check on an intruder or a body, if it has one. Gives whether it noticed."""
    check = notice_check(world, guard, figure, moving)
    if check is None:
        return False
    cause: NoticeCause = "body" if isinstance(figure, Unit) and is_body(figure) else check.sense
    verdict, roll = world.attempt(check.faces)
    if verdict.hit:
        rouse(world, guard, after_noticing(guard, check.sense), cause, check.square, figure.id, roll)
    else:
        _report(world, Noticed(guard.id, None, cause, figure.id, check.square, roll))
    return verdict.hit


def rouse(
    world: World,
    guard: Unit,
    state: AwarenessState,
    cause: NoticeCause,
    square: Square | None,
    subject: int | None = None,
    roll: Roll | None = None,
) -> None:
    """Make a guard suspicious of a square, or alert."""
    _report(world, Noticed(guard.id, state, cause, subject, square, roll))
    world.put(guard.id, turned_to(guard, square or guard.square).position)
    if state == "alert":
        alarm_turn = world.turn + world.numbers.awareness.alarm_turns
        world.put_all([(guard.id, Awareness("alert", alarm_turn=alarm_turn))], ((guard.id, Duty),))
        _check_surprise(world, guard)
        return
    duty = guard.get(Duty) or Duty()
    since = duty.since if duty.spot else world.turn
    world.put_all([(guard.id, Awareness(state)), (guard.id, replace(duty, spot=square, since=since, searched=0))])


def look_around(world: World, guard: Unit) -> None:
    """A check on each intruder and then on each body, until it notices one."""
    if not guard.awake:
        return
    units = [world.units[id] for id in sorted(world.units) if id != guard.id]
    figures: list[Figure] = [unit for unit in units if unit.on_foot and unit.awake]
    figures += [world.vehicles[id] for id in sorted(world.vehicles)]
    if any(try_to_notice(world, guard, each, False) for each in figures if intruders(world, each, guard.side)):
        return
    for body in filter(is_body, units):
        if state_of(guard) == "suspicious" and world.terrain.has(guard_zones(world, guard)[1], body.square):
            rouse(world, guard, "alert", "body", body.square, body.id)
            return
        if try_to_notice(world, guard, body, False):
            return


def alert_lookouts(world: World, figure: Figure) -> None:
    """A unit that was never unaware needs no check: if it sees an intruder, it will warn friends who are."""
    for id in sorted(world.fog.visions[figure.id].seen_by):
        lookout = world.units[id]
        if state_of(lookout) is None and intruders(world, figure, lookout.side):
            allies = world.allies_of(lookout.side)
            if any(unit.off_guard and unit.up and unit.side in allies for unit in world.units.values()):
                rouse(world, lookout, "alert", "sight", None, figure.id)


def _check_surprise(world: World, guard: Unit) -> None:
    """`guard` is as it was. One that was suspicious has been tipped off, and cannot be surprised."""
    if state_of(guard) == "unaware" and guard.awake:
        verdict, roll = world.attempt(surprise_roll(world, guard))
        if verdict.hit:
            world.notify("check", guard.id, roll=roll, condition="surprised")
        else:
            conditions.afflict(world, guard.id, "surprised", 1, roll)


def _report(world: World, report: Noticed) -> None:
    """The guard's friends learn only of what it notices. Others learn of a check if they see both parties."""
    versions = {report: REFEREE}
    for side in range(len(world.views)):
        if not world.knows(side, report.guard):
            continue
        if not world.hostile(side, world.units[report.guard].side):
            sure = report.state == "alert"
            version = (report if sure else replace(report, subject=None, roll=None)) if report.state else None
        elif world.knows(side, report.subject):
            version = report
        else:
            version = Noticed(report.guard, report.state, None) if report.state else None
        if version:
            versions[version] = versions.get(version, 0) | audience_of(side)
    for version, audience in versions.items():
        world.journal.tell(audience, version)
