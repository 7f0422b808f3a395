"""The battle log: each event as a line in plain words, with the roll behind it."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from game.grid.tiles import Tile
from game.model import events
from game.model.events import Event
from game.model.failures import OrderFailed
from game.model.rolls import Roll
from game.model.snapshots import Unit
from game.model.view import View
from game.ui.log_topics import Topic, dice_of, explain_dice, figures_of, topic_of
from game.ui.mission_text import mission_line
from game.words.failures import failure_sentence
from game.words.names import tile_name
from game.words.notices import notice_text
from game.words.outcomes import outcome_reason, outcome_title
from game.words.rolls import rolls_text
from game.words.stunts import stunt_sentence

Emphasis = Literal["heading", "major", "usual", "minor"]
SHIP_DAMAGE = {
    "darkness": "The lights go out",
    "smoke": "Smoke pours from a panel",
    "cable": "A live cable falls",
    "fluid": "Fluid spills across the deck",
    "weightless": "The gravity fails",
    "cold": "The heating fails",
    "stale-air": "The air stops circulating",
    "jammed-door": "A door jams",
    "breach": "A wall is breached",
}
FATES = {"unconscious": "falls unconscious", "out": "is out of the battle", "dead": "is killed", "escaped": "escapes"}
_SHOT_CAUSES = {"reaction": "on the move", "opportunity": "in the covered area", "stray": "with a stray shot"}
_MELEE_VERBS = {
    "blow": ("strikes", "swings at"),
    "wrestle": ("takes hold of", "fails to hold"),
    "disarm": ("disarms", "fails to disarm"),
    "hold": ("keeps a hold on", "loses a hold on"),
    "break-free": ("breaks free of", "struggles against"),
}
_NOTICE_CAUSES = {
    "sight": "sees {}",
    "close": "senses {}",
    "sound": "hears {}",
    "body": "sees a body",
    "noise": "hears a noise",
    "attack": "is attacked",
}
_ACCIDENTS = {"crash": "the crash", "ram": "the ram", "blast": "the blast"}


@dataclass(frozen=True, slots=True)
class LogLine:
    text: str
    detail: str = ""
    """The roll, and what else explains the result."""
    side: int | None = None
    """Whom it is about."""
    weight: Emphasis = "usual"
    victim: int | None = None
    """Whom an attack has hit, until the damage is added to the line."""
    position: int = 0
    """Its event's place in the journal."""
    glimpsed: int | None = None
    """The figure that the line reports as sighted or lost."""
    tile: Tile | None = None
    """What a square has turned into, where a run of such changes shares one line."""
    note: str = ""
    """The part of the detail that is not dice."""
    legend: str = ""
    """How to read its dice."""
    topic: Topic = "other"
    figures: tuple[int, ...] = ()
    """The units and vehicles that it names."""


class BattleLog:
    def __init__(self) -> None:
        self.lines: list[LogLine] = []
        self._replaced: list[tuple[int, LogLine]] = []
        """Lines taken out or reworded, each with the position of the event that did it, for `rewind` to restore."""
        self._pauses = [-1]
        """The positions of prompts and new phases, at which whatever moved has come to rest."""

    def add_event(self, event: Event, view: View, position: int = 0) -> None:
        """`view` is as it was before the event."""
        last = self.lines[-1] if self.lines else None
        if isinstance(event, events.PhaseBegan | events.Prompted):
            self._pauses.append(position)
        if isinstance(event, events.Harmed) and last and last.victim == event.target:
            text, detail = f"{last.text}: {_damage(event)}", _joined(last.detail, _harm_detail(event))
            self._replaced.append((position, last))
            note = _joined(last.note, _stopped(event))
            legend = "\n".join(filter(None, (last.legend, explain_dice(view.rules, dice_of(event)))))
            topic = "harm" if event.taken else last.topic
            self.lines[-1] = replace(last, text=text, detail=detail, victim=None, note=note, legend=legend, topic=topic)
        elif line := log_line(event, view):
            if line.glimpsed is not None and (undone := self._last_sighting(line.glimpsed)) is not None:
                self._replaced.append((position, self.lines.pop(undone)))
            elif not (line.tile and last and last.tile == line.tile):
                legend, topic, figures = explain_dice(view.rules, dice_of(event)), topic_of(event), figures_of(event)
                self.lines.append(replace(line, position=position, legend=legend, topic=topic, figures=figures))

    def since(self, position: int) -> list[LogLine]:
        return self.lines[self._place(position) :]

    def rewind(self, position: int) -> None:
        while self._replaced and self._replaced[-1][0] >= position:
            line = self._replaced.pop()[1]
            place = self._place(line.position)
            self.lines[place : self._place(line.position + 1)] = [line]
        del self.lines[self._place(position) :]
        del self._pauses[bisect_left(self._pauses, position) :]

    def _place(self, position: int) -> int:
        return bisect_left(self.lines, position, key=lambda line: line.position)

    def _last_sighting(self, figure: int) -> int | None:
        """The line that last brought it into sight or took it out, if there has been only movement since."""
        for place in reversed(range(self._place(self._pauses[-1]), len(self.lines))):
            if (glimpsed := self.lines[place].glimpsed) in (figure, None):
                return None if glimpsed is None else place
        return None


