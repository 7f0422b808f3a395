"""Who is behind what the journal puts down to nobody: a drum's blast, fire, poison and a revival.

It reads the referee's events after the battle, so no side learns from it who is out of its sight.
"""

from dataclasses import replace

from game.grid.geometry import Square, neighbours
from game.grid.tiles import Tile
from game.model import events
from game.model.components import Cloud, Conditions
from game.model.events import Event
from game.model.forecasts import BlastForecast
from game.model.snapshots import Marker
from game.model.talents import TalentUsed
from game.model.view import View


class Credit:
    """Reads the referee's events in order."""

    def __init__(self) -> None:
        self.actor: int | None = None
        """Whose attack or talent is being played out."""
        self.by_talent = False
        self._holed_by: dict[Square, int | None] = {}
        self._lit_by: dict[Square, int | None] = {}
        self._about_to_light: dict[Square, int | None] = {}
        self._lingering: dict[tuple[int, str], int | None] = {}
        """Who has left a unit burning or poisoned."""
        self._last_harm: tuple[int, int | None] | None = None
        """The victim and the culprit, until the next attack or phase."""

    def credited(self, event: Event, view: View) -> Event:
        """The same event, with the culprit of a harm or a fall. `view` is as it was before the event."""
        self._follow_actor(event, view)
        self._follow_lingering(event, view)
        match event:
            case events.Harmed(target, attacker, source):
                culprit = self._behind(source, target, view) if attacker is None else attacker
                self._last_harm = target, culprit
                return event if culprit == attacker else replace(event, attacker=culprit)
            case events.Fell(unit, None) if self._last_harm and self._last_harm[0] == unit:
                return replace(event, attacker=self._last_harm[1])
            case events.PhaseBegan() | events.Prompted() | events.Crashed() | events.Shot() | events.Exploded():
                self._last_harm = None
        return event

    def _behind(self, source: str, target: int, view: View) -> int | None:
        care = view.numbers.care
        if source == view.numbers.ground.fuel:
            return self.actor
        if source == care.burning and target in view.units and _burns(view, view.units[target].square):
            return self._lit_by.get(view.units[target].square)
        return self._lingering.get((target, {care.burning: "burning", care.poisoned: "poisoned"}.get(source, "")))

    def _follow_actor(self, event: Event, view: View) -> None:
        match event:
            case TalentUsed(attacker):
                self.actor, self.by_talent = attacker, True
            case events.Shot() | events.Struck() | events.Threw() | events.StuntTried() | BlastForecast():
                self.actor, self.by_talent = event.attacker, False
            case events.Notice(name, subject, detail) if name == "aid" or detail == "hack":
                self.actor, self.by_talent = subject, False
            case events.PhaseBegan() | events.Prompted() | events.Crashed():
                self.actor, self.by_talent = None, False
            case events.Removed(id) if id in view.markers and (source := view.markers[id].source):
                self.actor, self.by_talent = source.unit, False
            case events.TileChanged(square) if view.terrain[square] is Tile.FUEL:
                self._holed_by[square] = self.actor
            case events.Exploded(item, centre) if item == view.numbers.ground.fuel and centre:
                self.actor, self.by_talent = self._holed_by.pop(centre, None), False

    def _follow_lingering(self, event: Event, view: View) -> None:
        match event:
            case TalentUsed(attacker, talent, "landed", squares) if view.catalogue.talents[talent].cloud == "fire":
                # Wind-ups land together, so the last to be reported may not be the one whose fire this is.
                self._about_to_light.update(dict.fromkeys(squares, attacker))
            case events.Sighted(Marker(thing=Cloud("embers", squares))):
                for square in squares:
                    fires = (self._lit_by.get(near) for near in neighbours(square) if _burns(view, near))
                    self._about_to_light[square] = next((lighter for lighter in fires if lighter is not None), None)
            case events.Sighted(Marker(thing=Cloud("fire", squares))):
                self._lit_by.update((square, self._about_to_light.pop(square, self.actor)) for square in squares)
            case events.Changed(id, Conditions(lasting)) if id in view.units:
                for condition, _ in set(lasting) - set(view.units[id].states.lasting):
                    lit = condition == "burning" and _burns(view, square := view.units[id].square)
                    self._lingering[id, condition] = self._lit_by.get(square) if lit else self._hurt(id)

    def _hurt(self, id: int) -> int | None:
        """Who has just hurt this unit, or else is at work."""
        return self._last_harm[1] if self._last_harm and self._last_harm[0] == id else self.actor

    def reviver(self, event: Event) -> int | None:
        """Whose talent brings the subject of this notice round. First aid has a notice of its own."""
        return self.actor if self.by_talent and isinstance(event, events.Notice) and event.detail == "revived" else None


def _burns(view: View, square: Square) -> bool:
    return square in view.terrain and view.in_cloud("fire", square)
