"""Scoring: at the end of a turn, zones and points pay out, and those who have reached an exit leave."""

from collections import Counter
from collections.abc import Iterable

from game.battle.ecs.scheduler import Processor
from game.battle.effects import departures
from game.battle.effects.goals import in_state, leader_of
from game.battle.requests import TurnEnd
from game.battle.world import World
from game.content.schema.scenario import Goal
from game.grid.geometry import Square
from game.model.mission import Carried, GoalScored
from game.tactics.goals import exit_of, is_classic, progress, subjects, teams_of
from game.tactics.line_of_sight import occupied_squares


class ScoringProcessor(Processor):
    query = (TurnEnd,)

    def run(self, world: World, *_request: object) -> None:
        scores, active = list(world.scores), list(in_state(world, "active"))
        for key, goal in {key: goal for key, goal, _ in active}.items():
            teams = [team for each, _, team in active if each == key]
            if goal.kind == "zone" and is_classic(world, goal):
                if (holder := _holder(world, goal.squares)) is not None and holder in teams:
                    scores = [score + (world.team_of(side) == holder) for side, score in enumerate(scores)]
            elif goal.kind in ("zone", "points"):
                _score(world, key, goal, teams)
            else:
                _let_out(world, goal, teams)
        classic = {key: goal for key, goal in world.mission.goals.items() if is_classic(world, goal)}
        if all(goal.kind != "zone" for goal in classic.values()):
            scores = [
                sum(progress(world, key, team) for key, goal in classic.items() if team in teams_of(world, goal))
                for team in map(world.team_of, range(len(scores)))
            ]
        if tuple(scores) != world.scores:
            world.scores = tuple(scores)
            world.broadcast_scores()


def _holder(world: World, squares: Iterable[Square]) -> int | None:
    """The team with most units on foot there."""
    area = set(squares)
    there = (unit for unit in world.units.values() if unit.square in area and unit.on_foot and unit.awake)
    return leader_of(Counter(world.team_of(unit.side) for unit in there))


def _score(world: World, key: str, goal: Goal, teams: list[int]) -> None:
    """A point stays with its last holder until another team takes it."""
    sides = range(len(world.views))
    before = world.mission.scores.get(key) or GoalScored(key, (0,) * len(sides), (None,) * len(goal.points))
    found = (_holder(world, area) for area in goal.points)
    holders = tuple(old if new is None else new for old, new in zip(before.holders, found, strict=True))
    held = Counter(holders or [_holder(world, goal.squares)])
    scorers = [team for team in teams if held[team] >= max(1, goal.hold)]
    after = GoalScored(key, tuple(before.scores[side] + (world.team_of(side) in scorers) for side in sides), holders)
    if after != before:
        world.tell_teams(sides if goal in world.map.goals else teams_of(world, goal), after)


def _let_out(world: World, goal: Goal, teams: list[int]) -> None:
    """Whoever carries someone that the goal is about leaves with them."""
    area = set(exit_of(goal))
    for team in teams if area else ():
        for subject in sorted(subjects(world, goal, team), key=lambda unit: unit.id):
            carried = subject.get(Carried)
            alive = subject.health.fate == "unconscious"
            unit = world.units[carried.by if carried and carried.by is not None and alive else subject.id]
            there = not area.isdisjoint(occupied_squares(world, unit))
            if there and unit.up and unit.held is None and not unit.has("captive"):
                world.notify("escaped", unit.id)
                departures.depart(world, unit.id, withdrew=False)