def is_enemy(view: View, side: int | None) -> bool:
    """Whether a side is hostile to the viewer. A spectator has no enemies."""
    return view.side is not None and view.hostile(view.side, side)


def one_roll_a_side(view: View, groups: Sequence[events.Group]) -> bool:
    return 0 < len(groups) <= len(view.map.sides)


def side_name(view: View, side: int) -> str:
    return view.map.sides[side].name


def log_line(event: Event, view: View) -> LogLine | None:
    """The log line for an event, if it has one. `view` is as it was before the event."""
    match event:
        case events.Shot():
            return _shot(event, view)
        case events.Struck(attacker, target, _, weapon, style, hit, roll):
            text = f"{view.name_of(attacker)} {_MELEE_VERBS[style][not hit]} {_target_name(view, target, event)}"
            text += " and misses" if style == "blow" and not hit else ""
            return _attack(view, event, text, [roll], view.catalogue.title(weapon))
        case events.Rammed(vehicle, attacker, target, _, speed, hit, rolls):
            driver = view.name_of(vehicle if attacker is None else attacker)
            text = f"{driver} {'rams' if hit else 'fails to ram'} {_target_name(view, target, event)}"
            return _attack(view, event, text, rolls, f"{speed} m a turn")
        case events.StuntTried(attacker, roll=roll):
            return LogLine(stunt_sentence(event, view), rolls_text([roll]), _side(view, attacker))
        case events.Threw():
            return _throw(event, view)
        case events.Scattered(item, _, metres, way):
            # A side that sees only part of the path is not told how far it went.
            return LogLine(f"{view.catalogue.title(item)} strays" + (f" {metres} m" if metres else ""), way, note=way)
        case events.Exploded(item):
            return LogLine(f"{view.catalogue.title(item)} goes off")
        case events.Crashed(vehicle, other, square, speed, damage, broke_through):
            obstacle = _tile_name(view, square) if other is None else f"the {view.name_of(other)}"
            text = f"{view.name_of(vehicle)} {'smashes through' if broke_through else 'crashes into'} {obstacle}"
            note = f"{speed} m a turn · {damage} damage"
            return LogLine(text, note, _side(view, vehicle), note=note)
        case events.Harmed(target):
            origin, text = harm_origin(event, view), f"{view.name_of(target)} takes {_damage(event)}"
            note = _joined(_stopped(event), origin)
            return LogLine(text, _joined(_harm_detail(event), origin), _side(view, target), note=note)
        case OrderFailed(order):
            return LogLine(failure_sentence(event, view), "", _side(view, order.unit))
        case events.Fell(unit, _, _, fate) if fate in FATES:
            return LogLine(f"{view.name_of(unit)} {FATES[fate]}", "", _side(view, unit), "major")
        case events.ShipDamaged(_, damage, roll):
            return LogLine(
                SHIP_DAMAGE[damage] + " all through the ship" * event.whole_ship, rolls_text([roll]), weight="major"
            )
        case events.Noticed():
            return _noticed(event, view)
        case events.Alarm(side, guard):
            text = "The alarm sounds" if guard is None else f"{view.name_of(guard)} raises the alarm"
            return LogLine(text, f"All of {side_name(view, side)} are alert", side, "major")
        case events.Notice(subject=subject, roll=roll):
            return LogLine(notice_text(event, view), rolls_text([roll]), _side(view, subject))
    if told := mission_line(event, view):
        return LogLine(told.text, "", told.side, "major" if told.major else "usual")
    return _state_line(event, view)


def _state_line(event: Event, view: View) -> LogLine | None:
    match event:
        case events.PhaseBegan(turn) if turn != view.turn:
            return LogLine(f"Turn {turn}", weight="heading")
        case events.Initiative(groups) if one_roll_a_side(view, groups):
            totals = ", ".join(_initiative_total(view, group) for group in groups)
            return LogLine(f"Initiative to {side_name(view, groups[0].side)}", totals, groups[0].side)
        case events.Sighted(Unit() as unit) if view.turn and unit.up and is_enemy(view, unit.side):
            return _sighting_line(view, unit, "comes into sight")
        case events.Lost(id) if id in view.units and view.units[id].up:
            return _sighting_line(view, view.units[id], "goes out of sight")
        case events.TileChanged(square, tile) if tile != view.terrain[square]:
            if tile == Tile.BROKEN_WINDOW:
                return LogLine("A window shatters", weight="minor", tile=tile)
            if tile in (Tile.RUBBLE, Tile.VOID):
                return LogLine(f"{_tile_name(view, square).capitalize()} is destroyed")
        case events.Scored(scores) if scores != view.scores:
            scorers = [side for side, (new, old) in enumerate(zip(scores, view.scores, strict=False)) if new > old]
            if scorers:
                tally = " : ".join(map(str, scores))
                text = f"Score for {' and '.join(side_name(view, side) for side in scorers)}, now {tally}"
                return LogLine(text, tally, scorers[0])
        case events.Ended(outcome):
            return LogLine(
                outcome_title(view.map, outcome),
                outcome_reason(outcome),
                outcome.winner,
                "major",
                note=outcome_reason(outcome),
            )
    return None


