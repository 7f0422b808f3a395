"""Finds the incidents in a journal, an entry at a time."""

from collections.abc import Iterator

from game.match.commentary.attacks import AttackLog, Facts, Opening, standing
from game.match.commentary.incidents import Incident
from game.match.commentary.odds import shot_chance
from game.model import events, mission
from game.model.components import HeldShots
from game.model.events import REFEREE, Entry, Event
from game.model.view import View
from game.tactics.goals import goal_statuses

_ENDS_AN_ATTACK = Opening | events.PhaseBegan | events.Declared | events.Checkpoint | events.Ended


def _changes_numbers(event: Event) -> bool:
    """It may bring a unit into the fight or off the field, which an earlier attack's counts must not include."""
    match event:
        case events.Notice(name="aid" | "perform" | "escaped") | mission.Handled() | mission.TriggerFired():
            return True
        case events.Fell(fate="up" | "escaped"):
            return True
    return False


class IncidentFinder:
    def __init__(self, blank: View) -> None:
        self.view = blank.copy()
        """The referee's, after all that has been read."""
        self.found: list[Incident] = []
        self._attack: AttackLog | None = None
        self._manners: dict[int, HeldShots] = {}
        self._leaders: dict[str, int] = {}
        self._scores: dict[str, list[tuple[int, int]]] = {}
        self._larger: int | None = None
        self._falls = False

    def read(self, position: int, entry: Entry) -> None:
        audience, event = entry
        if not audience & REFEREE:
            return
        follows = self._attack is not None and self._attack.add(event, position)
        if not follows and (isinstance(event, _ENDS_AN_ATTACK) or _changes_numbers(event)):
            self._close_attack()
            if isinstance(event, Opening):
                self._open_attack(event, position)
        self._falls |= isinstance(event, events.Fell) and event.fate != "escaped"
        self.view.apply(event)
        if isinstance(event, events.Changed):
            if isinstance(event.part, HeldShots):
                self._manners[event.id] = event.part
        elif self.view.turn:
            span = self.view.turn, position, position + 1
            self.found += [Incident(kind, *span, facts) for kind, facts in self._news(event)]

    def _open_attack(self, event: Opening, position: int) -> None:
        self._attack = AttackLog(event, position, position + 1, self.view.copy(), self._falls)
        if isinstance(event, events.Shot):
            self._attack.chance = shot_chance(self.view, event, self._manners.get(event.attacker or 0))

    def _close_attack(self) -> None:
        attack, self._attack, view = self._attack, None, self.view
        if attack is None:
            return
        self.found += attack.incidents(view)
        if len(view.map.teams) != 2:
            return
        (fewer, _), (more, side) = sorted((standing(view, team[0]), team[0]) for team in view.map.teams)
        if more > fewer:
            if attack.falls and fewer and self._larger not in (None, side):
                facts: Facts = {"team": view.map.team_name(side), "more": more, "fewer": fewer}
                facts["target"] = view.name_of(attack.falls[-1].unit)
                span = attack.before.turn, attack.start, attack.end
                self.found.append(Incident("numbers_turn", *span, facts, len(attack.falls)))
            self._larger = side

    def _news(self, event: Event) -> Iterator[tuple[str, Facts]]:
        view = self.view
        match event:
            case events.Scored() | mission.GoalScored():
                yield from self._leads()
            case events.Alarm(side):
                yield "alarm", {"team": view.map.sides[side].name}
            case events.Noticed(guard, "alert", "body"):
                yield "body_found", {"unit": view.name_of(guard)}
            case events.Noticed(guard, "alert", "sight" | "close", int(seen)):
                yield "spotted", {"unit": view.name_of(guard), "target": view.name_of(seen)}
            case mission.Handled("free", unit, int(other)):
                yield "freed", {"unit": view.name_of(unit), "target": view.name_of(other)}
            case mission.Arrived(int(side), figures) if any(id in view.units for id in figures):
                yield "arrival", {"team": view.map.sides[side].name}
            case mission.GoalChanged(key, side, "met"):
                yield "goal_met", {"team": view.map.team_name(side), "goal": view.mission.goals[key].title}
            case events.Notice("task-done" | "escaped" | "wrecked" as name, int(subject)):
                yield name.replace("-", "_"), {"unit": view.name_of(subject)}
            case events.ShipDamaged(damage="breach"):
                yield "breach", {}

    def _leads(self) -> Iterator[tuple[str, Facts]]:
        races = [status for status in goal_statuses(self.view) if status.rules.scored]
        for key, goal in {status.key: status.goal for status in races}.items():
            scores = sorted(((status.progress, status.team) for status in races if status.key == key), reverse=True)
            before, self._scores[key] = self._scores.get(key, []), scores
            if len(scores) < 2 or scores[0][0] == scores[1][0] or scores[0] in before:
                continue
            (more, team), (fewer, _) = scores[:2]
            facts: Facts = {"team": self.view.map.team_name(team), "more": more, "fewer": fewer, "goal": goal.title}
            if self._leaders.get(key) != team:
                yield "lead_change" if key in self._leaders else "first_lead", facts
            elif more == goal.count - 1:
                yield "one_short", facts
            self._leaders[key] = team
