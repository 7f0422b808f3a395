"""The field as a battle left it: who won it, what was done on it, and who and what got off it."""

from collections import Counter

from game.campaign.enemy.missions import COMPANY, ENEMY, enemies_of
from game.model.components import Aboard, Health
from game.model.events import REFEREE, Changed, Event, Notice
from game.model.mission import Conceded, Handled
from game.model.snapshots import Unit, Vehicle
from game.model.view import View
from game.records import Record
from game.records.report.credit import Credit
from game.tactics.goals import goal_statuses
from game.tactics.withdrawal import bearer_of, way_out


def at_an_exit(view: View, figure: Unit | Vehicle) -> bool:
    """Whether it stands, or is carried or driven, on a square from which the company can leave."""
    if isinstance(figure, Unit):
        bearer = bearer_of(view, figure)
        figure = view.vehicle_of(bearer) or bearer
    exits = {*view.terrain.squares(way_out(view, COMPANY))}
    exits.update(square for status in goal_statuses(view, COMPANY) for square in status.exit)
    return not exits.isdisjoint(figure.squares if isinstance(figure, Vehicle) else [figure.square])


def would_get_out(view: View, unit: Unit) -> bool:
    """If the company conceded now. The warning and the aftermath both ask this."""
    if unit.departed or unit.has("captive"):
        return unit.departed
    return bearer_of(view, unit).up and at_an_exit(view, unit)


class FinalField:
    def __init__(self, record: Record, holds_field: bool) -> None:
        """`holds_field` is whether a victory leaves the company there, though enemies still stand."""
        self.view = view = record.blank_view(None)
        self.feats: Counter[int] = Counter()
        """By unit, how many it freed or carried out."""
        self.saviours: dict[int, int] = {}
        """By fallen unit, who stopped its bleeding, revived it or carried it out."""
        self.conceded = False
        self.cut_off: set[int] = set()
        """Those who were on their feet, and not at an exit, when the company conceded."""
        self._boarded_by: dict[int, int] = {}
        self._bearers: dict[int, int] = {}
        # "Escaped" does not say whether a unit left on its feet.
        self._down: dict[int, bool] = {}
        self._credit = Credit()
        for audience, event in record.journal:
            if audience & REFEREE:
                self._credit.credited(event, view)
                view.apply(event)
                self._note(event)
        self.enemies = [unit for unit in view.units.values() if view.hostile(COMPANY, unit.side)]
        winner = record.outcome.winner if record.outcome else None
        self.won = winner is not None and not view.hostile(COMPANY, winner) and not self.conceded
        self.held = self.won and (holds_field or not any(unit.awake for unit in self.enemies))
        fallen = (unit for unit in view.units.values() if self._down.get(unit.id) and unit.health.fate != "dead")
        self.carried_out = {
            u.id for u in fallen if would_get_out(view, u) and self._bearers.get(u.id) not in self.cut_off
        }
        """The fallen who were carried off, or are in the arms of someone at an exit."""
        for friend in self.carried_out & self._bearers.keys():
            self.feats[self._bearers[friend]] += 1
            self.saviours[friend] = self._bearers[friend]
        felled = sum(not unit.up and not unit.departed for unit in self.enemies if unit.side == ENEMY)
        self.share_done = min(1, max(felled / len(enemies_of(record.scenario)), self._progress()))
        """Of the enemy felled, or of the goal reached, whichever is more."""
        optional = (each for each in goal_statuses(view, COMPANY) if each.goal.required is False)
        self.side_goals = sum(each.state == "met" and each.goal.side is not None for each in optional)

    def _note(self, event: Event) -> None:
        view = self.view
        match event:
            case Handled("carry", bearer, int(friend)):
                self._bearers[friend] = bearer
            case Handled("free", rescuer):
                self.feats[rescuer] += 1
            case Notice(name="aid", subject=int(friend), square=square):
                lying = (u for u in view.units.values() if u.square == square and self._down.get(u.id))
                self.saviours |= {unit.id: friend for unit in lying if unit.side == view.units[friend].side}
            case Notice(subject=int(patient)) if (medic := self._credit.reviver(event)) is not None:
                self.saviours[patient] = medic
            case Changed(id, Health(fate=fate)) if fate != "escaped":
                self._down[id] = fate != "up"
            case Changed(id, Aboard(vehicle=vehicle)):
                self._boarded_by[vehicle] = view.units[id].side
            case Conceded(side) if side == COMPANY:
                self.conceded = True
                own = (unit for unit in view.units.values() if unit.side == COMPANY)
                self.cut_off = {unit.id for unit in own if unit.up and not would_get_out(view, unit)}

    def _progress(self) -> float:
        main = (each for each in goal_statuses(self.view, COMPANY) if each.goal.required is not False)
        earned = (each for each in main if each.goal.form.counts != "turns" and each.rules.judged != "last turn")
        return max((each.progress / each.needed for each in earned), default=0)

    def got_off(self, unit: Unit) -> bool:
        """Whether one of the company leaves the field, on foot or in someone's arms, whoever has won."""
        if unit.id in self.cut_off or self._down.get(unit.id):
            return unit.id in self.carried_out
        return unit.departed or not unit.has("captive")

    def seized(self, vehicle: Vehicle) -> bool:
        """Whether the company mans it, or was the last to and has left it at an exit."""
        if crew := [unit for unit in self.view.crew(vehicle.id) if unit.up]:
            return all(unit.side == COMPANY and unit.id not in self.cut_off for unit in crew)
        return self._boarded_by.get(vehicle.id) == COMPANY and at_an_exit(self.view, vehicle)
