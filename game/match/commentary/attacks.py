"""The incidents of one attack: a shot, blow, ram or explosive, with all the harm that it did."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from game.grid.geometry import in_front, metres_between
from game.language import proper, tr
from game.match.commentary.incidents import LIMITS, Facts, Incident
from game.match.titles import titled_team
from game.model import events
from game.model.events import Event
from game.model.view import View
from game.words.figures import figure_name

Opening = events.Shot | events.Struck | events.Rammed | events.Threw | events.Exploded | events.Harmed


def standing(view: View, side: int) -> int:
    """The units of a side's team that are on the field and in the fight."""
    return sum(unit.up and not unit.has("captive") for unit in view.units.values() if not view.hostile(side, unit.side))


@dataclass
class AttackLog:
    opening: Opening
    start: int
    end: int
    before: View
    earlier_falls: bool
    titles: Sequence[str]
    """What each side is called."""
    chance: Fraction | None = None
    strayed: int = 0
    """Metres between where it was aimed and where it came to rest."""
    exploded: bool = False
    harm: list[events.Harmed] = field(default_factory=list)
    falls: list[events.Fell] = field(default_factory=list)

    def add(self, event: Event, position: int) -> bool:
        """Takes in an event if it follows from this attack."""
        thrown = self.opening if isinstance(self.opening, events.Threw) else None
        match event:
            case events.Scattered(path=path) if thrown and path:
                self.strayed = metres_between(path[0], path[-1])
            case events.Exploded(item) if thrown and item == thrown.item and not (thrown.timed or self.exploded):
                self.exploded = True
            case events.Harmed() if self._caused(event):
                self.harm += [event] if event.taken else []
            case events.Fell(unit, fate=fate) if fate not in ("up", "escaped") and self._was_up(unit):
                self.falls += [] if any(fall.unit == unit for fall in self.falls) else [event]
            case _:
                return False
        self.end = position + 1
        return True

    def _was_up(self, id: int) -> bool:
        return id in self.before.units and self.before.units[id].up

    def _caused(self, harm: events.Harmed) -> bool:
        opening = self.opening
        if isinstance(opening, events.Threw | events.Exploded):
            return harm.cause == "blast" and harm.source == opening.item
        return (harm.attacker, harm.target) == (opening.attacker, opening.target)

    def incidents(self, after: View) -> Iterator[Incident]:
        for kind, facts in (*self._aimed(), *self._blast(), *self._losses(after)):
            yield Incident(kind, self.before.turn, self.start, self.end, facts, len(self.falls))

    def _side(self, id: int | None) -> int | None:
        return figure.side if (figure := self.before.known(id)) else None

    def _foes(self, one: int | None, other: int | None) -> bool | None:
        """None if either is nobody's."""
        sides = self._side(one), self._side(other)
        return None if None in sides else self.before.hostile(*sides)

    def _aimed(self) -> Iterator[tuple[str, Facts]]:
        attack, view = self.opening, self.before
        if not isinstance(attack, events.Shot | events.Struck | events.Rammed):
            return
        attacker, target = view.units.get(attack.attacker or 0), view.units.get(attack.target or 0)
        if not (attacker and target and target.up):
            return
        damage, foes = sum(harm.taken for harm in self.harm), view.hostile(attacker.side, target.side)
        facts: Facts = {"attacker": proper(attacker.sheet.name), "target": proper(target.sheet.name), "damage": damage}
        facts["side"] = self.titles[attacker.side]
        ending = "_fall" if any((fall.unit, fall.attacker) == (target.id, attacker.id) for fall in self.falls) else ""
        if isinstance(attack, events.Rammed):
            yield f"ram{ending}" if attack.hit else "ram_missed", facts | {"speed": attack.speed}
        elif isinstance(attack, events.Struck):
            if foes and ending and attack.style == "blow":
                yield "melee_fall", facts
        elif damage and not foes:
            yield "friendly_fire", facts
        elif foes:
            facts["metres"] = metres_between(attacker.square, target.square)
            if self.chance is not None:
                facts["chance"] = percent = int(100 * self.chance)
                if damage and 0 < percent <= LIMITS["long_odds"]:
                    yield f"long_odds{ending}", facts
                if not attack.hit and percent >= LIMITS["short_odds"]:
                    yield "easy_miss", facts
            if damage and not in_front(target.square, target.position.facing, attacker.square):
                yield f"flank{ending}", facts
            if damage and attack.cause in ("reaction", "opportunity"):
                yield f"overwatch{ending}", facts

    def _blast(self) -> Iterator[tuple[str, Facts]]:
        attack, view = self.opening, self.before
        if not isinstance(attack, events.Threw | events.Exploded):
            return
        thrower = attack.attacker if isinstance(attack, events.Threw) else next((h.attacker for h in self.harm), None)
        if thrower not in view.units:
            return
        item, side = tr(view.catalogue.title(attack.item)), self.titles[view.units[thrower].side]
        facts: Facts = {"attacker": figure_name(view, thrower), "side": side, "item": item, "metres": self.strayed}
        hurt = dict.fromkeys(harm.target for harm in self.harm if harm.attacker == thrower)
        caught = [id for id in hurt if self._was_up(id)]
        friends = [id for id in caught if id != thrower and not self._foes(thrower, id)]
        if friends:
            yield (
                "stray_on_friend" if self.strayed else "blast_on_friend",
                facts | {"target": figure_name(view, friends[0])},
            )
        if (count := sum(bool(self._foes(thrower, id)) for id in caught)) > 1:
            yield "big_blast", facts | {"count": count}
        if self.strayed >= LIMITS["stray_metres"]:
            yield "stray_throw", facts

    def _losses(self, after: View) -> Iterator[tuple[str, Facts]]:
        for fall in self.falls:
            victim = after.units[fall.unit]
            left = standing(after, victim.side)
            facts: Facts = {"target": proper(victim.sheet.name), "side": self.titles[victim.side], "left": left}
            facts["team"] = titled_team(after.map, self.titles, victim.side)
            if victim.up:
                continue
            if victim.sheet.vip:
                yield "vip_fall", facts
            if left < 2:
                yield "last_one" if left else "wipe_out", facts
            if fall.attacker in after.units and self._foes(fall.attacker, fall.unit):
                first = not self.earlier_falls and len(self.falls) == 1
                facts = facts | {"attacker": figure_name(after, fall.attacker)}
                yield "first_fall" if first else "fall", facts | {"side": self.titles[after.units[fall.attacker].side]}
