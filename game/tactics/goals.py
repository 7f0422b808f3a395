"""Goal progress: how each goal stands, from the truth or from what one side knows.

for status in active_goals(view):
    print(status.goal.title, status.progress, status.needed, status.squares, status.targets)
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple, cast

from game.content.io.names import canonical
from game.content.schema.catalogue import Trooper
from game.content.schema.scenario import Goal
from game.grid.geometry import Square
from game.grid.tiles import BREAKABLE, DOORS
from game.model.components import LooseItem, TaskProgress
from game.model.mission import Departed, Loot
from game.model.snapshots import Figure, Marker, Unit, Vehicle
from game.model.state import BattleState
from game.model.view import View

GoalState = Literal["waiting", "active", "met", "failed"]
_CLASSIC_KINDS = ("zone", "break-out", "escort", "tasks", "survive")
_EXIT_KINDS = ("break-out", "escort", "retrieve", "rescue")


class GoalStatus(NamedTuple):
    key: str
    goal: Goal
    team: int
    state: GoalState
    progress: int
    needed: int
    squares: tuple[Square, ...]
    """Where there is work to do: the zone, points not yet held, standing structures, or targets as last seen."""
    targets: tuple[int, ...]
    """The known units, vehicles and markers that it is still about. Whoever holds an item stands for the item."""
    exit: tuple[Square, ...]
    """Where units, captives or items must be brought."""
    holders: tuple[int | None, ...]
    """The team that holds each of `goal.points`."""


def goal_statuses(view: View, side: int | None = None) -> list[GoalStatus]:
    """The known goals of a side's team: by default the view's own, or for the referee every team's.

    An enemy's goals stand as far as this view can tell.
    """
    side = view.side if side is None else side
    return [
        _status(view, key, goal, team)
        for key, goal in view.mission.goals.items()
        for team in teams_of(view, goal)
        if side is None or team == view.team_of(side)
    ]


def active_goals(view: View, side: int | None = None) -> list[GoalStatus]:
    """Those that can be worked on now, with the optional ones last."""
    active = (status for status in goal_statuses(view, side) if status.state == "active")
    return sorted(active, key=lambda status: status.goal.required is False)


def teams_of(field: BattleState, goal: Goal) -> list[int]:
    """The teams that have this goal."""
    return sorted({field.team_of(side) for side in range(len(field.map.sides)) if goal.side in (None, side)})


def is_classic(field: BattleState, goal: Goal) -> bool:
    """A public goal that stands alone. Its progress is in the battle's `scores`, which every side sees."""
    alone = goal.required is None and not goal.after and not goal.targets
    return goal.kind in _CLASSIC_KINDS and alone and goal in field.map.goals


def recorded_state(field: BattleState, key: str, team: int) -> GoalState:
    return cast(
        GoalState, field.mission.states.get((key, team), "waiting" if field.mission.goals[key].after else "active")
    )


def progress(field: BattleState, key: str, team: int) -> int:
    """It is met at the goal's `count`, except that `protect` counts those who are left."""
    goal = field.mission.goals[key]
    match goal.kind:
        case "zone" if is_classic(field, goal):
            return field.scores[team]
        case "zone" | "points":
            return field.mission.scores[key].scores[team] if key in field.mission.scores else 0
        case "tasks":
            return sum(_done_by(field, job) == team for _, job in _jobs(field, goal))
        case "survive":
            return field.turn if any(unit.awake for unit in _friends(field, team)) else 0
        case "destroy":
            ruins = len(goal.structures_in(field.map)) - len(_standing_structures(field, goal))
            return ruins + sum(vehicle.wrecked for vehicle in _vehicles(field, goal))
        case "retrieve":
            held = (item for unit in _friends(field, team) if got_away(unit) for item in loot_of(unit))
            return len({canonical(item) for item in held if goal.names(item)})
        case "kill":
            return _count(goal, (u for u in subjects(field, goal, team) if not u.up and not _slipped_away(field, u)))
        case "protect":
            return len(goal.targets) - _count(goal, filter(_lost, subjects(field, goal, team)))
        case "rescue" if not goal.squares:
            freed = (u for u in subjects(field, goal, team) if (u.up and not u.has("captive")) or got_away(u))
            return _count(goal, freed)
    return _count(goal, filter(got_away, subjects(field, goal, team)))


def is_hopeless(field: BattleState, key: str, team: int, coming: Iterable[Trooper] = ()) -> bool:
    """Whether a goal can no longer be met. Ask this of the truth. `coming` are those who may yet join the team."""
    goal = field.mission.goals[key]
    match goal.kind:
        case "tasks":
            takers = (None, *teams_of(field, goal))
            return sum(not job.failed and _done_by(field, job) in takers for _, job in _jobs(field, goal)) < goal.count
        case "kill":
            gone = _count(goal, (unit for unit in subjects(field, goal, team) if _slipped_away(field, unit)))
        case "retrieve":
            rivals = (unit for unit in field.units.values() if field.hostile(team, unit.side) and got_away(unit))
            gone = sum(goal.names(item) for unit in rivals for item in loot_of(unit))
        case "break-out" | "escort" if not goal.targets:
            short = goal.count - sum(not _lost(unit) for unit in subjects(field, goal, team))
            return short > 0 and short > sum(goal.kind == "break-out" or trooper.vip for trooper in coming)
        case "protect" | "rescue" | "break-out" | "escort":
            gone = _count(goal, filter(_lost, subjects(field, goal, team)))
        case _:
            return False
    return len(goal.targets) - gone < goal.count


