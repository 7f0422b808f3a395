"""Finds the incidents in a journal, an entry at a time."""

from collections.abc import Iterator, Sequence

from game.language import tr
from game.match.commentary.attacks import AttackLog, Opening, standing
from game.match.commentary.incidents import Facts, Incident
from game.match.commentary.odds import shot_chance
from game.match.titles import titled_team
from game.model import events, mission
from game.model.components import Health, HeldShots
from game.model.events import REFEREE, Entry, Event
from game.model.view import View
from game.tactics.goals import goal_statuses
from game.words.figures import figure_name

_ENDS_AN_ATTACK = Opening | events.PhaseBegan | events.Declared | events.Checkpoint | events.Ended


def _changes_numbers(event: Event) -> bool:
    """It may bring a unit into the fight or off the field, which an earlier attack's counts must not include."""
    match event:
        case events.Notice(name="aid" | "perform" | "escaped") | mission.Handled() | mission.TriggerFired():
            return True
        case events.Fell(fate="up" | "escaped"):
            return True
    return False


def _change(event: Event, view: View) -> str | None:
    """`view` is as it was before the event."""
    match event:
        case events.Fell() | events.Notice("escaped") | mission.Arrived() | mission.Handled("free" | "withdraw"):
            return "numbers"
        case events.Changed(id, Health(fate="up")) if id in view.units and not view.units[id].up:
            return "numbers"
        case events.Scored(scores) if scores != view.scores:
            return "score"
        case mission.GoalScored() | mission.GoalChanged():
            return "score"
        case events.PhaseBegan(turn) if turn > view.turn:
            return "turn"
        case events.Ended():
            return "turn"
    return None


class IncidentFinder:
    def __init__(self, blank: View, titles: Sequence[str]) -> None:
        """`titles` say what each side is called."""
        self._titles = titles
        self.view = blank.copy()
        """The referee's, after all that has been read."""
        self.found: list[Incident] = []
        self.changes: dict[str, list[int]] = {"numbers": [], "score": [], "turn": []}
        """The positions of the events that change each."""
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
        if change := _change(event, self.view):
            self.changes[change].append(position)
        self.view.apply(event)
        if isinstance(event, events.Changed):
            if isinstance(event.part, HeldShots):
                self._manners[event.id] = event.part
        elif self.view.turn:
            span = self.view.turn, position, position + 1
            self.found += [Incident(kind, *span, facts) for kind, facts in self._news(event)]

    def _open_attack(self, event: Opening, position: int) -> None:
        self._attack = AttackLog(event, position, position + 1, self.view.copy(), self._falls, self._titles)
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
                facts: Facts = {"team": self._team(side), "more": more, "fewer": fewer}
                facts["target"] = figure_name(view, attack.falls[-1].unit)
                span = attack.before.turn, attack.start, attack.end
                self.found.append(Incident("numbers_turn", *span, facts, len(attack.falls)))
            self._larger = side

    def _team(self, side: int) -> str:
        return titled_team(self.view.map, self._titles, side)

    def _about(self, id: int) -> Facts:
        figure, facts = self.view.known(id), Facts(unit=figure_name(self.view, id))
        return facts | {"side": self._titles[figure.side]} if figure and figure.side is not None else facts

    def _news(self, event: Event) -> Iterator[tuple[str, Facts]]:
        view = self.view
        match event:
            case events.Scored() | mission.GoalScored():
                yield from self._leads()
            case events.Alarm(side):
                yield "alarm", {"team": self._titles[side]}
            case events.Noticed(guard, "alert", "body"):
                yield "body_found", self._about(guard)
            case events.Noticed(guard, "alert", "sight" | "close", int(seen)):
                yield "spotted", self._about(guard) | {"target": figure_name(view, seen)}
            case mission.Handled("free", unit, int(other)):
                yield "freed", self._about(unit) | {"target": figure_name(view, other)}
            case mission.Arrived(int(side), figures) if any(id in view.units for id in figures):
                yield "arrival", {"team": self._titles[side]}
            case mission.GoalChanged(key, side, "met"):
                yield "goal_met", {"team": self._team(side), "goal": tr(view.mission.goals[key].title)}
            case events.Notice("task-done" | "escaped" | "wrecked" as name, int(subject)):
                if not ((figure := view.known(subject)) and figure.side in view.mission.conceded):
                    yield name.replace("-", "_"), self._about(subject)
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
            facts: Facts = {"team": self._team(team), "more": more, "fewer": fewer, "goal": tr(goal.title)}
            if self._leaders.get(key) != team:
                yield "lead_change" if key in self._leaders else "first_lead", facts
            elif more == goal.count - 1:
                yield "one_short", facts
            self._leaders[key] = team
