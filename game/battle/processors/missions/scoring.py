"""Scoring: at the end of a turn, zones and points pay out, and those who have reached an exit leave."""

from game.battle.ecs.scheduler import Processor
from game.battle.effects import departures
from game.battle.requests import TurnEnd
from game.battle.world import World
from game.model.mission import GoalScored
from game.tactics.goals import is_classic, teams_of
from game.tactics.goals.judging import classic_scores, in_state


class ScoringProcessor(Processor):
    query = (TurnEnd,)

    def run(self, world: World, *_request: object) -> None:
        scores, active = world.scores, list(in_state(world, "active"))
        for rules in active:
            teams = [each.team for each in active if each.key == rules.key]
            if rules.team == teams[0] and is_classic(world, rules.goal):
                scores = rules.score_turn(GoalScored(rules.key, scores), teams).scores
            elif rules.team == teams[0] and (score := rules.score_turn(rules.score, teams)) != rules.score:
                public = rules.goal in world.map.goals
                world.tell_teams(range(len(scores)) if public else teams_of(world, rules.goal), score)
            for id in rules.leavers():
                world.notify("escaped", id)
                departures.depart(world, id, withdrew=False)
        if (scores := classic_scores(world, scores)) != world.scores:
            world.scores = scores
            world.broadcast_scores()