def subjects(field: BattleState, goal: Goal, team: int) -> list[Unit]:
    """The known units that a goal is about."""
    if goal.kind == "kill":
        return [
            u
            for u in _known(field)
            if isinstance(u, Unit) and field.hostile(team, u.side) and goal.names(u.sheet.listed_name)
        ]
    friends = _friends(field, team)
    if goal.kind == "retrieve":
        return [unit for unit in friends if any(map(goal.names, loot_of(unit)))]
    if goal.kind not in ("protect", "rescue", "break-out", "escort"):
        return []
    if goal.targets:
        return [unit for unit in friends if goal.names(unit.sheet.listed_name)]
    return [unit for unit in friends if goal.kind == "break-out" or unit.sheet.vip]


def exit_of(goal: Goal) -> tuple[Square, ...]:
    return goal.squares if goal.kind in _EXIT_KINDS else ()


def loot_of(unit: Unit) -> tuple[str, ...]:
    loot = unit.get(Loot)
    return loot.items if loot else ()


def has_withdrawn(unit: Unit) -> bool:
    departed = unit.get(Departed)
    return departed is not None and departed.withdrew


def got_away(unit: Unit) -> bool:
    """It has left by a goal's exit."""
    return unit.health.fate == "escaped" and not has_withdrawn(unit)


def _slipped_away(field: BattleState, unit: Unit) -> bool:
    """It has left the field alive, by any way. A side that concedes gives its units up."""
    return unit.health.fate == "escaped" and (got_away(unit) or unit.side not in field.mission.conceded)


def _lost(unit: Unit) -> bool:
    return unit.health.fate in ("out", "dead") or has_withdrawn(unit)


def _count(goal: Goal, units: Iterable[Unit]) -> int:
    """Namesakes count once where a goal names its units."""
    return len({canonical(unit.sheet.listed_name) if goal.targets else unit.id for unit in units})


def _known(field: BattleState) -> list[Figure]:
    ghosts = field.ghosts.values() if isinstance(field, View) else ()
    return [*field.units.values(), *field.vehicles.values(), *(ghost.figure for ghost in ghosts)]


def _friends(field: BattleState, team: int) -> list[Unit]:
    return [unit for unit in _known(field) if isinstance(unit, Unit) and not field.hostile(team, unit.side)]


def _vehicles(field: BattleState, goal: Goal) -> list[Vehicle]:
    return [figure for figure in _known(field) if isinstance(figure, Vehicle) and goal.names(figure.chassis.type)]


def _jobs(field: BattleState, goal: Goal) -> list[tuple[Marker, TaskProgress]]:
    jobs = ((marker, marker.thing) for marker in field.markers.values() if isinstance(marker.thing, TaskProgress))
    return [(marker, job) for marker, job in jobs if not goal.targets or goal.names(field.map.tasks[job.task].title)]


def _done_by(field: BattleState, job: TaskProgress) -> int | None:
    return None if job.done_by is None else field.team_of(job.done_by)


def _standing_structures(field: BattleState, goal: Goal) -> list[Square]:
    return [square for square in goal.structures_in(field.map) if field.terrain[square] in BREAKABLE | DOORS]


def _targets(view: View, goal: Goal, team: int) -> list[Figure | Marker]:
    match goal.kind:
        case "tasks":
            return [marker for marker, job in _jobs(view, goal) if job.done_by is None and not job.failed]
        case "destroy":
            return [vehicle for vehicle in _vehicles(view, goal) if not vehicle.wrecked]
        case "retrieve":
            lying = [m for m in view.markers.values() if isinstance(m.thing, LooseItem) and goal.names(m.thing.title)]
            holders = (u for u in _known(view) if isinstance(u, Unit) and u.up and any(map(goal.names, loot_of(u))))
            return [*lying, *holders]
        case "kill":
            return [unit for unit in subjects(view, goal, team) if unit.up]
    return [unit for unit in subjects(view, goal, team) if unit.health.fate in ("up", "unconscious")]


def _status(view: View, key: str, goal: Goal, team: int) -> GoalStatus:
    state, done = recorded_state(view, key, team), progress(view, key, team)
    if goal.kind == "survive" and view.outcome is None:
        done = max(0, done - 1)
    if (
        view.outcome
        and view.outcome.goal == key
        and view.outcome.goal_met
        and not view.hostile(team, view.outcome.winner)
    ):
        state = "met"
    targets = sorted(_targets(view, goal, team), key=lambda piece: piece.id)
    holders = view.mission.scores[key].holders if key in view.mission.scores else (None,) * len(goal.points)
    squares = [piece.square for piece in targets]
    if goal.kind == "zone":
        squares += goal.squares
    elif goal.kind == "destroy":
        squares += _standing_structures(view, goal)
    squares += (square for area, holder in zip(goal.points, holders, strict=True) if holder != team for square in area)
    done = max(done, goal.count) if state == "met" else done
    ids = tuple(piece.id for piece in targets)
    return GoalStatus(key, goal, team, state, done, goal.count, tuple(squares), ids, exit_of(goal), holders)
