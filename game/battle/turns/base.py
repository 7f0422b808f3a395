"""The turn loop that both sequences share. Between prompts, all of its state is in a `Checkpoint`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import chain

from game.battle.ecs.scheduler import NEW, Steps, StepsTo
from game.battle.effects import concession, goals
from game.battle.requests import Listen, MissionCheck, TurnEnd, TurnStart
from game.battle.turns import initiative
from game.battle.turns.placements import place_forces
from game.battle.world import World
from game.model.events import REFEREE, Checkpoint, Ended, Group, Outcome, Phase, PhaseBegan, Prompted, audience_of
from game.model.orders import Allowance, Order, Prompt

Slices = Iterator[None]
"""Work that pauses after each tick, so that a window can draw in between."""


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

    def start(self, deploying: tuple[Group, ...] = ()) -> Slices:
        """`deploying` are the sides that first place their forces, each with what it may place."""
        self.queue = deploying
        return self.world.scheduler.ticks(self._open())

    def answer(self, orders: Sequence[Order]) -> Slices:
        """Play legal orders, and go on to the next prompt or the end."""
        if orders and orders[0].concede:
            return self.world.scheduler.ticks(self._concede())
        steps = chain(self._take(orders), self._run()) if self.world.turn else self._deploy(orders)
        return self.world.scheduler.ticks(steps)

    def _concede(self) -> Steps:
        self.outcome = concession.concede(self.world, self.queue[self.place].side)
        if self.outcome:
            self.world.broadcast(Ended(self.outcome))
        yield from self._run()

    def _deploy(self, orders: Sequence[Order]) -> Steps:
        place_forces(self.world, self.queue[self.place].side, orders)
        self.place += 1
        yield from self._open()

    def _open(self) -> Steps:
        """Asks the next side to deploy, or else begins turn 1."""
        if self.place < len(self.queue):
            group = self.queue[self.place]
            self._ask(Prompt(group.side, group.units, Allowance(), False, 0))
            return
        if self.queue:
            self.world.fog.end_deployment()
        yield from self._start_turn()
        yield from self._run()

    def _run(self) -> Steps:
        while self.outcome is None:
            while self.place < len(self.queue):
                if self.world.has_guards:
                    yield NEW, Listen()
                yield from self._check_mission()
                if self.world.script.active and self._ends(turn_over=False):
                    return
                if prompt := (yield from self._next_prompt()):
                    self._ask(prompt)
                    return
                self.place += 1
            yield from self._finish_turn()
            yield from self._check_mission()
            self._begin("end")
            yield NEW, TurnEnd()
            yield from self._check_mission(turn_over=True)
            if not self._ends(turn_over=True):
                yield from self._start_turn()

    def _start_turn(self) -> Steps:
        world = self.world
        world.turn += 1
        self._begin("initiative")
        yield NEW, TurnStart()
        yield from self._check_mission()
        if world.turn == 1:
            initiative.roll_surprise(world)
        self.queue, self.place = self._line_up(initiative.roll_initiative(world)), 0
        yield from self._before_orders()
        self._begin("orders")

    def _check_mission(self, turn_over: bool = False) -> Steps:
        if self.world.script.active:
            yield NEW, MissionCheck(turn_over)

    def _begin(self, phase: Phase) -> None:
        self.world.broadcast(PhaseBegan(self.world.turn, phase))

    def _ask(self, prompt: Prompt) -> None:
        world, self.prompt = self.world, prompt
        world.journal.tell(
            REFEREE, Checkpoint(world.dice.rolls, self.queue, self.place, self.allowance, tuple(world.misses))
        )
        world.journal.tell(REFEREE | audience_of(prompt.side), Prompted(prompt))

    def _ends(self, turn_over: bool) -> bool:
        self.outcome = goals.decided(self.world, turn_over)
        if self.outcome:
            self.world.broadcast(Ended(self.outcome))
        return self.outcome is not None

    @abstractmethod
    def _line_up(self, ranked: list[Group]) -> tuple[Group, ...]:
        """The order in which groups are asked, from their order of initiative."""

    def _before_orders(self) -> Steps:
        yield from ()

    @abstractmethod
    def _next_prompt(self) -> StepsTo[Prompt | None]:
        """For the group at `place`; None if there is nothing to ask it."""

    @abstractmethod
    def _take(self, orders: Sequence[Order]) -> Steps: ...

    @abstractmethod
    def _finish_turn(self) -> Steps:
        """What follows the last group's answer, before the end of the turn."""
