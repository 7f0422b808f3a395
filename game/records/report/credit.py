"""Who is behind what the journal puts down to nobody: a fuel drum's blast, and a revival by a talent."""

from dataclasses import replace

from game.grid.geometry import Square
from game.grid.tiles import Tile
from game.model import events
from game.model.events import Event
from game.model.forecasts import BlastForecast
from game.model.talents import TalentUsed
from game.model.view import View


class Credit:
    """Reads the referee's events in order."""

    def __init__(self) -> None:
        self.actor: int | None = None
        """Whose attack or talent is being played out."""
        self.by_talent = False
        self._holed_by: dict[Square, int | None] = {}
        self._drum_victim: int | None = None

    def credited(self, event: Event, view: View) -> Event:
        """A drum's harm and falls name whoever holed it. `view` is as it was before the event."""
        fuel = view.numbers.ground.fuel
        match event:
            case TalentUsed(attacker):
                self.actor, self.by_talent = attacker, True
            case events.Shot() | events.Struck() | events.Threw() | events.StuntTried() | BlastForecast():
                self.actor, self.by_talent = event.attacker, False
            case events.Notice(name, subject, detail) if name == "aid" or detail == "hack":
                self.actor, self.by_talent = subject, False
            case events.PhaseBegan() | events.Prompted() | events.Crashed():
                self.actor, self.by_talent, self._drum_victim = None, False, None
            case events.TileChanged(square) if view.terrain[square] is Tile.FUEL:
                self._holed_by[square] = self.actor
            case events.Exploded(item, centre) if item == fuel and centre:
                self.actor, self.by_talent = self._holed_by.pop(centre, None), False
            case events.Harmed(target, attacker, source):
                self._drum_victim = target if attacker is None and source == fuel else None
                return event if self._drum_victim is None else replace(event, attacker=self.actor)
            case events.Fell(unit, None) if unit == self._drum_victim:
                return replace(event, attacker=self.actor)
        return event

    def reviver(self, event: Event) -> int | None:
        """Whose talent brings the subject of this notice round. First aid has a notice of its own."""
        return self.actor if self.by_talent and isinstance(event, events.Notice) and event.detail == "revived" else None
