"""Tracks the player's progress through a lesson. It checks orders and events, never how the dice fell."""

from collections.abc import Iterable, Sequence

from game.grid.geometry import Square, footprint, steps_apart
from game.match import Match
from game.match.battle_result import kinds_of
from game.match.scripts.names import NameIndex
from game.model.events import audience_of
from game.model.orders import Cover, Drive, Fire, Move, Order, Throw, Watch
from game.model.view import View
from game.ui.tutorial.lessons import PLAYER, Exercise, Lesson


class LessonTracker:
    def __init__(self, lesson: Lesson, match: Match) -> None:
        self.lesson, self._battle = lesson, match.battle
        self._names = NameIndex(match.battle.view(None))
        self.place = self._answers = self._entries = 0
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
            self.ready = bool(self.exercise.ready) and self._planned(orders, view)

    def advance(self) -> None:
        # What a player does during a step that is only text counts towards the next one that asks for it.
        if self.exercise.order and self.exercise.ready:
            self._answers, self._entries = len(self._battle.answers), len(self._battle.journal)
        self.place, self.ready = self.place + 1, False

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
        if not exercise.ready:
            return self._planned([*orders, *played], view)
        seen = (event for audience, event in self._battle.journal[self._entries :] if audience & audience_of(PLAYER))
        if exercise.shows and not any(exercise.shows in kinds_of(event) for event in seen):
            return False
        # A ram throws its victim aside, so the route no longer crosses the mark.
        return exercise.order == "ram" or self._planned(played, view)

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
            case "watch", _, Watch():
                return True
            case "cover", _, Cover(centre):
                return _near(centre, square, 1)
            case "throw" | "timed-throw", _, Throw(square=aim, fuse=fuse):
                return _near(aim, square, 2) and (fuse is not None or exercise.order == "throw")
        return False


def _near(one: Square, other: Square | None, reach: int) -> bool:
    return other is not None and steps_apart(one, other) <= reach
