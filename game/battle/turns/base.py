"""The turn loop that both sequences share. Between prompts, all of its state is in a `Checkpoint`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from game.battle.ecs.scheduler import Ticks
from game.battle.effects import concession, goals
from game.battle.effects.held_fire import HeldFire
from game.battle.requests import (
    FreeCaptives,
    FusesDue,
    HazardsDue,
    Listen,
    MissionCheck,
    PatrolsDue,
    ShipDue,
    TurnEnd,
    TurnStart,
)
from game.battle.turns import initiative
from game.battle.turns.placements import place_forces
from game.battle.world import World
from game.model.events import REFEREE, Checkpoint, Ended, Group, Outcome, Phase, PhaseBegan, Prompted, audience_of
from game.model.orders import Allowance, Order, Prompt


class TurnSequence(ABC):
    def __init__(self, world: World) -> None:
        self.world, self._play = world, world.scheduler.play
        self.queue: tuple[Group, ...] = ()
        self.place = 0
        self.allowance: Allowance | None = None
        self.prompt: Prompt | None = None
        self.outcome: Outcome | None = None

    def restore(self, bookmark: Checkpoint, prompt: Prompt) -> None:
        self.queue, self.place, self.allowance = bookmark.queue, bookmark.place, bookmark.allowance
        self.world.dice.rolls, self.world.misses = bookmark.rolls, list(bookmark.misses)
        self.prompt = prompt

    def start(self, deploying: tuple[Group, ...] = ()) -> Ticks:
        """`deploying` are the sides that first place their forces, each with what it may place."""
        self.queue = deploying
        return self._open()

    def answer(self, orders: Sequence[Order]) -> Ticks:
        """Play legal orders, and go on to the next prompt or the end."""
        if orders and orders[0].concede:
            self.outcome = concession.concede(self.world, self.queue[self.place].side)
            yield from self._play()
            if self.outcome:
                self.world.broadcast(Ended(self.outcome))
        elif not self.world.turn:
            place_forces(self.world, self.queue[self.place].side, orders)
            self.place += 1
            yield from self._open()
            return
        else:
            yield from self._take(orders)
        yield from self._run()

    def _open(self) -> Ticks:
        """Asks the next side to deploy, or else begins turn 1."""
        yield from self._play()
        if self.place < len(self.queue):
            group = self.queue[self.place]
            self._ask(Prompt(group.side, group.units, Allowance(), False, 0))
            return
        if self.queue:
            self.world.fog.end_deployment()
            yield from self._play()
        yield from self._start_turn()
        yield from self._run()

    def _run(self) -> Ticks:
        while self.outcome is None:
            while self.place < len(self.queue):
                yield from self._play(Listen())
                yield from self._check_mission()
                if self.world.script.active and self._ends(turn_over=False):
                    return
                if prompt := self._next_prompt():
                    self._ask(prompt)
                    return
                yield from self._pass()
                self.place += 1
            yield from self._finish_turn()
            yield from self._check_mission()
            self._begin("end")
            for signal in (FusesDue, ShipDue, Listen, PatrolsDue, Listen, HazardsDue, TurnEnd):
                yield from self._play(signal())
            yield from self._check_mission(turn_over=True)
            if not self._ends(turn_over=True):
                yield from self._start_turn()

    def _start_turn(self) -> Ticks:
        world = self.world
        world.turn += 1
        self._begin("initiative")
        yield from self._play(TurnStart())
        yield from self._check_mission()
        if world.turn == 1:
            initiative.roll_surprise(world)
        self.queue, self.place = self._line_up(initiative.roll_initiative(world)), 0
        yield from self._before_orders()
        self._begin("orders")

    def _check_mission(self, turn_over: bool = False) -> Ticks:
        if self.world.script.active:
            yield from self._play(MissionCheck(turn_over), FreeCaptives())

    def _begin(self, phase: Phase) -> None:
        self.world.broadcast(PhaseBegan(self.world.turn, phase))

    def _ask(self, prompt: Prompt) -> None:
        world, self.prompt = self.world, prompt
        world.entities.clear(HeldFire)
        world.fog.memory.feel_air(prompt.side)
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

    def _before_orders(self) -> Ticks:
        yield from ()

    @abstractmethod
    def _next_prompt(self) -> Prompt | None:
        """For the group at `place`; None if there is nothing to ask it."""

    def _pass(self) -> Ticks:
        """After a group that had nothing to be asked."""
        yield from ()

    @abstractmethod
    def _take(self, orders: Sequence[Order]) -> Ticks: ...

    @abstractmethod
    def _finish_turn(self) -> Ticks:
        """What follows the last group's answer, before the end of the turn."""