def initiative_total(group: events.Group) -> str:
    if group.hidden:
        return f"(+{group.momentum} momentum)" if group.momentum else ""
    return f"{group.total} (+{group.momentum} momentum)" if group.momentum else str(group.total)


def _initiative_total(view: View, group: events.Group) -> str:
    named = f"{side_name(view, group.side)} {initiative_total(group)}".strip()
    return f"{named} (surprised)" if group.surprised else named


def _sighting_line(view: View, unit: Unit, words: str) -> LogLine | None:
    """A vehicle's crew gets one line, for the first of them to be seen and the last to be lost."""
    if unit.aboard is None or view.known(vehicle := unit.aboard.vehicle) is None:
        return LogLine(f"{unit.sheet.name} {words}", "", unit.side, "minor", glimpsed=unit.id)
    if any(mate.id != unit.id and mate.up and not view.hostile(mate.side, unit.side) for mate in view.crew(vehicle)):
        return None
    return LogLine(f"{view.name_of(vehicle)} {words} with its crew", "", unit.side, "minor", glimpsed=vehicle)


def _shot(shot: events.Shot, view: View) -> LogLine:
    whom = _target_name(view, shot.target, shot)
    unknown = shot.target is None and shot.square is None
    text = f"{view.name_of(shot.attacker)} " + ("fires" if unknown else f"{'hits' if shot.hit else 'misses'} {whom}")
    if shot.cause in _SHOT_CAUSES and not unknown:
        text += f" {_SHOT_CAUSES[shot.cause]}"
    weapon = view.catalogue.title(shot.weapon) + (" burst" if shot.burst else "")
    weapon += f" at power {shot.power}" if shot.power > 1 else ""
    source = f"from the {shot.bearing.turned(4).label}" if shot.attacker is None else ""
    return _attack(view, shot, text, [shot.roll], _joined(weapon.strip(), source))


def _noticed(event: events.Noticed, view: View) -> LogLine:
    guard, side, roll = view.name_of(event.guard), _side(view, event.guard), rolls_text([event.roll])
    whom = "something" if event.subject is None else view.name_of(event.subject)
    if event.state is None:
        what = f"{whom}'s body" if event.cause == "body" else whom
        return LogLine(f"{guard} does not notice {what}", roll, side, "minor")
    why = f"{_NOTICE_CAUSES[event.cause].format(whom)} and " if event.cause else ""
    return LogLine(f"{guard} {why}is {event.state}", roll, side, "major" if event.state == "alert" else "usual")


def _throw(throw: events.Threw, view: View) -> LogLine:
    explosive = view.catalogue.explosives.get(throw.item)
    verb = "launches" if explosive and explosive.use == "missile" else "throws"
    title = view.catalogue.title(throw.item)
    text = f"{view.name_of(throw.attacker)} {verb} {'an' if title[:1].upper() in 'AEIOU' else 'a'} {title}"
    note = "timed fuse" if throw.timed else ""
    return LogLine(text, _joined(rolls_text([throw.roll]), note), _side(view, throw.attacker), note=note)


def _attack(
    view: View, attack: events.Shot | events.Struck | events.Rammed, text: str, rolls: Iterable[Roll | None], note: str
) -> LogLine:
    victim = attack.target if attack.hit else None
    return LogLine(text, _joined(rolls_text(rolls), note), _side(view, attack.attacker), victim=victim, note=note)


def _target_name(view: View, target: int | None, attack: events.Shot | events.Struck | events.Rammed) -> str:
    if figure := view.known(target):
        return view.name_of(target) if isinstance(figure, Unit) else f"the {view.name_of(target)}"
    if target is None and attack.square is not None and view.structure_left(attack.square) > 0:
        return _tile_name(view, attack.square)
    return "someone unseen"


def _tile_name(view: View, square: tuple[int, int]) -> str:
    return f"the {tile_name(view.terrain[square])}" if square in view.terrain else "the edge of the field"


def _side(view: View, id: int | None) -> int | None:
    figure = view.known(id)
    return figure.side if figure else None


def _damage(harm: events.Harmed) -> str:
    return f"{harm.taken or 'no'} damage" + (" to Body" if harm.vital and harm.taken > 0 else "")


def harm_origin(harm: events.Harmed, view: View) -> str:
    """What did the damage, as far as it is known."""
    return view.catalogue.title(harm.source) or _ACCIDENTS.get(harm.cause, "")


def _harm_detail(harm: events.Harmed) -> str:
    return _joined(rolls_text(harm.rolls), _stopped(harm))


def _stopped(harm: events.Harmed) -> str:
    stopped = harm.dealt - harm.taken
    return f"{stopped} of {harm.dealt} stopped" if stopped > 0 else ""


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))
