"""Tracks the player's progress through a lesson. It checks orders and events."""

from collections.abc import Iterable, Iterator, Sequence

from game.grid.geometry import Square, footprint, steps_apart
from game.match import Match
from game.match.event_kinds import kinds_of
from game.match.scripts.names import NameIndex
from game.model.events import Event, Notice, Rammed, Shot, Struck, audience_of
from game.model.orders import Aid, Cover, Drive, Fire, Move, Order, Throw, Watch
from game.model.pinning import Suppress
from game.model.talents import UseTalent
from game.model.view import View
from game.ui.tutorial.lessons import PLAYER, Exercise, Lesson


class LessonTracker:
    def __init__(self, lesson: Lesson, match: Match, place: int = 0) -> None:
        self.lesson, self._battle = lesson, match.battle
        self._names = NameIndex(match.battle.view(None))
        self.place, self._answers = place, len(match.battle.answers)
        self._entries = len(match.battle.journal) if place else 0
        self.missed_at: int | None = None
        """The position in the journal of a miss, where the exercise needs a hit."""
        self.ready = False
        """The player has done the first half of the exercise."""

    @property
    def exercise(self) -> Exercise:
        return self.lesson.exercises[self.place]

    @property
    def last(self) -> bool:
        return self.place == len(self.lesson.exercises) - 1

    @property
    def words(self) -> str:
        if self.missed_at is not None:
            return self.exercise.missed
        return self.exercise.ready if self.ready else self.exercise.text

    @property
    def waits_for_next(self) -> bool:
        return not self.exercise.order and (self.ready or not self.exercise.look)

    def observe(self, orders: Sequence[Order], view: View, pointed: Square | None) -> None:
        """Checks progress. Call it whenever the animation has caught up with the battle."""
        if self.exercise.look:
            self.ready |= pointed is not None and pointed == self.marked(view)
        elif self.exercise.order and self._done(orders, view):
            self.advance()
        else:
            self.missed_at = next((at for at, _ in self._shown()), None) if self.exercise.missed else None
            self.ready = bool(self.exercise.ready) and self._planned(orders, view)

    def advance(self) -> None:
        # What a player does during a step that is only text counts towards the next one that asks for it.
        played_at_once = self._battle.prompt is not None and self._battle.prompt.by_unit
        if self.exercise.order and (self.exercise.ready or played_at_once):
            self._answers, self._entries = len(self._battle.answers), len(self._battle.journal)
        self.place, self.ready, self.missed_at = self.place + 1, False, None

    def marked(self, view: View) -> Square | None:
        mark = self.exercise.mark
        if not isinstance(mark, str):
            return mark and (mark[0], mark[1])
        figure = view.known(self._id(mark))
        return figure.square if figure else None

    def _planned(self, orders: Iterable[Order], view: View) -> bool:
        return any(self._fits(order, view) for order in orders)

    def _done(self, orders: Iterable[Order], view: View) -> bool:
        """Whether the exercise's order has been given or, if it must be played out, has been."""
        exercise = self.exercise
        played = (order for answer in self._battle.answers[self._answers :] for order in answer)
        if exercise.shows == "fell" and any(self._shown()):
            # Fire at will may have done it, and left nobody to give the order against.
            return True
        if not exercise.ready:
            return self._planned([*orders, *played], view)
        if exercise.shows and not any(not exercise.missed or _hits(event) for _, event in self._shown()):
            return False
        # A ram throws its victim aside, so the route no longer crosses the mark.
        return exercise.order == "ram" or self._planned(played, view)

    def _shown(self) -> Iterator[tuple[int, Event]]:
        """The events of the kind that the exercise waits for, with their positions."""
        for at, (audience, event) in enumerate(self._battle.journal[self._entries :], self._entries):
            kinds = (event.name,) if isinstance(event, Notice) else kinds_of(event)
            if audience & audience_of(PLAYER) and self.exercise.shows in kinds:
                yield at, event

    def _id(self, name: str) -> int:
        return self._names.find(name, "unit").id

    def _fits(self, order: Order, view: View) -> bool:
        exercise, unit = self.exercise, self._names.opening.units[order.unit]
        if unit.side != PLAYER or (exercise.unit and order.unit != self._id(exercise.unit)):
            return False
        square = self.marked(view)
        match exercise.order, order.move, order.action:
            case "move", Move(path=[*_, end]), _:
                return end == square
            case "drive", Drive(path=[*_, end]), _:
                return _near(end, square, 2)
            case "ram", Drive(path), _:
                size = self._names.opening.size_of(unit)
                return any(square in footprint(corner, size) for corner in path)
            case "fire" | "aim", _, Fire(targets, aimed=aimed):
                return self._id(exercise.mark) in targets and (aimed or exercise.order == "fire")
            case "power", _, Fire(targets, power=power):
                return self._id(exercise.mark) in targets and power >= exercise.power
            case "burst", _, Fire(targets, burst=True):
                return set(targets) == set(map(self._id, (exercise.mark, *exercise.also)))
            case "suppress", _, Suppress(centre):
                return _near(centre, square, 1)
            case "talent", _, UseTalent(enemy=enemy):
                return enemy == self._id(exercise.mark)
            case "aid", _, Aid():
                return True
            case "watch", _, Watch():
                return True
            case "cover", _, Cover(centre):
                return _near(centre, square, 1)
            case "throw" | "timed-throw", _, Throw(square=aim, fuse=fuse):
                return _near(aim, square, 2) and (fuse is not None or exercise.order == "throw")
        return False


def _hits(event: Event) -> bool:
    return isinstance(event, Shot | Struck | Rammed) and event.hit


def _near(one: Square, other: Square | None, reach: int) -> bool:
    return other is not None and steps_apart(one, other) <= reach
