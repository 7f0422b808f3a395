"""The battle log: each event as a line in plain words, with the roll behind it."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal

from game.grid.tiles import Tile
from game.language import proper
from game.model import events
from game.model.events import Event
from game.model.failures import OrderFailed
from game.model.snapshots import Unit
from game.model.talents import TalentUsed
from game.model.view import View
from game.tactics.readiness import specialist_of
from game.ui.log_topics import Topic, dice_of, explain_dice, figures_of, topic_of
from game.words.figures import figure_name
from game.words.log import facts
from game.words.log.events import damage_text, joined, report_wording, stopped_text
from game.words.log.missions import mission_line
from game.words.log.talents import introduction
from game.words.outcomes import outcome_reason, outcome_title
from game.words.rolls import rolls_text

Emphasis = Literal["heading", "major", "usual", "minor"]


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
    met: str = ""
    """The kind of specialist that it explains."""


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
            text = f"{last.text}: {damage_text(event)}"
            detail = joined(last.detail, rolls_text(event.rolls), stopped_text(event))
            self._replaced.append((position, last))
            note = joined(last.note, stopped_text(event))
            legend = "\n".join(filter(None, (last.legend, explain_dice(view.rules, dice_of(event)))))
            topic = "harm" if event.taken else last.topic
            self.lines[-1] = replace(last, text=text, detail=detail, victim=None, note=note, legend=legend, topic=topic)
        elif line := log_line(event, view):
            if line.glimpsed is not None and (undone := self._last_sighting(line.glimpsed)) is not None:
                self._replaced.append((position, self.lines.pop(undone)))
            elif not self._repeats(line):
                legend, topic, figures = explain_dice(view.rules, dice_of(event)), topic_of(event), figures_of(event)
                self.lines.append(replace(line, position=position, legend=legend, topic=topic, figures=figures))
        if isinstance(event, events.Sighted) and isinstance(event.piece, Unit):
            self._introduce(event.piece, view, position)

    def _repeats(self, line: LogLine) -> bool:
        """Whether the run of changes to the ground that it belongs to has had such a line."""
        run = takewhile(lambda earlier: earlier.tile or earlier.glimpsed is not None, reversed(self.lines))
        return line.tile is not None and any(earlier.text == line.text for earlier in run)

    def _introduce(self, unit: Unit, view: View, position: int) -> None:
        """Explains each kind of enemy specialist once, when it is first seen."""
        kind = specialist_of(view, unit)
        if kind and unit.up and is_enemy(view, unit.side) and all(line.met != kind.name for line in self.lines):
            line = LogLine(introduction(kind), "", unit.side, position=position, topic="sight", figures=(unit.id,))
            self.lines.append(replace(line, met=kind.name))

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


def log_line(event: Event, view: View) -> LogLine | None:
    """The log line for an event, if it has one. `view` is as it was before the event."""
    if wording := report_wording(event, view):
        text, rolls, note = wording
        victim = event.target if isinstance(event, events.Shot | events.Struck | events.Rammed) and event.hit else None
        return LogLine(text, joined(rolls_text(rolls), note), _side(event, view), _weight(event), victim, note=note)
    if told := mission_line(event, view):
        return LogLine(told.text, "", told.side, "major" if told.major else "usual")
    return _state_line(event, view)


def _state_line(event: Event, view: View) -> LogLine | None:
    match event:
        case events.PhaseBegan(turn) if turn != view.turn:
            return LogLine(facts.turn_text(turn), weight="heading")
        case events.Initiative(groups) if one_roll_a_side(view, groups):
            return LogLine(*facts.initiative_text(view, groups), groups[0].side)
        case events.Sighted(Unit() as unit) if view.turn and unit.up and is_enemy(view, unit.side):
            return _sighting_line(view, unit, seen=True)
        case events.Lost(id) if id in view.units and view.units[id].up:
            return _sighting_line(view, view.units[id], seen=False)
        case events.TileChanged(square, tile) if tile != view.terrain[square]:
            if tile == Tile.BROKEN_WINDOW:
                return LogLine(facts.ruin_text(view.terrain[square], tile), weight="minor", tile=tile)
            if tile in (Tile.RUBBLE, Tile.VOID):
                return LogLine(facts.ruin_text(view.terrain[square], tile), tile=tile)
        case events.Scored(scores) if scores != view.scores:
            scorers = [side for side, (new, old) in enumerate(zip(scores, view.scores, strict=False)) if new > old]
            if scorers:
                tally = " : ".join(map(str, scores))
                return LogLine(facts.score_text(view, scorers, tally), tally, scorers[0])
        case events.Ended(outcome):
            return LogLine(
                outcome_title(view.map, outcome),
                outcome_reason(outcome),
                outcome.winner,
                "major",
                note=outcome_reason(outcome),
            )
    return None


def _sighting_line(view: View, unit: Unit, seen: bool) -> LogLine | None:
    """A vehicle's crew gets one line, for the first of them to be seen and the last to be lost."""
    if unit.aboard is None or view.known(vehicle := unit.aboard.vehicle) is None:
        return LogLine(facts.sighting_text(proper(unit.sheet.name), seen), "", unit.side, "minor", glimpsed=unit.id)
    if any(mate.id != unit.id and mate.up and not view.hostile(mate.side, unit.side) for mate in view.crew(vehicle)):
        return None
    text = facts.sighting_text(figure_name(view, vehicle), seen, with_crew=True)
    return LogLine(text, "", unit.side, "minor", glimpsed=vehicle)


def _side(report: Event, view: View) -> int | None:
    """That of whom the line is about: who suffers harm or falls, and otherwise who acts."""
    match report:
        case events.Alarm(side):
            return side
        case events.Harmed(id) | events.Fell(id) | events.Crashed(id) | events.Noticed(id) | events.Notice(subject=id):
            figure = view.known(id)
        case events.Shot() | events.Struck() | events.Rammed() | events.Threw() | events.StuntTried():
            figure = view.known(report.attacker)
        case events.Suppressed() | TalentUsed():
            figure = view.known(report.attacker)
        case OrderFailed(order):
            figure = view.known(order.unit)
        case _:
            return None
    return figure.side if figure else None


def _weight(report: Event) -> Emphasis:
    match report:
        case events.Fell() | events.ShipDamaged() | events.Alarm() | events.Noticed(state="alert"):
            return "major"
        case TalentUsed(stage="marked" | "second-phase"):
            return "major"
        case events.Noticed(state=None):
            return "minor"
    return "usual"
