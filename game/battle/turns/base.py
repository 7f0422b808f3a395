"""What the two turn sequences share. Between prompts, all of a sequence's state is in its bookmark."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from game.battle.systems import goals, initiative, upkeep
from game.battle.world import World
from game.model.events import REFEREE, Checkpoint, Ended, Group, Outcome, Phase, PhaseBegan, Prompted, audience_of
from game.model.orders import Allowance, Order, Prompt

Slices = Iterator[None]
"""Work that pauses often, so that a window can draw in between."""


class TurnSequence(ABC):
    def __init__(self, world: World) -> None:
        self.world = world
        self.queue: tuple[Group, ...] = ()
        self.place = 0
        self.allowance: Allowance | None = None
        self.prompt: Prompt | None = None
        self.outcome: Outcome | None = None

    def restore(self, bookmark: Checkpoint, prompt: Prompt) -> None:
        self.queue, self.place, self.allowance = bookmark.queue, bookmark.place, bookmark.allowance
        self.world.dice.rolls, self.world.misses = bookmark.rolls, list(bookmark.misses)
        self.prompt = prompt

    def start(self) -> Slices:
        self._open_turn()
        yield from self._run()

    def answer(self, orders: Sequence[Order]) -> Slices:
        """Play legal orders, and go on to the next prompt or the end."""
        yield from self._take(orders)
        yield from self._run()

    def _run(self) -> Slices:
        while self.outcome is None:
            while self.place < len(self.queue):
                if prompt := self._next_prompt():
                    self._ask(prompt)
                    return
                self.place += 1
                yield
            yield from self._finish_turn()
            self._begin("end")
            upkeep.close_turn(self.world)
            yield
            if not self._ends(turn_over=True):
                self._open_turn()

    def _open_turn(self) -> None:
        world = self.world
        world.turn += 1
        self._begin("initiative")
        upkeep.open_turn(world)
        if world.turn == 1:
            initiative.spring_ambush(world)
        self.queue, self.place = self._line_up(initiative.roll_initiative(world)), 0
        self._begin("orders")

    def _begin(self, phase: Phase) -> None:
        self.world.proclaim(PhaseBegan(self.world.turn, phase))

    def _ask(self, prompt: Prompt) -> None:
        world, self.prompt = self.world, prompt
        world.chronicle.tell(
            REFEREE, Checkpoint(world.dice.rolls, self.queue, self.place, self.allowance, tuple(world.misses))
        )
        world.chronicle.tell(REFEREE | audience_of(prompt.side), Prompted(prompt))

    def _ends(self, turn_over: bool) -> bool:
        self.outcome = goals.decided(self.world, turn_over)
        if self.outcome:
            self.world.proclaim(Ended(self.outcome))
        return self.outcome is not None

    @abstractmethod
    def _line_up(self, ranked: list[Group]) -> tuple[Group, ...]:
        """The order in which groups are asked, from their order of initiative."""

    @abstractmethod
    def _next_prompt(self) -> Prompt | None:
        """For the group at `place`; None if there is nothing to ask it."""

    @abstractmethod
    def _take(self, orders: Sequence[Order]) -> Slices: ...

    @abstractmethod
    def _finish_turn(self) -> Slices:
        """What follows the last group's answer, before the end of the turn."""
