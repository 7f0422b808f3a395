"""A race for points that is over before its last turn, judged from one side's view alone."""

from game.model.view import View
from game.tactics.goals.judging import in_state
from game.tactics.goals.rules import leader_of, rules_of, teams_of


def certain_winner(view: View) -> int | None:
    """The team whose lead the turns that are left cannot undo, where that is the only goal that decides."""
    deciding = [each for each in in_state(view, "waiting", "active") if each.goal.required is not False]
    if len({each.key for each in deciding}) != 1:
        return None
    race = deciding[0]
    if not race.scored or race.goal.required or race.state != "active" or race.goal not in view.map.goals:
        return None
    teams = {view.team_of(side) for side in range(len(view.map.sides))}
    scores = {team: rules_of(view, race.key, team).progress() for team in teams}
    leader, turns, racing = leader_of(scores), view.map.turn_limit - view.turn + 1, teams_of(view, race.goal)
    if leader is None:
        return None
    best = max(score + turns * (team in racing) for team, score in scores.items() if team != leader)
    return leader if best < scores[leader] else None
