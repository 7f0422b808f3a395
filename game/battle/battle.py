"""The battle: asks for orders, checks them, plays them, and keeps the journal of what happened."""

from collections import deque
from collections.abc import Iterator, Sequence
from copy import copy
from types import TracebackType
from typing import Self
from weakref import finalize

from game.battle import deployment
from game.battle.ecs.scheduler import Ticks
from game.battle.turns.base import TurnSequence
from game.battle.turns.by_side import BySide
from game.battle.turns.by_unit import ByUnit
from game.battle.world import World
from game.content.errors import ContentError, Fault, did_you_mean
from game.content.maps import require_playable
from game.content.rulebooks import RulebookName
from game.content.schema.scenario import Scenario
from game.model.events import Changed, Checkpoint, Cleared, Declared, Entry, Lost, Outcome, Prompted, audience_of
from game.model.orders import Drive, IllegalOrder, Move, Order, Prompt
from game.model.refusals import Refusal
from game.model.view import View
from game.rules.registry import RULEBOOKS
from game.tactics.legality.orders import check_orders

RULES_VERSION = 3
"""Raise it whenever the same map, seed and orders would give other events."""

_SEQUENCES: dict[str, type[TurnSequence]] = {"by-side": BySide, "by-unit": ByUnit}
_Answer = tuple[Order, ...]
_Saved = tuple[Scenario, RulebookName, int, list[Entry], list[_Answer], list[int], _Answer | None]


