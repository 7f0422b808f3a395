"""The storyboard: what to look at, how fast and with what words, planned a whole turn at a time."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from zlib import crc32

from game.content.schema.triggers import Trigger
from game.grid.geometry import Square
from game.language import tr
from game.match.chances import chances_now
from game.match.commentary.commentator import Commentator, Remark, decisive
from game.match.commentary.finder import IncidentFinder
from game.match.commentary.incidents import Incident
from game.match.commentary.outlook import Outlook
from game.match.cues import Cue
from game.model import events, mission
from game.model.events import REFEREE, Entry, Event
from game.model.plans import SquadPlan
from game.model.view import View
from game.ui.board.animation.events import camera_targets, place_of
from game.ui.board.animation.timing import PRESENTATION
from game.ui.board.camera import middle
from game.ui.theme import Point
from game.words.log.missions import news_text

PACES: dict[str, float] = PRESENTATION["pace"]
_MINOR = events.Changed | events.Notice


@dataclass(slots=True)
class Beat:
    """What to do just before the journal's entry at `position` is played."""

    position: int
    points: list[Point] = field(default_factory=list)
    """They must be on screen."""
    pace: float | None = None
    minor: bool = False
    """A step or a small deed, which is not worth a close view."""
    featured: bool = False
    """Words go with it, so it waits until the last have been read."""
    caption: str = ""
    remark: bool = False
    """The caption tells of what has just been played, not of what comes next."""
    incident: Incident | None = None
    """What a remark tells of."""
    square: Square | None = None
    """The one that a caption names."""
    camera: Cue | None = None
    new_turn: bool = False


def places_of(event: Event, view: View) -> list[Point]:
    """Both ends of an event. `view` is the referee's, before it."""
    ids: Iterable[int | None] = ()
    squares: Iterable[tuple[int, int]] = ()
    match event:
        case events.Struck(attacker) | events.Rammed(attacker=attacker) | events.Alarm(guard=attacker):
            ids = [attacker]
        case events.Noticed(one, str(), subject=other) | mission.Handled(_, one, other):
            ids = [one, other]
        case events.Declared(order):
            ids = [order.unit]
        case mission.Arrived(figures=figures):
            ids = figures
        case events.Scattered(path=squares) | events.Exploded(squares=squares):
            pass
        case mission.GoalChanged(key) | mission.GoalScored(key):
            squares = view.mission.goals[key].squares if key in view.mission.goals else ()
        case events.Scored(scores) if scores != view.scores:
            squares = [square for goal in view.map.goals for square in goal.squares]
    found = [*(place_of(view, id) for id in ids), *map(middle, squares)]
    return [place for place in found if place] + camera_targets(event, view)


