"""The outlook for a turn: what each side is trying to do, what is at stake, and how the chances have swung."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from game.language import proper, tr
from game.match.commentary.attacks import standing
from game.match.commentary.incidents import LIMITS, Facts, Incident
from game.match.titles import titled_team
from game.model.plans import SquadPlan
from game.model.view import View
from game.tactics.goals import active_goals
from game.tactics.goals.races import races, turns_left
from game.words.plans import is_put_off, place_name

_News = Iterator[tuple[str, Facts]]


def percent(chance: float) -> int:
    """Never 0 or 100, since a battle that goes on is not certain."""
    return min(99, max(1, round(100 * chance)))


class Outlook:
    def __init__(self, titles: Sequence[str], chances: Mapping[int, tuple[float, ...] | None]) -> None:
        """`chances` are those of each side as each turn began."""
        self._titles, self._chances = titles, chances

    def of_turn(self, start: View, end: View, span: range, plans: Mapping[int, SquadPlan]) -> list[Incident]:
        """The views are the referee's, as the turn began and ended."""
        news = [*self._odds(start), *self._stakes(start), *self._numbers(start)]
        for side in range(len(start.map.sides)):
            news += self._intent(start, end, side, plans.get(side))
        return [Incident(kind, start.turn, span.start, span.stop, facts) for kind, facts in news]

    def _team(self, view: View, side: int) -> str:
        return titled_team(view.map, self._titles, side)

    def _odds(self, view: View) -> _News:
        before, now = self._chances.get(view.turn - 1), self._chances.get(view.turn)
        if not (before and now):
            return
        sides = range(len(now))
        best, gainer = max(sides, key=lambda side: now[side]), max(sides, key=lambda side: now[side] - before[side])
        was, chance = percent(before[gainer]), percent(now[gainer])
        if chance - was >= LIMITS["swing"]:
            turned = before[gainer] < max(before) and now[gainer] == now[best]
            facts: Facts = {"team": self._team(view, gainer), "before": was, "chance": chance}
            yield "new_favourite" if turned else "swing", facts
        else:
            chance = percent(now[best])
            kind = "favourite" if chance >= LIMITS["favourite"] else "open_battle"
            yield kind, {"team": self._team(view, best), "chance": chance}

    def _stakes(self, view: View) -> _News:
        if (left := turns_left(view)) <= LIMITS["closing_turns"]:
            yield "last_turn" if left == 1 else "closing", {"turn": view.map.turn_limit}
        for race in races(view):
            if len(race.first) == 1:
                team, needed = race.first[0], race.goal.count
                facts: Facts = {"team": self._team(view, team), "goal": tr(race.goal.title), "needed": needed}
                facts |= {"score": race.scores[team], "turn": view.turn + race.turns - 1}
                yield "match_point" if race.scores[team] == needed - 1 else "race", facts
        for side, *_ in view.map.teams:
            if goals := [status.goal for status in active_goals(view, side) if status.goal.required is not False]:
                yield "aim", {"team": self._team(view, side), "goal": tr(goals[0].title)}

    def _numbers(self, view: View) -> _News:
        counts = sorted((standing(view, side), side) for side, *_ in view.map.teams)
        for unit in view.units.values():
            alone = unit.up and not unit.has("captive") and standing(view, unit.side) == 1
            if alone and any(other.side == unit.side and not other.up for other in view.units.values()):
                yield "last_stand", {"unit": proper(unit.sheet.name), "side": self._titles[unit.side]}
        if len(counts) == 2 and view.turn > 1:
            (fewer, other), (more, side) = counts
            teams: Facts = {"team": self._team(view, side), "other": self._team(view, other)}
            yield "numbers" if more > fewer else "level_numbers", teams | {"more": more, "fewer": fewer}

    def _intent(self, start: View, end: View, side: int, plan: SquadPlan | None) -> _News:
        """A player's own bot tells no plan, and a record holds none, so there the moves must speak."""
        team: Facts = {"team": self._titles[side]}
        if plan:
            places = {"place": place_name(plan.place, start), "main": place_name(plan.main, start)}
            kind = "put_off" if is_put_off(plan, start, end) else plan.kind.replace("-", "_")
            yield f"plan_{kind}", team | places
            return
        units = [u for u in start.units.values() if u.side == side and u.up and not u.has("captive")]
        moves = [(u.square, end.units[u.id].square) for u in units if u.id in end.units]
        ways = [(place_name(here, start), place_name(there, start)) for here, there in moves]
        if arrivals := Counter(there for here, there in ways if here != there).most_common(1):
            if 3 * arrivals[0][1] >= len(ways):
                yield "advance", team | {"place": arrivals[0][0], "count": arrivals[0][1]}
        elif ways and 2 * (most := Counter(here for here, _ in ways).most_common(1)[0])[1] > len(ways):
            yield "stand", team | {"place": most[0]}