class Battle:
    """Raises ContentError for an unknown rulebook, or a scenario with no room for its squads.

    With `deploy`, each side that has a deployment area is first asked to place its forces.
    """

    def __init__(
        self, scenario: Scenario, rules: RulebookName | None = None, seed: int = 0, *, deploy: bool = False
    ) -> None:
        require_playable(scenario)
        self._set_up(scenario, rules or scenario.field.rules, seed, [], [])
        with self._world.entities.active():
            deploying = deployment.deploy(self._world, scenario, deploy)
            deque(self._sequence.start(deploying), 0)

    @classmethod
    def resume(
        cls,
        scenario: Scenario,
        rules: RulebookName,
        seed: int,
        journal: Sequence[Entry],
        answers: Sequence[Sequence[Order]],
    ) -> Self:
        """Go on from a journal that ends with a prompt, or with the end of the battle."""
        battle = cls.__new__(cls)
        battle._set_up(scenario, rules, seed, list(journal), [tuple(orders) for orders in answers])
        battle._restore()
        return battle

    def _set_up(
        self, scenario: Scenario, rules: RulebookName, seed: int, journal: list[Entry], answers: list[_Answer]
    ) -> None:
        if rules not in RULEBOOKS:
            raise ContentError(Fault("", "rules", f"there is no rulebook {rules!r}{did_you_mean(rules, RULEBOOKS)}"))
        self.scenario, self.rules, self.seed = scenario, rules, seed
        self.journal = journal
        """Every event with its audience. All of the battle's state can be folded from it."""
        self.answers = answers
        """The orders given to each prompt so far."""
        self._world = World(scenario, rules, seed, journal)
        self._sequence = _SEQUENCES[self._world.rulebook.sequence](self._world)
        self._release = finalize(self, self._world.close)
        self._undo_marks: list[int] = []

    def _restore(self) -> None:
        world, truth = self._world, self._world.journal.referee_view()
        world.terrain, world.damage, world.turn, world.scores = (
            truth.terrain,
            dict(truth.damage),
            truth.turn,
            truth.scores,
        )
        world.mission = truth.mission
        with world.entities.active():
            for pieces in (truth.vehicles, truth.units, truth.markers):
                for piece in pieces.values():
                    world.add_entity(piece)
            world.fog.memory.blind = truth.prompt is not None and truth.prompt.deploying
            world.fog.rebuild()
            deque(world.scheduler.settle(), 0)
        checkpoint = next((event for _, event in reversed(self.journal) if isinstance(event, Checkpoint)), None)
        if truth.outcome is None and checkpoint and truth.prompt:
            self._sequence.restore(checkpoint, truth.prompt)
        self._sequence.outcome = truth.outcome

    @property
    def prompt(self) -> Prompt | None:
        """None once the battle is over, and while `resolve` is still playing."""
        return self._sequence.prompt

    @property
    def outcome(self) -> Outcome | None:
        return self._sequence.outcome

    @property
    def turn(self) -> int:
        return self._world.turn

    def view(self, side: int | None) -> View:
        """A copy of what a side knows; with None, of the whole truth."""
        journal = self._world.journal
        return (journal.referee_view() if side is None else journal.views[side]).copy()

    def blank_view(self, side: int | None) -> View:
        """What a side knew before the first event, for folding the journal afresh."""
        return View(self.scenario.field, self.scenario.catalogue, self.rules, side)

    def submit(self, orders: Sequence[Order]) -> None:
        """Answer the prompt. Raises IllegalOrder, with nothing changed, unless all the orders are legal."""
        ticks = self._accept(orders)
        with self._world.entities.active():
            deque(ticks, 0)

    def resolve(self, orders: Sequence[Order]) -> Iterator[None]:
        """As `submit`, but the orders are played a tick at a time as the result is iterated."""
        return self._in_slices(self._accept(orders))

    def _accept(self, orders: Sequence[Order]) -> Ticks:
        prompt, orders = self.prompt, tuple(orders)
        if prompt is None or not self._release.alive:
            raise IllegalOrder(Refusal("not-waiting"))
        check_orders(self._world.views[prompt.side], prompt, orders)
        self.answers.append(orders)
        self._undo_marks.append(len(self.journal))
        self._sequence.prompt = None
        return self._sequence.answer(orders)

    def _in_slices(self, work: Ticks) -> Iterator[None]:
        """Each tick has esper's world to itself, so that battles can be interleaved."""
        while True:
            with self._world.entities.active():
                if next(work, True):
                    return
            yield

    @property
    def can_undo(self) -> bool:
        """Whether the last order was a move that, as far as its side can tell, rolled and revealed nothing."""
        prompt = self.prompt
        if not (prompt and prompt.by_unit and self._undo_marks and self.answers[-1]):
            return False
        order, since = self.answers[-1][0], self.journal[self._undo_marks[-1] :]
        mover = self._world.units.get(order.unit)
        if (
            order.action
            or order.concede
            or not isinstance(order.move, Move | Drive | None)
            or not mover
            or mover.side != prompt.side
        ):
            return False
        seen = (event for audience, event in since if audience & audience_of(prompt.side))
        return all(isinstance(event, Changed | Cleared | Declared | Prompted | Lost) for event in seen)

    def undo(self) -> None:
        """Take back the last order. Raises IllegalOrder unless `can_undo`."""
        if not self.can_undo:
            raise IllegalOrder(Refusal("cannot-undo"))
        *earlier, mark = self._undo_marks
        del self.journal[mark:]
        self.answers.pop()
        self._release()
        self._set_up(self.scenario, self.rules, self.seed, self.journal, self.answers)
        self._restore()
        self._undo_marks = earlier

    def __getstate__(self) -> _Saved:
        """For `pickle` and `copy`. A copy made in the middle of `resolve` plays those orders to their end."""
        if self.prompt is None and self.outcome is None:
            *marks, end = self._undo_marks
            return self.scenario, self.rules, self.seed, self.journal[:end], self.answers[:-1], marks, self.answers[-1]
        return self.scenario, self.rules, self.seed, self.journal, self.answers, self._undo_marks, None

    def __setstate__(self, state: _Saved) -> None:
        scenario, rules, seed, journal, answers, marks, playing = state
        self._set_up(scenario, rules, seed, list(journal), list(answers))
        self._restore()
        self._undo_marks = list(marks)
        if playing is not None:
            self.submit(playing)

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        # Scenarios, events and orders are immutable, so the two can share them.
        return copy(self)

    def close(self) -> None:
        """Free the battle's entities. Its journal, views and outcome stay readable."""
        self._release()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()