class Storyboard:
    def __init__(
        self,
        blank: View,
        journal: Sequence[Entry],
        seed: int,
        titles: Sequence[str],
        last_turn: int | None = None,
        plans_at: Callable[[int], Mapping[int, SquadPlan]] = lambda _: {},
        triggers: Sequence[Trigger] = (),
    ) -> None:
        """`titles` say what each side is called."""
        self.beats: list[Beat] = []
        self.ready = 0
        """The position up to which it is planned."""
        self.complete = False
        self.chances: dict[int, tuple[float, ...] | None] = {}
        """Of winning, by side, as each turn began."""
        self.clips = False
        """Whether only the featured beats, and what follows while their words are read, are to be shown."""
        self._journal, self._last_turn, self._triggers = journal, last_turn, triggers
        # A tournament plays one seed many times over, and should not say the same things of each.
        voice = crc32(ascii((seed, blank.map.name, titles)).encode())
        self.titles = list(titles)
        """Change it in place, and the turns still to be planned follow."""
        self._finder, self._commentator = IncidentFinder(blank, self.titles), Commentator(voice)
        self._outlook, self._plans_at = Outlook(self.titles, self.chances), plans_at
        self._asides: list[Incident] = []
        self._opening, self._began = blank, 0
        """The view as the turn that is being read began, and its position."""
        self._plans: dict[int, SquadPlan] = {}
        self._messages: dict[str, int] = {}
        self._read = self._cues_used = 0
        self._turn: list[Beat] = []
        self._places: dict[int, list[Point]] = {}

    def extend(self, cues: Sequence[Cue] = ()) -> None:
        """Plans each turn that the journal now holds in full. `cues` are a script's, so far."""
        while not self.complete and self._read < len(self._journal):
            position, turn = self._read, self._finder.view.turn
            event = self._take()
            if isinstance(event, events.Ended):
                self._plan_turn(position + 1, cues, last=True)
            elif isinstance(event, events.PhaseBegan) and event.turn > turn:
                if turn:
                    self._plan_turn(position, cues, last=turn == self._last_turn)
                self._turn = [Beat(position, pace=PACES["idle"], new_turn=True)]
                self._opening, self._began = self._finder.view.copy(), position
                self.chances[event.turn] = chances_now(self._opening, self._triggers)

    def close(self, cues: Sequence[Cue] = ()) -> None:
        """Plans what there is of a battle that has stopped short of its end."""
        self.extend(cues)
        if not self.complete and self._turn:
            self._plan_turn(self._read, cues, last=True)
        self.complete = True

    def aside(self, position: int) -> Remark | None:
        """Something of the outlook that is true at this position, and has not been said."""
        self._asides = [each for each in self._asides if (self.expiry(each, each.start + 1) or each.end) > position]
        remark = self._commentator.aside(each for each in self._asides if each.start < position)
        if remark:
            self._asides.remove(remark.incident)
        return remark

    def expiry(self, incident: Incident, since: int) -> int | None:
        """The position of the first event from `since` on that may make it untrue, if one is known."""
        changes = [self._finder.changes[topic] for topic in incident.until]
        return min((at for places in changes for at in places[bisect_left(places, since) :][:1]), default=None)

    def cut_to_highlights(self, seconds: float) -> None:
        """Plans the whole journal as clips, in place of `extend`."""
        while self._read < len(self._journal):
            self._take()
        found = self._finder.found
        self._annotate(self._commentator.highlights(found, seconds), decisive(found))
        self.beats, self.ready, self.complete, self.clips = self._turn, self._read, True, True

    def _take(self) -> Event | None:
        """Reads an entry, and gives its event if the referee learns of it."""
        position, entry, view = self._read, self._journal[self._read], self._finder.view
        self._read += 1
        if not entry.audience & REFEREE:
            return None
        if view.turn and (points := places_of(entry.event, view)):
            self._places[position] = points
            if isinstance(entry.event, _MINOR):
                self._turn.append(Beat(position, points, PACES["move"], minor=True))
            elif isinstance(entry.event, events.Report | mission.Arrived):
                self._turn.append(Beat(position, points, PACES["attack"]))
        if isinstance(entry.event, mission.Message | mission.Announced):
            self._messages.setdefault(news_text(view, entry.event), position)
        elif isinstance(entry.event, events.Declared) and entry.event.order.unit in view.units:
            side = view.units[entry.event.order.unit].side
            if plan := self._plans_at(position).get(side):
                self._plans.setdefault(side, plan)
        self._finder.read(position, entry)
        return entry.event

    def _plan_turn(self, end: int, cues: Sequence[Cue], last: bool) -> None:
        due = [cue for cue in cues[self._cues_used :] if cue.position < end]
        self._cues_used += len(due)
        if not any(cue.text for cue in due):
            span = range(self._began, end)
            self._asides += self._outlook.of_turn(self._opening, self._finder.view, span, self._plans)
        due = [replace(cue, text=tr(cue.text)) if cue.text else cue for cue in due]
        due += [Cue(max(position, self._began), text) for text, position in self._messages.items()]
        self._messages, self._plans = {}, {}
        if all(beat.minor or beat.new_turn for beat in self._turn):
            for beat in self._turn:
                beat.pace = PACES["idle"]
        found, self._finder.found = self._finder.found, []
        remarks = self._commentator.on_turn(found, [cue.position for cue in due if cue.text])
        for cue in due:
            points = [*self._places.get(cue.position, []), *([middle(cue.square)] if cue.square else [])]
            pace = PACES["featured"] if points else None
            caption = Beat(cue.position, points, pace, featured=True, caption=cue.text, square=cue.square)
            self._insert(caption if cue.text else Beat(cue.position, camera=cue))
            for beat in self._turn:
                beat.pace = pace if pace and beat.position == cue.position else beat.pace
        self._annotate(remarks, decisive(found) if self._finder.view.outcome else None)
        self.beats += self._turn
        self.ready, self.complete, self._turn, self._places = end, last, [], {}

    def _annotate(self, remarks: list[Remark], deciding: Incident | None) -> None:
        for incident, text in remarks:
            self._feature(incident, PACES["featured"])
            self._insert(Beat(incident.end, caption=text, remark=True, incident=incident))
        if deciding:
            self._feature(deciding, PACES["decisive"])

    def _feature(self, incident: Incident, pace: float) -> None:
        span = range(incident.start, incident.end)
        points = [point for position in span for point in self._places.get(position, ())]
        if not any(beat.featured and beat.position == span.start for beat in self._turn):
            self._insert(Beat(span.start, points, featured=True))
        for beat in self._turn:
            if beat.position in span and not beat.remark:
                beat.pace = pace

    def _insert(self, beat: Beat) -> None:
        insort(self._turn, beat, key=_order)


def _order(beat: Beat) -> tuple[int, ...]:
    """At one position: a remark on what is past, a turn's start, a camera cue, captions, and the event itself."""
    return beat.position, not beat.remark, not beat.new_turn, beat.camera is None, not beat.featured
