"""What the rules of a kind of goal must say, and the questions that several kinds ask."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar, Literal, cast

from game.content.io.names import canonical
from game.content.schema.catalogue import Trooper
from game.content.schema.scenario import Goal
from game.grid.geometry import Square
from game.model.mission import Carried, Departed, GoalScored, Loot
from game.model.snapshots import Figure, Marker, Unit
from game.model.state import BattleState
from game.model.view import View
from game.tactics.line_of_sight import occupied_squares

GoalState = Literal["waiting", "active", "met", "failed"]
BotJob = Literal["zone", "points", "tasks", "hunt", "demolish", "fetch", "bring out", "ward", "outlast"]
GOAL_RULES: dict[str, type["GoalRules"]] = {}


class GoalRules:
    """One team's goal, on the truth or on a view. Unless a kind says otherwise, its subjects must get away."""

    job: ClassVar[BotJob]
    judged: ClassVar[Literal["at once", "each turn", "last turn"]] = "each turn"
    """One that is judged on the last turn is a thing to keep: it stands until it fails, and then the team loses."""
    marks: ClassVar[Literal["enemy", "friend", "prize"] | None] = None
    """What the board shows its targets as."""
    has_exit = False
    scored = False
    """Teams race for a score, and the leader wins at the turn limit."""
    prized = False
    """It hangs on the life of its targets."""
    raid = False
    """A side expects guards before it has seen any."""
    classic = False
    """It can be the goal of a plain battle."""
    tallied = False
    """The top bar of a plain battle shows its score."""

    def __init_subclass__(cls, kind: str) -> None:
        GOAL_RULES[kind] = cls

    def __init__(self, field: BattleState, key: str, team: int) -> None:
        self.field, self.key, self.team, self.goal = field, key, team, field.mission.goals[key]

    def subjects(self) -> list[Unit]:
        """The known units that it is about."""
        return [unit for unit in self.units() if self.goal.names(unit.sheet.listed_name)]

    def progress(self) -> int:
        """It is met at the goal's `count`."""
        return self.count(filter(got_away, self.subjects()))

    def shown_progress(self, battle_over: bool) -> int:
        return self.progress()

    def is_hopeless(self, coming: Iterable[Trooper]) -> bool:
        """Ask this of the truth. `coming` are those who may yet join the team."""
        return bool(self.goal.targets) and self.is_short(self.count(filter(is_lost, self.subjects())))

    def targets(self) -> Sequence[Figure | Marker]:
        """The known pieces that it is still about."""
        return [unit for unit in self.subjects() if unit.health.fate in ("up", "unconscious")]

    def squares(self) -> Iterable[Square]:
        """Where there is work to do, besides at its targets."""
        return ()

    def score_turn(self, before: GoalScored, teams: list[int]) -> GoalScored:
        """The score of all the teams at work on it, once this turn has ended."""
        return before

    def leavers(self) -> Iterator[int]:
        """Those who leave by its exit as the turn ends. Whoever carries a subject leaves with them."""
        for subject in sorted(self.subjects(), key=lambda unit: unit.id) if self.exit else ():
            carried, alive = subject.get(Carried), subject.health.fate == "unconscious"
            unit = self.field.units[carried.by if carried and carried.by is not None and alive else subject.id]
            there = any(square in self.exit for square in occupied_squares(self.field, unit))
            if there and unit.up and unit.held is None and not unit.has("captive"):
                yield unit.id

    @property
    def exit(self) -> tuple[Square, ...]:
        return self.goal.squares if self.has_exit else ()

    @property
    def state(self) -> GoalState:
        return recorded_state(self.field, self.key, self.team)

    @property
    def score(self) -> GoalScored:
        if is_classic(self.field, self.goal):
            return GoalScored(self.key, self.field.scores)
        blank = GoalScored(self.key, (0,) * len(self.field.scores), (None,) * len(self.goal.points))
        return self.field.mission.scores.get(self.key, blank)

    def figures(self) -> list[Figure]:
        ghosts = self.field.ghosts.values() if isinstance(self.field, View) else ()
        return [*self.field.units.values(), *self.field.vehicles.values(), *(ghost.figure for ghost in ghosts)]

    def units(self, hostile: bool = False) -> list[Unit]:
        allies = self.field.allies_of(self.team)
        return [u for u in self.figures() if isinstance(u, Unit) and (u.sheet.side not in allies) == hostile]

    def count(self, units: Iterable[Unit]) -> int:
        """Namesakes count once where a goal names its units."""
        return len({canonical(unit.sheet.listed_name) if self.goal.targets else unit.id for unit in units})

    def is_short(self, gone: int) -> bool:
        return len(self.goal.targets) - gone < self.goal.count

    def holder(self, squares: Iterable[Square]) -> int | None:
        """The team with most units on foot there."""
        area = set(squares)
        there = (unit for unit in self.field.units.values() if unit.square in area and unit.on_foot and unit.awake)
        return leader_of(Counter(self.field.team_of(unit.side) for unit in there))


def rules_of(field: BattleState, key: str, team: int) -> GoalRules:
    return GOAL_RULES[field.mission.goals[key].kind](field, key, team)


def teams_of(field: BattleState, goal: Goal) -> list[int]:
    """The teams that have this goal."""
    return sorted({field.team_of(side) for side in range(len(field.map.sides)) if goal.side in (None, side)})


def is_classic(field: BattleState, goal: Goal) -> bool:
    """A public goal that stands alone. Its progress is in the battle's `scores`, which every side sees."""
    alone = goal.required is None and not goal.after and not goal.targets
    return GOAL_RULES[goal.kind].classic and alone and goal in field.map.goals


def recorded_state(field: BattleState, key: str, team: int) -> GoalState:
    first = "waiting" if field.mission.goals[key].after else "active"
    return cast(GoalState, field.mission.states.get((key, team), first))


def leader_of(tally: Mapping[int, int]) -> int | None:
    """The one side that has more than every other."""
    best = [side for side, value in tally.items() if value == max(tally.values())]
    return best[0] if len(best) == 1 else None


def loot_of(unit: Unit) -> tuple[str, ...]:
    return loot.items if (loot := unit.get(Loot)) else ()


def has_withdrawn(unit: Unit) -> bool:
    return (departed := unit.get(Departed)) is not None and departed.withdrew


def got_away(unit: Unit) -> bool:
    """It has left by a goal's exit."""
    return unit.health.fate == "escaped" and not has_withdrawn(unit)


def is_lost(unit: Unit) -> bool:
    return unit.health.fate in ("out", "dead") or has_withdrawn(unit)
