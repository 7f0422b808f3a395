"""The field as a battle left it: who won it, and who and what got off it."""

from collections import Counter

from game.campaign.scenarios import COMPANY
from game.model.components import Aboard, Health
from game.model.events import REFEREE, Changed
from game.model.mission import Handled
from game.model.snapshots import Unit, Vehicle
from game.records import Record
from game.tactics.goals import goal_statuses
from game.tactics.withdrawal import burden_of, way_out


class FinalField:
    def __init__(self, record: Record, holds_field: bool) -> None:
        """`holds_field` is whether a victory leaves the company there, though enemies still stand."""
        self.view = view = record.blank_view(None)
        self.feats: Counter[int] = Counter()
        """By unit, how many it freed or carried out."""
        self._boarded_by: dict[int, int] = {}
        bearers: dict[int, int] = {}
        # "Escaped" does not say whether a unit left on its feet.
        fallen: dict[int, bool] = {}
        for audience, event in record.journal:
            if audience & REFEREE:
                view.apply(event)
                match event:
                    case Handled("carry", bearer, int(friend)):
                        bearers[friend] = bearer
                    case Handled("free", rescuer):
                        self.feats[rescuer] += 1
                    case Changed(id, Health(fate=fate)) if fate != "escaped":
                        fallen[id] = fate != "up"
                    case Changed(id, Aboard(vehicle=vehicle)):
                        self._boarded_by[vehicle] = view.units[id].side
        self.enemies = [unit for unit in view.units.values() if view.hostile(COMPANY, unit.side)]
        winner = record.outcome.winner if record.outcome else None
        self.won = winner is not None and not view.hostile(COMPANY, winner)
        self.held = self.won and (holds_field or not any(unit.awake for unit in self.enemies))
        self._exits = set(view.terrain.squares(way_out(view, COMPANY)))
        self._exits.update(square for status in goal_statuses(view, COMPANY) for square in status.exit)
        self.carried_out = {id for id, unit in view.units.items() if unit.departed and fallen.get(id)}
        """The fallen who were carried off, or are in the arms of someone at an exit."""
        for unit in view.units.values():
            if (friend_id := burden_of(unit)) is not None and self._at_exit(view.vehicle_of(unit) or unit):
                self.carried_out.add(friend_id)
        self.feats.update(bearer for friend, bearer in bearers.items() if friend in self.carried_out)

    def _at_exit(self, figure: Unit | Vehicle) -> bool:
        return not self._exits.isdisjoint(figure.squares if isinstance(figure, Vehicle) else [figure.square])

    def got_off(self, unit: Unit) -> bool:
        """Whether one of the company leaves the field, on foot or in someone's arms, whoever has won."""
        return unit.departed or unit.id in self.carried_out or (unit.up and not unit.has("captive"))

    def seized(self, vehicle: Vehicle) -> bool:
        """Whether the company mans it, or was the last to and has left it at an exit."""
        if crew := [unit for unit in self.view.crew(vehicle.id) if unit.up]:
            return all(unit.side == COMPANY for unit in crew)
        return self._boarded_by.get(vehicle.id) == COMPANY and self._at_exit(vehicle)
