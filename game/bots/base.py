"""The base class of all bots, with time slicing and seeded random numbers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from game.bots.cache import cached_property
from game.bots.deployment import plan_deployment
from game.model.orders import Order, Prompt
from game.model.plans import SquadPlan
from game.model.view import View

T = TypeVar("T")
TimeSliced = Generator[None, None, T]
"""Work that pauses often, so that a window can draw, and returns its result at the end."""


class BotError(Exception):
    """A bot could not be loaded, raised an error, or gave an answer that is not legal orders."""


class Decision(NamedTuple):
    orders: tuple[Order, ...]
    reasons: dict[int, str]
    """By unit: why it has its order, in a player's words."""
    plan: SquadPlan | None = None


class Bot(ABC):
    _seed: int = 0

    @abstractmethod
    def deliberate(self, view: View, prompt: Prompt, fixed: Sequence[Order] = ()) -> TimeSliced[Decision]:
        """Answer a prompt. `fixed` orders, which must be legal, come back first and unchanged, with the rest after."""

    def deploy(self, view: View, prompt: Prompt, fixed: Sequence[Order] = ()) -> TimeSliced[Decision]:
        """As `deliberate`, for the prompt at which a side places its forces."""
        return Decision((yield from plan_deployment(view, prompt, fixed, rng_for(self._seed, prompt).random)), {})

    def respond(self, view: View, prompt: Prompt, fixed: Sequence[Order] = ()) -> TimeSliced[Decision]:
        """`deploy` or `deliberate`, whichever the prompt calls for."""
        return self.deploy(view, prompt, fixed) if prompt.deploying else self.deliberate(view, prompt, fixed)

    def decide(self, view: View, prompt: Prompt, fixed: Sequence[Order] = ()) -> Sequence[Order]:
        return finish(self.respond(view, prompt, fixed)).orders


def finish(slices: TimeSliced[T]) -> T:
    """Do all the slices at once."""
    try:
        while True:
            next(slices)
    except StopIteration as finished:
        result: T = finished.value
        return result


class BotRandom:
    """A bot's random numbers. They use `Random.random` alone, the one method that no Python version may change."""

    def __init__(self, *seeds: object) -> None:
        self._seeds = seeds

    @cached_property
    def random(self) -> Callable[[], float]:
        """From 0 up to 1."""
        return Random("/".join(map(str, self._seeds))).random

    def randrange(self, limit: int) -> int:
        return int(self.random() * limit)

    def choice(self, options: Sequence[T]) -> T:
        return options[self.randrange(len(options))]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        return sorted(options, key=lambda _: self.random())


def rng_for(seed: int, prompt: Prompt) -> BotRandom:
    left = prompt.allowance
    return BotRandom(seed, prompt.side, prompt.turn, prompt.units, left.actions, left.moves, left.micro)


def unordered(prompt: Prompt, fixed: Sequence[Order]) -> list[int]:
    """The units that are left to the bot."""
    ordered = {order.unit for order in fixed}
    return [id for id in prompt.units if id not in ordered]
